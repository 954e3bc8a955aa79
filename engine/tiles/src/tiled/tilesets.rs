//! Joining a map's tilesets into one.

use std::collections::BTreeMap;

use flipstage_core::asset::{AssetError, AssetFile};
use flipstage_core::draw::{Image, Region};
use flipstage_core::math::{Vec2, uvec2, vec2};
use tiled::{FillMode, TileRenderSize};

use super::classes::Classes;
use super::figure::{Figure, ObjectShape};
use super::files::Files;
use crate::sheet::Sheet;
use crate::tileset::{Details, TileShape};
use crate::{Properties, Tile, Tileset};

/// A map's tilesets, with their ids laid end to end.
pub(super) struct Tilesets<'a> {
    pub joined: Tileset,
    /// Each with its first id, and how many it takes up.
    members: Vec<(&'a tiled::Tileset, u32, u32)>,
}

impl<'a> Tilesets<'a> {
    pub fn join(
        all: impl IntoIterator<Item = &'a tiled::Tileset>,
        cell: Vec2,
        files: &mut Files,
        classes: &Classes,
    ) -> Result<Self, AssetError> {
        let (mut sheets, mut details): (Vec<Sheet>, BTreeMap<u32, Details>) = Default::default();
        let mut members: Vec<(&tiled::Tileset, u32, u32)> = Vec::new();
        for tileset in all {
            if members.iter().any(|(known, ..)| std::ptr::eq(*known, tileset)) {
                continue;
            }
            let first: u32 = members.last().map_or(0, |(_, first, count)| first + count);
            let (own, mut described) = read(tileset, cell, files, classes)?;
            let count: u32 = own.last().map_or(0, |last| last.first.saturating_add(last.count()));
            if first.saturating_add(count) > Tile::ID_LIMIT {
                return Err(blame(
                    files.get(&tileset.source),
                    tileset,
                    "has ids that are too large",
                ));
            }
            for mut sheet in own {
                sheet.first += first;
                sheets.push(sheet);
            }
            described.values_mut().flat_map(|it| &mut it.frames).for_each(|(id, _)| *id += first);
            details.extend(described.into_iter().map(|(id, it)| (first + id, it)));
            members.push((tileset, first, count));
        }
        Ok(Self { joined: Tileset::of(sheets, details), members })
    }

    /// A fault reads on from the name of what has the tile.
    pub fn tile(
        &self,
        tileset: &tiled::Tileset,
        id: u32,
        flips: [bool; 3],
    ) -> Result<Tile, String> {
        let member = self.members.iter().find(|(known, ..)| std::ptr::eq(*known, tileset));
        let (first, count): (u32, u32) =
            member.map_or((0, 0), |(_, first, count)| (*first, *count));
        if id >= count || !self.joined.contains(first + id) {
            let reason: String = match count {
                0 => "which is empty".to_owned(),
                _ if id >= count => format!("whose last is {}", count - 1),
                _ => "which has none with that id".to_owned(),
            };
            return Err(format!("has tile {id} of the tileset {:?}, {reason}", tileset.name));
        }
        Ok(Tile::new(first + id).flip_x(flips[0]).flip_y(flips[1]).transpose(flips[2]))
    }
}

fn blame(file: &AssetFile, tileset: &tiled::Tileset, fault: &str) -> AssetError {
    file.error(format_args!("the tileset {:?} {fault}", tileset.name))
}

