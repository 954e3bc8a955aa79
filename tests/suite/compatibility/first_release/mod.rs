//! Programs written against the first release. They must work, as they are, in every later one.

mod game;
mod pictures;
mod world;
