//! What keys and pads do to menus.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, World};
use flipstage_core::input::{
    Button, Controls, Devices, Feed, InputEvent, PadButton, PadEvent, Part, Source,
};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::time::{Seconds, Time};

use crate::focus::{self, Cursor};
use crate::scroll::Scroller;
use crate::tree::{self, Tree};
use crate::{Gesture, MenuControl, drag, hit, widget};

/// What moved the focus or worked a widget last, and repeats while it is held.
#[derive(State, Clone, Copy, Debug)]
pub(crate) enum Held {
    Control(MenuControl),
    Key(Button),
}

/// On a widget that waits for a press, with the ticks that are left.
#[derive(Component, Clone, Copy)]
pub(crate) struct Listening(u32);

/// A stick is heard beyond where it would work a menu, so that it does not do both.
const PUSHED: f32 = 0.7;

pub(crate) fn listen(world: &mut World, entity: Entity) -> Result<(), Error> {
    stop_listening(world)?;
    world.insert(entity, Listening(5 * world.res::<Time>().rate()))
}

fn listener(world: &World) -> Option<Entity> {
    world.query::<(Entity, &Listening)>().into_iter().next().map(|(entity, _)| entity)
}

fn stop_listening(world: &mut World) -> Result<(), Error> {
    listener(world).map_or(Ok(()), |entity| world.remove::<Listening>(entity))
}

/// Ends the listening when its time is up, or its menu has gone.
pub(super) fn wait(world: &mut World, trees: &[Tree]) -> Result<(), Error> {
    let Some(entity) = listener(world) else { return Ok(()) };
    match world.get_mut(entity).filter(|_| trees.iter().any(|it| it.index_of(entity).is_some())) {
        Some(Listening(left @ 2..)) => *left -= 1,
        _ => stop_listening(world)?,
    }
    Ok(())
}

/// Gives an event to the widget that listens, is carried or is typed into. Returns whether that took it.
pub(super) fn intercept(
    world: &mut World,
    event: InputEvent,
    devices: &Devices,
) -> Result<bool, Error> {
    let source = match event {
        InputEvent::Press(button) => Source::Button(button),
        InputEvent::Pad(_, PadEvent::Press(button)) => Source::Pad(button),
        InputEvent::Pad(pad, PadEvent::Axis(axis, value)) if listener(world).is_some() => {
            let earlier = devices.pads.get(&pad).map_or(0.0, |pad| pad.axis(axis));
            if value.abs() < PUSHED || earlier * value.signum() >= PUSHED {
                return Ok(true);
            }
            if value > 0.0 { Source::Positive(axis) } else { Source::Negative(axis) }
        }
        InputEvent::Type(letter) => {
            let Some((_, field)) = field(world) else { return Ok(false) };
            return widget::offer(world, field, Gesture::Type(letter)).and(Ok(true));
        }
        _ => return Ok(false),
    };
    let is_escape = source == Button::Escape.into();
    if let Some(entity) = listener(world) {
        stop_listening(world)?;
        return Ok(is_escape || widget::offer(world, entity, Gesture::Heard(source)).and(Ok(true))?);
    }
    if is_escape {
        focus::choose_field(world, None);
    }
    if (is_escape || source == PadButton::East.into()) && drag::put_down(world, None)?.is_some() {
        return Ok(true);
    }
    if let Source::Button(button) = source { edit(world, button, 0, devices) } else { Ok(false) }
}

/// The outermost menu that keys work, and the field that has its focus.
fn field(world: &World) -> Option<(Entity, Entity)> {
    let root = focus::active(world, &tree::reachable(world))?.root();
    Some((root, Cursor::of(world, root).widget.filter(|it| widget::is_field(world, *it))?))
}

fn edit(world: &mut World, button: Button, ticks: u32, devices: &Devices) -> Result<bool, Error> {
    use Button::*;
    let is_pointer = matches!(button, MouseLeft | MouseRight | MouseMiddle | WheelUp | WheelDown);
    let Some((root, field)) = field(world).filter(|_| !is_pointer) else { return Ok(false) };
    let command = holds(devices, &[ControlLeft, ControlRight, SuperLeft, SuperRight]);
    // Windows reports AltGr as Control and Alt.
    let command = command && !holds(devices, &[AltRight]);
    let key = Gesture::Key { button, shift: is_shifted(devices), command };
    let is_taken = widget::offer(world, field, key)?;
    Ok(hold(world, root, is_taken, (Held::Key(button), ticks)))
}

