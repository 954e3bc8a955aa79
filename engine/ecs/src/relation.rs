//! Relationships, and the two components that hold their sides.

use std::any::type_name;
use std::collections::{BTreeMap, btree_map};
use std::iter::FusedIterator;
use std::marker::PhantomData;

use flipstage_state::{State, Visitor};

use crate::storage::ComponentType;
use crate::{Component, Entity, Stored, World};

/// Data that one entity, the holder, has about another, the target. See [`World::relate`].
///
/// Targets are data rather than types, so they make no new archetypes.
///
/// ```
/// # use flipstage_ecs::*;
/// #[derive(Component, Clone)]
/// # #[component(crate = flipstage_ecs)]
/// struct Owes(u32);
///
/// impl Relation for Owes {}
///
/// let mut world = World::new();
/// let (ann, bob) = (world.spawn(()), world.spawn(()));
/// world.relate(ann, Owes(5), bob)?;
/// assert_eq!(world.relation::<Owes>(ann, bob).unwrap().0, 5);
/// assert!(world.holders::<Owes>(bob).eq([ann]));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a relationship",
    label = "not a relationship",
    note = "derive `Component` for it, and write `impl Relation for {Self} {{}}`"
)]
pub trait Relation: Component {
    /// A holder has at most one target, and a new one replaces it.
    const EXCLUSIVE: bool = false;
    /// A pair that would lead back to its holder is refused.
    const ACYCLIC: bool = false;
    /// What becomes of a holder when its target is despawned.
    const ON_TARGET_DESPAWN: OnTargetDespawn = OnTargetDespawn::DropPair;

    /// What dumps call the two sides, if not `Targets<R>` and `Holders<R>`.
    #[doc(hidden)]
    const SIDES: Option<[&'static str; 2]> = None;
}

/// See [`Relation::ON_TARGET_DESPAWN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnTargetDespawn {
    /// The holder lives on without the pair.
    DropPair,
    /// The holder is despawned too.
    DespawnHolder,
}

/// The pairs that an entity holds. It has this while it holds at least one, so `With<Targets<R>>`
/// finds every holder. Only the world writes it.
#[derive(Clone)]
pub struct Targets<R>(pub(crate) Pairs<R>);

/// By target. Most holders have one pair, and that needs no allocation.
#[derive(Clone)]
pub(crate) enum Pairs<R> {
    One(Entity, Pair<R>),
    Many(BTreeMap<Entity, Pair<R>>),
}

#[derive(Clone)]
pub(crate) struct Pair<R> {
    pub data: R,
    /// The holder's key among the target's [`Holders`].
    pub place: u64,
}

impl<R> Targets<R> {
    /// Each target and the pair's data, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &R)> {
        self.pairs().map(|(target, pair)| (target, &pair.data))
    }

    /// The data of the pair with `target`, if there is one.
    pub fn get(&self, target: Entity) -> Option<&R> {
        self.pair(target).map(|pair| &pair.data)
    }

    /// The first target: the only one, if `R` is exclusive.
    pub fn entity(&self) -> Entity {
        self.pairs().next().map_or(Entity::PLACEHOLDER, |(target, _)| target)
    }

    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Entity, &Pair<R>)> {
        let (one, many) = match &self.0 {
            Pairs::One(target, pair) => (Some((target, pair)), None),
            Pairs::Many(pairs) => (None, Some(pairs)),
        };
        one.into_iter().chain(many.into_iter().flatten()).map(|(target, pair)| (*target, pair))
    }

    pub(crate) fn pair(&self, target: Entity) -> Option<&Pair<R>> {
        match &self.0 {
            Pairs::One(only, pair) => (*only == target).then_some(pair),
            Pairs::Many(pairs) => pairs.get(&target),
        }
    }

    pub(crate) fn count(&self) -> usize {
        if let Pairs::Many(pairs) = &self.0 { pairs.len() } else { 1 }
    }

    /// The pairs as a map, to add to or take from.
    pub(crate) fn many(&mut self) -> &mut BTreeMap<Entity, Pair<R>> {
        if matches!(self.0, Pairs::One(..))
            && let Pairs::One(target, pair) =
                std::mem::replace(&mut self.0, Pairs::Many(BTreeMap::new()))
        {
            self.many().insert(target, pair);
        }
        match &mut self.0 {
            Pairs::Many(pairs) => pairs,
            Pairs::One(..) => unreachable!("it has just been made a map"),
        }
    }
}

