//! The atlases of libGDX and Spine, in the old form and the new.
//!
//! A line without a colon names a page, if it is the first or follows a blank line, and otherwise a
//! region. The lines with a colon after it are its fields.

use std::collections::BTreeMap;
use std::fmt::Display;

use flipstage_core::Error;
use flipstage_core::asset::AssetFile;
use flipstage_core::draw::{Borders, Image, Region};

use super::clip::Clip;
use super::pages::{Pages, Turn};
use super::sheet::{Cel, Content, USUAL_LENGTH};

/// A page or a region.
struct Entry<'a> {
    file: &'a AssetFile,
    name: &'a str,
    line: usize,
    is_page: bool,
    fields: Vec<(&'a str, &'a str)>,
}

pub(super) fn is_one(name: &str, text: &str) -> bool {
    let is_field =
        |line: &str| line.trim_start().starts_with("size:") || line.starts_with("format:");
    !text.trim_start().starts_with(['{', '['])
        && (name.to_ascii_lowercase().ends_with(".atlas") || text.lines().take(4).any(is_field))
}

pub(super) fn read(file: &AssetFile, text: &str) -> Result<Content, Error> {
    let (mut pages, mut page, mut cels) = (Pages::default(), None, Vec::new());
    // The index and the frame of each region that has one, by its name.
    let mut runs: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for entry in entries(file, text) {
        let Some(image) = page.as_ref().filter(|_| !entry.is_page) else {
            let image = page.insert(entry.to_page()?);
            pages.open(image).map_err(|cause| cause.cannot("load", file.name()))?;
            continue;
        };
        let mut cel = entry.to_cel(image, &mut pages)?;
        if entry.field("index") != Some("-1")
            && let Some([index]) = entry.numbers("index")?
        {
            cel.name = format!("{}_{index}", entry.name).into();
            runs.entry(entry.name).or_default().push((index, cels.len()));
        }
        cels.push(cel);
    }
    let Some(first) = pages.first.filter(|_| !cels.is_empty()) else {
        return Err(file.error("it has no regions"));
    };
    let clips = runs.into_iter().map(|(name, mut run)| {
        run.sort_unstable();
        Clip::new(name, run.into_iter().map(|(_, frame)| (frame, USUAL_LENGTH)))
    });
    Ok(Content::new(first, cels, clips.collect()))
}

fn entries<'a>(file: &'a AssetFile, text: &'a str) -> Vec<Entry<'a>> {
    let (mut entries, mut is_page) = (Vec::<Entry<'a>>::new(), true);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, name) in (1..).zip(lines.map(str::trim)) {
        // A page may have a full path of Windows.
        let field = name.split_once(':').filter(|(key, _)| !(is_page && key.len() == 1));
        match (field, entries.last_mut()) {
            _ if name.is_empty() => is_page = true,
            (Some((key, value)), Some(entry)) => entry.fields.push((key.trim(), value.trim())),
            (Some(_), None) => {}
            (None, _) => {
                entries.push(Entry { file, name, line, is_page, fields: Vec::new() });
                is_page = false;
            }
        }
    }
    // An editor may have left a blank line before a region.
    for entry in entries.iter_mut().skip(1) {
        entry.is_page &= entry.field("bounds").or(entry.field("xy")).is_none();
    }
    entries
}

impl Entry<'_> {
    fn to_page(&self) -> Result<Image, Error> {
        let file = self.file.beside_or_here(self.name)?;
        let image: Image = file.decode()?;
        let size = [image.width(), image.height()];
        // Old packers state the size before they pad the page to powers of two.
        let fits = |it: &[u32; 2]| {
            (0..2).all(|axis| (it[axis]..it[axis].saturating_mul(2)).contains(&size[axis]))
        };
        if let Some([width, height]) = self.numbers("size")?.filter(|it| *it != [0; 2] && !fits(it))
        {
            return Err(self.error(format_args!(
                "should be {width} by {height} pixels, but is {} by {}: export the two together",
                size[0], size[1]
            )));
        }
        if self.field("pma") != Some("true") {
            return Ok(image);
        }
        let mut pixels = image.stored_channels(file.bytes());
        for [color @ .., alpha] in &mut pixels {
            let alpha = u32::from(*alpha);
            *color =
                color.map(|it| ((u32::from(it) * 255 + alpha / 2) / alpha.max(1)).min(255) as u8);
        }
        Image::from_rgba(size[0], size[1], pixels.as_flattened())
    }

    fn to_cel(&self, page: &Image, pages: &mut Pages) -> Result<Cel, Error> {
        let [x, y, width, height] = match (self.numbers("xy")?, self.numbers("size")?) {
            (Some([x, y]), Some([width, height])) => [x, y, width, height],
            _ => self
                .numbers("bounds")?
                .ok_or_else(|| self.error("has no `bounds`, or `xy` and `size`"))?,
        };
        let [left, bottom] = self.numbers("offset")?.unwrap_or_default();
        let [wide, high] = self.numbers("orig")?.unwrap_or_default();
        let [left, bottom, wide, high] =
            self.numbers("offsets")?.unwrap_or([left, bottom, wide, high]);
        let turn = match self.field("rotate").unwrap_or("false") {
            "false" | "0" => Turn::None,
            "true" | "90" => Turn::Anticlockwise,
            "180" => Turn::Half,
            "270" => Turn::Clockwise,
            other => return Err(self.error(format_args!("is turned by {other:?}, no right angle"))),
        };
        let (image, region) = (pages.cut(page, Region::new(x, y, width, height), turn))
            .map_err(|cause| self.error(&cause).of_kind(cause.kind()))?;
        let right = wide.saturating_sub(left).saturating_sub(width);
        let top = high.saturating_sub(bottom).saturating_sub(height);
        let split = self.numbers("split")?;
        Ok(Cel {
            name: self.name.into(),
            trim: Borders { left, right, top, bottom },
            nine_slice: split.map(|[left, right, top, bottom]| Borders {
                left,
                right,
                top,
                bottom,
            }),
            ..Cel::new(&image, region)
        })
    }

    fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| *own == key).map(|(_, value)| *value)
    }

    fn numbers<const COUNT: usize>(&self, key: &str) -> Result<Option<[u32; COUNT]>, Error> {
        let Some(text) = self.field(key) else { return Ok(None) };
        let numbers = whole_numbers(text).and_then(|numbers| numbers.try_into().ok());
        let fault = format_args!("has `{key}: {text}`, but needs {COUNT} whole numbers from 0");
        numbers.map(Some).ok_or_else(|| self.error(fault))
    }

    fn error(&self, fault: impl Display) -> Error {
        let kind = if self.is_page { "page" } else { "region" };
        self.file.error(format_args!("the {kind} {:?} in line {} {fault}", self.name, self.line))
    }
}

fn whole_numbers(text: &str) -> Option<Vec<u32>> {
    text.split(',').map(|it| it.trim().trim_end_matches(".0").parse().ok()).collect()
}
