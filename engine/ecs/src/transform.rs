//! Where nodes are: relative to their parent, and in the world.

use glam::{Affine2, Mat2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::{Component, Entity, World, setters};

/// A node's place relative to its parent: scaled, then rotated, then moved. A node without one
/// lies where its parent does.
///
/// Units are pixels and counter-clockwise radians, and y points up.
///
/// ```
/// # use {flipstage_ecs::transform::Transform, glam::vec2, std::f32::consts::PI};
/// let turret = Transform::xy(10.0, 0.0).rotated(PI / 2.0).z(1.0);
/// assert!(turret.affine().transform_point2(vec2(5.0, 0.0)).abs_diff_eq(vec2(10.0, 5.0), 1e-5));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(WorldTransform)]
pub struct Transform {
    /// Where the node's origin is.
    pub position: Vec2,
    /// How far it is turned.
    pub rotation: f32,
    /// Its size along its own axes. A negative one mirrors.
    pub scale: Vec2,
    /// Added to the parent's. A higher sum is drawn in front.
    pub z: f32,
}

impl Transform {
    /// At the parent's origin, unturned and unscaled.
    pub const IDENTITY: Self = Self::at(Vec2::ZERO);

    /// At this position.
    pub const fn xy(x: f32, y: f32) -> Self {
        Self::at(vec2(x, y))
    }

    /// At this position.
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE, z: 0.0 }
    }

    setters! {
        /// With this rotation.
        const fn rotated(rotation: f32) { rotation }
        /// With a scale for each axis.
        const fn scaled_xy(x: f32, y: f32) { scale: vec2(x, y) }
        /// With this z.
        const fn z(z: f32) { z }
    }

    /// With this scale along both axes.
    #[must_use]
    pub const fn scaled(self, scale: f32) -> Self {
        self.scaled_xy(scale, scale)
    }

    /// The direction of the node's own x axis, of length 1.
    #[inline]
    pub fn forward(&self) -> Vec2 {
        if self.rotation == 0.0 { Vec2::X } else { Vec2::from_angle(self.rotation) }
    }

    /// From the node's own space to its parent's.
    #[inline]
    pub fn affine(&self) -> Affine2 {
        let forward = self.forward();
        Affine2::from_mat2_translation(
            Mat2::from_cols(forward * self.scale.x, forward.perp() * self.scale.y),
            self.position,
        )
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A node's place in the world. The engine works it out before physics and at the end of each
/// tick, for the nodes that moved; to move a node, write its [`Transform`].
///
/// ```
/// # use {flipstage_ecs::*, flipstage_ecs::transform::*, glam::vec2};
/// let mut world = World::new();
/// world.spawn(scene![Transform::xy(10.0, 20.0).scaled(2.0), [Name::new("gun"), Transform::xy(5.0, 0.0)]]);
/// let gun = world.named("gun").unwrap();
/// assert_eq!(WorldTransform::of(&world, gun).position(), vec2(20.0, 20.0));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct WorldTransform {
    affine: Affine2,
    rotation: f32,
    scale: Vec2,
    z: f32,
}

impl WorldTransform {
    /// Where the entity is at this moment, even if it or an ancestor has moved since the last tick.
    pub fn of(world: &World, entity: Entity) -> Self {
        fold_from_root(world, Some(entity), Self::default(), |above, node| {
            above.then(world.get(node))
        })
    }

    /// Where the node's origin is.
    pub fn position(&self) -> Vec2 {
        self.affine.translation
    }

    /// The sum of the rotations from the root down. Under a mirrored parent they count backwards.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The product of the scales from the root down.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// The sum of z from the root down.
    pub fn z(&self) -> f32 {
        self.z
    }

    /// From the node's own space to the world. Unlike the parts above, it includes any shear.
    pub fn affine(&self) -> Affine2 {
        self.affine
    }

    /// The place of a child of this node.
    #[inline]
    pub fn then(&self, local: Option<&Transform>) -> Self {
        local.map_or(*self, |local| Self {
            affine: self.affine * local.affine(),
            rotation: self.rotation + self.handedness() * local.rotation,
            scale: self.scale * local.scale,
            z: self.z + local.z,
        })
    }

    /// The same, moved in the world.
    pub fn shifted(mut self, shift: Vec2) -> Self {
        self.affine.translation += shift;
        self
    }

    /// -1 if the node is mirrored, and otherwise 1.
    #[inline]
    pub fn handedness(&self) -> f32 {
        if (self.scale.x < 0.0) == (self.scale.y < 0.0) { 1.0 } else { -1.0 }
    }

    /// Whether it has no infinite part, and no NaN.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.affine.is_finite() && self.rotation.is_finite() && self.z.is_finite()
    }
}

impl Default for WorldTransform {
    fn default() -> Self {
        Self { affine: Affine2::IDENTITY, rotation: 0.0, scale: Vec2::ONE, z: 0.0 }
    }
}

/// Folds the nodes from the root down to `last`. Only an unusually deep tree makes it allocate.
pub fn fold_from_root<T>(
    world: &World,
    last: Option<Entity>,
    start: T,
    step: impl FnMut(T, Entity) -> T,
) -> T {
    let mut line = std::iter::successors(last, |entity| world.parent(*entity));
    let near: [Option<Entity>; 16] = std::array::from_fn(|_| line.next());
    let far: Vec<Entity> = line.collect();
    near.into_iter().flatten().chain(far).rev().fold(start, step)
}
