//! What a level and its objects know of their project.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::sync::Arc;

use flipstage_core::draw::{Bounds, Parallax};
use flipstage_core::ecs::Node;
use flipstage_core::state::{State, hash};

use super::project::{Labels, Level};
use crate::level::{Content, Contents, Layer};
use crate::{MapObject, TiledMap};

/// Where a level's [neighbour](TiledMap::neighbours) lies.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along its top.
    North,
    /// Only at its upper right corner.
    NorthEast,
    /// Along its right edge.
    East,
    /// Only at its lower right corner.
    SouthEast,
    /// Along its bottom.
    South,
    /// Only at its lower left corner.
    SouthWest,
    /// Along its left edge.
    West,
    /// Only at its upper left corner.
    NorthWest,
    /// Over it, at the next greater depth.
    Above,
    /// Under it, at the next smaller depth.
    Below,
    /// Over a part of it, at the same depth.
    Overlapping,
}

/// # As a level of an LDtk project
///
/// A map from Tiled is alone in a world of its own, and neither has a name.
impl TiledMap {
    /// Its identifier.
    pub fn name(&self) -> &str {
        self.level().map_or("", |it| &it.name)
    }

    /// The name of its world.
    pub fn world(&self) -> &str {
        self.level().map_or("", |it| &it.world)
    }

    /// Its edges in its world, with y up. A node at their `min` puts the level in its place.
    pub fn world_bounds(&self) -> Bounds {
        self.level().map_or(self.bounds(), |it| it.place)
    }

    /// Which floor of its world it is on. A greater one is higher.
    pub fn depth(&self) -> i32 {
        self.level().map_or(0, |it| it.depth)
    }

    /// The levels of its world that touch it, each with the side that it is on.
    pub fn neighbours(&self) -> impl Iterator<Item = (Side, TiledMap)> {
        self.home.iter().flat_map(|(project, own)| {
            let others = project.all().iter().enumerate().filter(move |(index, _)| index != own);
            others.filter_map(|(index, it)| {
                Some((side(&project.all()[*own], it)?, project.at(index)))
            })
        })
    }

    /// A node with only its tile layers, which have no parallax and stop nothing: for a small map
    /// of the world.
    pub fn overview(&self) -> Node {
        let mut contents = Contents { objects: Vec::new(), ..(*self.contents).clone() };
        keep_tiles(&mut contents.layers);
        Self { digest: hash(&contents), contents: Arc::new(contents), home: None }.scenery()
    }

    fn level(&self) -> Option<&Level> {
        self.home.as_ref().map(|(project, index)| &project.all()[*index])
    }
}

/// # As an entity of LDtk
impl MapObject {
    /// Its unique identifier, which is empty for an object from Tiled.
    pub fn iid(&self) -> &str {
        self.labels().map_or("", |it| &it.iid)
    }

    /// The tags of its definition.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.labels().into_iter().flat_map(|it| &it.tags).map(String::as_str)
    }

    fn labels(&self) -> Option<&Labels> {
        self.map().level()?.labels.get(self.index)
    }
}

fn keep_tiles(layers: &mut Vec<Layer>) {
    layers.retain_mut(|layer| {
        (layer.parallax, layer.scale) = (Parallax::new(1.0, 1.0), 1.0);
        match &mut layer.content {
            Content::Tiles(tiles) => tiles.surface.is_solid = Some(false),
            Content::Group(inner) => keep_tiles(inner),
            _ => return false,
        }
        true
    });
}

/// Old versions list fewer neighbours than new ones, so they are found from the places.
fn side(own: &Level, other: &Level) -> Option<Side> {
    let (one, two) = (own.place, other.place);
    if own.world != other.world || !one.intersects(two) {
        return None;
    }
    let [across, up] =
        [0, 1].map(|axis| (two.min[axis] >= one.max[axis]).cmp(&(two.max[axis] <= one.min[axis])));
    Some(match (i64::from(other.depth) - i64::from(own.depth), across, up) {
        (0, Equal, Greater) => Side::North,
        (0, Greater, Greater) => Side::NorthEast,
        (0, Greater, Equal) => Side::East,
        (0, Greater, Less) => Side::SouthEast,
        (0, Equal, Less) => Side::South,
        (0, Less, Less) => Side::SouthWest,
        (0, Less, Equal) => Side::West,
        (0, Less, Greater) => Side::NorthWest,
        (0, Equal, Equal) => Side::Overlapping,
        (1, Equal, Equal) => Side::Above,
        (-1, Equal, Equal) => Side::Below,
        _ => return None,
    })
}
