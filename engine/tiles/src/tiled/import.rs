//! From a map's tree to a level, whose y is up.

use std::fmt::Display;

use flipstage_core::Error;
use flipstage_core::asset::{AssetFile, Role};
use flipstage_core::draw::{Blend, Bounds, Color, Parallax};
use flipstage_core::math::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::classes::Classes;
use super::colors::multiply;
use super::element::Element;
use super::files::Files;
use super::grid::Grid;
use super::layer_data::decode;
use super::shapes::text_of;
use super::tilesets::{Numbering, Tilesets};
use crate::cells::CellRect;
use crate::level::{Content, Contents, Layer, Object, ObjectShape, Wallpaper};
use crate::{ObjectId, Properties, TileMap};

/// The most cells in all the tile layers of a map.
const MOST_CELLS: u64 = 1 << 24;

const RENDER_ORDERS: [(&str, IVec2); 4] = [
    ("right-down", ivec2(1, -1)),
    ("right-up", ivec2(1, 1)),
    ("left-down", ivec2(-1, -1)),
    ("left-up", ivec2(-1, 1)),
];

pub(crate) fn import(file: &AssetFile) -> Result<Contents, Error> {
    let (mut files, classes) = (Files::default(), Classes::of(file));
    let map = &*files.tree(file, Role::Map, 0)?;
    let grid = Grid::of(map)?;
    let numbering = Numbering::of(map)?;
    let tilesets = Tilesets::join(numbering.used(map)?, grid.cell, &mut files, &classes)?;
    let mut blank = TileMap::new(&tilesets.joined);
    (blank.cell, blank.order) = (grid.cell, map.choice("renderorder", &RENDER_ORDERS)?);
    let edges = grid.edges();
    let top_left = vec2(0.0, edges.max.y);
    let origin = map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    let origin = top_left + vec2(origin.x, -origin.y);
    let parallax = Parallax::new(1.0, 1.0).origin(origin.x, origin.y);
    let whole = Inherited { top_left, parallax, tint: Color::WHITE, blend: Blend::Alpha };
    let mut import = Import {
        classes: &classes,
        files,
        numbering,
        tilesets,
        blank,
        grid,
        is_infinite: map.get("infinite") == "1",
        top_left,
        cell_count: 0,
        objects: Vec::new(),
        painted: None,
        offsets: Bounds::new(Vec2::ZERO, Vec2::ZERO),
    };
    let owner = format!("the map `{}`", file.name());
    Ok(Contents {
        layers: import.layers(map, whole)?,
        objects: import.objects,
        tileset: import.tilesets.joined,
        bounds: import.painted.unwrap_or(edges),
        offsets: import.offsets,
        background: map.color("backgroundcolor")?,
        properties: classes.properties(&owner, (map.class(), &["map"]), &[map])?,
    })
}

struct Import<'a> {
    classes: &'a Classes,
    files: Files,
    numbering: Numbering<'a>,
    tilesets: Tilesets<'a>,
    /// What each tile layer starts from.
    blank: TileMap,
    grid: Grid,
    is_infinite: bool,
    /// Where the editor's origin is.
    top_left: Vec2,
    /// In the layers so far.
    cell_count: u64,
    objects: Vec<Object>,
    /// The box around the tiles of an infinite map.
    painted: Option<Bounds>,
    /// The box around the offsets of the layers so far.
    offsets: Bounds,
}

/// What a group passes down to its layers, and a layer to its content.
#[derive(Clone, Copy)]
struct Inherited {
    /// Where the editor's origin is, once it is offset.
    top_left: Vec2,
    parallax: Parallax,
    tint: Color,
    blend: Blend,
}

impl<'a> Import<'a> {
    fn layers(&mut self, parent: &'a Element, above: Inherited) -> Result<Vec<Layer>, Error> {
        let kinds = ["layer", "imagelayer", "objectgroup", "group"];
        let layers = parent.children.iter().filter(|child| kinds.contains(&&*child.name));
        layers.map(|layer| self.layer(layer, above.then(layer)?)).collect()
    }

