//! The bitmap fonts of BMFont, and of the many tools that write its text and XML forms.

mod pages;
mod records;

use encoding_rs::Encoding;

use super::AssetFile;
use crate::draw::raster::{BitmapFont, Letter};
use crate::draw::{Font, Region};
use crate::files::decode_text;
use crate::{Error, ErrorKind};
use pages::Pages;
use records::Record;

/// The code pages that a font without Unicode may count its characters in.
const CHARSETS: [(&str, u16); 10] = [
    ("THAI", 874),
    ("EASTEUROPE", 1250),
    ("RUSSIAN", 1251),
    ("ANSI", 1252),
    ("GREEK", 1253),
    ("TURKISH", 1254),
    ("HEBREW", 1255),
    ("ARABIC", 1256),
    ("BALTIC", 1257),
    ("VIETNAMESE", 1258),
];

/// Gives `None` for a file of another kind.
pub(super) fn read(file: &AssetFile) -> Option<Result<Font, Error>> {
    let head = decode_text(&file.bytes()[..file.bytes().len().min(16)]).0;
    if head.contains('\0') {
        return None;
    }
    // Tools write the typeface's name in any encoding, and nothing depends on it.
    let records = records::parse(file, &decode_text(file.bytes()).0).or_else(|| {
        let is_meant = file.name().to_ascii_lowercase().ends_with(".fnt");
        is_meant.then(|| Err(file.error("it is no BMFont: it has no `info` or `common` line")))
    })?;
    Some(records.and_then(|records| assemble(file, &records)).map(Font::from_bitmaps))
}

fn assemble(file: &AssetFile, records: &[Record<'_>]) -> Result<BitmapFont, Error> {
    let all = |tag: &'static str| records.iter().filter(move |record| record.tag == tag);
    if all("distanceField").next().is_some() {
        let cause = "it is a distance-field font: export plain bitmaps, or use the .ttf file";
        return Err(file.error(cause).of_kind(ErrorKind::Unsupported));
    }
    let common = all("common").next().ok_or_else(|| file.error("it has no `common` line"))?;
    let (line_height, info) = (common.number("lineHeight")?, all("info").next().unwrap_or(common));
    if line_height < 1.0 {
        return Err(common.error(format_args!("has a `lineHeight` of {line_height}")));
    }
    let size = Some(info.number_or("size", 0.0)?.abs()).filter(|size| *size >= 1.0);
    let mut font = BitmapFont {
        size: size.unwrap_or(line_height),
        line_height,
        base: common.number_or("base", line_height)?,
        ..BitmapFont::default()
    };
    let (mut pages, encoding) = (Pages::new(file, common, all("page").collect()), encoding(info));
    for record in all("char") {
        let letter = letter(record, &mut pages)?;
        font.letters.extend(character(record.number("id")?, encoding).map(|it| (it, letter)));
    }
    for record in all("kerning") {
        let [first, second] = [record.number("first")?, record.number("second")?];
        let pair = character(first, encoding).zip(character(second, encoding));
        font.kerning.extend(pair.zip(Some(record.number("amount")?)));
    }
    if font.letters.is_empty() {
        return Err(file.error("it has no characters"));
    }
    Ok(BitmapFont { is_hard: pages.is_hard, ..font })
}

fn letter(record: &Record<'_>, pages: &mut Pages<'_>) -> Result<Letter, Error> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| record.number(key));
    let [x, y, width, height] = [x?, y?, width?, height?];
    let offset = [record.number_or("xoffset", 0.0)?, record.number_or("yoffset", 0.0)?];
    let blank = Letter { picture: None, offset, advance: record.number("xadvance")? };
    if width < 1.0 || height < 1.0 {
        return Ok(blank);
    }
    let page = pages.of(record)?;
    let [columns, rows] = [page.width(), page.height()].map(f64::from);
    if !((0.0..columns).contains(&x) && (0.0..rows).contains(&y)) {
        return Err(record.error(format_args!(
            "is at ({x}, {y}), outside its page of {columns} by {rows}: export the two together"
        )));
    }
    // Some tools count padding that reaches past the page's edge.
    let [width, height] = [width.min(columns - x), height.min(rows - y)].map(|it| it.ceil() as u32);
    Ok(Letter { picture: Some((page, Region::new(x as u32, y as u32, width, height))), ..blank })
}

fn encoding(info: &Record<'_>) -> Option<&'static Encoding> {
    let charset = info.text("charset").filter(|_| info.text("unicode") == Some("0"))?;
    let (_, page) = CHARSETS.iter().find(|(name, _)| *name == charset)?;
    Encoding::for_label(format!("windows-{page}").as_bytes())
}

/// BMFont numbers the sign for a missing character -1, and other tools 0.
fn character(id: f64, encoding: Option<&'static Encoding>) -> Option<char> {
    match (id as u32, encoding) {
        (byte @ 128..256, Some(encoding)) => {
            encoding.decode_without_bom_handling(&[byte as u8]).0.chars().next()
        }
        (u32::MAX, _) => Some('\0'),
        (code, _) => char::from_u32(code),
    }
}
