//! `diff`: comparing two pictures as a test would.

use std::path::Path;

use flipstage::Error;
use flipstage_golden::__private::{compare, diff_image};

use crate::terminal::{say, show};
use crate::{Result, files};

pub fn diff(first: &Path, second: &Path, out: Option<&Path>) -> Result<bool> {
    let (expected, actual) = (files::read_picture(first)?, files::read_picture(second)?);
    let marks = diff_image(&expected.frame, &actual.frame);
    if let Some(out) = out {
        if files::is_same(first, out) || files::is_same(second, out) {
            return Err(Error::invalid(format!(
                "`--out` would replace `{}`: name another file",
                out.display()
            )));
        }
        files::write(out, &marks.to_png())?;
    }
    let Some(comparison) = compare(&expected, &actual) else {
        say("The pictures have the same pixels.");
        return Ok(true);
    };
    say(&comparison.to_string());
    show(&[("A", &expected.frame), ("B", &actual.frame), ("diff", &marks)], comparison.area);
    Ok(false)
}
