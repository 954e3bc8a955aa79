//! The machine that writes the log, decides who plays, and passes the players' input on.

use std::hash::{BuildHasher, RandomState};

use flipstage_core::save::Saves;
use flipstage_core::{Error, Stage};

use crate::log::{Cast, Entry, Log};
use crate::packet::{Address, Outbox, Packet, Parting, Pass, Progress, SHORTEST_KNOCK, Word};
use crate::peer::{BEAT, DROP, PATIENCE};
use crate::players::Build;
use crate::run::{Machine, Run};

/// Players and spectators together.
const MOST_GUESTS: usize = 16;

/// A guest who is no further behind than so many seconds may play.
const NEARLY_THERE: u64 = 2;

pub(crate) struct Host {
    build: Build,
    /// The seed and the saves, until the game is started with them.
    opening: Option<(u64, Saves)>,
    secret: RandomState,
    log: Log,
    guests: Vec<Visitor>,
    tickets: u32,
    cast: Cast,
    /// When the last tick was confirmed, or the cast changed.
    moved: u64,
    /// The last reason for a refusal, which is told once.
    refusal: String,
}

struct Visitor {
    address: Address,
    pass: Pass,
    ticket: u32,
    /// The player that it is, or was last.
    player: Option<usize>,
    progress: Progress,
    has_left: bool,
    /// When it last spoke, and when it was last sent the log, which was so long.
    spoke: u64,
    served: (u64, u64),
    cursor: usize,
}

impl Visitor {
    fn is_there(&self, now: u64) -> bool {
        !self.has_left && now - self.progress.echo < DROP
    }

    fn name(&self) -> String {
        self.player.map_or("a guest".into(), |player| format!("player {}", player + 1))
    }
}

impl Host {
    pub fn new(build: Build, seed: u64, saves: Saves) -> Self {
        Self {
            build,
            opening: Some((seed, saves)),
            secret: RandomState::new(),
            log: Log::default(),
            guests: Vec::new(),
            tickets: 0,
            cast: Cast::default(),
            moved: 0,
            refusal: String::new(),
        }
    }

