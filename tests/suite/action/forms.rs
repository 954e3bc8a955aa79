//! Each action on each of its ticks.

use flipstage::ecs::Spawn;
use flipstage::prelude::*;

use super::{Ping, Rig, assert_near, sprite};

const START: Transform = Transform::xy(10.0, 20.0).rotated(0.5).scaled_xy(2.0, 3.0);

/// Every number that an action can change.
fn numbers(rig: &Rig) -> [f32; 9] {
    let Transform { position, rotation, scale, .. } = rig.get();
    let (size, alpha, speed) =
        (rig.get::<Sprite>().drawn_size(), rig.get::<Alpha>(), rig.get::<Speed>());
    [position.x, position.y, rotation, scale.x, scale.y, size.x, size.y, alpha.0, speed.0]
}

const FIRST: [f32; 9] = [10.0, 20.0, 0.5, 2.0, 3.0, 8.0, 2.0, 0.5, 1.0];

fn rig(action: impl Spawn) -> Rig {
    Rig::new(scene![START, sprite(), Alpha(0.5), Speed(1.0), action])
}

/// Each takes a second, and takes the numbers at these indices to these values at an even pace.
fn linear_actions() -> Vec<(Action, Vec<(usize, f32)>)> {
    let line = Path::new((5.0, 5.0)).line_to((35.0, 45.0));
    vec![
        (Action::move_by(30.0, -60.0, 1.0), vec![(0, 40.0), (1, -40.0)]),
        (Action::move_to(30.0, -60.0, 1.0), vec![(0, 30.0), (1, -60.0)]),
        (Action::move_to_x(-5.0, 1.0), vec![(0, -5.0)]),
        (Action::move_to_y(-5.0, 1.0), vec![(1, -5.0)]),
        (Action::follow(&line, 1.0), vec![(0, 40.0), (1, 60.0)]),
        (Action::follow_at(&line, 50.0), vec![(0, 40.0), (1, 60.0)]),
        (Action::rotate_by(7.0, 1.0), vec![(2, 7.5)]),
        (Action::rotate_to(7.0, 1.0), vec![(2, 7.0)]),
        (Action::turn_to(6.0, 1.0), vec![(2, 6.0 - TAU)]),
        (Action::turn_to(2.0 - 3.0 * TAU, 1.0), vec![(2, 2.0)]),
        (Action::scale_by(3.0, 1.0), vec![(3, 6.0), (4, 9.0)]),
        (Action::scale_by(0.0, 1.0), vec![(3, 0.0), (4, 0.0)]),
        (Action::scale_xy_by(-1.0, 0.5, 1.0), vec![(3, -2.0), (4, 1.5)]),
        (Action::scale_to(1.0, 1.0), vec![(3, 1.0), (4, 1.0)]),
        (Action::scale_xy_to(4.0, 0.0, 1.0), vec![(3, 4.0), (4, 0.0)]),
        (Action::resize_by(4.0, 8.0, 1.0), vec![(5, 12.0), (6, 10.0)]),
        (Action::resize_to(4.0, 8.0, 1.0), vec![(5, 4.0), (6, 8.0)]),
        (Action::fade_in(1.0), vec![(7, 1.0)]),
        (Action::fade_out(1.0), vec![(7, 0.0)]),
        (Action::fade_by(0.25, 1.0), vec![(7, 0.75)]),
        (Action::fade_to(0.25, 1.0), vec![(7, 0.25)]),
        (Action::speed_by(2.0, 1.0), vec![(8, 3.0)]),
        (Action::speed_to(0.0, 1.0), vec![(8, 0.0)]),
        (Action::wait(1.0), vec![]),
    ]
}

