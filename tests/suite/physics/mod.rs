//! Physics, held against closed forms wherever there is one.

mod bad_input;
mod bounces;
mod characters;
mod collisions;
mod contacts;
mod fast;
mod forces;
mod hierarchy;
mod inside;
mod joint_life;
mod joints;
pub mod lab;
mod motion;
mod order;
mod overlay;
mod pace;
mod queries;
mod seams;
mod shapes;
mod snapshots;
mod upheaval;
