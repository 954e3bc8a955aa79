//! Turning a node, or the screen, to one colour for a moment.

use flipstage_core::Error;
use flipstage_core::draw::{Color, Wash};
use flipstage_core::ecs::{
    Commands, Component, Entity, Event, On, Query, Res, ResMut, World, system,
};
use flipstage_core::tick::MoveCameras;
use flipstage_core::time::{Pace, Time};
use flipstage_core::validate::not_negative;

use super::{ImpactSettings, share_left};

/// Trigger it at a node to turn that and its descendants to a colour, even in the dark, and fade them
/// back. It keeps to the node's [`Pace`], so it holds through a [`HitStop`](super::HitStop).
///
/// A second flash takes the place of the first. Meanwhile the node has a [`Wash`].
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    color: Color,
    seconds: f32,
}

impl Flash {
    /// It starts as strong as the colour is opaque, and is gone after `seconds`.
    pub const fn new(color: Color, seconds: f32) -> Self {
        Self { color, seconds }
    }
}

/// Trigger it to cover the whole screen with a colour that fades. It goes on in a pause.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub struct ScreenFlash(Flash);

impl ScreenFlash {
    /// It starts as opaque as the colour is, and is gone after `seconds`.
    pub const fn new(color: Color, seconds: f32) -> Self {
        Self(Flash::new(color, seconds))
    }
}

/// On a node, or as a resource for the screen.
#[derive(Component, Clone, Copy)]
struct Flashing {
    flash: Flash,
    /// In ticks, or `None` until it has been shown.
    age: Option<f64>,
    /// What the game had there before, and gets back.
    earlier: Option<Wash>,
}

impl Flashing {
    fn new(flash: Flash, running: Option<&Self>, wash: Option<&Wash>) -> Self {
        Self { flash, age: None, earlier: running.map_or(wash.copied(), |it| it.earlier) }
    }

    /// What it shows in this tick, unless it is over.
    fn step(&mut self, time: &Time, speed: f64, strength: f32) -> Option<Wash> {
        let age = *self.age.insert(self.age.map_or(0.0, |age| age + speed));
        let (left, color) = (share_left(time, age, self.flash.seconds), self.flash.color);
        (left > 0.0).then(|| Wash(color.with_alpha(0).lerp(color, left * strength)))
    }
}

pub(super) fn plugin(world: &mut World) {
    world.add_systems(MoveCameras, fade_flashes);
    world.observe(flash_node);
    world.observe(flash_screen);
}

fn flash_node(on: On<'_, Flash>, mut commands: Commands<'_>) -> Result<(), Error> {
    let (flash, node) = (*on, on.entity());
    not_negative("a flash's duration", flash.seconds)?;
    if node == Entity::PLACEHOLDER {
        return Err(Error::invalid(
            "a `Flash` needs a node: use `trigger_at`, or trigger a `ScreenFlash`",
        ));
    }
    // The blow may have despawned it.
    commands.queue(move |world| {
        _ = world.insert(node, Flashing::new(flash, world.get(node), world.get(node)));
    });
    Ok(())
}

fn flash_screen(on: On<'_, ScreenFlash>, mut commands: Commands<'_>) -> Result<(), Error> {
    let ScreenFlash(flash) = *on;
    not_negative("a flash's duration", flash.seconds)?;
    commands.queue(move |world| {
        world.insert_resource(Flashing::new(flash, world.get_res(), world.get_res()));
    });
    Ok(())
}

system!(
    fn fade_flashes(
        mut nodes: Query<(Entity, &mut Flashing, Option<&Pace>)>,
        screen: Option<ResMut<Flashing>>,
        (time, settings): (Res<Time>, Res<ImpactSettings>),
        mut commands: Commands,
    ) {
        for (node, flashing, pace) in &mut nodes {
            let wash = flashing.step(&time, pace.map_or(1.0, Pace::exact_speed), 1.0);
            match wash.or(flashing.earlier) {
                Some(wash) => commands.insert(node, wash),
                None => commands.remove::<Wash>(node),
            }
            if wash.is_none() {
                commands.remove::<Flashing>(node);
            }
        }
        let Some(mut flashing) = screen else { return };
        let wash = flashing.step(&time, 1.0, settings.screen_flash);
        match wash.or(flashing.earlier) {
            Some(wash) => commands.insert_resource(wash),
            None => commands.remove_resource::<Wash>(),
        }
        if wash.is_none() {
            commands.remove_resource::<Flashing>();
        }
    }
);
