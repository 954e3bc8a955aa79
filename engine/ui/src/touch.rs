//! A stick and buttons on the screen, for players who have only their fingers.

use flipstage_core::draw::{Bounds, Color, Easel, Hud, NodeKind, Screen, Shape, Text};
use flipstage_core::ecs::{Add, Commands, Component, Entity, First, IntoSystems, On, With, World};
use flipstage_core::input::{
    Binding, Control, Controls, Input, InputEvent, PadEvent, Seat, Source, read_controls,
};
use flipstage_core::math::{Affine2, Vec2, vec2};
use flipstage_core::state::State;
use flipstage_core::transform::Transform;
use flipstage_core::window::Window;
use flipstage_core::{Declare, Error};

/// The radius of a button, as a part of the screen's shorter side. Other lengths count in these.
const RADIUS: f32 = 0.085;

/// How far a finger pushes a stick.
const REACH: f32 = 1.4;

/// Shows sticks and buttons that work the [`Controls`] of `C`: the resource, or else those of the
/// earliest entity that has any. Online, they work those of each [`Seat`], for that player.
///
/// They appear on a touchscreen. They go when a key or a gamepad is used, until the next touch, and
/// while a modal menu is open.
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
/// let game = Game::new("hop", 320, 180)
///     .resource(Controls::new().bind(Hero::Jump, Button::Space))
///     .spawn(TouchControls::new().stick(Hero::Run).button(Hero::Jump, "A"));
///
/// let mut stage = game.start(0)?;
/// stage.tick(&[InputEvent::Touch(0, vec2(130.0, -60.0))])?;
/// assert!(stage.world().res::<Controls<Hero>>().just_pressed(Hero::Jump));
/// # Ok::<(), flipstage::Error>(())
/// ```
#[derive(Component, Clone, Debug)]
#[component(on_add = enlist::<C>)]
#[require(Hud, Transform)]
pub struct TouchControls<C: Control> {
    sticks: Vec<C>,
    buttons: Vec<(C, String)>,
    color: Color,
}

/// What the game's [`TouchControls`] of `C` share, and what outlasts them.
#[derive(Component, Clone, PartialEq)]
struct Bound<C: Control> {
    is_touched: Touched,
    parts: Vec<Part<C>>,
}

/// Whether each player used the screen last, rather than keys or a gamepad. `None` before either.
type Touched = [Option<bool>; Seat::MOST as usize];

#[derive(State, Clone, PartialEq)]
struct Part<C> {
    control: C,
    center: Vec2,
    binding: Binding,
}

/// The centre of a stick or a button, and its binding.
type Spot = (Vec2, Binding);

impl<C: Control> TouchControls<C> {
    /// With no stick or button yet.
    pub fn new() -> Self {
        Self { sticks: Vec::new(), buttons: Vec::new(), color: Color::WHITE }
    }

    /// Adds a stick: the first at the lower left, and the second at the lower right. It moves to
    /// where a finger comes down near it.
    ///
    /// # Panics
    /// If there are two already.
    #[must_use]
    #[track_caller]
    pub fn stick(mut self, control: C) -> Self {
        assert!(self.sticks.len() < 2, "there is room for two sticks on the screen");
        self.sticks.push(control);
        self
    }

    /// Adds a button with a short label. They go from the lower right, two to a row.
    #[must_use]
    pub fn button(mut self, control: C, label: impl Into<String>) -> Self {
        self.buttons.push((control, label.into()));
        self
    }

    /// Draws them in this colour, in place of white.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    fn spots(&self, screen: Vec2) -> Vec<Spot> {
        spots(self.sticks.len(), self.buttons.len(), screen)
    }
}

