//! Frames that follow the window.

use flipstage::draw::Density;
use flipstage::math::uvec2;
use flipstage::prelude::*;
use flipstage_golden::play;
use proptest::prelude::*;

use super::seeded;

fn game() -> Game {
    Game::new("window", 480, 270)
}

fn fitted(game: Game, width: u32, height: u32) -> (Vec2, u32) {
    let mut screen = game.start(0).unwrap().world().res::<Screen>().clone();
    screen.fit_window(uvec2(width, height));
    (screen.size(), screen.pixels_per_unit())
}

#[test]
fn the_density_and_the_size_follow_the_window_as_asked() {
    let own = vec2(480.0, 270.0);
    assert_eq!(fitted(game(), 1920, 1200), (own, 1));
    assert_eq!(fitted(game().density_up_to(8), 1920, 1200), (own, 4));
    assert_eq!(fitted(game().density_up_to(3), 1920, 1200), (own, 3));
    assert_eq!(fitted(game().density_up_to(8), 100, 0), (own, 1));
    assert_eq!(fitted(game().fill_window(), 1920, 1200), (vec2(480.0, 300.0), 1));
    assert_eq!(fitted(game().fill_window().density(2), 300, 135), (vec2(600.0, 270.0), 2));
    assert_eq!(fitted(game().fill_window().density_up_to(8), 2560, 1080), (vec2(640.0, 270.0), 4));
    let whole = game().fill_window().density_up_to(8).scale_mode(ScaleMode::Integer);
    assert_eq!(fitted(whole, 1366, 768), (vec2(683.0, 384.0), 2));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_window_gives_a_frame_that_can_be_drawn(
        (width, height) in (0..32_u32, 0..32_u32, any::<[u32; 2]>()).prop_map(|(a, b, [x, y])| (x >> a, y >> b)),
        density in prop::sample::select(vec![Density::Fixed(1), Density::Fixed(16), Density::UpTo(u32::MAX)]),
        (fills_window, is_integer) in any::<(bool, bool)>(),
    ) {
        let mut stage = game().pixelated().start(0).unwrap();
        let screen = stage.world_mut().res_mut::<Screen>();
        (screen.density, screen.fills_window) = (density, fills_window);
        screen.scale_mode = if is_integer { ScaleMode::Integer } else { ScaleMode::Fit };
        screen.fit_window(uvec2(width, height));
        prop_assert!(screen.size().cmpge(vec2(480.0, 270.0)).all());
        prop_assert_eq!(stage.check(), Ok(()));
    }
}

#[test]
fn going_back_to_a_checkpoint_keeps_the_window_and_a_replay_has_it() {
    fn game() -> Game {
        let undo = |world: &mut World| match world.res::<Input>().events() {
            [InputEvent::Press(Button::C)] => world.checkpoint(),
            [InputEvent::Press(Button::Z)] => world.undo(),
            _ => {}
        };
        Game::new("window", 16, 8).fill_window().density_up_to(4).systems(undo)
    }
    let mut play = play!(game());
    play.resize(16, 8).ticks(1).press(Button::C).ticks(3).resize(32, 32).ticks(1);
    let frame = play.press(Button::Z).ticks(1).frame();
    assert_eq!((frame.width(), frame.height()), (32, 32));
    assert_eq!(play.world().res::<Screen>().size(), vec2(16.0, 16.0));
    assert!(play.world().res::<Time>().ticks() < 4, "nothing was undone");
    play.assert_replays();
}
