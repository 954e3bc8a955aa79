//! Telling the engine's types from a game's.

/// The folders of `engine`.
const CRATES: [&str; 14] = [
    "blocks", "core", "ecs", "language", "light", "motion", "net", "physics", "player", "raster",
    "sound", "state", "tiles", "ui",
];

/// Whether a path, as [`std::any::type_name`] gives it, is that of a type that comes with the engine.
pub fn is_built_in(path: &str) -> bool {
    let home = path.split("::").next().and_then(|name| name.strip_prefix("flipstage_"));
    home.is_some_and(|home| CRATES.contains(&home))
}
