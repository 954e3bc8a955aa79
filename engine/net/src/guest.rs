//! A machine that follows a host's log, and plays while that says so.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};

use flipstage_core::save::Saves;
use flipstage_core::{Error, ErrorKind};

use crate::deed::Moves;
use crate::log::{Cast, Entry, Log};
use crate::packet::{Address, Outbox, Packet, Parting, Pass, Progress, SHORTEST_KNOCK, Word};
use crate::peer::{BEAT, PATIENCE};
use crate::players::Build;
use crate::run::{Machine, Run};

const HOST: Address = Address::Number(0);

/// The milliseconds between two knocks.
const KNOCKING: u64 = 100;

/// The most ticks that are caught up on at a time, so that the window and the host still get answers.
const STRIDE: usize = 120;

pub(crate) struct Guest {
    build: Build,
    nonce: [u8; 8],
    pass: Option<Pass>,
    ticket: u32,
    log: Log,
    /// The ticks that are read and not yet confirmed, each with its hash, and the cast that follows them.
    ticks: VecDeque<(Moves, [u8; 8])>,
    cast: Option<Cast>,
    progress: Progress,
    /// When it last heard the host, and when it last spoke, with so much of the log.
    heard: u64,
    spoke: Option<(u64, u64)>,
    /// Why the match ends once the log is played.
    ending: Option<Error>,
    parting: Parting,
    pub is_catching_up: bool,
}

