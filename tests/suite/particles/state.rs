//! Particles are seeded, hashed and kept by snapshots.

use flipstage::prelude::*;

use super::{advance, edit, particles, run};

fn spray() -> Emitter {
    Emitter::new().rate(90.0).speed(10.0..50.0).lifetime(0.2..0.7).spin(-1.0..1.0)
}

#[test]
fn a_snapshot_goes_on_exactly_as_the_original() {
    let mut original = run(scene![[spray()], [Field::noise(300.0, 20.0, 1.0)]], 25);
    let mut copy = original.clone();
    for _ in 0..40 {
        advance(&mut original, 1);
        advance(&mut copy, 1);
        assert_eq!(original.world().state_hash(), copy.world().state_hash());
    }
    assert_eq!(original.frame().unwrap(), copy.frame().unwrap());
}

#[test]
fn the_hash_covers_the_particles() {
    let mut plain = run(scene![spray()], 5);
    let mut pushed = plain.clone();
    edit::<Emitter>(&mut pushed).acceleration.x = 1.0;
    [&mut plain, &mut pushed].into_iter().for_each(|stage| advance(stage, 1));
    edit::<Emitter>(&mut pushed).acceleration.x = 0.0;
    assert_ne!(plain.world().state_hash(), pushed.world().state_hash());
}

#[test]
fn each_emitter_and_each_game_has_its_own_numbers_unless_given_a_seed() {
    let pair = |emitter: Emitter, seed| {
        let game = Game::new("test", 8, 8).spawn(emitter.clone()).spawn(emitter);
        let mut stage = game.start(seed).unwrap();
        advance(&mut stage, 5);
        let all = stage.world().query::<&Particles>();
        all.iter().map(|particles| particles.positions().to_vec()).collect::<Vec<_>>()
    };
    let (first, fixed) = (pair(spray(), 1), pair(spray().seed(9), 1));
    assert!(first == pair(spray(), 1) && first[0] != first[1] && first != pair(spray(), 2));
    assert!(fixed[0] == fixed[1] && fixed == pair(spray().seed(9), 2));
}

#[test]
fn a_view_that_changes_an_emitter_keeps_its_particles() {
    #[derive(Component, Clone)]
    struct Throttle(f32);

    let exhaust = |throttle: &Throttle| scene![Emitter::new().rate(throttle.0)];
    let game = Game::new("test", 8, 8).resource(Throttle(60.0)).view(exhaust);
    let mut stage = game.start(0).unwrap();
    advance(&mut stage, 9);
    stage.world_mut().res_mut::<Throttle>().0 = 0.0;
    advance(&mut stage, 9);
    assert_eq!(particles(&stage).len(), 10);
}

#[test]
fn the_emitter_of_a_view_is_warm_in_the_first_frame() {
    let fog = |_: &Time| scene![Emitter::new().rate(10.0).lifetime(9.0).prewarm(2.0)];
    assert_eq!(particles(&Game::new("test", 8, 8).view(fog).start(0).unwrap()).len(), 20);
}
