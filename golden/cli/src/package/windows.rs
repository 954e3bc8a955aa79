//! A zip for Windows. The program gets its resources after the build, so the game needs no build script.

use std::fmt::Display;

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{VersionInfo, VersionStringTable};
use flipstage::Error;
use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

use super::Parcel;
use super::archive::{Archive, EXECUTABLE};
use crate::Result;

/// It asks for no rights, for the screen's own pixels, and to be told the truth by Windows 10 and 11.
const MANIFEST: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3">
    <security><requestedPrivileges><requestedExecutionLevel level="asInvoker" uiAccess="false"/></requestedPrivileges></security>
  </trustInfo>
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1">
    <application><supportedOS Id="{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}"/></application>
  </compatibility>
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <dpiAwareness xmlns="http://schemas.microsoft.com/SMI/2016/WindowsSettings">PerMonitorV2, PerMonitor</dpiAwareness>
    </windowsSettings>
  </application>
</assembly>
"#;

/// American English, in UTF-16.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

pub fn pack(parcel: Parcel<'_>) -> Result<Archive> {
    let name = format!("{}.exe", parcel.stem);
    let mut program = editpe::Image::parse(&parcel.program[..]).map_err(refusal)?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(icon(&parcel)?).map_err(refusal)?;
    resources.set_version_info(&version(&parcel, &name)).map_err(refusal)?;
    resources.set_manifest(MANIFEST).map_err(refusal)?;
    program.set_resource_directory(resources).map_err(refusal)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let mut archive = Archive::of("", parcel.files);
    archive.add(name, EXECUTABLE, program.data())?;
    Ok(archive)
}

fn icon(parcel: &Parcel<'_>) -> Result<Vec<u8>> {
    let (mut icon, mut bytes) = (IconDir::new(ResourceType::Icon), Vec::new());
    for side in [256, 64, 48, 32, 24, 16] {
        let image = IconImage::read_png(std::io::Cursor::new(parcel.icon.at(side)?.to_png()))?;
        icon.add_entry(IconDirEntry::encode(&image)?);
    }
    icon.write(&mut bytes)?;
    Ok(bytes)
}

fn version(parcel: &Parcel<'_>, file: &str) -> VersionInfo {
    let mut numbers =
        parcel.numbers().split('.').map(|it| u32::from(it.parse().unwrap_or(u16::MAX)));
    let mut next = || numbers.next().unwrap_or(0);
    let number = VersionU32 { major: next() << 16 | next(), minor: next() << 16 };
    let (name, version) = (&*parcel.about.name, &*parcel.package.version);
    let names = parcel.package.authors.iter().map(|it| it.split(" <").next().unwrap_or(it));
    let makers = Vec::from_iter(names).join(", ");
    let strings = [
        ("CompanyName", &*makers),
        ("FileDescription", name),
        ("FileVersion", version),
        ("OriginalFilename", file),
        ("ProductName", name),
        ("ProductVersion", version),
    ];
    let strings = strings.into_iter().filter(|it| !it.1.is_empty());
    VersionInfo {
        info: FixedFileInfo { file_version: number, product_version: number, ..Default::default() },
        strings: vec![VersionStringTable {
            key: "040904B0".into(),
            strings: strings.map(|(key, text)| (key.into(), text.into())).collect(),
        }],
        vars: vec![LANGUAGE],
    }
}

fn refusal(cause: impl Display) -> Error {
    Error::invalid(format!("cannot give the program its icon and version: {cause}"))
}
