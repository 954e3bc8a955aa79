//! Targets whose name no node has.

use flipstage::prelude::*;

use crate::golden::trial::Trial;

fn seekers(name: &str) -> [Node; 4] {
    [
        scene![Follow::new(name)],
        scene![Constraint::face(name)],
        scene![Constraint::distance(name, ..=9.0)],
        scene![Transform::IDENTITY, [Reach::new(name, 1)]],
    ]
}

#[test]
fn a_misspelt_name_gets_one_warning() {
    let Some(trial) = Trial::of(|index| {
        let seeker = seekers("hreo")[usize::from(index)].clone();
        let game = Game::new("typo", 8, 8).spawn(Name::new("hero")).spawn(seeker);
        flipstage_golden::play!(game).ticks(900);
    }) else {
        return;
    };
    for output in (0..4).map(|index| trial.check(index).output) {
        assert_eq!(output.matches("has the target \"hreo\"").count(), 1, "{output}");
    }
}

#[test]
fn a_name_that_comes_soon_or_has_gone_gets_none() {
    let Some(trial) = Trial::of(|_| {
        let mut stage = Game::new("patience", 8, 8).start(0).unwrap();
        let ghost = stage.world_mut().spawn(Name::new("ghost"));
        stage.world_mut().despawn(ghost).unwrap();
        for seeker in seekers("ghost").into_iter().chain(seekers("hero")) {
            stage.world_mut().spawn(seeker);
        }
        (0..200).for_each(|_| stage.tick(&[]).unwrap());
        stage.world_mut().spawn(Name::new("hero"));
        (0..700).for_each(|_| stage.tick(&[]).unwrap());
    }) else {
        return;
    };
    let output = trial.check(0).output;
    assert!(output.contains("1 passed") && !output.contains("warning"), "{output}");
}
