//! A folder of Tiled's files, written as the editor would.

use std::fs;

use flipstage::asset::{Asset, AssetError};
use flipstage::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::sheet;

/// The eight tiles of 8 pixels in `tiles.tsx`.
pub const TILESET: &str = r#"<tileset firstgid="1" source="tiles.tsx"/>"#;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.image("tiles.png", &sheet([8, 8], 0, 0)).tileset("");
        folder
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn image(&self, name: &str, image: &Image) -> &Self {
        self.write(name, image.to_png())
    }

    /// Writes `tiles.tsx`, with more elements.
    pub fn tileset(&self, inside: &str) -> &Self {
        let start =
            r#"<tileset name="stone" tilewidth="8" tileheight="8" tilecount="8" columns="4">"#;
        let image = r#"<image source="tiles.png" width="32" height="16"/>"#;
        self.write("tiles.tsx", format!("{start}\n{image}\n{inside}</tileset>"))
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn try_load(&self, text: impl AsRef<[u8]>) -> Result<TiledMap, AssetError> {
        TiledMap::load(self.write("level.tmx", text).path("level.tmx"))
    }

    #[track_caller]
    pub fn load(&self, text: impl AsRef<[u8]>) -> TiledMap {
        self.try_load(text).unwrap()
    }

    /// A message, without this folder's path.
    pub fn shorten(&self, message: impl ToString) -> String {
        let folder = self.0.path().to_string_lossy().replace('\\', "/");
        message.to_string().replace('\\', "/").replace(&format!("{folder}/"), "")
    }
}

/// A map with cells of 8 pixels.
pub fn map(width: u32, height: u32, inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\" orientation=\"orthogonal\" \
         width=\"{width}\" height=\"{height}\" tilewidth=\"8\" tileheight=\"8\" infinite=\"0\">\n{inside}\n</map>\n"
    )
}

/// A layer called "ground", whose rows are parted by spaces.
pub fn layer(attributes: &str, rows: &str) -> String {
    let (height, width) =
        (rows.split(' ').count(), rows.split(' ').next().unwrap().split(',').count());
    format!(
        "<layer id=\"1\" name=\"ground\" width=\"{width}\" height=\"{height}\" {attributes}>\
         <data encoding=\"csv\">\n{}\n</data></layer>",
        rows.replace(' ', ",\n")
    )
}

/// From lines of a name, a type and a value.
pub fn properties(all: &[(&str, &str, &str)]) -> String {
    let one = |(name, kind, value): &(_, _, _)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", all.iter().map(one).collect::<String>())
}

/// A zstd frame of blocks that each repeat one byte, or hold bytes as they are.
pub fn zstd(blocks: &[(&[u8], usize)]) -> Vec<u8> {
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x38];
    for (index, (bytes, length)) in blocks.iter().enumerate() {
        let header = length << 3
            | usize::from(bytes.len() != *length) << 1
            | usize::from(index + 1 == blocks.len());
        frame.extend(header.to_le_bytes()[..3].iter().chain(*bytes));
    }
    frame
}

/// The same JSON with up to three of its values, at any depth, replaced by odd ones.
pub fn mutations(original: Value) -> impl Strategy<Value = String> {
    let odd = json!([
        null,
        true,
        "",
        "é",
        [],
        {},
        0,
        -1,
        1,
        3,
        0.001,
        16384,
        65535,
        -9999999,
        9999999,
        2147483647,
        4294967295_u32,
        1e39
    ]);
    let mut places = vec![String::new()];
    let mut next = 0;
    while let Some(place) = places.get(next).cloned() {
        match original.pointer(&place).unwrap() {
            Value::Array(all) => places.extend((0..all.len()).map(|it| format!("{place}/{it}"))),
            Value::Object(all) => places.extend(all.keys().map(|it| format!("{place}/{it}"))),
            _ => {}
        }
        next += 1;
    }
    let change =
        (prop::sample::select(places), prop::sample::select(odd.as_array().unwrap().clone()));
    prop::collection::vec(change, 1..4).prop_map(move |changes| {
        let mut json = original.clone();
        for (place, value) in changes {
            json.pointer_mut(&place).into_iter().for_each(|old| *old = value.clone());
        }
        json.to_string()
    })
}
