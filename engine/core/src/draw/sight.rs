//! Whether a player sees a node that is under a [`Hud`](super::Hud) and not hidden, and where.

use std::cmp::Ordering;

use super::order::sortable;
use super::probe::{Probe, pixel_at};
use super::raster::{Item, Layer};
use super::{
    Alpha, Bounds, ColorMatrix, Crop, Effect, Place, Screen, Shader, Shift, SortByY, sort_by_y,
};
use crate::ecs::{Entity, World};
use crate::math::{Affine2, Vec2, vec2};
use crate::transform::fold_from_root;

/// What a node takes up of the screen.
#[derive(Clone, Copy)]
pub enum Patch {
    /// A box in its own space.
    Box(Bounds),
    /// The whole of it.
    Screen,
    /// Where its shape or its sprite is not clear.
    Looks,
}

/// Why no pixel of a patch is seen.
#[derive(Clone, Copy)]
pub enum Unseen {
    /// It is wholly transparent.
    Clear,
    /// It is scaled to nothing.
    Flat,
    /// It lies outside the frame.
    OffFrame,
    /// A crop hides it.
    Cropped,
    /// Other patches hide it.
    Covered,
}

/// A node's patch, where it lies on the frame.
pub struct Sight<'a> {
    world: &'a World,
    node: Entity,
    patch: Patch,
    /// To the screen, from the space that the patch is in.
    affine: Affine2,
}

/// Makes black of whatever is not clear.
const BLOT: ColorMatrix = ColorMatrix([[0.0; 5], [0.0; 5], [0.0; 5], [0.0, 0.0, 0.0, 0.0, 1.0]]);

/// Makes white of whatever is not clear.
const CHALK: ColorMatrix = ColorMatrix([[0.0, 0.0, 0.0, 0.0, 1.0]; 4]);

impl<'a> Sight<'a> {
    /// Fails for a patch that would not be seen wherever it lay.
    pub fn of(world: &'a World, node: Entity, patch: Patch) -> Result<Self, Unseen> {
        let affine = match patch {
            Patch::Screen => shift(world),
            _ => shift(world) * Place::of(world, node).transform.affine(),
        };
        let opacities = line(world, node).map(|node| {
            let effect = world.get::<Effect>(node).map_or(1.0, |effect| effect.opacity);
            let alpha = world.get::<Alpha>(node).map_or(1.0, |alpha| alpha.0);
            effect.clamp(0.0, 1.0) * alpha.clamp(0.0, 1.0)
        });
        let mut effects = layers(world, node).filter_map(|layer| world.get::<Effect>(layer));
        if is_clear(opacities.product()) || effects.any(|effect| erases(effect.color_matrix)) {
            Err(Unseen::Clear)
        } else if affine.matrix2.determinant() == 0.0 {
            Err(Unseen::Flat)
        } else {
            Ok(Self { world, node, patch, affine })
        }
    }

    /// Whether it is seen at a point of the screen, behind none of the other patches.
    pub fn shows(&self, point: Vec2, others: &[(Entity, Patch)]) -> bool {
        let pixel = pixel_at(point, self.world.res::<Screen>().size());
        self.window().is_some_and(|window| window.contains(pixel.center()))
            && self.find_in(pixel, others).is_some()
    }

    /// A point that it [`shows`](Self::shows) at: its origin, or else the middle of what is seen.
    pub fn find(&self, others: &[(Entity, Patch)]) -> Result<Vec2, Unseen> {
        if self.shows(self.affine.translation, others) {
            return Ok(self.affine.translation);
        }
        let window = self.window().ok_or(Unseen::OffFrame)?;
        self.find_in(window, others).ok_or_else(|| {
            if !others.is_empty() && self.find_in(window, &[]).is_some() {
                Unseen::Covered
            } else if self.crops().next().is_some() {
                Unseen::Cropped
            } else {
                Unseen::Flat
            }
        })
    }

    /// The pixels of the frame that it may reach.
    fn window(&self) -> Option<Bounds> {
        let size = self.world.res::<Screen>().size();
        let frame = Bounds::new(size / -2.0, size / 2.0);
        let Patch::Box(Bounds { min, max }) = self.patch else { return Some(frame) };
        let corners = [min, vec2(min.x, max.y), vec2(max.x, min.y), max];
        let pixels = corners.map(|corner| pixel_at(self.affine.transform_point2(corner), size));
        let Bounds { min, max } = pixels.into_iter().reduce(Bounds::union)?;
        let (min, max) = (min.max(frame.min), max.min(frame.max));
        (self.affine.is_finite() && min.cmplt(max).all()).then_some(Bounds { min, max })
    }

