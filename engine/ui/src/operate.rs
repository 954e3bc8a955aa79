//! Working the menus with a tick's input, event by event.

use flipstage_core::Error;
use flipstage_core::ecs::{Component, Entity, Mut, World};
use flipstage_core::input::{Button, Controls, Feed, Input, InputEvent, PadEvent, Part};
use flipstage_core::math::Vec2;
use flipstage_core::state::State;
use flipstage_core::time::{Seconds, Time};

use super::button::{click, is_enabled};
use super::focus::{self, Cursor};
use super::tree::{self, Tree};
use super::{Menu, MenuButton, MenuControl, hit};

/// A held direction moves the focus again after so many tenths of a second, and then after each.
const TENTHS_BEFORE_REPEAT: u64 = 4;

/// What the pointer or a finger is doing to a button.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Handling {
    /// What went down on it, and has not come up.
    pub hand: Option<Hand>,
    /// Whether that is on it, or else the pointer.
    pub is_over: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq)]
pub(super) enum Hand {
    Pointer,
    Finger(u32),
}

pub(super) fn operate_menus(world: &mut World) -> Result<(), Error> {
    if world.query::<&Menu>().is_empty() {
        return Ok(());
    }
    let input = world.res::<Input>().real().clone();
    world.get_res_mut().into_iter().for_each(Controls::<MenuControl>::give_to_menus);
    // The resource itself is read later, when it is known which presses were used.
    let mut controls: Controls<MenuControl> = world.get_res().cloned().unwrap_or_default();
    let mut presses: Vec<(usize, MenuControl)> = Vec::new();
    controls.read(&input, |index, control| presses.push((index, *control)));
    let trees = tree::reachable(world);
    let is_modal = tree::is_modal(world, &trees);
    let has_keys = trees.iter().any(|tree| tree.menu.takes_focus && tree.has_buttons(world));
    drop_lost_hands(world, &input);
    let shifts = [Button::ShiftLeft, Button::ShiftRight];
    repeat(world, &controls, shifts.iter().any(|shift| input.now.held.contains(shift)))?;
    let shortcuts = shortcuts(world, &trees, &input);
    let (mut devices, mut used) = (input.before.clone(), Vec::<usize>::new());
    for (index, event) in input.events.iter().enumerate() {
        let finger = |number: u32| devices.fingers.get(&number).map(|finger| finger.position);
        let mut is_used = match *event {
            InputEvent::Pointer(point) => slide(world, Hand::Pointer, point).and(Ok(false)),
            InputEvent::Press(Button::MouseLeft) => grip(world, Hand::Pointer, devices.pointer),
            InputEvent::Release(Button::MouseLeft) => let_go(world, Hand::Pointer, devices.pointer),
            InputEvent::Touch(number, point) => match finger(number) {
                Some(_) => slide(world, Hand::Finger(number), point),
                None => grip(world, Hand::Finger(number), point),
            },
            InputEvent::Lift(number) => {
                let_go(world, Hand::Finger(number), finger(number).unwrap_or_default())
            }
            _ => Ok(false),
        }?;
        let mut called = shortcuts.iter().filter(|(event, _)| *event == index).map(|(_, it)| *it);
        if let Some(button) = called.find(|it| is_enabled(world, *it) && hit::is_seen(world, *it)) {
            is_used = click(world, button).and(Ok(true))?;
        } else if let Some((_, control)) = presses.iter().find(|(event, _)| *event == index) {
            let is_shifted = shifts.iter().any(|shift| devices.held.contains(shift));
            is_used |= steer(world, *control, 0, is_shifted)?;
        } else {
            is_used |= is_second_key(world, &controls, *event);
        }
        used.extend(is_used.then_some(index));
        devices.apply(*event, drop);
    }
    if is_modal || !used.is_empty() {
        let is_reserved = |part: Part| has_keys && controls.moved_by(part).next().is_some();
        world.res_mut::<Input>().share(&used, is_modal.then_some(&is_reserved));
    }
    Ok(())
}

/// A world that was restored may remember a hand that has come up since.
fn drop_lost_hands(world: &mut World, input: &Feed) {
    let is_down = |hand: Hand| match hand {
        Hand::Pointer => input.before.held.contains(&Button::MouseLeft),
        Hand::Finger(number) => input.before.fingers.contains_key(&number),
    };
    for mut handling in world.query_mut::<Mut<Handling>>() {
        if handling.hand.is_some_and(|hand| !is_down(hand)) {
            *handling = Handling::default();
        }
    }
}

/// The buttons whose shortcuts were pressed, with the index of the event and the foremost first.
fn shortcuts(world: &World, trees: &[Tree], input: &Feed) -> Vec<(usize, Entity)> {
    let (mut controls, mut presses) = (Controls::<Entity>::new(), Vec::new());
    if input.events.is_empty() {
        return presses;
    }
    let buttons = trees.iter().flat_map(|tree| tree.buttons(world));
    for button in buttons.filter(|button| is_enabled(world, *button)) {
        let sources = world.get::<MenuButton>(button).into_iter().flat_map(|it| &it.shortcuts);
        controls = sources.fold(controls, |controls, source| controls.bind(button, *source));
    }
    controls.read(input, |index, button| presses.push((index, *button)));
    presses
}

