//! Declaring a game, and stepping it.

mod input;
mod pure;
mod saves;
mod stage;
mod wires;

pub use stage::Stage;

use std::fmt;

use crate::draw::{Color, ScaleMode, Screen, raster};
use crate::ecs::{
    Component, IntoSystems, ModeValue, Observer, Plugin, Rng, Schedule, Spawn, Update, World,
};
use crate::math::{UVec2, uvec2};
use crate::time::Time;
use crate::{Error, ErrorKind};

/// The most ticks in a second.
const HIGHEST_RATE: u32 = 1_000;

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
    /// The text of the replay that shows the game off.
    pub(crate) demo: Option<String>,
    pub(crate) saving: crate::save::Plan,
    frame_time_overlay: Option<bool>,
    steps: Vec<Box<dyn FnOnce(&mut World)>>,
}

impl Game {
    /// A game whose frames have this size in pixels. The name titles its window and its replays.
    pub fn new(name: impl Into<String>, width: u32, height: u32) -> Self {
        crate::console::show_panics();
        Self {
            name: name.into(),
            size: uvec2(width, height),
            rate: 60,
            demo: None,
            saving: crate::save::Plan::default(),
            frame_time_overlay: None,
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

    /// Adds a plugin, unless it was added before.
    pub fn plugin(self, plugin: impl Plugin) -> Self {
        self.setup(|world| _ = world.add_plugin(plugin))
    }

    /// Builds the world and runs its start-up systems. The seed decides every random number.
    ///
    /// # Errors
    /// If the frame's size or the tick rate is beyond the limits, or start-up fails.
    pub fn start(self, seed: u64) -> Result<Stage, Error> {
        self.declare(seed)?.start_up()
    }

    /// Builds the world, and runs no schedule.
    pub(crate) fn declare(self, seed: u64) -> Result<Stage, Error> {
        let refuse = |message: String| {
            Error::new(ErrorKind::Invalid, message).within(format_args!("game {:?}", self.name))
        };
        raster::check_size(self.size.x, self.size.y)
            .map_err(|error| refuse(format!("the frame cannot be made: {error}")))?;
        if !(1..=HIGHEST_RATE).contains(&self.rate) {
            return Err(refuse(format!(
                "the tick rate is {}, but must be from 1 to {HIGHEST_RATE}",
                self.rate
            )));
        }
        let mut world = World::with_seed(seed);
        world.insert_resource(Time::new(self.rate)).add_plugin(crate::input::plugin);
        world.insert_resource(Screen::new(self.size)).insert_resource(Rng::new(seed));
        world.keep::<crate::input::Input>().keep::<crate::Quit>();
        world.add_plugin(crate::chance::plugin).add_plugin(crate::target::plugin);
        world.add_plugin(crate::draw::plugin).add_plugin(crate::asset::plugin);
        world.add_plugin(crate::animation::plugin);
        world.add_plugin(crate::light::plugin).add_plugin(crate::particles::plugin);
        world.add_plugin(crate::transform::plugin).add_plugin(crate::view::plugin);
        world.add_plugin(crate::menu::plugin);
        world.add_plugin(crate::constraint::plugin).add_plugin(crate::transition::plugin);
        world.add_plugin(crate::sound::plugin);
        #[cfg(feature = "physics")]
        world.add_plugin(crate::physics::plugin);
        world.add_plugin(crate::tiles::plugin);
        // These come last, since each schedule that is added after `Update` goes before the earlier ones.
        world.add_plugin(crate::time::plugin).add_plugin(crate::action::plugin);
        world.add_plugin(crate::wire::plugin);
        self.saving
            .load(&mut world, |world| self.steps.into_iter().for_each(|step| step(world)))?;
        Ok(Stage::new(self.name, world, self.frame_time_overlay))
    }

    pub(crate) fn setup(mut self, step: impl FnOnce(&mut World) + 'static) -> Self {
        self.steps.push(Box::new(step));
        self
    }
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
