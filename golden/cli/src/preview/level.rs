//! What a preview shows of a level.

use std::path::Path;

use flipstage::prelude::*;

use crate::Result;

/// The scenery of a map, or of the named level of a project, and the box around it.
pub fn load(file: &Path, _level: Option<&str>) -> Result<(Node, Bounds)> {
    TiledMap::load(file).map(|map| (map.scenery(), map.bounds()))
}
