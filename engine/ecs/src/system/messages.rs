//! Reading buffered events.

use std::any::TypeId;

use super::parameter::{Context, Halt};
use super::seeds::Seeder;
use super::{Adjustment, Inspector, Parameter, SystemParam};
use crate::Event;
use crate::access::Access;
use crate::message::Cursor;

/// An iterator over the messages of type `E` that this system has not yet read, oldest first.
///
/// Each message reaches each reader exactly once, however long a reader waits between runs, so the
/// messages of a reader that never reads pile up. [`Commands::send`](crate::Commands::send) sends one.
///
/// A system that runs only [in a mode](crate::in_mode) gets none of those that were sent while that
/// mode was not current.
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
    held: std::slice::Iter<'w, E>,
    held_read: &'w mut usize,
    unread: std::slice::Iter<'w, E>,
    cursor: &'w mut Cursor,
}

impl<'w, E> Iterator for Messages<'w, E> {
    type Item = &'w E;

    fn next(&mut self) -> Option<&'w E> {
        let held = self.held.next().inspect(|_| *self.held_read += 1);
        held.or_else(|| self.unread.next().inspect(|_| self.cursor.position += 1))
            .inspect(|_| self.cursor.has_read = true)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.held.len() + self.unread.len();
        (count, Some(count))
    }
}

impl<E> ExactSizeIterator for Messages<'_, E> {}

/// What a system keeps for its [`Messages`].
#[derive(Clone)]
pub struct Reader<E> {
    cursor: Cursor,
    /// Those that it had yet to read when its mode ended. They come first when that returns.
    held: Vec<E>,
    held_read: usize,
}

impl<E: Event> Parameter for Messages<'_, E> {
    type Kept = Reader<E>;
    type Item<'w> = Messages<'w, E>;
    const ACCESS: Access = Access::NONE;

    fn start(_: &mut Seeder<'_>) -> Reader<E> {
        Reader { cursor: Cursor::default(), held: Vec::new(), held_read: 0 }
    }

    unsafe fn fetch<'w>(
        Reader { cursor, held, held_read }: &'w mut Reader<E>,
        context: Context<'w>,
    ) -> Result<Self::Item<'w>, Halt> {
        let unread = context.services.mailboxes.unread(&mut cursor.position).iter();
        Ok(Messages { held: held[*held_read..].iter(), held_read, unread, cursor })
    }

    fn inspect(reader: &Reader<E>, inspector: &mut Inspector<'_>) {
        let Reader { cursor, held, held_read } = reader;
        match inspector {
            Inspector::Cursors(visit) => visit(TypeId::of::<E>(), *cursor),
            Inspector::Locals(visit) if cursor.has_read && *held_read < held.len() => {
                visit(Some(&&held[*held_read..]));
            }
            Inspector::Locals(_) => {}
        }
    }

    fn adjust(Reader { cursor, held, held_read }: &mut Reader<E>, adjustment: &mut Adjustment<'_>) {
        let is_closed = cursor.position == Cursor::CLOSED;
        match adjustment {
            Adjustment::Close { mailboxes, keeps_unread } if !is_closed => {
                held.drain(..std::mem::take(held_read));
                if *keeps_unread {
                    held.extend_from_slice(mailboxes.unread(&mut cursor.position));
                }
                cursor.position = Cursor::CLOSED;
            }
            Adjustment::Open(mailboxes) if is_closed => {
                mailboxes.unread::<E>(&mut cursor.position);
            }
            _ => {}
        }
    }
}

impl<E: Event> SystemParam for Messages<'_, E> {}
