//! From what a world asks for to the orders that bring a mixer in line with it.
//!
//! It compares the world with what it last ordered, so a rewind or a restored snapshot is a change
//! like any other.

use std::collections::BTreeMap;

use flipstage_core::ecs::{Entity, World};
use flipstage_core::time::Pace;

use super::order::{MOST_ONE_SHOTS, Order, Presence, Role, Tone, VoiceId};
use super::reload::newest;
use super::{Cue, Music, Sound, SoundLoop, Volumes, output, roster};

/// Remembers what the mixer has been told so far.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    loops: BTreeMap<Entity, Lasting>,
    /// The one that is on, and those that it covers.
    tunes: Vec<Lasting>,
    current: Option<VoiceId>,
    volumes: Volumes,
    desk: Desk,
}

/// What was last ordered for a loop or a tune.
#[derive(Clone, Debug)]
struct Lasting {
    id: VoiceId,
    sound: Sound,
    role: Role,
    tone: Tone,
    presence: Presence,
    fade: f32,
}

/// Where orders gather.
#[derive(Clone, Debug, Default)]
struct Desk {
    orders: Vec<Order>,
    last: VoiceId,
}

impl Listener {
    /// What brings the mixer in line with the world. Call it after each tick.
    pub fn listen(&mut self, world: &World) -> impl Iterator<Item = output::Order> {
        self.orders(world).map(output::Order::from)
    }

    /// The same, before their sounds are opened.
    pub(super) fn orders(&mut self, world: &World) -> impl Iterator<Item = Order> {
        let volumes = world.get_res::<Volumes>().copied().unwrap_or_default();
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.desk.orders.push(Order::volumes(volumes));
        }
        self.follow_loops(world);
        self.follow_music(world);
        let cues = world.messages::<Cue>();
        for cue in &cues[cues.len().saturating_sub(MOST_ONE_SHOTS)..] {
            let tone = Tone::new(cue.volume, cue.pan, cue.pitch);
            self.desk.start(newest(world, &cue.sound), Role::OneShot, tone);
        }
        self.desk.orders.drain(..)
    }

    fn follow_loops(&mut self, world: &World) {
        let desk = &mut self.desk;
        self.loops.retain(|entity, known| {
            let wanted = world.get::<SoundLoop>(*entity);
            let stays = wanted.is_some_and(|wanted| wanted.sound == known.sound);
            if !stays {
                desk.fade(known, Presence::Gone, known.fade);
            }
            stays
        });
        for (entity, wanted) in roster::loops(world) {
            let (tone, mut seconds) = (Tone::new(wanted.volume, wanted.pan, wanted.pitch), 0.0);
            let known = self.loops.entry(entity).or_insert_with(|| {
                seconds = wanted.fade;
                desk.start(&wanted.sound, Role::Loop, tone)
            });
            known.fade = wanted.fade;
            desk.retune(known, tone);
            desk.fade(known, presence(world, entity), seconds);
        }
    }

    fn follow_music(&mut self, world: &World) {
        let Self { tunes, desk, .. } = self;
        let before = tunes.iter().find(|known| Some(known.id) == self.current);
        let fade_before = before.map_or(0.0, |known| known.fade);
        let playing = roster::newest_tune(world);
        let cross_fade = playing.map_or(fade_before, |(_, music)| music.fade.max(fade_before));
        let current = playing.map(|(entity, music)| {
            let tone = Tone::new(music.volume, 0.0, music.pitch);
            let index = tunes.iter().position(|known| known.is(music)).unwrap_or_else(|| {
                let role = Role::Music { repeats: music.repeats() };
                tunes.push(desk.start(&music.sound, role, tone));
                tunes.len() - 1
            });
            let known = &mut tunes[index];
            known.fade = music.fade;
            desk.retune(known, tone);
            let seconds = if self.current == Some(known.id) { 0.0 } else { cross_fade };
            desk.fade(known, presence(world, entity), seconds);
            known.id
        });
        tunes.retain_mut(|known| {
            if Some(known.id) != current {
                let is_covered = roster::tunes(world).any(|(_, music)| known.is(music));
                let to = if is_covered { Presence::Waiting } else { Presence::Gone };
                desk.fade(known, to, cross_fade);
            }
            known.presence != Presence::Gone
        });
        self.current = current;
    }
}

impl Lasting {
    fn is(&self, music: &Music) -> bool {
        self.sound == music.sound && self.role == Role::Music { repeats: music.repeats() }
    }
}

impl Desk {
    fn start(&mut self, sound: &Sound, role: Role, tone: Tone) -> Lasting {
        self.last.0 += 1;
        let id = self.last;
        self.orders.push(Order::Start { id, sound: sound.clone(), role, tone });
        Lasting { id, sound: sound.clone(), role, tone, presence: Presence::Waiting, fade: 0.0 }
    }

    fn retune(&mut self, known: &mut Lasting, tone: Tone) {
        if std::mem::replace(&mut known.tone, tone) != tone {
            self.orders.push(Order::Retune { id: known.id, tone });
        }
    }

    fn fade(&mut self, known: &mut Lasting, to: Presence, seconds: f32) {
        if std::mem::replace(&mut known.presence, to) != to {
            self.orders.push(Order::fade(known.id, to, seconds));
        }
    }
}

pub(super) fn presence(world: &World, entity: Entity) -> Presence {
    if Pace::of(world, entity).is_paused() { Presence::Waiting } else { Presence::Heard }
}
