use flipstage::prelude::*;
use flipstage_golden::play;

use super::{Fog, GEMS, Gem, Keeper, Round, game};

fn keeper(world: &World) -> Vec2 {
    world.query_filtered::<&Transform, With<Keeper>>().single().unwrap().position
}

/// The fog's alpha over a point of the world.
fn fog(world: &World, point: Vec2) -> u8 {
    let fog = world.query_filtered::<(&Sprite, &Transform), With<Fog>>();
    let (sprite, place) = fog.single().unwrap();
    sprite.color_at(point - place.position).a
}

#[test]
fn the_demo_finds_every_gem_and_enter_brings_the_fog_back() {
    let mut play = play!(game(), seed = 1);
    let start = keeper(play.world());
    play.queue_replay(include_str!("demo.replay"));
    play.until(2000, |world| world.res::<Round>().found == 3).ticks(16).golden("third-gem");
    play.until(2000, |world| world.res::<Round>().found == GEMS).ticks(60);
    let (end, time) = (keeper(play.world()), play.world().res::<Round>().ticks);
    assert!(fog(play.world(), start) < 9 && fog(play.world(), end) < 9);

    play.tap(Button::Enter).ticks(2);
    assert_eq!((fog(play.world(), end), play.world().res::<Round>().best), (255, Some(time)));
    assert_eq!(play.world().query::<&Gem>().iter().count(), GEMS);
}

#[test]
fn the_keeper_stays_on_land() {
    let mut play = play!(game());
    play.always(|world| {
        world.query::<&TileMap>().iter().any(|map| map.get(map.cell_at(keeper(world))).is_some())
    });
    let start = keeper(play.world());
    play.press(Button::Down).ticks(120).release(Button::Down).press(Button::Left).ticks(120);
    assert!(keeper(play.world()).distance(start) > 40.0);
    play.assert_replays();
}

#[test]
fn a_slow_walk_lifts_the_fog_too() {
    let mut play = play!(game());
    let before = play.ticks(30).world().clone();
    let end = keeper(play.axis(PadAxis::LeftStickX, 0.5).ticks(120).world());
    assert!(end.distance(keeper(&before)) > 20.0, "{end}");
    let [was, is] = [&before, play.world()].map(|world| fog(world, end + vec2(70.0, 0.0)));
    assert!(is < was / 2, "{was} and then {is}");
}
