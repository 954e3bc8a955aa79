//! Muffling all music or all effects.

use flipstage_core::ecs::{Add, Component, Remove, World};

use super::order::cutoff;
use super::roster::{self, revise};

/// Muffles all music, all effects or both for as long as its entity has this, as behind a pause menu
/// or under water. Of several, the lowest cut-off counts.
///
/// It comes and goes without a click, and also counts while its node is paused.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::sound::LowPass;
///
/// let mut world = World::new();
/// let menu = world.spawn(LowPass::music(600.0));
/// assert_eq!(LowPass::current(&world).music, Some(600.0));
/// world.despawn(menu)?;
/// assert_eq!(LowPass::current(&world), LowPass::default());
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(on_add = revise::<Add<LowPass>>, on_remove = revise::<Remove<LowPass>>)]
#[non_exhaustive]
#[must_use = "a filter does nothing until it is on an entity"]
pub struct LowPass {
    /// The cut-off of [`Music`](super::Music), from 10 to 20,000 Hz.
    pub music: Option<f32>,
    /// That of each [`Cue`](super::Cue) and [`SoundLoop`](super::SoundLoop).
    pub effects: Option<f32>,
}

impl LowPass {
    /// One for music.
    pub fn music(hertz: f32) -> Self {
        Self { music: Some(hertz), effects: None }
    }

    /// One for effects.
    pub fn effects(hertz: f32) -> Self {
        Self { music: None, effects: Some(hertz) }
    }

    /// One for both.
    pub fn all(hertz: f32) -> Self {
        Self { music: Some(hertz), effects: Some(hertz) }
    }

    /// The cut-offs that count in a world.
    pub fn current(world: &World) -> Self {
        let lowest = |of: fn(&Self) -> Option<f32>| {
            roster::filters(world).filter_map(|(_, it)| cutoff(of(it))).reduce(f32::min)
        };
        Self { music: lowest(|it| it.music), effects: lowest(|it| it.effects) }
    }
}