/// The entities that hold an `R` to this one, in the order they came to. It has this while there is
/// at least one. Only the world writes it.
#[derive(Clone)]
pub struct Holders<R> {
    /// A map, so that one of very many leaves in logarithmic time.
    pub(crate) by_place: BTreeMap<u64, Entity>,
    pub(crate) relation: PhantomData<R>,
}

impl<R> Holders<R> {
    /// The holders, in order.
    pub fn iter(&self) -> HoldersIter<'_> {
        HoldersIter(self.by_place.values())
    }

    /// How many holders there are.
    #[expect(clippy::len_without_is_empty, reason = "there is always at least one")]
    pub fn len(&self) -> usize {
        self.by_place.len()
    }
}

impl<'a, R> IntoIterator for &'a Holders<R> {
    type Item = Entity;
    type IntoIter = HoldersIter<'a>;

    fn into_iter(self) -> HoldersIter<'a> {
        self.iter()
    }
}

/// The iterator of [`Holders`], and so of [`Children`](crate::Children).
#[derive(Clone, Debug)]
#[must_use = "an iterator visits nothing until it is used"]
pub struct HoldersIter<'a>(btree_map::Values<'a, u64, Entity>);

impl Iterator for HoldersIter<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.0.next().copied().inspect(|_| crate::visits::note(1))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for HoldersIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Entity> {
        self.0.next_back().copied().inspect(|_| crate::visits::note(1))
    }
}

impl ExactSizeIterator for HoldersIter<'_> {}

impl FusedIterator for HoldersIter<'_> {}

impl<R: Relation> State for Targets<R> {
    fn visit(&self, visitor: &mut Visitor) {
        let pairs = |visitor: &mut Visitor| {
            self.iter().for_each(|pair| {
                if size_of::<R>() == 0 { pair.0.visit(visitor) } else { pair.visit(visitor) }
            });
        };
        if R::EXCLUSIVE { pairs(visitor) } else { visitor.list(pairs) }
    }
}

impl<R: Relation> State for Holders<R> {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.list(|list| self.iter().for_each(|holder| holder.visit(list)));
    }
}

macro_rules! side {
    ($side:ident, $index:literal, $links:expr) => {
        impl<R: Relation> Stored for $side<R> {
            const TYPE: &'static ComponentType = &ComponentType::of::<Self>(
                if let Some(names) = R::SIDES { names[$index] } else { R::NAME },
                R::KEY.wrapping_mul(3 + 2 * $index),
            )
            .linking($links, || R::SIDES.map_or(type_name::<Self>(), |names| names[$index]));
        }

        /// Never applies. It is here so that writing this directly is refused with the right advice.
        #[doc(hidden)]
        impl<R: Relation> Component for $side<R>
        where
            Side<R>: WrittenDirectly,
        {
            const NAME: &'static str = R::NAME;
        }
    };
}
side!(Targets, 0, World::holder_links::<R>());
side!(Holders, 1, World::target_links::<R>());

#[diagnostic::on_unimplemented(
    message = "`Parent`, `Children` and the sides of other relationships cannot be written directly",
    label = "the world keeps both sides in step",
    note = "for `Parent` and `Children`, call `set_parent`, `remove_parent` or `spawn_child` on the world or on `Commands`",
    note = "for other relationships, call `relate` or `unrelate`"
)]
pub trait WrittenDirectly {}

/// The compiler shows the advice above only if the bound is on another type than the user's.
pub struct Side<R>(PhantomData<R>);
