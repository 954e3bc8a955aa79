//! The asset.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile, Reloaded};
use flipstage_core::draw::{Bounds, Color};
use flipstage_core::ecs::{Node, scene};
use flipstage_core::state::{State, Visitor, hash};

use super::MapObject;
use super::layer::{Content, Layer};
use super::object::Object;
use super::spawning::MapScene;
use crate::{ObjectId, Properties, TileMap, Tileset};

/// A map from Tiled, in XML or JSON, with its tilesets, templates and images; or a level of an LDtk
/// project. It is cheap to clone.
///
/// Its lower left corner is the origin of its space, and y points up. An isometric map has the
/// origin below its leftmost corner, where cell (0, 0) is.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Coin(u32);
///
/// fn level(map: &TiledMap) -> Node {
///     scene![
///         map.scene(|object| Ok(match object.class() {
///             "coin" => scene![object.look(), Coin(object.get_or("value", 1)?)],
///             _ => object.look(),
///         })),
///         [Follow::new("hero").within(map.bounds())],
///     ]
/// }
/// ```
#[derive(Clone)]
pub struct TiledMap {
    pub(crate) contents: Arc<Contents>,
    pub(crate) digest: u64,
    /// Its project, and which of the levels it is.
    #[cfg(feature = "ldtk")]
    pub(crate) home: Option<(crate::LdtkProject, usize)>,
}

#[derive(State, Clone)]
pub(crate) struct Contents {
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
    pub tileset: Tileset,
    pub bounds: Bounds,
    /// The box around the offsets of its layers, from which it follows.
    #[state(skip)]
    pub offsets: Bounds,
    pub background: Option<Color>,
    pub properties: Properties,
}

impl TiledMap {
    /// A node that spawns the map below itself: a node for each layer, with that layer's name, and
    /// under an object layer, what `prefab` makes of each object.
    ///
    /// A prefab's node gets the object's position and rotation, unless it has a position of its
    /// own, and likewise its name, opacity and visibility. An error of `prefab` fails the tick that
    /// spawns the map.
    ///
    /// When the map's files are reloaded, only what they changed is written to the world.
    pub fn scene(
        &self,
        prefab: impl Fn(&MapObject) -> Result<Node, Error> + Send + Sync + 'static,
    ) -> Node {
        scene![MapScene::new(self, Arc::new(prefab))]
    }

    /// A [`scene`](Self::scene) in which each object is only its [`look`](MapObject::look).
    pub fn scenery(&self) -> Node {
        self.scene(|object| Ok(object.look()))
    }

    /// Its edges. Those of an infinite map lie around its tiles.
    pub fn bounds(&self) -> Bounds {
        self.contents.bounds
    }

    /// Those bounds, widened by the offsets of a Tiled map's layers, as in a picture that Tiled exports.
    pub fn outer_bounds(&self) -> Bounds {
        let Contents { bounds, offsets, .. } = *self.contents;
        Bounds::new(bounds.min + offsets.min.floor(), bounds.max + offsets.max.ceil())
    }

    /// Its background colour, if it has one. Nothing draws that unless the game asks.
    pub fn background(&self) -> Option<Color> {
        self.contents.background
    }

    /// Its own properties.
    pub fn properties(&self) -> &Properties {
        &self.contents.properties
    }

    /// All its tilesets as one. The first keeps its ids, and each other goes on from the last.
    pub fn tileset(&self) -> &Tileset {
        &self.contents.tileset
    }

    /// The lowest tile layer with this name, as it is in the file.
    pub fn layer(&self, name: &str) -> Option<&TileMap> {
        let mut waiting: Vec<&Layer> = self.contents.layers.iter().rev().collect();
        while let Some(layer) = waiting.pop() {
            match &layer.content {
                Content::Tiles(tiles) if layer.name == name => return Some(tiles),
                Content::Group(layers) => waiting.extend(layers.iter().rev()),
                _ => {}
            }
        }
        None
    }

    /// Every object, from back to front.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = MapObject> {
        (0..self.contents.objects.len()).map(|index| MapObject::new(self, index))
    }

    /// The object with this id, which may be in another level of its LDtk project.
    pub fn object(&self, id: ObjectId) -> Option<MapObject> {
        let find = |map: &Self| {
            let index = map.contents.objects.iter().position(|it| it.id == id)?;
            Some(MapObject::new(map, index))
        };
        #[cfg(feature = "ldtk")]
        if let Some((project, _)) = &self.home {
            return find(self).or_else(|| project.levels().find_map(|level| find(&level)));
        }
        find(self)
    }

    pub(super) fn newer(&self, reloaded: &Reloaded) -> Option<Self> {
        #[cfg(feature = "ldtk")]
        if let Some((project, index)) = &self.home {
            return project.newer_level(*index, reloaded);
        }
        reloaded.newer(self).cloned()
    }
}

impl Asset for TiledMap {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        let contents = crate::tiled::import(file)?;
        Ok(Self {
            digest: hash(&contents),
            contents: contents.into(),
            #[cfg(feature = "ldtk")]
            home: None,
        })
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }
}

impl PartialEq for TiledMap {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl State for TiledMap {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| _ = fields.field("digest", &self.digest));
    }
}

impl fmt::Debug for TiledMap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "TiledMap({:016x})", self.digest)
    }
}
