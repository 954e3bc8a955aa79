//! The shadows of a level, whose colliders are on the nodes below it.

use std::collections::BTreeMap;
use std::iter::successors;

use flipstage_core::draw::raster::Item;
use flipstage_core::draw::{Easel, Geometry, Path};
use flipstage_core::ecs::{Commands, Component, Entity, Has, On, Parent, Query, Remove, World};
use flipstage_core::math::{Affine2, Mat2, Vec2, vec2};
use flipstage_core::transform::{Transform, WorldTransform};
use flipstage_physics::{Body, BodyKind, Character, Collider, Outline};
use flipstage_tiles::TileMap;

use super::shadow::geometry;
use super::{CastsShadow, Light};

/// The part of a node's space in which something can cast a shadow that is seen.
#[derive(Clone, Copy)]
struct Scope {
    center: Vec2,
    radius: f32,
}

/// Marks a caster that has lost a collider below it, and so is a level even if that was its last.
#[derive(Component, Clone)]
struct HadWalls;

pub(super) fn note_loss(
    on: On<'_, Remove<Collider>>,
    nodes: Query<'_, (Option<&Parent>, Has<CastsShadow>)>,
    mut commands: Commands<'_>,
) {
    let line = successors(Some(on.entity()), |node| nodes.get(*node)?.0.map(Parent::entity));
    for level in line.filter(|node| nodes.get(*node).is_some_and(|(_, casts)| casts)) {
        commands.queue(move |world| _ = world.insert_new(level, HadWalls));
    }
}

/// Casts by the solid colliders below a node, but for those of what walks, is loose or casts by
/// itself. Returns whether it is a level at all.
pub(super) fn paint(world: &World, level: Entity, easel: &mut Easel<'_>) -> bool {
    let (mut is_level, mut waiting) = (world.has::<HadWalls>(level), vec![(level, easel.place())]);
    let seen = Scope::of_frame(world, easel);
    while let Some((parent, place)) = waiting.pop() {
        is_level |= world.get::<TileMap>(parent).is_some_and(TileMap::may_collide);
        let (scope, mut borders) = (seen.within(place), Vec::new());
        let mut cast = |geometry| easel.item(place, Item::Shadow(Box::new(geometry)));
        for child in world.children(parent) {
            if !is_scenery(world, child) {
                is_level |= world.has::<Body>(child);
                continue;
            }
            let local = world.get::<Transform>(child).copied().unwrap_or_default().affine();
            waiting.extend(world.children(child).next().map(|_| (child, place * local)));
            is_level |= world.get::<TileMap>(child).is_some_and(TileMap::may_collide);
            let Some(collider) = world.get::<Collider>(child).filter(|it| !it.is_sensor) else {
                continue;
            };
            is_level = true;
            if local.translation.distance(scope.center)
                > scope.radius + collider.reach(local.matrix2)
            {
                continue;
            }
            let outlines = collider.outlines_at(local);
            if collider.is_ground() {
                borders.extend(outlines);
            } else {
                outlines.iter().map(geometry).for_each(&mut cast);
            }
        }
        if !borders.is_empty() && scope.radius.is_finite() {
            cast(scope.enclose(borders));
        }
    }
    is_level
}

fn is_scenery(world: &World, entity: Entity) -> bool {
    world.get::<Body>(entity).is_none_or(|body| body.kind != BodyKind::Dynamic)
        && world.get::<Character>(entity).is_none()
        && world.get::<CastsShadow>(entity).is_none()
}

impl Scope {
    /// In the frame's pixels. Twice the reach of the widest light leaves room for effects.
    fn of_frame(world: &World, easel: &Easel<'_>) -> Self {
        let reaches = world.query::<(Entity, &Light)>().into_iter().map(|(entity, light)| {
            light.radius * stretch(WorldTransform::of(world, entity).affine().matrix2)
        });
        let reach = reaches.fold(0.0, f32::max) * stretch(easel.space().matrix2).max(1.0);
        let window = easel.pixel_bounds();
        Self { center: window.center(), radius: window.size().length() + 2.0 * reach }
    }

    fn within(self, place: Affine2) -> Self {
        let inverse = place.inverse();
        let center = inverse.transform_point2(self.center);
        Self { center, radius: self.radius * stretch(inverse.matrix2) }
    }

    /// Borders of ground as loops, of which only the sides that face away from a light cast.
    fn enclose(self, borders: Vec<Outline>) -> Geometry {
        // The loops are taken to have their inside on the left if their total area is positive.
        let far =
            [vec2(1.0, 0.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|way| self.beyond(way, 64.0));
        let mut path = Path::new(far[0]).line_to(far[1]).line_to(far[2]).close();
        for Outline { mut points, mut is_closed, .. } in join(borders) {
            let ends = [points[points.len() - 1], points[0]].map(|end| end - self.center);
            // A border that leaves the scope comes back around the outside.
            if !is_closed && ends.iter().all(|end| end.length() > self.radius) {
                let [last, first] = ends.map(Vec2::normalize);
                let between = (last + first).normalize_or(last.perp());
                points.extend([last, between, first].map(|way| self.beyond(way, 2.0)));
                is_closed = true;
            }
            path = points[1..].iter().copied().fold(path.move_to(points[0]), Path::line_to);
            path = if is_closed { path.close() } else { path };
        }
        Geometry::path(path)
    }

    fn beyond(self, way: Vec2, radii: f32) -> Vec2 {
        self.center + way * (self.radius * radii)
    }
}

/// Joins the open borders where one starts at the end of another, as those of a map's chunks do.
fn join(borders: Vec<Outline>) -> Vec<Outline> {
    let key = |point: Vec2| (point + 0.0).to_array().map(f32::to_bits);
    let (mut joined, open): (Vec<_>, Vec<_>) = borders.into_iter().partition(|it| it.is_closed);
    let mut surplus: BTreeMap<[u32; 2], i32> = BTreeMap::new();
    let mut starting: BTreeMap<[u32; 2], Vec<Outline>> = BTreeMap::new();
    for line in open {
        *surplus.entry(key(line.points[0])).or_default() += 1;
        *surplus.entry(key(line.points[line.points.len() - 1])).or_default() -= 1;
        starting.entry(key(line.points[0])).or_default().push(line);
    }
    // Lines that nothing leads to go first, or one would be entered in its middle.
    let loose = surplus.iter().flat_map(|(start, count)| (0..*count).map(move |_| start));
    for start in loose.chain(surplus.keys()) {
        let mut take = |start: [u32; 2]| starting.get_mut(&start)?.pop();
        let Some(mut line) = take(*start) else { continue };
        while let Some(next) = take(key(line.points[line.points.len() - 1])) {
            line.points.extend(&next.points[1..]);
        }
        line.is_closed = line.points.first() == line.points.last();
        joined.push(line);
    }
    joined
}

/// No less than the most that a length is multiplied by.
fn stretch(matrix: Mat2) -> f32 {
    vec2(matrix.x_axis.length(), matrix.y_axis.length()).length()
}
