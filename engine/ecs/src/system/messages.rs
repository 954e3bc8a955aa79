//! Reading buffered events.

use std::any::TypeId;

use super::local::Seeder;
use super::parameter::{Context, Halt};
use super::{Inspector, Parameter, SystemParam};
use crate::Event;
use crate::access::Access;
use crate::message::Cursor;

/// An iterator over the messages of type `E` that this system has not yet read, oldest first.
///
/// Each message reaches each reader exactly once, however long a reader waits between runs, so the
/// messages of a reader that never reads pile up. [`Commands::send`](crate::Commands::send) sends one.
///
/// ```
/// # use flipstage_ecs::*;
/// # #[derive(Component, Clone)] #[component(crate = flipstage_ecs)] struct Score(u32);
/// #[derive(Event, Clone)]
/// # #[event(crate = flipstage_ecs)]
/// struct Goal(u32);
///
/// system!(
///     fn tally(goals: Messages<Goal>, mut score: ResMut<Score>) {
///         for goal in goals {
///             score.0 += goal.0;
///         }
///     }
/// );
///
/// let mut world = World::new();
/// world.insert_resource(Score(0)).add_systems(Update, tally).send(Goal(3));
/// world.update()?;
/// world.update()?;
/// assert_eq!(world.res::<Score>().0, 3);
/// # Ok::<(), Error>(())
/// ```
pub struct Messages<'w, E> {
    unread: std::slice::Iter<'w, E>,
    cursor: &'w mut Cursor,
}

impl<'w, E> Iterator for Messages<'w, E> {
    type Item = &'w E;

    fn next(&mut self) -> Option<&'w E> {
        self.unread.next().inspect(|_| {
            *self.cursor = Cursor { position: self.cursor.position + 1, has_read: true };
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.unread.size_hint()
    }
}

impl<E> ExactSizeIterator for Messages<'_, E> {}

impl<E: Event> Parameter for Messages<'_, E> {
    type Kept = Cursor;
    type Item<'w> = Messages<'w, E>;
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) -> Cursor {
        Cursor::default()
    }

    unsafe fn fetch<'w>(
        cursor: &'w mut Cursor,
        context: Context<'w>,
    ) -> Result<Self::Item<'w>, Halt> {
        Ok(Messages {
            unread: context.services.mailboxes.unread(&mut cursor.position).iter(),
            cursor,
        })
    }

    fn inspect(cursor: &Cursor, inspector: &mut Inspector<'_>) {
        if let Inspector::Cursors(visit) = inspector {
            visit(TypeId::of::<E>(), *cursor);
        }
    }
}

impl<E: Event> SystemParam for Messages<'_, E> {}
