//! What passes between a host and a guest. Guests reach each other only through the host.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::players::Build;

/// The most bytes of a packet. Some networks drop a longer one rather than split it.
pub const LONGEST_PACKET: usize = 1_200;

/// The most bytes of the log, or of a message of the rollback library, in one packet.
pub(crate) const PIECE: usize = 1_024;

const MAGIC: &[u8] = b"Flip\x01";

/// A knock is at least as long as its answer, so a host cannot be used to flood someone else.
pub(crate) const SHORTEST_KNOCK: usize = 200;

/// Where a packet comes from or goes to. A guest has only the host to talk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// On a network.
    Socket(SocketAddr),
    /// At a relay or in a test. The host has 0.
    Number(u32),
}

/// The guest's random number, and the host's answer to it and to the guest's address. Only those two
/// know both, so a stranger can speak for neither.
pub(crate) type Pass = ([u8; 8], [u8; 8]);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Packet<'a> {
    Knock {
        nonce: [u8; 8],
        build: Build,
        padding: &'a [u8],
    },
    /// There is no key for another build.
    Answer {
        nonce: [u8; 8],
        build: Build,
        key: Option<[u8; 8]>,
    },
    Word(Pass, #[serde(borrow)] Word<'a>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Word<'a> {
    /// From a guest, many times a second.
    Progress(Progress),
    /// From the host: a piece of the log, its clock, and its number for the guest.
    Log {
        offset: u64,
        bytes: &'a [u8],
        stamp: u64,
        ticket: u32,
    },
    /// Of the rollback library, in the cast with this number. `player` is the other end.
    Trade {
        cast: u32,
        player: u8,
        bytes: &'a [u8],
    },
    Goodbye(Parting),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// How many bytes of the log it has, and how many ticks it has run once its game has started.
    pub bytes: u64,
    pub ticks: Option<u64>,
    /// The latest of the host's stamps, which shows that packets pass both ways.
    pub echo: u64,
    pub wants_to_play: bool,
    /// The player that it would rather be.
    pub wish: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Parting {
    Left,
    Full,
    OtherStart,
    Desync(u64),
}

impl<'a> Packet<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let body = bytes.strip_prefix(MAGIC).filter(|_| bytes.len() <= LONGEST_PACKET)?;
        postcard::from_bytes(body).ok()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, MAGIC.to_vec()).expect("a vector takes any packet")
    }
}

/// What a peer has to say: to the network, and to the person at this machine.
#[derive(Default)]
pub(crate) struct Outbox {
    pub packets: Vec<(Address, Vec<u8>)>,
    pub notes: Vec<String>,
}

impl Outbox {
    /// Beyond so many that nobody has taken, they are dropped.
    const MOST: usize = 1_024;

    pub fn send(&mut self, to: Address, packet: &Packet<'_>) {
        if self.packets.len() < Self::MOST {
            self.packets.push((to, packet.to_bytes()));
        }
    }

    /// Nothing answers it, so it goes several times.
    pub fn say_goodbye(&mut self, to: Address, pass: Pass, parting: Parting) {
        (0..4).for_each(|_| self.send(to, &Packet::Word(pass, Word::Goodbye(parting))));
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < Self::MOST {
            self.notes.push(note);
        }
    }
}
