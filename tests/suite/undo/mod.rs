//! Games that go back: undo, checkpoints and snapshots of their own.

mod memory;
mod model;
mod moments;
mod outside;
