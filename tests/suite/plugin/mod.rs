//! What a plugin can add. `examples/trail` tests a whole one.

mod declaring;
mod kinds;
