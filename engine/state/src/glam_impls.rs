//! [`State`] for glam's vectors and matrices.

use glam::{Affine2, IVec2, IVec3, Mat2, Mat3, Mat4, UVec2, UVec3, Vec2, Vec3, Vec4};

use crate::std_impls::state;
use crate::{State, Visitor};

state!([] Vec2, [] IVec2, [] UVec2 => |vector, visitor| visitor.record(|fields| {
    fields.field("x", &vector.x).field("y", &vector.y);
}), |a, b| a.x.is_same_as(&b.x) && a.y.is_same_as(&b.y));
state!([] Vec3, [] IVec3, [] UVec3 => |vector, visitor| visitor.record(|fields| {
    fields.field("x", &vector.x).field("y", &vector.y).field("z", &vector.z);
}));
state!([] Vec4 => |vector, visitor| visitor.record(|fields| {
    fields.field("x", &vector.x).field("y", &vector.y).field("z", &vector.z).field("w", &vector.w);
}));
state!([] Mat2, [] Mat3, [] Mat4, [] Affine2 => |matrix, visitor| matrix.to_cols_array().visit(visitor));
