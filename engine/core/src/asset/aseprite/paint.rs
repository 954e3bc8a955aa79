//! From a frame's cels to its picture.

use std::borrow::Cow;
use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::LayerType;

use super::blend::{Pixel, blend, multiply};
use super::damaged;
use super::document::{Cel, Document, Frame, inflate};
use crate::draw::Image;
use crate::{Error, ErrorKind};

/// The flags of a layer.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// The most pixels that all frames may unpack and blend, and that groups may hold at once. With
/// links and groups, a small file could otherwise ask for hours of work.
const MOST_WORK: u64 = 1 << 30;
const MOST_HELD: u64 = 1 << 27;

pub struct Painter<'a> {
    document: &'a Document<'a>,
    /// By layer.
    is_shown: Vec<bool>,
    palette: [Pixel; 256],
    /// Each tileset's tiles in a column.
    tiles: BTreeMap<u32, Vec<u8>>,
}

impl<'a> Painter<'a> {
    pub fn new(document: &'a Document<'a>, chosen: Option<&[String]>) -> Result<Self, Error> {
        let is_shown = shown_layers(document, chosen)?;
        let mut painter =
            Self { document, is_shown, palette: [[0; 4]; 256], tiles: BTreeMap::new() };
        painter.check_work()?;
        for (id, tileset) in &document.tilesets {
            let Some(tiles) = &tileset.tiles else { continue };
            let pixels = u64::from(tileset.width) * u64::from(tileset.height);
            let size = pixels * u64::from(tileset.number_of_tiles) * document.depth as u64;
            painter.tiles.insert(*id, inflate(tiles.data, size)?);
        }
        Ok(painter)
    }

    /// Frames must come in their order, since each may change the palette.
    pub fn paint(&mut self, frame: &Frame<'_>) -> Result<Image, Error> {
        for (index, color) in frame.colors.iter().filter(|(index, _)| *index < 256) {
            self.palette[*index] = *color;
        }
        let cels: Vec<&Cel<'_>> =
            frame.cels.values().filter(|it| self.is_shown[it.layer]).collect();
        let canvas = self.compose(&cels, 0)?;
        Image::from_rgba(self.document.width, self.document.height, canvas.as_flattened())
    }

    /// The groups around a cel that are drawn on their own.
    fn groups(&self, cel: &Cel<'_>) -> &[usize] {
        if self.document.composes_groups { &self.document.layers[cel.layer].groups } else { &[] }
    }

    fn check_work(&self) -> Result<(), Error> {
        let Document { width, height, frames, tilesets, .. } = self.document;
        let area = |width: u16, height: u16| u64::from(width) * u64::from(height);
        let canvas = u64::from(width * height);
        let tiles =
            tilesets.values().map(|it| area(it.width, it.height) * u64::from(it.number_of_tiles));
        let tiles = tiles.fold(0, u64::saturating_add);
        let (mut work, mut held) = (0_u64, tiles);
        for frame in frames {
            let mut open: &[usize] = &[];
            for cel in frame.cels.values().filter(|cel| self.is_shown[cel.layer]) {
                let groups = self.groups(cel);
                let shared =
                    groups.iter().zip(open).take_while(|(one, other)| one == other).count();
                let own = match &*cel.content {
                    CelContent::Image(image) => area(image.width, image.height),
                    CelContent::CompressedTilemap { width, height, .. } => {
                        area(*width, *height) + canvas
                    }
                    _ => 0,
                };
                work = work.saturating_add(own + canvas * (groups.len() - shared) as u64);
                held = held.max(tiles.saturating_add(canvas * groups.len() as u64));
                open = groups;
            }
        }
        if work > MOST_WORK || held > MOST_HELD {
            return Err(Error::limit(format!(
                "its cels have over {MOST_WORK} pixels, or its tiles and groups over {MOST_HELD}: \
                 use fewer or smaller ones"
            )));
        }
        Ok(())
    }