    fn layer(&mut self, layer: &'a Element, own: Inherited) -> Result<Layer, Error> {
        let name = layer.get("name").to_owned();
        let owner = format!("layer {name:?} in `{}`", layer.file.name());
        let properties = self.classes.properties(&owner, (layer.class(), &["layer"]), &[layer])?;
        let mut offset = own.top_left;
        if layer.name != "group" {
            self.offsets = self.offsets.union(Bounds::new(offset - self.top_left, Vec2::ZERO));
        }
        let content = match layer.name.as_str() {
            "layer" => {
                offset -= self.top_left;
                let empty =
                    self.empty_tiles(own, &properties).map_err(|it| layer.file.error(it))?;
                let tiles = self.tiles(empty, layer)?;
                let painted = self.is_infinite.then(|| tiles.bounds()).flatten();
                let painted = painted.map(|it| Bounds::new(it.min + offset, it.max + offset));
                self.painted = self.painted.into_iter().chain(painted).reduce(Bounds::union);
                Content::Tiles(tiles)
            }
            "imagelayer" => {
                let is_chosen =
                    |image: &&Element| !image.has("source") || !image.get("source").is_empty();
                let image = layer.child("image").filter(is_chosen).map(|it| self.files.image(it));
                let repeats = [layer.flag("repeatx", false)?, layer.flag("repeaty", false)?];
                Content::Image(image.transpose()?.map(|it| Wallpaper::new(&it, own.tint, repeats)))
            }
            "objectgroup" => {
                let plane = self.grid.plane(own.top_left);
                let objects = layer.all("object").map(|it| Ok((-plane.pivot(it)?.y, it)));
                let mut objects = objects.collect::<Result<Vec<_>, Error>>()?;
                if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
                    objects.sort_by(|one, other| one.0.total_cmp(&other.0));
                }
                let first = self.objects.len();
                for (_, object) in objects {
                    self.objects.push(self.object(object, &name, own)?);
                }
                Content::Objects(first..self.objects.len())
            }
            _ => Content::Group(self.layers(layer, own)?),
        };
        let Inherited { parallax, blend, .. } = own;
        let (id, opacity) = (layer.whole("id", Some(0))?, layer.decimal("opacity", 1.0)?);
        let is_visible = layer.flag("visible", true)?;
        Ok(Layer {
            id,
            name,
            is_visible,
            opacity,
            offset,
            parallax,
            scale: 1.0,
            blend,
            properties,
            content,
        })
    }

    fn empty_tiles(&self, own: Inherited, properties: &Properties) -> Result<TileMap, Error> {
        let mut tiles = self.blank.clone().tint(own.tint);
        let surface = &mut tiles.surface;
        // A layer with parallax is not where it seems to be.
        let is_scenery = own.parallax.factor != Vec2::ONE;
        surface.is_solid = properties.find("solid")?.or(is_scenery.then_some(false));
        surface.is_one_way = properties.get_or("one_way", false)?;
        surface.friction = properties.get_or("friction", surface.friction)?;
        surface.restitution = properties.get_or("restitution", surface.restitution)?;
        Ok(tiles)
    }

    fn tiles(&mut self, mut tiles: TileMap, layer: &Element) -> Result<TileMap, Error> {
        match layer.child("data") {
            Some(data) if self.is_infinite => {
                if !data.text.trim().is_empty() || !data.listed.is_empty() {
                    let fault = "is in an infinite map, but has cells outside any chunk";
                    return Err(blame(layer, data, fault));
                }
                for chunk in data.all("chunk") {
                    let corner = ivec2(chunk.integer("x", None)?, chunk.integer("y", None)?);
                    let size = uvec2(chunk.whole("width", None)?, chunk.whole("height", None)?);
                    let painted = self.paint(&mut tiles, [data, chunk], corner, size);
                    painted.map_err(|fault| blame(layer, chunk, &fault).of_kind(fault.kind()))?;
                }
            }
            Some(data) if data.child("chunk").is_some() => {
                return Err(blame(layer, data, "has chunks, but the map is not infinite"));
            }
            Some(data) => {
                let width = layer.whole("width", Some(self.grid.size.x))?;
                let size = uvec2(width, layer.whole("height", Some(self.grid.size.y))?);
                let painted = self.paint(&mut tiles, [data, data], IVec2::ZERO, size);
                painted.map_err(|fault| blame(layer, data, &fault).of_kind(fault.kind()))?;
            }
            None => {}
        }
        tiles.check().map_err(|fault| blame(layer, layer, fault.within("cannot be used")))?;
        Ok(tiles)
    }

    /// Sets the cells of a layer's data, or of a chunk of it. An error reads on from the layer's name.
    fn paint(
        &mut self,
        tiles: &mut TileMap,
        [data, part]: [&Element; 2],
        corner: IVec2,
        size: UVec2,
    ) -> Result<(), Error> {
        let UVec2 { x: width, y: height } = size;
        // Cells are kept in squares, so a narrow part takes more memory than its size says.
        let room = u64::from(width.max(16)) * u64::from(height.max(16));
        self.cell_count = self.cell_count.saturating_add(room);
        if self.cell_count > MOST_CELLS {
            return Err(Error::limit(format!(
                "makes the map too large with {width} by {height} cells: all layers together may have {MOST_CELLS}"
            )));
        }
        let cells = CellRect { min: corner, max: corner + size.as_ivec2() - 1 }.cells();
        for (IVec2 { x, y }, gid) in cells.zip(decode(data, part, (width * height) as usize)?) {
            let cell = ivec2(x, self.grid.size.y as i32 - 1 - y);
            let placed = |fault| Error::invalid(format!("at column {x}, row {y} {fault}"));
            match self.numbering.find(gid)? {
                Some(shown) => {
                    let (_, tile) = self.tilesets.tile(shown).map_err(placed)?;
                    tiles.set(cell, self.grid.oriented(tile, gid))
                }
                None => tiles.remove(cell),
            };
        }
        Ok(())
    }

    fn object(&self, object: &'a Element, layer: &str, own: Inherited) -> Result<Object, Error> {
        let (id, name) = (object.whole("id", Some(0))?, object.get("name"));
        let plane = self.grid.plane(own.top_left);
        let (mut figure, mut tile, mut source) = (plane.figure(object)?, None, None);
        if let Some(shown) = self.numbering.tile_of(object)? {
            let lacking = |fault| object.error(format_args!("object {id} {fault}"));
            let (tileset, found) = self.tilesets.tile(shown).map_err(lacking)?;
            let picture = self.tilesets.joined.picture(found.id());
            let texels = picture.map_or(Vec2::ONE, |(sheet, _)| sheet.texels().as_vec2());
            let stated = object.pair(["width", "height"], 0.0)?.abs();
            let (size, middle) = tileset.picture_box(found, texels, stated);
            figure = plane.boxed(object, ObjectShape::Tile, size, middle)?;
            (tile, source) = (Some(found), tileset.tiles.get(&shown.1.id()).copied());
        }
        let class = source.filter(|_| object.class().is_empty()).unwrap_or(object).class();
        let called = if name.is_empty() { class } else { name };
        let called = if called.is_empty() { String::new() } else { format!(" ({called})") };
        let owner = format!("object {id}{called} in `{}`", object.file.name());
        let uses: &[&str] = if source.is_some() { &["object", "tile"] } else { &["object"] };
        let holders: Vec<_> = [object].into_iter().chain(source).collect();
        Ok(Object {
            id: ObjectId(id),
            name: name.to_owned(),
            class: class.to_owned(),
            layer: layer.to_owned(),
            properties: self.classes.properties(&owner, (class, uses), &holders)?,
            look: text_of(object, own.tint)?,
            figure,
            tile,
            is_visible: object.flag("visible", true)?,
            opacity: object.decimal("opacity", 1.0)?,
            tint: own.tint,
            blend: own.blend,
        })
    }
}

