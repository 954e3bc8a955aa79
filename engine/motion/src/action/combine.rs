//! Making actions from actions.

use std::ops::Range;
use std::sync::Arc;

use flipstage_core::time::Seconds;

use super::ease::Easing;
use super::plan::{Function, Step};
use super::tween::Tween;
use super::{Action, Ease};

/// # Timing and combining
impl Action {
    /// Does nothing for a while.
    #[track_caller]
    pub fn wait(seconds: f32) -> Self {
        Self::timed("wait", seconds, Tween::Wait)
    }

    /// Waits for a time that is drawn anew at each start, from numbers of the node's own.
    #[track_caller]
    pub fn wait_between(seconds: Range<f32>) -> Self {
        let Range { start: shortest, end: longest } = seconds;
        if !(0.0 <= shortest && shortest <= longest && longest.is_finite()) {
            return Self::invalid(format_args!(
                "the duration of `wait_between` is {seconds:?}, but must be finite, from zero or more upwards"
            ));
        }
        Self::leaf(Step::RandomWait { shortest, longest }, None)
    }

    /// One after another. Time that is left over from each goes to the next, so nothing drifts.
    #[track_caller]
    pub fn sequence(actions: impl IntoIterator<Item = Self>) -> Self {
        Self::list(Step::Sequence(Vec::new()), actions)
    }

    /// All at once, until the last has ended.
    #[track_caller]
    pub fn group(actions: impl IntoIterator<Item = Self>) -> Self {
        Self::list(Step::Group(Vec::new()), actions)
    }

    /// The [`sequence`](Self::sequence) of this and `next`.
    #[track_caller]
    pub fn then(self, next: Self) -> Self {
        match self.plan.step {
            Step::Sequence(_) => self.appended(next),
            _ => Self::sequence([self, next]),
        }
    }

    /// The [`group`](Self::group) of this and `other`.
    #[track_caller]
    pub fn and(self, other: Self) -> Self {
        match self.plan.step {
            Step::Group(_) => self.appended(other),
            _ => Self::group([self, other]),
        }
    }

    /// This many times in a row.
    #[track_caller]
    pub fn repeat(self, times: u32) -> Self {
        self.wrapped(|body| Step::Repeat { times: Some(times), body })
    }

    /// Again and again. An action that takes no time is done once a tick.
    #[track_caller]
    pub fn forever(self) -> Self {
        self.wrapped(|body| Step::Repeat { times: None, body })
    }

    /// Backwards: it undoes what this does, last part first, with the easing mirrored.
    ///
    /// The actions that say "by", `follow`, `fade_in`, `fade_out`, `hide`, `unhide`, `animate` and
    /// the waits can be reversed, and so can any combination of those.
    #[track_caller]
    pub fn reversed(self) -> Self {
        match (self.one_way(), &self.plan.step) {
            (Some(name), _) => Self::invalid(format_args!(
                "this `{name}` cannot be reversed: use a \"by\" action, or write the way back as an action of its own"
            )),
            (None, Step::Reversed(body)) => {
                Self { plan: body.clone(), progress: Default::default() }
            }
            (None, _) => self.wrapped(Step::Reversed),
        }
    }

    /// Along this curve, not at an even pace. In a combination, it eases each part that has no
    /// easing of its own.
    #[track_caller]
    pub fn ease(self, ease: Ease) -> Self {
        self.wrapped(|body| Step::Eased { easing: Easing::Named(ease), body })
    }

    /// Like [`ease`](Self::ease), with a function from the share of the time to the share of the
    /// way, both from 0 to 1.
    #[track_caller]
    pub fn ease_with(self, curve: impl Fn(f32) -> f32 + Send + Sync + 'static) -> Self {
        self.wrapped(|body| Step::Eased { easing: Easing::Custom(Function(Arc::new(curve))), body })
    }

    /// This many times as fast.
    #[track_caller]
    pub fn speed(self, factor: f32) -> Self {
        match Seconds::try_new(factor).filter(|_| factor > 0.0) {
            Some(speed) => self.wrapped(|body| Step::Hastened { speed, body }),
            None => Self::invalid(format_args!(
                "its speed is {factor}, but must be finite and more than zero"
            )),
        }
    }

    /// On the node's first child of this [`Name`](flipstage_core::ecs::Name), at that one's pace. It is an
    /// error if there is none at the start, and it ends if the child is despawned.
    #[track_caller]
    pub fn on_child(self, name: impl AsRef<str>) -> Self {
        self.wrapped(|body| Step::OnChild { name: name.as_ref().into(), body })
    }

    #[track_caller]
    fn list(empty: Step, actions: impl IntoIterator<Item = Self>) -> Self {
        let mut list = Self::leaf(empty, None);
        for action in actions {
            list = list.appended(action);
        }
        list
    }
}
