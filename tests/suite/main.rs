//! The integration tests, in one binary with a folder for each subject.

mod action;
mod allocation;
mod animation;
mod asset;
mod blocks;
mod constraint;
mod draw;
mod ecs;
mod field;
mod fixed;
mod game;
mod golden;
mod input;
mod light;
mod macros;
mod menu;
mod particles;
mod physics;
mod pure;
mod replay;
mod save;
mod sound;
mod state;
mod tiles;
mod view;
mod wire;
