//! The asset.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::asset::{Asset, AssetFile, Reloaded};
use flipstage_core::draw::Bounds;
use flipstage_core::state::{State, Visitor, hash};

use super::collision::{self, Rule};
use super::import::import;
use crate::TiledMap;
use crate::level::Contents;

/// The levels of a `.ldtk` file, with its level files and pictures. It is cheap to clone.
///
/// Each level is a [`TiledMap`], whose objects are the entities.
///
/// ```
/// use flipstage::Error;
/// use flipstage::prelude::*;
///
/// fn cave(project: &LdtkProject) -> Result<Node, Error> {
///     let level = project.solid(["walls"])?.one_way(["ledge"])?.level("Cave")?;
///     Ok(level.scene(|entity| Ok(match entity.class() {
///         "Lift" => {
///             let stop: Vec2 = entity.get("stop")?;
///             scene![entity.look(), Action::move_to(stop.x, stop.y, 2.0)]
///         }
///         _ => entity.look(),
///     })))
/// }
/// ```
#[derive(Clone)]
pub struct LdtkProject(Arc<Project>);

struct Project {
    /// The file's, for messages.
    name: String,
    levels: Vec<Level>,
    digest: u64,
    /// What the game has made solid, and the project as it was read if there is any.
    rules: Vec<Rule>,
    read: Option<LdtkProject>,
}

#[derive(State, Clone)]
pub(super) struct Level {
    /// It stays when the level is renamed.
    pub uid: u32,
    pub name: String,
    pub world: String,
    /// In its world.
    pub place: Bounds,
    pub depth: i32,
    pub contents: Arc<Contents>,
    /// For each object.
    pub labels: Vec<Labels>,
}

#[derive(State, Clone)]
pub(super) struct Labels {
    pub iid: String,
    pub tags: Vec<String>,
}

impl LdtkProject {
    /// The level with this identifier. `"Moon/Cave"` is the level `Cave` of the world `Moon`.
    ///
    /// # Errors
    /// If there is none, or one in each of several worlds. The message lists the levels.
    pub fn level(&self, name: &str) -> Result<TiledMap, Error> {
        let (levels, file) = (self.all(), &self.0.name);
        let fits =
            |it: &Level| it.name == name || name.split_once('/') == Some((&it.world, &it.name));
        match (0..levels.len()).filter(|it| fits(&levels[*it])).collect::<Vec<_>>()[..] {
            [index] => Ok(self.at(index)),
            [] => {
                let names = listed(levels.iter().map(|it| &*it.name));
                Err(Error::invalid(format!("`{file}` has no level `{name}`, but has {names}")))
            }
            [index, ..] => Err(Error::invalid(format!(
                "`{file}` has several levels `{name}`: name the world too, as in `{}/{name}`",
                levels[index].world
            ))),
        }
    }

    /// Every level of every world, in the editor's order.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = TiledMap> {
        (0..self.all().len()).map(|index| self.at(index))
    }

    /// The names of the worlds that have levels. A project without several has one, `World`.
    pub fn worlds(&self) -> impl Iterator<Item = &str> {
        self.all().chunk_by(|one, other| one.world == other.world).map(|it| &*it[0].world)
    }

    /// The same project, in whose levels these are solid. Each name is that of a layer, of an
    /// IntGrid's value or group of values, or of a tag of tiles.
    ///
    /// # Errors
    /// If nothing has one of the names. The message lists those that there are.
    pub fn solid(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        self.with(names.into_iter().map(|it| Rule::new(it.as_ref(), false)).collect())
    }

    /// As [`solid`](Self::solid), but they are ledges, which stop only what comes from above.
    ///
    /// # Errors
    /// If nothing has one of the names.
    pub fn one_way(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        self.with(names.into_iter().map(|it| Rule::new(it.as_ref(), true)).collect())
    }

    /// What the files now hold of a level, unless it is gone.
    pub(crate) fn newer_level(&self, index: usize, reloaded: &Reloaded) -> Option<TiledMap> {
        let newer = reloaded.newer(self.0.read.as_ref().unwrap_or(self))?;
        let index = newer.all().iter().position(|it| it.uid == self.all()[index].uid)?;
        Some(newer.ruled(&self.0.rules).at(index))
    }

    pub(super) fn all(&self) -> &[Level] {
        &self.0.levels
    }

    pub(super) fn at(&self, index: usize) -> TiledMap {
        let (contents, digest) =
            (self.all()[index].contents.clone(), hash(&(self.0.digest, index)));
        TiledMap { contents, digest, home: Some((self.clone(), index)) }
    }

    fn with(&self, rules: Vec<Rule>) -> Result<Self, Error> {
        let known = collision::names(self.all());
        match rules.iter().find(|it| !known.contains(&*it.name)) {
            None => Ok(self.ruled(&rules)),
            Some(Rule { name, .. }) => Err(Error::invalid(format!(
                "`{}` has no layer, IntGrid value or tag `{name}`, but has {}",
                self.0.name,
                listed(known.into_iter())
            ))),
        }
    }

    fn ruled(&self, more: &[Rule]) -> Self {
        let Project { name, levels, digest, rules, read } = &*self.0;
        Self(Arc::new(Project {
            name: name.clone(),
            levels: collision::apply(more, levels.clone()),
            digest: more.iter().fold(*digest, |digest, rule| hash(&(digest, rule))),
            rules: [rules, more].concat(),
            read: Some(read.as_ref().unwrap_or(self).clone()),
        }))
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.map(|name| format!("`{name}`")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

impl Asset for LdtkProject {
    fn read(file: &AssetFile) -> Result<Self, Error> {
        let (name, levels) = (file.name().to_owned(), import(file)?);
        let digest = hash(&levels);
        Ok(Self(Arc::new(Project { name, levels, digest, rules: Vec::new(), read: None })))
    }

    fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for LdtkProject {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl State for LdtkProject {
    fn visit(&self, visitor: &mut Visitor) {
        visitor.record(|fields| _ = fields.field("digest", &self.0.digest));
    }
}

impl fmt::Debug for LdtkProject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "LdtkProject({:016x})", self.0.digest)
    }
}