    pub fn receive(
        &mut self,
        from: Address,
        bytes: &[u8],
        now: u64,
        run: &mut Run,
        out: &mut Outbox,
    ) {
        let key = |nonce: [u8; 8]| self.secret.hash_one((from, nonce)).to_le_bytes();
        match Packet::parse(bytes) {
            Some(Packet::Knock { nonce, build, .. }) if bytes.len() >= SHORTEST_KNOCK => {
                let verdict = self.build.check(&build, "a guest was refused, who");
                let key = verdict.is_ok().then(|| key(nonce));
                out.send(from, &Packet::Answer { nonce, build: self.build.clone(), key });
                if let Some(reason) = verdict.err().map(|it| it.to_string())
                    && reason != self.refusal
                {
                    out.note(reason.clone());
                    self.refusal = reason;
                }
            }
            Some(Packet::Word(pass, word)) if pass.1 == key(pass.0) => {
                let known = self.guests.iter().position(|guest| guest.pass == pass);
                let is_progress = matches!(word, Word::Progress(_));
                match known.or_else(|| is_progress.then(|| self.admit(from, pass, now))?) {
                    Some(index) if !self.guests[index].has_left => {
                        self.hear(index, word, now, run, out)
                    }
                    None if is_progress => out.say_goodbye(from, pass, Parting::Full),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn admit(&mut self, address: Address, pass: Pass, now: u64) -> Option<usize> {
        if self.guests.len() == MOST_GUESTS {
            self.guests.retain(|guest| !guest.has_left && now - guest.spoke < DROP);
        }
        let index = Some(self.guests.len()).filter(|count| *count < MOST_GUESTS)?;
        self.tickets = self.tickets.checked_add(1)?;
        self.guests.push(Visitor {
            address,
            pass,
            ticket: self.tickets,
            player: None,
            progress: Progress::default(),
            has_left: false,
            spoke: now,
            served: (0, 0),
            cursor: 0,
        });
        Some(index)
    }

    fn hear(&mut self, index: usize, word: Word<'_>, now: u64, run: &mut Run, out: &mut Outbox) {
        let guest = &mut self.guests[index];
        match word {
            Word::Progress(told) => {
                let Progress { bytes, ticks, echo, .. } = guest.progress;
                let (bytes, ticks) = (bytes.max(told.bytes), ticks.max(told.ticks));
                guest.progress =
                    Progress { bytes, ticks, echo: told.echo.clamp(echo, now), ..told };
                guest.spoke = now;
            }
            Word::Trade { cast, player, bytes } if cast == run.casts => {
                // The sender is who the pass says, whatever the bytes do.
                let Some(from) = self.cast.iter().position(|it| *it == Some(guest.ticket)) else {
                    return;
                };
                match &mut run.exchange {
                    Some(exchange) if player == 0 => exchange.receive(from as u8, bytes),
                    _ => self.pass_on(player, Word::Trade { cast, player: from as u8, bytes }, out),
                }
            }
            Word::Goodbye(parting) => {
                guest.has_left = true;
                let name = guest.name();
                out.note(match parting {
                    Parting::OtherStart => format!("{name} has left, whose game starts otherwise"),
                    Parting::Desync(tick) => {
                        format!("{name} has left, whose game differs after tick {tick}")
                    }
                    _ => format!("{name} has left"),
                });
                if let (Parting::Desync(tick), Some((_, evidence))) = (parting, &mut run.started) {
                    evidence.keep(tick, None);
                }
            }
            _ => {}
        }
    }

    fn pass_on(&self, player: u8, word: Word<'_>, out: &mut Outbox) {
        let ticket = self.cast.get(usize::from(player)).copied().flatten();
        if let Some(guest) = self.guests.iter().find(|guest| Some(guest.ticket) == ticket) {
            out.send(guest.address, &Packet::Word(guest.pass, word));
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
        let mut written = Ok(());
        if let Some((seed, saves)) = self.opening.take() {
            let files = saves.files().map(|(name, text)| (name.into(), text.into())).collect();
            let hash = run.start(seed, saves, machine)?;
            written = self.log.write(&Entry::Start { seed, saves: files, hash });
        }
        self.guests.retain(|guest| now - guest.spoke < PATIENCE);
        if !run.is_over(machine.stage()) {
            written = written.and(self.revise_cast(now, run, machine.stage(), out));
            run.trade(due, now);
        }
        for is_shown in [false, true] {
            if is_shown {
                run.show(run.present().unwrap_or(0), [].iter(), machine);
            }
            while run.exchange.as_ref().is_some_and(|it| run.ticks() < it.certain())
                && let Some(moves) = run.guess(run.ticks())
                && let Some(hash) = run.confirm(&moves, false, machine)?
            {
                written = written.and(self.log.write(&Entry::Tick(moves, hash)));
                self.moved = now;
            }
        }
        for (player, bytes) in run.exchange.iter_mut().flat_map(|it| it.outgoing()) {
            self.pass_on(player, Word::Trade { cast: run.casts, player: 0, bytes: &bytes }, out);
        }
        self.serve(now, out);
        Ok(written)
    }

    /// Drops who is gone and takes in who is ready. A cast that has stood still for too long begins again.
    fn revise_cast(
        &mut self,
        now: u64,
        run: &mut Run,
        stage: &Stage,
        out: &mut Outbox,
    ) -> Result<(), Error> {
        let is_there =
            |ticket: &u32| self.guests.iter().any(|it| it.ticket == *ticket && it.is_there(now));
        let mut cast = self.cast.map(|ticket| ticket.filter(is_there));
        cast[0] = Some(0);
        let near = stage.ticks().saturating_sub(NEARLY_THERE * u64::from(run.rate));
        for guest in self.guests.iter().filter(|it| it.progress.wants_to_play && it.is_there(now)) {
            let all = 1..usize::from(run.players.count());
            let wish = guest.player.or(guest.progress.wish.map(usize::from));
            let mut places = wish.filter(|it| all.contains(it)).into_iter().chain(all);
            if guest.progress.ticks >= Some(near)
                && !cast.contains(&Some(guest.ticket))
                && let Some(place) = places.find(|place| cast[*place].is_none())
            {
                cast[place] = Some(guest.ticket);
            }
        }
        let may_begin = run.casts > 0 || cast.iter().flatten().count() >= run.players.least.into();
        if !may_begin || cast == self.cast && now - self.moved < 2 * DROP {
            return Ok(());
        }
        for guest in self.guests.iter_mut().filter(|guest| !guest.has_left) {
            let place = |cast: &Cast| cast.iter().position(|it| *it == Some(guest.ticket));
            match (place(&self.cast), place(&cast)) {
                (Some(player), None) => out.note(format!("player {} has dropped out", player + 1)),
                (None, Some(player)) => {
                    out.note(format!("player {} has joined", player + 1));
                    guest.player = Some(player);
                }
                _ => {}
            }
        }
        (self.cast, self.moved) = (cast, now);
        self.log.write(&Entry::Cast(cast))?;
        run.recast(cast, 0, stage, now)
    }

    fn serve(&mut self, now: u64, out: &mut Outbox) {
        for guest in self.guests.iter_mut().filter(|it| !it.has_left && now - it.spoke < DROP) {
            if now - guest.served.0 >= BEAT || guest.served.1 < self.log.len() {
                guest.served = (now, self.log.len());
                for (offset, bytes) in self.log.pieces(guest.progress.bytes, &mut guest.cursor) {
                    let word = Word::Log { offset, bytes, stamp: now, ticket: guest.ticket };
                    out.send(guest.address, &Packet::Word(guest.pass, word));
                }
            }
        }
    }

    /// Whether every guest who is still there has run so many ticks, or has had long enough.
    pub fn has_served_all(&self, ticks: u64, now: u64) -> bool {
        let is_served = |it: &Visitor| it.progress.ticks >= Some(ticks) || now - it.spoke >= DROP;
        now - self.moved >= PATIENCE || self.guests.iter().all(|it| it.has_left || is_served(it))
    }

    pub fn leave(&mut self, out: &mut Outbox) {
        for guest in self.guests.drain(..).filter(|guest| !guest.has_left) {
            out.say_goodbye(guest.address, guest.pass, Parting::Left);
        }
    }
}