fn holds(devices: &Devices, buttons: &[Button]) -> bool {
    buttons.iter().any(|button| devices.held.contains(button))
}

fn is_shifted(devices: &Devices) -> bool {
    holds(devices, &[Button::ShiftLeft, Button::ShiftRight])
}

/// Notes what is to repeat, if it was taken, and returns that.
fn hold(world: &mut World, root: Entity, is_taken: bool, held: (Held, u32)) -> bool {
    if let Some(cursor) = world.get_mut::<Cursor>(root).filter(|_| is_taken) {
        (cursor.held, cursor.is_steered) = (Some(held), true);
    }
    is_taken
}

/// Carries out a control that has been held for so many ticks. Returns whether a menu took it.
pub(super) fn steer(
    world: &mut World,
    control: MenuControl,
    ticks: u32,
    devices: &Devices,
) -> Result<bool, Error> {
    let trees = tree::reachable(world);
    let Some(tree) = focus::active(world, &trees) else { return Ok(false) };
    let Some(own) = Cursor::of(world, tree.root()).widget else { return Ok(false) };
    if control == MenuControl::Confirm {
        return confirm(world, tree, own).and(Ok(true));
    }
    let is_taken = match control.way().filter(|way| takes_step(world, own, *way)) {
        Some(way) => match Scroller::of(world, own) {
            Some(it) => it.shift(world, it.flow.dot(way) * it.step(world)),
            None => widget::offer(world, own, Gesture::Step(way))?,
        },
        None => {
            let next = focus::neighbour(world, tree, own, control, is_shifted(devices));
            match (control.way().and_then(|way| unread(world, own, next, way)), next) {
                (Some((it, distance)), _) => {
                    it.shift(world, distance);
                    crate::place(world).and(Ok(true))?
                }
                (None, Some(next)) => focus::go_to(world, tree, next).and(Ok(true))?,
                (None, None) => false,
            }
        }
    };
    Ok(hold(world, tree.root(), is_taken, (Held::Control(control), ticks)))
}

/// The menu to scroll and how far, if the focus would leap over a page of it, or leave it before its end.
fn unread(world: &World, own: Entity, next: Option<Entity>, way: Vec2) -> Option<(Scroller, f32)> {
    let mut around = tree::line(world, own).skip(1).filter_map(|it| Scroller::of(world, it));
    let it = around.find(|it| it.flow.dot(way) != 0.0)?;
    let distance = it.flow.dot(way) * it.step(world);
    let edge = |node: Entity| {
        let area = hit::screen_box(world, node);
        area.min.dot(way).min(area.max.dot(way))
    };
    let is_near = next.is_some_and(|next| {
        tree::line(world, next).any(|node| node == it.entity())
            && edge(next) > edge(own)
            && edge(next) <= edge(it.entity()) + 2.0 * it.length()
    });
    (!is_near && it.after(distance).is_some()).then_some((it, distance))
}

/// Whether an arrow works the widget, and so leaves the focus on it.
pub(crate) fn takes_step(world: &World, entity: Entity, way: Vec2) -> bool {
    match Scroller::of(world, entity) {
        Some(it) => it.after(it.flow.dot(way)).is_some(),
        None => {
            drag::carried(world).is_none()
                && widget::answer(world, entity, Gesture::Step(way)).is_some()
        }
    }
}

fn confirm(world: &mut World, tree: &Tree, own: Entity) -> Result<(), Error> {
    if !(widget::is_enabled(world, own) && hit::is_seen(world, own)) {
        // It may have been scrolled away.
        return focus::go_to(world, tree, own);
    }
    match drag::put_down(world, Some(own))? {
        Some(dragged) if dragged != own => Ok(()),
        None if drag::carry(world, own, None)? => Ok(()),
        _ => widget::offer(world, own, Gesture::Click(None)).map(drop),
    }
}