    /// Draws cels that share their first `depth` groups, and are in the order of their layers.
    fn compose(&self, cels: &[&Cel<'_>], depth: usize) -> Result<Vec<Pixel>, Error> {
        let group_of = |cel: &Cel<'_>| self.groups(cel).get(depth).copied();
        let is_together = |one: &&Cel<'_>, other: &&Cel<'_>| {
            group_of(one).is_some() && group_of(one) == group_of(other)
        };
        let mut parts: Vec<&[&Cel<'_>]> = cels.chunk_by(is_together).collect();
        parts.sort_by_key(|part| match group_of(part[0]) {
            Some(group) => (group as i64, 0),
            None => (part[0].layer as i64 + i64::from(part[0].z_index), part[0].z_index),
        });
        let mut canvas = vec![[0; 4]; (self.document.width * self.document.height) as usize];
        for part in parts {
            let Some(group) = group_of(part[0]) else {
                self.draw(part[0], &mut canvas)?;
                continue;
            };
            let (mode, opacity) = self.style(group)?;
            for (below, own) in canvas.iter_mut().zip(self.compose(part, depth + 1)?) {
                *below = blend(mode, *below, own, opacity);
            }
        }
        Ok(canvas)
    }

    fn style(&self, layer: usize) -> Result<(BlendMode, u8), Error> {
        use BlendMode::{Color, Hue, Luminosity, Normal, Saturation, Unknown};
        let layer = &self.document.layers[layer].chunk;
        let mode = match layer.blend_mode {
            _ if layer.flags.bits() & BACKGROUND != 0 => return Ok((Normal, 255)),
            Hue | Saturation | Color | Luminosity if self.document.depth == 2 => Normal,
            Unknown(mode) => return Err(unknown(layer.name, &format!("has blend mode {mode}"))),
            mode => mode,
        };
        Ok((mode, if self.document.has_layer_opacity { layer.opacity } else { 255 }))
    }

    fn draw(&self, cel: &Cel<'_>, canvas: &mut [Pixel]) -> Result<(), Error> {
        let depth = self.document.depth;
        let CelContent::Image(image) = &*cel.content else { return self.draw_tiles(cel, canvas) };
        let [width, height] = [image.width, image.height].map(usize::from);
        let size = width as u64 * height as u64 * depth as u64;
        let bytes: Cow<'_, [u8]> =
            if image.compressed { inflate(image.data, size)?.into() } else { image.data.into() };
        if (bytes.len() as u64) < size {
            return Err(damaged("a cel lacks some of its pixels"));
        }
        self.lay(cel, [width, height], canvas, |x, y| Some(&bytes[(y * width + x) * depth..]))
    }

    fn draw_tiles(&self, cel: &Cel<'_>, canvas: &mut [Pixel]) -> Result<(), Error> {
        let layer = &self.document.layers[cel.layer].chunk;
        // The library has the two flips under each other's names.
        let CelContent::CompressedTilemap {
            width: columns,
            height: rows,
            bits_per_tile: bits @ (8 | 16 | 32),
            bitmask_tile_id: id,
            bitmask_y_flip: flip_x,
            bitmask_x_flip: flip_y,
            bitmask_diagonal_flip: swap,
            data,
        } = *cel.content
        else {
            return Err(unknown(layer.name, "has a new kind of cel"));
        };
        let tileset = layer.tileset_index.and_then(|it| self.document.tilesets.get(&it));
        let tileset = tileset.ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let tiles = self.tiles.get(&tileset.id);
        let tiles = tiles.ok_or_else(|| unknown(layer.name, "has its tileset in another file"))?;
        let cells = inflate(data, u64::from(columns) * u64::from(rows) * u64::from(bits / 8))?;
        let [columns, rows, size, width, height] =
            [columns, rows, bits / 8, tileset.width, tileset.height].map(usize::from);
        self.lay(cel, [columns * width, rows * height], canvas, |x, y| {
            let cell = cells[(y / height * columns + x / width) * size..][..size].iter();
            let cell = cell.rfold(0, |cell, byte| cell << 8 | u32::from(*byte));
            let x = if cell & flip_x == 0 { x % width } else { width - 1 - x % width };
            let y = if cell & flip_y == 0 { y % height } else { height - 1 - y % height };
            let (x, y) = if cell & swap == 0 { (x, y) } else { (y, x) };
            let tile = cell & id;
            (tile < tileset.number_of_tiles && x < width && y < height)
                .then(|| &tiles[((tile as usize * height + y) * width + x) * self.document.depth..])
        })
    }

    /// Blends in a cel of this size. `find` gives the bytes from one of its pixels on.
    fn lay<'b>(
        &self,
        cel: &Cel<'_>,
        size: [usize; 2],
        canvas: &mut [Pixel],
        find: impl Fn(usize, usize) -> Option<&'b [u8]>,
    ) -> Result<(), Error> {
        let Document { width, depth, clear_index, layers, .. } = self.document;
        let (mode, opacity) = self.style(cel.layer)?;
        let opacity = multiply(opacity.into(), cel.opacity.into()) as u8;
        let is_background = layers[cel.layer].chunk.flags.bits() & BACKGROUND != 0;
        let [left, top] = cel.corner.map(|it| it.max(0) as usize);
        let [first_x, first_y] = cel.corner.map(|it| usize::from(it.min(0).unsigned_abs()));
        for (row, y) in canvas.chunks_mut(*width as usize).skip(top).zip(first_y..size[1]) {
            for (below, x) in row.iter_mut().skip(left).zip(first_x..size[0]) {
                let own = match (depth, find(x, y)) {
                    (4, Some(&[red, green, blue, alpha, ..])) => [red, green, blue, alpha],
                    (2, Some(&[grey, alpha, ..])) => [grey, grey, grey, alpha],
                    (1, Some(&[index, ..])) if is_background || index != *clear_index => {
                        self.palette[usize::from(index)]
                    }
                    _ => continue,
                };
                *below = blend(mode, *below, own, opacity);
            }
        }
        Ok(())
    }
}

/// A chosen layer or group shows even if it is hidden, and a group brings its visible layers.
fn shown_layers(document: &Document<'_>, chosen: Option<&[String]>) -> Result<Vec<bool>, Error> {
    let layers = &document.layers;
    // By its name, or by a path such as `hero/arm`.
    let is_called = |index: usize, name: &str| {
        let path = layers[index].groups.iter().chain([&index]).map(|it| layers[*it].chunk.name);
        layers[index].chunk.name == name || path.eq(name.split('/'))
    };
    let is_missing = |name: &&String| !(0..layers.len()).any(|index| is_called(index, name));
    if let Some(name) = chosen.into_iter().flatten().find(is_missing) {
        let names: Vec<&str> = layers.iter().map(|layer| layer.chunk.name).collect();
        return Err(Error::invalid(format!("it has no layer {name:?}, only {names:?}")));
    }
    let mut is_shown: Vec<bool> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        if let LayerType::Unknown(kind) = layer.chunk.layer_type {
            return Err(unknown(layer.chunk.name, &format!("is of kind {kind}")));
        }
        let is_reached = layer.groups.last().map_or(chosen.is_none(), |group| is_shown[*group]);
        let is_visible = layer.chunk.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
        let is_chosen = chosen.into_iter().flatten().any(|name| is_called(index, name));
        is_shown.push(is_chosen || is_reached && is_visible);
    }
    Ok(is_shown)
}

fn unknown(layer: &str, what: &str) -> Error {
    let message = format!("its layer {layer:?} {what}, which is not read: export a sprite sheet");
    Error::new(ErrorKind::Unsupported, message)
}
