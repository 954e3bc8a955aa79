//! The pictures that a sprite sheet, an atlas or a bitmap font names.

use serde_json::Value;

use super::file_name;

pub fn of(name: &str, extension: &str, text: &str) -> Vec<Vec<String>> {
    match extension {
        "json" => of_sheet(name, text).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// This follows the engine's reader of sheets.
fn of_sheet(name: &str, text: &str) -> Option<Vec<String>> {
    let sheet: Value = serde_json::from_str(text).ok()?;
    let image = match (sheet.get("frames"), sheet["textures"].as_array().map(Vec::as_slice)) {
        (Some(_), _) => &sheet["meta"]["image"],
        (None, Some([page])) => page.get("frames").and(Some(&page["image"]))?,
        _ => return None,
    };
    let namesake = format!("{}.png", file_name(name).rsplit_once('.')?.0);
    let named = match image.as_str().filter(|image| !image.is_empty()) {
        Some(image) if image.starts_with(['/', '\\']) || image.contains(':') => file_name(image),
        Some(image) => image.replace('\\', "/"),
        None => namesake.clone(),
    };
    let beside = file_name(&named);
    // Without `meta` it may be a game's own data, which needs no file but itself.
    let itself = sheet.get("meta").is_none().then(|| file_name(name));
    Some([named, beside, namesake].into_iter().chain(itself).collect())
}
