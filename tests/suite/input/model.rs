use flipstage::input::PadEvent;
use flipstage::prelude::*;

/// The model is a list of switches, and a control that is down while any of them is.
#[test]
fn a_control_is_down_while_any_of_its_sources_is() {
    let region = Bounds::new((0.0, 0.0), (4.0, 4.0));
    let controls = Controls::new().bind((), Button::A).bind((), PadButton::West).bind((), region);
    let on_pad = |pad, event| InputEvent::Pad(pad, event);
    let switches = [
        [InputEvent::Release(Button::A), InputEvent::Press(Button::A)],
        [PadEvent::Release(PadButton::West), PadEvent::Press(PadButton::West)]
            .map(|it| on_pad(0, it)),
        [PadEvent::Disconnect, PadEvent::Press(PadButton::West)].map(|it| on_pad(1, it)),
        [InputEvent::Lift(3), InputEvent::Touch(3, Vec2::ONE)],
    ];
    let mut stage = Game::new("model", 8, 8).resource(controls).start(0).unwrap();
    let (mut rng, mut closed, mut taps) = (Rng::new(1), [false; 4], 0);
    for tick in 0..3000 {
        let (mut events, mut went_down, mut went_up) = (Vec::new(), false, false);
        for _ in 0..rng.range(0..5) {
            let (was_down, switch) = (closed.contains(&true), rng.range(..switches.len()));
            closed[switch] = rng.chance(0.25);
            events.push(switches[switch][usize::from(closed[switch])]);
            went_down |= !was_down && closed.contains(&true);
            went_up |= was_down && !closed.contains(&true);
        }
        stage.tick(&events).unwrap();
        let controls = stage.world().res::<Controls<()>>();
        let seen = (controls.just_pressed(()), controls.pressed(()), controls.just_released(()));
        assert_eq!(seen, (went_down, went_down || closed.contains(&true), went_up), "tick {tick}");
        taps += u32::from(went_down && went_up);
    }
    assert!(taps > 20, "{taps}");
}
