//! What a host and a guest do alike: trade input, run ahead, and confirm ticks.

use flipstage_core::ecs::World;
use flipstage_core::input::{Input, InputEvent, Seat};
use flipstage_core::replay::Replay;
use flipstage_core::save::Saves;
use flipstage_core::{Error, Stage};

use crate::deed::{Deed, Moves, events};
use crate::evidence::Evidence;
use crate::exchange::{Exchange, window};
use crate::forecast::Forecast;
use crate::hands::Hands;
use crate::log::Cast;
use crate::players::Players;

/// A machine that is ahead of the others waits in one of so many ticks.
const PATIENCE: u64 = 6;

/// What runs a match's game for a [`Peer`](crate::Peer): the player, or a test.
pub trait Machine {
    /// Starts the game afresh.
    ///
    /// # Errors
    /// If start-up fails.
    fn start(&mut self, seed: u64, saves: Saves) -> Result<(), Error>;

    /// The game after the ticks that are confirmed.
    fn stage(&self) -> &Stage;

    /// Runs a tick whose input will not change.
    ///
    /// # Errors
    /// If the tick fails.
    fn confirm(&mut self, input: &[InputEvent]) -> Result<(), Error>;

    /// The game that is shown is about to run the last of these ticks, which follow the confirmed ones.
    /// Unless that panics, a call with none follows.
    fn attempt(&mut self, _ticks: &[Vec<InputEvent>]) {}

    /// The game that is shown has run a tick.
    fn hear(&mut self, world: &World);

    /// The game that is shown goes back by so many ticks.
    fn undo(&mut self, ticks: u64);
}

/// How one machine takes part.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// It ends once so many ticks are confirmed.
    pub limit: Option<u64>,
    /// This player's input, by the ticks of the match.
    pub script: Replay,
    /// Who a guest would rather be, if that place is free.
    pub player: Option<Seat>,
    /// Whether nobody is looking, so that no tick is run on a guess.
    pub is_headless: bool,
}

pub(crate) struct Run {
    pub players: Players,
    pub rate: u32,
    pub limit: u64,
    pub is_headless: bool,
    pub hands: Hands,
    /// While this machine plays.
    pub exchange: Option<Exchange>,
    pub player: Option<u8>,
    /// How many casts there have been.
    pub casts: u32,
    /// What lets go for those who are absent, and tells of who has come or gone, in the first tick of the cast.
    farewell: (u64, Moves),
    /// From the start on.
    pub started: Option<(Forecast, Evidence)>,
    /// How many ticks the clock has called for.
    beats: u64,
}

impl Run {
    pub fn new(players: Players, rate: u32, plan: Plan) -> Self {
        Self {
            players,
            rate,
            limit: plan.limit.unwrap_or(u32::MAX.into()),
            is_headless: plan.is_headless,
            hands: Hands::new(plan.script),
            exchange: None,
            player: None,
            casts: 0,
            farewell: Default::default(),
            started: None,
            beats: 0,
        }
    }

    /// Gives the hash of the first state.
    pub fn start(
        &mut self,
        seed: u64,
        saves: Saves,
        on: &mut dyn Machine,
    ) -> Result<[u8; 8], Error> {
        on.start(seed, saves)?;
        self.started = Some((Forecast::new(on.stage()), Evidence::new(on.stage())));
        Ok(hash(on.stage()))
    }

    /// How many ticks are confirmed.
    pub fn ticks(&self) -> u64 {
        self.started.as_ref().map_or(0, |(_, evidence)| evidence.input.ticks())
    }

    pub fn is_over(&self, stage: &Stage) -> bool {
        self.started.is_some() && (stage.has_quit() || stage.ticks() >= self.limit)
    }

