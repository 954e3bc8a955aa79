//! Cutting the rollback library's messages to fit a packet. After an outage one holds a second of input.

use std::collections::VecDeque;

use flipstage_core::input::Seat;

use crate::packet::PIECE;

/// A message of the library has at most 128 parcels.
const MOST_PIECES: u8 = 16;

/// So many of a player's latest pieces wait for the rest of their messages.
const MOST_WAITING: usize = 64;

/// Ends each piece: the number of its message, its own number in that, and how many that has.
type Label = [u8; 6];

/// A message that loses a piece is lost, and the library sends another.
#[derive(Default)]
pub(crate) struct Pieces {
    sent: u32,
    waiting: [VecDeque<(Label, Vec<u8>)>; Seat::MOST as usize],
}

impl Pieces {
    pub fn cut(&mut self, message: &[u8]) -> Vec<Vec<u8>> {
        self.sent = self.sent.wrapping_add(1);
        let (number, count) = (self.sent.to_le_bytes(), message.len().div_ceil(PIECE) as u8);
        let pieces = message.chunks(PIECE).zip(0..);
        pieces.map(|(piece, index)| [piece, &number, &[index, count]].concat()).collect()
    }

    /// Gives the message that this piece completes.
    pub fn join(&mut self, player: u8, piece: &[u8]) -> Option<Vec<u8>> {
        let (bytes, &label @ [a, b, c, d, _, count]) = piece.split_last_chunk()?;
        let waiting = self.waiting.get_mut(usize::from(player)).filter(|_| count <= MOST_PIECES)?;
        if waiting.len() == MOST_WAITING {
            waiting.pop_front();
        }
        waiting.push_back((label, bytes.into()));
        let find = |index| waiting.iter().rfind(|(it, _)| *it == [a, b, c, d, index, count]);
        let all = (0..count).map(|index| Some(&find(index)?.1[..])).collect::<Option<Vec<_>>>()?;
        let message = all.concat();
        waiting.retain(|(other, _)| other[..4] != label[..4]);
        Some(message)
    }
}
