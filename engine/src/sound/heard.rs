//! A hash of what a run sounds like, for the checkpoints of replays. `docs/formats.md` defines it.

use super::listener::presence;
use super::order::{MOST_ONE_SHOTS, Presence, Tone};
use super::{Cue, Sound, Volumes, roster};
use crate::ecs::World;
use crate::state::hash;

/// Odd, so that no number of ticks shifts a sound out of the hash.
const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

/// It depends on no entity's id, and on no order within a tick. Silence is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Heard(pub u64);

impl Heard {
    /// Adds the tick that has just run.
    pub fn listen(&mut self, world: &World) {
        let mut sum = self.0.wrapping_mul(FACTOR);
        let mut add = |role: &str, sound: &Sound, tone: Tone, fade: f32| {
            let volumes = world.get_res::<Volumes>().copied().unwrap_or_default();
            let bus = if matches!(role, "cue" | "loop") { volumes.effects } else { volumes.music };
            let gains = tone.gains.map(|gain| gain * bus * volumes.master);
            if gains != [0.0; 2] {
                sum = sum.wrapping_add(hash(&(role, sound, gains, tone.pitch, fade)));
            }
        };
        for cue in world.messages::<Cue>().iter().rev().take(MOST_ONE_SHOTS) {
            add("cue", &cue.sound, Tone::new(cue.volume, cue.pan, cue.pitch), 0.0);
        }
        let is_heard = |entity| presence(world, entity) == Presence::Heard;
        for (_, it) in roster::loops(world).filter(|(entity, _)| is_heard(*entity)) {
            add("loop", &it.sound, Tone::new(it.volume, it.pan, it.pitch), it.fade);
        }
        if let Some((_, it)) = roster::newest_tune(world).filter(|(entity, _)| is_heard(*entity)) {
            let role = if it.repeats() { "music" } else { "once" };
            add(role, &it.sound, Tone::new(it.volume, 0.0, it.pitch), it.fade);
        }
        self.0 = sum;
    }

    /// What a run would have that began so many ticks ago, when this was `earlier`.
    pub fn since(self, earlier: Self, ticks: u64) -> Self {
        Self(self.0.wrapping_sub(earlier.0.wrapping_mul(FACTOR.wrapping_pow(ticks as u32))))
    }
}
