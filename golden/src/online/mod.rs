//! Tests of online play: several machines in one process, over a network that a seed decides.

mod network;
mod station;

use std::ops::Range;
use std::time::Duration;

use flipstage::__private::declare;
use flipstage::draw::Frame;
use flipstage::ecs::Rng;
use flipstage::input::{Button, InputEvent, Seat};
use flipstage::replay::Replay;
use flipstage::time::Time;
use flipstage::{Error, Game};
use flipstage_net::{Plan, Players, Role, Status};
use network::Network;
use station::Station;

use crate::play::{Play, expect};

/// A match fails once it has confirmed nothing for so many seconds, outages aside.
const LONGEST_STALL: u64 = 60;

/// A match of a test's game, made by [`Play::online`]. Machine 0 is the host. The other players follow
/// by their numbers, and then the spectators. Times are in ticks of a clock that starts with the host and never waits.
///
/// ```
/// use flipstage::net::players;
/// use flipstage::prelude::*;
///
/// let game = || Game::new("two", 8, 8).players(players!(2));
/// let mut play = flipstage_golden::play!(game());
/// play.online().lag(0.15).loss(0.1).random([Button::Space]).assert_agrees(120);
/// assert_eq!(play.world().res::<Time>().ticks(), 120);
/// ```
#[must_use = "nothing is played until `assert_agrees` or `run` is called"]
pub struct Online<'a> {
    play: &'a mut Play,
    network: Network,
    machines: Vec<Setting>,
    buttons: Vec<Button>,
}

#[derive(Default)]
struct Setting {
    is_spectator: bool,
    script: Option<Replay>,
    game: Option<Game>,
    arrives: u64,
}

/// A match in which all machines have agreed.
pub struct Match {
    stations: Vec<Station>,
}

impl Play {
    /// Sets up a match of this game, with a machine for each of its players, over a perfect network.
    ///
    /// # Panics
    /// If the game declares no players, or has had a tick.
    #[track_caller]
    pub fn online(&mut self) -> Online<'_> {
        let players = self.world().get_res::<Players>().map(Players::count);
        let players =
            players.expect("the game is not played online: `Game::players` declares that");
        assert!(
            self.stage.ticks() == 0 && !self.was_arranged(),
            "a match begins at the game's start"
        );
        let (network, machines) =
            (Network::new(self.world().seed()), (0..players).map(|_| Setting::default()));
        Online { play: self, network, machines: machines.collect(), buttons: Vec::new() }
    }
}

impl Online<'_> {
    /// Has each packet take so many seconds, one way.
    pub fn lag(mut self, seconds: f32) -> Self {
        self.network.lag = seconds;
        self
    }

    /// Has each take up to so many seconds more, at random, so that packets also overtake each other.
    pub fn jitter(mut self, seconds: f32) -> Self {
        self.network.jitter = seconds;
        self
    }

    /// Has this share of the packets get lost, from 0 to 1.
    pub fn loss(mut self, share: f32) -> Self {
        self.network.loss = share;
        self
    }

    /// Has this share of the packets come a second time, up to five seconds late.
    pub fn duplicates(mut self, share: f32) -> Self {
        self.network.duplicates = share;
        self
    }

    /// Cuts a machine off for these ticks. After five seconds the match goes on without its player.
    #[track_caller]
    pub fn outage(mut self, machine: usize, ticks: Range<u64>) -> Self {
        self.setting(machine);
        self.network.outages.push((machine, ticks));
        self
    }

    /// Has a machine start only at this tick.
    #[track_caller]
    pub fn late(mut self, machine: usize, tick: u64) -> Self {
        self.setting(machine).arrives = tick;
        self
    }

    /// Adds a machine that only watches.
    pub fn spectator(mut self) -> Self {
        self.machines.push(Setting { is_spectator: true, ..Setting::default() });
        self
    }

    /// Gives a machine the input of a replay's text, whose ticks are those of the match.
    ///
    /// # Panics
    /// If the text makes no sense.
    #[track_caller]
    pub fn input(mut self, machine: usize, replay: &str) -> Self {
        let name = format!("the input of machine {machine}");
        self.setting(machine).script = Some(expect(Replay::parse(&name, replay)));
        self
    }

    /// Has each machine that has no [`input`](Self::input) work these buttons at random.
    pub fn random(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    /// Gives a machine another game, such as one with another platform's settings.
    #[track_caller]
    pub fn game(mut self, machine: usize, game: Game) -> Self {
        self.setting(machine).game = Some(game);
        self
    }

    /// Plays so many ticks, or until the game quits. Then the test's own game plays the match's input
    /// as one machine, and every other must be in its state. The test can go on from there.
    ///
    /// # Panics
    /// If a machine fails, is refused or gives up. A desync is named by tick, system, entity and field.
    #[track_caller]
    pub fn assert_agrees(self, ticks: u64) -> Match {
        expect(self.run(ticks))
    }

    /// The same, for a match that may fail.
    ///
    /// # Errors
    /// Where [`assert_agrees`](Self::assert_agrees) would panic.
    pub fn run(self, ticks: u64) -> Result<Match, Error> {
        let Self { play, mut network, machines, buttons } = self;
        let (seed, rate) = (play.world().seed(), play.world().res::<Time>().rate());
        let (mut rng, mut stations) = (Rng::new(seed), Vec::new());
        for (index, Setting { is_spectator, script, game, arrives }) in
            machines.into_iter().enumerate()
        {
            let role = [Role::Host, Role::Guest, Role::Spectator]
                [index.min(1) + usize::from(is_spectator)];
            let setup =
                game.map_or_else(|| play.origin.declare_again(), |game| declare(game, seed))?;
            let script = script.unwrap_or_else(|| improvise(&buttons, ticks, &mut rng));
            let player = Some(Seat(index as u8));
            let plan = Plan { limit: Some(ticks), script, player, is_headless: false };
            stations.push(Station::new(setup, role, plan, arrives)?);
        }
        let outcome = play_out(&mut stations, &mut network, rate);
        // Even the input of a match that has failed is played, so that the test leaves its replay.
        let input = stations[0].peer.replay().cloned().unwrap_or_default();
        let played = (0..input.ticks()).try_for_each(|tick| play.tick_with(input.input(tick)));
        outcome.and(played)?;
        match stations.iter().position(|it| it.hash() != play.world().state_hash()) {
            Some(machine) => Err(Error::invalid(format!(
                "machine {machine} ends in another state than one machine with the same input: \
                 `assert_replays` may tell why"
            ))),
            None => Ok(Match { stations }),
        }
    }

    #[track_caller]
    fn setting(&mut self, machine: usize) -> &mut Setting {
        let count = self.machines.len();
        assert!(machine < count, "there is no machine {machine}: the match has {count}");
        &mut self.machines[machine]
    }
}

