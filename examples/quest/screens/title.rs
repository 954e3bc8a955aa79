//! Before and after the game: the title, the slots, the hero's name and the credits.

use flipstage::menu::*;
use flipstage::prelude::*;
use flipstage::save::{Slot, Slots};
use serde::{Deserialize, Serialize};

use super::super::items::Hero;
use super::super::level::{Memory, Place};
use super::super::story::{Story, begin};
use super::{GOLD, Page, Phase, Ui, back, go, heading, open, rich};

const LONGEST_NAME: usize = 8;

/// What the list of slots says of each.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    name: String,
    place: Place,
    minutes: u64,
}

impl Summary {
    pub fn of(world: &World) -> Self {
        let (name, place) = (world.res::<Hero>().name.clone(), world.res::<Story>().place);
        Self { name, place, minutes: world.res::<Memory>().ticks / 3_600 }
    }
}

pub fn plugin(world: &mut World) {
    for phase in [Phase::Title, Phase::Credits] {
        world.add_systems(OnEnter(phase), move |mut commands: Commands| {
            _ = commands.spawn(landscape(phase))
        });
    }
    world.add_hud(front).add_systems(Update, roll.run_if(in_mode(Phase::Credits)));
}

fn landscape(phase: Phase) -> Node {
    let motes = Emitter::new()
        .rects(1.0, 1.0)
        .color(GOLD)
        .rate(6.0)
        .area(400.0, 120.0)
        .lifetime(2.0..4.0)
        .prewarm(4.0);
    let light = Light::new(240.0).color(Color::ORANGE).falloff(2.0).intensity(2.0);
    scene![
        During(phase),
        Sprite::new(asset!("../art/title.png")),
        Music::new(asset!("../art/village.ogg")).fade(1.0),
        [
            motes.speed(2.0..8.0).alpha_keys([(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]),
            Transform::xy(0.0, -50.0)
        ],
        if phase == Phase::Credits {
            [
                Transform::xy(142.0, 44.0),
                light,
                Shape::circle(6.0).fill(GOLD).glow(Color::ORANGE, 26.0),
            ]
        },
    ]
}

fn front((phase, ui, hero, words, window): &(Mode<Phase>, Ui, Hero, Translations, Window)) -> Node {
    let credits = Label::rich(rich(words.format("credits", &[("name", &hero.name)])));
    scene![match phase.get() {
        Phase::Title if ui.page == Page::None => {
            [
                Menu::column(),
                [
                    Label::new(words.get("title")).scale(2.5).color(GOLD),
                    Layout::new().min_height(64.0),
                ],
                [go(words.get("begin"), Page::Slots), Layout::new().width(90.0)],
                [go(words.get("options"), Page::Options), Layout::new().width(90.0)],
                if !window.is_in_page() {
                    [MenuButton::new(words.get("quit")).quit(), Layout::new().width(90.0)]
                },
            ]
        }
        Phase::Credits => {
            [
                Menu::column().framed().gap(6.0),
                [heading(words.get("title"))],
                [
                    Scroll::default(),
                    Name::new("credits"),
                    Layout::size(200.0, 96.0),
                    [Layout::size(0.0, 70.0)],
                    [credits],
                ],
                [MenuButton::new(words.get("to-title")).switch_to(Phase::Title), Focused],
            ]
        }
        _ => {}
    }]
}

system!(
    #[each(Without<Focused>)]
    fn roll(scroll: &mut Scroll) {
        scroll.offset += 0.125;
    }
);

pub fn slots(slots: &Slots, words: &Translations) -> Node {
    scene![
        Menu::dialog(),
        [heading(words.get("slots"))],
        ..slots.iter().map(|it| slot(it, words)),
        [back(words, Page::None)],
    ]
}

fn slot(slot: &Slot, words: &Translations) -> Node {
    let label = words.format("slot", &[("number", &slot.name())]);
    let (title, detail) = match slot.summary() {
        Some(Summary { name, place, minutes }) => (
            name.clone(),
            words.format(
                "slot-summary",
                &[("place", &words.get(&place.id())), ("minutes", minutes)],
            ),
        ),
        None => {
            (label.clone(), words.get(if slot.is_empty() { "slot-empty" } else { "slot-damaged" }))
        }
    };
    let pick = |button: MenuButton| {
        let name = slot.name().to_owned();
        button.on_click(move |world| world.res_mut::<Ui>().slot = name.clone())
    };
    let (name, can_load) = (slot.name().to_owned(), slot.can_load());
    let play =
        pick(MenuButton::new(label).enabled(can_load || slot.is_empty())).on_click(move |world| {
            match can_load {
                true => world.load_slot(&name),
                false => open(world, Page::Name(String::new())),
            }
        });
    let picture = match slot.thumbnail() {
        Some(image) => scene![Sprite::new(image).size(64.0, 36.0).sampling(Sampling::Bilinear)],
        None => scene![Shape::rect(64.0, 36.0).fill(Color::hex(0x180e20))],
    };
    scene![
        Menu::row(),
        [
            play,
            Menu::row().gap(8.0).padding(4.0),
            Layout::new().width(230.0),
            [picture],
            [
                Menu::column().align(Alignment::Start),
                [Label::new(title).color(GOLD)],
                [Label::new(detail)]
            ],
        ],
        [pick(go(words.get("erase"), Page::Erase)).enabled(!slot.is_empty())],
    ]
}

pub fn erase(slot: String, words: &Translations) -> Node {
    scene![
        Menu::dialog(),
        [Label::new(words.get("erase-ask"))],
        [back(words, Page::Slots)],
        [go(words.get("erase"), Page::Slots).on_click(move |world| world.delete_slot(&slot))],
    ]
}

/// A pad or a pointer cannot type, so there is a button for each letter too.
pub fn name_entry(name: &str, words: &Translations) -> Node {
    let field = TextField::new(words.get("name"), name).max_length(LONGEST_NAME);
    let start = |world: &mut World| match world.res::<Ui>().page.clone() {
        Page::Name(name) if !name.trim().is_empty() => begin(world, name.trim()),
        _ => {}
    };
    let edit = |label: String, letter: Option<char>| {
        MenuButton::new(label).on_click(move |world| {
            match (&mut world.res_mut::<Ui>().page, letter) {
                (Page::Name(name), Some(letter)) if name.chars().count() < LONGEST_NAME => {
                    name.push(letter)
                }
                (Page::Name(name), None) => _ = name.pop(),
                _ => {}
            }
        })
    };
    scene![
        Menu::dialog().gap(4.0),
        [heading(words.get("name-ask"))],
        [field
            .on_change(|world, name| open(world, Page::Name(name)))
            .on_submit(move |world, _| start(world))],
        [
            Menu::grid(13),
            for letter in words.get("letters").chars() {
                [edit(letter.into(), Some(letter))]
            }
        ],
        [
            Menu::row(),
            [back(words, Page::Slots)],
            [edit(words.get("rub-out"), None)],
            [MenuButton::new(words.get("begin")).enabled(!name.trim().is_empty()).on_click(start)],
        ],
    ]
}
