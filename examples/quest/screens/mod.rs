//! The interface: which page is open, the theme, and what all pages share.

mod bag;
mod hud;
mod settings;
mod speech;
mod title;

pub use title::Summary;

use flipstage::draw::TextStyles;
use flipstage::menu::*;
use flipstage::prelude::*;
use flipstage::save::{Loaded, SlotFailed, Slots};
use flipstage::sound::LowPass;

use super::Phase;
use super::items::{Hero, Item, icon};
use super::options::Options;
use super::story::{Talk, save};

const GOLD: Color = Color::hex(0xffd070);

#[derive(State, Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    None,
    Slots,
    Erase,
    Name(String),
    Options,
    Keys,
    Pause,
    Bag,
    Shop(Vec<(Item, u32)>),
    Talk(Talk),
    Fallen,
    Leave,
    Failed(String),
}

#[derive(Component, Clone, Default)]
pub struct Ui {
    pub page: Page,
    /// The slot that is played.
    pub slot: String,
    /// How many letters of the dialogue have appeared.
    shown: usize,
    /// What a request to close the window interrupted.
    interrupted: Page,
    /// The tick in which the game was saved in order to leave it.
    farewell: Option<u64>,
}

pub fn open(world: &mut World, page: Page) {
    let ui = world.res_mut::<Ui>();
    (ui.page, ui.shown) = (page, 0);
}

fn save_and_leave(world: &mut World) {
    world.res_mut::<Ui>().farewell = Some(world.res::<Time>().ticks());
    save(world);
}

fn theme() -> MenuStyle {
    let look = |image: &Image, border: u32, text: u32| {
        ButtonLook::new(Color::TRANSPARENT, Color::hex(text))
            .sprite(Sprite::new(image).nine_slice(border))
    };
    MenuStyle::pixel()
        .font(asset!("../words/letters.otf").fallback(Font::default()), 9.0)
        .padding(7.0, 2.0)
        .gap(2.0)
        .margin(8.0)
        .bars(Color::hex(0x180e20), GOLD)
        .panel(look(asset!("../art/panel.png"), 8, 0xf4e8d8))
        .normal(look(asset!("../art/button.png"), 4, 0xe0d0d8))
        .focused(look(asset!("../art/button_lit.png"), 4, 0xffffff))
        .pressed(look(asset!("../art/button_down.png"), 4, 0xffffff))
        .disabled(look(asset!("../art/slot.png"), 4, 0x80708c))
}

fn rich(message: String) -> Text {
    let icons = ["coin", "key", "ember", "sword", "collar"].into_iter();
    Text::rich(
        message,
        &icons.fold(TextStyles::new().color("gold", GOLD), |all, it| all.icon(it, icon(it))),
    )
}

fn heading(words: String) -> Label {
    Label::new(words).scale(1.35).color(GOLD)
}

fn go(label: String, page: Page) -> MenuButton {
    MenuButton::new(label).on_click(move |world| open(world, page.clone()))
}

fn back(words: &Translations, page: Page) -> MenuButton {
    go(words.get("back"), page).shortcut(Button::Escape).shortcut(PadButton::East)
}

fn pages(
    (ui, phase, hero, options, slots, words): &(
        Ui,
        Mode<Phase>,
        Hero,
        Options,
        Slots,
        Translations,
    ),
) -> Node {
    let home = if *phase.get() == Phase::Playing { Page::Pause } else { Page::None };
    let to_title = go(words.get("to-title"), Page::None).switch_to(Phase::Title);
    let slot = ui.slot.clone();
    let page = match &ui.page {
        Page::None => Node::new(),
        Page::Slots => title::slots(slots, words),
        Page::Erase => title::erase(slot, words),
        Page::Name(name) => title::name_entry(name, words),
        Page::Options => settings::options(options, words, home),
        Page::Keys => settings::keys(words),
        Page::Bag => bag::bag(hero, options, words),
        Page::Shop(wares) => bag::shop(wares, hero, words),
        Page::Talk(talk) => speech::speech(talk, ui.shown, hero, options, words),
        Page::Pause => scene![
            Menu::dialog(),
            LowPass::music(500.0),
            [heading(words.get("pause"))],
            [go(words.get("resume"), Page::None)
                .shortcut(Button::Escape)
                .shortcut(PadButton::Start)],
            [go(words.get("save"), Page::None).on_click(save)],
            [go(words.get("options"), Page::Options)],
            [to_title],
        ],
        Page::Fallen => scene![
            Menu::dialog().backdrop(Color::hex(0x300810).with_alpha(190)),
            LowPass::music(300.0),
            [heading(words.get("fallen"))],
            [MenuButton::new(words.get("retry")).on_click(move |world| world.load_slot(&slot))],
            [to_title],
        ],
        Page::Leave => scene![
            Menu::dialog(),
            [Label::new(words.get("leave-ask"))],
            [MenuButton::new(words.get("yes")).on_click(save_and_leave)],
            [MenuButton::new(words.get("no")).quit()],
            [back(words, ui.interrupted.clone())],
        ],
        Page::Failed(why) => scene![
            Menu::dialog(),
            Layout::new().max_width(300.0),
            [Label::rich(rich(words.format("not-saved", &[("why", why)])))],
            [back(words, if hero.health == 0 { Page::Fallen } else { home })],
        ],
    };
    // Each kind of page is a menu of its own, with its own focus.
    let kind = flipstage::state::Value::of(&ui.page).to_string();
    scene![Transform::IDENTITY.z(2.0), [Key(kind.split([':', '(']).next()), page]]
}

pub fn plugin(world: &mut World) {
    world.insert_resource(Ui::default()).insert_resource(theme());
    world.add_plugin(title::plugin).add_plugin(hud::plugin).add_hud(pages);
    world.add_systems(Update, (speech::type_out, ask_before_leaving));
    world.observe(|on: On<Loaded>, mut ui: ResMut<Ui>| {
        *ui = Ui { slot: on.slot.clone(), ..Ui::default() }
    });
    world.observe(|on: On<SlotFailed>, mut ui: ResMut<Ui>| {
        (ui.page, ui.farewell) = (Page::Failed(on.error.to_string()), None)
    });
    world.observe(|_: On<Clicked>, mut commands: Commands| {
        commands.play_sound(asset!("../art/select.ogg"))
    });
    world.observe(|_: On<Edited>, mut commands: Commands| {
        commands.play_sound(asset!("../art/blip.ogg"))
    });
}

system!(
    fn ask_before_leaving(
        input: Res<Input>,
        phase: Res<Mode<Phase>>,
        hero: Res<Hero>,
        time: Res<Time>,
        mut ui: ResMut<Ui>,
        mut commands: Commands,
    ) {
        // A disk that refuses a save says so in the next tick.
        if ui.farewell.is_some_and(|saved| saved < time.ticks()) {
            commands.insert_resource(Quit);
        }
        if !input.close_requested() {
        } else if *phase.get() == Phase::Playing && hero.health > 0 && ui.page != Page::Leave {
            ui.interrupted = std::mem::replace(&mut ui.page, Page::Leave);
        } else {
            commands.insert_resource(Quit);
        }
    }
);
