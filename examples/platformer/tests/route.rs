//! A guide that knows the way, and writes `demo.replay` anew after a level has changed:
//! `cargo test --bin play route::write_the_demo -- --ignored`.

use flipstage::Stage;
use flipstage::prelude::*;

use super::super::cast::{Beetle, Lift};
use super::super::hero::Hero;
use super::super::run::Run;
use super::super::{Phase, game};

/// Places are in tiles.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// Runs to this column, and jumps on.
    Leap(f32),
    /// Stops at this column, and jumps straight up.
    Hop(f32),
    /// Pushes what is in the way for so many ticks, and jumps onto it.
    Push(u32),
    Stomp,
    /// Waits at the edge for the lift, and rides until it stops.
    Ride(f32),
    Flag,
}

use Step::*;

#[rustfmt::skip]
const ROUTE: &[Step] = &[
    Stomp, Leap(31.4), Hop(41.5), Leap(43.2), Ride(59.0), Stomp, Flag,
    Leap(6.9), Push(150), Leap(0.0), Leap(25.5), Stomp, Ride(43.0), Leap(53.6), Leap(58.9), Leap(64.2), Stomp, Flag,
    Leap(15.0), Stomp, Hop(26.8), Leap(27.0), Ride(35.0), Leap(50.8), Stomp, Leap(61.2), Leap(66.4), Stomp, Flag,
];

#[derive(Clone)]
struct Guide {
    stage: Stage,
    replay: String,
}

impl Guide {
    /// Holds just these keys for a tick.
    fn tick(&mut self, held: &[Button]) {
        let mut events = Vec::new();
        for key in [Button::Right, Button::Space, Button::Enter] {
            let (word, event) =
                match (self.world().res::<Input>().pressed(key), held.contains(&key)) {
                    (false, true) => ("press", InputEvent::Press(key)),
                    (true, false) => ("release", InputEvent::Release(key)),
                    _ => continue,
                };
            self.replay += &format!("{} {word} {key}\n", self.stage.ticks());
            events.push(event);
        }
        self.stage.tick(&events).unwrap();
    }

    /// `None` if the hero is hurt, or it takes too long.
    fn hold(&mut self, held: &[Button], until: impl Fn(&Self) -> bool) -> Option<()> {
        for _ in 0..900 {
            self.place::<Hero>()?;
            if until(self) {
                return Some(());
            }
            self.tick(held);
        }
        None
    }

    fn wait(&mut self, held: &[Button], ticks: u32) -> Option<()> {
        let end = self.stage.ticks() + u64::from(ticks);
        self.hold(held, |guide| guide.stage.ticks() == end)
    }

    fn world(&self) -> &World {
        self.stage.world()
    }

    fn place<T: Component>(&self) -> Option<Vec2> {
        super::only::<Transform, T>(self.world()).map(|transform| transform.position / 16.0)
    }

    fn is_grounded(&self) -> bool {
        super::only::<Character, Hero>(self.world()).is_some_and(Character::is_grounded)
    }

    fn run_to(&mut self, column: f32) -> Option<()> {
        self.hold(&[Button::Right], |guide| guide.place::<Hero>().unwrap().x >= column)
    }

    fn jump(&mut self, held: &[Button]) -> Option<()> {
        self.wait(held, 3)?;
        self.hold(held, Self::is_grounded)?;
        self.wait(&held[1..], 1)
    }

    fn take(&mut self, step: Step) -> Option<()> {
        let onward = &[Button::Space, Button::Right];
        match step {
            Leap(column) => self.run_to(column).and_then(|()| self.jump(onward)),
            Hop(column) => self.run_to(column).and_then(|()| self.jump(&[Button::Space])),
            Push(ticks) => {
                self.wait(&[Button::Right], ticks)?;
                self.jump(onward)
            }
            Stomp => {
                let beetles = |guide: &Self| super::count::<Beetle>(guide.world());
                let before = beetles(self);
                loop {
                    // A jump that comes down on the spot, or one that goes on.
                    for ticks in [0, 10, 20, 40] {
                        let mut trial = self.clone();
                        let landed =
                            trial.wait(onward, ticks).and_then(|()| trial.jump(&[Button::Space]));
                        if landed.is_some() && beetles(&trial) < before {
                            *self = trial;
                            return Some(());
                        }
                    }
                    self.wait(&[Button::Right], 6)?;
                }
            }
            Ride(edge) => {
                let lift = |guide: &Self| guide.place::<Lift>().unwrap();
                let is_at_rest = |guide: &Self| {
                    let mut next = guide.clone();
                    next.wait(&[], 26).is_some() && lift(&next) == lift(guide)
                };
                self.run_to(edge)?;
                let reach = |guide: &Self| lift(guide).distance(guide.place::<Hero>().unwrap());
                self.hold(&[], |guide| reach(guide) < 3.0 && is_at_rest(guide))?;
                let start = lift(self);
                self.run_to(start.x - 0.5)?;
                self.hold(&[], |guide| lift(guide).distance(start) > 6.9 && is_at_rest(guide))
            }
            Flag => {
                let level = self.world().res::<Run>().level;
                self.hold(&[Button::Right], |guide| {
                    guide.world().res::<Run>().level != level
                        || super::phase(guide.world()) == Phase::Finished
                })?;
                self.wait(&[], 20)
            }
        }
    }
}

#[test]
#[ignore = "it writes a file of the project"]
fn write_the_demo() {
    let replay =
        "# From the title to the end. `write_the_demo` in tests/route.rs writes this.\n".into();
    let mut guide = Guide { stage: game().start(0).unwrap(), replay };
    guide.wait(&[], 60).and_then(|()| guide.wait(&[Button::Enter], 1)).unwrap();
    for (number, step) in ROUTE.iter().enumerate() {
        let from = guide.place::<Hero>();
        assert!(
            guide.take(*step).is_some(),
            "step {number}, {step:?} from {from:?}, fails:\n{}",
            guide.replay
        );
    }
    let replay = format!("{}{} end\n", guide.replay, guide.stage.ticks() + 120);
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/platformer/demo.replay"), replay).unwrap();
}
