//! What a script does to the window.
