//! Peers that a test wires together by itself, to get between them and to listen to them.

use std::time::Duration;

use flipstage::prelude::*;
use flipstage::replay::Replay;
use flipstage::sound::output::Listener;
use flipstage::{Error, Stage};
use flipstage_net::{Address, Machine, Peer, Plan, Role, Status};

use super::{pair, script};

pub struct Desk {
    pub stage: Stage,
    listener: Listener,
    orders: usize,
    cues: usize,
}

pub struct Bench {
    pub peers: Vec<(Peer, Desk)>,
    /// When each arrives, from whom, for whom.
    pub flying: Vec<(u64, usize, usize, Vec<u8>)>,
    pub now: u64,
    lag: u64,
}

impl Machine for Desk {
    fn start(&mut self, _: u64, _: Saves) -> Result<(), Error> {
        Ok(())
    }

    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn confirm(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        self.stage.tick(input).map(|()| self.cues += self.stage.world().messages::<Cue>().len())
    }

    fn hear(&mut self, world: &World) {
        self.orders += self.listener.listen(world).count();
    }

    fn undo(&mut self, ticks: u64) {
        self.listener.undo(ticks);
    }
}

impl Bench {
    pub fn new(game: impl Fn() -> Game, scripts: &[&str], ticks: u64, lag: u64) -> Self {
        let peers = scripts.iter().enumerate().map(|(index, text)| {
            let (stage, script) =
                (game().start(0).unwrap(), Replay::parse("script", text).unwrap());
            let plan = Plan { limit: Some(ticks), script, ..Plan::default() };
            let peer =
                Peer::new(&stage, if index == 0 { Role::Host } else { Role::Guest }, 0, plan);
            (peer.unwrap(), Desk { stage, listener: Listener::default(), orders: 0, cues: 0 })
        });
        Self { peers: peers.collect(), flying: Vec::new(), now: 0, lag }
    }

    /// Returns whether any peer is still at it.
    pub fn step(&mut self) -> bool {
        self.now += 1;
        assert!(self.now < 20_000, "{:?}", Vec::from_iter(self.peers.iter().map(|it| &it.0)));
        for (index, (peer, desk)) in self.peers.iter_mut().enumerate() {
            for (_, from, _, packet) in
                self.flying.extract_if(.., |it| it.0 <= self.now && it.2 == index)
            {
                peer.receive(Address::Number(from as u32), &packet);
            }
            peer.advance(Duration::from_secs(self.now) / 60, 1, desk).unwrap();
            for (to, packet) in peer.outgoing() {
                let Address::Number(to) = to else { unreachable!() };
                self.flying.push((self.now + self.lag, index, to as usize, packet));
            }
        }
        self.flying.retain(|it| it.0 + 100 > self.now);
        self.peers.iter().any(|it| !matches!(it.0.status(), Status::Finished | Status::Broken(_)))
    }
}

#[test]
fn each_sound_is_heard_once_though_its_tick_runs_many_times() {
    let noisy = || {
        let [beep, tock] = [0.5, 0.25].map(|it| Sound::mono("beep", 8_000, [it; 80]).unwrap());
        pair().systems(
            move |players: Query<&Controls<u8>>, time: Res<Time>, mut commands: Commands| {
                players
                    .iter()
                    .filter(|it| it.just_pressed(2))
                    .for_each(|_| commands.play_sound(&beep));
                if time.ticks().is_multiple_of(7) {
                    commands.play_sound(&tock);
                }
            },
        )
    };
    let mut bench = Bench::new(noisy, &[&script(1, 600).0, &script(2, 600).0], 600, 9);
    while bench.step() {}
    for (_, desk) in &bench.peers {
        assert!(desk.cues > 110);
        assert_eq!(desk.orders, desk.cues);
    }
}

#[test]
fn the_input_that_an_outage_held_up_crosses_a_network_that_splits_no_packet() {
    let mut rng = Rng::new(1);
    let mut stir = |tick| {
        let axes = ["LeftStickX", "LeftStickY", "RightStickX", "RightStickY"];
        axes.map(|axis| format!("{tick} axis {axis} {}\n", rng.range(-1.0..1.0_f32))).concat()
    };
    let scripts = [(); 2].map(|()| (0..200).map(&mut stir).collect::<String>());
    let (mut bench, mut longest) = (Bench::new(pair, &[&scripts[0], &scripts[1]], 200, 3), 0);
    while bench.step() {
        let is_cut = (60..120).contains(&bench.now);
        longest = bench.flying.iter().map(|it| it.3.len()).fold(longest, usize::max);
        bench.flying.retain(|it| it.3.len() <= 1_200 && !(is_cut && it.2 == 1));
    }
    assert!(bench.peers.iter().all(|it| *it.0.status() == Status::Finished));
    assert!(bench.now < 320, "the match stood still, and took {} steps", bench.now);
    assert!((1_000..=1_200).contains(&longest), "{longest}");
}

#[test]
fn two_taps_that_come_between_two_ticks_stay_two() {
    let mut bench = Bench::new(pair, &["", ""], 100, 2);
    while bench.step() {
        let tap = [InputEvent::Press(Button::A), InputEvent::Release(Button::A)];
        if bench.now == 50 {
            bench.peers[1].0.give([tap, tap].as_flattened());
        }
    }
    let input = bench.peers[0].0.replay().unwrap();
    let taps = (0..100).filter(|it| input.input(*it).contains(&InputEvent::Press(Button::A)));
    assert_eq!(taps.count(), 2);
}

#[test]
fn music_that_began_in_a_guessed_tick_does_not_begin_again() {
    let orders = |lag| {
        let game = || {
            let tune = Sound::mono("tune", 8_000, [0.5; 80]).unwrap();
            pair().systems(move |time: Res<Time>, mut commands: Commands| {
                if time.ticks() == 100 {
                    commands.spawn(Music::new(&tune));
                }
            })
        };
        let mut bench = Bench::new(game, &[&script(1, 200).0, &script(2, 200).0], 200, lag);
        while bench.step() {}
        Vec::from_iter(bench.peers.iter().map(|it| it.1.orders))
    };
    assert_eq!(orders(12), [2, 2]);
}
