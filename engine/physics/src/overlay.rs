//! Drawing what physics sees.

use flipstage_core::Error;
use flipstage_core::draw::raster::{Entry, Item, Shape};
use flipstage_core::draw::{Color, DisplayList, Geometry, Hud, Text, screen_to_world};
use flipstage_core::ecs::{Component, Entity, Name, World};
use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::transform::WorldTransform;

use super::{Body, BodyKind, Collider, Simulation};

const AWAKE: Color = Color::hex(0x50f070);
const ASLEEP: Color = Color::hex(0x9098a8);
const KINEMATIC: Color = Color::hex(0x58b8ff);
const FIXED: Color = Color::hex(0xf0f0f0);
const SENSOR: Color = Color::hex(0xffe040);
const CONTACT: Color = Color::hex(0xff4040);
const JOINT: Color = Color::hex(0xff70ff);

/// The resource that draws colliders, contacts, joints and names over every frame, golden ones too.
/// In the window of a dev build, F8 does that without it.
///
/// | Colour | Is |
/// |---|---|
/// | Green, grey | A collider of a dynamic body that is awake, or asleep |
/// | Blue, white | One of a kinematic body; any other solid one |
/// | Yellow | A sensor |
/// | Red | A contact's point and normal |
/// | Pink | A joint's anchors |
///
/// ```
/// use flipstage::prelude::*;
///
/// let game = Game::new("inspected", 64, 64).resource(PhysicsOverlay::default().names(false));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhysicsOverlay {
    /// Whether it shows the colliders.
    pub colliders: bool,
    /// Whether it shows the contacts.
    pub contacts: bool,
    /// Whether it shows the joints.
    pub joints: bool,
    /// Whether it shows the names of the nodes in the world.
    pub names: bool,
}

impl PhysicsOverlay {
    /// Sets [`names`](field@Self::names).
    #[must_use]
    pub const fn names(self, names: bool) -> Self {
        Self { names, ..self }
    }

    /// The game's own overlay, or else the whole of one for a developer who asks.
    pub(crate) fn add(world: &World, list: &mut DisplayList, is_asked: bool) -> Result<(), Error> {
        let overlay = world.get_res::<Self>().copied().or(is_asked.then(Self::default));
        overlay.map_or(Ok(()), |overlay| overlay.draw(world, list))
    }

    fn draw(self, world: &World, list: &mut DisplayList) -> Result<(), Error> {
        let size = vec2(list.width() as f32, list.height() as f32);
        let to_frame = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, size / 2.0);
        let mut pen = Pen { list, size, to_frame: to_frame * screen_to_world(world)?.inverse() };
        let simulation = world.res::<Simulation>();
        if self.colliders {
            pen.colliders(world, simulation);
        }
        for (owner, ends) in simulation.joint_anchors().filter(|_| self.joints) {
            let ends = ends.map(|end| pen.to_frame.transform_point2(end));
            pen.line(owner, ends.into(), false, JOINT);
            ends.into_iter().for_each(|end| pen.dot(owner, end, JOINT));
        }
        for contact in simulation.all_contacts().filter(|_| self.contacts) {
            let point = pen.to_frame.transform_point2(contact.point);
            let normal = pen.to_frame.transform_vector2(contact.normal).normalize() * 5.0;
            pen.line(contact.collider, vec![point - normal, point + normal], false, CONTACT);
            pen.dot(contact.collider, point, CONTACT);
        }
        if self.names {
            pen.names(world);
        }
        Ok(())
    }
}

impl Default for PhysicsOverlay {
    fn default() -> Self {
        Self { colliders: true, contacts: true, joints: true, names: true }
    }
}

/// Draws in frame pixels, so that lines are as thin at any zoom.
struct Pen<'a> {
    list: &'a mut DisplayList,
    size: Vec2,
    to_frame: Affine2,
}

impl Pen<'_> {
    fn colliders(&mut self, world: &World, simulation: &Simulation) {
        for (entity, collider) in world.query::<(Entity, &Collider)>() {
            let body =
                line_of(world, entity).find_map(|node| Some((node, world.get::<Body>(node)?.kind)));
            let color = match body {
                _ if collider.is_sensor => SENSOR,
                Some((body, BodyKind::Dynamic)) if simulation.is_asleep(body) => ASLEEP,
                Some((_, BodyKind::Dynamic)) => AWAKE,
                Some((_, BodyKind::Kinematic)) => KINEMATIC,
                Some((_, BodyKind::Fixed)) | None => FIXED,
            };
            let place = self.to_frame * WorldTransform::of(world, entity).affine();
            for outline in collider.outlines() {
                let points = outline.points.iter().map(|point| place.transform_point2(*point));
                self.line(entity, points.collect(), outline.is_closed, color);
            }
        }
    }

    fn names(&mut self, world: &World) {
        for (entity, name, _) in world.query::<(Entity, &Name, &WorldTransform)>() {
            let at = self.to_frame.transform_point2(WorldTransform::of(world, entity).position());
            if self.shows(&[at])
                && line_of(world, entity).all(|node| world.get::<Hud>(node).is_none())
            {
                for (color, offset) in [(Color::BLACK, 1.0), (Color::WHITE, 0.0)] {
                    let text = Text::new(&**name).size(10.0).color(color);
                    let place = Affine2::from_translation(at.round() + offset);
                    self.put(entity, place, text);
                }
            }
        }
    }

    fn line(&mut self, owner: Entity, points: Vec<Vec2>, is_closed: bool, color: Color) {
        if self.shows(&points) {
            let geometry =
                if is_closed { Geometry::polygon(points) } else { Geometry::polyline(points) };
            let shape = Shape::from(geometry).stroke(color, 1.0);
            self.put(owner, Affine2::IDENTITY, shape);
        }
    }

    fn dot(&mut self, owner: Entity, at: Vec2, color: Color) {
        if self.shows(&[at]) {
            let shape = Shape::from(Geometry::circle(1.75)).fill(color);
            self.put(owner, Affine2::from_translation(at), shape);
        }
    }

    /// Unlit, so that it shows in the dark.
    fn put(&mut self, owner: Entity, place: Affine2, item: impl Into<Item>) {
        self.list.push(Entry::new(owner.to_bits(), place, item).light_layers(0));
    }

    /// Whether the bounds of these points come near the frame.
    fn shows(&self, points: &[Vec2]) -> bool {
        let low = points.iter().copied().fold(Vec2::INFINITY, Vec2::min);
        let high = points.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
        low.cmplt(self.size + 64.0).all() && high.cmpgt(Vec2::splat(-64.0)).all()
    }
}

/// The entity and its ancestors.
fn line_of(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |node| world.parent(*node))
}
