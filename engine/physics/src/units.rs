//! Going between the game's pixels and entities and rapier's metres and objects.

use flipstage_core::ecs::Entity;
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::transform::Transform;
use rapier2d::prelude::{Pose, Rotation, Vector};

/// Rapier is tuned for metres. A power of two makes the conversion exact in both directions.
pub(super) const PIXELS_PER_METRE: f32 = 32.0;
/// The same for torques and angular impulses, which hold a length twice.
pub(super) const SQUARE_PIXELS_PER_METRE: f32 = PIXELS_PER_METRE * PIXELS_PER_METRE;
/// Rapier multiplies distances, and beyond this many pixels the products would not be finite.
pub(super) const FARTHEST: f32 = 1e15;

pub(super) fn to_metres(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / PIXELS_PER_METRE
}

pub(super) fn to_pixels(metres: Vector) -> Vec2 {
    vec2(metres.x, metres.y) * PIXELS_PER_METRE
}

/// Of length 1.
pub(super) fn to_direction(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y).normalize_or(Vec2::Y)
}

pub(super) fn to_pose(position: Vec2, rotation: f32) -> Pose {
    pose_facing(position, Transform::IDENTITY.rotated(rotation).forward())
}

/// `forward` has length 1.
pub(super) fn pose_facing(position: Vec2, forward: Vec2) -> Pose {
    Pose::from_parts(to_metres(position), Rotation::from_cos_sin_unchecked(forward.x, forward.y))
}

/// Each of rapier's bodies and colliders carries its entity.
pub(super) fn entity_of(user_data: u128) -> Entity {
    Entity::from_bits(user_data as u64).expect("every object is made with its entity's id")
}

pub(super) fn user_data(entity: Entity) -> u128 {
    entity.to_bits().into()
}
