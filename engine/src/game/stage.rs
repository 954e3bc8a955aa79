//! A game in progress.

use std::fmt;

use crate::asset::{self, Look};
use crate::draw::raster::Renderer;
use crate::draw::{Collector, Color, DisplayList, Frame, MoveCameras, screen_to_world};
use crate::ecs::{Entity, Name, World};
use crate::input::{Input, InputEvent};
use crate::menu::ArrangeMenus;
use crate::particles::StepParticles;
use crate::time::Time;
use crate::transform::UpdateTransforms;
use crate::view::UpdateViews;
use crate::{Error, ErrorKind, Quit};

/// A running game, stepped one tick at a time. A tick reads no clock, file or device.
///
/// A clone is a snapshot: given the same input, it goes on exactly as the original does.
pub struct Stage {
    name: String,
    world: World,
    drawing_threads: usize,
    /// What the game asked of a window. It is no part of the state.
    pub(crate) frame_time_overlay: Option<bool>,
    /// Caches only, made on the first frame.
    canvas: Option<Box<Canvas>>,
}

struct Canvas {
    collector: Collector,
    list: DisplayList,
    renderer: Renderer,
    frame: Frame,
}

impl Stage {
    /// Runs one tick with this input.
    ///
    /// # Errors
    /// The first failure of a system, an observer or the engine's own checks, with the tick's
    /// number. The rest of that tick is not run.
    pub fn tick(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        let number = self.ticks();
        (self.step(input).and_then(|()| asset::catch_up(&mut self.world)))
            .map_err(|error| error.within(format_args!("tick {number}")))
    }

    /// How many ticks have run. Replays count from 0, so this is also the number of the next.
    pub fn ticks(&self) -> u64 {
        self.world.res::<Time>().ticks()
    }

    /// Whether the game has asked to [`Quit`].
    pub fn has_quit(&self) -> bool {
        self.world.get_res::<Quit>().is_some()
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game's world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for a test to arrange. A replay knows nothing of such changes.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Reads again the assets that this thread loaded, and swaps in those that have changed, as
    /// the window does. A release build keeps no list of them, so there it does nothing.
    ///
    /// # Errors
    /// If a file no longer loads. Its asset stays as it was, and the others are still swapped.
    pub fn reload_assets(&mut self) -> Result<(), Error> {
        let errors = asset::refresh(Look::AtContent);
        asset::apply(&mut self.world)?;
        errors.into_iter().next().map_or(Ok(()), |error| Err(error.into()))
    }

    /// What the frame shows, with the names of the entities that have one.
    ///
    /// # Errors
    /// If a node or the camera has no finite place.
    pub fn display_list(&self) -> Result<DisplayList, Error> {
        let mut list = DisplayList::new(0, 0, Color::BLACK);
        Collector::default().collect(&self.world, &mut list)?;
        #[cfg(feature = "physics")]
        crate::physics::PhysicsOverlay::draw_own(&self.world, &mut list)?;
        let owners: Vec<Entity> =
            list.entries().iter().filter_map(|entry| Entity::from_bits(entry.owner)).collect();
        for owner in owners {
            list.set_label(
                owner.to_bits(),
                self.world.get::<Name>(owner).map_or_else(|| owner.to_string(), Name::to_string),
            );
        }
        Ok(list)
    }

    /// Lets up to this many threads draw a large [frame](Self::frame), which changes no pixel. At
    /// first it is one. The window uses one for each core, up to eight.
    pub fn set_drawing_threads(&mut self, count: usize) {
        if count != self.drawing_threads {
            (self.drawing_threads, self.canvas) = (count, None);
        }
    }

    /// Draws the world as it is now. Drawing changes no state.
    ///
    /// # Errors
    /// If something cannot be drawn. The message names its entity.
    pub fn frame(&mut self) -> Result<&Frame, Error> {
        let Canvas { collector, list, renderer, frame } =
            &mut **self.canvas.get_or_insert_with(|| {
                let list = DisplayList::new(0, 0, Color::BLACK);
                Box::new(Canvas {
                    collector: Collector::default(),
                    list,
                    renderer: Renderer::new().threads(self.drawing_threads),
                    frame: Frame::default(),
                })
            });
        collector.collect(&self.world, list)?;
        #[cfg(feature = "physics")]
        crate::physics::PhysicsOverlay::draw_own(&self.world, list)?;
        renderer.render(list, frame).map_err(|error| {
            let owner = error.owner().and_then(Entity::from_bits);
            let culprit =
                owner.map_or("the frame".into(), |owner| self.world.names().describe(owner));
            Error::new(ErrorKind::Invalid, format!("cannot draw {culprit}: {error}"))
        })?;
        Ok(frame)
    }

    pub(super) fn start(name: String, mut world: World) -> Result<Self, Error> {
        world
            .start()
            .and_then(|()| world.run_schedule(UpdateViews))
            .and_then(|()| world.run_schedule(ArrangeMenus))
            .and_then(|()| world.run_schedule(StepParticles))
            .and_then(|()| world.run_schedule(MoveCameras))
            .and_then(|()| world.run_schedule(UpdateTransforms))
            .map_err(|error| error.within("start-up"))?;
        Ok(Self { name, world, drawing_threads: 1, frame_time_overlay: None, canvas: None })
    }

    fn step(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        let screen_to_world = screen_to_world(&self.world)?;
        self.world.res_mut::<Input>().begin_tick(input, screen_to_world)?;
        self.world.res_mut::<Time>().advance();
        self.world.update()?;
        self.world.run_schedule(UpdateTransforms)
    }
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            world: self.world.clone(),
            drawing_threads: self.drawing_threads,
            frame_time_overlay: self.frame_time_overlay,
            canvas: None,
        }
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Stage");
        fields.field("name", &self.name).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
