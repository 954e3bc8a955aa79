//! The tiles that a map can hold.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use flipstage_core::Error;
use flipstage_core::asset::Reloaded;
use flipstage_core::draw::{Bounds, Image, Region};
use flipstage_core::math::{Vec2, uvec2};
use flipstage_core::state::{State, Visitor, hash};
use flipstage_core::validate::{finite_vector, require};

use super::sheet::Sheet;
use super::{Properties, Property, Tile};

/// Pictures for a [`TileMap`](super::TileMap), with what each tile is besides: its collision shapes,
/// animation, class and properties. It is cheap to clone.
///
/// Tiles are numbered from 0, in rows from the image's top left. A tileset that makes no sense
/// fails the tick in which a map first has it.
///
/// ```
/// use flipstage::prelude::*;
///
/// let image = Image::from_rgba(53, 36, &[255; 53 * 36 * 4])?;
/// let tileset = Tileset::new(&image, 16, 16)
///     .margin(1)
///     .spacing(2)
///     .shape(1, [(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)])
///     .one_way(2)
///     .class(3, "lava")
///     .property(3, "damage", 2)
///     .animation(3, [3, 4, 5], 0.2);
/// assert_eq!(tileset.find("lava"), Some(Tile::new(3)));
/// assert_eq!(tileset.properties_of(3).get("damage"), Ok(2));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone)]
pub struct Tileset(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    /// In order of their first ids.
    sheets: Vec<Sheet>,
    details: BTreeMap<u32, Details>,
    summary: OnceLock<Summary>,
}

/// What a tile has besides a picture.
#[derive(State, Clone, Default)]
pub(super) struct Details {
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<TileShape>,
    /// Whether it fills its cell if it has no shape, or stops nothing. `None` leaves it to the map.
    pub is_solid: Option<bool>,
    pub is_one_way: bool,
    /// The tile that each frame shows, and when it ends, in microseconds.
    pub frames: Vec<(u32, u64)>,
}

#[derive(State, Clone)]
pub(super) struct TileShape {
    /// In the picture's pixels, from its lower left corner.
    pub points: Vec<Vec2>,
    /// Whether it is a polygon rather than a line.
    pub is_closed: bool,
    pub is_one_way: bool,
}

#[derive(Clone)]
struct Summary {
    digest: u64,
    fault: Option<Error>,
    /// Without sixths of a turn, and with them.
    drawn: [Bounds; 2],
    shapes: [Bounds; 2],
}

impl Tileset {
    /// Cuts an image into tiles of this size. What is left at the right and the bottom is not used.
    pub fn new(image: &Image, tile_width: u32, tile_height: u32) -> Self {
        Self::of(vec![Sheet::grid(0, image, uvec2(tile_width, tile_height), 0, 0)], BTreeMap::new())
    }

    /// Sets how many pixels lie above and left of the first tile.
    #[must_use]
    pub fn margin(self, margin: u32) -> Self {
        self.recut(|sheet| sheet.recut(None, Some(margin), None))
    }

    /// Sets how many pixels lie between tiles.
    #[must_use]
    pub fn spacing(self, spacing: u32) -> Self {
        self.recut(|sheet| sheet.recut(None, None, Some(spacing)))
    }

    /// Adds a collision polygon to a tile, in pixels from its lower left corner.
    #[must_use]
    pub fn shape(self, id: u32, corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points: Vec<Vec2> = corners.into_iter().map(Into::into).collect();
        self.detail(id, |it| {
            it.shapes.push(TileShape { points, is_closed: true, is_one_way: false })
        })
    }

    /// Makes a tile fill its cell, unless it has shapes, even in a map that is not solid.
    #[must_use]
    pub fn solid(self, id: u32) -> Self {
        self.detail(id, |it| it.is_solid = Some(true))
    }

    /// Makes a tile stop nothing, even in a map that is solid.
    #[must_use]
    pub fn passable(self, id: u32) -> Self {
        self.detail(id, |it| it.is_solid = Some(false))
    }

    /// Makes a tile a ledge: the top of its shapes, or of its cell, stops what comes from above.
    #[must_use]
    pub fn one_way(self, id: u32) -> Self {
        self.detail(id, |it| it.is_one_way = true)
    }

