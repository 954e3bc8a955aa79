//! Jumps, and the allowances around them.

use super::*;

#[test]
fn a_jump_is_as_high_as_asked_at_any_tick_rate() {
    for rate in [30, 60, 144] {
        let mut lab =
            Lab(Game::new("jump", 8, 8).tick_rate(rate).gravity(0.0, -GRAVITY).start(0).unwrap());
        lab.add("floor", slab((-50.0, -16.0), (50.0, 0.0)));
        lab.add("hero", hero(0.0, 0.0));
        lab.hero().jump(48.0);
        assert!(lab.run(1).hero().just_jumped());
        near(lab.peak(rate), 48.0, 0.13);
        assert!(lab.stands_on("floor") && !lab.hero().just_jumped());
    }
}

#[test]
fn cutting_halves_the_rise_once() {
    let mut lab = Lab::with_hero();
    lab.hero().jump(64.0);
    let cut = lab.run(5).feet().y;
    for _ in 0..2 {
        lab.hero().cut_jump();
        lab.run(1);
    }
    near(lab.peak(60), cut + (64.0 - cut) / 4.0, 0.05);
    lab.hero().jump(64.0);
    lab.hero().cut_jump();
    near(lab.peak(60), 16.0, 0.05);
}

#[test]
fn it_can_jump_for_six_ticks_after_leaving_an_edge() {
    for wait in 0..9 {
        let mut lab = Lab::new(GRAVITY);
        lab.add("floor", slab((-50.0, -16.0), (0.0, 0.0)));
        lab.add("hero", hero(0.0, 0.0));
        assert!((0..20).any(|_| !lab.walk(100.0, 1).hero().is_grounded()));
        lab.run(wait).hero().jump(30.0);
        assert_eq!(lab.run(1).hero().just_jumped(), wait < 6, "after {wait} ticks");
    }
}

#[test]
fn a_jump_spends_the_coyote_time_but_a_launch_needs_none() {
    let mut lab = Lab::with_hero();
    lab.hero().jump(30.0);
    lab.run(1).hero().jump(100.0);
    near(lab.peak(16), 30.0, 0.05);
    let from = lab.feet().y;
    lab.hero().launch(20.0);
    lab.hero().jump(100.0);
    near(lab.peak(60), from + 20.0, 0.05);
}

#[test]
fn a_jump_waits_six_ticks_for_the_ground() {
    let mut falling = Lab::with_floor(GRAVITY);
    falling.add("hero", hero(0.0, 40.0));
    let mut trial = falling.clone();
    let landing = (1..60).find(|_| trial.run(1).hero().is_grounded()).unwrap();
    for early in 0..9 {
        let mut lab = falling.clone();
        lab.run(landing - early).hero().jump(30.0);
        assert_eq!((0..20).any(|_| lab.run(1).hero().just_jumped()), early <= 6, "{early} early");
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_a_wall_does_not() {
    let mut lab = Lab::with_hero();
    for row in 0..8 {
        lab.add("wall", slab((5.0, 16.0 * row as f32), (21.0, 16.0 * (row + 1) as f32)));
    }
    lab.hero().jump(60.0);
    near((0..60).map(|_| lab.walk(100.0, 1).feet().y).fold(0.0, f32::max), 60.0, 0.05);
    let roof = lab.add("roof", slab((-50.0, 50.0), (5.0, 60.0)));
    lab.hero().jump(60.0);
    let hit = (0..30).find_map(|_| lab.run(1).hero().ceiling()).unwrap();
    assert_eq!((hit.other, hit.normal), (roof, -Vec2::Y));
    assert_eq!((lab.feet().y, lab.velocity("hero").y), (30.0, 0.0));
}

/// The hero has run up a long slope at this speed.
fn uphill(gradient: f32, speed: f32) -> Lab {
    let mut lab = Lab::new(GRAVITY);
    let [foot, top] = [-100.0, 2000.0].map(|x| vec2(x * speed.signum(), x * gradient));
    lab.add("hill", Collider::polygon([foot, vec2(top.x, foot.y), top]));
    lab.add("hero", hero(0.0, 10.0));
    lab.run(30).walk(speed, 20);
    lab
}

#[test]
fn a_jump_while_running_uphill_leaves_the_ground() {
    let takeoffs: [fn(&mut Lab); 3] = [
        |lab| lab.hero().jump(32.0),
        |lab| lab.hero().launch(32.0),
        |lab| lab.edit::<Velocity>("hero").y = 240.0,
    ];
    for (gradient, speed) in [(1.0, 240.0), (1.0, -120.0), (0.3, 900.0), (1.15, 500.0), (0.5, 20.0)]
    {
        for takeoff in takeoffs {
            let mut lab = uphill(gradient, speed);
            let height = |lab: &Lab| lab.feet().y - gradient * lab.feet().x.abs();
            let standing = height(&lab);
            takeoff(&mut lab);
            let top = (0..30).map(|_| height(lab.walk(speed, 1)) - standing).fold(0.0, f32::max);
            assert!((14.0..32.0).contains(&top), "{top} above {gradient} at {speed}");
        }
    }
}

#[test]
fn a_jump_is_as_high_as_asked_where_the_slope_is_slow_or_ends() {
    let mut walled = uphill(1.0, 240.0);
    let front = walled.feet() + vec2(5.0, 0.0);
    walled.add("wall", slab(front, front + 200.0));
    for (mut lab, speed) in [(uphill(1.0, 60.0), 60.0), (walled, 240.0)] {
        let start = lab.feet().y;
        lab.hero().jump(32.0);
        near((0..17).map(|_| lab.walk(speed, 1).feet().y).fold(0.0, f32::max), start + 32.0, 0.05);
    }
}

#[test]
fn what_is_asked_for_during_a_pause_does_not_happen_after_it() {
    let wishes: [fn(&mut Character); 3] =
        [|hero| hero.jump(52.0), |hero| hero.launch(52.0), Character::drop_through];
    let pauses: [fn(&mut Lab, f32); 2] = [
        |lab, speed| lab.insert("hero", Speed(speed)),
        |lab, speed| lab.world().res_mut::<PhysicsSettings>().speed = speed,
    ];
    for (wish, pause) in wishes.into_iter().flat_map(|wish| pauses.map(|pause| (wish, pause))) {
        let mut lab = Lab::new(GRAVITY);
        lab.add("ledge", ledge(0.0, 0.0));
        lab.add("hero", hero(0.0, 0.0));
        pause(lab.run(10), 0.0);
        wish(lab.run(10).hero());
        pause(lab.run(60), 1.0);
        assert_eq!(lab.run(5).feet(), Vec2::ZERO);
    }
}

#[test]
fn a_launch_that_comes_with_a_pause_and_a_jump_at_its_end_follow_it() {
    let [mut stomp, mut late] = [(); 2].map(|()| Lab::with_hero());
    stomp.hero().launch(30.0);
    for lab in [&mut stomp, &mut late] {
        lab.insert("hero", Paused);
        lab.run(30);
    }
    late.hero().jump(30.0);
    for lab in [&mut stomp, &mut late] {
        lab.run(3).remove::<Paused>("hero");
        near(lab.peak(30), 30.0, 0.05);
    }
}