#[test]
fn each_tween_follows_its_closed_form_and_changes_nothing_else() {
    let curves: [(Ease, fn(f32) -> f32); 2] = [(Ease::Linear, |t| t), (Ease::In, |t| t * t)];
    for ((action, goals), (ease, curve)) in
        linear_actions().iter().flat_map(|own| curves.map(|curve| (own, curve)))
    {
        let mut rig = rig(action.clone().ease(ease));
        for tick in 1..=60 {
            assert!(rig.has::<Action>(), "{action:?} ended early");
            let mut expected = FIRST;
            for (index, goal) in goals {
                expected[*index] += (goal - FIRST[*index]) * curve(tick as f32 / 60.0);
            }
            let actual = numbers(rig.ticks(1));
            let is_near = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(is_near, "{action:?} at tick {tick}: {actual:?} != {expected:?}");
        }
        assert!(!rig.has::<Action>(), "{action:?} did not end");
    }
}

#[test]
fn a_duration_of_zero_is_done_in_the_first_tick() {
    let all =
        Action::move_by(1.0, 2.0, 0.0).then(Action::scale_to(5.0, 0.0)).then(Action::fade_out(0.0));
    let mut rig = rig(all);
    assert_eq!(numbers(rig.ticks(1)), [11.0, 22.0, 0.5, 5.0, 5.0, 8.0, 2.0, 0.0, 1.0]);
    assert!(!rig.has::<Action>());
}

#[test]
fn each_reversible_action_retraces_its_way_to_the_start() {
    let curve = Path::new((0.0, 0.0)).cubic_to((40.0, 0.0), (0.0, 30.0), (50.0, 50.0));
    let step = Action::move_by(3.0, 0.0, 0.25).then(Action::scale_by(2.0, 0.25));
    let reversible = [
        Action::move_by(30.1, -60.7, 1.0),
        Action::follow(&curve, 1.0),
        Action::rotate_by(7.3, 1.0),
        Action::scale_by(3.3, 1.0),
        Action::scale_xy_by(-1.0, 0.1, 1.0),
        Action::resize_by(4.0, 8.0, 1.0),
        Action::fade_by(-0.3, 1.0),
        Action::speed_by(0.7, 1.0),
        step.clone().repeat(2),
        step.clone().speed(0.5),
        step.and(Action::rotate_by(1.0, 0.5)).then(Action::wait(0.5)),
    ];
    for (action, ease) in
        reversible.iter().flat_map(|own| [(own, Ease::Linear), (own, Ease::BackOut)])
    {
        let action = action.clone().ease(ease);
        let mut rig = rig(action.clone().then(action.clone().reversed()));
        let there: Vec<_> = (0..60).map(|_| numbers(rig.ticks(1))).collect();
        for earlier in there[..59].iter().rev() {
            numbers(rig.ticks(1)).iter().zip(earlier).for_each(|(a, b)| assert_near(*a, *b));
        }
        assert_eq!(numbers(rig.ticks(1)), FIRST, "{action:?}");
    }
}

#[test]
fn fading_and_hiding_reverse_into_their_opposites() {
    let out = Action::fade_out(0.5).then(Action::hide());
    let mut rig = Rig::new(out.clone().then(Action::wait(0.5)).then(out.reversed()));
    assert_eq!((rig.ticks(29).has::<Hidden>(), rig.ticks(1).has::<Hidden>()), (false, true));
    assert_eq!(rig.get::<Alpha>().0, 0.0);
    assert_eq!((rig.ticks(29).has::<Hidden>(), rig.ticks(1).has::<Hidden>()), (true, false));
    assert_eq!(rig.ticks(15).get::<Alpha>().0, 0.5);
    assert_eq!(rig.ticks(15).get::<Alpha>().0, 1.0);

    let mut rig = Rig::new((Hidden, Action::unhide().then(Action::fade_in(0.1).reversed())));
    assert_eq!((rig.ticks(6).has::<Hidden>(), rig.get::<Alpha>().0), (false, 0.0));
}

#[test]
fn overlapping_by_actions_add_up_with_each_other_and_with_systems() {
    system!(
        #[each]
        fn drift(transform: &mut Transform) {
            transform.position.x += 1.0;
        }
    );
    let all = Action::group([
        Action::move_by(60.0, 0.0, 1.0),
        Action::move_by(30.0, 10.0, 0.5),
        Action::scale_by(2.0, 1.0),
        Action::scale_by(3.0, 0.25),
    ]);
    let mut rig = Rig::of(Game::new("drift", 8, 8).systems(drift), (Transform::IDENTITY, all));
    assert_near(rig.ticks(30).position().x, 30.0 + 30.0 + 30.0);
    assert_eq!(rig.ticks(30).position(), vec2(150.0, 10.0));
    assert_eq!(rig.get::<Transform>().scale, Vec2::splat(6.0));
}

