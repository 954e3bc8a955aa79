//! The component that gives a node something to touch with.

mod form;
mod polygon;
mod shape;
mod silhouette;
mod trapezoids;

pub use form::Outline;

use flipstage_core::draw::Sprite;
use flipstage_core::ecs::Component;
use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::transform::Transform;
use flipstage_core::validate::not_negative;
use flipstage_core::{Error, Layers, setters};

use super::Mass;
use form::Form;

/// A solid or sensing shape around its node. It follows the node's offset, rotation, scale and
/// mirroring, and touches nothing while it is scaled to nothing.
///
/// It belongs to the [`Body`](super::Body) of its node or of the nearest ancestor that has one.
/// Without any, it acts as a fixed body of its own. A shape that makes no sense fails the tick.
///
/// ```
/// use flipstage::prelude::*;
///
/// const SHOTS: Layers = Layers::one(1);
///
/// let hill = Collider::chain([(-90.0, 0.0), (0.0, 30.0), (90.0, 0.0)]).friction(0.9);
/// let ledge = Collider::rect(48.0, 4.0).one_way();
/// let shot = Collider::circle(2.0).layers(SHOTS).collides_with(!SHOTS);
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Collider {
    form: Form,
    /// A sensor stops nothing, and reports every collider that overlaps it.
    pub is_sensor: bool,
    /// Whether it stops only what comes from above, as its node sees it.
    pub is_one_way: bool,
    /// How much it grips, from 0 up. It starts at 0.5. A contact uses the mean of the two.
    pub friction: f32,
    /// How much speed a bounce keeps. It starts at 0. A contact uses the higher of the two.
    pub restitution: f32,
    /// The [`Mass`] of a square of it 32 pixels wide. It starts at 1.
    pub density: f32,
    /// The layers that it is on. It starts on layer 0.
    pub layers: Layers,
    /// Two colliders meet only if each is on a layer that the other has here. It starts with all.
    pub collides_with: Layers,
    /// The layers whose colliders it is told of when they touch or overlap it, whether or not they
    /// meet. With `None` it is told of those that it meets. Two solid colliders with `None` meet
    /// only if one has a dynamic body.
    pub reports: Option<Layers>,
}

impl Collider {
    /// A circle.
    pub const fn circle(radius: f32) -> Self {
        Self::of(Form::Circle { radius })
    }

    /// A rectangle.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::of(Form::Rect { size: vec2(width, height) })
    }

    /// A rectangle whose two short sides are half circles.
    pub const fn capsule(width: f32, height: f32) -> Self {
        Self::of(Form::Capsule { size: vec2(width, height) })
    }

    /// The inside of these corners, convex or not, in either order. Its sides may touch at a
    /// point but must not cross, and it can have 4,096 corners.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::of(Form::polygon(corners.into_iter().map(Into::into).collect()))
    }

    /// What the sprite covers with pixels that are at least half opaque, to within a pixel of its
    /// image. Holes are filled. Tracing takes time, so make one and clone it.
    pub fn from_sprite(sprite: &Sprite) -> Self {
        Self::of(silhouette::trace(sprite))
    }

    /// A straight line.
    pub fn edge(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::chain([from.into(), to.into()])
    }

    /// An open line through these points. Lines have no inside, and suit bodies that are not dynamic.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::of(Form::line(points.into_iter().map(Into::into).collect(), false))
    }

    /// A closed line through these points, which keeps things in as well as out.
    pub fn chain_loop(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::of(Form::line(points.into_iter().map(Into::into).collect(), true))
    }

    /// The shapes of several colliders as one. Their other settings are left behind.
    pub fn compound(parts: impl IntoIterator<Item = (Transform, Self)>) -> Self {
        Self::of(Form::compound(parts.into_iter().map(|(at, part)| (at.affine(), part.form))))
    }

    /// Makes a chain, a loop, or a compound of only those, into the border of solid ground that lies
    /// on the left of each line: inside a counter-clockwise loop. Nothing catches on its corners.
    /// The ground within loops is solid throughout, so a hole is a clockwise loop of the same compound.
    #[must_use]
    pub fn one_sided(self) -> Self {
        Self { form: self.form.one_sided(), ..self }
    }

    setters! {
        /// Makes it a [sensor](Self::is_sensor).
        fn sensor() { is_sensor: true }
        /// Makes it [one-way](Self::is_one_way).
        fn one_way() { is_one_way: true }
        /// Sets the [`friction`](field@Self::friction).
        fn friction(friction: f32) { friction }
        /// Sets the [`restitution`](field@Self::restitution).
        fn restitution(restitution: f32) { restitution }
        /// Sets the [`density`](field@Self::density).
        fn density(density: f32) { density }
        /// Sets the [`layers`](field@Self::layers).
        fn layers(layers: Layers) { layers }
        /// Sets [`collides_with`](field@Self::collides_with).
        fn collides_with(collides_with: Layers) { collides_with }
        /// Sets [`reports`](field@Self::reports).
        fn reports(layers: Layers) { reports: Some(layers) }
    }

    /// Its border in its node's space: one outline, or one for each part of a compound. Curves
    /// become short straight lines. A shape that makes no sense has none.
    pub fn outlines(&self) -> Vec<Outline> {
        self.outlines_at(Affine2::IDENTITY)
    }

    /// Its outlines, once `place` has moved them.
    pub fn outlines_at(&self, place: Affine2) -> Vec<Outline> {
        if self.form.check().is_err() {
            return Vec::new();
        }
        self.form.parts(place).filter_map(|(at, part)| part.outline(at)).collect()
    }

    /// A part of a larger ground: the lines where it meets the open, and counter-clockwise loops
    /// around its inside.
    pub fn ground(lines: impl Iterator<Item = Self>, inside: Vec<Vec<Vec2>>) -> Self {
        let parts = lines.map(|line| line.form).chain([Form::Filling(inside.into())]);
        Self::of(Form::compound(parts.map(|part| (Affine2::IDENTITY, part))).one_sided())
    }

    /// Whether it is one-sided and has an inside.
    pub fn is_ground(&self) -> bool {
        self.form.parts(Affine2::IDENTITY).any(|(_, part)| {
            matches!(
                part,
                Form::Filling(_) | Form::Line { is_closed: true, is_one_sided: true, .. }
            )
        })
    }

    const fn of(form: Form) -> Self {
        Self {
            form,
            is_sensor: false,
            is_one_way: false,
            friction: 0.5,
            restitution: 0.0,
            density: 1.0,
            layers: Layers::one(0),
            collides_with: Layers::ALL,
            reports: None,
        }
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.collides_with.overlaps(other.layers) && other.collides_with.overlaps(self.layers)
    }

    pub(super) fn stops(&self, other: &Self) -> bool {
        !self.is_sensor && !other.is_sensor && self.meets(other)
    }

    pub(super) fn is_told_of(&self, other: &Self) -> bool {
        self.reports.map_or(self.meets(other), |layers| layers.overlaps(other.layers))
    }

    pub(super) fn has_form_of(&self, other: &Self) -> bool {
        self.form == other.form
    }

    /// Whether the two would have the same kinds of contact with the same colliders.
    pub(super) fn has_role_of(&self, other: &Self) -> bool {
        let role = |one: &Self| (one.is_sensor, one.layers, one.collides_with, one.reports);
        role(self) == role(other)
    }

    /// Rapier would accept these faults, and misbehave.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.form.check()?;
        not_negative("its collider's friction", self.friction)?;
        not_negative("its collider's restitution", self.restitution)?;
        Mass::check("its collider's density", self.density)
    }
}
