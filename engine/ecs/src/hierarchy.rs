//! The tree of entities: one relationship among others.

use std::collections::BTreeSet;

use crate::{
    Component, Entity, Error, ErrorKind, Holders, OnTargetDespawn, Relation, Targets, World,
};

/// The relationship of a child to its parent: exclusive, without cycles, and despawned together.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChildOf;

impl Relation for ChildOf {
    const EXCLUSIVE: bool = true;
    const ACYCLIC: bool = true;
    const ON_TARGET_DESPAWN: OnTargetDespawn = OnTargetDespawn::DespawnHolder;
    const SIDES: Option<[&'static str; 2]> = Some(["Parent", "Children"]);
}

/// A child's parent, which [`entity`](Targets::entity) gives. A root has none.
pub type Parent = Targets<ChildOf>;

impl Parent {
    /// A number that sorts as the parent's children do.
    #[doc(hidden)]
    pub fn sibling_rank(&self) -> u64 {
        self.pairs().next().map_or(0, |(_, pair)| pair.place)
    }

    /// The child before this one, among its parent's.
    #[doc(hidden)]
    pub fn previous_among(&self, siblings: &Children) -> Option<Entity> {
        siblings.by_place.range(..self.sibling_rank()).next_back().map(|(_, child)| *child)
    }
}

/// An entity's children, in order. A leaf has none.
///
/// ```
/// # use flipstage_ecs::*;
/// let mut world = World::new();
/// let ship = world.spawn(scene![[Name::new("gun")], [Name::new("mast")]]);
/// let children = world.get::<Children>(ship).unwrap();
/// assert_eq!(children.len(), 2);
/// for child in children {
///     assert_eq!(world.get::<Parent>(child).unwrap().entity(), ship);
/// }
/// ```
pub type Children = Holders<ChildOf>;

impl World {
    /// The entity's parent.
    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.get::<Parent>(child).map(Parent::entity)
    }

    /// The entity's children, in order.
    pub fn children(&self, parent: Entity) -> impl DoubleEndedIterator<Item = Entity> {
        self.holders::<ChildOf>(parent)
    }

    /// Makes `child` the last child of `parent`. If it is that one's child already, it stays put.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # let mut world = World::new();
    /// let [hero, hat] = ["hero", "hat"].map(|name| world.spawn(Name::new(name)));
    /// world.set_parent(hat, hero)?;
    /// assert_eq!(world.parent(hat), Some(hero));
    /// assert_eq!(world.set_parent(hero, hat).unwrap_err().kind(), ErrorKind::Cycle);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If either is dead, or `parent` is `child` or one of its descendants.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), Error> {
        self.relate(child, ChildOf, parent)
    }

    /// Makes `child` a root.
    ///
    /// # Errors
    /// If it is dead.
    pub fn remove_parent(&mut self, child: Entity) -> Result<(), Error> {
        self.unrelate::<ChildOf>(child, self.parent(child).unwrap_or(child))
    }

    /// Puts these children in this order, in the places that they hold between them. The parent's
    /// other children stay where they are.
    ///
    /// # Errors
    /// If one is dead, is not a child of `parent`, or is given twice. Nothing is moved then.
    pub fn reorder_children(
        &mut self,
        parent: Entity,
        order: impl IntoIterator<Item = Entity>,
    ) -> Result<(), Error> {
        let order: Vec<Entity> = order.into_iter().collect();
        let mut places = BTreeSet::new();
        for &child in &order {
            if !self.is_alive(child) {
                return Err(child.not_alive());
            }
            let pair = self.get::<Parent>(child).and_then(|own| own.pair(parent));
            if !pair.is_some_and(|pair| places.insert(pair.place)) {
                let names = self.names();
                return Err(not_a_child(&names.describe(child), &names.describe(parent)));
            }
        }
        for (child, place) in order.into_iter().zip(places) {
            self.move_holder::<ChildOf>(parent, child, place);
        }
        Ok(())
    }

    pub(crate) fn remove_parent_now(&mut self, child: Entity) -> Result<(), Error> {
        self.unrelate_now::<ChildOf>(child, self.parent(child).unwrap_or(child))
    }
}

pub(crate) fn not_a_child(child: &str, parent: &str) -> Error {
    let message = format!(
        "cannot reorder the children of {parent}: {child} is not one of them, or is given twice"
    );
    Error::new(ErrorKind::Invalid, message)
}
