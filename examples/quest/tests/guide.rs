//! A player who knows the way, and has one device.

use flipstage::draw::{Space, convert_point, nodes_at};
use flipstage::menu::{self, Locator, Role};
use flipstage::prelude::*;
use flipstage::tiles::CellSet;
use flipstage_golden::Play;

use super::super::Phase;
use super::super::fight::{Actor, Fighter};
use super::super::items::{Hero, Item};
use super::super::level::{Blocks, Place, Stairs, Thing, cell_of};
use super::super::screens::{Page, Ui};
use super::super::story::Story;

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Keys,
    Pad,
    Pointer,
}

pub struct Guide {
    pub play: Play,
    pub device: Device,
}

const KEYS: [(Button, PadButton, Vec2); 4] = [
    (Button::Left, PadButton::Left, Vec2::NEG_X),
    (Button::Right, PadButton::Right, Vec2::X),
    (Button::Down, PadButton::Down, Vec2::NEG_Y),
    (Button::Up, PadButton::Up, Vec2::Y),
];

impl Guide {
    /// From the title to the credits.
    pub fn play_through(&mut self) {
        self.play.ticks(70);
        self.choose("Begin").choose("Tale 1");
        match self.device {
            Device::Keys => "Wren"
                .chars()
                .for_each(|letter| _ = self.play.type_text(&letter.to_string()).ticks(12)),
            _ => ["W", "r", "e", "n"].into_iter().for_each(|letter| _ = self.choose(letter)),
        }
        self.choose("Begin").read();
        self.meet("elder").choose("Who is he?").read().choose("I will.").read();
        self.use_at(39, 25)
            .read()
            .meet("merchant")
            .choose("Show me.")
            .choose("Shield")
            .choose("Back");
        self.meet("child").read().meet("guard").read().take_stairs(Place::Crypt);

        self.meet("cat").read().use_at(40, 4).read().use_at(39, 28).read().use_at(6, 28).read();
        self.use_at(25, 6).read().take_stairs(Place::Village).meet("child").read();
        self.meet("smith").choose("How much?").choose("Silver sword").choose("Back");
        self.open(Button::I, PadButton::North, "Bag")
            .drag("Silver sword", "Old sword")
            .choose("Back");
        self.open(Button::Escape, PadButton::Start, "Pause").choose("Save");
        self.open(Button::Escape, PadButton::Start, "Pause").choose("Leave for the title");
        self.choose("Begin").choose("Tale 1");

        self.take_stairs(Place::Crypt).use_at(21, 21).take_stairs(Place::Depths);
        self.use_at(40, 14).read().use_at(39, 8).read().use_at(21, 11).use_at(24, 15).read();
        self.open(Button::I, PadButton::North, "Bag").use_item("Elixir").choose("Back");
        self.take_stairs(Place::Lair).read();
        self.roam(|it| it.nearest(|kind| matches!(kind, Actor::King | Actor::Ember), 999.0), false);
        self.read().use_at(22, 14).read();
        assert_eq!(*self.play.ticks(420).world().res::<Mode<Phase>>().get(), Phase::Credits);
    }

    fn world(&self) -> &World {
        self.play.world()
    }

    fn page(&self) -> &Page {
        &self.world().res::<Ui>().page
    }

    fn position(&self, entity: Entity) -> Vec2 {
        self.world().get::<Transform>(entity).unwrap().position
    }

    fn hero(&self) -> Entity {
        self.world().named("hero").unwrap()
    }

    fn tap(&mut self, key: Button, button: PadButton) {
        if self.device == Device::Keys {
            self.play.tap(key)
        } else {
            self.play.tap(button)
        };
    }

    /// Moves the focus there by the directions.
    fn focus(&mut self, what: &Locator) {
        for _ in 0..40 {
            let goal = self.play.find(what.clone());
            if goal.is_focused {
                return;
            }
            let own = menu::focused(self.world()).unwrap();
            let (from, to) =
                (convert_point(self.world(), Vec2::ZERO, own, Space::Screen).unwrap(), goal.bounds);
            let way = if (to.min.y..to.max.y).contains(&from.y) { Vec2::X } else { Vec2::Y }
                * (to.center() - from).signum();
            let (key, button, _) = KEYS.into_iter().find(|it| it.2 == way).unwrap();
            self.tap(key, button);
            self.play.ticks(7);
        }
        panic!("the focus does not reach {what}:\n{}", self.play.interface());
    }

    pub fn choose(&mut self, label: &str) -> &mut Self {
        let what = Role::Button.named(label);
        self.play.until(400, |world| menu::find(world, what.clone()).is_ok()).ticks(20);
        if self.device == Device::Pointer {
            self.play.click(what);
        } else {
            self.focus(&what);
            self.play.ticks(12);
            self.tap(Button::Enter, PadButton::South);
        }
        self.play.ticks(2);
        self
    }

    fn open(&mut self, key: Button, button: PadButton, label: &str) -> &mut Self {
        self.hold(Vec2::ZERO);
        if self.device == Device::Pointer {
            _ = self.play.click(label)
        } else {
            self.tap(key, button)
        }
        self.play.ticks(10);
        self
    }

    fn drag(&mut self, from: &str, to: &str) -> &mut Self {
        if self.device != Device::Pointer {
            return self.choose(from).choose(to);
        }
        self.play.drag(from, to).ticks(20);
        self
    }

    /// With keys and pads, the first press picks it up.
    fn use_item(&mut self, label: &str) -> &mut Self {
        if self.device == Device::Pointer {
            self.choose(label)
        } else {
            self.choose(label).choose(label)
        }
    }

