//! Setting a number.

use std::fmt::Display;
use std::ops::RangeInclusive;

use flipstage_core::ecs::{Component, Node, World, scene};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::transform::Transform;

use super::progress::{bar, share};
use crate::{AsWidget, Callback, Gesture, Look, Response, Widget};

/// A number that the pointer drags, and that left and right step.
///
/// ```
/// use flipstage::menu::Slider;
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Lives(f32);
///
/// let lives = Slider::new("Lives", 3.0).range(1.0..=9.0, 1.0).on_change(|world, it| world.res_mut::<Lives>().0 = it);
/// ```
#[derive(Component, Clone, Debug)]
#[require(AsWidget<Self>)]
pub struct Slider {
    label: String,
    /// The number.
    pub value: f32,
    range: RangeInclusive<f32>,
    step: f32,
    is_enabled: bool,
    on_change: Callback<f32>,
}

impl Slider {
    /// With a label, and a value from 0 to 1 in steps of 0.05.
    pub fn new(label: impl Display, value: f32) -> Self {
        let (label, on_change) = (label.to_string(), Callback::default());
        Self { label, value, range: 0.0..=1.0, step: 0.05, is_enabled: true, on_change }
    }

    /// Sets its ends, and the steps that it keeps to.
    ///
    /// # Panics
    /// Unless the range is finite and does not run backwards, and the step is more than zero.
    #[must_use]
    #[track_caller]
    pub fn range(self, range: RangeInclusive<f32>, step: f32) -> Self {
        assert!(
            (0.0..f32::INFINITY).contains(&(range.end() - range.start()))
                && step > 0.0
                && step.is_finite(),
            "a slider needs a finite range and a step above zero, but has {range:?} and {step}"
        );
        Self { range, step, ..self }
    }

    setters! {
        /// Calls a function with each new value.
        fn on_change(react: impl Fn(&mut World, f32) + Send + Sync + 'static) { on_change: Callback::new(react) }
        /// Sets whether it can be focused and changed.
        fn enabled(is_enabled: bool) { is_enabled }
    }

    fn span(&self) -> f32 {
        self.range.end() - self.range.start()
    }

    /// Where its track begins, and how long that is.
    fn track(&self, look: &Look<'_>) -> (f32, f32) {
        let length = if self.label.is_empty() { 2.0 * look.right() } else { 6.0 * look.unit() };
        (look.right() - length, length)
    }

    /// The value so many steps from the start. Dividing gives 0.3 where multiplying by 0.1 would not.
    fn at(&self, steps: f32) -> f32 {
        let (start, rate) = (*self.range.start(), (1.0 / self.step).round());
        let value = match rate > 1.0 && 1.0 / rate == self.step {
            true => (start * rate + steps) / rate,
            false => start + steps * self.step,
        };
        value.max(start).min(*self.range.end())
    }
}

impl Widget for Slider {
    labelled!(Slider);

    fn value(&self, _: &Look<'_>) -> Option<String> {
        Some(self.value.to_string())
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        look.row_size(&self.label, 6.0 * look.unit())
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let ((start, length), unit) = (self.track(look), look.unit());
        let fraction = share((self.value - self.range.start()) / self.span());
        let knob = look.bar(vec2(0.5, 1.0) * unit, look.ink());
        scene![
            look.row(&self.label),
            [
                Transform::xy(start + length / 2.0, 0.0),
                bar(look, vec2(length, unit / 2.0), fraction, None)
            ],
            [Transform::xy((start + length * fraction).round(), 0.0), knob],
        ]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        let (start, length) = self.track(&response.look);
        let steps = (self.value - self.range.start()) / self.step;
        let value = match gesture {
            Gesture::Step(way) if way.x > 0.0 => self.at((steps + 0.001).floor() + 1.0),
            Gesture::Step(way) if way.x < 0.0 => self.at((steps - 0.001).ceil() - 1.0),
            Gesture::Press(at) if at.x < start - response.look.unit() / 2.0 => return false,
            Gesture::Press(at) | Gesture::Drag(at) if at.x >= start + length => *self.range.end(),
            Gesture::Press(at) | Gesture::Drag(at) => {
                self.at(((at.x - start) / length * self.span() / self.step).round())
            }
            _ => return false,
        };
        if std::mem::replace(&mut self.value, value) != value {
            response.edit(&self.on_change, value);
        }
        true
    }
}
