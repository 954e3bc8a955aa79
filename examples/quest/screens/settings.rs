//! The pages of options and of keys.

use flipstage::menu::*;
use flipstage::prelude::*;

use super::super::options::{Act, Options};
use super::{Page, back, go, heading};

pub fn options(it: &Options, words: &Translations, home: Page) -> Node {
    let languages = words.languages();
    let names = languages.iter().map(|tag| words.in_language(tag).get("language"));
    let chosen = languages.iter().position(|tag| *tag == words.language()).unwrap_or(0);
    let speak = |world: &mut World, index: usize| {
        world.res_mut::<Options>().language = world.res::<Translations>().languages()[index].into();
    };
    scene![
        Menu::dialog(),
        [heading(words.get("options"))],
        [Slider::new(words.get("music"), it.music)
            .on_change(|world, new| world.res_mut::<Options>().music = new)],
        [Slider::new(words.get("effects"), it.effects)
            .on_change(|world, new| world.res_mut::<Options>().effects = new)],
        [Toggle::new(words.get("full-screen"), it.is_fullscreen)
            .on_change(|world, new| world.res_mut::<Options>().is_fullscreen = new)],
        [Toggle::new(words.get("shake"), it.shakes)
            .on_change(|world, new| world.res_mut::<Options>().shakes = new)],
        [Choice::new(words.get("speech"), names, chosen).on_change(speak)],
        [go(words.get("keys"), Page::Keys)],
        [back(words, home)],
    ]
}

pub fn keys(words: &Translations) -> Node {
    let keep = |world: &mut World, controls: Controls<Act>| {
        let keys = controls.iter().flat_map(|(act, all)| all.iter().map(|it| (*act, *it)));
        world.res_mut::<Options>().keys = keys.collect();
    };
    let row = |id: &str, act: Act| {
        Rebind::new(words.get(id), act).prompt(words.get("keys-prompt")).on_change(keep)
    };
    let reset = |world: &mut World| world.res_mut::<Options>().keys = Options::default().keys;
    scene![
        Menu::dialog(),
        [heading(words.get("keys"))],
        for (part, id) in ["key-left", "key-right", "key-down", "key-up"].into_iter().enumerate() {
            [row(id, Act::Walk).part(part)]
        },
        [row("key-use", Act::Use)],
        [row("bag", Act::Bag)],
        [
            Menu::row(),
            [MenuButton::new(words.get("keys-reset")).on_click(reset)],
            [back(words, Page::Options)]
        ],
    ]
}
