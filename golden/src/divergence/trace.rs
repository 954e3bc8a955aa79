//! A tick or a start-up, seen after each of its systems.

use std::sync::mpsc::{Sender, channel};

use flipstage::ecs::World;
use flipstage::input::InputEvent;
use flipstage::state::Difference;
use flipstage::{Error, Stage};
use flipstage_core::host::Setup;

use super::fields::{differences, overlap};

/// Each system with the world after it. The first has no name, and is the world before them all.
pub(super) struct Trace(Vec<(String, World)>);

impl Trace {
    pub fn of_tick(before: &Stage, input: &[InputEvent]) -> Self {
        let (mut stage, (sender, steps)) = (before.clone(), channel());
        follow(stage.world_mut(), sender);
        // A tick that fails has a shorter trace, which is a difference like any other.
        _ = stage.tick(input);
        Self(steps.try_iter().collect())
    }

    /// Starts the game. The trace is empty unless it is asked for.
    pub fn of_start(mut declared: Setup, is_traced: bool) -> Result<(Stage, Self), Error> {
        let (sender, steps) = channel();
        if is_traced {
            follow(declared.world_mut(), sender);
        }
        let stage = declared.start()?;
        // A copy has no tracer.
        Ok((stage.clone(), Self(steps.try_iter().collect())))
    }

    /// The first system after which the two differ, and how they do.
    pub fn parting(&self, other: &Self) -> Option<(&str, Vec<Difference>)> {
        let mut steps = self.0.iter().zip(&other.0);
        let ((system, one), (_, other)) =
            steps.find(|((_, one), (_, other))| one.state_hash() != other.state_hash())?;
        Some((system, differences(one, other)))
    }

    /// The first system that changed one of these fields.
    pub fn writer(&self, fields: &[Difference]) -> Option<&str> {
        // A few fields tell as much as thousands, in a fraction of the time.
        let fields = &fields[..fields.len().min(100)];
        self.0.windows(2).find_map(|pair| {
            let ((_, before), (system, after)) = (&pair[0], &pair[1]);
            let is_wanted =
                |it: &Difference| fields.iter().any(|field| overlap(&field.path, &it.path));
            differences(before, after).iter().any(is_wanted).then_some(system.as_str())
        })
    }
}

fn follow(world: &mut World, steps: Sender<(String, World)>) {
    let note = move |world: &World, system: &str| _ = steps.send((system.into(), world.clone()));
    note(world, "");
    world.trace(note);
}
