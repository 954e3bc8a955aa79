//! Putting changed assets in the place of the old ones.

use super::Asset;
use super::watch::{self, AnyAsset};
use crate::Error;
use crate::draw::{Crop, Image, Mask, Sprite, Text};
use crate::ecs::{Component, Mut, Res, Schedule, World, system};
use crate::state::State;

/// The schedule in which a game swaps the assets that it holds for those in [`Reloaded`].
///
/// Once a file has changed, the window of a development build runs it after every tick, so that
/// what is spawned later from the old asset is caught too.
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
    histories: Vec<Vec<AnyAsset>>,
}

impl Reloaded {
    /// What the file that `old` came from holds now, if that is different.
    ///
    /// Assets are known by their content, so one from another file with the same content matches too.
    pub fn newer<T: Asset>(&self, old: &T) -> Option<&T> {
        self.histories.iter().find_map(|versions| {
            let (current, earlier) = versions.split_last()?;
            let current = current.downcast_ref::<T>().filter(|current| *current != old)?;
            earlier.iter().any(|version| version.downcast_ref() == Some(old)).then_some(current)
        })
    }

    /// The sprite with newer images, if there are any. One that has lost its region is not taken.
    pub(crate) fn newer_sprite(&self, old: &Sprite) -> Option<Sprite> {
        let fits = |image: &&Image| old.region.is_none_or(|region| region.is_inside(image));
        let image = self.newer(&old.image).filter(fits);
        let normal_map = old.normal_map.as_ref().and_then(|map| self.newer(map));
        image.or(normal_map).map(|_| Sprite {
            image: image.unwrap_or(&old.image).clone(),
            normal_map: normal_map.or(old.normal_map.as_ref()).cloned(),
            ..old.clone()
        })
    }
}

impl std::fmt::Debug for Reloaded {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Reloaded({} assets)", self.histories.len())
    }
}

/// Runs [`Reload`], unless nothing has ever changed.
pub(crate) fn apply(world: &mut World) -> Result<(), Error> {
    let histories = watch::histories();
    if histories.is_empty() {
        return Ok(());
    }
    world.insert_resource(Reloaded { histories });
    let result = world.run_schedule(Reload);
    world.remove_resource::<Reloaded>();
    result.map_err(|error| error.within("reloading assets"))
}

pub(crate) fn plugin(world: &mut World) {
    world.add_systems(Reload, (reload_sprites, reload_texts, reload_masks));
}

system!(
    #[each]
    fn reload_sprites(mut sprite: Mut<Sprite>, reloaded: Res<Reloaded>) {
        if let Some(newer) = reloaded.newer_sprite(&sprite) {
            *sprite = newer;
        }
    }

    #[each]
    fn reload_texts(mut text: Mut<Text>, reloaded: Res<Reloaded>) {
        if let Some(font) = reloaded.newer(&text.font) {
            text.font = font.clone();
        }
    }

    #[each]
    fn reload_masks(mut crop: Mut<Crop>, reloaded: Res<Reloaded>) {
        let newer: Option<Mask> = match &crop.mask {
            Mask::Sprite(sprite) => reloaded.newer_sprite(sprite).map(Mask::from),
            Mask::Text(text) => reloaded.newer(&text.font).map(|it| text.clone().font(it).into()),
            Mask::Shape(_) => None,
        };
        if let Some(newer) = newer {
            crop.mask = newer;
        }
    }
);
