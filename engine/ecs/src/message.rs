//! Buffers of sent events. Each reader keeps its own place.

use std::any::{Any, TypeId, type_name};
use std::ops::Range;

use flipstage_state::{State, Visitor};

use crate::Event;

/// A buffer for each type of event that was ever sent. A game has few, so they are searched in turn.
#[derive(Default)]
pub struct Mailboxes(Vec<Mailbox>);

pub(crate) struct Mailbox {
    pub id: TypeId,
    pub name: &'static str,
    pub full_name: &'static str,
    messages: Box<dyn Buffer>,
    /// How many were dropped from the front.
    dropped: u64,
    /// How many of `messages` were there when the last update ended.
    settled: usize,
    /// How many of them were there when the one before it ended.
    stale: usize,
}

/// One reader's place among the messages of a type.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// How many were ever sent before its next one.
    pub(crate) position: u64,
    pub(crate) has_read: bool,
}

impl Cursor {
    /// The position of a reader that gets no messages for now, and so holds none back.
    pub(crate) const CLOSED: u64 = u64::MAX;
}

impl Mailbox {
    /// The recent messages, and any older ones from `position` on.
    pub fn starting_by(&self, position: u64) -> Tail<'_> {
        let first = position.saturating_sub(self.dropped).min(self.stale as u64) as usize;
        Tail { mailbox: self, first }
    }
}

/// The last messages of a mailbox.
pub(crate) struct Tail<'a> {
    pub mailbox: &'a Mailbox,
    first: usize,
}

impl Tail<'_> {
    pub fn is_empty(&self) -> bool {
        self.first == self.mailbox.messages.count()
    }
}

impl State for Tail<'_> {
    fn visit(&self, visitor: &mut Visitor) {
        self.mailbox.messages.visit_from(self.first, visitor);
    }
}

/// A `Vec` of some event.
trait Buffer: Any + Send + Sync {
    fn visit_from(&self, first: usize, visitor: &mut Visitor);
    fn count(&self) -> usize;
    fn drop_first(&mut self, count: usize);
    fn duplicate(&self) -> Box<dyn Buffer>;
}

impl<E: Event> Buffer for Vec<E> {
    fn visit_from(&self, first: usize, visitor: &mut Visitor) {
        visitor.weigh(size_of_val(&self[first..]));
        self[first..].visit(visitor);
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn drop_first(&mut self, count: usize) {
        self.drain(..count);
    }

    fn duplicate(&self) -> Box<dyn Buffer> {
        Box::new(self.clone())
    }
}

impl Mailboxes {
    pub fn send<E: Event>(&mut self, message: E) {
        match self
            .0
            .iter_mut()
            .find_map(|mailbox| (&mut *mailbox.messages as &mut dyn Any).downcast_mut::<Vec<E>>())
        {
            Some(messages) => messages.push(message),
            None => {
                let (id, name, full_name, messages) =
                    (TypeId::of::<E>(), E::NAME, type_name::<E>(), Box::new(vec![message]));
                self.0.push(Mailbox {
                    id,
                    name,
                    full_name,
                    messages,
                    dropped: 0,
                    settled: 0,
                    stale: 0,
                });
            }
        }
    }

    /// The messages from `cursor` on. A new reader's cursor is moved up to the oldest that is left,
    /// and a closed one is put at the end.
    pub fn unread<E: Event>(&self, cursor: &mut u64) -> &[E] {
        let (dropped, messages) =
            self.find().map_or((0, &[][..]), |(mailbox, messages)| (mailbox.dropped, messages));
        *cursor = dropped.max(*cursor).min(dropped + messages.len() as u64);
        &messages[(*cursor - dropped) as usize..]
    }

    /// Those sent since the last update but one ended.
    pub fn recent<E: Event>(&self) -> &[E] {
        self.find().map_or(&[], |(mailbox, messages)| &messages[mailbox.stale..])
    }

    /// The numbers of those sent since the last update ended.
    pub fn fresh<E: Event>(&self) -> Range<u64> {
        self.find::<E>().map_or(0..0, |(Mailbox { dropped, settled, .. }, messages)| {
            dropped + *settled as u64..dropped + messages.len() as u64
        })
    }

    fn find<E: Event>(&self) -> Option<(&Mailbox, &Vec<E>)> {
        self.0
            .iter()
            .find_map(|mailbox| Some((mailbox, (&*mailbox.messages as &dyn Any).downcast_ref()?)))
    }

    /// Makes the messages of the update in progress those that `other` has of its own.
    pub(crate) fn carry<E: Event>(&mut self, other: &Self) {
        for mailbox in self.0.iter_mut().filter(|mailbox| mailbox.id == TypeId::of::<E>()) {
            mailbox.settled = mailbox.messages.count();
        }
        let sent = other.find::<E>().map_or(&[][..], |(mailbox, all)| &all[mailbox.settled..]);
        sent.iter().for_each(|message| self.send(message.clone()));
    }

    pub(crate) fn non_empty(&self) -> impl Iterator<Item = &Mailbox> {
        self.0.iter().filter(|mailbox| mailbox.messages.count() > 0)
    }

    /// Ends an update: drops what is older than it and has reached every reader.
    pub fn trim(&mut self, slowest_cursor: impl Fn(TypeId) -> u64) {
        for mailbox in self.0.iter_mut().filter(|mailbox| mailbox.messages.count() > 0) {
            let read = slowest_cursor(mailbox.id).saturating_sub(mailbox.dropped);
            let count = read.min(mailbox.settled as u64) as usize;
            mailbox.dropped += count as u64;
            mailbox.stale = mailbox.settled - count;
            mailbox.settled = mailbox.messages.count() - count;
            mailbox.messages.drop_first(count);
        }
    }
}

impl Clone for Mailboxes {
    fn clone(&self) -> Self {
        Self(
            self.0
                .iter()
                .map(|mailbox| Mailbox { messages: mailbox.messages.duplicate(), ..*mailbox })
                .collect(),
        )
    }
}
