//! Steering the hero: by keys and sticks, or by pointing at where to go and what to do.

use flipstage::pointer::{PointerDrag, PointerPress};
use flipstage::prelude::*;
use flipstage::tiles::CellSet;
use serde::{Deserialize, Serialize};

use super::fight::{Fighter, REACH, Strike};
use super::items::{Hero, Item};
use super::level::{Blocks, Stairs, Thing, cell_of, is_running, travel};
use super::options::Act;
use super::story::{Story, touch};

/// What the pointer has sent the hero to. Only the hero has one.
#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    None,
    Go(Vec2),
    /// A thing to use, by its cell, which a load leaves as it is.
    Use(IVec2),
    Fight(Entity),
}

pub fn plugin(world: &mut World) {
    world.observe(point);
    world.observe(lead);
    world.add_systems(Update, (steer, pose, climb).run_if(is_running));
}

pub fn blocked(blocks: &Query<&Transform, With<Blocks>>) -> CellSet {
    blocks.iter().map(|place| cell_of(place.position)).collect()
}

system!(
    fn point(
        on: On<PointerPress>,
        targets: Query<(&Transform, Has<Fighter>, Has<Thing>)>,
        errands: Query<&mut Errand>,
    ) {
        for errand in errands {
            *errand = match targets.get(on.entity()) {
                Some((_, true, _)) => Errand::Fight(on.entity()),
                Some((place, _, true)) => Errand::Use(cell_of(place.position)),
                _ => Errand::Go(on.position),
            };
        }
    }

    fn lead(
        on: On<PointerDrag>,
        errands: Query<&mut Errand>,
        aims: Query<(), Or<(With<Fighter>, With<Thing>)>>,
    ) {
        for errand in errands.into_iter().filter(|_| !aims.contains(on.entity())) {
            *errand = Errand::Go(on.position);
        }
    }

    #[each]
    fn steer(
        errand: &mut Errand,
        fighter: &mut Fighter,
        velocity: &mut Velocity,
        place: &Transform,
        foes: Query<&Transform, With<Pointable>>,
        things: Query<(Entity, &Transform, &Thing)>,
        blocks: Query<&Transform, With<Blocks>>,
        controls: Res<Controls<Act>>,
        hero: Res<Hero>,
        story: Res<Story>,
        mut commands: Commands,
    ) {
        let (at, walls) = (place.position, story.place.walls());
        let (mut way, mut acts) = (controls.vector(Act::Walk), controls.just_pressed(Act::Use));
        let goal = match *errand {
            _ if way != Vec2::ZERO || acts => None,
            Errand::None => None,
            Errand::Go(point) => Some(point),
            Errand::Use(cell) => Some(walls.cell_center(cell)),
            Errand::Fight(foe) => foes.get(foe).map(|it| it.position),
        };
        let mut goes_on = false;
        if let Some(goal) = goal {
            let is_in_reach = !matches!(errand, Errand::Go(_)) && at.distance(goal) < REACH - 2.0;
            if is_in_reach {
                (fighter.facing, acts) = ((goal - at).normalize_or(fighter.facing), true);
                goes_on = matches!(errand, Errand::Fight(_));
            } else {
                let (mut blocked, from) = (blocked(&blocks), cell_of(at));
                if let Errand::Use(cell) = *errand {
                    blocked.remove(cell);
                }
                let paths = walls
                    .paths()
                    .diagonal()
                    .blocked_by(&blocked)
                    .within(story.place.map().bounds());
                let next = paths
                    .route_towards(from, cell_of(goal))
                    .first()
                    .map(|it| walls.cell_center(*it));
                // In the last cell he keeps clear of its sides, which may be walls.
                let middle = walls.cell_center(from);
                let left = next.unwrap_or(goal.clamp(middle - 3.0, middle + 3.0)) - at;
                if left.length() > 2.0 {
                    (way, goes_on) = (left.normalize(), true);
                }
            }
        }
        if !goes_on {
            *errand = Errand::None;
        }
        fighter.walk(velocity, way * if hero.wears(Item::Boots) { 88.0 } else { 68.0 });
        if acts {
            let hand = at + fighter.facing * 10.0;
            let near = things.iter().filter(|(_, it, _)| it.position.distance(hand) < 14.0);
            match near.min_by_key(|(_, it, _)| {
                (it.position.distance(hand) as u32, cell_of(it.position).to_array())
            }) {
                Some((entity, _, thing)) if !matches!(thing, Thing::Pot) && !goes_on => {
                    commands.queue(move |world| touch(world, entity))
                }
                _ if fighter.rest == 0 => {
                    fighter.rest = 20;
                    commands.trigger(Strike { at, way: fighter.facing });
                }
                _ => {}
            }
        }
    }

    #[each(With<Errand>)]
    fn pose(
        fighter: &Fighter,
        velocity: &Velocity,
        animation: &mut Animation,
        sprite: &mut Sprite,
    ) {
        let Vec2 { x, y } = fighter.facing;
        let side = if x.abs() > y.abs() - 0.1 {
            "side"
        } else if y > 0.0 {
            "up"
        } else {
            "down"
        };
        animation.play(&format!(
            "{}_{side}",
            if velocity.linear().length() > 5.0 { "walk" } else { "idle" }
        ));
        sprite.flip_x = side == "side" && x < 0.0;
    }

    #[each(With<Errand>)]
    fn climb(
        place: &Transform,
        stairs: Query<(&Stairs, &Transform)>,
        story: Res<Story>,
        mut commands: Commands,
    ) {
        if let Some((&Stairs(to), _)) =
            stairs.iter().find(|(_, it)| cell_of(it.position) == cell_of(place.position))
        {
            let from = story.place;
            commands.queue(move |world| travel(world, to, Some(from)));
        }
    }
);
