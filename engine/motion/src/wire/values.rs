//! What travels along wires, and what they keep.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use flipstage_core::state::{State, Visitor};

/// A value that a wire can remember: anything that is `Clone` and [`State`].
#[diagnostic::on_unimplemented(
    message = "a wire cannot remember `{Self}`",
    label = "needs `Clone` and `State`",
    note = "add `#[derive(State, Clone)]` to it, so that snapshots and the state hash see it"
)]
pub trait Signal: Clone + State + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Clone + State + Send + Sync + 'static> Signal for T {}

/// Why a wire has no value in this step. It may produce again in a later one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inhibited {
    reason: &'static str,
}

impl Inhibited {
    /// An inhibition with this reason.
    pub const fn new(reason: &'static str) -> Self {
        Self { reason }
    }

    /// The reason. Those that the engine gives are for people to read, and may change.
    pub const fn reason(&self) -> &'static str {
        self.reason
    }
}

impl fmt::Display for Inhibited {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the wire inhibits: {}", self.reason)
    }
}

impl std::error::Error for Inhibited {}

/// A function that the clones of a wire share, and that the hash leaves out.
pub(super) struct Shared<F>(Arc<F>);

impl<F> Shared<F> {
    pub fn new(function: F) -> Self {
        Self(Arc::new(function))
    }
}

impl<F> Clone for Shared<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<F> Deref for Shared<F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.0
    }
}

impl<F: 'static> State for Shared<F> {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.function(&self.0);
        visitor.null();
    }
}

/// A tuple whose members are each copied in place, which a tuple's own `clone_from` does not do.
pub(super) trait Members: Signal {
    fn copy_each(&mut self, source: &Self);
}

impl<A: Signal, B: Signal> Members for (A, B) {
    fn copy_each(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
        self.1.clone_from(&source.1);
    }
}

impl<A: Signal, B: Signal, C: Signal> Members for (A, B, C) {
    fn copy_each(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
        self.1.clone_from(&source.1);
        self.2.clone_from(&source.2);
    }
}

/// Such a tuple, with that as its `clone_from`.
pub(super) struct Together<S>(pub S);

impl<S: Members> Clone for Together<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.copy_each(&source.0);
    }
}

impl<S: State> State for Together<S> {
    fn visit(&self, visitor: &mut Visitor) {
        self.0.visit(visitor);
    }
}
