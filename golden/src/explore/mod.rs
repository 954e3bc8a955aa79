//! Random play that looks for input which breaks a game, and makes that input short.

mod gesture;
mod shrink;

use std::fmt;

use flipstage::draw::{Bounds, Screen};
use flipstage::ecs::{Rng, World};
use flipstage::input::{Button, Control, Controls, PadAxis, PadButton};
use flipstage::math::Vec2;
use flipstage::replay::Replay;
use flipstage_core::host::Need;
use gesture::{Gesture, Move, Repertoire, events_by_tick};

use crate::panics;
use crate::play::Play;

/// The most lines of input in a message.
const SHOWN: usize = 20;

/// A search for input that breaks a game, made by [`Play::explore`].
///
/// Each run starts from the game as the script left it. It breaks if the invariant is false after a
/// tick, or if a tick fails, panics, or leaves a frame that cannot be drawn or a save that cannot be
/// written. The same game and seed give the same runs.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn walk(transform: &mut Transform, input: Res<Input>) {
///         transform.position.x += input.direction(Button::Left, Button::Right);
///     }
/// );
/// let game = Game::new("ledge", 64, 64).spawn(Transform::default()).systems(walk);
/// let on_ledge = |world: &World| world.query::<&Transform>().iter().all(|it| it.position.x < 5.0);
///
/// let mut play = flipstage_golden::play!(game);
/// play.explore([Button::Left]).runs(5).assert_always(on_ledge);
/// let finding = play.explore([Button::Left, Button::Right]).find(on_ledge).unwrap();
/// assert_eq!(finding.replay().ticks(), 5);
/// ```
#[derive(Debug)]
#[must_use = "nothing is explored until `assert_always` or `find`"]
pub struct Explorer<'a> {
    play: &'a mut Play,
    repertoire: Repertoire,
    runs: u32,
    ticks: u64,
    seed: u64,
}

/// The shortest input that an [`Explorer`] found to break a game. It prints as the cause and that input.
#[derive(Clone, Debug)]
pub struct Finding {
    replay: Replay,
    /// The explorer's own part of the replay, from its first tick on.
    gestures: Vec<Gesture>,
    description: String,
}

/// How a run broke.
struct Break {
    /// How many of the run's ticks had begun.
    ticks: u64,
    /// Equal for two runs that break by the same bug, as far as can be told. An invariant has none.
    identity: String,
    cause: String,
}

/// Exploration.
impl Play {
    /// Sets out to look for input that breaks the game from here on, by pressing these buttons at
    /// random. The [`Explorer`] can work other things too, so there may be none.
    pub fn explore(&mut self, buttons: impl IntoIterator<Item = Button>) -> Explorer<'_> {
        let moves: Vec<Move> = buttons.into_iter().map(Move::Button).collect();
        let (seed, repertoire) = (self.world().seed(), Repertoire { moves, pads: 1 });
        Explorer { play: self, repertoire, runs: 100, ticks: 600, seed }
    }
}

impl<'a> Explorer<'a> {
    /// Works all that the game's [`Controls<C>`] are bound to too: the resource's, and each entity's.
    ///
    /// # Panics
    /// If the world has none.
    #[track_caller]
    pub fn controls<C: Control>(mut self) -> Self {
        let world: &World = self.play.world();
        let all: Vec<&Controls<C>> =
            world.get_res().into_iter().chain(world.query::<&Controls<C>>()).collect();
        assert!(!all.is_empty(), "the world has no `Controls<{}>`", std::any::type_name::<C>());
        let bindings = all.iter().flat_map(|it| it.iter()).flat_map(|(_, bindings)| bindings);
        self.repertoire.add(bindings.flat_map(|binding| binding.sources()).filter_map(Move::of));
        self
    }

    /// Presses these buttons of a gamepad too.
    pub fn pad_buttons(mut self, buttons: impl IntoIterator<Item = PadButton>) -> Self {
        self.repertoire.add(buttons.into_iter().map(Move::PadButton));
        self
    }

    /// Plays with so many gamepads, and unplugs them too. Otherwise there is one, which stays in.
    pub fn pads(mut self, count: u8) -> Self {
        self.repertoire.pads = count;
        self.repertoire.add([Move::Unplug]);
        self
    }

    /// Moves these sticks and triggers too.
    pub fn axes(mut self, axes: impl IntoIterator<Item = PadAxis>) -> Self {
        self.repertoire.add(axes.into_iter().map(Move::Axis));
        self
    }

    /// Moves the pointer about the frame too.
    pub fn pointer(mut self) -> Self {
        self.repertoire.add([Move::Pointer(self.play.world().res::<Screen>().size())]);
        self
    }

    /// Touches the frame too, with up to three fingers.
    pub fn touches(mut self) -> Self {
        let half: Vec2 = self.play.world().res::<Screen>().size() / 2.0;
        self.repertoire.add([Move::Touch(Bounds::new(-half, half))]);
        self
    }

    /// Types the characters of this text too, one at a time.
    pub fn text(mut self, characters: &str) -> Self {
        self.repertoire.add(characters.chars().map(Move::Type));
        self
    }

