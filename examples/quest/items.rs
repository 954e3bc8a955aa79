//! What the hero owns.

use flipstage::prelude::{Component, Sprite, State, asset};
use serde::{Deserialize, Serialize};

/// The first slots of the bag, whose things take effect.
pub const WORN: usize = 3;

#[derive(State, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Potion,
    Elixir,
    Sword,
    SilverSword,
    Shield,
    Boots,
    Collar,
    Key,
    Ember,
}

use Item::*;

impl Item {
    pub const ALL: [Self; 9] =
        [Potion, Elixir, Sword, SilverSword, Shield, Boots, Collar, Key, Ember];

    /// Its name in the levels, the icons and the translations.
    pub fn id(self) -> &'static str {
        ["potion", "elixir", "sword", "silver_sword", "shield", "boots", "collar", "key", "ember"]
            [self as usize]
    }

    fn is_gear(self) -> bool {
        matches!(self, Sword | SilverSword | Shield | Boots | Collar)
    }
}

pub fn icon(name: &str) -> Sprite {
    asset!("art/items.aseprite").sprite_named(name)
}

/// What goes along from level to level. Health counts half hearts.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Hero {
    pub name: String,
    pub health: u32,
    pub most_health: u32,
    pub coins: u32,
    pub bag: [Option<Item>; 13],
}

impl Hero {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), health: 10, most_health: 10, coins: 12, bag: [None; 13] }
    }

    pub fn wears(&self, item: Item) -> bool {
        self.bag[..WORN].contains(&Some(item))
    }

    pub fn has(&self, item: Item) -> bool {
        self.bag.contains(&Some(item))
    }

    pub fn has_room(&self) -> bool {
        self.bag[WORN..].contains(&None)
    }

    /// Gear is worn if it can be. Returns whether there was room.
    pub fn take(&mut self, item: Item) -> bool {
        let mut slots = self.bag.iter_mut().skip(if item.is_gear() { 0 } else { WORN });
        slots.find(|slot| slot.is_none()).map(|slot| *slot = Some(item)).is_some()
    }

    /// Returns whether there was one.
    pub fn spend(&mut self, item: Item) -> bool {
        self.bag.iter_mut().find(|slot| **slot == Some(item)).and_then(Option::take).is_some()
    }

    pub fn heal(&mut self, halves: u32) {
        self.health = (self.health + halves).min(self.most_health);
    }

    pub fn strength(&self) -> u32 {
        if self.wears(SilverSword) { 3 } else { 1 + u32::from(self.wears(Sword)) }
    }

    /// Drinks it, puts it on or takes it off.
    pub fn use_slot(&mut self, slot: usize) {
        match self.bag[slot] {
            // Nothing else makes room in a bag that is full of them.
            Some(Potion) if self.health < self.most_health || !self.has_room() => {
                self.bag[slot] = None;
                self.heal(6);
            }
            Some(Elixir) => {
                (self.bag[slot], self.most_health) = (None, self.most_health + 2);
                self.health = self.most_health;
            }
            Some(item) if item.is_gear() => {
                let mut others = if slot < WORN { WORN..self.bag.len() } else { 0..WORN };
                let free = others.find(|it| self.bag[*it].is_none());
                self.bag.swap(slot, free.unwrap_or(if slot < WORN { slot } else { 0 }));
            }
            _ => {}
        }
    }
}
