//! Levels.

use crate::fixtures::{Fixtures, Outcome, compare};

pub fn tiled(fixtures: &Fixtures) -> Outcome<()> {
    fixtures.each(&["tmx"], |file, name| match (name, fixtures.preview(file, &[])) {
        ("tiled_oblique", Err(error)) if error.to_string().contains("orientation is oblique") => {
            Ok(())
        }
        ("tiled_base64_zlib_infinite", picture) => picture.map(drop),
        (_, picture) => {
            // That one has scaled and turned objects.
            let share = if name == "sandbox" { 0.03 } else { 0.0 };
            compare(&picture?, &fixtures.folder.join(format!("expected/{name}.png")), &[(3, share)])
        }
    })
}

pub fn ldtk(_: &Fixtures) -> Outcome<()> {
    Err("LDtk projects are not read".into())
}
