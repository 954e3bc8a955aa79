//! What a plugin can add to a game, beside what the ECS has.

use std::any::type_name_of_val;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::draw::{Hud, NodeKind, Overlay, Painters};
use crate::ecs::{Component, Model, Node, World};
use crate::heard::Heard;
use crate::input::{InputEvent, add_handler};
use crate::save::{self, Save};
use crate::view::view;
use crate::{Error, draw};

/// The methods with which a plugin adds to a game's [`World`]. Those of `Game` call them.
/// `docs/extending.md` is the manual.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Best(u32);
///
/// fn high_score(world: &mut World) {
///     world.add_save(Save::<Best>::new("best")).add_hud(|best: &Best| scene![Text::new(best.0)]);
/// }
///
/// let saves = Saves::new().with("best", 1, &7);
/// let stage = Game::new("arcade", 64, 64).plugin(high_score).with_saves(saves).start(0)?;
/// assert!(stage.display_list()?.to_string().contains("\"7\""));
/// # Ok::<(), flipstage::Error>(())
/// ```
pub trait Declare {
    /// Shows the resource `M` in the world, as `Game::view` does.
    fn add_view<M: Model>(
        &mut self,
        describe: impl Fn(&M) -> Node + Send + Sync + 'static,
    ) -> &mut Self;

    /// Shows the resource `M` on the screen, as `Game::hud` does.
    fn add_hud<M: Model>(
        &mut self,
        describe: impl Fn(&M) -> Node + Send + Sync + 'static,
    ) -> &mut Self;

    /// Calls a pure function with each input event and the resource `D`, as `Game::on_input` does.
    fn add_input_handler<D: Component>(
        &mut self,
        function: impl Fn(InputEvent, &D) -> Option<D> + Send + Sync + 'static,
    ) -> &mut Self;

    /// Adds the resource `T` and saves it, as `Game::save` does. A game fails if this is called
    /// once it has started.
    fn add_save<T>(&mut self, save: Save<T>) -> &mut Self
    where
        T: Component + Default + Serialize + DeserializeOwned;

    /// Has each node with a `T` drawn, measured and hit as `T` says.
    fn add_node_kind<T: NodeKind>(&mut self) -> &mut Self;

    /// Has a function add to each frame's display list, after every node.
    fn add_overlay(&mut self, overlay: Overlay) -> &mut Self;

    /// Has a function look for a fault of the game that a player's run would survive. Tests and
    /// headless runs call it after each tick, in [`Stage::check`](crate::Stage::check).
    fn add_check(&mut self, check: fn(&World) -> Result<(), Error>) -> &mut Self;

    /// Has a function give the ambient light of each frame. Where it gives none, the frame is unlit.
    fn set_ambient_light(&mut self, ambient: fn(&World) -> Option<draw::Color>) -> &mut Self;

    /// Has a function sum up what each tick sounds like, with zero for silence. The checkpoints of
    /// replays hold the game to it.
    fn set_sound_hash(&mut self, hash: fn(&World) -> u64) -> &mut Self;
}

impl Declare for World {
    fn add_view<M: Model>(
        &mut self,
        describe: impl Fn(&M) -> Node + Send + Sync + 'static,
    ) -> &mut Self {
        view(self, type_name_of_val(&describe), describe);
        self
    }

    fn add_hud<M: Model>(
        &mut self,
        describe: impl Fn(&M) -> Node + Send + Sync + 'static,
    ) -> &mut Self {
        view(self, type_name_of_val(&describe), move |model| describe(model).with(Hud));
        self
    }

    fn add_input_handler<D: Component>(
        &mut self,
        function: impl Fn(InputEvent, &D) -> Option<D> + Send + Sync + 'static,
    ) -> &mut Self {
        add_handler(self, function);
        self
    }

    fn add_save<T>(&mut self, save: Save<T>) -> &mut Self
    where
        T: Component + Default + Serialize + DeserializeOwned,
    {
        save::declare(self, std::sync::Arc::new(save));
        self
    }

    fn add_node_kind<T: NodeKind>(&mut self) -> &mut Self {
        self.add_plugin(draw::enlist::<T>)
    }

    fn add_overlay(&mut self, overlay: Overlay) -> &mut Self {
        self.res_mut::<Painters>().overlays.push(overlay);
        self
    }

    fn add_check(&mut self, check: fn(&World) -> Result<(), Error>) -> &mut Self {
        self.res_mut::<Painters>().checks.push(check);
        self
    }

    fn set_ambient_light(&mut self, ambient: fn(&World) -> Option<draw::Color>) -> &mut Self {
        self.res_mut::<Painters>().ambient = Some(ambient);
        self
    }

    fn set_sound_hash(&mut self, hash: fn(&World) -> u64) -> &mut Self {
        Heard::listen_with(self, hash);
        self
    }
}
