//! Wires in a game: stepping them once a tick, and writing what they produce.

use std::any::{TypeId, type_name};
use std::cell::Cell;

use flipstage_core::chance::Birthplace;
use flipstage_core::ecs::{
    Add, Commands, Component, Entity, Event, Mount, Node, On, PostStartup, Registration, Update,
    With, World,
};
use flipstage_core::state::same;
use flipstage_core::tick::{DriveWires, ShowWires, UpdatePaces};
use flipstage_core::time::{Pace, Seconds, Time};
use flipstage_core::transform::Transform;
use flipstage_core::validate::blame;
use flipstage_core::{Error, is_built_in};

use super::Wire;
use super::mail::{Address, Post};
use super::step::{Moment, Origin, Seeds, Step, outcome};

/// The system that steps every `Wire<(), T>` by one tick.
///
/// A wire on an entity sets that entity's `T`, and follows its [`Pace`]. A wire that is a resource
/// sets the resource `T`. A missing `T` is added, and while a wire inhibits its `T` is left alone.
///
/// The engine runs this right after [`Update`], unless the game has it in a schedule. Add it to choose
/// its place among the systems, or to give it a run condition. In any case, the wires that exist
/// after `Startup` take a first step of no length in [`PostStartup`], so the first frame shows them.
///
/// ```
/// use flipstage::prelude::*;
///
/// system!(
///     #[each]
///     fn keep_above_ground(transform: &mut Transform) {
///         transform.position.y = transform.position.y.max(0.0);
///     }
/// );
///
/// let bounce = Wire::time().map(|time| Transform::xy(0.0, 20.0 * math::sin(time)));
/// let game = Game::new("ball", 64, 64)
///     .spawn(scene![Shape::circle(4.0), bounce])
///     .systems((wire::drive::<Transform>, keep_above_ground));
/// ```
///
/// # Errors
/// If a wire fails. The message names what it drives.
pub fn drive<T: Component>(world: &mut World) -> Result<(), Error> {
    step_all::<T>(world, world.res::<Time>().exact_delta())
}

/// The methods with which a plugin adds wires to a game's [`World`].
pub trait DeclareWires {
    /// Adds a wire that sets the resource `T`, as `Game::wire` does.
    fn add_wire<T: Component>(&mut self, wire: Wire<(), T>) -> &mut Self;

    /// Adds a wire that describes a scene, as `Game::wire_view` does.
    fn add_wire_view(&mut self, wire: Wire<(), Node>) -> &mut Self;

    /// Adds a wire whose events are sent as messages, as `Game::wire_send` does.
    fn add_wire_send<E: Event>(&mut self, wire: Wire<(), Option<E>>) -> &mut Self {
        self.add_wire_view(wire.send().map(drop).pipe(Wire::inhibit("it shows nothing")))
    }
}

impl DeclareWires for World {
    fn add_wire<T: Component>(&mut self, wire: Wire<(), T>) -> &mut Self {
        self.insert_resource(wire);
        if self.has_systems(drive::<T>) { self } else { self.add_systems(Update, drive::<T>) }
    }

    fn add_wire_view(&mut self, wire: Wire<(), Node>) -> &mut Self {
        add_view(self, wire);
        self
    }
}

impl<T: Component> Component for Wire<(), T> {
    const NAME: &'static str = "Wire";

    fn register(registration: &mut Registration<Self>) {
        registration.on_add(|on: On<'_, Add<Self>>, mut commands: Commands<'_>| {
            let entity = on.entity();
            commands.queue(move |world| {
                world.add_plugin(enlist::<T>);
                if entity.is_meta() {
                    return;
                }
                world.res_mut::<Unstepped>().0.push((TypeId::of::<T>(), entity));
                if TypeId::of::<T>() == TypeId::of::<Transform>() {
                    let place = world.get::<Transform>(entity).copied().unwrap_or_default();
                    _ = world.insert_new(entity, Birthplace(place.position));
                }
            });
        });
    }
}

/// Added with the first wire of its type, so that a game pays only for the types that it uses.
fn enlist<T: Component>(world: &mut World) {
    world.add_systems(PostStartup, start_wires::<T>).add_systems(DriveWires, step_wires::<T>);
    world.add_systems(ShowWires, show_wires::<T>);
    if world.get_res::<Unstepped>().is_none() {
        world.insert_resource(Unstepped::default());
    }
}