    /// Makes a tile show these tiles' pictures in turn, each for `seconds`. All else stays its own.
    #[must_use]
    pub fn animation(self, id: u32, frames: impl IntoIterator<Item = u32>, seconds: f32) -> Self {
        let length = (f64::from(seconds) * 1e6) as u64;
        let ends = (1_u64..).map(|count| length.saturating_mul(count));
        self.detail(id, |it| it.frames = frames.into_iter().zip(ends).collect())
    }

    /// Sets what sort of tile one is, for the game to ask.
    #[must_use]
    pub fn class(self, id: u32, class: &str) -> Self {
        self.detail(id, |it| it.class = class.to_owned())
    }

    /// Gives a tile a property, for the game to ask.
    #[must_use]
    pub fn property(self, id: u32, name: &str, value: impl Into<Property>) -> Self {
        self.detail(id, |it| it.properties.insert(&format!("tile {id}"), name, value.into()))
    }

    /// Whether it has a tile with this id.
    pub fn contains(&self, id: u32) -> bool {
        self.picture(id).is_some()
    }

    /// The first tile of this class.
    pub fn find(&self, class: &str) -> Option<Tile> {
        self.0.details.iter().find(|(_, it)| it.class == class).map(|(id, _)| Tile::new(*id))
    }

    /// A tile's class, which is empty if it has none.
    pub fn class_of(&self, tile: impl Into<Tile>) -> &str {
        self.details(tile.into().id()).map_or("", |it| &it.class)
    }

    /// A tile's properties.
    pub fn properties_of(&self, tile: impl Into<Tile>) -> Properties {
        let id = tile.into().id();
        let own = self.details(id).map(|it| &it.properties).filter(|it| !it.is_empty());
        own.cloned().unwrap_or_else(|| Properties::of(&format!("tile {id}"), BTreeMap::new()))
    }

    pub(super) fn of(sheets: Vec<Sheet>, details: BTreeMap<u32, Details>) -> Self {
        Self(Arc::new(Contents { sheets, details, summary: OnceLock::new() }))
    }

    pub(super) fn sheets(&self) -> &[Sheet] {
        &self.0.sheets
    }

    pub(super) fn details(&self, id: u32) -> Option<&Details> {
        self.0.details.get(&id)
    }

    #[cfg(any(feature = "physics", feature = "ldtk"))]
    pub(super) fn all_details(&self) -> &BTreeMap<u32, Details> {
        &self.0.details
    }

    pub(super) fn picture(&self, id: u32) -> Option<(&Sheet, Region)> {
        let after = self.0.sheets.partition_point(|sheet| sheet.first <= id);
        let sheet = self.0.sheets[..after].last()?;
        Some((sheet, sheet.region(id)?))
    }

    /// The tile whose picture this one shows after so many microseconds.
    pub(super) fn frame(&self, id: u32, time: u64) -> u32 {
        let frames: &[(u32, u64)] = self.details(id).map_or(&[], |it| &it.frames);
        let Some(time) = frames.last().and_then(|(_, end)| time.checked_rem(*end)) else {
            return id;
        };
        frames[frames.partition_point(|(_, end)| *end <= time)].0
    }

    /// A box that holds any tile's picture, from its cell's lower left corner.
    pub(super) fn drawn_bounds(&self, has_turns: bool) -> Bounds {
        self.summary().drawn[usize::from(has_turns)]
    }

    /// Likewise for any tile's shapes.
    pub(super) fn shape_bounds(&self, has_turns: bool) -> Bounds {
        self.summary().shapes[usize::from(has_turns)]
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.summary().fault.clone().map_or(Ok(()), Err)
    }

    /// With newer images, if there are any that have lost no tile.
    pub(super) fn reloaded(&self, reloaded: &Reloaded) -> Option<Self> {
        let newer = |sheet: &Sheet| {
            let new = sheet.recut(Some(reloaded.newer(sheet.atlas.image())?), None, None);
            (new.atlas.tile_count() >= sheet.atlas.tile_count()).then_some(new)
        };
        let is_stale = self.0.sheets.iter().any(|sheet| newer(sheet).is_some());
        is_stale.then(|| self.clone().recut(|sheet| newer(sheet).unwrap_or_else(|| sheet.clone())))
    }

