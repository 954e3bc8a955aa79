//! The golden harness, tested as a game's author meets it.

mod divergence;
mod evidence;
mod explanations;
mod exploration;
mod pictures;
mod scripts;
mod store;
pub mod trial;
pub mod verdicts;