    /// Sets how many runs are tried. It starts at 100.
    pub fn runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// Sets how many ticks a run lasts. It starts at 600.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Sets the seed of the random input. It starts as the game's own.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Asserts that no run breaks, and leaves the game as it was.
    ///
    /// # Panics
    /// If one does, with the shortest input found. That is played first, so the test leaves its
    /// replay and timeline behind.
    #[track_caller]
    pub fn assert_always(self, mut invariant: impl FnMut(&World) -> bool) -> &'a mut Play {
        let Some(finding) = self.search(&mut invariant) else { return self.play };
        let ticks = finding.replay.ticks() - self.play.stage.ticks();
        let mut events = events_by_tick(&finding.gestures);
        for tick in 0..ticks {
            events.remove(&tick).into_iter().flatten().for_each(|event| _ = self.play.input(event));
            // The last tick may fail, and the finding says how.
            _ = panics::catch(|| self.play.tick());
        }
        if finding.replay.needs(Need::Invariant) {
            self.play.recording.add_need(Need::Invariant);
        }
        panic!("{finding}");
    }

    /// Gives what breaks the game, if a run does, and leaves the game as it was.
    #[must_use]
    #[track_caller]
    pub fn find(self, mut invariant: impl FnMut(&World) -> bool) -> Option<Finding> {
        self.search(&mut invariant)
    }

    #[track_caller]
    fn search(&self, invariant: &mut dyn FnMut(&World) -> bool) -> Option<Finding> {
        assert!(self.runs > 0 && self.ticks > 0, "exploring needs at least one run of one tick");
        assert!(!self.play.has_quit(), "the game has quit, so there is nothing to explore");
        let mut rng = Rng::new(self.seed);
        let (run, gestures, first) = (1..=self.runs).find_map(|run| {
            let gestures = self.repertoire.improvise(&mut rng, self.ticks);
            let broken = self.attempt(&gestures, self.ticks, invariant)?;
            Some((run, gestures, broken))
        })?;
        let mut last = None::<Break>;
        let gestures = shrink::shrink(gestures, first.ticks, &mut |candidate| {
            // Less input may take longer to break the game, but most candidates never do.
            let limit = self.ticks.min(2 * last.as_ref().unwrap_or(&first).ticks + 30);
            let again = self
                .attempt(candidate, limit, invariant)
                .filter(|it| it.identity == first.identity)?;
            Some(last.insert(again).ticks)
        });
        Some(self.finding(run, gestures, &last.unwrap_or(first)))
    }

    fn attempt(
        &self,
        gestures: &[Gesture],
        limit: u64,
        invariant: &mut dyn FnMut(&World) -> bool,
    ) -> Option<Break> {
        let (mut stage, mut events) = (self.play.stage.clone(), events_by_tick(gestures));
        let mut ticks = 0;
        let ran = panics::catch(|| {
            while invariant(stage.world()) && self.play.holds_in(stage.world()) {
                stage.check()?;
                if ticks == limit || stage.has_quit() {
                    return stage.saves().map(|_| true);
                }
                let mut input = self.play.scripted(ticks);
                input.extend(events.remove(&ticks).unwrap_or_default());
                ticks += 1;
                stage.tick(&input)?;
            }
            Ok::<_, flipstage::Error>(false)
        });
        let (identity, cause) = match ran {
            Ok(Ok(true)) => return None,
            Ok(Ok(false)) => (String::new(), "the invariant is false".into()),
            Ok(Err(error)) => (format!("{:?}", error.kind()), format!("the game failed: {error}")),
            Err(panic) => {
                (panic.place.clone(), format!("a panic at {}: {}", panic.place, panic.message))
            }
        };
        Some(Break { ticks, identity, cause })
    }

    fn finding(&self, run: u32, gestures: Vec<Gesture>, broken: &Break) -> Finding {
        let (mut replay, mut events) = (self.play.recording().clone(), events_by_tick(&gestures));
        let start = replay.ticks();
        for tick in 0..broken.ticks {
            replay.push(
                &[self.play.scripted(tick), events.remove(&tick).unwrap_or_default()].concat(),
            );
        }
        let needs = [
            broken.identity.is_empty().then_some(Need::Invariant),
            self.play.was_arranged().then_some(Need::Arrangement),
        ];
        needs.into_iter().flatten().for_each(|need| replay.add_need(need));
        let text = replay.to_string();
        let is_new =
            |line: &&str| line.split(' ').next().and_then(|it| it.parse().ok()) >= Some(start);
        let mut lines: Vec<&str> = text.lines().filter(is_new).collect();
        if lines.len() > SHOWN {
            lines.splice(SHOWN.., ["..."]);
        }
        let description = format!(
            "random play broke the game in run {run} of {}. After {} ticks, {}\n\
             The shortest input found:\n  {}",
            self.runs,
            replay.ticks(),
            broken.cause,
            if lines.is_empty() { "none".into() } else { lines.join("\n  ") },
        );
        Finding { replay, gestures, description }
    }
}

impl Finding {
    /// The input from the game's start to the tick that broke it. It prints as a replay file.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.description)
    }
}
