//! One machine's part in a match.

use std::fmt;
use std::time::Duration;

use flipstage_core::input::{InputEvent, Seat};
use flipstage_core::replay::Replay;
use flipstage_core::time::Time;
use flipstage_core::{Error, Stage};

use crate::connect::Role;
use crate::desync::Desync;
use crate::guest::Guest;
use crate::host::Host;
use crate::packet::{Address, Outbox};
use crate::players::{Build, Players};
use crate::run::{Machine, Plan, Run};

/// In milliseconds: the least between two packets that say nothing new; the silence after which a
/// match goes on without a player; and that after which a machine is given up.
pub(crate) const BEAT: u64 = 10;
pub(crate) const DROP: u64 = 5_000;
pub(crate) const PATIENCE: u64 = 20_000;

/// A longer gap between two calls is this machine's own, and is not held against the others.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// A match counts as held up once it has shown nothing new for so many milliseconds.
const STALL: u64 = 750;

/// A host or a guest. Its owner hands it packets, input and the time, and sends what it has to say.
pub struct Peer {
    side: Side,
    run: Run,
    out: Outbox,
    /// The owner's clock when last seen, and ours.
    clock: (Option<Duration>, Duration),
    /// When so many ticks had first been shown.
    shown: (u64, u64),
    status: Status,
}

enum Side {
    Host(Host),
    Guest(Guest),
}

/// How a match stands for one machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The host has not been reached.
    Connecting,
    /// There are not enough players to begin.
    Gathering,
    /// It is running the ticks that it has missed.
    CatchingUp,
    /// It plays or watches.
    Running,
    /// Another machine's input is overdue.
    Waiting,
    /// The game has quit or has run its ticks, and every guest knows.
    Finished,
    /// The match has ended early, for this reason.
    Broken(Error),
}

impl Peer {
    /// For a match of the game that `local` is a run of. A host's match has this seed, and the saves
    /// that `local` has now.
    ///
    /// # Errors
    /// If the game declares no [`Players`], or its saves cannot be written.
    pub fn new(local: &Stage, role: Role, seed: u64, plan: Plan) -> Result<Self, Error> {
        let &players = local.world().get_res::<Players>().ok_or_else(|| {
            let game = local.name();
            Error::invalid(format!("{game:?} is not played online: `Game::players` declares that"))
        })?;
        let build = Build::new(local.name(), players);
        Ok(Self {
            side: match role {
                Role::Host => Side::Host(Host::new(build, seed, local.saves()?)),
                _ => {
                    Side::Guest(Guest::new(build, role == Role::Guest, plan.player.map(|it| it.0)))
                }
            },
            run: Run::new(players, local.world().res::<Time>().rate(), plan),
            out: Outbox::default(),
            clock: Default::default(),
            shown: Default::default(),
            status: Status::Connecting,
        })
    }

    /// Takes in a packet. One that makes no sense, or is from a stranger, is dropped.
    pub fn receive(&mut self, from: Address, packet: &[u8]) {
        let now = self.now();
        match &mut self.side {
            _ if matches!(self.status, Status::Finished | Status::Broken(_)) => {}
            Side::Host(host) => host.receive(from, packet, now, &mut self.run, &mut self.out),
            Side::Guest(guest) => guest.receive(packet, now, &mut self.run),
        }
    }

    /// Takes in what the person at this machine has done.
    pub fn give(&mut self, input: &[InputEvent]) {
        input.iter().for_each(|event| self.run.hands.give(*event));
    }

    /// Moves the match on, by up to as many ticks as are due at this time.
    ///
    /// # Errors
    /// If the game fails. Trouble with the network is a [`Status`].
    pub fn advance(
        &mut self,
        time: Duration,
        due: u32,
        machine: &mut dyn Machine,
    ) -> Result<(), Error> {
        if matches!(self.status, Status::Finished | Status::Broken(_)) {
            return Ok(());
        }
        let step =
            self.clock.0.replace(time).map_or(LONGEST_STEP, |then| time.saturating_sub(then));
        self.clock.1 += step.min(LONGEST_STEP);
        let (now, run, out) = (self.now(), &mut self.run, &mut self.out);
        let (outcome, may_finish, is_catching_up) = match &mut self.side {
            Side::Host(it) => (
                it.advance((now, due), run, machine, out)?,
                it.has_served_all(run.ticks(), now),
                false,
            ),
            Side::Guest(it) => {
                (it.advance((now, due), run, machine, out)?, true, it.is_catching_up)
            }
        };
        if self.shown.1 != run.shown() {
            self.shown = (now, run.shown());
        }
        let is_over = run.is_over(machine.stage());
        self.status = match outcome {
            Err(error) => Status::Broken(error),
            Ok(()) if is_over && may_finish => Status::Finished,
            Ok(()) if run.started.is_none() => Status::Connecting,
            Ok(()) if is_catching_up => Status::CatchingUp,
            Ok(()) if run.shown() == 0 => Status::Gathering,
            Ok(()) if now - self.shown.0 >= STALL => Status::Waiting,
            Ok(()) => Status::Running,
        };
        if matches!(self.status, Status::Finished | Status::Broken(_)) {
            self.leave();
        }
        Ok(())
    }

    /// Tells the others that this machine has gone.
    pub fn leave(&mut self) {
        match &mut self.side {
            Side::Host(host) => host.leave(&mut self.out),
            Side::Guest(guest) => guest.leave(&mut self.out),
        }
    }

    /// The packets that are to be sent.
    pub fn outgoing(&mut self) -> Vec<(Address, Vec<u8>)> {
        std::mem::take(&mut self.out.packets)
    }

    /// What the person at this machine may want to know: who has come, gone or been refused.
    pub fn notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.out.notes)
    }

    /// As the last [`advance`](Self::advance) left it.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Who this machine is, while it plays.
    pub fn player(&self) -> Option<Seat> {
        self.run.player.map(Seat)
    }

    /// The game as this machine sees it, once it has started.
    pub fn shown(&self) -> Option<&Stage> {
        Some(self.run.started.as_ref()?.0.shown())
    }

    /// The same, to draw it.
    pub fn shown_mut(&mut self) -> Option<&mut Stage> {
        Some(self.run.started.as_mut()?.0.stage())
    }

    /// The confirmed input of the match so far.
    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.run.started.as_ref()?.1.input)
    }

    /// This machine's account of the first tick after which a guest's game and the host's differed. It
    /// plays some ticks again to find that out.
    pub fn desync(&self) -> Option<Desync> {
        let is_host = matches!(self.side, Side::Host(_));
        let guest =
            || self.run.player.map_or("a spectator".into(), |it| format!("player {}", it + 1));
        self.run.started.as_ref()?.1.desync(if is_host { "the host".into() } else { guest() })
    }

    fn now(&self) -> u64 {
        self.clock.1.as_millis() as u64
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Peer").field("status", &self.status).finish_non_exhaustive()
    }
}
