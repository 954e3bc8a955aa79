//! Making entities.

use super::plans::PlanId;
use super::relations::Link;
use super::{Edit, World};
use crate::bundle::Berth;
use crate::node::Parts;
use crate::storage::{EMPTY, RowWriter};
use crate::{Bundle, ChildOf, Entity, Error, Node, Spawn};

impl World {
    /// Makes an entity from a bundle, or a tree of them from a [`Node`], and returns its root.
    ///
    /// Observers run once the whole tree stands, parents first.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let hero = world.spawn(scene![Health(10), [Name::new("sword")]]);
    /// assert_eq!(world.children(hero).next(), world.named("sword"));
    /// ```
    #[inline]
    pub fn spawn(&mut self, what: impl Spawn) -> Entity {
        self.flushed(|world| what.spawn_in(world, Berth::default()))
    }

    /// Spawns a last child of `parent`. Its observers find it under that parent already.
    ///
    /// # Errors
    /// If `parent` is dead. Nothing is spawned then.
    pub fn spawn_child(&mut self, parent: Entity, what: impl Spawn) -> Result<Entity, Error> {
        self.flushed(|world| world.spawn_child_now(parent, what, None))
    }

    /// Spawns an entity from each bundle, faster than one at a time.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let rats = world.spawn_batch((1..=3).map(Health));
    /// assert_eq!(world.get(rats[2]), Some(&Health(3)));
    /// ```
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> Vec<Entity> {
        self.end_own_writes();
        let (bundles, plan) = (bundles.into_iter(), self.spawn_plan::<B>());
        if self.store.archetype(self.plans[plan].transfer.target()).is_watched {
            return bundles.map(|bundle| self.spawn(bundle)).collect();
        }
        let (plan, allocator) = (&*self.plans[plan], &mut self.services.pending().allocator);
        let write = |bundle: B, row: &mut RowWriter<'_>| {
            bundle.put(row);
            plan.put_defaults(row);
        };
        self.store.spawn_each(&plan.transfer, bundles, write, allocator)
    }

    pub(crate) fn spawn_child_now(
        &mut self,
        parent: Entity,
        what: impl Spawn,
        reserved: Option<Entity>,
    ) -> Result<Entity, Error> {
        if !self.is_alive(parent) {
            reserved.inspect(|unused| self.pending().allocator.free(*unused));
            return Err(parent.not_alive());
        }
        Ok(what.spawn_in(self, Berth { reserved, parent: Some(parent) }))
    }

    #[inline(always)]
    pub(crate) fn spawn_bundle<B: Bundle>(
        &mut self,
        bundle: B,
        Berth { reserved, parent }: Berth,
    ) -> Entity {
        let plan = self.spawn_plan::<B>();
        let entity = self.place(plan, reserved, |row| bundle.put(row));
        if parent.is_some() || self.store.archetype(self.plans[plan].transfer.target()).is_watched {
            let link = self.settle(entity, plan, parent);
            self.introduce(entity, plan, link);
        }
        entity
    }

    /// The first nodes take the `reserved` ids. One that is given the placeholder is left out, and its
    /// descendants must be too.
    pub(crate) fn spawn_node(
        &mut self,
        root: &Node,
        parent: Option<Entity>,
        reserved: &[Entity],
    ) -> Entity {
        self.spawn_tree(root, root.parts(), parent, reserved)
    }

    /// As `spawn_node`, with `own` in place of the root's components.
    pub(super) fn spawn_tree(
        &mut self,
        root: &Node,
        own: &Parts,
        parent: Option<Entity>,
        reserved: &[Entity],
    ) -> Entity {
        let mut spawned: Vec<(Entity, _)> = Vec::new();
        for (node, above) in root.descend() {
            let id = reserved.get(spawned.len()).copied();
            if id == Some(Entity::PLACEHOLDER) {
                spawned.push((Entity::PLACEHOLDER, None));
                continue;
            }
            let parts = if above.is_some() { node.parts() } else { own };
            let bundle = self.plans.bundle_of(parts.types());
            self.prepare(bundle);
            let plan = self.plan(bundle, EMPTY, Edit::Insert);
            let entity = self.place(plan, id, |row| parts.put_clones(row));
            let parent = above.map_or(parent, |above| Some(spawned[above].0));
            spawned.push((entity, Some((plan, self.settle(entity, plan, parent)))));
        }
        for &(entity, placed) in &spawned {
            placed.inspect(|&(plan, link)| self.introduce(entity, plan, link));
        }
        spawned[0].0
    }

    /// Enters a placed entity in the name index and the tree, and tells no one.
    fn settle(&mut self, entity: Entity, plan: PlanId, parent: Option<Entity>) -> Option<Link> {
        if self.plans[plan].renames {
            self.rename(entity, None, self.get(entity).cloned());
        }
        parent.map(|parent| self.link(entity, ChildOf, parent))
    }

    /// Tells observers of a settled entity.
    fn introduce(&mut self, entity: Entity, plan: PlanId, link: Option<Link>) {
        self.announce(entity, plan);
        link.inspect(|link| self.announce_link::<ChildOf>(*link));
    }

    #[inline(always)]
    fn spawn_plan<B: Bundle>(&mut self) -> PlanId {
        let bundle = self.plans.bundle::<B>();
        self.prepare(bundle);
        self.plan(bundle, EMPTY, Edit::Insert)
    }

    /// Puts a game entity in its table, and tells no one.
    #[inline(always)]
    fn place(
        &mut self,
        plan: PlanId,
        reserved: Option<Entity>,
        put: impl FnOnce(&mut RowWriter<'_>),
    ) -> Entity {
        let (plan, services) = (&self.plans[plan], &mut self.services);
        let write = |row: &mut RowWriter<'_>| {
            put(row);
            plan.put_defaults(row);
        };
        self.store.spawn(&plan.transfer, write, || {
            reserved.unwrap_or_else(|| services.pending().allocator.allocate())
        })
    }
}
