//! Joining a map's tilesets into one, and finding the tile that a global id stands for.

use std::collections::BTreeMap;

use flipstage_core::Error;
use flipstage_core::draw::{Image, Region};
use flipstage_core::math::{Vec2, uvec2, vec2};

use super::classes::Classes;
use super::element::Element;
use super::files::Files;
use super::shapes::Plane;
use crate::layout::CellShape;
use crate::level::ObjectShape;
use crate::sheet::Sheet;
use crate::tileset::{Details, TileShape};
use crate::{Properties, Tile, TileLayout, Tileset};

/// The bits of a global id that are flags. The lowest is for hexagonal maps, but Tiled leaves it set
/// when a map's orientation changes.
const FLAGS: u32 = 0xf000_0000;

/// By a tileset's `objectalignment`, the point of a picture that the editor keeps.
const ANCHORS: [(&str, Vec2); 10] = [
    ("unspecified", vec2(0.0, 0.0)),
    ("bottomleft", vec2(0.0, 0.0)),
    ("bottom", vec2(0.5, 0.0)),
    ("bottomright", vec2(1.0, 0.0)),
    ("left", vec2(0.0, 0.5)),
    ("center", vec2(0.5, 0.5)),
    ("right", vec2(1.0, 0.5)),
    ("topleft", vec2(0.0, 1.0)),
    ("top", vec2(0.5, 1.0)),
    ("topright", vec2(1.0, 1.0)),
];

/// The tilesets that a map or a template lists, each with its first global id.
pub(super) struct Numbering<'a>(Vec<(u32, &'a Element)>);

/// A tileset, and one of its own ids with the flips to show it in.
pub(super) type Shown<'a> = (&'a Element, Tile);

/// A map's tilesets, with their ids laid end to end.
pub(super) struct Tilesets<'a> {
    pub joined: Tileset,
    members: Vec<Member<'a>>,
}

pub(super) struct Member<'a> {
    element: &'a Element,
    /// Its first id among them all, and how many it takes up.
    first: u32,
    count: u32,
    /// Those of which the file says anything, by its own ids.
    pub tiles: BTreeMap<u32, &'a Element>,
    offset: Vec2,
    keeps_aspect: bool,
    anchor: Vec2,
}

impl<'a> Numbering<'a> {
    pub fn of(root: &'a Element) -> Result<Self, Error> {
        let mut listed = Vec::new();
        for tileset in root.all("tileset") {
            let first = tileset.whole("firstgid", None)?;
            if first <= listed.last().map_or(0, |(last, _)| *last) {
                let rule = "each tileset's `firstgid` must be more than the last one's, and than 0";
                return Err(tileset.error(rule));
            }
            listed.push((first, tileset.linked.as_deref().unwrap_or(tileset)));
        }
        Ok(Self(listed))
    }

