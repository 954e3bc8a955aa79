//! Paths, fields of view and noise.
