//! Camera shake, hit-stop and flashes.
