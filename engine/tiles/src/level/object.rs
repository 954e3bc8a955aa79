//! The objects of a map, as a game's prefabs see them.

use std::fmt;

use flipstage_core::Error;
use flipstage_core::draw::{Alpha, Blend, Bounds, Color, Hidden, Path, Sprite, Text};
use flipstage_core::ecs::{Component, Mut, Name, Node, Res, scene, system};
use flipstage_core::math::{PI, Vec2};
use flipstage_core::state::{State, Visitor};
use flipstage_core::time::Time;
use flipstage_core::transform::Transform;
#[cfg(feature = "physics")]
use flipstage_physics::Collider;

use super::TiledMap;
use super::figure::{Figure, ObjectShape};
use crate::clock::TileClock;
use crate::nudge::Nudge;
use crate::{FromProperty, ObjectId, Properties, Property, Tile, Tileset};

/// An object of a [`TiledMap`], with what it takes from its template, its tile and its class;
/// or an entity of LDtk, whose fields are its properties. Places are in the map's space.
///
/// ```
/// use flipstage::prelude::*;
///
/// let map = TiledMap::from_bytes("yard.tmx", br#"
///     <map width="4" height="4" tilewidth="8" tileheight="8">
///       <objectgroup>
///         <object id="1" type="chest" x="8" y="0" width="8" height="8">
///           <properties><property name="coins" type="int" value="5"/></properties>
///         </object>
///       </objectgroup>
///     </map>"#)?;
/// let chest = map.objects().find(|object| object.class() == "chest").unwrap();
/// assert_eq!(chest.position(), vec2(12.0, 28.0));
/// assert_eq!(chest.get::<u32>("coins")?, 5);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone)]
pub struct MapObject {
    map: TiledMap,
    pub(crate) index: usize,
}

#[derive(State, Clone)]
pub(crate) struct Object {
    pub id: ObjectId,
    pub name: String,
    pub class: String,
    pub layer: String,
    pub properties: Properties,
    pub figure: Figure,
    pub tile: Option<Tile>,
    /// What it shows in place of a tile.
    pub look: Option<Look>,
    pub is_visible: bool,
    pub opacity: f32,
    pub tint: Color,
    pub blend: Blend,
}

#[derive(Clone)]
pub(crate) enum Look {
    /// With its place from the object's middle.
    Text(Vec2, Text),
    #[cfg(feature = "ldtk")]
    Picture(crate::ldtk::Picture),
}

impl MapObject {
    /// The map or level that it is in.
    pub fn map(&self) -> &TiledMap {
        &self.map
    }

