//! What a game asks of its window.
