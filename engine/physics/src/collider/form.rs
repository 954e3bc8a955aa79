//! A collider's geometry in its node's own space.

use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::math::{Affine2, PI, Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::validate::{finite_vector, positive, require};

use super::polygon::{Polygon, without_idle_points};

/// How many straight lines stand in for half a circle.
const HALF_CIRCLE_SIDES: u16 = 24;

#[derive(State, Clone, Debug)]
pub(super) enum Form {
    Circle {
        radius: f32,
    },
    Rect {
        size: Vec2,
    },
    Capsule {
        size: Vec2,
    },
    Polygon(Arc<Polygon>),
    Line {
        points: Arc<[Vec2]>,
        is_closed: bool,
        is_one_sided: bool,
    },
    /// Counter-clockwise loops around the inside of ground, whose border is the compound's lines.
    Filling(Arc<[Vec<Vec2>]>),
    /// Not empty, and holds no compound.
    Compound(Arc<[(Affine2, Form)]>),
    /// A constructor cannot name the entity, so its complaint waits here.
    Faulty(Arc<str>),
}

/// The border of a [`Collider`](super::Collider), or of one of its parts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Counter-clockwise, if it is solid.
    pub points: Vec<Vec2>,
    /// Whether a side joins the last point to the first.
    pub is_closed: bool,
    /// Whether it is the border of a solid shape, and not an edge, a chain or a loop.
    pub is_solid: bool,
}

impl Form {
    pub fn polygon(corners: Vec<Vec2>) -> Self {
        Self::or_fault(Polygon::new(corners).map(|polygon| Self::Polygon(polygon.into())))
    }

    pub fn line(points: Vec<Vec2>, is_closed: bool) -> Self {
        let check = |point: &Vec2| finite_vector("a point of its collider", *point);
        Self::or_fault(points.iter().try_for_each(check).and_then(|()| {
            let points = without_idle_points(&points, is_closed);
            let (least, rule) = if is_closed { (3, "3 or more") } else { (2, "2 or more") };
            let what = "the number of different corners of its collider's line";
            require(points.len() >= least, what, points.len(), rule)?;
            Ok(Self::Line { points: points.into(), is_closed, is_one_sided: false })
        }))
    }

    pub fn compound(parts: impl Iterator<Item = (Affine2, Self)>) -> Self {
        let mut flat = Vec::new();
        for (place, form) in parts {
            flat.extend(form.parts(place).map(|(place, part)| (place, part.clone())));
        }
        if flat.is_empty() {
            return Self::Faulty("its compound collider has no parts: give it one or more".into());
        }
        if !flat.iter().all(|(place, _)| place.is_finite()) {
            return Self::Faulty("a part of its compound collider has no finite place".into());
        }
        Self::Compound(flat.into())
    }

    pub fn one_sided(self) -> Self {
        match self {
            Self::Line { points, is_closed, .. } => {
                Self::Line { points, is_closed, is_one_sided: true }
            }
            Self::Compound(parts) => Self::Compound(
                parts.iter().map(|(place, part)| (*place, part.clone().one_sided())).collect(),
            ),
            Self::Filling(_) | Self::Faulty(_) => self,
            _ => Self::Faulty(
                "its collider is one-sided, which only edges, chains and loops can be: \
                for a ledge, use `one_way`"
                    .into(),
            ),
        }
    }

    /// Itself, or the parts of a compound, each with its place.
    pub fn parts(&self, place: Affine2) -> impl Iterator<Item = (Affine2, &Self)> {
        let (whole, parts) = match self {
            Self::Compound(parts) => (None, &parts[..]),
            _ => (Some((place, self)), &[][..]),
        };
        whole.into_iter().chain(parts.iter().map(move |(own, part)| (place * *own, part)))
    }

    pub fn check(&self) -> Result<(), Error> {
        self.parts(Affine2::IDENTITY).try_for_each(|(_, part)| match part {
            Self::Circle { radius } => positive("its collider's radius", *radius),
            Self::Rect { size } | Self::Capsule { size } => {
                positive("its collider's width", size.x)?;
                positive("its collider's height", size.y)
            }
            Self::Faulty(fault) => Err(Error::invalid(&**fault)),
            Self::Polygon(_) | Self::Line { .. } | Self::Filling(_) | Self::Compound(_) => Ok(()),
        })
    }

    /// The outline of a single part. Mirroring keeps its left side on the left.
    pub fn outline(&self, place: Affine2) -> Option<Outline> {
        let solid = |points| Outline { points, is_closed: true, is_solid: true };
        let mut outline = match self {
            Self::Circle { radius } => solid(capsule_points(Vec2::splat(2.0 * radius))),
            Self::Capsule { size } => solid(capsule_points(*size)),
            Self::Rect { size } => {
                let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
                solid(corners.map(|corner| corner * *size).into())
            }
            Self::Polygon(polygon) => solid(polygon.corners.clone()),
            Self::Line { points, is_closed, .. } => {
                Outline { points: points.to_vec(), is_closed: *is_closed, is_solid: false }
            }
            Self::Filling(_) | Self::Compound(_) | Self::Faulty(_) => return None,
        };
        outline.points = placed(&outline.points, place);
        Some(outline)
    }

    fn or_fault(form: Result<Self, Error>) -> Self {
        form.unwrap_or_else(|fault| Self::Faulty(fault.to_string().into()))
    }
}

/// Queries compare every collider with what it was, so what the two share is not looked into.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        fn same<T: PartialEq + ?Sized>(one: &Arc<T>, other: &Arc<T>) -> bool {
            Arc::ptr_eq(one, other) || one == other
        }
        match (self, other) {
            (Self::Circle { radius }, Self::Circle { radius: other }) => radius == other,
            (Self::Rect { size }, Self::Rect { size: other })
            | (Self::Capsule { size }, Self::Capsule { size: other }) => size == other,
            (Self::Polygon(one), Self::Polygon(other)) => same(one, other),
            (
                Self::Line { points, is_closed, is_one_sided },
                Self::Line { points: other, is_closed: closed, is_one_sided: one_sided },
            ) => (is_closed, is_one_sided) == (closed, one_sided) && same(points, other),
            (Self::Filling(one), Self::Filling(other)) => same(one, other),
            (Self::Compound(one), Self::Compound(other)) => same(one, other),
            (Self::Faulty(one), Self::Faulty(other)) => one == other,
            _ => false,
        }
    }
}

/// The points in their new place, in reverse if that mirrors them.
pub(super) fn placed(points: &[Vec2], place: Affine2) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = points.iter().map(|point| place.transform_point2(*point)).collect();
    if place.matrix2.determinant() < 0.0 {
        points.reverse();
    }
    points
}

/// The centre of one of a capsule's round ends, and their radius.
pub(super) fn capsule_end(size: Vec2) -> (Vec2, f32) {
    let radius = size.min_element() / 2.0;
    (size / 2.0 - radius, radius)
}

fn capsule_points(size: Vec2) -> Vec<Vec2> {
    let (end, radius) = capsule_end(size);
    let start = -end.normalize_or(Vec2::Y).perp() * radius;
    // The two halves of a circle share their end points.
    let count = HALF_CIRCLE_SIDES + u16::from(end != Vec2::ZERO);
    let turn = |step| Vec2::from_angle(PI * f32::from(step) / f32::from(HALF_CIRCLE_SIDES));
    let half: Vec<Vec2> = (0..count).map(|step| end + turn(step).rotate(start)).collect();
    half.iter().copied().chain(half.iter().map(|point| -*point)).collect()
}
