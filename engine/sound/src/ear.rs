//! Where sounds are heard from, and what their place does to them.

use std::cell::OnceCell;

use flipstage_core::draw::{Screen, Space, convert_point, screen_to_world};
use flipstage_core::ecs::{Add, Component, Entity, Remove, World};
use flipstage_core::math::{Affine2, Vec2};
use flipstage_core::transform::Transform;

use super::order::Tone;
use super::roster::{self, revise};
use super::{Cue, SoundLoop};

/// Hears the sounds that have a place from its node, and not from the camera. Of several, the one
/// nearest to a sound hears it. Left and right stay those of the screen.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(on_add = revise::<Add<Ear>>, on_remove = revise::<Remove<Ear>>)]
#[require(Transform)]
pub struct Ear;

/// A world as it sounds at this moment. It looks for the listener only if a sound has a place.
pub(super) struct Hearing<'w> {
    world: &'w World,
    /// From the screen to the world.
    head: OnceCell<Affine2>,
}

impl<'w> Hearing<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, head: OnceCell::new() }
    }

    pub fn tone_of_cue(&self, cue: &Cue) -> Tone {
        let (volume, pan) = self.volume_and_pan(cue);
        Tone::new(volume, pan, cue.pitch).low_pass(cue.low_pass)
    }

    pub fn tone_of_loop(&self, entity: Entity, it: &SoundLoop) -> Tone {
        let (volume, pan) = self.volume_and_pan_on(entity, it);
        Tone::new(volume, pan, it.pitch).low_pass(it.low_pass)
    }

    pub fn volume_and_pan(&self, cue: &Cue) -> (f32, f32) {
        let (share, pan) = self.effect(cue.place, cue.range);
        (cue.volume * share, cue.pan + pan)
    }

    pub fn volume_and_pan_on(&self, entity: Entity, it: &SoundLoop) -> (f32, f32) {
        let (share, pan) = self.effect(it.range.and_then(|_| place(self.world, entity)), it.range);
        (it.volume * share, it.pan + pan)
    }

    pub fn is_in_range(&self, cue: &Cue) -> bool {
        self.effect(cue.place, cue.range).0 > 0.0
    }

    /// The share of the volume that is left, and what is added to the pan.
    fn effect(&self, place: Option<Vec2>, range: Option<f32>) -> (f32, f32) {
        let Some(place) = place else { return (1.0, 0.0) };
        let head = self.head.get_or_init(|| self.find_head());
        let ways = roster::ears(self.world).filter_map(|ear| {
            Some((self.world.spawn_order(ear), place - self::place(self.world, ear)?))
        });
        let nearest = ways.min_by(|a, b| a.1.length().total_cmp(&b.1.length()).then(a.0.cmp(&b.0)));
        let (way, right) =
            (nearest.map_or(place - head.translation, |it| it.1), head.matrix2.x_axis);
        let frame = || self.world.get_res().map_or(0.0, |it: &Screen| it.size().x) * right.length();
        let range = range.unwrap_or_else(frame);
        if way.length() < range {
            (1.0 - way.length() / range, way.dot(right.normalize_or_zero()) / range)
        } else {
            (0.0, 0.0)
        }
    }

    fn find_head(&self) -> Affine2 {
        // A camera that makes no sense fails the frame.
        let camera = self.world.get_res::<Screen>().and_then(|_| screen_to_world(self.world).ok());
        camera.unwrap_or(Affine2::IDENTITY)
    }
}

/// Where a node is in the world, or appears to be if it is fixed to the screen.
pub(super) fn place(world: &World, node: Entity) -> Option<Vec2> {
    convert_point(world, Vec2::ZERO, node, Space::World)
}
