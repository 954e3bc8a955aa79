//! Keys that a US keyboard lacks, by the names that browsers and winit give them.

use flipstage::prelude::*;
use flipstage_golden::play;

#[test]
fn the_key_between_left_shift_and_z_is_a_button() {
    let mut play = play!(Game::new("keys", 8, 8));
    let input = play.replay("0 press IntlBackslash").world().res::<Input>();
    assert!(input.pressed(Button::IntlBackslash) && !input.pressed(Button::Backslash));
}

#[test]
fn the_keys_of_other_keyboards_are_buttons() {
    let names = "IntlRo IntlYen NumpadComma NumpadEqual Convert NonConvert KanaMode Lang1 Lang2 \
        ContextMenu NumLock ScrollLock Pause PrintScreen F13 F24 MediaPlayPause Copy Fn";
    for name in names.split(' ') {
        assert_eq!(name.parse::<Button>().unwrap().to_string(), name);
    }
}

#[test]
fn every_button_comes_back_from_its_name_and_from_a_save() {
    assert!(Button::ALL.iter().all(|it| it.to_string().parse::<Button>().unwrap() == *it));
    let saves = Saves::new().with("keys", 1, &Button::ALL);
    assert_eq!(saves.get::<Vec<Button>>("keys").unwrap(), Button::ALL);
}

#[test]
fn importing_every_button_hides_no_trait() {
    use Button::*;
    fn twice<T: Copy>(make: impl Fn() -> T) -> [T; 2] {
        [make(); 2]
    }
    assert_eq!(twice(|| Space), [Space, Space]);
}
