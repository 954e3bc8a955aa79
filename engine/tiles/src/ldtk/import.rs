//! From a project's files to its levels, each with its lower left corner at the origin and y up.

use std::collections::{BTreeMap, BTreeSet};

use flipstage_core::asset::{AssetFile, Role};
use flipstage_core::draw::{Blend, Bounds, Parallax};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::{Error, ErrorKind};
use serde::de::DeserializeOwned;

use super::entities::{Ids, Surroundings};
use super::project::{Labels, Level};
use super::schema::{
    self, EntityDefinition, Header, LayerDefinition, LayerKind, Root, World, pair,
};
use super::tilesets::{Images, Tilesets, of_values};
use super::{Picture, layers};
use crate::level::{Content, Contents, Layer, Object};
use crate::tiled::parse_color;
use crate::{Properties, Tileset};

pub(super) fn import(file: &AssetFile) -> Result<Vec<Level>, Error> {
    let Root { defs, bg_color, world_layout, levels, worlds } = read_root(file)?;
    let mut worlds = worlds.unwrap_or_default();
    if let Some(levels) = levels.filter(|it| !it.is_empty()) {
        worlds.insert(0, World { identifier: "World".into(), world_layout, levels });
    }
    let mut opened = BTreeSet::new();
    for level in worlds.iter_mut().flat_map(|it| &mut it.levels) {
        complete(level, file, &mut opened)?;
        level.color = level.color.take().or(bg_color.clone());
    }
    let layers =
        worlds.iter().flat_map(|it| &it.levels).flat_map(|it| it.layer_instances.iter().flatten());
    let mut images = Images { project: file, known: BTreeMap::new() };
    let mut import = Import {
        tilesets: &Tilesets::join(&defs.tilesets, &mut images)?,
        ids: &Ids::of(layers.flat_map(|it| &it.entity_instances).map(|it| &*it.iid).collect()),
        layers: defs.layers.iter().map(|it| (it.uid, it)).collect(),
        entities: defs.entities.iter().map(|it| (it.uid, it)).collect(),
        values: BTreeMap::new(),
        images,
        chunks_used: 0,
    };
    let mut all = Vec::new();
    for world in &worlds {
        // Levels in a line have no place in the file, so they are laid end to end.
        let mut end = Vec2::ZERO;
        for level in &world.levels {
            let size = pair([level.px_wid, level.px_hei]);
            let corner = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => vec2(end.x, 0.0),
                Some("LinearVertical") => vec2(0.0, end.y),
                _ => pair([level.world_x, level.world_y].map(Option::unwrap_or_default)),
            };
            end += size;
            let [one, other] = [corner, corner + size].map(|it| vec2(it.x, 0.0 - it.y));
            all.push(import.level(level, &world.identifier, Bounds::new(one, other))?);
        }
    }
    Ok(all)
}

fn read_root(file: &AssetFile) -> Result<Root, Error> {
    let unsupported = |cause: &str| file.error(cause).of_kind(ErrorKind::Unsupported);
    let foreign = |error: Error| file.mistaken_for(Role::Map).unwrap_or(error);
    let other = || {
        foreign(unsupported(
            "it is not the JSON of an LDtk project: name a .ldtk file, or load a map from Tiled as a `TiledMap`",
        ))
    };
    let text = file.text().map_err(foreign)?;
    if !text.trim_start().starts_with('{') {
        return Err(other());
    }
    let version = parse::<Header>(file, &text)?.json_version.ok_or_else(other)?;
    let is_old =
        |it: &str| ["0.0.", "0.1.", "0.2.", "0.3.", "0.4."].iter().any(|old| it.starts_with(old));
    if version.as_str().is_none_or(is_old) {
        return Err(unsupported(&format!(
            "it has the version {version}: save it with a newer LDtk"
        )));
    }
    parse(file, &text)
}

fn parse<T: DeserializeOwned>(file: &AssetFile, text: &str) -> Result<T, Error> {
    serde_json::from_str(text)
        .map_err(|cause| file.error(format_args!("its JSON is damaged: {cause}")))
}

/// Gives a level what its own file holds, and its entities the IIDs that old versions lack.
fn complete(
    level: &mut schema::Level,
    project: &AssetFile,
    opened: &mut BTreeSet<String>,
) -> Result<(), Error> {
    let blame = |fault: &str| project.error(format_args!("level {:?} {fault}", level.identifier));
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        let file = project.beside(path)?;
        if !opened.insert(file.name().to_owned()) {
            return Err(blame(&format!("is in `{path}`, as another level is")));
        }
        let own: schema::Level = parse(&file, &file.text()?)?;
        (level.layer_instances, level.field_instances) = (own.layer_instances, own.field_instances);
    }
    if level.px_wid.0.min(level.px_hei.0) < 0.0 {
        return Err(blame("has a negative size"));
    }
    for layer in level.layer_instances.as_mut().ok_or_else(|| blame("has no `layerInstances`"))? {
        for (index, entity) in layer.entity_instances.iter_mut().enumerate() {
            if entity.iid.is_empty() {
                entity.iid = format!("{}-{}-{index}", level.uid, layer.layer_def_uid);
            }
        }
    }
    Ok(())
}

struct Import<'a> {
    tilesets: &'a Tilesets<'a>,
    ids: &'a Ids<'a>,
    /// These are by the uid of a definition.
    layers: BTreeMap<u32, &'a LayerDefinition>,
    entities: BTreeMap<u32, &'a EntityDefinition>,
    values: BTreeMap<u32, Tileset>,
    images: Images<'a>,
    chunks_used: usize,
}

