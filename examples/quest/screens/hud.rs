//! What is on the screen while the hero walks: hearts, coins, the goal, the minimap and two buttons.

use flipstage::draw::Monitor;
use flipstage::menu::*;
use flipstage::prelude::*;

use super::super::fight::{Fighter, KINGS_HEALTH};
use super::super::items::{Hero, icon};
use super::super::options::{Act, Options};
use super::super::story::Story;
use super::{Page, Phase, Ui, go, rich};

/// The king's health, while he stands.
#[derive(Component, Clone, Default)]
struct Boss(Option<u32>);

pub fn plugin(world: &mut World) {
    world.insert_resource(Boss::default()).add_hud(hud).add_systems(PostUpdate, watch_the_king);
}

system!(
    fn watch_the_king(names: Names, fighters: Query<&Fighter>, mut boss: ResMut<Boss>) {
        boss.0 = names.find("king").and_then(|king| fighters.get(king)).map(|king| king.health);
    }
);

pub fn hearts(hero: &Hero) -> Node {
    let left_half = Crop::new(Shape::rect(8.0, 16.0)).transform(Transform::xy(-4.0, 0.0));
    scene![
        Menu::row().gap(-4.0),
        for heart in 0..(hero.most_health / 2).min(12) {
            [
                icon("heart_empty"),
                if hero.health > 2 * heart {
                    [
                        icon("heart"),
                        if hero.health == 2 * heart + 1 {
                            left_half.clone()
                        },
                    ]
                },
            ]
        }
    ]
}

pub fn purse(hero: &Hero, words: &Translations) -> Label {
    Label::rich(rich(words.format("purse", &[("coins", &hero.coins)])))
}

pub fn bag_button(button: MenuButton, options: &Options) -> MenuButton {
    options.bindings(Act::Bag).flat_map(Binding::sources).fold(button, MenuButton::shortcut)
}

fn hud(
    (phase, ui, hero, story, boss, options, words): &(
        Mode<Phase>,
        Ui,
        Hero,
        Story,
        Boss,
        Options,
        Translations,
    ),
) -> Node {
    if *phase.get() != Phase::Playing {
        return Node::new();
    }
    let shade = Color::hex(0x180e20).with_alpha(150);
    let corner = |anchor: Anchor| Menu::column().anchor(anchor).without_focus();
    let tool = |button: MenuButton, picture: &str| {
        scene![Tooltip::new(button.label()), button, Menu::row().padding(2.0), [icon(picture)]]
    };
    let pause =
        go(words.get("pause"), Page::Pause).shortcut(Button::Escape).shortcut(PadButton::Start);
    let goal = words.get(&format!("goal-{:?}", story.chapter).to_lowercase());
    scene![
        [
            corner(Anchor::TopLeft).align(Alignment::Start).gap(0.0),
            [hearts(hero)],
            [Menu::row().panel(shade).padding(2.0), [purse(hero, words)]]
        ],
        [
            corner(Anchor::TopRight).panel(shade).padding(2.0),
            [Monitor::new("map", 56.0, 40.0), Layout::size(56.0, 40.0)]
        ],
        [
            Menu::row().anchor(Anchor::BottomRight).without_focus(),
            [tool(bag_button(go(words.get("bag"), Page::Bag), options), "bag")],
            [tool(pause, "gear")]
        ],
        match boss.0 {
            _ if ui.page != Page::None => {}
            Some(health) => {
                [
                    corner(Anchor::Bottom).panel(shade).padding(3.0),
                    [Label::new(words.get("king"))],
                    [
                        ProgressBar::new(words.get("king"), health as f32 / KINGS_HEALTH as f32)
                            .color(Color::hex(0xe04050)),
                        Layout::new().width(160.0),
                    ],
                ]
            }
            None => {
                [
                    corner(Anchor::BottomLeft).panel(shade).padding(2.0),
                    [Label::rich(rich(goal)).scale(0.85)],
                ]
            }
        },
    ]
}
