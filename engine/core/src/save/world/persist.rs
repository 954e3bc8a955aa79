//! Saying what a saved world holds.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kinds::{Label, NAME, PerEntity, Turn, Whole, during};
use super::migration::{Migration, Step};
use super::{Slots, load, orders};
use crate::chance::EntityRng;
use crate::ecs::{
    Bundle, Component, During, First, ModeValue, Name, Node, Relation, Rng, Stored, SwitchModes,
    World,
};
use crate::save::{Plan, file};
use crate::time::Timer;
use crate::{Error, is_built_in};

const THUMBNAIL: u32 = 96;

/// Marks an entity that is stored in a slot, and that a load replaces. A component that all such
/// entities have can bring it along, with `#[require(Persistent)]`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Persistent;

/// Declares the slots of a game and what they hold, for `Game::persist`.
///
/// Each part is stored under a name of the game's choosing, so its Rust type can be renamed. Names that
/// begin with `flipstage:` are the engine's. [`Name`],
/// `Transform`, [`Timer`], [`EntityRng`], `Velocity` and the resources [`Rng`] and `Time` always persist.
///
/// ```
/// use flipstage::prelude::*;
/// use flipstage::save::{Persist, Persistent, UseSlots};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Component, Clone, Serialize, Deserialize)]
/// struct Coin(u32);
///
/// fn coin(coin: &Coin) -> Node {
///     scene![Persistent, coin.clone(), Shape::circle(coin.0 as f32)]
/// }
///
/// let game = || Game::new("mint", 32, 32).persist(Persist::new().slots(1..=3).prefab("coin", coin));
/// let mut first = game().spawn(coin(&Coin(5))).start(0)?;
/// first.world_mut().save_slot(2);
///
/// let mut second = game().with_saves(first.saves()?).start(0)?;
/// second.world_mut().load_slot(2);
/// second.tick(&[])?;
/// assert_eq!(second.world().query::<(&Coin, &Shape)>().single()?.0.0, 5);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use = "nothing persists until this is given to `Game::persist`"]
pub struct Persist {
    pub(crate) slots: Vec<String>,
    pub(super) components: Vec<PerEntity>,
    pub(super) prefabs: Vec<Prefab>,
    pub(super) wholes: Vec<Whole>,
    pub(super) migrations: Vec<(u32, Step)>,
    version: Option<u32>,
    thumbnail: Option<u32>,
}

/// From the stored components of an entity to the rest of it.
type Prefab = Arc<dyn Fn(&Node) -> Option<Node> + Send + Sync>;

impl Persist {
    /// No slots yet, and nothing of the game's own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds slots, such as `1..=3` or `["auto", "quick"]`. Each is a [save](crate::save::Save) of that
    /// name.
    pub fn slots(mut self, names: impl IntoIterator<Item: ToString>) -> Self {
        self.slots.extend(names.into_iter().map(|name| name.to_string()));
        self
    }

    /// Stores the `T` of each [`Persistent`] entity.
    pub fn component<T: Stored + Bundle + Serialize + DeserializeOwned>(self, name: &str) -> Self {
        self.with_component(PerEntity::of::<T>(name))
    }

    /// Stores the component `T`, and builds each loaded entity that has one from `describe`. What
    /// was stored wins over that, and so does the lack of a component that would have been stored.
    pub fn prefab<T: Component + Serialize + DeserializeOwned>(
        mut self,
        name: &str,
        describe: impl Fn(&T) -> Node + Send + Sync + 'static,
    ) -> Self {
        self.prefabs.push(Arc::new(move |stored| stored.get().map(&describe)));
        self.component::<T>(name)
    }

    /// Stores the resource `T`, or that there is none.
    pub fn resource<T: Component + Serialize + DeserializeOwned>(self, name: &str) -> Self {
        self.with_whole(Whole::resource::<T>(name))
    }

    /// Stores the [`Mode`](crate::ecs::Mode) of this type, which a load then enters. Each [`During`]
    /// of it is stored too, as `during-` and the name.
    pub fn mode<M: ModeValue + Serialize + DeserializeOwned>(self, name: &str) -> Self {
        self.with_whole(Whole::mode::<M>(name)).component::<During<M>>(&during(name))
    }

    /// Stores the pairs of `R` that have a [`Persistent`] entity on either side.
    pub fn relation<R: Relation + Serialize + DeserializeOwned>(self, name: &str) -> Self {
        self.with_whole(Whole::relation::<R>(name))
    }

