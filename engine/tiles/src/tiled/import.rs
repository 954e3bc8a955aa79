//! From the `tiled` crate's map to ours, whose origin is its lower left corner and whose y is up.

use flipstage_core::Error;
use flipstage_core::asset::{AssetError, AssetFile};
use flipstage_core::draw::{Blend, Bounds, Color, Parallax};
use flipstage_core::math::{IVec2, Vec2, ivec2, uvec2, vec2};
use tiled::{LayerType, ObjectAlignment, RenderOrder, TileLayer};

use super::classes::Classes;
use super::figure::{Figure, ObjectShape};
use super::files::Files;
use super::layer::{Content, Layer};
use super::map::Contents;
use super::object::{Object, text_of};
use super::tilesets::{Tilesets, fitted, offset};
use super::values::{color, multiply};
use super::wallpaper::Wallpaper;
use crate::cells::Span;
use crate::{ObjectId, Properties, Tile, TileMap};

pub(super) fn import(file: &AssetFile) -> Result<Contents, AssetError> {
    let (map, mut files) = Files::parse(file)?;
    let cell: Vec2 = uvec2(map.tile_width, map.tile_height).as_vec2();
    let size: Vec2 = uvec2(map.width, map.height).as_vec2() * cell;
    let mut used: Vec<&tiled::Tileset> = map.tilesets().iter().map(|it| &**it).collect();
    add_tilesets_of_objects(map.layers().collect(), &mut used);
    let classes: Classes = Classes::of(file);
    let tilesets: Tilesets<'_> = Tilesets::join(used, cell, &mut files, &classes)?;
    let top_left: Vec2 = vec2(0.0, size.y);
    let origin: Vec2 = top_left + vec2(map.parallax_origin_x, -map.parallax_origin_y);
    let whole: Inherited = Inherited {
        top_left,
        parallax: Parallax::new(1.0, 1.0).origin(origin.x, origin.y),
        tint: Color::WHITE,
        blend: Blend::Alpha,
    };
    let mut import = Import {
        file,
        map: &map,
        classes: &classes,
        files,
        tilesets,
        top_left,
        objects: Vec::new(),
        painted: None,
    };
    let layers: Result<Vec<Layer>, AssetError> =
        map.layers().map(|it| import.layer(it, whole)).collect();
    let owner: String = format!("the map `{}`", file.name());
    Ok(Contents {
        layers: layers?,
        objects: import.objects,
        tileset: import.tilesets.joined,
        bounds: import.painted.unwrap_or(Bounds::new(Vec2::ZERO, size)),
        background: map.background_color.map(color),
        properties: classes.properties(&owner, (&map.user_type, &["map"]), &map.properties)?,
    })
}

/// A template can bring a tileset that the map does not list.
fn add_tilesets_of_objects<'a>(layers: Vec<tiled::Layer<'a>>, used: &mut Vec<&'a tiled::Tileset>) {
    for layer in layers {
        match layer.layer_type() {
            LayerType::Group(group) => add_tilesets_of_objects(group.layers().collect(), used),
            LayerType::Objects(layer) => {
                used.extend(layer.objects().filter_map(|it| Some(it.get_tile()?.get_tileset())));
            }
            LayerType::Tiles(_) | LayerType::Image(_) => {}
        }
    }
}

struct Import<'a> {
    file: &'a AssetFile,
    map: &'a tiled::Map,
    classes: &'a Classes,
    files: Files,
    tilesets: Tilesets<'a>,
    /// Where the editor's origin is.
    top_left: Vec2,
    objects: Vec<Object>,
    /// The box around the tiles of an infinite map.
    painted: Option<Bounds>,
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