impl<C: Control> Default for TouchControls<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Control> NodeKind for TouchControls<C> {
    fn draw(&self, easel: &mut Easel<'_>) -> Result<(), Error> {
        let world = easel.world();
        let (input, screen) = (world.res::<Input>(), world.res::<Screen>().size());
        let (viewer, bound) = (input.viewer(), world.get_res::<Bound<C>>());
        let is_touched = bound.and_then(|it| *it.is_touched.get(usize::from(viewer.0))?);
        let has_touchscreen = world.res::<Window>().has_touchscreen() && !input.is_online();
        if input.is_modal() || !is_touched.unwrap_or(has_touchscreen) {
            return Ok(());
        }
        let (radius, space) = (screen.min_element() * RADIUS, easel.space());
        let at = |point: Vec2| space * Affine2::from_translation(point);
        let disc = |size: f32, is_held: bool| {
            let fill =
                if is_held { self.color.with_alpha(130) } else { Color::BLACK.with_alpha(70) };
            Shape::circle(size * radius)
                .fill(fill)
                .stroke(self.color.with_alpha(170), radius / 12.0)
        };
        let mut labels = self.buttons.iter().map(|(_, label)| label);
        let spots = self.spots(screen);
        let is_free = |start: Vec2| {
            !spots
                .iter()
                .any(|it| matches!(it.1, Binding::TouchStick(area, _) if area.contains(start)))
        };
        for &(center, binding) in &spots {
            let mut fingers = input.player(viewer).real().now.fingers.values();
            match binding {
                Binding::TouchStick(area, reach) => {
                    let finger = fingers.find(|it| area.contains(it.start));
                    let (base, tip) = finger.map_or((center, center), |it| (it.start, it.position));
                    easel.shape(at(base), &disc(REACH + 0.3, false));
                    easel.shape(at(base + (tip - base).clamp_length_max(reach)), &disc(0.8, true));
                }
                Binding::Single(Source::Touch(area)) => {
                    easel.shape(
                        at(center),
                        &disc(
                            1.0,
                            fingers.any(|it| area.contains(it.position) && is_free(it.start)),
                        ),
                    );
                    let label = labels.next().map_or("", String::as_str);
                    let size = radius * (2.8 / label.chars().count().max(3) as f32);
                    easel.text(at(center), &Text::new(label).size(size).color(self.color));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn hit_area(&self, _: &mut Easel<'_>) -> Result<(), Error> {
        Ok(())
    }
}

fn enlist<C: Control>(_: On<'_, Add<TouchControls<C>>>, mut commands: Commands<'_>) {
    commands.queue(|world| {
        if world.get_res::<Bound<C>>().is_none() {
            world.insert_resource(Bound::<C> { is_touched: Default::default(), parts: Vec::new() });
            world.add_systems(First, bind::<C>.before(read_controls));
            world.add_node_kind::<TouchControls<C>>();
        }
    });
}

fn bind<C: Control>(world: &mut World) {
    let (screen, earlier) = (world.res::<Screen>().size(), world.res::<Bound<C>>());
    let mut now = Bound { is_touched: is_touched(world, earlier.is_touched), parts: Vec::new() };
    let all = world.query::<(Entity, &TouchControls<C>)>().into_iter();
    for (_, own) in all.filter(|(entity, _)| crate::tree::is_shown(world, *entity)) {
        let controls = own.sticks.iter().chain(own.buttons.iter().map(|it| &it.0));
        for (control, (center, binding)) in controls.zip(own.spots(screen)) {
            now.parts.push(Part { control: control.clone(), center, binding });
        }
    }
    let entities = Vec::from_iter(world.query_filtered::<Entity, With<Controls<C>>>());
    let holders = holders(world, entities, world.get_res::<Controls<C>>().is_some());
    let is_bound = |holder: &Option<Entity>| {
        let controls = holder.map_or_else(|| world.get_res::<Controls<C>>(), |it| world.get(it));
        controls.is_none_or(|own| {
            now.parts.iter().all(|it| own.on_screen(it.control.clone()).is_some())
        })
    };
    if now == *earlier && holders.iter().all(is_bound) {
        return;
    }
    let earlier = earlier.clone();
    for holder in holders {
        let controls = match holder {
            Some(entity) => world.get_mut::<Controls<C>>(entity),
            None => world.get_res_mut::<Controls<C>>(),
        };
        let Some(controls) = controls else { continue };
        earlier.parts.iter().for_each(|it| controls.set_on_screen(it.control.clone(), None));
        now.parts
            .iter()
            .for_each(|it| controls.set_on_screen(it.control.clone(), Some(it.binding)));
    }
    world.insert_resource(now);
}

/// The sticks first.
fn spots(sticks: usize, buttons: usize, screen: Vec2) -> Vec<Spot> {
    let (corner, radius) = (screen / 2.0, screen.min_element() * RADIUS);
    let stick = |side: f32| {
        let mirror = |point: Vec2| vec2(side * point.x, -point.y);
        // The area goes on over any bars around the frame, where a thumb hides nothing.
        let [inner, outer] = [corner - 5.0 * radius, corner * 8.0].map(mirror);
        let area = Bounds::new(inner.min(outer), inner.max(outer));
        (mirror(corner - 2.4 * radius), Binding::TouchStick(area, REACH * radius))
    };
    let lowest = if sticks > 1 { 6.4 } else { 1.7 };
    let button = |index: usize| {
        let offset = vec2(-1.7 - 2.6 * (index % 2) as f32, lowest + 2.6 * (index / 2) as f32);
        let center = vec2(corner.x, -corner.y) + offset * radius;
        (center, Bounds::new(center - 1.3 * radius, center + 1.3 * radius).into())
    };
    [-1.0, 1.0].into_iter().take(sticks).map(stick).chain((0..buttons).map(button)).collect()
}

fn is_touched(world: &World, earlier: Touched) -> Touched {
    let input = world.res::<Input>();
    let is_touch = |event: &InputEvent| match event {
        InputEvent::Touch(..) => Some(true),
        InputEvent::Touchscreen if input.is_online() => Some(true),
        InputEvent::Press(_) | InputEvent::Pad(_, PadEvent::Press(_)) => Some(false),
        _ => None,
    };
    std::array::from_fn(|player| {
        let events = &input.player(Seat(player as u8)).real().events;
        events.iter().rev().find_map(is_touch).or(earlier[player])
    })
}

/// Which of the entities that have controls get the bindings. `None` stands for the resource.
fn holders(world: &World, entities: Vec<Entity>, has_resource: bool) -> Vec<Option<Entity>> {
    let is_online = world.res::<Input>().is_online();
    let is_owned = |it: &Entity| is_online && Seat::of(world, *it).is_some();
    let mut holders = Vec::from_iter(entities.iter().copied().filter(is_owned).map(Some));
    if holders.is_empty() {
        let first = entities.into_iter().min_by_key(|entity| world.spawn_order(*entity));
        holders.push(first.filter(|_| !has_resource));
    }
    holders
}
