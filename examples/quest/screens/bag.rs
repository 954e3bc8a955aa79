//! The bag and the shops.

use flipstage::menu::*;
use flipstage::prelude::*;

use super::super::items::{Hero, Item, WORN, icon};
use super::super::options::Options;
use super::hud::{bag_button, hearts, purse};
use super::{Page, back, heading, rich};

#[derive(Component, Clone)]
struct Slot(usize);

fn tooltip(item: Item, words: &Translations) -> Tooltip {
    let id = item.id();
    Tooltip::rich(rich(format!(
        "<gold>{}</gold>\n{}",
        words.get(id),
        words.get(&format!("{id}.about"))
    )))
}

pub fn bag(hero: &Hero, options: &Options, words: &Translations) -> Node {
    let slot = |index: usize| {
        let item = hero.bag[index];
        scene![
            MenuButton::new(words.get(item.map_or("empty", Item::id)))
                .on_click(move |world| world.res_mut::<Hero>().use_slot(index)),
            Name::new(format!("slot {index}")),
            Menu::row().padding(4.0),
            Layout::size(24.0, 24.0),
            Slot(index),
            DropTarget::new(move |world, from: Slot| world
                .res_mut::<Hero>()
                .bag
                .swap(from.0, index)),
            if let Some(item) = item {
                Draggable::new(icon(item.id()));
                tooltip(item, words);
                [icon(item.id())]
            },
        ]
    };
    scene![
        Menu::dialog().gap(4.0),
        [heading(words.get("bag"))],
        [Menu::row().gap(12.0), [hearts(hero)], [purse(hero, words)]],
        [
            Menu::row().gap(6.0),
            [Label::new(words.get("worn"))],
            [Menu::row(), ..(0..WORN).map(slot)]
        ],
        [Menu::grid(5), ..(WORN..hero.bag.len()).map(slot)],
        [Label::new(words.get("bag-hint")).scale(0.8), Layout::new().max_width(120.0)],
        [bag_button(back(words, Page::None), options)],
    ]
}

pub fn shop(wares: &[(Item, u32)], hero: &Hero, words: &Translations) -> Node {
    let can_buy = |hero: &Hero, item: Item, price: u32| {
        let is_sold_out = matches!(item, Item::Shield | Item::SilverSword) && hero.has(item);
        hero.coins >= price && hero.has_room() && !is_sold_out
    };
    let ware = |&(item, price): &(Item, u32)| {
        let buy = move |world: &mut World| {
            let hero = world.res_mut::<Hero>();
            if can_buy(hero, item, price) && hero.take(item) {
                hero.coins -= price;
                world.play_sound(asset!("../art/coin.ogg"));
            }
        };
        scene![
            MenuButton::new(words.get(item.id())).enabled(can_buy(hero, item, price)).on_click(buy),
            Menu::row().gap(6.0),
            Layout::new().width(160.0),
            tooltip(item, words),
            [icon(item.id())],
            [Label::new(words.get(item.id())).align(Align::Left), Layout::new().grow()],
            [Label::rich(rich(words.format("purse", &[("coins", &price)])))],
        ]
    };
    scene![
        Menu::dialog(),
        [heading(words.get("shop"))],
        [purse(hero, words)],
        ..wares.iter().map(ware),
        [back(words, Page::None)],
    ]
}
