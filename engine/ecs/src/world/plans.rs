//! What inserting or removing a bundle does to an entity of some archetype, worked out once.

use std::any::TypeId;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::World;
use crate::bundle::TypeList;
use crate::component::Requirement;
use crate::storage::{ComponentType, RowWriter, Transfer, TypeMap};
use crate::{Bundle, Name};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    Insert,
    /// Keeps what the entity has.
    InsertNew,
    Remove,
}

pub(super) struct Plan {
    pub transfer: Transfer,
    /// The missing requirements, put after the bundle's own values.
    defaults: Box<[Requirement]>,
    /// The types that are written, those that others require first, and whether each is new.
    pub written: Box<[(TypeId, bool)]>,
    pub removed: Box<[TypeId]>,
    pub renames: bool,
}

impl Plan {
    #[inline(always)]
    pub fn put_defaults(&self, row: &mut RowWriter<'_>) {
        for requirement in &self.defaults {
            (requirement.write)(row);
        }
    }
}

/// An index into `Plans::bundles`.
#[derive(Clone, Copy)]
pub(super) struct BundleId(usize);

/// An index into `Plans::plans`.
#[derive(Clone, Copy)]
pub(super) struct PlanId(u32);

#[derive(Clone, Default)]
pub(super) struct Plans {
    by_bundle_type: TypeMap<BundleId>,
    /// The last entry that was looked up there. Edits come in runs of one type.
    latest: Option<(TypeId, BundleId)>,
    /// For nodes, whose types are known only at run time. Only ever searched.
    by_types: FxHashMap<Vec<TypeId>, BundleId>,
    bundles: Vec<BundleInfo>,
    plans: Vec<Arc<Plan>>,
}

#[derive(Clone)]
struct BundleInfo {
    types: Arc<[&'static ComponentType]>,
    is_registered: bool,
    /// By source archetype, then by edit.
    plans: Vec<[Option<PlanId>; 3]>,
}

impl std::ops::Index<PlanId> for Plans {
    type Output = Arc<Plan>;

    #[inline(always)]
    fn index(&self, id: PlanId) -> &Arc<Plan> {
        &self.plans[id.0 as usize]
    }
}

impl Plans {
    #[inline(always)]
    pub fn bundle<B: Bundle>(&mut self) -> BundleId {
        match self.latest {
            Some((id, bundle)) if id == TypeId::of::<B>() => bundle,
            _ => self.look_up(TypeId::of::<B>(), B::types),
        }
    }

    fn look_up(&mut self, id: TypeId, list_types: fn(&mut TypeList)) -> BundleId {
        let known = self.by_bundle_type.get(&id).copied();
        let bundle = known.unwrap_or_else(|| self.add_bundle_type(id, list_types));
        self.latest = Some((id, bundle));
        bundle
    }

    #[cold]
    fn add_bundle_type(&mut self, id: TypeId, list_types: fn(&mut TypeList)) -> BundleId {
        let mut types = TypeList::default();
        list_types(&mut types);
        let bundle = self.bundle_of(types.0.into_iter());
        self.by_bundle_type.insert(id, bundle);
        bundle
    }

    pub fn bundle_of(
        &mut self,
        types: impl Iterator<Item = &'static ComponentType> + Clone,
    ) -> BundleId {
        *self.by_types.entry(types.clone().map(|ty| ty.id).collect()).or_insert_with(|| {
            self.bundles.push(BundleInfo {
                types: types.collect(),
                is_registered: false,
                plans: Vec::new(),
            });
            BundleId(self.bundles.len() - 1)
        })
    }
}

impl World {
    /// Registers the bundle's types. That can move meta entities, so read locations afterwards.
    #[inline(always)]
    pub(super) fn prepare(&mut self, bundle: BundleId) {
        if !self.plans.bundles[bundle.0].is_registered {
            self.register_bundle(bundle);
        }
    }

    #[cold]
    fn register_bundle(&mut self, bundle: BundleId) {
        for ty in self.plans.bundles[bundle.0].types.clone().iter() {
            self.register_type(ty);
        }
        self.plans.bundles[bundle.0].is_registered = true;
    }

