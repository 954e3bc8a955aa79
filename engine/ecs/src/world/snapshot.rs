//! Going back to an earlier world, and what stays as it is then.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use flipstage_state::{State, Visitor};

use super::World;
use super::weight::Weighed;
use crate::{Component, Event};

thread_local! {
    /// Set by each clone of a snapshot. That finds the resources which hold one, in whatever field.
    static WAS_CLONED: Cell<bool> = const { Cell::new(false) };
    /// While a snapshot's world is dropped, the worlds that only it held.
    static TO_DROP: RefCell<Option<Vec<World>>> = const { RefCell::new(None) };
}

/// A [`World`] as it was at one moment. Clones share it.
///
/// A component may hold one. Hashes and dumps show that it is there, and not what is in it.
#[derive(Debug)]
#[must_use = "a snapshot is of use only if it is kept"]
pub struct Snapshot(Arc<Frozen>);

/// Triggered once the game has gone back to a [`Snapshot`], and has what it [keeps](World::keep).
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Restored;

/// It has a world until it is dropped.
#[derive(Debug)]
struct Frozen(Option<World>);

/// A resource, or a kind of message, that does not go back with the game.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    id: TypeId,
    /// From the world that is left to the one that takes its place.
    carry: fn(&World, &mut World),
    /// Removes it if it holds snapshots, and says whether it did.
    shed: fn(&mut World) -> bool,
    is_shed: bool,
}

impl World {
    /// A copy of everything, systems and their locals included.
    ///
    /// One that the game takes, in a system or a command, leaves out the [kept](Self::keep)
    /// resources that hold snapshots. So a stack of n snapshots holds n worlds.
    pub fn snapshot(&self) -> Snapshot {
        self.freeze(self.nesting.depth > 0)
    }

    /// Goes back to a snapshot.
    ///
    /// In a system or a command this is a move of the game, such as an undo: what it
    /// [keeps](Self::keep) stays as it is, and [`Restored`] is triggered. Between updates, everything
    /// goes back, and the world continues exactly as it did before.
    ///
    /// Called from a queued command, it drops the commands that were queued after that one, and the
    /// rest of the edits of a [`Scene`](crate::Scene) that is being applied.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.go_back(snapshot, self.nesting.depth > 0);
    }

    /// Has the resource `T` stay as it is when the game goes back to a snapshot.
    ///
    /// ```
    /// # use flipstage_ecs::*;
    /// # #[derive(Component, Clone, Debug, PartialEq)] #[component(crate = flipstage_ecs)] struct Health(i32);
    /// # let mut world = World::new();
    /// let before = world.insert_resource(Health(1)).keep::<Health>().snapshot();
    /// world.res_mut::<Health>().0 = 9;
    /// world.add_systems(Update, move |world: &mut World| world.restore(&before)).update()?;
    /// assert_eq!(world.res::<Health>(), &Health(9));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn keep<T: Component>(&mut self) -> &mut Self {
        self.add_kept(TypeId::of::<T>(), carry::<T>, shed::<T>)
    }

    /// Keeps what `carry` copies, from the world that is left to the one that the game goes back to.
    /// It is for a part of a resource. Only the first call for each type `Key` counts.
    pub fn keep_with<Key: 'static>(&mut self, carry: fn(&World, &mut World)) -> &mut Self {
        self.add_kept(TypeId::of::<fn(Key)>(), carry, |_| false)
    }

    /// Has the messages `E` of the update in which the game goes back to a snapshot take the place of
    /// those of the snapshot's update.
    pub fn keep_messages<E: Event>(&mut self) -> &mut Self {
        let carry = |left: &World, world: &mut World| {
            world.services.mailboxes.carry::<E>(&left.services.mailboxes);
        };
        self.add_kept(TypeId::of::<[E]>(), carry, |_| false)
    }

    pub(super) fn freeze(&self, is_in_game: bool) -> Snapshot {
        let mut world = self.clone();
        for (index, kept) in self.kept.iter().enumerate() {
            world.kept[index].is_shed = is_in_game && (kept.shed)(&mut world);
        }
        Snapshot(Arc::new(Frozen(Some(world))))
    }

    pub(super) fn go_back(&mut self, snapshot: &Snapshot, is_in_game: bool) {
        let mut left = std::mem::replace(self, snapshot.world().clone());
        let timeline = self.nesting.timeline;
        self.nesting = std::mem::take(&mut left.nesting);
        self.nesting.timeline = timeline;
        let mut carried = std::mem::replace(&mut self.kept, left.kept.clone());
        carried.retain(|kept| kept.is_shed);
        for kept in if is_in_game { &left.kept } else { &carried } {
            (kept.carry)(&left, self);
        }
        if is_in_game {
            self.trigger(Restored);
        }
    }

    fn add_kept(
        &mut self,
        id: TypeId,
        carry: fn(&World, &mut World),
        shed: fn(&mut World) -> bool,
    ) -> &mut Self {
        if self.kept.iter().all(|kept| kept.id != id) {
            self.kept.push(Kept { id, carry, shed, is_shed: false });
        }
        self
    }
}

fn carry<T: Component>(left: &World, world: &mut World) {
    match (left.get_res::<T>(), world.get_res_mut::<T>()) {
        (Some(now), Some(then)) => then.clone_from(now),
        (Some(now), None) => _ = world.insert_resource(now.clone()),
        (None, _) => world.remove_resource::<T>(),
    }
}

fn shed<T: Component>(world: &mut World) -> bool {
    WAS_CLONED.set(false);
    drop(world.get_res::<T>().cloned());
    let holds_snapshots = WAS_CLONED.get();
    if holds_snapshots {
        world.remove_resource::<T>();
    }
    holds_snapshots
}

impl Snapshot {
    /// The world as it was.
    pub fn world(&self) -> &World {
        self.0.0.as_ref().expect("only a drop takes the world")
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        WAS_CLONED.set(true);
        Self(Arc::clone(&self.0))
    }
}

impl State for Snapshot {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.shared(&self.0);
        visitor.weigh_shared(&self.0, |inside| Weighed(self.world()).visit(inside));
        visitor.unit_variant("Snapshot");
    }
}

/// Each snapshot may hold the one before, and such a chain is too long for the stack.
impl Drop for Frozen {
    fn drop(&mut self) {
        _ = TO_DROP.try_with(|waiting| {
            let is_outermost = waiting.borrow().is_none();
            waiting.borrow_mut().get_or_insert_default().extend(self.0.take());
            if is_outermost {
                let next = || waiting.borrow_mut().as_mut()?.pop();
                std::iter::from_fn(next).for_each(drop);
                waiting.take();
            }
        });
    }
}
