//! All that moves, how it looks, and what happens when it meets a sword or the hero.

use flipstage::impact::{Flash, HitStop, Shake};
use flipstage::prelude::*;
use serde::{Deserialize, Serialize};

use super::hero::Errand;
use super::items::{Hero, Item, icon};
use super::level::{Memory, Thing, glow, is_running, marker, standing, thing};
use super::screens::{Page, open};
use super::story::{Chapter, Story, finish, say};

/// How far a sword and a hand reach.
pub const REACH: f32 = 24.0;
pub const KINGS_HEALTH: u32 = 60;
/// Actors bump into the level, and pass through each other.
const ACTORS: Layers = Layers::one(1);

/// A slot stores this, and [`actor`] makes the rest again.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Persistent)]
pub enum Actor {
    Hero,
    Slime,
    Bat,
    Skeleton,
    King,
    Orb,
    Coin,
    Heart,
    Ember,
}

/// Times are in ticks.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Fighter {
    pub health: u32,
    pub facing: Vec2,
    /// Until it can attack again.
    pub rest: u32,
    /// Until it can be hurt again, and until a blow no longer carries it.
    guard: u32,
    reel: u32,
    /// The cell that a foe of the level began in.
    home: Option<IVec2>,
}

impl Fighter {
    pub fn walk(&mut self, velocity: &mut Velocity, wish: Vec2) {
        if self.reel == 0 {
            (*velocity, self.facing) = (wish.into(), wish.normalize_or(self.facing));
        }
    }
}

#[derive(Event, Clone)]
pub struct Strike {
    pub at: Vec2,
    pub way: Vec2,
}

pub fn actor(kind: &Actor) -> Node {
    let walker = |health: u32| {
        let fighter = Fighter { health, facing: Vec2::NEG_Y, ..Fighter::default() };
        scene![
            fighter,
            Character::new(),
            Collider::circle(5.0).layers(ACTORS).collides_with(!ACTORS)
        ]
    };
    let foe = |clip: &str, health: u32| {
        scene![standing(asset!("art/foes.aseprite"), clip), walker(health), Pointable]
    };
    let rest = match kind {
        Actor::Hero => {
            let look = standing(asset!("art/hero.aseprite"), "idle_down");
            scene![
                look,
                walker(0),
                Name::new("hero"),
                flipstage::sound::Ear,
                [glow(96.0, 0xb09060)],
                [marker(Color::WHITE)]
            ]
        }
        Actor::Slime => foe("slime", 4),
        Actor::Bat => foe("bat", 3),
        Actor::Skeleton => foe("skeleton", 7),
        Actor::King => scene![
            foe("slime", KINGS_HEALTH),
            standing(asset!("art/king.aseprite"), "idle"),
            Name::new("king")
        ],
        Actor::Orb => scene![thing("orb"), Body::kinematic(), LightLayers::UNLIT],
        Actor::Coin => thing("coin"),
        Actor::Heart => thing("heart"),
        Actor::Ember => scene![icon("ember"), [glow(90.0, 0xff8030)]],
    };
    scene![*kind, rest]
}

pub fn foe(kind: &str, home: IVec2) -> Node {
    let node = actor(&match kind {
        "bat" => Actor::Bat,
        "skeleton" => Actor::Skeleton,
        "king" => Actor::King,
        _ => Actor::Slime,
    });
    let fighter = node.get::<Fighter>().cloned().unwrap_or_default();
    node.with(Fighter { home: Some(home), ..fighter })
}

/// Adds to what stands in the level.
pub fn put(world: &mut World, at: Vec2, node: Node) {
    if let Some(things) = world.named("things") {
        _ = world.spawn_child(things, scene![Transform::at(at), node]);
    }
}

fn burst(color: u32) -> Node {
    let bits = Emitter::new().rects(2.0, 2.0).color(Color::hex(color)).burst(12);
    scene![bits.lifetime(0.15..0.4).speed(25.0..80.0).then_despawn(), LightLayers::UNLIT]
}

fn drop_loot(world: &mut World, at: Vec2, coins: u32) {
    let has_heart = world.res_mut::<Rng>().chance(0.25);
    for kind in (0..coins).map(|_| Actor::Coin).chain(has_heart.then_some(Actor::Heart)) {
        let aside = Vec2::from_angle(world.res_mut::<Rng>().range(0.0..TAU)) * 4.0;
        put(world, at + aside, actor(&kind));
    }
}

/// The nodes with a `T` whose positions pass a test, in an order that a load keeps.
fn near<T: Component>(world: &World, test: impl Fn(Vec2) -> bool) -> Vec<(Entity, Vec2, T)> {
    let all = world
        .query::<(Entity, &Transform, &T)>()
        .into_iter()
        .filter(|(_, it, _)| test(it.position));
    let mut all: Vec<_> =
        all.map(|(entity, place, it)| (entity, place.position, it.clone())).collect();
    all.sort_by_key(|(entity, ..)| world.spawn_order(*entity));
    all
}