    /// Reads on until there is something to answer, or the talk ends.
    fn read(&mut self) -> &mut Self {
        while matches!(self.page(), Page::Talk(_)) && self.play.shows("▶") {
            self.play.ticks(100).assert_usable();
            if self.play.shows("▶") {
                self.choose("▶");
            }
        }
        self.play.ticks(2);
        self
    }

    fn meet(&mut self, who: &str) -> &mut Self {
        let cell = cell_of(self.position(self.world().named(who).unwrap()));
        self.use_at(cell.x, cell.y)
    }

    fn use_at(&mut self, x: i32, y: i32) -> &mut Self {
        let find = move |it: &Self| {
            let mut things =
                it.world().query_filtered::<(Entity, &Transform), With<Thing>>().into_iter();
            things
                .find(|(_, place)| cell_of(place.position) == ivec2(x, y))
                .map(|(entity, _)| entity)
        };
        self.roam(find, true)
    }

    fn take_stairs(&mut self, to: Place) -> &mut Self {
        let from = self.world().res::<Story>().place;
        let find = move |it: &Self| {
            let mut all = it.world().query::<(Entity, &Stairs)>().into_iter();
            all.find(|(_, stairs)| stairs.0 == to && it.world().res::<Story>().place == from)
                .map(|it| it.0)
        };
        self.roam(find, false).play.ticks(40);
        self
    }

    fn nearest(&self, is_wanted: fn(&Actor) -> bool, range: f32) -> Option<Entity> {
        let at = self.position(self.hero());
        let all = self
            .world()
            .query_filtered::<(Entity, &Actor, &Transform), Without<Hidden>>()
            .into_iter();
        let all = all.filter(|(_, kind, it)| is_wanted(kind) && it.position.distance(at) < range);
        all.min_by_key(|(.., it)| it.position.distance(at) as u32).map(|it| it.0)
    }

    /// Makes for a goal until it is gone or a page opens, and deals with foes and coins on the way.
    fn roam(&mut self, goal: impl Fn(&Self) -> Option<Entity>, is_used: bool) -> &mut Self {
        for _ in 0..3_000 {
            assert!(*self.page() != Page::Fallen, "the hero has fallen");
            let Some(goal) = goal(self).filter(|_| *self.page() == Page::None) else {
                self.hold(Vec2::ZERO);
                self.play.ticks(1);
                return self;
            };
            let hero = self.world().res::<Hero>();
            if hero.health <= 4 && hero.has(Item::Potion) {
                self.open(Button::I, PadButton::North, "Bag").use_item("Potion").choose("Back");
            }
            let foe = self
                .nearest(|kind| matches!(kind, Actor::Slime | Actor::Bat | Actor::Skeleton), 44.0);
            let target = foe
                .or(self.nearest(|kind| matches!(kind, Actor::Coin | Actor::Heart), 44.0))
                .unwrap_or(goal);
            self.approach(
                target,
                self.world().has::<Fighter>(target) || (is_used && target == goal),
            );
        }
        panic!("the hero is stuck at {}", cell_of(self.position(self.hero())));
    }

    fn approach(&mut self, target: Entity, acts: bool) {
        let (at, goal, place) =
            (self.position(self.hero()), self.position(target), self.world().res::<Story>().place);
        let blocks = self.world().query_filtered::<&Transform, With<Blocks>>().into_iter();
        let blocked: CellSet =
            blocks.map(|it| cell_of(it.position)).filter(|it| *it != cell_of(goal)).collect();
        let route = place
            .walls()
            .paths()
            .diagonal()
            .blocked_by(&blocked)
            .route_towards(cell_of(at), cell_of(goal));
        let step =
            |count: usize| route.get(count).map_or(goal, |cell| place.walls().cell_center(*cell));
        if self.device == Device::Pointer {
            // A click on anything else would use that.
            let is_other = |it: &Entity| *it != target && self.world().has::<Thing>(*it);
            let is_clear = |point: &Vec2| !nodes_at(self.world(), *point).iter().any(is_other);
            let point = [2, 3, 4, 1, 0].map(step).into_iter().find(is_clear).unwrap();
            let point = convert_point(self.world(), point, Space::World, Space::Screen).unwrap();
            self.play.pointer(point.x, point.y).tap(Button::MouseLeft).ticks(6);
            return;
        }
        let is_near = acts && at.distance(goal) < 21.0;
        let facing = self.world().get::<Fighter>(self.hero()).unwrap().facing;
        if is_near && facing.dot((goal - at).normalize_or(facing)) > 0.8 {
            self.hold(Vec2::ZERO);
            self.tap(Button::Space, PadButton::South);
            self.play.ticks(5);
        } else {
            self.hold(if is_near { goal } else { step(0) } - at);
            self.play.ticks(2);
        }
    }

    /// Holds the nearest of the eight directions.
    fn hold(&mut self, way: Vec2) {
        for (key, button, own) in KEYS {
            let (held, is_wanted) =
                (&self.world().res::<Input>().real().now, own.dot(way.normalize_or_zero()) > 0.38);
            match (
                self.device,
                is_wanted,
                held.held.contains(&key) || held.pads.values().any(|it| it.held.contains(&button)),
            ) {
                (Device::Keys, true, false) => self.play.press(key),
                (Device::Keys, false, true) => self.play.release(key),
                (Device::Pad, true, false) => self.play.press(button),
                (Device::Pad, false, true) => self.play.release(button),
                _ => continue,
            };
        }
    }
}
