//! What a game asks of its window, and what it hears from it.

mod requests;
mod text;