/// The wires that have come since the last step, by what they drive.
#[derive(Component, Clone, Default)]
struct Unstepped(#[state(skip)] Vec<(TypeId, Entity)>);

fn take_unstepped(world: &mut World, driven: TypeId) -> Vec<Entity> {
    if world.get_res::<Unstepped>().is_none_or(|wires| wires.0.is_empty()) {
        return Vec::new();
    }
    let taken = world.res_mut::<Unstepped>().0.extract_if(.., |(of, _)| *of == driven);
    taken.map(|(_, entity)| entity).collect()
}

/// A copy takes the step, so the wire's own first step, with its events and errors, is still to come.
fn show_wires<T: Component>(world: &mut World) -> Result<(), Error> {
    for entity in take_unstepped(world, TypeId::of::<T>()) {
        let first = |world: &mut World| {
            let mut wire = world.get::<Wire<(), T>>(entity).cloned()?;
            let post = Post::fetch(world, Address::of::<T>(Some(entity)), false);
            let seeds = &seeds::<T>();
            let answer = step(&mut wire, world, Seconds::ZERO, &post, seeds).unwrap_or(None);
            // The wire itself will draw other numbers.
            answer.filter(|_| seeds.drawn.get() == 0)
        };
        let Some(answer) = first(world) else { continue };
        let before = world.get::<T>(entity).cloned();
        write(world, entity, Some(answer.clone()))?;
        // One that builds on what it drives would start from its own answer.
        if first(world).is_some_and(|again| !same(&again, &answer)) {
            write(world, entity, before)?;
        }
    }
    Ok(())
}

fn start_wires<T: Component>(world: &mut World) -> Result<(), Error> {
    step_all::<T>(world, Seconds::ZERO)
}

fn step_wires<T: Component>(world: &mut World) -> Result<(), Error> {
    if world.has_systems(drive::<T>) { Ok(()) } else { drive::<T>(world) }
}

fn step_all<T: Component>(world: &mut World, length: Seconds) -> Result<(), Error> {
    step_resource::<T>(world, length)
        .map_err(|error| error.within(format_args!("the wire of the resource `{}`", T::NAME)))?;
    let mut entities = SPARE.take();
    entities.extend(world.query_filtered::<Entity, With<Wire<(), T>>>());
    if !entities.is_empty() {
        world.run_schedule(UpdatePaces)?;
    }
    take_unstepped(world, TypeId::of::<T>());
    let has_mail = Post::is_open(world);
    for entity in entities.drain(..) {
        step_component::<T>(world, entity, length, has_mail)
            .map_err(|error| blame(world.names(), entity, error))?;
    }
    SPARE.set(entities);
    Ok(())
}

thread_local! {
    /// Empty, and kept for its memory.
    static SPARE: Cell<Vec<Entity>> = const { Cell::new(Vec::new()) };
}

fn step_resource<T: Component>(world: &mut World, length: Seconds) -> Result<(), Error> {
    let Some(mut wire) = world.get_res_mut::<Wire<(), T>>().map(Wire::vacate) else {
        return Ok(());
    };
    let post = Post::fetch(world, Address::of::<T>(None), true);
    let answer = step(&mut wire, world, length, &post, &Seeds::new(Origin::Game(T::NAME)));
    *world.res_mut() = wire;
    post.deliver(world);
    match (answer?, world.get_res::<T>()) {
        (Some(value), None) => _ = world.insert_resource(value),
        (Some(value), Some(present)) if !same(present, &value) => *world.res_mut() = value,
        _ => {}
    }
    Ok(())
}

fn step_component<T: Component>(
    world: &mut World,
    entity: Entity,
    length: Seconds,
    has_mail: bool,
) -> Result<(), Error> {
    let length = match world.get::<Pace>(entity) {
        Some(pace) if pace.is_paused() => return Ok(()),
        pace => length.at(pace),
    };
    // An observer of an earlier wire's value may have removed this one.
    let Some(mut wire) = world.get_mut::<Wire<(), T>>(entity).map(Wire::vacate) else {
        return Ok(());
    };
    let post = Post::fetch(world, Address::of::<T>(Some(entity)), has_mail);
    let answer = step(&mut wire, world, length, &post, &seeds::<T>());
    *world.get_mut(entity).expect("a wire only reads the world") = wire;
    post.deliver(world);
    write(world, entity, answer?)
}

/// A game may rename its own components, which must not change their numbers.
fn seeds<T: Component>() -> Seeds {
    Seeds::new(Origin::Game(if is_built_in(type_name::<T>()) { T::NAME } else { "" }))
}

fn write<T: Component>(world: &mut World, entity: Entity, value: Option<T>) -> Result<(), Error> {
    match (value, world.get::<T>(entity)) {
        (Some(value), None) => world.insert(entity, value)?,
        (Some(value), Some(present)) if !same(present, &value) => {
            *world.get_mut(entity).expect("it was just read") = value;
        }
        _ => {}
    }
    Ok(())
}

/// The wire has been moved out of the world, which it may read.
fn step<T: 'static>(
    wire: &mut Wire<(), T>,
    world: &World,
    length: Seconds,
    post: &Post,
    seeds: &Seeds,
) -> Result<Option<T>, Error> {
    let seconds = length.as_f32();
    let (halt, entity) = (&Cell::new(None), post.address.entity);
    let moment =
        &Moment { length, seconds, world: Some(world), entity, seeds, post: Some(post), halt };
    outcome(wire.run(Step { moment, depth: 0 }, &())).map(Result::ok)
}

/// The wires that describe scenes, in the order they were added.
#[derive(Component, Clone, Default)]
struct WireViews(Vec<(Wire<(), Node>, Mount)>);

/// Keeps a tree of entities as the wire describes it.
fn add_view(world: &mut World, wire: Wire<(), Node>) {
    if world.get_res::<WireViews>().is_none() {
        world.insert_resource(WireViews::default());
    }
    let views = &mut world.res_mut::<WireViews>().0;
    let index = views.len();
    views.push((wire, Mount::default()));
    world.add_systems(PostStartup, move |world: &mut World| step_view(world, index, Seconds::ZERO));
    world.add_systems(Update, move |world: &mut World| {
        step_view(world, index, world.res::<Time>().exact_delta())
    });
}

/// The wire and the mount leave the world meanwhile, so no snapshot may be taken or restored.
fn step_view(world: &mut World, index: usize, length: Seconds) -> Result<(), Error> {
    world.in_one_go(|world| {
        let (wire, mount) = &mut world.res_mut::<WireViews>().0[index];
        let (mut wire, mut mount) = (wire.vacate(), std::mem::take(mount));
        let post = Post::fetch(world, Address::of_view(index), true);
        let answer = step(&mut wire, world, length, &post, &Seeds::new(Origin::Game("view")));
        post.deliver(world);
        let shown = answer.and_then(|node| node.map(|node| mount.show(world, node)).transpose());
        mount.catch_up(world);
        world.res_mut::<WireViews>().0[index] = (wire, mount);
        shown.map(drop)
    })
}