    /// These play from the stage's next tick on.
    pub fn recast(
        &mut self,
        cast: Cast,
        ticket: u32,
        stage: &Stage,
        now: u64,
    ) -> Result<(), Error> {
        let input = stage.world().res::<Input>();
        let held = |player: u8| &input.player(Seat(player)).real().now;
        let (present, absent): (Vec<u8>, Vec<u8>) =
            (0..self.players.count()).partition(|player| cast[usize::from(*player)].is_some());
        let let_go = |player: u8| Deed::letting_go(held(player)).map(move |deed| (player, deed));
        let news = (0..self.players.count()).filter_map(|player| {
            let is_absent = absent.contains(&player);
            (is_absent != input.is_absent(Seat(player)))
                .then_some((player, Deed::Absent(is_absent)))
        });
        let moves = absent.iter().copied().flat_map(let_go).chain(news);
        self.farewell = (stage.ticks(), moves.collect());
        self.casts += 1;
        self.player = present.iter().copied().find(|it| cast[usize::from(*it)] == Some(ticket));
        self.exchange = None;
        let viewer = Seat(self.player.unwrap_or(0));
        self.started.iter_mut().for_each(|(forecast, _)| forecast.view_as(viewer));
        let Some(player) = self.player else {
            self.hands.leave();
            return Ok(());
        };
        self.hands.enter(stage.ticks(), held(player));
        self.exchange = Some(Exchange::new(present, player, stage.ticks(), self.rate, now)?);
        Ok(())
    }

    /// Sends the input of the ticks that are due, after any that an earlier cast left unconfirmed.
    pub fn trade(&mut self, mut due: u32, now: u64) {
        let ticks = self.ticks();
        let Some(exchange) = &mut self.exchange else { return };
        exchange.forget_before(ticks);
        self.hands.forget_before(ticks.min(exchange.end()));
        let is_running = exchange.poll(now);
        while is_running && exchange.end() < ticks + 3 * window(self.rate) {
            let parcel = match self.hands.parcel(exchange.end()) {
                Some(parcel) => parcel,
                None if due == 0 => break,
                None => {
                    (due, self.beats) = (due - 1, self.beats + 1);
                    if self.beats.is_multiple_of(PATIENCE) && exchange.is_ahead() {
                        continue;
                    }
                    self.hands.pack()
                }
            };
            if !exchange.advance(parcel) {
                break;
            }
        }
    }

    /// The tick that a player is to see. Their input is for a later one, which is the input delay.
    pub fn present(&self) -> Option<u64> {
        Some(self.exchange.as_ref()?.end().saturating_sub(self.players.delay.into()))
    }

    /// How many ticks have been shown.
    pub fn shown(&self) -> u64 {
        self.ticks() + self.started.as_ref().map_or(0, |(forecast, _)| forecast.lead())
    }

    pub fn guess(&self, tick: u64) -> Option<Moves> {
        let farewell = self.farewell.1.iter().filter(|_| self.farewell.0 == tick);
        Some(farewell.chain(self.exchange.as_ref()?.guess(tick)?).copied().collect())
    }

    /// Shows the game up to a tick, by the moves that are known of the next ticks and then by guesses.
    pub fn show<'a>(
        &mut self,
        end: u64,
        mut known: impl Iterator<Item = &'a Moves>,
        machine: &mut dyn Machine,
    ) {
        let ticks = self.ticks()..end.max(self.shown()).min(self.limit);
        let input = |tick| Some(events(tick, &known.next().cloned().or_else(|| self.guess(tick))?));
        let ticks = ticks.map_while(input).collect();
        if let Some((forecast, _)) = self.started.as_mut().filter(|_| !self.is_headless) {
            forecast.follow(ticks, machine);
        }
    }

    /// Runs the next tick for good, and gives its hash. Unless `is_hurried`, it does so only once that
    /// tick has been shown and heard as it really was.
    pub fn confirm(
        &mut self,
        moves: &Moves,
        is_hurried: bool,
        machine: &mut dyn Machine,
    ) -> Result<Option<[u8; 8]>, Error> {
        let (input, is_over) = (events(self.ticks(), moves), self.is_over(machine.stage()));
        let Some((forecast, evidence)) = &mut self.started else { return Ok(None) };
        if is_over || !(is_hurried || self.is_headless || forecast.hand_over(&input)) {
            return Ok(None);
        }
        machine.confirm(&input)?;
        evidence.note(&input, machine.stage());
        Ok(Some(hash(machine.stage())))
    }
}

fn hash(stage: &Stage) -> [u8; 8] {
    stage.world().state_hash().to_le_bytes()
}
