//! Timers on nodes that are paused, slowed or hastened.

use flipstage::prelude::*;
use flipstage_golden::{Play, play};

#[derive(Component, Clone)]
struct Fuse(Timer);

system!(
    #[each]
    fn burn(timer: &mut Timer, time: Res<Time>) {
        timer.tick(&time);
    }

    #[each]
    fn burn_fuses(fuse: &mut Fuse, pace: Option<&Pace>, time: Res<Time>) {
        fuse.0.tick_at(&time, pace);
    }
);

/// Each period is one tick of normal time.
fn clock() -> Timer {
    Timer::repeating(1.0 / 60.0)
}

fn start(above: Node) -> Play {
    let tree = scene![Name::new("root"), above, [Name::new("bomb"), clock(), Fuse(clock())]];
    play!(Game::new("fuse", 8, 8).spawn(tree.clone()).systems((burn, burn_fuses)))
}

fn periods(play: &Play) -> [u64; 2] {
    let scene = Scene::of(play.world());
    [scene.get::<Timer>("bomb").unwrap(), &scene.get::<Fuse>("bomb").unwrap().0].map(Timer::periods)
}

#[test]
fn a_timer_stands_still_from_the_first_tick_of_a_pause_to_its_last() {
    for name in ["root", "bomb"] {
        let mut play = start(scene![]);
        let node = play.ticks(5).world().named(name).unwrap();
        play.world_mut().insert(node, Paused).unwrap();
        assert_eq!(periods(play.ticks(60)), [5, 5]);
        play.world_mut().remove::<Paused>(node).unwrap();
        assert_eq!(periods(play.ticks(2)), [7, 7]);
    }
    assert_eq!(periods(start(scene![Paused]).ticks(60)), [0, 0]);
}

#[test]
fn a_timer_follows_speed_without_drift() {
    for (speed, expected) in [(0.0, 0), (0.1, 60), (1.0 / 3.0, 200), (2.5, 1500)] {
        assert_eq!(periods(start(scene![Speed(speed)]).ticks(600)), [expected; 2]);
    }
}

#[test]
fn a_timer_takes_the_pace_of_the_node_that_it_is_put_on() {
    let mut play = start(scene![Paused]);
    let bomb = play.ticks(3).world().named("bomb").unwrap();
    let halted = play.world().get::<Timer>(bomb).unwrap().clone();
    let free = play.world_mut().spawn(halted);
    play.world_mut().insert(bomb, clock()).unwrap();
    assert_eq!(periods(play.ticks(4)), [0, 0]);
    assert_eq!(play.world().get::<Timer>(free).unwrap().periods(), 4);
}

#[test]
fn a_timer_that_is_given_no_pace_runs_on_a_paused_node() {
    let thaw = |mut timers: Query<&mut Timer>, time: Res<Time>| {
        timers.iter_mut().for_each(|timer| _ = timer.tick_at(&time, None));
    };
    let mut play = play!(Game::new("thaw", 8, 8).spawn((Paused, clock())).systems(thaw));
    assert_eq!(play.ticks(9).world().query::<&Timer>().single().unwrap().periods(), 9);
}