    /// Its number in the editor.
    pub fn id(&self) -> ObjectId {
        self.data().id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// Its class, which older versions of Tiled call its type, or an entity's identifier. It may be
    /// empty.
    pub fn class(&self) -> &str {
        &self.data().class
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        &self.data().layer
    }

    /// What kind of thing it is in the editor.
    pub fn shape(&self) -> ObjectShape {
        self.data().figure.shape
    }

    /// Its middle, or the first point of a polygon or polyline.
    pub fn position(&self) -> Vec2 {
        self.data().figure.position
    }

    /// How far it is turned, in counter-clockwise radians.
    pub fn rotation(&self) -> f32 {
        self.data().figure.rotation
    }

    /// Its width and height before it is turned. A shape on isometric ground has those of the box
    /// around it.
    pub fn size(&self) -> Vec2 {
        self.data().figure.size
    }

    /// The least upright box around it.
    pub fn bounds(&self) -> Bounds {
        let start = Bounds::new(self.position(), self.position());
        self.points().into_iter().fold(start, |all, point| all.union(Bounds::new(point, point)))
    }

    /// The points of a polygon or polyline, or those around any other shape.
    pub fn points(&self) -> Vec<Vec2> {
        self.data().figure.points()
    }

    /// The line through its [`points`](Self::points), which is closed unless it is a polyline.
    pub fn path(&self) -> Path {
        let mut points = self.points().into_iter();
        let start = Path::new(points.next().unwrap_or_default());
        let path = points.fold(start, Path::line_to);
        if matches!(self.shape(), ObjectShape::Polyline | ObjectShape::Point) {
            path
        } else {
            path.close()
        }
    }

    /// The tile that it shows, in the map's [`tileset`](TiledMap::tileset).
    pub fn tile(&self) -> Option<Tile> {
        self.data().tile
    }

    /// Its properties.
    pub fn properties(&self) -> &Properties {
        &self.data().properties
    }

    /// A property's value.
    ///
    /// # Errors
    /// If it is missing, or is not a `T`. The message names the object and the property.
    pub fn get<T: FromProperty>(&self, name: &str) -> Result<T, Error> {
        self.properties().get(name)
    }

    /// A property's value, or `default` if it is missing.
    ///
    /// # Errors
    /// If it is there, but is not a `T`.
    pub fn get_or<T: FromProperty>(&self, name: &str, default: T) -> Result<T, Error> {
        self.properties().get_or(name, default)
    }

    /// The object that a property refers to. It may be in another level of an LDtk project.
    ///
    /// # Errors
    /// If the property is missing, or is not an object that the map has.
    pub fn linked(&self, name: &str) -> Result<Self, Error> {
        let id = self.get(name)?;
        let missing =
            || self.properties().mistake(name, &Property::Object(id), "one that the map has");
        self.map.object(id).ok_or_else(missing)
    }

    /// What the editor shows of it in a finished map: its tile, which may be animated, or its text
    /// in the default font. Other shapes give an empty node.
    pub fn look(&self) -> Node {
        let Object { tile, look, blend, .. } = self.data();
        let blend = scene![if *blend != Blend::Alpha {
            *blend
        }];
        match (*tile, look) {
            #[cfg(feature = "ldtk")]
            (_, Some(Look::Picture(picture))) => picture.node(),
            (Some(tile), _) if tile.is_transposed() => {
                // A quarter turn clockwise, and the flips that make up the difference.
                let flipped = tile.flip_x(tile.is_flipped_y()).flip_y(!tile.is_flipped_x());
                scene![[
                    Transform::IDENTITY.rotated(-PI / 2.0),
                    blend,
                    self.sprite(flipped, -PI / 2.0)
                ]]
            }
            (Some(tile), _) => scene![blend, self.sprite(tile, 0.0)],
            (None, Some(Look::Text(place, text))) => {
                scene![[Transform::at(*place), blend, text.clone()]]
            }
            (None, None) => Node::new(),
        }
    }

    /// A collider of its shape, for its node. That of a tile is the tile's collision shapes, if it
    /// has any, and is one-way if the tile or all of those are. That of a point makes no sense, and fails the tick.
    #[cfg(feature = "physics")]
    pub fn collider(&self) -> Collider {
        let figure @ Figure { shape, size, outline, .. } = &self.data().figure;
        match shape {
            _ if figure.is_slanted() => Collider::polygon(outline.clone()),
            ObjectShape::Ellipse if size.x == size.y => Collider::circle(size.x / 2.0),
            ObjectShape::Ellipse | ObjectShape::Polygon => Collider::polygon(outline.clone()),
            ObjectShape::Polyline => Collider::chain(outline.clone()),
            ObjectShape::Capsule => Collider::capsule(size.x, size.y),
            _ => {
                let collider = self.tile_collider().unwrap_or(Collider::rect(size.x, size.y));
                let details = self.tile().and_then(|tile| self.map.tileset().details(tile.id()));
                let is_one_way = details.is_some_and(|it| {
                    it.is_one_way
                        || (!it.shapes.is_empty() && it.shapes.iter().all(|it| it.is_one_way))
                });
                if is_one_way { collider.one_way() } else { collider }
            }
        }
    }

    pub(super) fn new(map: &TiledMap, index: usize) -> Self {
        Self { map: map.clone(), index }
    }

    /// A prefab's node, with what the editor says of the object.
    pub(super) fn placed(&self, prefab: Node) -> Node {
        let Object { name, is_visible, opacity, .. } = self.data();
        let mut place: Transform = prefab.get().copied().unwrap_or_default();
        if place.position == Vec2::ZERO {
            (place.position, place.rotation) = (self.position(), place.rotation + self.rotation());
        }
        scene![
            if !name.is_empty() {
                Name::new(name)
            },
            if !is_visible {
                Hidden
            },
            if *opacity != 1.0 {
                Alpha(*opacity)
            },
            prefab,
            place,
        ]
    }

    fn data(&self) -> &Object {
        &self.map.contents.objects[self.index]
    }

    /// For a node that is turned this much more than the object.
    fn sprite(&self, tile: Tile, turn: f32) -> Node {
        let tileset = self.map.tileset();
        let Some((sheet, region)) = tileset.picture(tileset.frame(tile.id(), 0)) else {
            return Node::new();
        };
        let size = tile.turned(self.size());
        let mut sprite = Sprite::new(sheet.atlas.image()).region(region).size(size.x, size.y);
        let Bounds { min, max, .. } = self.bounds();
        if let Some(Nudge(nudge)) = Nudge::of([min, max]).filter(|_| size.min_element() >= 1.0) {
            sprite.anchor -= Vec2::from_angle(-self.rotation() - turn).rotate(nudge) / size;
        }
        let is_animated = tileset.details(tile.id()).is_some_and(|it| !it.frames.is_empty());
        scene![
            sprite.flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y()).tint(self.data().tint),
            if is_animated {
                AnimatedTile { tileset: tileset.clone(), id: tile.id() }
            },
        ]
    }

