//! What the pointer and fingers do to menus.

use flipstage_core::Error;
use flipstage_core::draw::{Space, convert_point};
use flipstage_core::ecs::{Component, Entity, Mut, World};
use flipstage_core::input::{Button, Devices};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;

use super::Listening;
use crate::drag::{self, Carried};
use crate::focus::{self, Cursor};
use crate::scroll::{self, Grip, SLACK, Scroller};
use crate::{Draggable, Gesture, hit, tree, widget};

/// What the pointer or a finger is doing to a widget.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Handling {
    /// What went down on it, and has not come up.
    pub hand: Option<Hand>,
    /// Whether that is on it, or else the pointer.
    pub is_over: bool,
    /// Whether the widget took the press, and so gets the drags.
    pub is_taken: bool,
    /// Where the hand went down.
    from: Vec2,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hand {
    Pointer,
    Finger(u32),
}

/// A world that was restored may remember a hand that has come up since.
pub(super) fn drop_lost(world: &mut World, devices: &Devices) -> Result<(), Error> {
    let is_up = |hand: Hand| match hand {
        Hand::Pointer => !devices.held.contains(&Button::MouseLeft),
        Hand::Finger(number) => !devices.fingers.contains_key(&number),
    };
    release(world, &is_up, true);
    let is_dropped =
        |(it, handling): (&Carried, &Handling)| it.0.is_some() && handling.hand.is_none();
    if world.query::<(&Carried, &Handling)>().into_iter().any(is_dropped) {
        drag::put_down(world, None)?;
    }
    Ok(())
}

/// Has these hands let go of their widgets, and perhaps of the menus that they scroll.
fn release(world: &mut World, is_meant: &dyn Fn(Hand) -> bool, with_menus: bool) {
    for mut handling in world.query_mut::<Mut<Handling>>() {
        if handling.hand.is_some_and(is_meant) {
            *handling = Handling::default();
        }
    }
    for mut grip in world.query_mut::<Mut<Grip>>() {
        if with_menus && grip.0.is_some_and(|hold| is_meant(hold.hand)) {
            grip.0 = None;
        }
    }
}

fn held_by(world: &World, hand: Hand) -> Option<(Entity, Handling)> {
    let mut all = world.query::<(Entity, &Handling)>().into_iter();
    all.find(|(_, it)| it.hand == Some(hand)).map(|(entity, it)| (entity, *it))
}

fn local(world: &World, entity: Entity, point: Vec2) -> Vec2 {
    convert_point(world, point, Space::Screen, entity).unwrap_or_default()
}

/// Moves a hand, and returns whether it holds something. The focus follows the pointer.
pub(super) fn slide(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    if scroll::drag(world, hand, point) {
        release(world, &|it| it == hand, false);
        return Ok(true);
    }
    let trees = tree::reachable(world);
    let (hit, tip) = (hit::control_at(world, &trees, point), hit::tooltip_at(world, &trees, point));
    for (entity, handling) in world.query_mut::<(Entity, &mut Handling)>() {
        if handling.hand.unwrap_or(Hand::Pointer) == hand {
            handling.is_over = hit.is_some_and(|(_, hit)| hit == entity) || tip == Some(entity);
        }
    }
    for cursor in world.query_mut::<&mut Cursor>() {
        cursor.is_steered = false;
    }
    let held = held_by(world, hand);
    match held.filter(|(entity, _)| trees.iter().any(|tree| tree.index_of(*entity).is_some())) {
        Some((entity, Handling { is_taken: true, .. })) => {
            return widget::offer(world, entity, Gesture::Drag(local(world, entity, point)))
                .and(Ok(true));
        }
        Some((entity, it))
            if drag::is_carried(world, entity) || it.from.distance(point) > SLACK =>
        {
            drag::carry(world, entity, Some(point))?;
        }
        _ => {}
    }
    // Typing and listening go on wherever the pointer strays.
    let is_sticky = |it: Entity| widget::is_field(world, it) || world.has::<Listening>(it);
    if let Some((tree, entity)) = hit.filter(|_| hand == Hand::Pointer)
        && widget::is_enabled(world, entity)
        && !is_sticky(entity)
        && !Cursor::of(world, tree.root()).widget.is_some_and(is_sticky)
    {
        focus::set(world, tree, Some(entity))?;
    }
    Ok(held.is_some())
}

/// Returns whether the hand came down on a menu, even on a disabled widget.
pub(super) fn grip(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    let trees = tree::reachable(world);
    let hit = hit::control_at(world, &trees, point);
    let mut scroller = hit::scroller_at(world, &trees, point);
    let is_on_menu = hit.is_some() || scroller.is_some() || hit::is_ground_at(world, &trees, point);
    let hit = hit.filter(|(_, it)| widget::is_enabled(world, *it));
    let field = hit.filter(|(_, it)| widget::is_field(world, *it));
    focus::choose_field(world, field.map(|(tree, entity)| (tree.root(), entity)));
    if let Some((tree, entity)) = hit {
        focus::set(world, tree, Some(entity))?;
        let is_taken = widget::offer(world, entity, Gesture::Press(local(world, entity, point)))?;
        if let Some(handling) = world.get_mut(entity) {
            *handling = Handling { hand: Some(hand), is_over: true, is_taken, from: point };
        }
        scroller = scroller.filter(|_| !is_taken && !world.has::<Draggable>(entity));
    }
    if let Some(scroller) = scroller {
        scroller.grip(world, hand, point);
        scroll::drag(world, hand, point);
    }
    Ok(is_on_menu)
}

/// Clicks the widget that the hand came down on, if it is still on that, or drops what it carries.
pub(super) fn let_go(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    let held = held_by(world, hand);
    release(world, &|it| it == hand, true);
    let Some((entity, Handling { is_taken, .. })) = held else { return Ok(false) };
    let hit = hit::control_at(world, &tree::reachable(world), point).map(|(_, it)| it);
    if let Some(handling) = world.get_mut::<Handling>(entity) {
        handling.is_over = hit == Some(entity) && hand == Hand::Pointer;
    }
    let is_dragged = world.get(entity).is_some_and(|it: &Carried| it.0.is_some());
    let is_click = hit == Some(entity) && !is_taken && !is_dragged;
    let is_steered = world.query::<&Carried>().into_iter().any(|it| it.0.is_none());
    if is_dragged || (is_click && is_steered) {
        drag::put_down(world, hit)?;
    } else if is_click {
        widget::offer(world, entity, Gesture::Click(Some(local(world, entity, point))))?;
    }
    Ok(false)
}

/// Returns whether the pointer is on a menu that scrolls. One that is at its end passes the turn outwards.
pub(super) fn wheel(world: &mut World, point: Vec2, notches: f32) -> Result<bool, Error> {
    let Some(inner) = hit::scroller_at(world, &tree::reachable(world), point) else {
        return Ok(false);
    };
    let mut around = tree::line(world, inner.entity()).filter_map(|it| Scroller::of(world, it));
    let free = around.find(|it| it.after(notches).is_some());
    drop(around);
    if free.is_some_and(|it| it.shift(world, notches * it.step(world))) {
        crate::place(world)?;
        slide(world, Hand::Pointer, point)?;
    }
    Ok(true)
}
