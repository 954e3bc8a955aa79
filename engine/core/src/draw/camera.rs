//! The view into the world.

use super::{Follow, Screen, Sprite, Styled, Viewport};
use crate::ecs::{Component, Entity, Without, World};
use crate::input::Seat;
use crate::math::{Affine2, Vec2};
use crate::transform::{Transform, WorldTransform, not_finite};
use crate::validate::{blame, positive};
use crate::{Error, Layers};

/// Shows the world from its node's position and rotation. Its children stay fixed on screen.
///
/// Without one, the world's origin is at the frame's centre. Of several that have no [`Viewport`],
/// the last spawned is the main one, and the others show nothing.
///
/// ```
/// use flipstage::prelude::*;
///
/// let camera = scene![Camera::zoom(2.0).snapped(), Follow::new("hero"), [Text::new("1UP")]];
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Opening)]
#[non_exhaustive]
pub struct Camera {
    /// How many units of the screen a world pixel covers.
    pub zoom: f32,
    /// Whether it moves by whole units of the screen, so that all still things scroll in step. The
    /// sprite that it follows or hangs from then stays steady too.
    pub is_snapped: bool,
    /// It shows the nodes that have one of these among their [`CameraLayers`]. At first, layer 0.
    pub sees: Layers,
}

/// Which cameras see a node, and its descendants unless they have their own. The world starts on
/// layer 0. What is fixed to the screen is always seen.
///
/// ```
/// use flipstage::draw::{CameraLayers, Viewport};
/// use flipstage::prelude::*;
///
/// const MAP: Layers = Layers::one(1);
///
/// let minimap = scene![Camera::zoom(0.1).sees(MAP), Viewport::on_monitor()];
/// let hero = scene![Shape::circle(6.0), [CameraLayers(MAP), Shape::circle(20.0).fill(Color::RED)]];
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Styled)]
pub struct CameraLayers(pub Layers);

/// Moves a camera's picture of the world by whole units of the screen, and nothing else: not the
/// camera, the pointer or what is fixed to the screen. As a resource it moves that of the main camera
/// and of each part of a split screen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Jolt(pub Vec2);

/// Whether a camera has yet to take up its first position.
#[derive(Component, Clone, Copy)]
pub(super) struct Opening(pub bool);

impl Default for Opening {
    fn default() -> Self {
        Self(true)
    }
}

impl Camera {
    /// A camera with this zoom.
    pub const fn zoom(zoom: f32) -> Self {
        Self { zoom, is_snapped: false, sees: Layers::one(0) }
    }

    /// Makes it move by whole units of the screen.
    #[must_use]
    pub const fn snapped(self) -> Self {
        Self { is_snapped: true, ..self }
    }

    /// Sets the layers that it [`sees`](field@Self::sees).
    #[must_use]
    pub const fn sees(self, sees: Layers) -> Self {
        Self { sees, ..self }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::zoom(1.0)
    }
}

pub(super) fn camera_in_use(world: &World) -> Option<(Entity, &Camera)> {
    let cameras = world.query_filtered::<(Entity, &Camera), Without<Viewport>>().into_iter();
    let cameras = cameras.filter(|(entity, _)| Seat::is_here(world, *entity));
    cameras.max_by_key(|(entity, _)| world.spawn_order(*entity))
}

/// A camera. Its screen space is in units from the centre of the frame or viewport, with y up.
pub(super) struct Lens {
    pub entity: Option<Entity>,
    pub sees: Layers,
    /// The direction of the screen's x axis in the world.
    forward: Vec2,
    zoom: f32,
    /// Where the world's origin is on the screen. It is a multiple of 1/256 pixel, so that rounding
    /// moves neighbouring tiles alike and opens no seam between them.
    offset: Vec2,
}

impl Lens {
    pub fn of(world: &World) -> Result<Self, Error> {
        let Some((entity, _)) = camera_in_use(world) else {
            let Camera { zoom, sees, .. } = Camera::default();
            return Ok(Self { entity: None, sees, forward: Vec2::X, zoom, offset: Vec2::ZERO });
        };
        Self::through(world, entity, world.res::<Screen>().size())
    }

    /// For a picture of this size.
    pub fn through(world: &World, entity: Entity, size: Vec2) -> Result<Self, Error> {
        let Camera { zoom, is_snapped, sees } = world.get(entity).copied().unwrap_or_default();
        let place = WorldTransform::of(world, entity);
        if !place.is_finite() {
            return Err(not_finite(world.names(), entity, world.get(entity)).about(entity));
        }
        positive("the camera's zoom", zoom).map_err(|it| blame(world.names(), entity, it))?;
        let forward = Transform::IDENTITY.rotated(place.rotation()).forward();
        let lens = Self { entity: Some(entity), sees, forward, zoom, offset: Vec2::ZERO };
        let position = lens.back().rotate(place.position());
        let offset = if is_snapped {
            let corner = subject_corner(world, entity, place.position()).unwrap_or_default();
            snapped_offset(position, lens.back().rotate(corner), size)
        } else {
            (position * -256.0).round() / 256.0
        };
        Ok(Self { offset, ..lens })
    }

    /// Whether it is only the stand-in for a main camera, and a split screen takes its place.
    pub fn is_replaced(&self, world: &World) -> bool {
        self.entity.is_none() && world.query::<&Viewport>().iter().any(Viewport::is_split)
    }

    pub fn world_to_screen(&self) -> Affine2 {
        Affine2::from_cols(self.back(), self.back().perp(), self.offset)
    }

    pub fn screen_to_world(&self) -> Affine2 {
        let across = self.forward / self.zoom;
        Affine2::from_cols(across, across.perp(), Vec2::ZERO - across.rotate(self.offset))
    }

    /// The world's x axis on the screen.
    fn back(&self) -> Vec2 {
        Vec2::new(self.forward.x, -self.forward.y) * self.zoom
    }
}

/// From where the camera rests to a corner of the sprite that it follows or hangs from.
fn subject_corner(world: &World, camera: Entity, position: Vec2) -> Option<Vec2> {
    let follow = world.get::<Follow>(camera);
    let subject = follow.map_or(world.parent(camera), |follow| follow.subject(world, camera))?;
    let affine = WorldTransform::of(world, subject).affine();
    let lead = follow.map_or(position - affine.translation, |follow| follow.offset);
    let corner = world.get::<Sprite>(subject)?.placement().translation;
    Some(affine.transform_vector2(corner) - lead).filter(|corner| corner.is_finite())
}

/// The offset that puts the world's origin on the corner of a pixel.
///
/// It steps at the very moment when `corner`, which moves with the camera, reaches another pixel.
/// Rounding `position` alone would shake a sprite of odd size, whose edges step half a pixel later.
fn snapped_offset(position: Vec2, corner: Vec2, frame: Vec2) -> Vec2 {
    // The rasterizer's rule, which has y down.
    let (down, first_pixel) = (Vec2::new(1.0, -1.0), |edge: Vec2| (edge - 0.5025).ceil());
    let phase = corner * down - first_pixel(corner * down);
    (first_pixel(position * down + phase) + (frame / 2.0).fract()) * -down
}

/// From screen space to the world, by the main camera.
pub fn screen_to_world(world: &World) -> Result<Affine2, Error> {
    Lens::of(world).map(|lens| lens.screen_to_world())
}
