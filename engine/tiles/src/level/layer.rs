//! A map's layers, and the nodes that they become.

use std::collections::HashMap;
use std::ops::Range;

use flipstage_core::Error;
use flipstage_core::draw::{Alpha, Blend, Hidden, Parallax};
use flipstage_core::ecs::{Entity, Key, Name, Node, World, scene};
use flipstage_core::math::{IVec2, Vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;

use super::spawning::Prefabs;
use super::wallpaper::Wallpaper;
use super::{MapObject, TiledMap};
use crate::nudge::Nudge;
use crate::{Properties, TileMap};

/// The offset and parallax include those of its groups, as does its content's tint.
#[derive(State, Clone)]
pub(crate) struct Layer {
    pub id: u32,
    pub name: String,
    pub is_visible: bool,
    pub opacity: f32,
    pub offset: Vec2,
    pub parallax: Parallax,
    /// How much it is enlarged about the origin of its parallax, from which it follows.
    #[state(skip)]
    pub scale: f32,
    pub blend: Blend,
    pub properties: Properties,
    pub content: Content,
}

#[derive(State, Clone)]
pub(crate) enum Content {
    Tiles(TileMap),
    Image(Option<Wallpaper>),
    /// Which of the map's objects. Their positions include the offset.
    Objects(Range<usize>),
    Group(Vec<Layer>),
    #[cfg(feature = "ldtk")]
    Picture(crate::ldtk::Picture),
}

/// A node for each layer. Keys let a changed map be compared with the old one.
pub(super) fn nodes(
    layers: &[Layer],
    map: &TiledMap,
    prefabs: &Prefabs,
) -> Result<Vec<Node>, Error> {
    let mut keys = Keys::default();
    layers.iter().map(|layer| Ok(layer.node(map, prefabs)?.with(keys.next(layer.id)))).collect()
}

/// The entity of each tile layer that was spawned below `parent`, with the file's tiles.
pub(super) fn spawned_tiles<'a>(
    layers: &'a [Layer],
    world: &World,
    parent: Entity,
) -> Vec<(Entity, &'a TileMap)> {
    let (mut keys, mut found) = (Keys::default(), Vec::new());
    for layer in layers {
        let key = keys.next(layer.id);
        match (world.children(parent).find(|it| world.get(*it) == Some(&key)), &layer.content) {
            (Some(entity), Content::Tiles(tiles)) => found.push((entity, tiles)),
            (Some(entity), Content::Group(inner)) => {
                found.extend(spawned_tiles(inner, world, entity))
            }
            _ => {}
        }
    }
    found
}

impl Layer {
    fn node(&self, map: &TiledMap, prefabs: &Prefabs) -> Result<Node, Error> {
        let place = self.place(self.offset);
        let drawn = |picture: Node, nudge: Option<Nudge>| {
            scene![
                place,
                self.blend,
                picture,
                if let Some(nudge) = nudge {
                    nudge
                }
            ]
        };
        let content = match &self.content {
            Content::Tiles(tiles) => {
                let corners = tiles.tileset.sheets().iter().map(|sheet| self.offset + sheet.offset);
                // Diamonds of an odd size lie on half pixels.
                let next = self.offset + tiles.cell.corner(IVec2::X);
                let next = (!tiles.cell.is_rectangle()).then_some(next);
                drawn(scene![tiles.clone()], Nudge::of(corners.chain(next)))
            }
            #[cfg(feature = "ldtk")]
            Content::Picture(picture) => scene![place, picture.node()],
            Content::Image(None) => scene![place],
            Content::Image(Some(image)) => drawn(scene![image.clone()], Nudge::of([self.offset])),
            Content::Group(layers) => scene![Transform::IDENTITY, ..nodes(layers, map, prefabs)?],
            Content::Objects(range) => {
                let mut keys = Keys::default();
                let node = |object: MapObject| {
                    Ok(object.placed(prefabs(&object)?).with(keys.next(object.id().0)))
                };
                let objects: Result<Vec<Node>, Error> =
                    range.clone().map(|it| MapObject::new(map, it)).map(node).collect();
                scene![self.place(Vec2::ZERO), ..objects?]
            }
        };
        // An object that is called what its layer is should be the one found by that name.
        let is_namesake =
            |child: &Node| child.get::<Name>().is_some_and(|name| **name == self.name);
        let is_named = !self.name.is_empty() && !content.children().any(is_namesake);
        let is_group = matches!(self.content, Content::Group(_));
        Ok(scene![
            content,
            self.properties.clone(),
            if is_named {
                Name::new(&self.name)
            },
            if !self.is_visible {
                Hidden
            },
            if self.opacity != 1.0 {
                Alpha(self.opacity)
            },
            if self.parallax.factor != Vec2::ONE && !is_group {
                self.parallax
            },
        ])
    }

    fn place(&self, offset: Vec2) -> Transform {
        if self.scale == 1.0 {
            return Transform::at(offset);
        }
        Transform::at(self.parallax.origin.lerp(offset, self.scale)).scaled(self.scale)
    }
}

/// Ids are missing from old files, and can be repeated in merged ones.
#[derive(Default)]
struct Keys(HashMap<u32, u32>);

impl Keys {
    fn next(&mut self, id: u32) -> Key {
        match self.0.entry(id).and_modify(|count| *count += 1).or_default() {
            0 => Key(id),
            count => Key((id, *count)),
        }
    }
}
