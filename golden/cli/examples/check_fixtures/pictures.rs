//! Still pictures.

use crate::fixtures::{Fixtures, Outcome, compare};

pub fn png(fixtures: &Fixtures) -> Outcome<()> {
    fixtures.each(&["png"], |file, name| {
        let levels = u8::from(name.ends_with("16"));
        let expected = fixtures.folder.join(format!("expected/{name}.png"));
        compare(&fixtures.preview(file, &[])?, &expected, &[(levels, 0.0)])
    })
}

pub fn jpeg(fixtures: &Fixtures) -> Outcome<()> {
    fixtures.each(&["jpg"], |file, name| {
        let expected = fixtures.folder.join(format!("expected/{name}.png"));
        compare(&fixtures.preview(file, &[])?, &expected, &[(8, 0.01)])
    })
}

pub fn svg(fixtures: &Fixtures) -> Outcome<()> {
    fixtures.each(&["svg"], |file, name| {
        let expected = fixtures.folder.join(format!("expected/{name}.png"));
        if file.starts_with(fixtures.folder.join("resvg")) {
            compare(
                &fixtures.preview(file, &["--width", "300"])?,
                &expected,
                &[(8, 0.01), (64, 0.001)],
            )
        } else {
            compare(&fixtures.preview(file, &[])?, &expected, &[(8, 0.05), (64, 0.005)])
        }
    })
}