/// With the tileset's own ids.
fn read(
    tileset: &tiled::Tileset,
    cell: Vec2,
    files: &mut Files,
    classes: &Classes,
) -> Result<(Vec<Sheet>, BTreeMap<u32, Details>), AssetError> {
    let file: AssetFile = files.get(&tileset.source).clone();
    let mut tiles: BTreeMap<u32, tiled::Tile<'_>> = tileset.tiles().collect();
    let mut sheets: Vec<Sheet> = Vec::new();
    if let Some(image) = &tileset.image {
        let size = uvec2(tileset.tile_width, tileset.tile_height);
        sheets.push(Sheet::grid(0, &files.image(image)?, size, tileset.margin, tileset.spacing));
    } else {
        for (id, tile) in &tiles {
            let Some((image, part)) = tile.image.as_ref().zip(tile.image_rect) else { continue };
            let image: Image = files.image(image)?;
            let outside = || blame(&file, tileset, &format!("has tile {id} outside its image"));
            sheets.push(Sheet::lone(*id, &image, region(&image, part).ok_or_else(outside)?));
        }
    }
    sheets.iter_mut().for_each(|sheet| place(sheet, tileset, cell));
    let pictures: Tileset = Tileset::of(sheets.clone(), BTreeMap::new());
    // Tiled keeps what it knew of tiles that were cut off the image.
    tiles.retain(|id, _| pictures.contains(*id));
    let mut all: BTreeMap<u32, Details> = BTreeMap::new();
    for (id, tile) in tiles {
        let height: u32 = pictures.picture(id).map_or(0, |(_, region)| region.height);
        let owner: String =
            format!("tile {id} of the tileset {:?} in `{}`", tileset.name, file.name());
        all.insert(id, details(&tile, height as f32, &owner, &file, classes)?);
    }
    let fault = Tileset::of(sheets.clone(), all.clone()).check();
    fault
        .map_err(|fault| file.error(format_args!("{fault} (in the tileset {:?})", tileset.name)))?;
    Ok((sheets, all))
}

/// A side of zero is that of the image.
fn region(image: &Image, part: tiled::ImageRect) -> Option<Region> {
    let along = |start: i32, length: i32, whole: u32| {
        let (start, length): (u32, u32) = (start.try_into().ok()?, length.try_into().ok()?);
        let length: u32 = if length == 0 { whole } else { length };
        (start + length <= whole).then_some((start, length))
    };
    let (x, width) = along(part.x, part.width, image.width())?;
    let (y, height) = along(part.y, part.height, image.height())?;
    Some(Region::new(x, y, width, height))
}

fn place(sheet: &mut Sheet, tileset: &tiled::Tileset, cell: Vec2) {
    let own: Vec2 = sheet.size;
    if tileset.tile_render_size == TileRenderSize::Grid {
        sheet.size = fitted(tileset, own, cell);
        sheet.offset = (cell - sheet.size) / 2.0;
    }
    sheet.offset += offset(tileset) * sheet.size / own;
}

/// The size at which a picture is drawn in a box.
pub(super) fn fitted(tileset: &tiled::Tileset, picture: Vec2, room: Vec2) -> Vec2 {
    match tileset.fill_mode {
        FillMode::Stretch => room,
        FillMode::PreserveAspectFit => picture * (room / picture).min_element(),
    }
}

pub(super) fn offset(tileset: &tiled::Tileset) -> Vec2 {
    vec2(tileset.offset_x as f32, 0.0 - tileset.offset_y as f32)
}

fn details(
    tile: &tiled::TileData,
    height: f32,
    owner: &str,
    file: &AssetFile,
    classes: &Classes,
) -> Result<Details, AssetError> {
    let flag = |of: &Properties, name: &str| of.find::<bool>(name).map_err(|it| file.error(it));
    let own = classes.properties(owner, (&tile.user_type, &["tile"]), &tile.properties)?;
    let mut shapes: Vec<TileShape> = Vec::new();
    for object in tile.collision.iter().flat_map(tiled::ObjectLayerData::object_data) {
        let figure: Figure = Figure::of(object, vec2(0.0, height));
        let (owner, class) = (format!("a shape of {owner}"), object.user_type.as_str());
        let properties = classes.properties(&owner, (class, &["object"]), &object.properties)?;
        let is_one_way: bool = flag(&properties, "one_way")?.unwrap_or(false);
        if figure.size != Vec2::ZERO {
            let is_closed: bool = figure.shape != ObjectShape::Polyline && figure.outline.len() > 2;
            shapes.push(TileShape { points: figure.points(), is_closed, is_one_way });
        }
    }
    // Tiled stays for good on a frame that lasts no time.
    let mut frames: Vec<(u32, u64)> = Vec::new();
    for frame in tile.animation.iter().flatten() {
        let length: u64 =
            if frame.duration == 0 { u64::MAX } else { 1000 * u64::from(frame.duration) };
        frames
            .push((frame.tile_id, frames.last().map_or(0, |(_, end)| *end).saturating_add(length)));
    }
    Ok(Details {
        class: tile.user_type.clone(),
        is_solid: flag(&own, "solid")?,
        is_one_way: flag(&own, "one_way")?.unwrap_or(false),
        properties: own,
        shapes,
        frames,
    })
}
