//! Putting changed assets in the place of the old ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Asset;
use super::watch::{self, AnyAsset};
use crate::Error;
use crate::draw::{Crop, Font, Image, Mask, Mesh, Sprite, Text, TextIcon, icon_sprite};
use crate::ecs::{Component, Mut, Query, Res, Schedule, World, system};
use crate::state::State;

/// The schedule in which a game swaps the assets that it holds for those in [`Reloaded`].
///
/// Once a file has been reloaded, it runs after every tick, so that what is spawned or set later
/// from the old asset is caught too.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reload;

impl Schedule for Reload {}

/// The resource that holds the changed assets. It is there only while [`Reload`] runs.
///
/// ```
/// use flipstage::asset::{Reload, Reloaded};
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Story(String);
///
/// system!(
///     fn reload_story(mut story: ResMut<Story>, reloaded: Res<Reloaded>) {
///         if let Some(newer) = reloaded.newer(&story.0) {
///             story.0 = newer.clone();
///         }
///     }
/// );
///
/// let game = Game::new("tale", 64, 64).systems_in(Reload, reload_story);
/// ```
#[derive(Component, Clone)]
pub struct Reloaded {
    #[state(skip)]
    histories: BTreeMap<usize, Vec<AnyAsset>>,
    /// What each file held at the world's last reload and holds now, if it has changed since.
    #[state(skip)]
    changes: Vec<[AnyAsset; 2]>,
}

/// This lies on a meta entity, which keeps it out of the state hash.
#[derive(Component, Clone)]
struct LastReload(Reloaded);

impl Reloaded {
    /// What all reloads so far have changed, for assets that are not in the world. `None` if nothing.
    pub fn last(world: &World) -> Option<&Self> {
        world.get::<LastReload>(world.meta::<Self>()?).map(|last| &last.0)
    }

    /// What the file that `old` came from holds now, if that is different.
    ///
    /// An asset's file is found through [`Asset::is_clone_of`]. If that fits several files which
    /// now differ, there is none.
    pub fn newer<T: Asset>(&self, old: &T) -> Option<&T> {
        let is_old = |it: &AnyAsset| it.downcast_ref().is_some_and(|it: &T| it.is_clone_of(old));
        // What a file has just ceased to hold comes first, since another may hold that now.
        let is_fresh = self.changes.iter().any(|[before, _]| is_old(before));
        let fresh = self.changes.iter().filter(|[before, _]| is_old(before)).map(|[_, now]| now);
        let earlier = self.histories.values().filter(|all| !is_fresh && all.iter().any(is_old));
        let currents = fresh.chain(earlier.filter_map(|versions| versions.last()));
        let mut currents = currents.filter_map(|current| current.downcast_ref::<T>());
        currents.next().filter(|first| *first != old && currents.all(|other| other == *first))
    }

    /// The sprite with newer images, if there are any. One that has lost its region is not taken.
    /// A sheet's sprite follows its frame, wherever that is now.
    pub fn newer_sprite(&self, old: &Sprite) -> Option<Sprite> {
        let followed = self.histories.values().find_map(|versions| {
            let (now, earlier) = versions.split_last()?;
            earlier.iter().rev().find_map(|version| version.follow(old, &**now))
        });
        self.with_newer_images(followed.as_ref().unwrap_or(old)).or(followed)
    }

    /// The font with the same weights and fallbacks, if any of its files has changed.
    pub fn newer_font(&self, old: &Font) -> Option<Font> {
        old.renewed(&|file| self.newer(file).cloned())
    }

    /// The text with newer fonts and icons, if there are any.
    pub fn newer_text(&self, old: &Text) -> Option<Text> {
        let icon = |icon: &TextIcon| self.newer_sprite(&icon_sprite(icon)).map(TextIcon::from);
        old.renewed(&|font| self.newer_font(font), &icon)
    }

    fn with_newer_images(&self, old: &Sprite) -> Option<Sprite> {
        let fits = |image: &&Image| {
            let region = old.region.unwrap_or_else(|| image.region());
            region.is_inside(image) && old.nine_slice.is_none_or(|borders| borders.fit(region))
        };
        let image = self.newer(&old.image).filter(fits);
        let normal_map = old.normal_map.as_ref().and_then(|map| self.newer(map));
        let new = image.or(normal_map).map(|_| Sprite {
            image: image.unwrap_or(&old.image).clone(),
            normal_map: normal_map.or(old.normal_map.as_ref()).cloned(),
            ..old.clone()
        });
        // The two are saved one after the other.
        let size = |image: &Image| (image.width(), image.height());
        new.filter(|new| new.normal_map.as_ref().is_none_or(|map| size(map) == size(&new.image)))
    }
}

impl std::fmt::Debug for Reloaded {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Reloaded({} assets)", self.histories.len())
    }
}

/// Runs [`Reload`], unless nothing has ever changed.
pub fn swap_in(world: &mut World) -> Result<(), Error> {
    let histories = watch::histories();
    if histories.is_empty() {
        return Ok(());
    }
    let last = Reloaded::last(world);
    let changes = histories.iter().filter_map(|(number, versions)| {
        let before = last.and_then(|last| last.histories.get(number)?.last());
        let [before, now] = [before.unwrap_or(&versions[0]), versions.last()?];
        (!Arc::ptr_eq(before, now)).then(|| [before.clone(), now.clone()])
    });
    let changes = changes.collect();
    let settled = Reloaded { histories, changes: Vec::new() };
    let shelf = world.register::<Reloaded>();
    world.insert(shelf, LastReload(settled.clone()))?;
    run(world, Reloaded { changes, ..settled })
}

/// Swaps what a tick has made of assets that were reloaded before it. It looks at no file.
pub(crate) fn catch_up(world: &mut World) -> Result<(), Error> {
    Reloaded::last(world).cloned().map_or(Ok(()), |reloaded| run(world, reloaded))
}

fn run(world: &mut World, reloaded: Reloaded) -> Result<(), Error> {
    world.insert_resource(reloaded);
    let result = world.run_schedule(Reload);
    world.remove_resource::<Reloaded>();
    result.map_err(|error| error.within("reloading assets"))
}

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(Reload, (reload_images, reload_texts, reload_masks));
}

system!(
    fn reload_images(
        mut sprites: Query<Mut<Sprite>>,
        mut meshes: Query<Mut<Mesh>>,
        reloaded: Res<Reloaded>,
    ) {
        for mut sprite in &mut sprites {
            if let Some(newer) = reloaded.newer_sprite(&sprite) {
                *sprite = newer;
            }
        }
        for mut mesh in &mut meshes {
            if let Some(newer) = mesh.image.as_ref().and_then(|image| reloaded.newer(image)) {
                mesh.image = Some(newer.clone());
            }
        }
    }

    #[each]
    fn reload_texts(mut text: Mut<Text>, reloaded: Res<Reloaded>) {
        if let Some(newer) = reloaded.newer_text(&text) {
            *text = newer;
        }
    }

    #[each]
    fn reload_masks(mut crop: Mut<Crop>, reloaded: Res<Reloaded>) {
        let newer = match &crop.mask {
            Mask::Sprite(sprite) => reloaded.newer_sprite(sprite).map(Mask::from),
            Mask::Text(text) => reloaded.newer_text(text).map(Mask::from),
            Mask::Shape(_) => None,
        };
        if let Some(newer) = newer {
            crop.mask = newer;
        }
    }
);
