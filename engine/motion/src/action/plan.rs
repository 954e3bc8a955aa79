//! What an action is to do, checked as it is put together.

use std::panic::Location;
use std::sync::Arc;

use flipstage_core::state::{State, Visitor};
use flipstage_core::time::Seconds;

use super::Action;
use super::deed::Deed;
use super::ease::Easing;
use super::tween::Tween;

/// Playing an action recurses once for each level. A chain of `then` or of `and` is one level.
const DEEPEST: u32 = 64;

#[derive(Clone)]
pub(super) struct Plan {
    pub step: Step,
    depth: u32,
    /// The first part that cannot be reversed, by the name of its constructor.
    one_way: Option<&'static str>,
}

#[derive(State, Clone)]
pub(super) enum Step {
    Timed {
        seconds: Seconds,
        tween: Tween,
    },
    RandomWait {
        shortest: f32,
        longest: f32,
    },
    Instant(Deed),
    Sequence(Vec<Arc<Plan>>),
    Group(Vec<Arc<Plan>>),
    Repeat {
        times: Option<u32>,
        body: Arc<Plan>,
    },
    Reversed(Arc<Plan>),
    Eased {
        easing: Easing,
        body: Arc<Plan>,
    },
    Hastened {
        speed: Seconds,
        body: Arc<Plan>,
    },
    OnChild {
        name: Arc<str>,
        body: Arc<Plan>,
    },
    /// Stands for the whole of any action with a bad part, so that it fails at once.
    Invalid(Arc<str>),
}

impl State for Plan {
    fn visit(&self, visitor: &mut Visitor) {
        self.step.visit(visitor);
    }
}

impl Action {
    /// `name` is the constructor's.
    #[track_caller]
    pub(super) fn timed(name: &'static str, seconds: f32, tween: Tween) -> Self {
        let Some(seconds) = Seconds::try_new(seconds) else {
            return Self::invalid(format_args!(
                "the duration of `{name}` is {seconds}, but must be finite, and zero or more"
            ));
        };
        match tween.flaw() {
            Some(flaw) => Self::invalid(format_args!("`{name}` {flaw}")),
            None => {
                let one_way = (!tween.is_reversible()).then_some(name);
                Self::leaf(Step::Timed { seconds, tween }, one_way)
            }
        }
    }

    pub(super) fn instant(name: &'static str, deed: Deed) -> Self {
        let one_way = (!deed.is_reversible()).then_some(name);
        Self::leaf(Step::Instant(deed), one_way)
    }

    #[track_caller]
    pub(super) fn invalid(problem: impl std::fmt::Display) -> Self {
        let message = format!("the action made at {}: {problem}", Location::caller());
        Self::leaf(Step::Invalid(message.into()), None)
    }

    pub(super) fn leaf(step: Step, one_way: Option<&'static str>) -> Self {
        Self::fresh(Arc::new(Plan { step, depth: 0, one_way }))
    }

    /// A step around this action.
    #[track_caller]
    pub(super) fn wrapped(self, wrap: impl FnOnce(Arc<Plan>) -> Step) -> Self {
        if self.plan.flaw().is_some() {
            return self;
        }
        let (depth, one_way) = (self.plan.depth + 1, self.plan.one_way);
        Self::nested(Plan { step: wrap(self.plan), depth, one_way })
    }

    /// Adds a part to a sequence or a group, or takes over the parts of another of its kind.
    #[track_caller]
    pub(super) fn appended(self, other: Self) -> Self {
        if let Some(invalid) = [&self, &other].into_iter().find(|own| own.plan.flaw().is_some()) {
            return invalid.clone();
        }
        let mut plan = Arc::unwrap_or_clone(self.plan);
        match (&mut plan.step, &other.plan.step) {
            (Step::Sequence(parts), Step::Sequence(more))
            | (Step::Group(parts), Step::Group(more)) => {
                parts.extend_from_slice(more);
                plan.depth = plan.depth.max(other.plan.depth);
            }
            (Step::Sequence(parts) | Step::Group(parts), _) => {
                parts.push(other.plan.clone());
                plan.depth = plan.depth.max(other.plan.depth + 1);
            }
            _ => unreachable!("only lists are appended to"),
        }
        plan.one_way = plan.one_way.or(other.plan.one_way);
        Self::nested(plan)
    }

    pub(super) fn one_way(&self) -> Option<&'static str> {
        self.plan.one_way
    }

    #[track_caller]
    fn nested(plan: Plan) -> Self {
        if plan.depth > DEEPEST {
            return Self::invalid(format_args!(
                "it nests more than {DEEPEST} deep: put its parts in one `sequence` or `group`"
            ));
        }
        Self::fresh(Arc::new(plan))
    }

    fn fresh(plan: Arc<Plan>) -> Self {
        Self { plan, progress: Default::default() }
    }
}

impl Plan {
    pub fn is_endless(&self) -> bool {
        match &self.step {
            Step::Repeat { times: None, .. } => true,
            Step::Sequence(parts) | Step::Group(parts) => {
                parts.iter().any(|part| part.is_endless())
            }
            Step::Repeat { body, .. }
            | Step::Reversed(body)
            | Step::Eased { body, .. }
            | Step::Hastened { body, .. }
            | Step::OnChild { body, .. } => body.is_endless(),
            _ => false,
        }
    }

    pub fn flaw(&self) -> Option<&str> {
        if let Step::Invalid(message) = &self.step { Some(message) } else { None }
    }
}

/// A function in an action. Only its identity can be compared.
pub(super) struct Function<F: ?Sized>(pub Arc<F>);

impl<F: ?Sized> Clone for Function<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: ?Sized> State for Function<F> {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.unit_variant("Function");
        visitor.shared(&self.0);
    }
}
