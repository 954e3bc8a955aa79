//! The player's own say in how loud things are.

use flipstage_core::ecs::Component;

use super::checks::start_checking;

/// The resource behind a game's volume sliders. Without it, each is 1.
///
/// Each is a factor from 0 to 16, and also reaches what is playing already.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     fn mute(input: Res<Input>, mut volumes: ResMut<Volumes>) {
///         if input.just_pressed(Button::M) {
///             volumes.master = 1.0 - volumes.master;
///         }
///     }
/// );
///
/// let game = Game::new("quiet", 64, 64).resource(Volumes::default().music(0.5)).systems(mute);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(on_add = start_checking)]
#[non_exhaustive]
#[must_use]
pub struct Volumes {
    /// Of everything.
    pub master: f32,
    /// Of [`Music`](super::Music).
    pub music: f32,
    /// Of each [`Cue`](super::Cue) and [`SoundLoop`](super::SoundLoop).
    pub effects: f32,
}

impl Volumes {
    /// With this [`master`](#structfield.master) volume.
    pub fn master(self, master: f32) -> Self {
        Self { master, ..self }
    }

    /// With this volume of [`music`](#structfield.music).
    pub fn music(self, music: f32) -> Self {
        Self { music, ..self }
    }

    /// With this volume of [`effects`](#structfield.effects).
    pub fn effects(self, effects: f32) -> Self {
        Self { effects, ..self }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 1.0, effects: 1.0 }
    }
}