    fn find_in(&self, window: Bounds, others: &[(Entity, Patch)]) -> Option<Vec2> {
        let others = others.iter().filter_map(|&(node, it)| Self::of(self.world, node, it).ok());
        let covers = others.filter(|other| {
            other.window().is_some_and(|other| other.intersects(window))
                && draw_order(self.world, other.node, self.node).is_gt()
        });
        Probe::find(window, |probe| {
            self.describe(CHALK, probe);
            covers.for_each(|cover| cover.describe(BLOT, probe));
        })
    }

    fn describe(&self, ink: ColorMatrix, probe: &mut Probe) {
        let (world, size) = (self.world, self.world.res::<Screen>().size());
        probe.open(Layer { blur: 0.0, color_matrix: ink });
        self.crops().for_each(|_| probe.open(Layer::default()));
        match self.patch {
            Patch::Box(area) => probe.fill(self.affine, area),
            Patch::Screen => probe.fill(self.affine, Bounds::new(size / -2.0, size / 2.0)),
            Patch::Looks => {
                probe.show(self.affine, (world.get(self.node), world.get(self.node), None));
            }
        }
        for (node, crop) in self.crops() {
            let affine = shift(world) * Place::of(world, node).transform.affine();
            probe.push(affine, Item::Mask { is_inverted: crop.is_inverted });
            probe.show(affine * crop.transform.affine(), crop.mask.looks());
            probe.push(affine, Item::End);
        }
        probe.push(Affine2::IDENTITY, Item::End);
    }

    /// From the innermost out.
    fn crops(&self) -> impl Iterator<Item = (Entity, &Crop)> {
        layers(self.world, self.node).filter_map(|node| Some((node, self.world.get(node)?)))
    }
}

/// Of two nodes under a `Hud`, the one that is drawn later is the greater.
pub fn draw_order(world: &World, one: Entity, other: Entity) -> Ordering {
    rank(world, one).cmp(&rank(world, other))
}

/// For each layer around a node and then for the node: its z, its path from its root, and a zero.
fn rank(world: &World, node: Entity) -> Vec<u64> {
    let (mut rank, mut path) = (Vec::<u64>::new(), Vec::<u64>::new());
    fold_from_root(world, Some(node), Place::default(), |above, step| {
        let turn =
            match world.parent(step) {
                Some(parent) => world.children(parent).position(|it| it == step).map(|index| {
                    match world.has::<SortByY>(parent) {
                        true => sort_by_y::turn(world, &above.transform, step, index),
                        false => index as u64,
                    }
                }),
                None => world.spawn_order(step),
            };
        path.push(turn.unwrap_or_default() + 1);
        let place = above.child(world, step);
        for _ in 0..u8::from(place.is_hud && is_layer(world, step)) + u8::from(step == node) {
            rank.push(sortable(place.transform.z()).into());
            rank.extend(path.iter().copied().chain([0]));
        }
        place
    });
    rank
}

/// Whether the rasterizer rounds an opacity to nothing.
pub(super) fn is_clear(opacity: f32) -> bool {
    opacity * 255.0 < 0.5
}

/// Whether a matrix leaves every colour clear.
pub(super) fn erases(ColorMatrix([.., alpha]): ColorMatrix) -> bool {
    is_clear(alpha[..4].iter().map(|weight| weight.max(0.0)).sum::<f32>() + alpha[4])
}

/// The node and its ancestors.
pub(super) fn line(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(node), |node| world.parent(*node))
}

/// The nodes whose layers it is drawn in. It has left those above its `Hud`.
fn layers(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    line(world, node).filter(|node| is_layer(world, *node) && Place::of(world, *node).is_hud)
}

/// Whether it and its descendants are drawn as one picture.
pub(super) fn is_layer(world: &World, node: Entity) -> bool {
    world.get::<Crop>(node).is_some()
        || world.get::<Effect>(node).is_some()
        || world.get::<Shader>(node).is_some()
}

fn shift(world: &World) -> Affine2 {
    Affine2::from_translation(Shift::total(world))
}
