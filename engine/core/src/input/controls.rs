//! A game's own names for what the player does, and the bindings behind them.

use super::devices::Devices;
use super::gauge::Gauge;
use super::{Binding, Feed, Input, InputEvent, PadEvent, Part, Seat, Source};
use crate::ecs::{Add, Commands, Component, Entity, On, Restored, Schedule, World};
use crate::math::Vec2;
use crate::state::State;

/// A control goes down at the first value and up below the second, so a trembling stick presses once.
const PRESS_AT: f32 = 0.5;
const RELEASE_BELOW: f32 = 0.4;

/// What names a control: usually an enum with `#[derive(State, Clone, PartialEq)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot name a control",
    note = "add `#[derive(State, Clone, PartialEq)]` to it"
)]
pub trait Control: State + Clone + PartialEq + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<C: State + Clone + PartialEq + Send + Sync + 'static> Control for C {}

/// The bindings of the controls `C`, and their state in this tick. Add it as a resource, or as a
/// component of each player. The engine brings it up to date at the start of each tick.
///
/// ```
/// use flipstage::prelude::*;
///
/// #[derive(State, Clone, PartialEq)]
/// enum Hero {
///     Run,
///     Jump,
/// }
///
/// let controls = Controls::new()
///     .bind(Hero::Run, Binding::pair(Button::Left, Button::Right))
///     .bind(Hero::Run, PadAxis::LeftStickX)
///     .bind(Hero::Jump, Button::Space)
///     .bind(Hero::Jump, PadButton::South);
/// let mut stage = Game::new("hero", 8, 8).resource(controls).start(0)?;
/// stage.tick(&[InputEvent::Press(Button::Left), InputEvent::Press(Button::Space)])?;
///
/// let controls = stage.world().res::<Controls<Hero>>();
/// assert_eq!(controls.value(Hero::Run), -1.0);
/// assert!(controls.just_pressed(Hero::Jump));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(on_add = enlist::<C>)]
pub struct Controls<C: Control> {
    /// In the order they were first bound.
    entries: Vec<Entry<C>>,
    pad: Option<u8>,
    dead_zone: f32,
    /// Whether they work the menus, and so hear what those keep from the game.
    is_for_menus: bool,
}

#[derive(State, Clone, Debug)]
struct Entry<C> {
    control: C,
    bindings: Vec<Binding>,
    /// That of a stick or a button on the screen, which is no choice of the player's.
    on_screen: Option<Binding>,
    reading: Reading,
}

#[derive(State, Clone, Copy, Debug, Default)]
struct Reading {
    vector: Vec2,
    is_held: bool,
    went_down: bool,
    went_up: bool,
}

impl<C: Control> Controls<C> {
    /// No bindings yet, for every gamepad, with a dead zone of 0.2.
    pub fn new() -> Self {
        Self { entries: Vec::new(), pad: None, dead_zone: 0.2, is_for_menus: false }
    }

    /// Adds a binding to those of a control.
    #[must_use]
    pub fn bind(mut self, control: C, binding: impl Into<Binding>) -> Self {
        self.bindings_mut(control).push(binding.into());
        self
    }

    /// Listens to the gamepad with this number, and to no other.
    #[must_use]
    pub fn pad(mut self, number: u8) -> Self {
        self.set_pad(Some(number));
        self
    }

    /// Sets how far a stick or trigger moves before it counts.
    ///
    /// # Panics
    /// Unless it is zero or more, and less than 1.
    #[must_use]
    #[track_caller]
    pub fn dead_zone(mut self, dead_zone: f32) -> Self {
        self.set_dead_zone(dead_zone);
        self
    }

    /// Whether the control is down: its value is half or more, either way. One that went down and
    /// up again within this tick counts.
    pub fn pressed(&self, control: C) -> bool {
        let reading = self.reading(&control);
        reading.is_held || reading.went_down
    }

    /// Whether the control went down in this tick.
    pub fn just_pressed(&self, control: C) -> bool {
        self.reading(&control).went_down
    }

    /// Whether the control came up in this tick.
    pub fn just_released(&self, control: C) -> bool {
        self.reading(&control).went_up
    }

