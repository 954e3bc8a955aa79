//! From what a world asks for to the orders that bring a mixer in line with it.
//!
//! It compares the world with what it last ordered, so a rewind or a restored snapshot is a change
//! like any other.

use std::collections::BTreeMap;

use flipstage_core::ecs::{Entity, World};
use flipstage_core::time::Pace;

use super::desk::{Desk, Lasting};
use super::ear::Hearing;
use super::echoes::Echoes;
use super::order::{Order, Presence, Role, VoiceId};
use super::shots::Shots;
use super::{LowPass, Music, SoundLoop, Volumes, output, roster, seek};

/// Remembers what the mixer has been told so far.
#[derive(Clone, Debug, Default)]
pub struct Listener {
    loops: BTreeMap<Entity, Lasting>,
    /// The one that is on, and those that it covers.
    tunes: Vec<Lasting>,
    current: Option<VoiceId>,
    shots: Shots,
    echoes: Echoes,
    volumes: Volumes,
    filter: LowPass,
    desk: Desk,
}

impl Listener {
    /// What brings the mixer in line with the world. Call it after each tick.
    pub fn listen(&mut self, world: &World) -> impl Iterator<Item = output::Order> {
        self.orders(world).map(output::Order::from)
    }

    /// Forgets the one-shots, and gives the order that ends them, as after a rewind.
    pub fn hush(&mut self) -> output::Order {
        self.shots = Shots::default();
        output::Order::hush()
    }

    /// Takes note that the last ticks will be run again, as after a wrong guess in an online match. A
    /// one-shot or a jump that they have had does not come twice, and what lasts goes on as it is meanwhile.
    pub fn undo(&mut self, ticks: u64) {
        self.echoes.undo(ticks);
    }

    /// What `listen` gives, before the sounds are opened.
    pub(super) fn orders(&mut self, world: &World) -> impl Iterator<Item = Order> {
        let hearing = Hearing::new(world);
        if self.echoes.begin_tick() {
            self.follow(world, &hearing);
        }
        for (entity, seconds) in seek::of_tick(world) {
            if self.echoes.is_new(&seconds) {
                self.jump(world, entity, seconds);
            }
        }
        self.shots.start(world, &hearing, &mut self.desk, |cue| self.echoes.is_new(&cue.sound));
        self.desk.orders.drain(..)
    }

    fn follow(&mut self, world: &World, hearing: &Hearing<'_>) {
        let volumes = world.get_res::<Volumes>().copied().unwrap_or_default();
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.desk.orders.push(Order::volumes(volumes));
        }
        let filter = LowPass::current(world);
        if std::mem::replace(&mut self.filter, filter) != filter {
            self.desk.orders.push(Order::Filter(filter));
        }
        self.follow_loops(world, hearing);
        self.follow_music(world);
        self.shots.follow(world, hearing, &mut self.desk);
    }

    fn follow_loops(&mut self, world: &World, hearing: &Hearing<'_>) {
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
            let (tone, mut seconds) = (hearing.tone_of_loop(entity, wanted), 0.0);
            let known = self.loops.entry(entity).or_insert_with(|| {
                seconds = wanted.fade;
                desk.start(&wanted.sound, Role::Loop, tone, wanted.start)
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
            let known = tune(tunes, desk, music);
            // A jingle that another entity has played, and that lay covered since, may be at its end.
            let is_anothers = known.owner.replace(entity).is_some_and(|owner| owner != entity);
            if is_anothers && !music.repeats() && self.current != Some(known.id) {
                desk.jump(known, music.start);
            }
            known.fade = music.fade;
            desk.retune(known, music.tone());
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

    fn jump(&mut self, world: &World, entity: Entity, seconds: f32) {
        if let Some(known) = self.loops.get_mut(&entity) {
            self.desk.jump(known, seconds);
        }
        if let Some(music) = world.get::<Music>(entity) {
            let known = tune(&mut self.tunes, &mut self.desk, music);
            let is_current = self.current == Some(known.id);
            self.desk.jump(known, seconds);
            self.current = if is_current { Some(known.id) } else { self.current };
        }
    }
}

/// The voice of a tune, which is started if it has none.
fn tune<'a>(tunes: &'a mut Vec<Lasting>, desk: &mut Desk, music: &Music) -> &'a mut Lasting {
    let index = tunes.iter().position(|known| known.is(music)).unwrap_or_else(|| {
        let role = Role::Music { repeats: music.repeats() };
        tunes.push(desk.start(&music.sound, role, music.tone(), music.start));
        tunes.len() - 1
    });
    &mut tunes[index]
}

pub(super) fn presence(world: &World, entity: Entity) -> Presence {
    if Pace::of(world, entity).is_paused() { Presence::Waiting } else { Presence::Heard }
}
