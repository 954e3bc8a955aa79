//! Carrying one widget to another.

use std::fmt;
use std::sync::Arc;

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, Event, Node, Spawn, World};
use flipstage_core::math::Vec2;

use super::operate::Handling;
use super::widget;

/// Lets a control be dragged to a [`DropTarget`]. With keys or a pad, confirming picks it up,
/// confirming on a target drops it there, and confirming on itself again clicks it.
///
/// ```
/// use flipstage::menu::*;
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Bag([String; 4]);
///
/// #[derive(Component, Clone)]
/// struct Slot(usize);
///
/// fn bag(Bag(items): &Bag) -> Node {
///     scene![Menu::row(), for (index, item) in items.iter().enumerate() {[
///         MenuButton::new(item),
///         Slot(index),
///         Draggable::new(Text::new(item)),
///         DropTarget::new(move |world, from: Slot| world.res_mut::<Bag>().0.swap(from.0, index)),
///     ]}]
/// }
/// ```
#[derive(Component, Clone, Debug)]
pub struct Draggable {
    pub(super) ghost: Node,
}

impl Draggable {
    /// With what is shown at the pointer meanwhile, such as a sprite.
    pub fn new(ghost: impl Spawn) -> Self {
        Self { ghost: Node::new().with(ghost) }
    }
}

/// Lets a [`Draggable`] be dropped on a control.
#[derive(Component, Clone)]
pub struct DropTarget {
    #[state(skip)]
    takes: fn(&World, Entity) -> bool,
    #[state(skip)]
    react: Arc<dyn Fn(&mut World, Entity) + Send + Sync>,
}

impl DropTarget {
    /// Takes only widgets that have the component `T`, and calls a function with it.
    pub fn new<T: Component>(react: impl Fn(&mut World, T) + Send + Sync + 'static) -> Self {
        let react = move |world: &mut World, dragged: Entity| {
            if let Some(load) = world.get::<T>(dragged).cloned() {
                react(world, load);
            }
        };
        Self { takes: World::has::<T>, react: Arc::new(react) }
    }
}

impl fmt::Debug for DropTarget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("DropTarget").finish_non_exhaustive()
    }
}

/// The event that is triggered at a [`DropTarget`] that takes a widget, before its function runs.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// The widget that was dragged.
    pub dragged: Entity,
}

/// On the widget that is being carried: where the hand is, unless keys or a pad carry it.
#[derive(Component, Clone, Copy)]
pub(super) struct Carried(pub Option<Vec2>);

pub(super) fn carried(world: &World) -> Option<Entity> {
    world.query::<(Entity, &Carried)>().into_iter().next().map(|(entity, _)| entity)
}

pub(super) fn is_carried(world: &World, entity: Entity) -> bool {
    world.has::<Carried>(entity)
}

/// Only one is carried at a time.
pub(super) fn carry(world: &mut World, entity: Entity, hand: Option<Vec2>) -> Result<bool, Error> {
    let may = world.has::<Draggable>(entity) && carried(world).is_none_or(|it| it == entity);
    if may { world.insert(entity, Carried(hand)).and(Ok(true)) } else { Ok(false) }
}

/// Ends the carrying, on a target if that takes the widget. Returns the widget.
pub(super) fn put_down(world: &mut World, on: Option<Entity>) -> Result<Option<Entity>, Error> {
    let Some(dragged) = carried(world) else { return Ok(None) };
    world.remove::<Carried>(dragged)?;
    // A hand that still held it would pick it up again.
    world.get_mut(dragged).into_iter().for_each(|it: &mut Handling| it.hand = None);
    let on = on.filter(|it| *it != dragged && widget::is_enabled(world, *it));
    if let Some((entity, target)) =
        on.and_then(|it| Some((it, world.get::<DropTarget>(it)?.clone())))
        && (target.takes)(world, dragged)
    {
        world.trigger_at(entity, Dropped { dragged });
        (target.react)(world, dragged);
    }
    Ok(Some(dragged))
}
