//! From the state of the devices to the value of a binding.

use flipstage_raster::Bounds;

use super::devices::{Devices, PadState};
use super::{Binding, PadAxis, Source};
use crate::math::{Vec2, vec2};

/// The devices as one player's controls see them.
#[derive(Clone, Copy)]
pub(super) struct Gauge<'a> {
    pub devices: &'a Devices,
    /// The only pad that counts, or `None` for all.
    pub pad: Option<u8>,
    pub dead_zone: f32,
    /// The areas of the sticks on the screen. A finger that began in one presses no button there.
    pub sticks: &'a [Bounds],
}

impl Gauge<'_> {
    /// The sum of the bindings, no longer than 1.
    pub fn total(self, bindings: &[Binding], on_screen: Option<&Binding>) -> Vec2 {
        let own = bindings.iter().map(|it| Self { sticks: &[], ..self }.binding(*it));
        own.chain(on_screen.map(|it| self.binding(*it))).sum::<Vec2>().clamp_length_max(1.0)
    }

    fn binding(self, binding: Binding) -> Vec2 {
        let between = |negative, positive| self.source(positive) - self.source(negative);
        match binding {
            Binding::Single(source) => vec2(self.source(source), 0.0),
            Binding::Pair(negative, positive) => vec2(between(negative, positive), 0.0),
            Binding::Cross(left, right, down, up) => vec2(between(left, right), between(down, up)),
            Binding::TouchStick(region, reach) => {
                let finger = self.devices.fingers.values().find(|it| region.contains(it.start));
                finger.map_or(Vec2::ZERO, |it| self.live((it.position - it.start) / reach.max(1.0)))
            }
        }
    }

    /// From 0 to 1.
    fn source(self, source: Source) -> f32 {
        match source {
            Source::Button(button) => self.devices.held.contains(&button).into(),
            Source::Pad(button) => self.strongest(|pad| pad.held.contains(&button).into()),
            Source::Positive(axis) => self.strongest(|pad| self.axis(pad, axis)),
            Source::Negative(axis) => self.strongest(|pad| -self.axis(pad, axis)),
            Source::Touch(region) => {
                let mut fingers = self.devices.fingers.values();
                let is_free = |start: Vec2| !self.sticks.iter().any(|it| it.contains(start));
                fingers.any(|it| region.contains(it.position) && is_free(it.start)).into()
            }
        }
    }

    fn strongest(self, read: impl Fn(&PadState) -> f32) -> f32 {
        let pads = self.devices.pads.iter();
        let own = pads.filter(|(number, _)| self.pad.is_none_or(|only| only == **number));
        // Unlike `max`, this is sure of the sign of zero.
        own.map(|(_, pad)| read(pad)).fold(0.0, |most, next| if next > most { next } else { most })
    }

    /// A stick's dead zone is round, so that it bends no direction.
    fn axis(self, pad: &PadState, axis: PadAxis) -> f32 {
        let across = axis.across().map_or(0.0, |other| pad.axis(other));
        self.live(vec2(pad.axis(axis), across)).x
    }

    /// Zero within the dead zone, and from there evenly up to a length of 1.
    fn live(self, push: Vec2) -> Vec2 {
        let length = push.length();
        if length > self.dead_zone && length.is_finite() {
            push / length * ((length.min(1.0) - self.dead_zone) / (1.0 - self.dead_zone))
        } else {
            Vec2::ZERO
        }
    }
}
