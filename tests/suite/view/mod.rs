//! Views, and the reconciling of descriptions.

mod memos;
mod model;
mod modes;
mod rules;
mod snapshots;
