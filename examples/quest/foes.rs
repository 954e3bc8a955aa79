//! How foes find the hero, and what the king does.

use flipstage::prelude::*;
use flipstage::tiles::Fog;

use super::fight::{Actor, Fighter, KINGS_HEALTH, actor, put};
use super::hero::{Errand, blocked};
use super::level::{Blocks, Memory, cell_of, is_running};
use super::story::Story;

pub fn plugin(world: &mut World) {
    world
        .add_systems(Update, (chase, reign, fizzle).run_if(is_running))
        .add_systems(PostUpdate, lurk);
}

system!(
    /// One search from the hero serves them all.
    fn chase(
        foes: Query<
            (&Actor, &mut Fighter, &mut Velocity, &Transform, &mut Sprite),
            Without<Errand>,
        >,
        hero: Query<&Transform, With<Errand>>,
        blocks: Query<&Transform, With<Blocks>>,
        story: Res<Story>,
        memory: Res<Memory>,
    ) -> SystemResult {
        let (walls, hero, blocked) =
            (story.place.walls(), hero.single()?.position, blocked(&blocks));
        let to_hero = walls.paths().diagonal().blocked_by(&blocked).distances(cell_of(hero), 9);
        for (kind, fighter, velocity, place, sprite) in foes {
            let (at, time) = (place.position, memory.ticks as f32 / 60.0);
            let next = to_hero.next(cell_of(at)).map(|cell| walls.cell_center(cell));
            let goal = next.or((at.distance(hero) < 24.0).then_some(hero));
            let whim = Vec2::from_angle(TAU * Noise::new(3).at_3d(at / 90.0, time / 2.0));
            let way = goal.map_or(whim * 0.3, |goal| (goal - at).normalize_or_zero());
            let wish = match kind {
                Actor::Slime => way * 56.0 * math::sin(time * 5.0).max(0.0),
                Actor::Bat => (way + whim * 0.7) * 42.0,
                Actor::King if fighter.rest < 40 => Vec2::ZERO,
                _ => way * 34.0,
            };
            fighter.walk(velocity, wish);
            sprite.flip_x = fighter.facing.x < 0.0;
        }
        Ok(())
    }

    /// The king stops, and casts a ring of orbs. Once he is half beaten, he casts more and calls a slime.
    #[each]
    fn reign(
        kind: &Actor,
        king: &mut Fighter,
        place: &Transform,
        animation: &mut Animation,
        mut commands: Commands,
    ) {
        if *kind != Actor::King {
            return;
        }
        animation.play(if king.rest < 40 { "cast" } else { "idle" });
        if king.rest == 0 {
            let (at, is_angry, turn) =
                (place.position, king.health < KINGS_HEALTH / 2, king.facing.to_angle());
            let count = if is_angry { 12 } else { 8 };
            king.rest = if is_angry { 130 } else { 170 };
            commands.play_sound(asset!("art/cast.ogg").at(at));
            commands.queue(move |world| {
                for way in
                    (0..count).map(|it| Vec2::from_angle(turn + TAU * it as f32 / count as f32))
                {
                    put(
                        world,
                        at + way * 26.0,
                        scene![actor(&Actor::Orb), Velocity::from(way * 62.0)],
                    );
                }
                if is_angry && world.query::<&Fighter>().count() < 5 {
                    put(world, at, actor(&Actor::Slime));
                }
            });
        }
    }

    #[each]
    fn fizzle(
        entity: Entity,
        kind: &Actor,
        place: &Transform,
        story: Res<Story>,
        mut commands: Commands,
    ) {
        let cell = cell_of(place.position);
        if *kind == Actor::Orb && story.place.walls().get(cell).is_some_and(|tile| tile.id() == 1) {
            commands.despawn(entity);
        }
    }

    /// What moves shows only where the hero can see it.
    #[each(With<Actor>)]
    fn lurk(
        entity: Entity,
        place: &Transform,
        hidden: Option<&Hidden>,
        fog: Query<&Fog>,
        mut commands: Commands,
    ) {
        match (fog.iter().all(|fog| fog.visible.contains(cell_of(place.position))), hidden) {
            (true, Some(_)) => commands.remove::<Hidden>(entity),
            (false, None) => commands.insert(entity, Hidden),
            _ => {}
        }
    }
);
