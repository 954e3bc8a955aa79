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
