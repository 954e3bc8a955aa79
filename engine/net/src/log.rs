//! The match as one stream of bytes, which the host writes and every guest reads from its start.

use std::collections::BTreeMap;

use flipstage_core::Error;
use flipstage_core::input::Seat;
use serde::{Deserialize, Serialize};

use crate::deed::Moves;
use crate::packet::PIECE;

/// Days of buttons, or hours of four pointers.
const LONGEST: usize = 64 << 20;

/// How far beyond what a guest has the bytes are sent.
const WINDOW: usize = 64 * PIECE;

/// The most pieces that one guest is sent at a time.
const BURST: usize = 4;

/// More than four parcels hold, with all that three players can let go of.
const MOST_MOVES: usize = 1_024;

/// Who plays, by the host's tickets. The host itself has 0.
pub(crate) type Cast = [Option<u32>; Seat::MOST as usize];

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Entry {
    /// The first. Each has the hash of the state that it leads to.
    Start {
        seed: u64,
        saves: Vec<(String, String)>,
        hash: [u8; 8],
    },
    /// Holds from the next tick on.
    Cast(Cast),
    Tick(Moves, [u8; 8]),
}

#[derive(Default)]
pub(crate) struct Log {
    bytes: Vec<u8>,
    /// How many a guest has made entries of, and the pieces that came before their turn.
    read: usize,
    early: BTreeMap<usize, Vec<u8>>,
}

impl Log {
    pub fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn write(&mut self, entry: &Entry) -> Result<(), Error> {
        self.bytes.extend(postcard::to_allocvec(entry).expect("a vector takes any entry"));
        self.check_length()
    }

    /// What to send now to a guest who has so many bytes. The cursor goes round and round what that
    /// lacks, so nothing has to be asked for again. There is always one, if only an empty one.
    pub fn pieces(&self, had: u64, cursor: &mut usize) -> Vec<(u64, &[u8])> {
        let start = had.min(self.len()) as usize;
        let end = self.bytes.len().min(start + WINDOW);
        if end - start <= BURST * PIECE || !(start..end).contains(cursor) {
            *cursor = start;
        }
        let mut pieces = Vec::new();
        while pieces.is_empty() || *cursor < end && pieces.len() < BURST {
            let piece = &self.bytes[*cursor..end.min(*cursor + PIECE)];
            pieces.push((*cursor as u64, piece));
            *cursor += piece.len();
        }
        // Left at the end, it would follow the log as that grows, and never go round.
        if *cursor == end {
            *cursor = start;
        }
        pieces
    }

    pub fn receive(&mut self, offset: u64, piece: &[u8]) {
        let is_near = offset < self.len() + WINDOW as u64 && self.bytes.len() <= LONGEST;
        let has_room = offset <= self.len() || self.early.len() < 4 * WINDOW / PIECE;
        if is_near && has_room && piece.len() <= PIECE {
            self.early.insert(offset as usize, piece.into());
        }
        while let Some(next) = self.early.first_entry().filter(|it| *it.key() <= self.bytes.len()) {
            let (offset, piece) = next.remove_entry();
            self.bytes.extend(piece.get(self.bytes.len() - offset..).unwrap_or_default());
        }
    }

    /// The next entry, once it is whole.
    pub fn read(&mut self, players: u8) -> Result<Option<Entry>, Error> {
        self.check_length()?;
        let is_sound = |entry: &Entry| match entry {
            Entry::Start { .. } => self.read == 0,
            Entry::Cast(cast) => {
                self.read > 0 && cast[usize::from(players)..].iter().all(Option::is_none)
            }
            Entry::Tick(moves, _) => {
                let is_sound = moves.iter().all(|(who, deed)| *who < players && deed.is_possible());
                self.read > 0 && is_sound && moves.len() <= MOST_MOVES
            }
        };
        match postcard::take_from_bytes(&self.bytes[self.read..]) {
            Ok((entry, rest)) if is_sound(&entry) => {
                self.read = self.bytes.len() - rest.len();
                Ok(Some(entry))
            }
            Err(postcard::Error::DeserializeUnexpectedEnd) => Ok(None),
            _ => Err(Error::invalid("the host has sent what makes no sense")),
        }
    }

    fn check_length(&self) -> Result<(), Error> {
        let message = || format!("the match's input has passed its limit of {} MiB", LONGEST >> 20);
        (self.bytes.len() <= LONGEST).then_some(()).ok_or_else(|| Error::limit(message()))
    }
}
