//! Where a listener's orders gather, and what it remembers of each voice.

use flipstage_core::ecs::Entity;

use super::order::{Order, Presence, Role, Tone, VoiceId};
use super::{Music, Sound};

#[derive(Clone, Debug, Default)]
pub(super) struct Desk {
    pub orders: Vec<Order>,
    last: VoiceId,
}

/// What was last ordered for a voice.
#[derive(Clone, Debug)]
pub(super) struct Lasting {
    pub id: VoiceId,
    pub sound: Sound,
    role: Role,
    tone: Tone,
    pub presence: Presence,
    pub fade: f32,
    /// The entity whose music it last was.
    pub owner: Option<Entity>,
}

impl Lasting {
    pub fn is(&self, music: &Music) -> bool {
        self.sound == music.sound && self.role == Role::Music { repeats: music.repeats() }
    }
}

impl Desk {
    pub fn start(&mut self, sound: &Sound, role: Role, tone: Tone, from: f32) -> Lasting {
        self.last.0 += 1;
        let id = self.last;
        self.orders.push(Order::start(id, sound, role, tone, from));
        let presence = Presence::Waiting;
        Lasting { id, sound: sound.clone(), role, tone, presence, fade: 0.0, owner: None }
    }

    pub fn retune(&mut self, known: &mut Lasting, tone: Tone) {
        if std::mem::replace(&mut known.tone, tone) != tone {
            self.orders.push(Order::Retune { id: known.id, tone });
        }
    }

    pub fn fade(&mut self, known: &mut Lasting, to: Presence, seconds: f32) {
        if std::mem::replace(&mut known.presence, to) != to {
            self.orders.push(Order::fade(known.id, to, seconds));
        }
    }

    /// Starts another voice in its place, since this one may have come to its end.
    pub fn jump(&mut self, known: &mut Lasting, to: f32) {
        let mut heir = self.start(&known.sound, known.role, known.tone, to);
        self.fade(&mut heir, known.presence, 0.0);
        self.orders.push(Order::Succeed { old: known.id, heir: heir.id });
        known.id = heir.id;
    }
}
