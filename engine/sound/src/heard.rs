//! A hash of what a tick sounds like, for the checkpoints of replays. `docs/formats.md` defines it.

use flipstage_core::ecs::World;
use flipstage_core::state::hash;

use super::ear::Hearing;
use super::listener::presence;
use super::order::{MOST_ONE_SHOTS, Presence, Tone};
use super::{LowPass, Sound, Volumes, roster, seek, shots};

/// It depends on no entity's id, and on no order within the tick. Silence is zero.
pub(crate) fn of_tick(world: &World) -> u64 {
    let (mut sum, hearing) = (0_u64, Hearing::new(world));
    let mut add = |role: &str, sound: &Sound, tone: Tone, fade: f32, start: f32| {
        let volumes = world.get_res::<Volumes>().copied().unwrap_or_default();
        let (bus, cutoff) = match (role, LowPass::current(world)) {
            ("cue" | "loop", filter) => (volumes.effects, filter.effects),
            (_, filter) => (volumes.music, filter.music),
        };
        let gains = tone.gains.map(|gain| gain * bus * volumes.master);
        if gains != [0.0; 2] {
            let (term, more) =
                (hash(&(role, sound, gains, tone.pitch, fade)), (tone.cutoff, cutoff));
            let is_plain = start <= 0.0 && more == (None, None);
            sum = sum.wrapping_add(if is_plain { term } else { hash(&(term, start, more)) });
        }
    };
    for cue in shots::in_range(world, &hearing).rev().take(MOST_ONE_SHOTS) {
        add("cue", &cue.sound, hearing.tone_of_cue(cue), 0.0, cue.start);
    }
    let is_heard = |entity| presence(world, entity) == Presence::Heard;
    for (entity, it) in roster::loops(world).filter(|(entity, _)| is_heard(*entity)) {
        add("loop", &it.sound, hearing.tone_of_loop(entity, it), it.fade, it.start);
    }
    if let Some((_, it)) = roster::newest_tune(world).filter(|(entity, _)| is_heard(*entity)) {
        add(if it.repeats() { "music" } else { "once" }, &it.sound, it.tone(), it.fade, it.start);
    }
    seek::sounds(world).fold(sum, |sum, (sound, to)| sum.wrapping_add(hash(&("seek", sound, to))))
}
