//! A game in progress.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::asset::reload::{catch_up, swap_in};
use crate::asset::watch::{Look, refresh};
use crate::draw::raster::Renderer;
use crate::draw::{
    Camera, Collector, Color, DisplayList, Frame, screen_to_world, sketch, undrawable,
};
use crate::ecs::{Entity, World};
use crate::heard::Heard;
use crate::input::{Input, InputEvent, Seat};
use crate::label::label_entries;
use crate::save::{self, Saves};
use crate::time::Time;
use crate::transform::Transform;
use crate::window::{self, Window};
use crate::{Error, Quit};

/// A running game, stepped one tick at a time. A tick reads no clock, file or device.
///
/// A clone is a snapshot: given the same input, it goes on exactly as the original does.
///
/// ```
/// use flipstage::prelude::*;
///
/// let mut stage = Game::new("keys", 8, 8).start(0)?;
/// let before = stage.clone();
/// stage.tick(&[InputEvent::Press(Button::Space)])?;
/// assert!(stage.world().res::<Input>().just_pressed(Button::Space));
/// assert_eq!((before.ticks(), stage.ticks()), (0, 1));
/// # Ok::<(), flipstage::Error>(())
/// ```
pub struct Stage {
    name: String,
    world: World,
    /// These tell of the run, and do not go back when the game does.
    ticks: u64,
    pub(crate) heard: Heard,
    drawing_threads: usize,
    /// Caches only, made on the first frame.
    canvas: Option<Box<Canvas>>,
}

