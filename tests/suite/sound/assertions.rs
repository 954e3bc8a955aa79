use std::panic::{AssertUnwindSafe, catch_unwind};

use flipstage::prelude::*;
use flipstage_golden::play;

use super::*;

fn failure(assertion: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(assertion)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_failed_assertion_lists_what_did_play() {
    let (jump, coin) = (&flat("jump.wav", 0.1, 9), &flat("coin.wav", 0.2, 9));
    let mut play = play!(game());
    assert_eq!(
        failure(|| _ = play.assert_played(jump)),
        "expected `jump.wav` to play, but in 0 ticks nothing has played"
    );
    play.ticks(2).world_mut().play_sound(jump.volume(0.1 + 0.7).pan(-0.5));
    play.ticks(3).world_mut().play_sound(jump.pitch(2.0));
    play.ticks(1).assert_not_played(coin);
    play.assert_played(jump).times(2).at(2).volume(0.8).pan(-0.5).pitch(1.0).times(1);
    assert_eq!(play.assert_played(jump).during(1..).latest().pitch, 2.0);

    let first = "\n  tick 2: `jump.wav`, volume 0.8, pan -0.5, pitch 1";
    let both = format!("{first}\n  tick 5: `jump.wav`, volume 1, pan 0, pitch 2");
    let only = |wanted: &str, list: &str| {
        format!("expected {wanted}, but in 6 ticks there was only:{list}")
    };
    let jumps = || play.assert_played(jump);
    assert_eq!(failure(|| _ = play.assert_played(coin)), only("`coin.wav` to play", &both));
    assert_eq!(
        failure(|| _ = jumps().at(2).volume(1.0)),
        only("`jump.wav` to play in tick 2 at volume 1", first)
    );
    assert_eq!(
        failure(|| _ = jumps().during(3..5)),
        only("`jump.wav` to play from tick 3 before tick 5", &both)
    );
    assert!(failure(|| _ = jumps().pan(0.5)).contains("at pan 0.5"));
    assert!(failure(|| _ = jumps().pitch(0.5)).contains("at pitch 0.5"));
    assert_eq!(
        failure(|| _ = jumps().times(1)),
        format!("expected `jump.wav` to play once, but it did 2 times:{both}")
    );
    assert_eq!(
        failure(|| _ = play.assert_not_played(jump)),
        format!("expected `jump.wav` not to play, but it did:{both}")
    );
}

#[test]
fn music_and_loops_are_asserted_by_their_sounds() {
    let (theme, motor) = (&flat("theme.ogg", 0.1, 9), &flat("motor.wav", 0.2, 9));
    let mut play = play!(game());
    let car = (Name::new("car"), Music::new(theme), SoundLoop::new(motor).pan(0.5));
    play.assert_no_music().world_mut().spawn(car);
    assert_eq!(play.ticks(2).assert_music(theme).assert_looping(motor).pan, 0.5);
    assert_eq!(
        failure(|| _ = play.assert_music(motor)),
        "expected the music to be `motor.wav` after 2 ticks, but it is `theme.ogg`"
    );
    assert!(failure(|| _ = play.assert_no_music()).contains("to be none"));
    assert_eq!(
        failure(|| _ = play.assert_looping(theme)),
        "expected a loop of `theme.ogg` after 2 ticks, but there are only:\n  car: `motor.wav`"
    );
}