    #[cfg(feature = "physics")]
    fn tile_collider(&self) -> Option<Collider> {
        let (tile, tileset) = (self.tile()?, self.map.tileset());
        let shapes = Some(&tileset.details(tile.id())?.shapes).filter(|it| !it.is_empty())?;
        let size = tile.turned(self.size());
        let scale = size / tileset.picture(tile.id())?.0.texels().as_vec2();
        let place = |point: &Vec2| {
            tile.orientation(size).transform_point2(*point * scale) - self.size() / 2.0
        };
        Some(Collider::compound(shapes.iter().map(|shape| {
            let points = shape.points.iter().map(place);
            let part =
                if shape.is_closed { Collider::polygon(points) } else { Collider::chain(points) };
            (Transform::IDENTITY, part)
        })))
    }
}

impl fmt::Debug for MapObject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("MapObject");
        fields.field("id", &self.id().0).field("name", &self.name()).field("class", &self.class());
        fields
            .field("shape", &self.shape())
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}

/// A text is a pair, as recorded games have it.
impl State for Look {
    fn visit(&self, visitor: &mut Visitor) {
        match self {
            Self::Text(place, text) => (place, text).visit(visitor),
            #[cfg(feature = "ldtk")]
            Self::Picture(picture) => picture.visit(visitor),
        }
    }
}

/// Makes the sprite beside it show a tile's animation.
#[derive(Component, Clone)]
#[require(TileClock)]
pub(super) struct AnimatedTile {
    tileset: Tileset,
    id: u32,
}

system!(
    #[each]
    pub(super) fn animate_objects(
        tile: &AnimatedTile,
        clock: &TileClock,
        mut sprite: Mut<Sprite>,
        time: Res<Time>,
    ) {
        let frame = tile.tileset.frame(tile.id, clock.microseconds(&time));
        if let Some((sheet, region)) = tile.tileset.picture(frame)
            && (&sprite.image, sprite.region) != (sheet.atlas.image(), Some(region))
        {
            (sprite.image, sprite.region) = (sheet.atlas.image().clone(), Some(region));
        }
    }
);
