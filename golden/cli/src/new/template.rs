//! The files of a new game.

use std::path::Path;

use flipstage_golden::__private::folders;
use toml::{Table, Value};

use super::engine::Engine;
use super::folder::Files;
use super::manifest;
use crate::Result;

/// Some are stored under other names, so that Cargo and git do not obey them here.
const COPIED: [(&str, &str); 7] = [
    (".github/workflows/release.yml", include_str!("../../template/release.yml")),
    (".gitattributes", include_str!("../../template/gitattributes")),
    (".github/workflows/test.yml", include_str!("../../template/workflow.yml")),
    (".gitignore", include_str!("../../template/gitignore")),
    ("clippy.toml", include_str!("../../template/clippy.toml")),
    ("rustfmt.toml", include_str!("../../template/rustfmt.toml")),
    ("src/main.rs", include_str!("../../template/main.rs")),
];

/// The harness's variables, with values that make it act as it does without them.
const USUAL: [(&str, &str); 2] =
    [("FLIPSTAGE_GOLDEN_DIR", "golden/frames"), ("FLIPSTAGE_RUN", "cargo run --")];

pub fn files(name: &str, engine: &Engine, folder: &Path) -> Result<Files> {
    let manifest = format!(
        include_str!("../../template/manifest.toml"),
        name = name,
        dependencies = engine.dependencies()?,
        profile = include_str!("../../template/profile.toml"),
    );
    let test = folders(&format!("{}::tests::a_star_scores", name.replace('-', "_")));
    let golden = Path::new("golden/frames").join(test).join("scored.png");

    let mut files = Files::from(COPIED.map(|(path, text)| (path.into(), text.into())));
    files.push(("Cargo.toml".into(), manifest.into()));
    files.push((golden, include_bytes!("../../template/scored.png").into()));
    files.extend(own_settings(folder).map(|text| (".cargo/config.toml".into(), text.into())));
    Ok(files)
}

/// Cargo applies the settings of every folder above a game, such as those of Flipstage's checkout.
/// This undoes the ones that would send its tests to another store.
fn own_settings(folder: &Path) -> Option<String> {
    let configs =
        folder.ancestors().filter_map(|it| manifest::read(&it.join(".cargo/config.toml")));
    let outer: Vec<Table> = configs.collect();
    let undo = |(name, usual): (&str, &str)| {
        // Cargo does not let a string replace a table, nor the reverse.
        Some(match outer.iter().find_map(|config| config.get("env")?.get(name))? {
            Value::Table(_) => format!("{name} = {{ value = \"{usual}\", relative = false }}\n"),
            _ => format!("{name} = \"{usual}\"\n"),
        })
    };
    let lines: String = USUAL.into_iter().filter_map(undo).collect();
    (!lines.is_empty())
        .then(|| format!("# A folder above this one sets these too.\n[env]\n{lines}"))
}
