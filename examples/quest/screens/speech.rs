//! The box of dialogue.

use flipstage::menu::*;
use flipstage::prelude::*;

use super::super::items::Hero;
use super::super::options::{Act, Options};
use super::super::story::{Talk, answer, answers};
use super::{GOLD, Page, Ui, rich};

fn text(talk: &Talk, hero: &Hero, options: &Options, words: &Translations) -> Text {
    let item = talk.item.map(|it| words.get(it.id())).unwrap_or_default();
    let keys = options.bindings(Act::Use).map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    rich(words.format(
        &talk.line,
        &[("name", &hero.name), ("item", &item), ("coins", &talk.coins), ("use", &keys)],
    ))
}

pub fn speech(
    talk: &Talk,
    shown: usize,
    hero: &Hero,
    options: &Options,
    words: &Translations,
) -> Node {
    let (line, text) = (&talk.line, text(talk, hero, options, words));
    let (speaker, letters) = (line.split('-').next().unwrap_or_default(), text.letters());
    let is_typing = shown < letters;
    let reply = |label: String, reply: &'static str| {
        let line = line.clone();
        MenuButton::new(label).on_click(move |world| match is_typing {
            true => world.res_mut::<Ui>().shown = letters,
            false => answer(world, &line, reply),
        })
    };
    let replies = if is_typing { &[] } else { answers(line) };
    scene![
        Menu::row()
            .framed()
            .backdrop(Color::TRANSPARENT)
            .anchor(Anchor::Bottom)
            .gap(8.0)
            .align(Alignment::Start),
        Layout::new().full_width(),
        [asset!("../art/portraits.aseprite").sprite_named(speaker)],
        [
            Menu::column().align(Alignment::Start).gap(0.0),
            Layout::new().grow(),
            [Label::new(words.format(speaker, &[("name", &hero.name)])).color(GOLD)],
            [Label::rich(text.reveal(shown)).align(Align::Left), Layout::new().min_height(28.0)],
            [
                Menu::row(),
                Layout::new().align(Alignment::End),
                for id in replies {
                    [Key(id), reply(words.get(&format!("{line}.{id}")), id)]
                },
                if replies.is_empty() {
                    [reply(words.get("more"), "")]
                },
            ],
        ],
    ]
}

system!(
    pub fn type_out(
        mut ui: ResMut<Ui>,
        hero: Res<Hero>,
        options: Res<Options>,
        words: Res<Translations>,
        mut commands: Commands,
    ) {
        if matches!(&ui.page, Page::Talk(talk) if ui.shown < text(talk, &hero, &options, &words).letters())
        {
            ui.shown += 1;
            if ui.shown % 5 == 1 {
                commands.play_sound(asset!("../art/blip.ogg").volume(0.4));
            }
        }
    }
);
