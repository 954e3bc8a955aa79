//! Shakes, hit-stops and flashes.

use flipstage::draw::{Jolt, Viewport, Wash};
use flipstage::impact::*;
use flipstage::prelude::*;
use flipstage_golden::{Play, play};

use super::block;

fn place(world: &World, name: &str) -> Vec2 {
    Scene::of(world).get::<Transform>(name).unwrap().position
}

fn jolts(seed: u64, shakes: &[Shake], scale: f32) -> Vec<Vec2> {
    let mut stage = Game::new("quake", 8, 8).start(seed).unwrap();
    stage.world_mut().res_mut::<ImpactSettings>().shake = scale;
    shakes.iter().for_each(|shake| stage.world_mut().trigger(*shake));
    let next = || stage.tick(&[]).ok().and(stage.world().get_res::<Jolt>()).map(|jolt| jolt.0);
    std::iter::from_fn(next).collect()
}

#[test]
fn shakes_are_seeded_die_down_add_up_and_can_be_turned_down() {
    let (long, short) = (Shake::new(6.0, 0.2), Shake::new(2.0, 0.1));
    let alone = jolts(1, &[long], 1.0);
    assert_eq!(alone.len(), 12);
    for (tick, jolt) in alone.iter().enumerate() {
        assert!((jolt.length() - 6.0 * (1.0 - tick as f32 / 12.0)).abs() < 1e-4);
    }
    assert!(alone[0].dot(alone[2]) < 0.0);
    assert_eq!(alone, jolts(1, &[long], 1.0));
    assert_ne!(alone, jolts(2, &[long], 1.0));
    assert_eq!(jolts(1, &[long], 0.5)[3], alone[3] / 2.0);
    let both = jolts(1, &[long, short], 1.0);
    assert!((both[0].distance(alone[0]) - 2.0).abs() < 1e-4);
    assert_eq!(both[6..], alone[6..]);
}

#[test]
fn a_shake_moves_the_picture_of_the_world_and_nothing_else() {
    let game = Game::new("quake", 64, 64).spawn(scene![
        [block("hero", 0.0, 0.0, 2.0, Color::RED), Action::trigger(Shake::new(9.0, 1.0))],
        [Name::new("camera"), Follow::new("hero").lag(0.2)],
        [block("heart", -30.0, 30.0, 2.0, Color::BLUE), Hud],
        [Name::new("map"), Viewport::new(Bounds::new((16.0, 16.0), (32.0, 32.0)))],
    ]);
    let mut play = play!(game);
    let jolt = play.pointer(3.0, 4.0).ticks(3).world().res::<Jolt>().0.round().as_ivec2();
    assert_eq!(place(play.world(), "camera"), Vec2::ZERO);
    assert_eq!(play.world().res::<Input>().world_pointer(), vec2(3.0, 4.0));
    let frame = play.frame();
    assert_eq!(frame.pixel((32 + jolt.x) as u32, (32 - jolt.y) as u32), Color::RED);
    assert_eq!(
        [frame.pixel(32, 32), frame.pixel(2, 2), frame.pixel(56, 8)],
        [Color::BLACK, Color::BLUE, Color::RED]
    );

    let map = play.ticks(60).world().named("map").unwrap();
    play.world_mut().trigger_at(map, Shake::new(5.0, 1.0));
    let frame = play.ticks(1).frame();
    assert_eq!([frame.pixel(32, 32), frame.pixel(56, 8)], [Color::RED, Color::BLACK]);
}

fn arena() -> Game {
    let walk = || (Transform::IDENTITY, Action::move_by(600.0, 0.0, 10.0));
    let stop = |input: Res<Input>, mut commands: Commands| {
        if input.just_pressed(Button::H) {
            commands.trigger(HitStop::new(0.25));
            commands.trigger(HitStop::new(0.1));
        }
    };
    Game::new("arena", 32, 32).gravity(0.0, -900.0).systems(stop).spawn(scene![
        [Name::new("walker"), walk()],
        [Speed(0.5), [Name::new("slow"), walk()]],
        [Name::new("paused"), Paused, walk()],
        [Name::new("ball"), Transform::xy(500.0, 0.0), Body::dynamic(), Collider::circle(2.0)],
        [Hud, [Name::new("heart"), walk()]],
        [Name::new("spark"), IgnoresHitStop, walk()],
    ])
}

#[test]
fn a_hit_stop_delays_the_world_by_its_length_and_spares_the_hud() {
    let (mut plain, mut stopped) = (play!(arena()), play!(arena()));
    plain.ticks(20);
    stopped.ticks(9).tap(Button::H).ticks(26);
    for name in ["walker", "slow", "paused", "ball"] {
        let (expected, found) = (place(plain.world(), name), place(stopped.world(), name));
        assert!(found.abs_diff_eq(expected, 1e-3), "{name} is at {found}, not {expected}");
    }
    for name in ["heart", "spark"] {
        assert!((place(stopped.world(), name).x - 35.0).abs() < 1e-3);
    }
    let paces = |play: &Play| play.world().query::<&Pace>().iter().count();
    assert_eq!(paces(&stopped), paces(&plain));
    stopped.assert_replays();
}