    /// The control as an axis, from -1 to 1. This is the x of its [`vector`](Self::vector).
    pub fn value(&self, control: C) -> f32 {
        self.vector(control).x
    }

    /// The sum of the control's bindings, with y up and a length of at most 1.
    pub fn vector(&self, control: C) -> Vec2 {
        self.reading(&control).vector
    }

    /// Each control that was ever bound, and its bindings.
    pub fn iter(&self) -> impl Iterator<Item = (&C, &[Binding])> {
        self.entries.iter().map(|entry| (&entry.control, &entry.bindings[..]))
    }

    /// What the control is bound to.
    pub fn bindings(&self, control: C) -> &[Binding] {
        self.entry(&control).map_or(&[], |entry| &entry.bindings)
    }

    /// The control's bindings, to change from the next tick on. A button that is down when it is
    /// bound holds the control, but does not count as just pressed.
    pub fn bindings_mut(&mut self, control: C) -> &mut Vec<Binding> {
        &mut self.entry_mut(control).bindings
    }

    /// The binding of the control's stick or button on the screen. It counts beside the others, but is
    /// not among [`bindings`](Self::bindings), so it is neither shown, rebound nor saved.
    pub fn on_screen(&self, control: C) -> Option<Binding> {
        self.entry(&control)?.on_screen
    }

    /// Sets or removes the control's [`on_screen`](Self::on_screen) binding.
    pub fn set_on_screen(&mut self, control: C, binding: Option<Binding>) {
        self.entry_mut(control).on_screen = binding;
    }

    /// Listens to one gamepad from the next tick on, or to all.
    pub fn set_pad(&mut self, number: Option<u8>) {
        self.pad = number;
    }

    /// Changes the [`dead_zone`](Self::dead_zone), and panics as that does.
    #[track_caller]
    pub fn set_dead_zone(&mut self, dead_zone: f32) {
        assert!(
            (0.0..1.0).contains(&dead_zone),
            "the dead zone is {dead_zone}, but must be zero or more, and less than 1"
        );
        self.dead_zone = dead_zone;
    }

    /// Has it read the [real](Input::real) devices, with what an interface has taken of them.
    pub fn give_to_menus(&mut self) {
        self.is_for_menus = true;
    }

    /// The controls that a key, a button or a stick is bound to.
    pub fn moved_by(&self, part: Part) -> impl Iterator<Item = &C> {
        let is_moved = move |it: &Binding| it.sources().any(|source| part.moves(source, self.pad));
        self.iter().filter(move |(_, all)| all.iter().any(is_moved)).map(|(control, _)| control)
    }

    /// Takes in a tick's input, and tells `on_press` of each press with the index of its event.
    pub fn read(&mut self, input: &Feed, mut on_press: impl FnMut(usize, &C)) {
        let (pad, dead_zone) = (self.pad, self.dead_zone);
        let sticks = &Vec::from_iter(self.entries.iter().filter_map(|it| match it.on_screen? {
            Binding::TouchStick(area, _) => Some(area),
            _ => None,
        }));
        let total = |devices: &Devices, entry: &Entry<C>| {
            Gauge { devices, pad, dead_zone, sticks }
                .total(&entry.bindings, entry.on_screen.as_ref())
        };
        for entry in &mut self.entries {
            let (vector, is_held) = (total(&input.before, entry), entry.reading.is_held);
            entry.reading = Reading { vector, is_held, ..Reading::default() };
            entry.reading.follow(vector);
        }
        if input.events.is_empty() {
            return;
        }
        let (mut devices, mut with_taps) = (input.before.clone(), input.now.clone());
        for (index, event) in input.events.iter().enumerate() {
            devices.apply(*event, drop);
            if let InputEvent::Press(_)
            | InputEvent::Touch(..)
            | InputEvent::Pad(_, PadEvent::Press(_)) = event
            {
                with_taps.apply(*event, drop);
            }
            for entry in &mut self.entries {
                let vector = total(&devices, entry);
                if entry.reading.follow(vector) && !input.stale.contains(&index) {
                    entry.reading.went_down = true;
                    on_press(index, &entry.control);
                }
            }
        }
        for entry in &mut self.entries {
            entry.reading.vector = total(&with_taps, entry);
        }
    }

