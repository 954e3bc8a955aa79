//! A game that is being declared.

use crate::draw::{Screen, raster};
use crate::ecs::{Rng, World};
use crate::input::Input;
use crate::math::UVec2;
use crate::replay::Replay;
use crate::save::{self, Saves};
use crate::time::Time;
use crate::{Error, Quit, Stage, asset, chance, draw, input, target, tick, time, transform, view};

/// The most ticks in a second.
const HIGHEST_RATE: u32 = 1_000;

/// A world with the core's parts in it, to which plugins and a game add theirs before it starts.
#[derive(Clone)]
pub struct Setup {
    name: String,
    world: World,
    /// The seed, if the world is declared without it.
    late_seed: Option<u64>,
}

impl Setup {
    /// For frames of this size, and so many ticks a second.
    ///
    /// # Errors
    /// If either is beyond the limits.
    pub fn new(name: String, size: UVec2, rate: u32, seed: u64) -> Result<Self, Error> {
        let refuse = |error: Error| error.within(format_args!("game {name:?}"));
        raster::check_size(size.x, size.y)
            .map_err(|error| refuse(error.within("the frame cannot be made")))?;
        if !(1..=HIGHEST_RATE).contains(&rate) {
            let rule = format!("the tick rate is {rate}, but must be from 1 to {HIGHEST_RATE}");
            return Err(refuse(Error::invalid(rule)));
        }
        let mut world = World::with_seed(seed);
        world.set_update_order(tick::ORDER).insert_resource(Time::new(rate));
        world.insert_resource(Screen::new(size)).insert_resource(Rng::new(seed));
        world.add_plugin(input::plugin).add_plugin(chance::plugin).add_plugin(target::plugin);
        world.add_plugin(draw::plugin).add_plugin(asset::plugin).add_plugin(transform::plugin);
        world.add_plugin(view::plugin).add_plugin(time::plugin).add_plugin(save::plugin);
        world.add_plugin(crate::window::plugin).add_plugin(crate::pointer::plugin);
        world.keep::<Input>().keep::<Quit>();
        Ok(Self { name, world, late_seed: None })
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The seed that it will start with.
    pub fn seed(&self) -> u64 {
        self.late_seed.unwrap_or(self.world.seed())
    }

    /// A replay without a tick, which starts the game as this will.
    pub fn replay(&self) -> Replay {
        Replay::starting(self.name(), self.seed(), &self.world)
    }

    /// Has a game that was declared with the seed 0 start with this one. A guest learns a match's seed
    /// only when its game is declared already.
    pub fn seed_late(&mut self, seed: u64) {
        self.late_seed = Some(seed);
    }

    /// The world so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to add to.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Has the game start from these saves, which replace any of the same name.
    pub fn give_saves(&mut self, saves: Saves) {
        self.world.res_mut::<save::Plan>().give(saves);
    }

    /// Whether the game is to use the player's own saves: it declares some, and was given none.
    pub fn wants_storage(&self) -> bool {
        self.world.res::<save::Plan>().wants_storage()
    }

    /// The crate that declares the first of the saves.
    pub fn saving_crate(&self) -> &str {
        self.world.res::<save::Plan>().crate_name()
    }

    /// Loads the saves, and runs start-up.
    ///
    /// # Errors
    /// If a save cannot be loaded, or start-up fails.
    pub fn start(self) -> Result<Stage, Error> {
        let Self { name, mut world, late_seed } = self;
        late_seed.into_iter().for_each(|seed| chance::reseed(&mut world, seed));
        save::load(&mut world)?;
        (world.start())
            .and_then(|()| tick::AFTER_START_UP.iter().try_for_each(|it| world.run_schedule(*it)))
            .map_err(|error| error.within("start-up"))?;
        Ok(Stage::new(name, world))
    }
}
