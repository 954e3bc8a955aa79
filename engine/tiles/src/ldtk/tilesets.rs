//! Joining a project's tilesets into one, and making tiles of the values of an IntGrid.

use std::collections::BTreeMap;

use flipstage_core::Error;
use flipstage_core::asset::AssetFile;
use flipstage_core::draw::raster::MAX_SIDE;
use flipstage_core::draw::{Color, Image, Region, Sprite};
use flipstage_core::math::{UVec2, uvec2};

use super::schema::{LayerDefinition, Real, TileRect, TilesetDefinition, pair};
use crate::sheet::Sheet;
use crate::tiled::parse_color;
use crate::tileset::Details;
use crate::{Property, Tile, Tileset};

/// The most pixels that may be made up for a small or missing picture.
const MOST_FILLING: u64 = 1 << 20;

/// The most that are made up or copied for all tilesets.
const MOST_COPIED: u64 = 1 << 25;

pub(super) struct Tilesets<'a> {
    pub joined: Tileset,
    members: BTreeMap<u32, Member<'a>>,
}

pub(super) struct Member<'a> {
    pub stated: &'a TilesetDefinition,
    /// Its first id among them all.
    first: u32,
    /// Its columns and rows.
    count: UVec2,
    /// The editor's own icons have none.
    image: Option<Image>,
}

/// The pictures that a project names, each of which is decoded once.
pub(super) struct Images<'a> {
    pub project: &'a AssetFile,
    pub known: BTreeMap<String, Image>,
}

impl Images<'_> {
    pub fn get(&mut self, path: Option<&str>) -> Result<Option<Image>, Error> {
        let Some(path) = path.filter(|it| !it.is_empty()) else { return Ok(None) };
        if !self.known.contains_key(path) {
            self.known.insert(path.to_owned(), self.project.beside(path)?.decode()?);
        }
        Ok(self.known.get(path).cloned())
    }
}

impl<'a> Tilesets<'a> {
    pub fn join(all: &'a [TilesetDefinition], images: &mut Images<'_>) -> Result<Self, Error> {
        let (mut sheets, mut details, mut members) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        let (file, mut first, mut room) = (images.project, 0, MOST_COPIED);
        for stated in all {
            let owner = format!("the tileset {:?}", stated.identifier);
            let blame = |it: Error| file.error(format_args!("{owner} {it}")).of_kind(it.kind());
            let member = Member::new(stated, first, images.get(stated.rel_path.as_deref())?);
            let member = member.map_err(blame)?;
            sheets.extend(member.sheet(&mut room).map_err(blame)?);
            details.extend(member.details(&format!("{owner} in `{}`", file.name())));
            first += member.count.element_product();
            members.insert(stated.uid, member);
        }
        Ok(Self { joined: Tileset::of(sheets, details), members })
    }

    pub fn get(&self, uid: Option<u32>) -> Option<&Member<'a>> {
        self.members.get(&uid?)
    }

    /// The part of a picture that an entity or a field shows, and the tile if it is just one.
    pub fn part(&self, rect: &TileRect) -> Option<(Sprite, Option<Tile>)> {
        let member = self.get(rect.tileset_uid)?;
        let image = member.image.as_ref()?;
        let region = region(image, rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]))?;
        let is_one = [region.width, region.height] == [member.stated.tile_grid_size; 2];
        let tile = member.tile_at([region.x, region.y]).filter(|_| is_one);
        Some((Sprite::new(image).region(region), tile))
    }
}

impl<'a> Member<'a> {
    /// The tile whose top left corner is this pixel.
    pub fn tile_at(&self, pixel: [u32; 2]) -> Option<Tile> {
        let TilesetDefinition { padding, tile_grid_size, spacing, .. } = *self.stated;
        let (inner, step) =
            (UVec2::from(pixel).checked_sub(UVec2::splat(padding))?, tile_grid_size + spacing);
        self.tile(inner / step).filter(|_| inner % step == UVec2::ZERO)
    }

    /// An error reads on from its name.
    fn new(stated: &'a TilesetDefinition, first: u32, image: Option<Image>) -> Result<Self, Error> {
        let TilesetDefinition { padding, tile_grid_size: side, spacing, .. } = *stated;
        if side == 0 || side.max(padding).max(spacing) > MAX_SIDE {
            return Err(Error::invalid(format!(
                "has a grid of {side}, padding of {padding} and spacing of {spacing}: \
                 the grid must be 1 or more, and none over {MAX_SIDE}"
            )));
        }
        let size = image.as_ref().map_or(uvec2(stated.px_wid, stated.px_hei), sides);
        let count = count(stated, size);
        let room = if image.is_some() { u64::from(Tile::ID_LIMIT) } else { MOST_FILLING };
        if area(count) > room.min(u64::from(Tile::ID_LIMIT - first)) {
            return Err(Error::limit(format!("has too many tiles: {} by {}", count.x, count.y)));
        }
        Ok(Self { stated, first, count, image })
    }

    fn tile(&self, place: UVec2) -> Option<Tile> {
        let is_inside = place.cmplt(self.count).all();
        is_inside.then(|| Tile::new(self.first + place.y * self.count.x + place.x))
    }