/// Carries out a control that has been held for so many ticks. Returns whether a menu took it.
fn steer(
    world: &mut World,
    control: MenuControl,
    ticks: u32,
    is_shifted: bool,
) -> Result<bool, Error> {
    let trees = tree::reachable(world);
    let Some(tree) = focus::active(world, &trees) else { return Ok(false) };
    if control == MenuControl::Confirm {
        let button = Cursor::of(world, tree.root()).button;
        let button = button.filter(|it| is_enabled(world, *it) && hit::is_seen(world, *it));
        return button.map_or(Ok(()), |button| click(world, button)).and(Ok(true));
    }
    let Some(next) = focus::neighbour(world, tree, control, is_shifted) else { return Ok(false) };
    if let Some(cursor) = world.get_mut::<Cursor>(tree.root()) {
        cursor.held = Some((control, ticks));
    }
    focus::set(world, tree, Some(next)).and(Ok(true))
}

/// Whether the event presses another key of a control that is down, and that a menu would take.
fn is_second_key(world: &World, controls: &Controls<MenuControl>, event: InputEvent) -> bool {
    let is_taken = |control: &MenuControl| {
        focus::active(world, &tree::reachable(world)).is_some_and(|tree| {
            *control == MenuControl::Confirm
                || focus::neighbour(world, tree, *control, false).is_some()
        })
    };
    matches!(event, InputEvent::Press(_) | InputEvent::Pad(_, PadEvent::Press(_)))
        && Part::of(event).is_some_and(|part| controls.moved_by(part).any(is_taken))
}

/// Only a press that this menu took repeats, not one that was held from before it opened.
fn repeat(
    world: &mut World,
    controls: &Controls<MenuControl>,
    is_shifted: bool,
) -> Result<(), Error> {
    let active = focus::active(world, &tree::reachable(world)).map(Tree::root);
    let mut held: Option<(MenuControl, u32)> = None;
    for (root, cursor) in world.query_mut::<(Entity, &mut Cursor)>() {
        let lasts = |way: MenuControl| controls.pressed(way) && !controls.just_pressed(way);
        let going = cursor.held.filter(|(way, _)| active == Some(root) && lasts(*way));
        cursor.held = going.map(|(way, ticks)| (way, ticks.saturating_add(1)));
        held = held.or(cursor.held);
    }
    let rate = world.res::<Time>().rate();
    let tenths = |ticks: u32| Seconds::of(ticks.into(), rate).count(10);
    match held {
        Some((way, ticks)) if tenths(ticks) >= TENTHS_BEFORE_REPEAT.max(tenths(ticks - 1) + 1) => {
            steer(world, way, ticks, is_shifted).map(drop)
        }
        _ => Ok(()),
    }
}

/// Moves a hand, and returns whether it holds a button. The focus follows the pointer.
fn slide(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    let trees = tree::reachable(world);
    let hit = hit::button_at(world, &trees, point).filter(|(_, it)| is_enabled(world, *it));
    let mut holds = false;
    for (button, handling) in world.query_mut::<(Entity, &mut Handling)>() {
        if handling.hand.unwrap_or(Hand::Pointer) == hand {
            handling.is_over = hit.is_some_and(|(_, hit)| hit == button);
            holds |= handling.hand.is_some();
        }
    }
    match hit {
        Some((tree, button)) if hand == Hand::Pointer => focus::set(world, tree, Some(button))?,
        _ => {}
    }
    Ok(holds)
}

/// Returns whether the hand came down on a menu, even on a disabled button.
fn grip(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    let trees = tree::reachable(world);
    let Some((tree, button)) = hit::button_at(world, &trees, point) else {
        return Ok(hit::is_ground_at(world, &trees, point));
    };
    if is_enabled(world, button) {
        world.insert(button, Handling { hand: Some(hand), is_over: true })?;
        focus::set(world, tree, Some(button))?;
    }
    Ok(true)
}

/// Clicks the button that the hand came down on, if it is still on that.
fn let_go(world: &mut World, hand: Hand, point: Vec2) -> Result<bool, Error> {
    let is_held = |(_, handling): &(Entity, &Handling)| handling.hand == Some(hand);
    let held = world.query::<(Entity, &Handling)>().into_iter().find(is_held);
    let Some((button, _)) = held else { return Ok(false) };
    let trees = tree::reachable(world);
    let is_over = hit::button_at(world, &trees, point).is_some_and(|(_, it)| it == button);
    world.insert(button, Handling { hand: None, is_over: is_over && hand == Hand::Pointer })?;
    if is_over && is_enabled(world, button) {
        click(world, button)?;
    }
    Ok(false)
}