    fn edit(mut self, change: impl FnOnce(&mut Contents)) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        contents.summary.take();
        change(contents);
        self
    }

    fn recut(self, new: impl Fn(&Sheet) -> Sheet) -> Self {
        self.edit(|it| it.sheets = it.sheets.iter().map(new).collect())
    }

    fn detail(self, id: u32, change: impl FnOnce(&mut Details)) -> Self {
        self.edit(|it| change(it.details.entry(id).or_default()))
    }

    fn summary(&self) -> &Summary {
        self.0.summary.get_or_init(|| {
            let sheets = self.0.sheets.iter();
            let upright =
                sheets.clone().flat_map(|it| [it.offset, it.offset + it.size.max_element()]);
            let turned = sheets.flat_map(|it| {
                [it.offset - it.size.max_element() / 2.0, it.offset + it.size.max_element() * 1.5]
            });
            let shapes =
                self.0.details.iter().filter_map(|(id, it)| Some((self.picture(*id)?.0, it)));
            let shapes = shapes.flat_map(|(sheet, it)| it.shapes.iter().map(move |it| (sheet, it)));
            let corners = |turns: i32| {
                around(shapes.clone().flat_map(|(sheet, shape)| {
                    let places = orientations(turns).map(|it| sheet.placement(it));
                    places
                        .flat_map(|it| shape.points.iter().map(move |at| it.transform_point2(*at)))
                }))
            };
            Summary {
                digest: hash(&(&self.0.sheets, &self.0.details)),
                fault: self.find_fault().err(),
                drawn: [around(upright), around(turned)],
                // The flips stand in for half a turn.
                shapes: [1, 3].map(corners),
            }
        })
    }

    fn find_fault(&self) -> Result<(), Error> {
        if let Some(sheet) = self.0.sheets.iter().find(|sheet| sheet.count() == 0) {
            let (image, tile) = (sheet.atlas.image(), sheet.texels());
            return Err(Error::invalid(format!(
                "its tileset's image of {} by {} pixels holds no tile of {} by {}",
                image.width(),
                image.height(),
                tile.x,
                tile.y
            )));
        }
        for (&id, details) in &self.0.details {
            let mut named = details.frames.iter().map(|(frame, _)| *frame).chain([id]);
            if let Some(missing) = named.find(|id| !self.contains(*id)) {
                return Err(Error::invalid(format!(
                    "its tileset describes tile {missing}, but has no picture for it"
                )));
            }
            if details.frames.last().is_some_and(|(_, end)| *end == 0) {
                return Err(Error::invalid(format!(
                    "the frames of its tile {id} must last more than zero seconds"
                )));
            }
            for TileShape { points, is_closed, .. } in &details.shapes {
                let what = format!("the number of corners of a shape of its tile {id}");
                let least = 2 + usize::from(*is_closed);
                require(
                    (least..=256).contains(&points.len()),
                    &what,
                    points.len(),
                    "from 3 to 256",
                )?;
                let what = format!("a corner of its tile {id}");
                points.iter().try_for_each(|point| finite_vector(&what, *point))?;
            }
        }
        Ok(())
    }
}

fn orientations(turns: i32) -> impl Iterator<Item = Tile> {
    (0..8 * turns).map(|bits| {
        let flipped = Tile::new(0).flip_x(bits & 1 != 0).flip_y(bits & 2 != 0);
        flipped.transpose(bits & 4 != 0).turn_sixths(bits / 8)
    })
}

/// The box around the points and the origin.
fn around(points: impl Iterator<Item = Vec2>) -> Bounds {
    points.fold(Bounds::new(Vec2::ZERO, Vec2::ZERO), |all, point| {
        all.union(Bounds::new(point, point))
    })
}

impl PartialEq for Tileset {
    fn eq(&self, other: &Self) -> bool {
        self.summary().digest == other.summary().digest
    }
}

impl State for Tileset {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| _ = fields.field("digest", &self.summary().digest));
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Tileset({:016x})", self.summary().digest)
    }
}
