//! `cargo flipstage relay`: passes packets between a host and its guests, who all reach it by WebSocket.
//! It reads none of them. `docs/formats.md` has the protocol, and `docs/online.md` the limits.

mod client;
mod code;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, Command, value_parser};
use client::{Client, Heard};
use flipstage::Error;
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use crate::{Result, terminal};

const MOST_GUESTS: usize = 16;

/// How often those who are silent are looked for.
const SWEEP: Duration = Duration::from_secs(1);

pub struct Options {
    listen: SocketAddr,
    rooms: usize,
    per_address: usize,
}

impl Options {
    pub fn command() -> Command {
        let flag =
            |name, default, help| Arg::new(name).long(name).default_value(default).help(help);
        let number = |name, default, help| {
            flag(name, default, help).value_name("N").value_parser(value_parser!(usize))
        };
        Command::new("relay")
            .about("Let browsers, and players behind routers, meet by a room's code")
            .args([
                flag(
                    "listen",
                    "127.0.0.1:7878",
                    "Where. Other machines reach only an address such as 0.0.0.0:7878",
                )
                .value_name("IP:PORT")
                .value_parser(value_parser!(SocketAddr)),
                number("rooms", "50", "The most rooms at a time"),
                number("per-address", "20", "The most connections from one address"),
            ])
    }

    pub fn of(found: &ArgMatches) -> Self {
        fn given<T: Copy + Send + Sync + 'static>(found: &ArgMatches, name: &str) -> T {
            *found.get_one(name).expect("it has a default")
        }
        Self {
            listen: given(found, "listen"),
            rooms: given(found, "rooms"),
            per_address: given(found, "per-address"),
        }
    }
}

struct Relay {
    options: Options,
    /// By their numbers, which are never used again. The listener has 0.
    clients: BTreeMap<u32, Client>,
    numbers: u32,
    /// Each room's host.
    rooms: BTreeMap<String, u32>,
    /// The host of each guest.
    guests: BTreeMap<u32, u32>,
}

pub fn serve(options: Options) -> Result<()> {
    let refuse =
        |error: io::Error| Error::from(error).cannot("listen on", options.listen.to_string());
    let mut listener = TcpListener::bind(options.listen).map_err(refuse)?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(256));
    poll.registry().register(&mut listener, Token(0), Interest::READABLE)?;
    terminal::say(&format!("A game hosts here with `--host ws://{}`", listener.local_addr()?));
    let (clients, rooms, guests) = Default::default();
    let mut relay = Relay { options, clients, numbers: 0, rooms, guests };
    let (mut swept, mut busy) = (now(), Vec::new());
    loop {
        match poll.poll(&mut events, Some(if busy.is_empty() { SWEEP } else { Duration::ZERO })) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error.into()),
            _ => busy.extend(events.iter().map(|event| event.token().0 as u32)),
        }
        if now() - swept >= SWEEP {
            swept = now();
            let silent = relay
                .clients
                .iter_mut()
                .filter_map(|(number, it)| (!it.keep(swept)).then_some(*number));
            Vec::from_iter(silent)
                .into_iter()
                .for_each(|number| relay.close(number, "it was silent for too long"));
            // Accepting may have stopped for want of file handles.
            busy.push(0);
        }
        busy.sort_unstable();
        busy.dedup();
        // Each has a turn of limited length, so that none can hold up the others.
        busy.retain(|&number| {
            if number == 0 { relay.accept(&listener, &poll) } else { relay.attend(number) }
        });
    }
}

#[expect(clippy::disallowed_methods, reason = "the relay is no game")]
fn now() -> Instant {
    Instant::now()
}

impl Relay {
    /// Returns whether there may be more.
    fn accept(&mut self, listener: &TcpListener, poll: &Poll) -> bool {
        let Ok((mut stream, from)) = listener.accept() else { return false };
        let address = household(from.ip());
        let has_room = self.clients.len()
            < self.options.rooms.saturating_mul(MOST_GUESTS + 1) + MOST_GUESTS
            && self.clients.values().filter(|it| it.address == address).count()
                < self.options.per_address;
        if let Some(number) = self.numbers.checked_add(1).filter(|_| has_room)
            && poll
                .registry()
                .register(
                    &mut stream,
                    Token(number as usize),
                    Interest::READABLE | Interest::WRITABLE,
                )
                .is_ok()
        {
            self.numbers = number;
            self.clients.insert(number, Client::new(stream, address, now()));
        }
        true
    }

    /// Returns whether there may be more.
    fn attend(&mut self, number: u32) -> bool {
        for _ in 0..64 {
            match self.clients.get_mut(&number).map(|client| client.hear(now())) {
                None | Some(Heard::Nothing) => return false,
                Some(Heard::Noise) => {}
                Some(Heard::Path(path)) => self.admit(number, &path),
                Some(Heard::Packet(packet)) => self.pass_on(number, &packet),
                Some(Heard::End(reason)) => self.close(number, reason),
            }
        }
        true
    }

    fn admit(&mut self, number: u32, path: &str) {
        let wanted = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        if wanted != "new" {
            return match self.rooms.get(&code::plain(wanted)) {
                None => self.close(number, "there is no room with that code"),
                Some(host) if self.guests_of(*host).len() >= MOST_GUESTS => {
                    self.close(number, "the room is full")
                }
                Some(host) => _ = self.guests.insert(number, *host),
            };
        }
        let has_room = self.rooms.len() < self.options.rooms;
        match code::fresh().filter(|it| has_room && !self.rooms.contains_key(&code::plain(it))) {
            Some(code) => {
                self.rooms.insert(code::plain(&code), number);
                self.clients.get_mut(&number).into_iter().for_each(|host| host.make_host(&code));
            }
            None => self.close(number, "it has no room left"),
        }
    }

    /// A guest reaches only its host, and a host only its guests.
    fn pass_on(&mut self, from: u32, packet: &[u8]) {
        let (to, packet) = match (self.guests.get(&from), packet.split_first_chunk()) {
            (Some(host), _) => (*host, [&from.to_le_bytes(), packet].concat()),
            (None, Some((to, rest)))
                if self.guests.get(&u32::from_le_bytes(*to)) == Some(&from) =>
            {
                (u32::from_le_bytes(*to), rest.into())
            }
            _ => return,
        };
        self.clients.get_mut(&to).into_iter().for_each(|client| client.send(packet.clone()));
    }

    fn close(&mut self, number: u32, reason: &str) {
        self.clients.remove(&number).into_iter().for_each(|client| client.close(reason));
        if self.guests.remove(&number).is_none() {
            self.rooms.retain(|_, host| *host != number);
            self.guests_of(number)
                .into_iter()
                .for_each(|guest| self.close(guest, "the host has left"));
        }
    }

    fn guests_of(&self, host: u32) -> Vec<u32> {
        self.guests.iter().filter(|(_, own)| **own == host).map(|(guest, _)| *guest).collect()
    }
}

/// One household has a whole block of IPv6 addresses.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}