fn strike(world: &mut World, Strike { at, way }: Strike) -> SystemResult {
    let (sheet, turn) = (
        asset!("art/slash.aseprite"),
        Transform::at(at + way * 9.0).rotated(way.to_angle()).z(0.5),
    );
    let swipe =
        scene![sheet.sprite(0), Animation::new(sheet, "slash").once(), turn, LightLayers::UNLIT];
    put(world, at, scene![swipe, Action::wait(0.2).then(Action::despawn())]);
    world.play_sound(asset!("art/swing.ogg"));
    let is_hit = |point: Vec2| point.distance(at + way * 8.0) < REACH - 6.0;
    for (pot, at, _) in
        near::<Thing>(world, is_hit).into_iter().filter(|(.., it)| matches!(it, Thing::Pot))
    {
        world.play_sound(asset!("art/hit.ogg").pitch(1.5).at(at));
        finish(world, pot, burst(0xd89858));
        drop_loot(world, at, 2);
    }
    for (foe, spot, kind) in near::<Actor>(world, is_hit) {
        let Some(mut fighter) = world.get::<Fighter>(foe).cloned().filter(|_| kind != Actor::Hero)
        else {
            continue;
        };
        (fighter.health, fighter.reel) =
            (fighter.health.saturating_sub(world.res::<Hero>().strength()), 10);
        let push = (spot - at).normalize_or(way) * if kind == Actor::King { 30.0 } else { 130.0 };
        world.play_sound(asset!("art/hit.ogg").at(spot));
        world.trigger(HitStop::new(0.05));
        world.trigger_at(foe, Flash::new(Color::WHITE, 0.2));
        if fighter.health > 0 {
            world.insert(foe, (fighter, Velocity::from(push)))?;
            continue;
        }
        let place = world.res::<Story>().place as usize;
        world.res_mut::<Memory>().done[place].extend(fighter.home.filter(|_| kind != Actor::King));
        world.despawn(foe)?;
        put(world, spot, burst(0xe8d8f8));
        drop_loot(world, spot, if kind == Actor::Skeleton { 6 } else { 3 });
        if kind == Actor::King {
            world.trigger(Shake::new(6.0, 1.0));
            put(world, spot, actor(&Actor::Ember));
        }
    }
    Ok(())
}

/// What the hero walks into, or is caught by.
fn collide(world: &mut World) -> SystemResult {
    let (hero, at) = world
        .query_filtered::<(Entity, &Transform), With<Errand>>()
        .single()
        .map(|(it, at)| (it, at.position))?;
    for (other, spot, kind) in near::<Actor>(world, |point| point.distance(at) < 11.0) {
        let own = world.res_mut::<Hero>();
        match kind {
            Actor::Hero => continue,
            Actor::Coin => own.coins += 1 + u32::from(own.wears(Item::Collar)),
            Actor::Heart => own.heal(2),
            Actor::Ember => {
                // With a full bag, he carries it in his hand.
                own.take(Item::Ember);
                world.res_mut::<Story>().chapter = Chapter::Lantern;
                say(world, "hero-ember");
            }
            _ => {
                hurt(world, hero, (at - spot).normalize_or(Vec2::NEG_Y))?;
                continue;
            }
        }
        world.play_sound(asset!("art/coin.ogg"));
        world.despawn(other)?;
    }
    Ok(())
}

fn hurt(world: &mut World, hero: Entity, way: Vec2) -> SystemResult {
    let Some(fighter) = world.get_mut::<Fighter>(hero).filter(|it| it.guard == 0) else {
        return Ok(());
    };
    (fighter.guard, fighter.reel) = (70, 8);
    world.insert(hero, Velocity::from(way * 140.0))?;
    world.play_sound(asset!("art/hurt.ogg"));
    world.trigger(Shake::new(3.0, 0.25));
    world.trigger_at(hero, Flash::new(Color::RED, 0.6));
    world.res_mut::<Window>().rumble(0.6, 0.2);
    let own = world.res_mut::<Hero>();
    own.health = own.health.saturating_sub(if own.wears(Item::Shield) { 1 } else { 2 });
    if own.health == 0 {
        open(world, Page::Fallen);
    }
    Ok(())
}

pub fn plugin(world: &mut World) {
    world.add_systems(Update, (recover, collide).run_if(is_running));
    world.observe(|on: On<Strike>, mut commands: Commands| {
        let blow = Strike::clone(&on);
        commands.queue(move |world| _ = strike(world, blow));
    });
}

system!(
    #[each]
    fn recover(fighter: &mut Fighter) {
        for ticks in [&mut fighter.rest, &mut fighter.guard, &mut fighter.reel] {
            *ticks = ticks.saturating_sub(1);
        }
    }
);