#[test]
fn following_a_path_keeps_an_even_pace_and_faces_the_way() {
    let corner = Path::new((0.0, 0.0)).line_to((10.0, 0.0)).line_to((10.0, 50.0));
    let follow = Action::follow_at(&corner, 60.0).facing();
    let mut rig = Rig::new(follow.clone().then(follow.reversed()));
    for (ticks, position, rotation) in [
        (5, vec2(5.0, 0.0), 0.0),
        (25, vec2(10.0, 20.0), PI / 2.0),
        (40, vec2(10.0, 40.0), -PI / 2.0),
        (45, vec2(5.0, 0.0), PI),
    ] {
        assert!(rig.ticks(ticks).position().abs_diff_eq(position, 1e-4));
        assert_near(math::wrap_angle(rig.get::<Transform>().rotation - rotation), 0.0);
    }
}

#[test]
fn colorize_mixes_a_tint_a_text_a_fill_or_a_stroke() {
    let redden = Action::colorize(Color::rgba(255, 55, 55, 155), 1.0);
    let halfway = Color::rgba(255, 155, 155, 205);
    assert_eq!(Rig::new((sprite(), redden.clone())).ticks(30).get::<Sprite>().tint, halfway);
    assert_eq!(Rig::new((Text::new("a"), redden.clone())).ticks(30).get::<Text>().color, halfway);
    let filled = Rig::new((Shape::circle(2.0), redden.clone())).ticks(30).get::<Shape>();
    assert_eq!(filled, Shape::circle(2.0).fill(halfway));
    let ring = |color| Shape::circle(2.0).stroke(color, 1.0);
    assert_eq!(Rig::new((ring(Color::WHITE), redden)).ticks(30).get::<Shape>(), ring(halfway));
}

#[test]
fn animate_shows_each_cel_for_its_time_forwards_and_backwards() {
    let cels = Action::animate((0..3).map(|x| Region::new(x, 0, 1, 1)), 0.1);
    let mut rig = Rig::new((sprite(), cels.clone().repeat(2).then(cels.reversed())));
    for tick in 1..60 {
        let expected = if tick < 36 { tick / 6 % 3 } else { 2 - ((tick - 36) / 6).min(2) };
        assert_eq!(rig.ticks(1).get::<Sprite>().region.unwrap().x, expected, "tick {tick}");
    }
}

#[test]
fn set_image_replaces_the_image_and_its_region() {
    let other = Image::from_rgba(1, 3, &[9; 12]).unwrap();
    let cropped = sprite().region(Region::new(4, 0, 4, 2)).flip_x(true);
    let mut rig = Rig::new((cropped, Action::set_image(&other)));
    assert_eq!(rig.ticks(1).get::<Sprite>(), Sprite::new(&other).flip_x(true));
}

#[test]
fn signals_come_in_the_tick_that_reaches_them() {
    let game = Game::new("signals", 8, 8).observe(|on: On<Ping>, mut commands: Commands| {
        commands.insert(on.entity(), Alpha(on.0 as f32));
    });
    let mut rig = Rig::of(
        game,
        Action::sequence([
            Action::wait(0.5),
            Action::sound(Sound::mono("ding", 8_000, [0.5]).unwrap().pan(-1.0)),
            Action::send(Ping(1)),
            Action::trigger(Ping(2)),
            Action::spawn(Name::new("spark")),
            Action::wait(0.5),
            Action::despawn(),
            Action::sound(Sound::mono("too late", 8_000, [0.5]).unwrap()),
        ]),
    );
    assert!(rig.ticks(29).world().messages::<Cue>().is_empty());
    let node = rig.ticks(1).node;
    assert_eq!(rig.get::<Alpha>().0, 2.0);
    let world = rig.world();
    let [cue] = world.messages::<Cue>() else { panic!("one sound") };
    assert_eq!((cue.sound.name(), cue.pan), ("ding", -1.0));
    assert_eq!(world.messages::<Ping>(), [Ping(1)]);
    assert_eq!(world.parent(world.named("spark").unwrap()), Some(node));
    assert_eq!(rig.ticks(29).world().entity_count(), 2);
    assert_eq!(rig.ticks(1).world().entity_count(), 0);
    assert!(rig.world().messages::<Cue>().is_empty());
}

