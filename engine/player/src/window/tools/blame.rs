//! Which system changed a field, and in which tick. The run is played again to see, so nothing is
//! recorded beforehand.

use std::sync::mpsc::channel;

use flipstage_core::Stage;
use flipstage_core::ecs::World;
use flipstage_core::host::field;
use flipstage_core::input::InputEvent;
use flipstage_ui::shortened;

use crate::window::driver::Driver;

/// The window waits for the answer, so it looks back no further.
const FURTHEST: u64 = 10_000;

pub(super) fn explain(driver: &mut Driver<'_>, owner: &str, path: &str) -> String {
    let (tape, now) = (driver.session().tape(), driver.span().0);
    let read = {
        let (owner, path) = (owner.to_owned(), path.to_owned());
        move |world: &World| {
            field(world, &owner, &path).map_or("nothing".into(), |it| it.to_string())
        }
    };
    let mut end = now;
    for start in driver.history.iter().flat_map(|it| it.stages()).rev() {
        let (mut stage, mut value, mut latest) = (start.clone(), read(start.world()), None);
        for tick in start.ticks()..end {
            _ = stage.tick(tape.input(tick));
            let old = std::mem::replace(&mut value, read(stage.world()));
            latest = if old == value { latest } else { Some((tick, old, value.clone())) };
        }
        if let Some((tick, old, new)) = latest {
            let mut stage = start.clone();
            (start.ticks()..tick).for_each(|it| _ = stage.tick(tape.input(it)));
            let (system, [old, new]) = (
                last_writer(stage, tape.input(tick), read),
                [old, new].map(|it| shortened(&it, 60)),
            );
            return format!("{system} changed {path} in tick {tick}, from {old} to {new}.");
        }
        end = start.ticks();
        if now - end >= FURTHEST {
            return format!("{path} has not changed since tick {end}.");
        }
    }
    format!("{path} has not changed since start-up.")
}

/// Of one tick. A system's commands and observers count as its own.
fn last_writer(
    mut stage: Stage,
    input: &[InputEvent],
    read: impl Fn(&World) -> String + Send + Sync + 'static,
) -> String {
    let (before, (sender, steps)) = (read(stage.world()), channel());
    stage.world_mut().trace(move |world, system| _ = sender.send((system.to_owned(), read(world))));
    _ = stage.tick(input);
    let unnamed = ("The engine".to_owned(), before);
    let (system, _) = steps.try_iter().fold(unnamed, |last, (system, value)| {
        if value == last.1 { last } else { (format!("The system `{system}`"), value) }
    });
    system
}