    /// Stores what `sum_up` says of the world, for a list of slots to show. Its name is `summary`, and
    /// [`Slot::summary`](super::Slot::summary) gives it back.
    pub fn summary<S: Serialize + DeserializeOwned + Send + Sync + 'static>(
        self,
        sum_up: impl Fn(&World) -> S + Send + Sync + 'static,
    ) -> Self {
        let store = move |world: &World| Some(sum_up(world));
        self.with_whole(Whole::new("summary", Turn::Summary, store, |_, _| Ok(())))
    }

    /// Stores state that is no component or resource: whatever `store` gives. A load calls `restore`
    /// with that, or with `None`, once the entities and resources are back.
    pub fn custom<T: Serialize + DeserializeOwned + Send + Sync + 'static>(
        self,
        name: &str,
        store: impl Fn(&World) -> Option<T> + Send + Sync + 'static,
        restore: impl Fn(&mut World, Option<T>) + Send + Sync + 'static,
    ) -> Self {
        self.with_whole(Whole::new(name, Turn::Custom, store, move |world, value| {
            restore(world, value);
            Ok(())
        }))
    }

    /// Sets how many pixels the longer side of a thumbnail has at most, up to 512. It starts at 96,
    /// and 0 stores none.
    pub fn thumbnail(self, pixels: u32) -> Self {
        Self { thumbnail: Some(pixels), ..self }
    }

    /// Sets the version, which starts at 1. Raise it when a type no longer reads its old data, or a
    /// name goes out of use. A slot has only one, which is the game's to set.
    pub fn version(self, version: u32) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Brings a slot of this version up to the next one. An older slot goes through each in turn.
    pub fn upgrade_from(
        mut self,
        version: u32,
        upgrade: impl Fn(&mut Migration<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.migrations.push((version, Arc::new(upgrade)));
        self
    }

    /// Adds these declarations to the game's, as `Game::persist` does: for a plugin. It has no effect
    /// on a game without slots. A game fails if this is called once it has started.
    pub fn add_to(self, world: &mut World) {
        let Some(plan) = world.get_res_mut::<Plan>().filter(|plan| !plan.has_started) else {
            let cause = "cannot declare what persists: the game has started already";
            return world.fail(Error::invalid(cause));
        };
        if let Some((one, other)) = plan.persist.version.zip(self.version).filter(|it| it.0 != it.1)
        {
            let cause = format!("a slot has one version, and not both {one} and {other}");
            return world.fail(Error::invalid(cause).within("cannot declare what persists"));
        }
        let all = Arc::make_mut(&mut plan.persist);
        let needs_slots = all.slots.is_empty() && !self.slots.is_empty();
        let merged = self.components.into_iter().fold(std::mem::take(all), Self::with_component);
        *all = self.wholes.into_iter().fold(merged, Self::with_whole);
        all.slots.extend(self.slots);
        all.prefabs.extend(self.prefabs);
        all.migrations.extend(self.migrations);
        all.version = self.version.or(all.version);
        all.thumbnail = self.thumbnail.or(all.thumbnail);
        if needs_slots {
            world.insert_resource(Slots::new()).keep::<Slots>();
            world.add_systems(First, orders::report_unsaved);
            world.add_systems(SwitchModes, load::load_slot);
        }
    }

    pub(crate) fn built_in() -> Self {
        let own = Self::new().component::<Name>(NAME).with_component(PerEntity::transform());
        let own = own
            .component::<Timer>("flipstage:timer")
            .component::<EntityRng>("flipstage:entity-rng");
        own.resource::<Rng>("flipstage:rng").with_whole(Whole::time())
    }

    /// The crate of the first of the game's own types.
    pub(crate) fn crate_name(&self) -> &str {
        // A summary or a custom part may be a plain number, and a relation is a `Vec`.
        let mut types =
            self.labels().filter(|it| it.id.is_some() && !it.path.starts_with("alloc::"));
        let own = types.find(|label| !is_built_in(label.path));
        own.and_then(|label| label.path.split("::").next()).unwrap_or_default()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let refuse =
            |cause: String| Err(Error::invalid(cause).within("cannot declare what persists"));
        for (index, label) in self.labels().enumerate() {
            for other in self.labels().take(index) {
                let (name, path) = (&other.name, other.path);
                if *name == label.name {
                    return refuse(format!("`{name}` names both `{path}` and `{}`", label.path));
                } else if other.id.is_some() && other.id == label.id {
                    return refuse(format!("`{path}` persists already, as `{name}`"));
                }
            }
        }
        let own = self.own_version();
        match self.migrations.iter().find(|(from, _)| *from >= own) {
            Some((from, _)) => refuse(file::early_migration(*from, own)),
            None if self.thumbnail_size() > super::thumbnail::LARGEST => refuse(format!(
                "a thumbnail may have up to {} pixels on a side, and not {}",
                super::thumbnail::LARGEST,
                self.thumbnail_size()
            )),
            None => Ok(()),
        }
    }

    pub(super) fn own_version(&self) -> u32 {
        self.version.unwrap_or(1)
    }

    pub(super) fn thumbnail_size(&self) -> u32 {
        self.thumbnail.unwrap_or(THUMBNAIL)
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = &Label> {
        self.components.iter().map(|it| &it.label).chain(self.wholes.iter().map(|it| &it.label))
    }

    fn with_component(mut self, kind: PerEntity) -> Self {
        if !self.labels().any(|label| label.repeats(&kind.label)) {
            self.components.push(kind);
        }
        self
    }

    fn with_whole(mut self, kind: Whole) -> Self {
        if !self.labels().any(|label| label.repeats(&kind.label)) {
            self.wholes.push(kind);
        }
        self
    }
}

impl fmt::Debug for Persist {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.labels().map(|label| &*label.name).collect();
        let mut persist = out.debug_struct("Persist");
        persist.field("slots", &self.slots).field("names", &names).finish_non_exhaustive()
    }
}

/// The paths of the types that a game's slots hold.
pub fn persisted_types(world: &World) -> Vec<&'static str> {
    let labels = world.get_res::<Plan>().into_iter().flat_map(|plan| plan.persist.labels());
    labels.map(|label| label.path).collect()
}
