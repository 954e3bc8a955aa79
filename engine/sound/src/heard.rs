//! A hash of what a tick sounds like, for the checkpoints of replays. `docs/formats.md` defines it.

use flipstage_core::ecs::World;
use flipstage_core::state::hash;

use super::listener::presence;
use super::order::{MOST_ONE_SHOTS, Presence, Tone};
use super::{Cue, Sound, Volumes, roster};

/// It depends on no entity's id, and on no order within the tick. Silence is zero.
pub(crate) fn of_tick(world: &World) -> u64 {
    let mut sum = 0_u64;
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
    sum
}