impl Guest {
    pub fn new(build: Build, wants_to_play: bool, wish: Option<u8>) -> Self {
        Self {
            build,
            nonce: RandomState::new().hash_one(()).to_le_bytes(),
            pass: None,
            ticket: 0,
            log: Log::default(),
            ticks: VecDeque::new(),
            cast: None,
            progress: Progress { wants_to_play, wish, ..Progress::default() },
            heard: 0,
            spoke: None,
            ending: None,
            parting: Parting::Left,
            is_catching_up: false,
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: u64, run: &mut Run) {
        match Packet::parse(bytes) {
            Some(Packet::Answer { nonce, build, key })
                if nonce == self.nonce && self.pass.is_none() =>
            {
                self.ending = self.build.check(&build, "the host").err();
                self.pass = key.filter(|_| self.ending.is_none()).map(|key| (nonce, key));
            }
            Some(Packet::Word(pass, word)) if Some(pass) == self.pass => match word {
                Word::Log { offset, bytes, stamp, ticket } => {
                    if stamp > self.progress.echo {
                        (self.progress.echo, self.ticket, self.heard) = (stamp, ticket, now);
                    }
                    self.log.receive(offset, bytes);
                }
                Word::Trade { cast, player, bytes } if cast == run.casts => {
                    run.exchange.iter_mut().for_each(|it| it.receive(player, bytes));
                }
                Word::Goodbye(Parting::Full) => self.ending = Some(lost("the match is full")),
                Word::Goodbye(_) => self.ending = Some(lost("the host has left")),
                _ => {}
            },
            _ => {}
        }
    }

    /// The outer error is the game's, and the inner one ends the match.
    pub fn advance(
        &mut self,
        (now, due): (u64, u32),
        run: &mut Run,
        machine: &mut dyn Machine,
        out: &mut Outbox,
    ) -> Result<Result<(), Error>, Error> {
        if let Err(ending) = self.read(now, run, machine)? {
            return Ok(Err(ending));
        }
        run.trade(due, now);
        let (known, rate) = (run.ticks() + self.ticks.len() as u64, u64::from(run.rate));
        self.is_catching_up = known > run.shown() + (rate / 2).min(STRIDE as u64 / 2);
        for is_shown in [false, true] {
            if is_shown && !self.is_catching_up {
                // Who only watches stays a little behind, to be steady where packets are not.
                let steady = (run.shown() + u64::from(due)).max(known.saturating_sub(rate / 6));
                let end = run.present().map_or(steady.min(known), |it| it.max(known));
                run.show(end, self.ticks.iter().map(|(moves, _)| moves), machine);
            }
            while let Some((moves, expected)) = self.ticks.front()
                && let Some(hash) = run.confirm(moves, self.is_catching_up, machine)?
            {
                if hash != *expected {
                    return Ok(Err(self.part_ways(run, machine)));
                }
                self.ticks.pop_front();
            }
        }
        if let Some((forecast, _)) = run.started.as_mut().filter(|_| self.is_catching_up) {
            forecast.go_back(machine);
        }
        self.speak(now, run, out);
        if now - self.heard >= PATIENCE {
            let seconds = PATIENCE / 1_000;
            self.ending
                .get_or_insert(lost(&format!("the host has not answered for {seconds} seconds")));
        }
        let is_played = known == run.ticks() && self.ticks.is_empty();
        if !is_played || run.is_over(machine.stage()) {
            return Ok(Ok(()));
        }
        let read = self.read(now, run, machine)?;
        Ok(read.and(self.ending.clone().filter(|_| self.ticks.is_empty()).map_or(Ok(()), Err)))
    }

    /// Takes the next ticks from the log, and acts on what comes before them.
    fn read(
        &mut self,
        now: u64,
        run: &mut Run,
        on: &mut dyn Machine,
    ) -> Result<Result<(), Error>, Error> {
        while self.ticks.len() < STRIDE && (self.cast.is_none() || self.ticks.is_empty()) {
            if let Some(cast) = self.cast.take() {
                run.recast(cast, self.ticket, on.stage(), now)?;
                self.progress.wish = run.player.or(self.progress.wish);
            }
            match self.log.read(run.players.count()) {
                Ok(Some(Entry::Start { seed, saves, hash })) => {
                    let saves =
                        saves.iter().fold(Saves::new(), |all, it| all.with_file(&it.0, &it.1));
                    if run.start(seed, saves, on)? != hash {
                        self.parting = Parting::OtherStart;
                        return Ok(Err(Error::invalid(
                            "the host's game starts otherwise: an asset or a setting that it reads \
                             as it runs differs",
                        )));
                    }
                }
                Ok(Some(Entry::Cast(cast))) => self.cast = Some(cast),
                Ok(Some(Entry::Tick(moves, hash))) => self.ticks.push_back((moves, hash)),
                Ok(None) => break,
                Err(error) => return Ok(Err(error)),
            }
        }
        Ok(Ok(()))
    }

    fn part_ways(&mut self, run: &mut Run, machine: &dyn Machine) -> Error {
        let tick = run.ticks() - 1;
        self.parting = Parting::Desync(tick);
        run.started.iter_mut().for_each(|(_, it)| it.keep(tick, Some(machine.stage())));
        Error::invalid(format!("this game and the host's differ after tick {tick}"))
    }

    fn speak(&mut self, now: u64, run: &mut Run, out: &mut Outbox) {
        let bytes = self.log.len();
        let interval = if self.pass.is_some() { BEAT } else { KNOCKING };
        if self.spoke.is_none_or(|(then, had)| now - then >= interval || had < bytes) {
            self.spoke = Some((now, bytes));
            let ticks = run.started.is_some().then(|| run.ticks());
            let progress = Word::Progress(Progress { bytes, ticks, ..self.progress });
            let knock = || Packet::Knock {
                nonce: self.nonce,
                build: self.build.clone(),
                padding: &[0; SHORTEST_KNOCK],
            };
            out.send(HOST, &self.pass.map_or_else(knock, |pass| Packet::Word(pass, progress)));
        }
        let Some(pass) = self.pass else { return };
        for (player, bytes) in run.exchange.iter_mut().flat_map(|it| it.outgoing()) {
            out.send(
                HOST,
                &Packet::Word(pass, Word::Trade { cast: run.casts, player, bytes: &bytes }),
            );
        }
    }

    pub fn leave(&mut self, out: &mut Outbox) {
        self.pass.take().into_iter().for_each(|pass| out.say_goodbye(HOST, pass, self.parting));
    }
}

fn lost(message: &str) -> Error {
    Error::new(ErrorKind::Io, message)
}