impl Inherited {
    fn then(mut self, layer: &Element) -> Result<Self, Error> {
        // Before Tiled 0.15, an image layer's place was its offset.
        let is_old = layer.name == "imagelayer" && !layer.has("offsetx");
        let place = if is_old { layer.pair(["x", "y"], 0.0)? } else { Vec2::ZERO };
        self.top_left +=
            vec2(layer.decimal("offsetx", place.x)?, -layer.decimal("offsety", place.y)?);
        self.parallax.factor *= layer.pair(["parallaxx", "parallaxy"], 1.0)?;
        self.tint = multiply(self.tint, layer.color("tintcolor")?.unwrap_or(Color::WHITE));
        self.blend = match layer.attributes.get("mode").map_or("normal", String::as_str) {
            // Tiled draws each layer in its own mode, and a group has nothing to draw.
            _ if layer.name == "group" => Blend::Alpha,
            "normal" => Blend::Alpha,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            other => {
                let fault =
                    format!("has the blend mode {other}: use normal, add, multiply or screen");
                return Err(blame(layer, layer, fault));
            }
        };
        Ok(self)
    }
}

/// For a fault in this part of a layer.
fn blame(layer: &Element, part: &Element, fault: impl Display) -> Error {
    part.error(format_args!("layer {:?} {fault}", layer.get("name")))
}
