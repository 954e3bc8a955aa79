//! Putting changed assets in the place of the old ones.

use super::Asset;
use super::watch::{self, AnyAsset};
use crate::Error;
use crate::draw::{Image, Sprite, Text};
use crate::ecs::{Component, Mut, Query, Res, Schedule, World, system};
use crate::state::State;

/// The schedule in which a game swaps the assets that it holds for those in [`Reloaded`].
///
/// Once a file has changed, the window of a development build runs it after every tick, so that
/// what is spawned later from the old asset is caught too.
#[derive(State, Clone, Copy, Debug)]
pub struct Reload;

impl Schedule for Reload {}

/// The resource that holds the changed assets. It is there only while [`Reload`] runs.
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
    world.add_systems(Reload, (reload_sprites, reload_texts));
}

system!(
    fn reload_sprites(mut sprites: Query<Mut<Sprite>>, reloaded: Res<Reloaded>) {
        for mut sprite in &mut sprites {
            let fits = |image: &&Image| sprite.region.is_none_or(|region| region.is_inside(image));
            if let Some(image) = reloaded.newer(&sprite.image).filter(fits) {
                sprite.image = image.clone();
            }
            if let Some(map) = sprite.normal_map.as_ref().and_then(|map| reloaded.newer(map)) {
                sprite.normal_map = Some(map.clone());
            }
        }
    }
);

system!(
    fn reload_texts(mut texts: Query<Mut<Text>>, reloaded: Res<Reloaded>) {
        for mut text in &mut texts {
            if let Some(font) = reloaded.newer(&text.font) {
                text.font = font.clone();
            }
        }
    }
);