impl Import<'_> {
    fn layer(&mut self, layer: tiled::Layer<'_>, above: Inherited) -> Result<Layer, AssetError> {
        let own: Inherited = above.then(&layer).map_err(|fault| self.blame(&layer, fault))?;
        let owner: String = format!("layer {:?} in `{}`", layer.name, self.file.name());
        let properties =
            self.classes.properties(&owner, (&layer.user_type, &["layer"]), &layer.properties)?;
        let mut offset: Vec2 = own.top_left;
        let content: Content = match layer.layer_type() {
            LayerType::Tiles(cells) => {
                offset -= self.top_left;
                let empty = self.empty_tiles(own, &properties).map_err(|it| self.file.error(it))?;
                let tiles: TileMap =
                    self.tiles(empty, &cells).map_err(|it| self.blame(&layer, it))?;
                let painted = self.map.infinite().then(|| tiles.bounds()).flatten();
                let painted = painted.map(|it| Bounds::new(it.min + offset, it.max + offset));
                self.painted = self.painted.into_iter().chain(painted).reduce(Bounds::union);
                Content::Tiles(tiles)
            }
            LayerType::Image(picture) => {
                let image = picture.image.as_ref().map(|it| self.files.image(it)).transpose()?;
                let repeats: [bool; 2] = [picture.repeat_x, picture.repeat_y];
                Content::Image(image.map(|image| Wallpaper::new(&image, own.tint, repeats)))
            }
            LayerType::Objects(group) => {
                let mut objects: Vec<tiled::Object<'_>> = group.objects().collect();
                if group.draw_order == tiled::DrawOrder::TopDown {
                    objects.sort_by(|one, other| one.y.total_cmp(&other.y));
                }
                let first: usize = self.objects.len();
                for object in objects {
                    self.objects.push(self.object(object, &layer.name, own)?);
                }
                Content::Objects(first..self.objects.len())
            }
            LayerType::Group(group) => Content::Group(
                group.layers().map(|it| self.layer(it, own)).collect::<Result<_, _>>()?,
            ),
        };
        let Inherited { parallax, blend, .. } = own;
        let (id, name, is_visible, opacity) =
            (layer.id(), layer.name.clone(), layer.visible, layer.opacity);
        Ok(Layer { id, name, is_visible, opacity, offset, parallax, blend, properties, content })
    }

    fn empty_tiles(&self, own: Inherited, properties: &Properties) -> Result<TileMap, Error> {
        let tiles: TileMap = TileMap::new(&self.tilesets.joined).tint(own.tint);
        let mut tiles: TileMap = tiles.cell_size(self.map.tile_width, self.map.tile_height);
        tiles.order = match self.map.render_order {
            RenderOrder::RightDown => ivec2(1, -1),
            RenderOrder::RightUp => ivec2(1, 1),
            RenderOrder::LeftDown => ivec2(-1, -1),
            RenderOrder::LeftUp => ivec2(-1, 1),
        };
        let surface = &mut tiles.surface;
        // A layer with parallax is not where it seems to be.
        let is_scenery: bool = own.parallax.factor != Vec2::ONE;
        surface.is_solid = properties.find("solid")?.or(is_scenery.then_some(false));
        surface.is_one_way = properties.get_or("one_way", false)?;
        surface.friction = properties.get_or("friction", surface.friction)?;
        surface.restitution = properties.get_or("restitution", surface.restitution)?;
        Ok(tiles)
    }

    fn tiles(&self, mut tiles: TileMap, layer: &TileLayer<'_>) -> Result<TileMap, String> {
        let mut spans: Vec<Span> = match layer {
            TileLayer::Finite(layer) => {
                vec![Span {
                    min: IVec2::ZERO,
                    max: uvec2(layer.width(), layer.height()).as_ivec2() - 1,
                }]
            }
            TileLayer::Infinite(layer) => {
                let size: IVec2 =
                    uvec2(tiled::ChunkData::WIDTH, tiled::ChunkData::HEIGHT).as_ivec2();
                let corners = layer.chunks().map(|(place, _)| IVec2::from(place) * size);
                corners.map(|min| Span { min, max: min + size - 1 }).collect()
            }
        };
        // They come in hash order, which would decide the error.
        spans.sort_unstable_by_key(|span| (span.min.y, span.min.x));
        for IVec2 { x, y } in spans.into_iter().flat_map(Span::cells) {
            let Some(cell) = layer.get_tile(x, y) else { continue };
            let tile = self.tilesets.tile(
                cell.get_tileset(),
                cell.id(),
                [cell.flip_h, cell.flip_v, cell.flip_d],
            );
            let tile: Tile = tile.map_err(|fault| format!("at column {x}, row {y} {fault}"))?;
            tiles.set((x, self.map.height as i32 - 1 - y), tile);
        }
        tiles.check().map(|()| tiles).map_err(|fault| format!("cannot be used: {fault}"))
    }

    fn object(
        &self,
        object: tiled::Object<'_>,
        layer: &str,
        own: Inherited,
    ) -> Result<Object, AssetError> {
        let (mut figure, mut tile) = (Figure::of(&object, own.top_left), None);
        let source: Option<tiled::Tile<'_>> = object.get_tile().and_then(|it| it.get_tile());
        if let Some(shown) = object.get_tile() {
            let flips: [bool; 3] = [shown.flip_h, shown.flip_v, shown.flip_d];
            let found = self.tilesets.tile(shown.get_tileset(), shown.id(), flips);
            let found: Tile =
                found.map_err(|it| self.file.error(format_args!("object {} {it}", object.id())))?;
            let (size, middle) = self.picture_box(shown.get_tileset(), found, figure.size);
            figure = Figure::boxed(&object, own.top_left, ObjectShape::Tile, size, middle);
            tile = Some(found);
        }
        let class: &str = match &source {
            Some(source) if object.user_type.is_empty() => &source.user_type,
            _ => &object.user_type,
        };
        let called: &str = if object.name.is_empty() { class } else { &object.name };
        let called: String = if called.is_empty() { String::new() } else { format!(" ({called})") };
        let owner: String = format!("object {}{called} in `{}`", object.id(), self.file.name());
        let inherited = source.iter().flat_map(|source| &source.properties);
        let uses: &[&str] = if source.is_some() { &["object", "tile"] } else { &["object"] };
        let given = inherited.chain(&object.properties);
        Ok(Object {
            id: ObjectId(object.id()),
            name: object.name.clone(),
            class: class.to_owned(),
            layer: layer.to_owned(),
            properties: self.classes.properties(&owner, (class, uses), given)?,
            text: text_of(&object.shape, own.tint),
            figure,
            tile,
            is_visible: object.visible,
            opacity: object.opacity,
            tint: own.tint,
            blend: own.blend,
        })
    }

    /// The size of a tile object's picture, and its middle from the point that the editor keeps.
    fn picture_box(&self, tileset: &tiled::Tileset, tile: Tile, stated: Vec2) -> (Vec2, Vec2) {
        let picture = self.tilesets.joined.picture(tile.id());
        let texels: Vec2 = picture.map_or(Vec2::ONE, |(sheet, _)| sheet.texels().as_vec2());
        let room: Vec2 = Vec2::select(stated.cmpeq(Vec2::ZERO), texels, stated);
        let anchor: Vec2 = match tileset.object_alignment {
            ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => vec2(0.0, 0.0),
            ObjectAlignment::Bottom => vec2(0.5, 0.0),
            ObjectAlignment::BottomRight => vec2(1.0, 0.0),
            ObjectAlignment::Left => vec2(0.0, 0.5),
            ObjectAlignment::Center => vec2(0.5, 0.5),
            ObjectAlignment::Right => vec2(1.0, 0.5),
            ObjectAlignment::TopLeft => vec2(0.0, 1.0),
            ObjectAlignment::Top => vec2(0.5, 1.0),
            ObjectAlignment::TopRight => vec2(1.0, 1.0),
        };
        let size: Vec2 = fitted(tileset, texels, room);
        let corner: Vec2 = offset(tileset) * size / texels - anchor * room;
        (tile.turned(size), corner + tile.turned(room) / 2.0)
    }

    fn blame(&self, layer: &tiled::Layer<'_>, fault: String) -> AssetError {
        self.file.error(format_args!("layer {:?} {fault}", layer.name))
    }
}

impl Inherited {
    fn then(mut self, layer: &tiled::Layer<'_>) -> Result<Self, String> {
        self.top_left += vec2(layer.offset_x, -layer.offset_y);
        self.parallax.factor *= vec2(layer.parallax_x, layer.parallax_y);
        self.tint = multiply(self.tint, layer.tint_color.map_or(Color::WHITE, color));
        self.blend = match layer.blend_mode.as_str() {
            // Tiled draws each layer in its own mode, and a group has nothing to draw.
            _ if matches!(layer.layer_type(), LayerType::Group(_)) => Blend::Alpha,
            "normal" => Blend::Alpha,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            other => {
                return Err(format!(
                    "has the blend mode {other}: use normal, add, multiply or screen"
                ));
            }
        };
        Ok(self)
    }
}
