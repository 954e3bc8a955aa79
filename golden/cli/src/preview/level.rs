//! What a preview shows of a level.

use std::path::Path;

use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};

use crate::Result;

/// The scenery of a map, or the tiles of the named level of a project, and the box around it.
pub fn load(file: &Path, level: Option<&str>) -> Result<(Node, Bounds)> {
    let is_project = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk"));
    if is_project || level.is_some() {
        return of_project(file, level);
    }
    let is_foreign = |error: &Error| error.kind() == ErrorKind::Unsupported;
    match TiledMap::load(file) {
        Ok(map) => Ok((map.scenery(), map.outer_bounds())),
        // LDtk also saves projects as `.json`.
        Err(error) if is_foreign(&error) => {
            of_project(file, None).map_err(|other| if is_foreign(&other) { error } else { other })
        }
        Err(error) => Err(error),
    }
}

fn of_project(file: &Path, level: Option<&str>) -> Result<(Node, Bounds)> {
    let project = LdtkProject::load(file)?;
    let empty = || Error::invalid("it has no level").cannot("draw", file);
    let level = match level {
        Some(name) => project.level(name)?,
        None => project.levels().next().ok_or_else(empty)?,
    };
    Ok((level.overview(), level.bounds()))
}
