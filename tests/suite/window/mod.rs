//! What a game asks of its window, and typed text.