    /// `room` is how many pixels may still be made.
    fn sheet(&self, room: &mut u64) -> Result<Option<Sheet>, Error> {
        let TilesetDefinition { padding, tile_grid_size: side, spacing, .. } = *self.stated;
        let unusable = |cause: Error| cause.within("cannot be used");
        let mut take = |size: UVec2| {
            let fault = || {
                Error::limit(format!(
                    "and those before it need over {MOST_COPIED} more pixels in all"
                ))
            };
            room.checked_sub(area(size)).map(|left| *room = left).ok_or_else(fault)
        };
        let image = match &self.image {
            _ if self.count.min_element() == 0 => return Ok(None),
            None => {
                take(self.count)?;
                return Sheet::blank(self.first, self.count).map(Some).map_err(unusable);
            }
            Some(image) => image,
        };
        // LDtk also counts the tiles that the picture's edge cuts short.
        let (own, needed) = (sides(image), self.count * (side + spacing) + padding - spacing);
        let cut =
            |image: &Image| Sheet::grid(self.first, image, UVec2::splat(side), padding, spacing);
        if own.cmpge(needed).all() && own.cmplt(needed + side + spacing).all() {
            return Ok(Some(cut(image)));
        }
        if area(needed) > 4 * area(own) + MOST_FILLING {
            return Err(Error::limit(format!("has a grid of {side}, far larger than its picture")));
        }
        take(needed)?;
        let pixels = (0..needed.y).flat_map(|y| (0..needed.x).map(move |x| image.pixel(x, y)));
        let channels = |Color { r, g, b, a }| [r, g, b, a];
        let bytes: Vec<u8> = pixels.flat_map(|it| it.map_or([0; 4], channels)).collect();
        Ok(Some(cut(&Image::from_rgba(needed.x, needed.y, &bytes).map_err(unusable)?)))
    }

    /// By the ids among them all. Those of tiles that were cut off the picture are left out.
    fn details(&self, owner: &str) -> BTreeMap<u32, Details> {
        // The file's ids count by the picture as it was when the project was saved.
        let columns = count(self.stated, uvec2(self.stated.px_wid, 0)).x.max(1);
        let find = |id: u32| Some(self.tile(uvec2(id % columns, id / columns))?.id());
        let mut tags: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for tag in &self.stated.enum_tags {
            for id in tag.tile_ids.iter().filter_map(|id| find(*id)) {
                tags.entry(id).or_default().push(&tag.enum_value_id);
            }
        }
        let owner = |id: u32| format!("tile {} of {owner}", id - self.first);
        let tagged = tags.iter().map(|(id, tags)| (*id, tagged(&owner(*id), tags[0], tags)));
        let mut all: BTreeMap<u32, Details> = tagged.collect();
        for (id, custom) in
            self.stated.custom_data.iter().filter_map(|it| Some((find(it.tile_id)?, it)))
        {
            all.entry(id).or_default().properties.insert(
                &owner(id),
                "data",
                custom.data.as_str().into(),
            );
        }
        all
    }
}

/// Tiles that draw nothing, whose ids are an IntGrid's values and whose classes are their names.
pub(super) fn of_values(layer: &LayerDefinition) -> Result<Tileset, Error> {
    let mut details = BTreeMap::new();
    for (stated, position) in layer.int_grid_values.iter().zip(1..) {
        let value = stated.value.unwrap_or(position);
        if !(1..=MAX_SIDE).contains(&value) {
            let fault =
                format!("an IntGrid has the value {value}, but they go from 1 to {MAX_SIDE}");
            return Err(Error::invalid(fault));
        }
        let group = layer.int_grid_values_groups.iter().find(|it| Some(it.uid) == stated.group_uid);
        let group = group.and_then(|it| it.identifier.as_deref());
        let class = stated.identifier.clone().unwrap_or_else(|| value.to_string());
        let owner = format!("the IntGrid value {class}");
        let mut own = tagged(&owner, &class, group.as_slice());
        if let Some(color) = stated.color.as_deref().and_then(parse_color) {
            own.properties.insert(&owner, "color", color.into());
        }
        details.insert(value, own);
    }
    let last = details.keys().next_back().copied().unwrap_or(1);
    Ok(Tileset::of(vec![Sheet::blank(1, uvec2(last, 1))?], details))
}

/// The whole pixels of a rectangle that are in an image, if any are.
pub(super) fn region(image: &Image, [x, y, width, height]: [Real; 4]) -> Option<Region> {
    let corners = [pair([x, y]), pair([x, y]) + pair([width, height])];
    let [min, max] = corners.map(|it| it.round().as_uvec2().min(sides(image)));
    min.cmplt(max).all().then(|| Region::new(min.x, min.y, max.x - min.x, max.y - min.y))
}

fn tagged(owner: &str, class: &str, tags: &[&str]) -> Details {
    let mut details = Details { class: class.to_owned(), ..Details::default() };
    let tags = tags.iter().map(|tag| Property::from(*tag)).collect();
    details.properties.insert(owner, "tags", Property::List(tags));
    details
}

/// The columns and rows that LDtk finds in a picture of this size.
fn count(stated: &TilesetDefinition, size: UVec2) -> UVec2 {
    let step = stated.tile_grid_size + stated.spacing;
    size.map(|side| side.saturating_sub(2 * stated.padding).div_ceil(step))
}

fn sides(image: &Image) -> UVec2 {
    uvec2(image.width(), image.height())
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}