impl Match {
    /// The last frame as a machine shows it, with its own player's camera and hud.
    #[track_caller]
    pub fn frame(&mut self, machine: usize) -> &Frame {
        expect(self.stations[machine].peer.shown_mut().expect("it has played").frame())
    }

    /// How often a machine has taken back a guess.
    pub fn rollbacks(&self, machine: usize) -> u64 {
        self.stations[machine].rollbacks()
    }
}

fn play_out(stations: &mut [Station], network: &mut Network, rate: u32) -> Result<(), Error> {
    let mut progress = (0, 0);
    for tick in 0.. {
        let time = Duration::from_secs(tick) / rate;
        for (index, station) in stations.iter_mut().enumerate() {
            let within = |error: Error| error.within(format_args!("machine {index}"));
            station.advance(tick, time, network.arrivals(index, time)).map_err(within)?;
            network.send(index, tick, time, station.peer.outgoing());
        }
        let broken = |(index, station): (usize, &Station)| match station.peer.status() {
            Status::Broken(error) => Some((index, error.clone())),
            _ => None,
        };
        if let Some((index, error)) = stations.iter().enumerate().find_map(broken) {
            // The host hears of it, as it would in the end.
            let (host, guests) = stations.split_first_mut().expect("there is a host");
            network.flush(index, 0).for_each(|(from, packet)| host.peer.receive(from, &packet));
            let accounts = host
                .peer
                .desync()
                .zip(index.checked_sub(1).and_then(|it| guests[it].peer.desync()));
            let parting = accounts.and_then(|(host, guest)| host.compare(&guest).ok());
            return Err(
                parting.map_or(error.within(format_args!("machine {index}")), Error::invalid)
            );
        }
        if stations.iter().all(|station| *station.peer.status() == Status::Finished) {
            break;
        }
        let confirmed = stations.iter().map(Station::ticks).sum();
        if confirmed != progress.1 || stations.iter().any(|it| tick < it.arrives) {
            progress = (tick, confirmed);
        } else if tick - progress.0 > LONGEST_STALL * u64::from(rate) {
            return Err(Error::invalid(format!(
                "the match stands still after {} ticks",
                stations[0].ticks()
            )));
        }
    }
    Ok(())
}

/// Each button changes a few times a second.
fn improvise(buttons: &[Button], ticks: u64, rng: &mut Rng) -> Replay {
    let (mut replay, mut held) = (Replay::default(), vec![false; buttons.len()]);
    for _ in 0..ticks.min(Replay::MAX_TICKS) {
        let changes =
            buttons.iter().zip(&mut held).filter(|_| rng.chance(0.04)).map(|(button, is_held)| {
                *is_held = !*is_held;
                if *is_held { InputEvent::Press(*button) } else { InputEvent::Release(*button) }
            });
        replay.push(&Vec::from_iter(changes));
    }
    replay
}

impl std::fmt::Debug for Online<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Online").field("machines", &self.machines.len()).finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Match {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Match").field("machines", &self.stations.len()).finish_non_exhaustive()
    }
}