/// Turns a page of the menu that holds the focus, which goes along. Returns whether the key does that.
pub(super) fn page(world: &mut World, button: Button, ticks: u32) -> Result<bool, Error> {
    let pages = match button {
        Button::PageUp => -0.9,
        Button::PageDown => 0.9,
        Button::Home => f32::NEG_INFINITY,
        Button::End => f32::INFINITY,
        _ => return Ok(false),
    };
    let Some(own) = focus::focused(world) else { return Ok(false) };
    let Some(scroller) = Scroller::around(world, own) else { return Ok(false) };
    let along = |world: &World, it: Entity| hit::screen_box(world, it).center().dot(scroller.flow);
    let (middle, half) = (along(world, scroller.entity()), scroller.length() / 2.0);
    let distance = pages * scroller.length().max(1.0);
    let left = distance - scroller.after(distance).map_or(0.0, |to| to - scroller.offset);
    let goal = (along(world, own) + left).max(middle - half).min(middle + half);
    scroller.shift(world, distance);
    let trees = crate::place(world)?;
    let mut homes = trees.iter().filter_map(|tree| Some((tree, tree.index_of(scroller.entity())?)));
    let Some((tree, index)) = homes.next() else { return Ok(true) };
    let choices = tree.choices(world, index..tree.items[index].end).into_iter();
    let seen = choices.filter(|it| hit::is_on_frame(world, *it));
    let nearest = seen.min_by_key(|it| (along(world, *it) - goal).abs() as u32);
    nearest.filter(|it| *it != own).map_or(Ok(()), |next| focus::go_to(world, tree, next))?;
    Ok(hold(world, tree.root(), true, (Held::Key(button), ticks)))
}

/// Whether the event presses another key of a control that is down, and that a menu would take.
pub(super) fn is_second_key(
    world: &World,
    controls: &Controls<MenuControl>,
    event: InputEvent,
) -> bool {
    let is_taken = |control: &MenuControl| {
        let trees = tree::reachable(world);
        let focus = focus::active(world, &trees)
            .and_then(|it| Some((it, Cursor::of(world, it.root()).widget?)));
        focus.is_some_and(|(tree, own)| {
            *control == MenuControl::Confirm
                || control.way().is_some_and(|way| takes_step(world, own, way))
                || focus::neighbour(world, tree, own, *control, false).is_some()
        })
    };
    matches!(event, InputEvent::Press(_) | InputEvent::Pad(_, PadEvent::Press(_)))
        && Part::of(event).is_some_and(|part| controls.moved_by(part).any(is_taken))
}

pub(super) fn is_any_held(world: &World) -> bool {
    world.query::<&Cursor>().into_iter().any(|cursor| cursor.held.is_some())
}

/// What is held repeats after four tenths of a second: a control ten times a second, and a key
/// twenty. Only a press that this menu took repeats, not one that was held from before it opened.
pub(super) fn repeat(
    world: &mut World,
    trees: &[Tree],
    controls: &Controls<MenuControl>,
    input: &Feed,
) -> Result<(), Error> {
    if !is_any_held(world) {
        return Ok(());
    }
    let (active, mut held) = (focus::active(world, trees).map(Tree::root), None);
    let lasts = |held: Held| match held {
        Held::Control(it) => controls.pressed(it) && !controls.just_pressed(it),
        Held::Key(it) => {
            input.now.held.contains(&it) && !input.events.contains(&InputEvent::Press(it))
        }
    };
    for (root, cursor) in world.query_mut::<(Entity, &mut Cursor)>() {
        let going = cursor.held.filter(|(it, _)| active == Some(root) && lasts(*it));
        cursor.held = going.map(|(it, ticks)| (it, ticks.saturating_add(1)));
        held = held.or(cursor.held);
    }
    let rate = world.res::<Time>().rate();
    let is_due = |ticks: u32, beats: u32| {
        let count = |ticks: u32| Seconds::of(ticks.into(), rate).count(beats);
        count(ticks) >= u64::from(beats * 4 / 10).max(count(ticks - 1) + 1)
    };
    match held {
        Some((Held::Control(it), ticks)) if is_due(ticks, 10) => {
            steer(world, it, ticks, &input.now)
        }
        Some((Held::Key(it), ticks)) if is_due(ticks, 20) => {
            Ok(edit(world, it, ticks, &input.now)? || page(world, it, ticks)?)
        }
        _ => Ok(false),
    }
    .map(drop)
}
