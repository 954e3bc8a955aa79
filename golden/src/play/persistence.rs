//! Checking that a game survives being saved and loaded.
