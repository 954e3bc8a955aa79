//! Replays: their text, and their recording.

mod checkpoints;
mod recording;
mod text;
