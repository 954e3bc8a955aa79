//! Saving the world.
