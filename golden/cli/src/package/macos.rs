//! An application for macOS, in a zip.

use std::fs;
use std::path::Path;
use std::process::Command;

use flipstage::Error;
use icns::{IconElement, IconFamily, OSType};
use quick_xml::escape::escape;

use super::Parcel;
use super::archive::{Archive, EXECUTABLE, PLAIN};
use crate::ship::About;
use crate::terminal::tell;
use crate::workspace::Workspace;
use crate::{Result, files};

/// The kinds of icon that hold a PNG, and their sides.
const ICONS: [(&[u8; 4], u32); 6] =
    [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512), (b"ic10", 1024)];

pub fn pack(parcel: Parcel<'_>, workspace: &Workspace) -> Result<Archive> {
    let app = format!("{}.app", parcel.file_name());
    let (description, icon) = (description(&parcel)?, icon(&parcel)?);
    let mut archive = Archive::of(&format!("{app}/Contents/Resources/"), parcel.files);
    archive.add(format!("{app}/Contents/Info.plist"), PLAIN, description)?;
    archive.add(format!("{app}/Contents/PkgInfo"), PLAIN, "APPL????")?;
    archive.add(format!("{app}/Contents/Resources/AppIcon.icns"), PLAIN, icon)?;
    archive.add(format!("{app}/Contents/MacOS/{}", parcel.stem), EXECUTABLE, parcel.program)?;
    if cfg!(target_os = "macos") {
        sign(&mut archive, &workspace.scratch("signing"), &app)?;
    } else {
        tell(
            "note",
            &format!("`{app}` is not signed: on a Mac, run `codesign --force --sign -` on it"),
        );
    }
    Ok(archive)
}

pub fn identifier(about: &About, stem: &str) -> Result<String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '.');
    match &about.identifier {
        None => Ok(format!("game.{}", stem.replace(|it| !is_allowed(it), "-"))),
        Some(own) if !own.is_empty() && own.chars().all(is_allowed) => Ok(own.clone()),
        Some(own) => Err(Error::invalid(format!(
            "the `identifier` {own:?} in Cargo.toml may have only ASCII letters, digits, hyphens and dots, \
             as in \"com.example.my-game\""
        ))),
    }
}

fn description(parcel: &Parcel<'_>) -> Result<String> {
    let entries = [
        ("CFBundleDisplayName", &*parcel.about.name),
        ("CFBundleExecutable", parcel.stem),
        ("CFBundleIconFile", "AppIcon.icns"),
        ("CFBundleIdentifier", &identifier(&parcel.about, parcel.stem)?),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &parcel.about.name),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", parcel.numbers()),
        ("CFBundleVersion", parcel.numbers()),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let lines =
        entries.map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escape(text)));
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n",
        lines.concat()
    ))
}

fn icon(parcel: &Parcel<'_>) -> Result<Vec<u8>> {
    let (mut family, mut bytes) = (IconFamily::new(), Vec::new());
    for (kind, side) in ICONS {
        family.elements.push(IconElement::new(OSType(*kind), parcel.icon.at(side)?.to_png()));
    }
    family.write(&mut bytes)?;
    Ok(bytes)
}

/// The linker signs only the program, and macOS calls an application damaged if that is all.
fn sign(archive: &mut Archive, folder: &Path, app: &str) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).map_err(|error| Error::from(error).cannot("clear", folder))?;
    }
    archive.0.iter().try_for_each(|(path, (_, bytes))| files::write(&folder.join(path), bytes))?;
    let signed =
        Command::new("codesign").args(["--force", "--sign", "-"]).arg(folder.join(app)).status();
    if !signed.map_err(|error| Error::from(error).within("cannot run codesign"))?.success() {
        return Err(Error::invalid(format!("codesign failed on `{app}`")));
    }
    for path in files::all_in(folder)? {
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        archive.0.entry(name.into()).or_insert((PLAIN, Vec::new())).1 = files::read(&path)?;
    }
    Ok(())
}
