//! SVG files, as images.

use super::{AssetFile, Role};
use crate::Error;
use crate::draw::Image;
use crate::files::decode_text;

/// `None` if the file is something else.
pub fn read(file: &AssetFile) -> Option<Result<Image, Error>> {
    let start = decode_text(&file.bytes()[..file.bytes().len().min(1 << 16)]).0;
    let is_svg =
        start.trim_start().starts_with('<') && (start.contains("<svg") || start.contains(":svg "));
    (is_svg && file.mistaken_for(Role::Picture).is_none()).then(|| draw(file))
}

#[cfg(feature = "svg")]
fn draw(file: &AssetFile) -> Result<Image, Error> {
    let embedded = |bytes: &[u8]| match AssetFile::lone("its embedded picture", bytes) {
        file if file.text().is_ok() => Err(file.error("it is not a PNG, JPEG or GIF picture")),
        file => file.decode(),
    };
    Image::from_svg(file.text()?.trim_start(), &embedded)
        .map_err(|it| it.cannot("load", file.name()))
}

#[cfg(not(feature = "svg"))]
fn draw(file: &AssetFile) -> Result<Image, Error> {
    Err(file.needs_feature("an SVG drawing", "svg"))
}