#[test]
fn a_custom_action_gets_the_node_and_the_elapsed_time() {
    let fall =
        Action::custom(0.51, |scene, node, time| scene.insert(node, Transform::xy(time, 0.0)));
    let mut rig = Rig::new(fall.speed(0.5));
    assert_near(rig.ticks(30).position().x, 0.25);
    assert_eq!(rig.ticks(32).position().x, 0.51);
    assert!(!rig.has::<Action>());
}

#[test]
fn an_action_on_a_child_moves_only_that_child_and_is_waited_for() {
    let open = Action::move_by(6.0, 0.0, 0.1).on_child("door");
    let all = open.clone().then(Action::move_by(6.0, 0.0, 0.1)).then(open.reversed());
    let mut rig = Rig::new(scene![all, [Name::new("window")], [Name::new("door")]]);
    let places = |rig: &Rig| ["node", "door", "window"].map(|name| rig.x_of(name));
    assert_eq!(places(rig.ticks(6)), [0.0, 6.0, 0.0]);
    assert_eq!(places(rig.ticks(6)), [6.0, 6.0, 0.0]);
    assert_eq!(places(rig.ticks(6)), [6.0, 0.0, 0.0]);
}

#[test]
fn named_curves_have_their_known_values_and_symmetries() {
    let known = [
        (Ease::CubicIn, 0.125),
        (Ease::QuartIn, 0.0625),
        (Ease::QuintOut, 0.96875),
        (Ease::SineOut, 0.5_f32.sqrt()),
        (Ease::ExpoIn, 31.0 / 1023.0),
        (Ease::CircOut, 0.75_f32.sqrt()),
        (Ease::BackIn, -0.0876975),
        (Ease::ElasticOut, 1.015625),
        (Ease::BounceOut, 0.765625),
    ];
    known.into_iter().for_each(|(ease, middle)| assert_near(ease.at(0.5), middle));
    for &[start, end, both] in Ease::ALL[1..].as_chunks::<3>().0 {
        for time in (0..=100).map(|step| step as f32 / 100.0) {
            assert_near(end.at(time), 1.0 - start.at(1.0 - time));
            assert_near(both.at(time), 1.0 - both.at(1.0 - time));
        }
        assert!(start.at(1e-4).abs() < 0.01 && start.at(1.0 - 1e-5) > 0.99, "{start:?} jumps");
    }
}

#[test]
fn an_easing_function_is_followed_wherever_it_ends() {
    let there_and_back = Action::move_by(8.0, 0.0, 1.0).ease_with(|t| 4.0 * t * (1.0 - t));
    let mut rig = Rig::new(there_and_back);
    assert_eq!([30, 30].map(|ticks| rig.ticks(ticks).position().x), [8.0, 0.0]);
}

#[test]
fn a_scale_bounces_down_to_nothing() {
    let mut rig =
        Rig::new((Transform::IDENTITY, Action::scale_by(0.0, 0.55).ease(Ease::BounceOut)));
    assert!(rig.ticks(18).get::<Transform>().scale.x > 0.2);
    assert_eq!(rig.ticks(20).get::<Transform>().scale, Vec2::ZERO);
}

#[test]
fn a_new_image_has_not_the_trim_of_the_old() {
    let (image, trim) = (Image::new(32, 32, Color::RED), flipstage::draw::Borders::from(6));
    let mut rig = Rig::new((sprite().trim(trim), Action::set_image(&image)));
    assert_eq!(rig.ticks(1).get::<Sprite>(), Sprite::new(&image));
}