impl Import<'_> {
    fn level(&mut self, level: &schema::Level, world: &str, place: Bounds) -> Result<Level, Error> {
        let (file, size) = (self.images.project, pair([level.px_wid, level.px_hei]));
        let owner = format!("level {:?} in `{}`", level.identifier, file.name());
        let (tilesets, ids, top_left) = (self.tilesets, self.ids, vec2(0.0, size.y));
        let whole = Surroundings { tilesets, ids, place: &owner, layer: "", top_left, side: 1.0 };
        let image = self.images.get(level.bg_rel_path.as_deref())?;
        let backdrop = image.and_then(|it| Picture::behind(level, it));
        let backdrop =
            backdrop.map(|(offset, it)| plain(u32::MAX, "", offset, Content::Picture(it), &owner));
        let (mut layers, mut objects) = (Vec::from_iter(backdrop), Vec::new());
        for layer in level.layer_instances.iter().flatten().rev() {
            layers.push(self.layer(layer, &whole, &mut objects).map_err(|fault| {
                let (name, level) = (&layer.name, &level.identifier);
                file.error(format_args!("layer {name:?} of level {level:?} {fault}"))
                    .of_kind(fault.kind())
            })?);
        }
        let (objects, labels) = objects.into_iter().unzip();
        let contents = Contents {
            layers,
            objects,
            tileset: tilesets.joined.clone(),
            bounds: Bounds::new(Vec2::ZERO, size),
            offsets: Bounds::new(Vec2::ZERO, Vec2::ZERO),
            background: level.color.as_deref().and_then(parse_color),
            properties: whole
                .properties(&owner, &level.field_instances)
                .map_err(|it| file.error(it))?,
        };
        Ok(Level {
            uid: level.uid,
            name: level.identifier.clone(),
            world: world.to_owned(),
            place,
            depth: level.world_depth,
            contents: contents.into(),
            labels,
        })
    }

    /// An error reads on from its name.
    fn layer(
        &mut self,
        layer: &schema::Layer,
        level: &Surroundings<'_>,
        objects: &mut Vec<(Object, Labels)>,
    ) -> Result<Layer, Error> {
        let uid = layer.layer_def_uid;
        let kind = *self.layers.get(&uid).ok_or_else(|| Error::invalid("has no definition"))?;
        let top_left = level.top_left + vec2(layer.offset_x.0, -layer.offset_y.0);
        let (side, factor) =
            (layer.side as f32, 1.0 - pair([kind.parallax_factor_x, kind.parallax_factor_y]));
        let content = if layer.kind == LayerKind::Entities {
            let first = objects.len();
            self.objects(
                layer,
                &Surroundings { layer: &layer.name, top_left, side, ..*level },
                objects,
            )?;
            Content::Objects(first..objects.len())
        } else {
            let is_grid = layer.kind == LayerKind::IntGrid;
            if is_grid && !self.values.contains_key(&uid) {
                self.values.insert(uid, of_values(kind).map_err(|it| it.within("cannot be used"))?);
            }
            let values = self.values.get(&uid).filter(|_| is_grid);
            let tiles = layers::tiles(layer, kind, self.tilesets, values, &mut self.chunks_used)?;
            // A layer with parallax is not where it seems to be.
            Content::Tiles(if factor == Vec2::ONE { tiles } else { tiles.passable() })
        };
        // A layer that shrinks does so towards the level's top left corner. Any other is in its
        // place when the camera is on its middle.
        let (shrinks, size) = (
            kind.parallax_scaling != Some(false),
            vec2(layer.columns.into(), layer.rows.into()) * side,
        );
        let origin =
            level.top_left + if shrinks { Vec2::ZERO } else { vec2(size.x, -size.y) / 2.0 };
        Ok(Layer {
            is_visible: layer.visible != Some(false),
            opacity: layer.opacity.map_or(1.0, |it| it.0),
            parallax: Parallax::new(factor.x, factor.y).origin(origin.x, origin.y),
            scale: if shrinks { factor.x.max(0.01) } else { 1.0 },
            ..plain(uid, &layer.name, top_left - vec2(0.0, size.y), content, level.place)
        })
    }

    fn objects(
        &self,
        layer: &schema::Layer,
        around: &Surroundings<'_>,
        objects: &mut Vec<(Object, Labels)>,
    ) -> Result<(), Error> {
        for entity in &layer.entity_instances {
            let undefined =
                || Error::invalid(format!("has a {}, which has no definition", entity.class));
            let kind = self.entities.get(&entity.def_uid).ok_or_else(undefined)?;
            let object =
                around.object(entity, kind).map_err(|it| it.within("has a faulty entity"))?;
            objects.push((object, Labels { iid: entity.iid.clone(), tags: kind.tags.clone() }));
        }
        Ok(())
    }
}

fn plain(id: u32, name: &str, offset: Vec2, content: Content, level: &str) -> Layer {
    Layer {
        id,
        name: name.to_owned(),
        is_visible: true,
        opacity: 1.0,
        offset,
        parallax: Parallax::new(1.0, 1.0),
        scale: 1.0,
        blend: Blend::Alpha,
        properties: Properties::of(&format!("layer {name:?} of {level}"), BTreeMap::new()),
        content,
    }
}
