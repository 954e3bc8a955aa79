//! From entities to objects, and from fields to properties.

use std::collections::{BTreeMap, BTreeSet};

use flipstage_core::Error;
use flipstage_core::draw::{Blend, Color};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::state::hash;
use serde::Deserialize;
use serde_json::Value;

use super::Picture;
use super::schema::{Entity, EntityDefinition, Field, Real, TileRect, pair};
use super::tilesets::Tilesets;
use crate::level::{Figure, Look, Object, ObjectShape};
use crate::tiled::parse_color;
use crate::{ObjectId, Properties, Property};

/// A number for each IID of a project, which stays when other entities come and go.
pub(super) struct Ids<'a>(BTreeMap<&'a str, ObjectId>);

/// What the fields and entities of one layer are read with.
pub(super) struct Surroundings<'a> {
    pub tilesets: &'a Tilesets<'a>,
    pub ids: &'a Ids<'a>,
    /// Ends the name of what has a field.
    pub place: &'a str,
    pub layer: &'a str,
    pub top_left: Vec2,
    /// That of a cell.
    pub side: f32,
}

impl<'a> Ids<'a> {
    pub fn of(iids: BTreeSet<&'a str>) -> Self {
        let mut taken = BTreeSet::from([0]);
        let number = |iid: &'a str| {
            let mut id = hash(iid) as u32;
            while !taken.insert(id) {
                id = id.wrapping_add(1);
            }
            (iid, ObjectId(id))
        };
        Self(iids.into_iter().map(number).collect())
    }

    /// An entity that is gone has 0, which no object has.
    fn get(&self, iid: &str) -> ObjectId {
        self.0.get(iid).copied().unwrap_or(ObjectId(0))
    }
}

impl Surroundings<'_> {
    pub fn object(&self, entity: &Entity, kind: &EntityDefinition) -> Result<Object, Error> {
        let size =
            pair([entity.width.unwrap_or(kind.width), entity.height.unwrap_or(kind.height)]).abs();
        let (stated, pivot) =
            (pair(entity.px), pair(entity.pivot.unwrap_or([kind.pivot_x, kind.pivot_y])));
        let (sprite, tile) = entity.tile.as_ref().and_then(|it| self.tilesets.part(it)).unzip();
        let picture = sprite.and_then(|it| Picture::of_entity(it, kind, size, pivot));
        let shape = match kind.render_mode.as_deref() {
            Some("Ellipse") => ObjectShape::Ellipse,
            _ if picture.is_some() => ObjectShape::Tile,
            _ => ObjectShape::Rect,
        };
        let owner = format!("the {} at {stated} of {}", entity.class, self.place);
        Ok(Object {
            id: self.ids.get(&entity.iid),
            name: String::new(),
            class: entity.class.clone(),
            layer: self.layer.to_owned(),
            properties: self.properties(&owner, &entity.field_instances)?,
            figure: Figure::boxed(shape, self.point(stated + (0.5 - pivot) * size), 0.0, size),
            tile: tile.flatten().filter(|_| picture.is_some()),
            look: picture.map(Look::Picture),
            is_visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Alpha,
        })
    }

    /// A field that is null is left out.
    pub fn properties(&self, owner: &str, fields: &[Field]) -> Result<Properties, Error> {
        let mut values = BTreeMap::new();
        for Field { name, kind, value } in fields {
            let read = self.value(kind, value).ok_or_else(|| {
                let value = value.to_string();
                Error::invalid(format!(
                    "the field `{name}` of {owner} is {value:.60}, but its type is {kind}"
                ))
            })?;
            values.extend((read != Property::Unset).then(|| (name.clone(), read)));
        }
        Ok(Properties::of(owner, values))
    }

    fn value(&self, kind: &str, value: &Value) -> Option<Property> {
        let inner = kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>'));
        Some(match (kind, inner) {
            _ if value.is_null() => Property::Unset,
            (_, Some(inner)) => {
                let items = value.as_array()?.iter().map(|item| self.value(inner, item));
                Property::List(items.collect::<Option<_>>()?)
            }
            ("Int", _) => {
                Property::Int(value.as_f64().filter(|it| f64::from(*it as i32) == *it)? as i32)
            }
            ("Float", _) => Property::Float(value.as_f64()? as f32),
            ("Bool", _) => Property::Bool(value.as_bool()?),
            ("Color", _) => Property::Color(parse_color(value.as_str()?)?),
            ("Point", _) => {
                let [x, y] = ["cx", "cy"].map(|key| Real::deserialize(&value[key]).ok());
                Property::Point(self.point((pair([x?, y?]) + 0.5) * self.side))
            }
            ("EntityRef", _) => Property::Object(self.ids.get(value["entityIid"].as_str()?)),
            ("Tile", _) => match self.tilesets.part(&TileRect::deserialize(value).ok()?) {
                Some((sprite, _)) => Property::Sprite(sprite.into()),
                None => Property::Unset,
            },
            // Strings, paths and enums.
            _ => value.as_str()?.into(),
        })
    }

    fn point(&self, pixel: Vec2) -> Vec2 {
        self.top_left + vec2(pixel.x, -pixel.y)
    }
}
