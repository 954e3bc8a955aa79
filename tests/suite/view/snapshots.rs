//! Observers that take and restore snapshots while a view is updated.

use std::sync::{Arc, Mutex};

use flipstage::Stage;
use flipstage::prelude::*;

#[derive(Component, Clone)]
struct Count(u32);

#[derive(Component, Clone)]
struct Row(u32);

fn rows(count: &Count) -> Node {
    scene![for row in 0..count.0 {
        [Row(row)]
    }]
}

fn games() -> [Game; 2] {
    let game = || Game::new("rows", 8, 8).resource(Count(1));
    [game().view(rows), game().wire_view(Wire::resource(rows))]
}

/// The rows after a tick with this count, and how many entities there are.
fn show(stage: &mut Stage, count: u32) -> (Vec<u32>, usize) {
    stage.world_mut().insert_resource(Count(count));
    stage.tick(&[]).unwrap();
    let mut rows: Vec<u32> = stage.world().query::<&Row>().iter().map(|row| row.0).collect();
    rows.sort_unstable();
    (rows, stage.world().entity_count())
}

/// Has `command` queued when this row is added.
fn at_row(
    game: Game,
    row: u32,
    command: impl Fn(&mut World) + Clone + Send + Sync + 'static,
) -> Game {
    game.observe(move |on: On<Add<Row>>, rows: Query<&Row>, mut commands: Commands| {
        if rows.get(on.entity()).unwrap().0 == row {
            commands.queue(command.clone());
        }
    })
}

#[test]
fn a_snapshot_has_the_whole_update() {
    for game in games() {
        let kept = Arc::new(Mutex::new(None));
        let keep = kept.clone();
        let game = at_row(game, 1, move |world| *keep.lock().unwrap() = Some(world.snapshot()));
        let mut stage = game.start(0).unwrap();
        show(&mut stage, 3);
        stage.world_mut().restore(&kept.lock().unwrap().take().unwrap());
        assert_eq!(show(&mut stage, 3), (vec![0, 1, 2], 4));
        assert_eq!(show(&mut stage, 1), (vec![0], 2));
    }
}

#[test]
fn a_restore_leaves_nothing_of_the_update() {
    for game in games() {
        let kept = Arc::new(Mutex::new(None));
        let saved = kept.clone();
        let game =
            at_row(game, 2, move |world| world.restore(saved.lock().unwrap().as_ref().unwrap()));
        let mut stage = game.start(0).unwrap();
        *kept.lock().unwrap() = Some(stage.world().snapshot());
        assert_eq!(show(&mut stage, 5), (vec![0], 2));
        assert_eq!(show(&mut stage, 2), (vec![0, 1], 3));
    }
}