#[test]
fn a_hit_stop_holds_new_nodes_and_is_in_a_snapshot() {
    let mut stage = arena().start(0).unwrap();
    stage.tick(&[InputEvent::Press(Button::H)]).unwrap();
    stage.tick(&[]).unwrap();
    let late = stage.world_mut().spawn((Name::new("late"), Body::dynamic(), Collider::circle(1.0)));
    let mut copy = stage.clone();
    for stage in [&mut stage, &mut copy] {
        (0..14).for_each(|_| stage.tick(&[]).unwrap());
        assert_eq!(place(stage.world(), "late"), Vec2::ZERO);
        assert!(!Pace::of(stage.world(), late).is_paused(), "its sounds would stop");
        stage.tick(&[]).unwrap();
        assert!(place(stage.world(), "late").y < 0.0);
    }
}

#[test]
fn a_jump_in_a_long_hit_stop_is_made_when_that_ends() {
    let jump = |input: Res<Input>, mut heroes: Query<&mut Character>| {
        for hero in (&mut heroes).into_iter().filter(|_| input.just_pressed(Button::Space)) {
            hero.jump(30.0);
        }
    };
    let hero =
        (Name::new("hero"), Transform::xy(0.0, 10.0), Character::new(), Collider::rect(10.0, 10.0));
    let mut play = play!(arena().spawn(hero).spawn(Collider::rect(99.0, 10.0)).systems(jump));
    let ground = place(play.ticks(5).tap(Button::H).ticks(2).world(), "hero").y;
    assert_eq!(place(play.tap(Button::Space).ticks(14).world(), "hero").y, ground);
    assert!(place(play.ticks(5).world(), "hero").y > ground + 5.0);
}

#[test]
fn a_flash_colours_a_subtree_in_the_dark_at_its_own_depths_and_fades() {
    let enemy = scene![
        block("enemy", 0.0, 0.0, 8.0, Color::RED),
        [Transform::xy(8.0, 0.0).z(2.0), Shape::rect(8.0, 8.0).fill(Color::GREEN)],
    ];
    let fence = scene![Transform::xy(0.0, 3.0).z(1.0), Shape::rect(32.0, 2.0)];
    let mut play =
        play!(Game::new("cave", 32, 32).resource(Ambient(Color::BLACK)).spawn(enemy).spawn(fence));
    let enemy = play.world().named("enemy").unwrap();
    play.world_mut().trigger_at(enemy, Flash::new(Color::WHITE, 0.1));
    let frame = play.ticks(1).frame();
    let seen = [(16, 16), (24, 16), (16, 13), (24, 13), (2, 2)].map(|(x, y)| frame.pixel(x, y).r);
    assert_eq!(seen, [255, 255, 0, 255, 0]);
    play.world_mut().trigger(HitStop::new(0.5));
    assert_eq!(play.ticks(30).frame().pixel(16, 16), Color::WHITE);
    assert!(play.ticks(3).frame().pixel(24, 16).r.abs_diff(128) <= 1);
    assert_eq!(play.ticks(3).world().get::<Wash>(enemy), None);
}

#[test]
fn a_screen_flash_covers_the_hud_and_gives_back_the_games_own_wash() {
    let own = Wash(Color::BLUE.with_alpha(9));
    let game = Game::new("storm", 8, 8)
        .density(2)
        .resource(own)
        .spawn((Hud, Shape::rect(8.0, 8.0).fill(Color::RED)));
    let mut play = play!(game);
    for _ in 0..2 {
        play.world_mut().trigger(ScreenFlash::new(Color::WHITE, 0.1));
        assert_eq!(play.ticks(1).frame().pixel(15, 15), Color::WHITE);
    }
    play.world_mut().res_mut::<ImpactSettings>().screen_flash = 0.0;
    assert_eq!(play.ticks(1).frame().pixel(0, 0), Color::RED);
    assert_eq!(play.ticks(5).world().res::<Wash>(), &own);
}

#[test]
fn bad_numbers_fail_the_tick() {
    type Trigger = fn(&mut World);
    let faults: [(Trigger, &str); 5] = [
        (|world| world.trigger(Shake::new(f32::NAN, 1.0)), "a shake's distance"),
        (|world| world.trigger(Shake::new(1.0, -1.0)), "a shake's duration"),
        (|world| world.trigger(HitStop::new(f32::INFINITY)), "a hit-stop's duration"),
        (|world| world.trigger(Flash::new(Color::RED, 1.0)), "needs a node"),
        (|world| world.trigger(ScreenFlash::new(Color::RED, f32::NAN)), "a flash's duration"),
    ];
    for (fault, words) in faults {
        let error =
            Game::new("wrong", 8, 8).systems(fault).start(0).unwrap().tick(&[]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
