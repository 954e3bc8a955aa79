//! A tarball for Linux. It runs where it is unpacked.

use super::Parcel;
use super::archive::{Archive, EXECUTABLE, PLAIN};
use crate::Result;

/// A desktop entry can name only a full path, which is not known until the player has unpacked it.
const INSTALL: &str = include_str!("install.sh");

pub fn pack(parcel: Parcel<'_>) -> Result<Archive> {
    let (stem, icon) = (parcel.stem, parcel.icon.at(256)?.to_png());
    let text = |text: &str| text.trim().replace('\\', "\\\\").replace(char::is_control, " ");
    let comment = parcel.package.description.as_ref().map(|it| format!("Comment={}\n", text(it)));
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName={}\n{}Exec={file}\nIcon={file}\n\
         StartupWMClass={file}\nTerminal=false\nCategories=Game;\n",
        text(&parcel.about.name),
        comment.unwrap_or_default(),
        file = text(stem),
    );
    let mut archive = Archive::of("", parcel.files);
    archive.add(stem.into(), EXECUTABLE, parcel.program)?;
    archive.add(format!("{stem}.desktop"), PLAIN, entry)?;
    archive.add(format!("{stem}.png"), PLAIN, icon)?;
    let quoted = format!("'{}'", stem.replace('\'', "'\\''"));
    archive.add("install.sh".into(), EXECUTABLE, INSTALL.replace("GAME", &quoted))?;
    Ok(archive)
}