    /// Before an insert, the bundle must have been through `prepare`.
    #[inline(always)]
    pub(super) fn plan(&mut self, bundle: BundleId, source: u32, edit: Edit) -> PlanId {
        let known = self.plans.bundles[bundle.0]
            .plans
            .get(source as usize)
            .and_then(|edits| edits[edit as usize]);
        known.unwrap_or_else(|| self.add_plan(bundle, source, edit))
    }

    #[cold]
    fn add_plan(&mut self, bundle: BundleId, source: u32, edit: Edit) -> PlanId {
        let types = self.plans.bundles[bundle.0].types.clone();
        let plan = if edit == Edit::Remove {
            self.removal(&types, source)
        } else {
            self.insertion(&types, source, edit)
        };
        self.update_watch(plan.transfer.target());
        let id = PlanId(self.plans.plans.len() as u32);
        self.plans.plans.push(Arc::new(plan));
        let by_source = &mut self.plans.bundles[bundle.0].plans;
        by_source.resize(by_source.len().max(source as usize + 1), [None; 3]);
        by_source[source as usize][edit as usize] = Some(id);
        id
    }

    fn removal(&mut self, types: &[&'static ComponentType], source: u32) -> Plan {
        let mut removed: Vec<TypeId> = Vec::new();
        for ty in types {
            if self.store.archetype(source).position(ty.id).is_some() && !removed.contains(&ty.id) {
                removed.push(ty.id);
            }
        }
        Plan {
            transfer: Transfer::new(&mut self.store, source, &[], &removed),
            defaults: Box::new([]),
            written: Box::new([]),
            renames: removed.contains(&TypeId::of::<Name>()),
            removed: removed.into(),
        }
    }

    fn insertion(&mut self, types: &[&'static ComponentType], source: u32, edit: Edit) -> Plan {
        let archetype = self.store.archetype(source);
        let is_new = |id: TypeId| archetype.position(id).is_none();
        // A resource is one value, and brings nothing with it.
        let mut defaults =
            if archetype.is_meta { Vec::new() } else { self.requirements_of(types.into()) };
        defaults.retain(|requirement| is_new(requirement.ty.id));
        let given = types.iter().enumerate().map(|(index, ty)| {
            let is_overridden = types[index + 1..].iter().any(|later| later.id == ty.id);
            (!is_overridden && (edit == Edit::Insert || is_new(ty.id))).then_some(*ty)
        });
        let incoming: Vec<_> =
            given.chain(defaults.iter().map(|requirement| Some(requirement.ty))).collect();
        let mut order = Vec::new();
        types.iter().for_each(|ty| self.list_required_first(ty.id, &mut Vec::new(), &mut order));
        order.retain(|id| incoming.iter().flatten().any(|ty| ty.id == *id));
        Plan {
            renames: order.contains(&TypeId::of::<Name>()),
            written: order.into_iter().map(|id| (id, is_new(id))).collect(),
            transfer: Transfer::new(&mut self.store, source, &incoming, &[]),
            defaults: defaults.into(),
            removed: Box::new([]),
        }
    }

    /// What `types` require beyond themselves. Breadth first, so the nearest value of a type wins.
    /// Nothing is registered.
    pub(crate) fn requirements_of(
        &self,
        mut types: Vec<&'static ComponentType>,
    ) -> Vec<Requirement> {
        let (mut found, mut next) = (Vec::new(), 0);
        while let Some(ty) = types.get(next) {
            next += 1;
            let declared;
            let direct = if self.store.metas.contains_key(&ty.id) {
                self.registry.requirements(ty.id)
            } else {
                declared = (ty.declare)();
                &declared.requirements
            };
            for requirement in direct {
                if types.iter().all(|seen| seen.id != requirement.ty.id) {
                    types.push(requirement.ty);
                    found.push(requirement.clone());
                }
            }
        }
        found
    }

    /// Lists what `id` requires and then `id`. It recurses only as deep as a game has types.
    fn list_required_first(&self, id: TypeId, path: &mut Vec<TypeId>, order: &mut Vec<TypeId>) {
        if !path.contains(&id) && !order.contains(&id) {
            path.push(id);
            for requirement in self.registry.requirements(id) {
                self.list_required_first(requirement.ty.id, path, order);
            }
            path.pop();
            order.push(id);
        }
    }
}