    /// An error reads on from the name of what has the tile.
    pub fn find(&self, gid: u32) -> Result<Option<Shown<'a>>, Error> {
        let (id, is_set) = (gid & !FLAGS, |bit: u32| gid >> bit & 1 == 1);
        match self.0.iter().rfind(|(first, _)| *first <= id) {
            Some((first, tileset)) => {
                let tile = Tile::new(id - first).flip_x(is_set(31)).flip_y(is_set(30));
                Ok(Some((tileset, tile.transpose(is_set(29)))))
            }
            None if id == 0 => Ok(None),
            None => Err(Error::invalid(format!("has tile {id}, which is in no tileset"))),
        }
    }

    /// An object's own tile, or else that of its template, which has its own numbering.
    pub fn tile_of(&self, object: &'a Element) -> Result<Option<Shown<'a>>, Error> {
        let own = self.find(object.whole("gid", Some(0))?);
        let own = own.map_err(|fault| object.error(format_args!("an object {fault}")))?;
        match (own, object.linked.as_deref().zip(object.lineage().nth(1))) {
            (None, Some((template, model))) => Self::of(template)?.tile_of(model),
            _ => Ok(own),
        }
    }

    /// Its tilesets, and then those that templates bring to the map's objects.
    pub fn used(&self, map: &'a Element) -> Result<Vec<&'a Element>, Error> {
        let mut used: Vec<_> = self.0.iter().map(|(_, tileset)| *tileset).collect();
        let mut waiting = vec![map];
        while let Some(element) = waiting.pop() {
            match element.name.as_str() {
                "map" | "group" | "objectgroup" => waiting.extend(element.children.iter().rev()),
                "object" => used.extend(self.tile_of(element)?.map(|(tileset, _)| tileset)),
                _ => {}
            }
        }
        Ok(used)
    }
}

impl<'a> Tilesets<'a> {
    pub fn join(
        all: Vec<&'a Element>,
        cell: CellShape,
        files: &mut Files,
        classes: &Classes,
    ) -> Result<Self, Error> {
        let (mut sheets, mut details) = (Vec::new(), BTreeMap::new());
        let mut members: Vec<Member<'_>> = Vec::new();
        for element in all {
            if members.iter().any(|known| std::ptr::eq(known.element, element)) {
                continue;
            }
            let first = members.last().map_or(0, |last| last.first + last.count);
            let mut member = Member::new(element, first, cell.layout)?;
            let own = member.sheets(cell.size.as_vec2(), files)?;
            let mut described = member.details(&own, cell, classes)?;
            member.count = own.last().map_or(0, |last| last.first.saturating_add(last.count()));
            if first.saturating_add(member.count) > Tile::ID_LIMIT {
                return Err(member.blame("has ids that are too large"));
            }
            for mut sheet in own {
                sheet.first += first;
                sheets.push(sheet);
            }
            described.values_mut().flat_map(|it| &mut it.frames).for_each(|(id, _)| *id += first);
            details.extend(described.into_iter().map(|(id, it)| (first + id, it)));
            members.push(member);
        }
        Ok(Self { joined: Tileset::of(sheets, details), members })
    }

    /// The tile among them all. An error reads on from the name of what has it.
    pub fn tile(&self, (tileset, tile): Shown<'_>) -> Result<(&Member<'a>, Tile), Error> {
        let member = self.members.iter().find(|known| std::ptr::eq(known.element, tileset));
        let member = member.expect("every tileset in use was joined");
        let id = tile.id();
        let reason = match member.count {
            0 => "which is empty".to_owned(),
            count if id >= count => format!("whose last is {}", count - 1),
            _ if !self.joined.contains(member.first + id) => "which has none with that id".into(),
            _ => return Ok((member, tile.with_id(member.first + id))),
        };
        let name = tileset.get("name");
        Err(Error::invalid(format!("has tile {id} of the tileset {name:?}, {reason}")))
    }
}

impl<'a> Member<'a> {
    /// The size of a tile object's picture, and its middle from the point that the editor keeps.
    pub fn picture_box(&self, tile: Tile, texels: Vec2, stated: Vec2) -> (Vec2, Vec2) {
        let room = Vec2::select(stated.cmpeq(Vec2::ZERO), texels, stated);
        let size = self.fitted(texels, room);
        let corner = self.offset * size / texels - self.anchor * room;
        (tile.turned(size), corner + tile.turned(room) / 2.0)
    }

    fn new(element: &'a Element, first: u32, layout: TileLayout) -> Result<Self, Error> {
        let mut anchors = ANCHORS;
        if layout == TileLayout::Isometric {
            anchors[0].1.x = 0.5;
        }
        let tiles = element.all("tile").map(|tile| Ok((tile.whole("id", None)?, tile)));
        let offset = element.child("tileoffset").map(|it| it.pair(["x", "y"], 0.0)).transpose()?;
        let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
        Ok(Self {
            element,
            first,
            count: 0,
            tiles: tiles.collect::<Result<_, Error>>()?,
            offset: offset.map_or(Vec2::ZERO, |it| vec2(it.x, 0.0 - it.y)),
            keeps_aspect: element.choice("fillmode", &fill_modes)?,
            anchor: element.choice("objectalignment", &anchors)?,
        })
    }

    /// With its own ids. The image says how many tiles there are, as it does in Tiled.
    fn sheets(&self, cell: Vec2, files: &mut Files) -> Result<Vec<Sheet>, Error> {
        let (tileset, mut sheets) = (self.element, Vec::new());
        let size = uvec2(tileset.whole("tilewidth", None)?, tileset.whole("tileheight", None)?);
        if let Some(image) = tileset.child("image") {
            let [margin, spacing] = ["margin", "spacing"].map(|key| tileset.whole(key, Some(0)));
            sheets.push(Sheet::grid(0, &files.image(image)?, size, margin?, spacing?));
        } else {
            for (id, tile) in &self.tiles {
                let Some(image) = tile.child("image") else { continue };
                let image = files.image(image)?;
                let outside = || self.blame(&format!("has tile {id} outside its image"));
                sheets.push(Sheet::lone(*id, &image, region(&image, tile)?.ok_or_else(outside)?));
            }
        }
        let fills_cell = tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?;
        for sheet in &mut sheets {
            let own = sheet.size;
            if fills_cell {
                sheet.size = self.fitted(own, cell);
                sheet.offset = (cell - sheet.size) / 2.0;
            }
            sheet.offset += self.offset * sheet.size / own;
        }
        Ok(sheets)
    }

    /// By its own ids.
    fn details(
        &self,
        sheets: &[Sheet],
        cell: CellShape,
        classes: &Classes,
    ) -> Result<BTreeMap<u32, Details>, Error> {
        let (file, name) = (&self.element.file, self.element.get("name"));
        let owner = format!("the tileset {name:?} in `{}`", file.name());
        // No game can ask for these, but a damaged one is still reported.
        classes.properties(&owner, ("", &[]), &[self.element])?;
        let (pictures, mut all) = (Tileset::of(sheets.to_vec(), BTreeMap::new()), BTreeMap::new());
        let slanted = if cell.is_rectangle() { None } else { self.isometric_plane()? };
        for (id, tile) in &self.tiles {
            // Tiled keeps what it knew of tiles that were cut off the image.
            let Some((_, region)) = pictures.picture(*id) else { continue };
            let owner = format!("tile {id} of {owner}");
            let plane = slanted.unwrap_or(Plane::upright(vec2(0.0, region.height as f32)));
            all.insert(*id, details(tile, plane, &owner, classes)?);
        }
        let fault = Tileset::of(sheets.to_vec(), all.clone()).check();
        fault.map_err(|fault| file.error(format_args!("{fault} (in the tileset {name:?})")))?;
        Ok(all)
    }

    /// The shapes of an isometric tileset lie on one diamond at the lower left of each tile.
    fn isometric_plane(&self) -> Result<Option<Plane>, Error> {
        let grid = self.element.child("grid").filter(|it| it.get("orientation") == "isometric");
        let size = grid.map(|it| it.pair(["width", "height"], 1.0)).transpose()?;
        Ok(size.map(|it| Plane::isometric(vec2(it.x / 2.0, it.y), it.max(Vec2::ONE))))
    }

    /// The size at which a picture is drawn in a box.
    fn fitted(&self, picture: Vec2, room: Vec2) -> Vec2 {
        if self.keeps_aspect { picture * (room / picture).min_element() } else { room }
    }

    fn blame(&self, fault: &str) -> Error {
        self.element.file.error(format_args!("the tileset {:?} {fault}", self.element.get("name")))
    }
}

/// The part of its image that a tile shows, unless that sticks out. A side of zero is the image's.
fn region(image: &Image, tile: &Element) -> Result<Option<Region>, Error> {
    let along = |start: i32, length: i32, whole: u32| {
        let (start, length) = (start.try_into().ok()?, length.try_into().ok()?);
        let length = if length == 0 { whole } else { length };
        (start + length <= whole).then_some((start, length))
    };
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| tile.integer(key, Some(0)));
    let (across, down) = (along(x?, width?, image.width()), along(y?, height?, image.height()));
    Ok(across.zip(down).map(|((x, width), (y, height))| Region::new(x, y, width, height)))
}

