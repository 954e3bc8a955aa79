//! Declaring a game, and stepping it.

mod frame;
mod persist;
mod pure;
mod running;
mod window;
mod wires;

pub use running::demo;

use std::fmt;
use std::panic::Location;

use flipstage_core::host::Setup;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::draw::{Color, ScaleMode, Screen};
use crate::ecs::{
    Component, IntoSystems, ModeValue, Observer, Plugin, Schedule, Spawn, Update, World,
};
use crate::input::MeasuresFrames;
use crate::math::{UVec2, uvec2};
use crate::plugins::default_plugins;
use crate::save::{Save, Saves};
use crate::{Declare, Error, Stage};

/// The declaration of a game: its frame, its first nodes and resources, and its rules.
///
/// Nothing happens until it is run or [started](Self::start), when the steps below are carried out
/// in the order they were written.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn spin(transform: &mut Transform, time: Res<Time>) {
///         transform.rotation += time.delta();
///     }
/// );
///
/// let game = Game::new("spinner", 64, 64).spawn(Shape::rect(40.0, 10.0)).systems(spin);
/// let mut stage = game.start(7)?;
/// stage.tick(&[])?;
/// assert_eq!(stage.frame()?.pixel(32, 32), Color::WHITE);
/// # Ok::<(), flipstage::Error>(())
/// ```
#[must_use = "a game does nothing until it is run"]
pub struct Game {
    name: String,
    size: UVec2,
    rate: u32,
    place: &'static Location<'static>,
    /// The text of the replay that shows the game off.
    demo: Option<String>,
    given_saves: Vec<Saves>,
    frame_time_overlay: Option<bool>,
    /// Whether it is declared without its seed, which a guest learns only later.
    has_players: bool,
    /// These go first, so that the other steps find the resources that are saved.
    saves: Vec<Step>,
    steps: Vec<Step>,
}

type Step = Box<dyn FnOnce(&mut World)>;

impl Game {
    /// A game whose frames have this size in pixels. The name titles its window and its replays.
    #[track_caller]
    pub fn new(name: impl Into<String>, width: u32, height: u32) -> Self {
        flipstage_player::use_page_console();
        Self {
            name: name.into(),
            size: uvec2(width, height),
            rate: 60,
            place: Location::caller(),
            demo: None,
            given_saves: Vec::new(),
            frame_time_overlay: None,
            has_players: false,
            saves: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets how many ticks make a second, from 1 to 1,000. It starts at 60.
    pub fn tick_rate(self, rate: u32) -> Self {
        Self { rate, ..self }
    }

    /// Sets the colour behind everything. It starts black.
    pub fn background(self, color: Color) -> Self {
        self.setup(move |world| world.res_mut::<Screen>().background = color)
    }

    /// Sets how a window shows the frame. It starts as [`ScaleMode::Fit`].
    pub fn scale_mode(self, mode: ScaleMode) -> Self {
        self.setup(move |world| world.res_mut::<Screen>().scale_mode = mode)
    }

    /// Gives F9 to the window's frame-time overlay in release builds too, and sets whether that is
    /// open at first. It shows what each system costs, and changes no state, frame or file.
    pub fn frame_time_overlay(self, is_open: bool) -> Self {
        Self { frame_time_overlay: Some(is_open), ..self }
    }

    /// Adds a resource.
    pub fn resource(self, resource: impl Component) -> Self {
        self.setup(|world| _ = world.insert_resource(resource))
    }

    /// Has the resource `T` stay as it is when the game goes back to a checkpoint or a snapshot, as
    /// its saves do.
    pub fn keep<T: Component>(self) -> Self {
        self.setup(|world| _ = world.keep::<T>())
    }

    /// Adds an entity, or a tree of them.
    pub fn spawn(self, what: impl Spawn) -> Self {
        self.setup(|world| _ = world.spawn(what))
    }

    /// Adds systems to [`Update`].
    pub fn systems<M>(self, systems: impl IntoSystems<M> + 'static) -> Self {
        self.systems_in(Update, systems)
    }

    /// Adds systems to any schedule.
    pub fn systems_in<M>(
        self,
        schedule: impl Schedule,
        systems: impl IntoSystems<M> + 'static,
    ) -> Self {
        self.setup(|world| _ = world.add_systems(schedule, systems))
    }

    /// Adds an observer. It also sees the entities of [`spawn`](Self::spawn) calls that come after it.
    pub fn observe<S>(self, observer: impl Observer<S> + 'static) -> Self {
        self.setup(|world| _ = world.observe(observer))
    }

    /// Adds a [`Mode`](crate::ecs::Mode) that starts in `first`.
    pub fn mode(self, first: impl ModeValue) -> Self {
        self.setup(|world| _ = world.add_mode(first))
    }

    /// Adds the resource `T`, which is saved when it changes and is back in the next run. By
    /// start-up it has the saved value, which wins over one given to [`resource`](Self::resource).
    pub fn save<T>(mut self, save: Save<T>) -> Self
    where
        T: Component + Default + Serialize + DeserializeOwned,
    {
        self.saves.push(Box::new(|world| _ = world.add_save(save)));
        self
    }

    /// Starts from these saves, which replace any of the same name that were given before. Such a
    /// game never reads or writes the player's own, and fails to start if it cannot load one.
    pub fn with_saves(mut self, saves: Saves) -> Self {
        self.given_saves.push(saves);
        self
    }

    /// Has the window report how long each frame took, as
    /// [`Input::frame_time`](crate::input::Input::frame_time). A recording grows by a line a frame.
    pub fn measure_frames(self) -> Self {
        self.resource(MeasuresFrames)
    }

    /// Adds a plugin, unless it was added before.
    pub fn plugin(self, plugin: impl Plugin) -> Self {
        self.setup(|world| _ = world.add_plugin(plugin))
    }

    /// Builds the world and runs its start-up systems. The seed decides every random number.
    ///
    /// # Errors
    /// If the frame's size or the tick rate is beyond the limits, or start-up fails.
    pub fn start(self, seed: u64) -> Result<Stage, Error> {
        declare(self, seed)?.start()
    }

    fn setup(mut self, step: impl FnOnce(&mut World) + 'static) -> Self {
        self.steps.push(Box::new(step));
        self
    }
}

/// Builds the game's world, and runs no schedule.
pub fn declare(game: Game, seed: u64) -> Result<Setup, Error> {
    let mut setup =
        Setup::new(game.name, game.size, game.rate, if game.has_players { 0 } else { seed })?;
    if game.has_players {
        setup.seed_late(seed);
    }
    default_plugins(setup.world_mut());
    game.saves.into_iter().chain(game.steps).for_each(|step| step(setup.world_mut()));
    game.given_saves.into_iter().for_each(|saves| setup.give_saves(saves));
    Ok(setup)
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}

#[cfg(feature = "physics")]
impl Game {
    /// Sets the [`Gravity`](crate::physics::Gravity), in pixels per second squared. There is none at first.
    pub fn gravity(self, x: f32, y: f32) -> Self {
        self.resource(crate::physics::Gravity(crate::math::vec2(x, y)))
    }
}

#[cfg(feature = "net")]
impl Game {
    /// Lets so many play the game [online](crate::net), as `.players(players!(2))` does two. It then takes
    /// `--host`, `--join` and `--spectate`.
    pub fn players(self, players: crate::net::Players) -> Self {
        Self { has_players: true, ..self }.resource(players)
    }
}