    fn entry_mut(&mut self, control: C) -> &mut Entry<C> {
        let known = self.entries.iter().position(|entry| entry.control == control);
        let index = known.unwrap_or_else(|| {
            let reading = Reading::default();
            self.entries.push(Entry { control, bindings: Vec::new(), on_screen: None, reading });
            self.entries.len() - 1
        });
        &mut self.entries[index]
    }

    fn entry(&self, control: &C) -> Option<&Entry<C>> {
        self.entries.iter().find(|entry| entry.control == *control)
    }

    fn reading(&self, control: &C) -> Reading {
        self.entry(control).map(|entry| entry.reading).unwrap_or_default()
    }
}

impl<C: Control> Default for Controls<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Entry<C> {
    fn all_bindings(&self) -> impl Iterator<Item = Binding> {
        self.bindings.iter().copied().chain(self.on_screen)
    }
}

impl Reading {
    /// Returns whether the control goes down.
    fn follow(&mut self, vector: Vec2) -> bool {
        let was_held = self.is_held;
        self.is_held = vector.length() >= if was_held { RELEASE_BELOW } else { PRESS_AT };
        self.went_up |= was_held && !self.is_held;
        self.is_held && !was_held
    }
}

/// The schedule with a system for each type of control that the world has seen.
#[derive(State)]
struct ReadControls;

impl Schedule for ReadControls {}

/// The system of `First` that brings every [`Controls`] up to date. An interface that
/// [takes input](Input::share) runs before it.
pub fn read_controls(world: &mut World) -> Result<(), crate::Error> {
    world.run_schedule(ReadControls)
}

/// For each type of control, whether a finger at a point of the screen works one.
#[derive(Component, Clone, Default)]
pub(super) struct TouchAreas(#[state(skip)] Vec<fn(&World, Vec2) -> bool>);

/// Whether a finger that comes down at this point of the screen works a control.
pub(crate) fn is_touch_bound(world: &World, point: Vec2) -> bool {
    world.res::<TouchAreas>().0.iter().any(|is_bound| is_bound(world, point))
}

fn is_bound<C: Control>(world: &World, point: Vec2) -> bool {
    let all = world.get_res().into_iter().chain(world.query::<&Controls<C>>());
    let bindings = all.flat_map(|controls| &controls.entries).flat_map(Entry::all_bindings);
    let is_there = |source| matches!(source, Source::Touch(area) if area.contains(point));
    bindings.flat_map(Binding::sources).any(is_there)
}

fn enlist<C: Control>(_: On<'_, Add<Controls<C>>>, mut commands: Commands<'_>) {
    commands.queue(|world| {
        if !world.has_systems(read::<C>) {
            world.add_systems(ReadControls, read::<C>).observe(read_afresh::<C>);
            world.res_mut::<TouchAreas>().0.push(is_bound::<C>);
        }
    });
}

/// The controls of a snapshot tell of the tick in which that was taken.
fn read_afresh<C: Control>(_: On<'_, Restored>, mut commands: Commands<'_>) {
    commands.queue(|world| {
        let forget = |controls: &mut Controls<C>| {
            controls.entries.iter_mut().for_each(|entry| entry.reading = Reading::default());
        };
        world.get_res_mut().into_iter().for_each(forget);
        world.query_mut::<&mut Controls<C>>().into_iter().for_each(forget);
        read::<C>(world);
    });
}

fn read<C: Control>(world: &mut World) {
    // Nothing else runs until it is back.
    let input = std::mem::take(world.res_mut::<Input>());
    let update = |controls: &mut Controls<C>, input: &Input| {
        controls.read(if controls.is_for_menus { &input.real } else { &input.game }, |_, _| {});
    };
    let mut players = Vec::new();
    if input.is_online() {
        let all = world.query::<(Entity, &Controls<C>)>();
        players.extend(all.into_iter().map(|(node, _)| Seat::of(world, node)));
    }
    world.get_res_mut::<Controls<C>>().into_iter().for_each(|it| update(it, &input));
    let mut players = players.into_iter();
    for controls in world.query_mut::<&mut Controls<C>>() {
        update(controls, players.next().flatten().map_or(&input, |it| input.player(it)));
    }
    *world.res_mut() = input;
}
