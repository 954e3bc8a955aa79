//! Slowing, hastening and pausing a part of the tree.

use super::timer::pace_timers;
use super::{Seconds, Timer};
use crate::ecs::{
    Added, Changed, Component, Entity, On, Or, Parent, Query, QueryFilter, Remove, ResMut, Stored,
    Update, With, Without, World, system,
};
use crate::tick::UpdatePaces;
use crate::validate::blame;
use crate::{Error, ErrorKind};

/// How fast time passes for a node's actions, wires, timer, body and particles. It multiplies that of
/// each descendant.
///
/// It must be finite, and zero or more.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Speed(pub f32);

impl Default for Speed {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Stops time for a node and its descendants until it is removed. They are still drawn.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Paused;

/// The resource that holds every node at a speed of zero while it is there, as a hit-stop does.
#[derive(Component, Clone, Copy, Debug)]
pub struct Freeze(#[state(skip)] fn(&World, Entity) -> bool);

impl Freeze {
    /// Spares the nodes for which `goes_on` holds, and their descendants.
    pub const fn except(goes_on: fn(&World, Entity) -> bool) -> Self {
        Self(goes_on)
    }
}

/// What the [`Speed`] and [`Paused`] of a node and its ancestors come to.
///
/// The engine works it out before `Update`, and before and after actions. A node whose time passes
/// normally has none.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn spin(transform: &mut Transform, pace: Option<&Pace>, time: Res<Time>) {
///         transform.rotation += time.delta() * pace.map_or(1.0, Pace::speed);
///     }
/// );
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    speed: f32,
    is_paused: bool,
    is_frozen: bool,
}

impl Pace {
    /// The product of the speeds from the root down, or zero while paused or frozen.
    pub fn speed(&self) -> f32 {
        if self.is_frozen { 0.0 } else { self.speed }
    }

    /// Whether a [`Freeze`] holds the node.
    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// Whether the node or an ancestor is [`Paused`].
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The speed as the fraction that its author meant.
    pub fn exact_speed(&self) -> f64 {
        match self.speed() {
            1.0 => 1.0,
            other => Seconds::try_new(other).map_or(0.0, Seconds::as_f64),
        }
    }

    /// The pace that the engine last worked out for the entity.
    pub fn of(world: &World, entity: Entity) -> Self {
        world.get(entity).copied().unwrap_or_default()
    }

    /// The pace of a child, by its own components as they are now.
    pub fn of_child(self, world: &World, child: Entity) -> Result<Self, Error> {
        let own = world.get::<Speed>(child).map_or(1.0, |speed| speed.0);
        let is_paused = self.is_paused || world.get::<Paused>(child).is_some();
        if !(own >= 0.0 && (own * self.speed).is_finite()) {
            let message = format!(
                "its speed is {own} under an inherited {}, but must be finite, and zero or more",
                self.speed
            );
            let error = Error::new(ErrorKind::Invalid, message);
            return Err(blame(world.names(), child, error));
        }
        let is_frozen =
            self.is_frozen && world.get_res().is_some_and(|Freeze(goes_on)| !goes_on(world, child));
        Ok(Self { speed: if is_paused { 0.0 } else { own * self.speed }, is_paused, is_frozen })
    }

    /// The pace that the entity's parent passes down.
    pub fn above(world: &World, entity: Entity) -> Self {
        let of_root = || Self { is_frozen: world.get_res::<Freeze>().is_some(), ..Self::default() };
        world.parent(entity).map_or_else(of_root, |parent| Self::of(world, parent))
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false, is_frozen: false }
    }
}

/// Add it after the plugins whose schedules follow `Update`, so that this one comes before them.
pub(crate) fn plugin(world: &mut World) {
    world.insert_resource(Unsettled::default());
    world.add_systems(UpdatePaces, (find_changes, settle, pace_timers));
    world.add_systems(Update, update_paces);
    world.observe(note_loss::<Speed, ()>);
    world.observe(note_loss::<Paused, ()>);
    world.observe(note_loss::<Parent, With<Pace>>);
}

/// The first system of `Update`, so that the others heed a pause from its first tick.
fn update_paces(world: &mut World) -> Result<(), Error> {
    world.run_schedule(UpdatePaces)
}

/// The nodes whose pace may be out of date, and whether the others are frozen.
#[derive(Component, Clone, Default)]
struct Unsettled(Vec<Entity>, bool);

fn note_loss<T: Stored, F: QueryFilter>(
    on: On<'_, Remove<T>, F>,
    mut unsettled: ResMut<'_, Unsettled>,
) {
    unsettled.0.push(on.entity());
}

system!(
    fn find_changes(
        changed: Query<Entity, Or<(Changed<Speed>, Added<Paused>)>>,
        adopted: Query<(Entity, &Parent), Changed<Parent>>,
        paces: Query<&Pace>,
        mut unsettled: ResMut<Unsettled>,
    ) {
        let adopted = (adopted.iter())
            .filter(|(child, parent)| paces.contains(*child) || paces.contains(parent.entity()));
        for entity in changed.iter().chain(adopted.map(|(child, _)| child)) {
            unsettled.0.push(entity);
        }
    }
);

/// All of them as a freeze begins or ends, and in between those that are new.
fn unsettle_roots(world: &mut World, is_frozen: bool) {
    let roots: Vec<Entity> = match world.res::<Unsettled>().1 == is_frozen {
        true => world.query_filtered::<Entity, (Without<Parent>, Without<Pace>)>().iter().collect(),
        false => world.query_filtered::<Entity, Without<Parent>>().iter().collect(),
    };
    let unsettled = world.res_mut::<Unsettled>();
    unsettled.0.extend(roots);
    unsettled.1 = is_frozen;
}

/// Goes down from each unsettled node for as long as the pace differs.
fn settle(world: &mut World) -> Result<(), Error> {
    let is_frozen = world.get_res::<Freeze>().is_some();
    if is_frozen || world.res::<Unsettled>().1 {
        unsettle_roots(world, is_frozen);
    }
    if world.res::<Unsettled>().0.is_empty() {
        return Ok(());
    }
    let mut waiting = std::mem::take(&mut world.res_mut::<Unsettled>().0);
    waiting.retain(|entity| world.is_alive(*entity));
    // Ancestors tend to be older, and going to them first saves walking a subtree twice.
    waiting.sort_unstable_by_key(|entity| std::cmp::Reverse(world.spawn_order(*entity)));
    while let Some(entity) = waiting.pop() {
        let pace = Pace::above(world, entity).of_child(world, entity)?;
        if pace == Pace::of(world, entity) {
            continue;
        }
        if pace == Pace::default() {
            world.remove::<Pace>(entity)?;
        } else {
            world.insert(entity, pace)?;
        }
        if let Some(timer) = world.get_mut::<Timer>(entity) {
            timer.pace = pace;
        }
        waiting.extend(world.children(entity));
    }
    Ok(())
}