struct Canvas {
    collector: Collector,
    list: DisplayList,
    /// Whether the list is of the world as it is, and whether it has been drawn.
    is_current: bool,
    is_drawn: bool,
    /// The list of the last frame, while later ones are compared with it.
    shown: Option<DisplayList>,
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
        self.outdate();
        let viewer = std::mem::take(&mut self.world.res_mut::<Input>().viewer);
        let outcome = self.step(input).and_then(|()| catch_up(&mut self.world));
        self.world.get_res_mut::<Input>().into_iter().for_each(|it| it.viewer = viewer);
        outcome.map_err(|error| error.within(format_args!("tick {number}")))
    }

    /// Has an online match drawn and heard as on this player's machine, which changes no state. At
    /// first it is player 0.
    pub fn view_as(&mut self, player: Seat) {
        self.world_mut().res_mut::<Input>().viewer = player.0;
    }

    /// How many ticks have run. Replays count from 0, so this is also the number of the next.
    /// Unlike [`Time::ticks`], it does not go back with a [`World::restore`].
    pub fn ticks(&self) -> u64 {
        self.ticks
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
        self.outdate();
        &mut self.world
    }

    /// Reads again the assets that this thread loaded, and swaps in those that have changed, as
    /// the window does. A release build keeps no list of them, so there it does nothing.
    ///
    /// # Errors
    /// If a file no longer loads. Its asset stays as it was, and the others are still swapped.
    pub fn reload_assets(&mut self) -> Result<(), Error> {
        let errors = refresh(Look::AtContent);
        swap_in(self.world_mut())?;
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    /// What the frame shows, with the names of the entities that have one.
    ///
    /// # Errors
    /// If a node or the camera has no finite place.
    pub fn display_list(&self) -> Result<DisplayList, Error> {
        self.labelled_list(false)
    }

    /// The same, with all that the overlays have for a developer, as a window shows it on request.
    ///
    /// # Errors
    /// As [`display_list`](Self::display_list).
    pub fn debug_display_list(&self) -> Result<DisplayList, Error> {
        self.labelled_list(true)
    }

    fn labelled_list(&self, is_debugging: bool) -> Result<DisplayList, Error> {
        let mut list = DisplayList::new(0, 0, Color::BLACK);
        Collector::default().collect_all(&self.world, &mut list, is_debugging)?;
        label_entries(&self.world, &mut list);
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
        let (world, Canvas { list, shown, renderer, frame, is_drawn, .. }) = self.collect(false)?;
        // After an error or a panic, the frame no longer has it.
        let earlier = shown.take();
        let drawn = match &earlier {
            Some(earlier) => renderer.render_changes(earlier, list, frame),
            None => renderer.render(list, frame),
        };
        drawn.map_err(|error| undrawable(world, error))?;
        *shown = earlier;
        *is_drawn = true;
        Ok(frame)
    }

    /// The frame with these nodes at other places, and with another zoom if they are cameras. No system
    /// can tell that they were there.
    #[doc(hidden)]
    pub fn posed_frame(&mut self, poses: &mut [(Entity, Transform, f32)]) -> Result<&Frame, Error> {
        self.swap_poses(poses);
        let draw = || if self.has_new_frame() { self.frame().map(drop) } else { Ok(()) };
        let drawn = catch_unwind(AssertUnwindSafe(draw));
        self.swap_poses(poses);
        drawn.unwrap_or_else(|panic| resume_unwind(panic))?;
        Ok(&self.canvas.as_ref().expect("it has drawn").frame)
    }

    /// Whether the next [frame](Self::frame) may differ from the last. If not, a window need not draw it.
    #[doc(hidden)]
    pub fn has_new_frame(&mut self) -> bool {
        self.collect(true)
            .map_or(true, |(_, it)| !it.is_drawn && it.shown.as_ref() != Some(&it.list))
    }

    /// A hash of what the frame shows, without drawing it.
    #[doc(hidden)]
    pub fn hash_of_looks(&mut self) -> Result<u64, Error> {
        Ok(self.collect(true)?.1.list.looks())
    }

    /// Finds what would go wrong for a player after this tick, and draws and writes nothing. Tests
    /// and headless runs call it after each.
    ///
    /// # Errors
    /// If the [frame](Self::frame) cannot be drawn, or, in the ticks in which a window writes them,
    /// the [saves](Self::saves) cannot be written. Also if a [plugin's check](crate::Declare::add_check) fails.
    pub fn check(&mut self) -> Result<(), Error> {
        let ticks = self.ticks;
        let drawn = self.collect(false).and_then(|(world, Canvas { list, renderer, .. })| {
            renderer.check(list).map_err(|error| undrawable(world, error))
        });
        let checks = &self.world.res::<crate::draw::Painters>().checks;
        let drawn = drawn.and_then(|()| checks.iter().try_for_each(|check| check(&self.world)));
        let saved = || if self.is_time_to_save() { self.checked_saves().map(drop) } else { Ok(()) };
        drawn.and_then(|()| saved()).map_err(|it| it.within(format_args!("after {ticks} ticks")))
    }

    /// The saves that a player would have by now: those that the game started with, and what it
    /// has changed.
    ///
    /// # Errors
    /// If a value fails to serialize, or would not load again.
    pub fn saves(&self) -> Result<Saves, Error> {
        save::current(self.world())
    }

    /// For a test's verdict: it also fails if a slot was ever refused for a fault of the game's.
    #[doc(hidden)]
    pub fn checked_saves(&self) -> Result<Saves, Error> {
        let saves = self.saves()?;
        self.world.get_res::<save::Slots>().map_or(Ok(()), save::Slots::check).map(|()| saves)
    }

    /// Twice a second, since a game may change its data in every tick.
    pub(crate) fn is_time_to_save(&self) -> bool {
        self.ticks.is_multiple_of((self.world.res::<Time>().rate() / 2).max(1).into())
    }

    pub(crate) fn new(name: String, world: World) -> Self {
        Self { name, world, ticks: 0, heard: Heard::default(), drawing_threads: 1, canvas: None }
    }

    fn outdate(&mut self) {
        self.canvas.iter_mut().for_each(|canvas| canvas.is_current = false);
    }

    fn swap_poses(&mut self, poses: &mut [(Entity, Transform, f32)]) {
        self.outdate();
        for (node, place, zoom) in &mut *poses {
            if let Some(own) = self.world.borrow_unseen(*node) {
                std::mem::swap(own, place);
            }
            if let Some(camera) = self.world.borrow_unseen::<Camera>(*node) {
                std::mem::swap(&mut camera.zoom, zoom);
            }
        }
        self.canvas.iter_mut().for_each(|it| it.collector.note_posed(poses.iter().map(|it| it.0)));
    }

    /// Brings the canvas's list up to date.
    fn collect(&mut self, keeps_shown: bool) -> Result<(&World, &mut Canvas), Error> {
        let empty = || DisplayList::new(0, 0, Color::BLACK);
        let canvas = self.canvas.get_or_insert_with(|| {
            Box::new(Canvas {
                collector: Collector::culling(),
                list: empty(),
                is_current: false,
                is_drawn: false,
                shown: None,
                renderer: Renderer::new().threads(self.drawing_threads),
                frame: Frame::default(),
            })
        });
        if !canvas.is_current {
            match (std::mem::take(&mut canvas.is_drawn), keeps_shown) {
                (true, true) => {
                    std::mem::swap(&mut canvas.list, canvas.shown.get_or_insert_with(empty))
                }
                (true, false) => canvas.shown = None,
                (false, _) => {}
            }
            canvas.collector.collect_all(&self.world, &mut canvas.list, false)?;
            canvas.is_current = true;
        }
        Ok((&self.world, canvas))
    }

    fn step(&mut self, input: &[InputEvent]) -> Result<(), Error> {
        let screen_to_world = screen_to_world(&self.world)?;
        self.world.res_mut::<Input>().begin_tick(input, screen_to_world)?;
        window::begin_tick(&mut self.world, input);
        crate::pointer::look_through_cameras(&mut self.world)?;
        self.world.res_mut::<Time>().advance();
        self.ticks += 1;
        sketch::wipe(&mut self.world);
        self.world.update()?;
        self.heard.listen(&self.world);
        self.world.res::<Window>().check()
    }
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), world: self.world.clone(), canvas: None, ..*self }
    }

    /// Keeps what it has cached for drawing.
    fn clone_from(&mut self, source: &Self) {
        let (canvas, drawing_threads) = (self.canvas.take(), self.drawing_threads);
        *self = Self { canvas, drawing_threads, ..source.clone() };
        self.outdate();
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Stage");
        fields.field("name", &self.name).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