fn details(tile: &Element, plane: Plane, owner: &str, classes: &Classes) -> Result<Details, Error> {
    let flag = |of: &Properties, name| of.find::<bool>(name).map_err(|it| tile.file.error(it));
    let own = classes.properties(owner, (tile.class(), &["tile"]), &[tile])?;
    let mut shapes = Vec::new();
    for object in tile.child("objectgroup").iter().flat_map(|group| group.all("object")) {
        let figure = plane.figure(object)?;
        let (owner, class) = (format!("a shape of {owner}"), object.class());
        let properties = classes.properties(&owner, (class, &["object"]), &[object])?;
        let is_one_way = flag(&properties, "one_way")?.unwrap_or(false);
        if figure.size != Vec2::ZERO {
            let is_closed = figure.shape != ObjectShape::Polyline && figure.outline.len() > 2;
            shapes.push(TileShape { points: figure.points(), is_closed, is_one_way });
        }
    }
    let (mut frames, mut end) = (Vec::new(), 0_u64);
    for frame in tile.child("animation").iter().flat_map(|animation| animation.all("frame")) {
        end = match frame.whole("duration", None)? {
            // Tiled stays for good on a frame that lasts no time.
            0 => u64::MAX,
            milliseconds => end.saturating_add(1000 * u64::from(milliseconds)),
        };
        frames.push((frame.whole("tileid", None)?, end));
    }
    Ok(Details {
        class: tile.class().to_owned(),
        is_solid: flag(&own, "solid")?,
        is_one_way: flag(&own, "one_way")?.unwrap_or(false),
        properties: own,
        shapes,
        frames,
    })
}
