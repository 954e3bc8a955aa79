//! Working the menus with a tick's input, event by event.

mod hands;
mod keys;

pub(super) use hands::{Hand, Handling};
pub(super) use keys::{Held, Listening, listen, takes_step};

use flipstage_core::Error;
use flipstage_core::ecs::{Entity, World};
use flipstage_core::input::{Button, Controls, Feed, Input, InputEvent, Part};
use hands::{grip, let_go, slide, wheel};

use super::tree::{self, Tree};
use super::{Gesture, Menu, MenuControl, hit, widget};

pub(super) fn operate_menus(world: &mut World) -> Result<(), Error> {
    if world.query::<&Menu>().is_empty() {
        return Ok(());
    }
    let input = world.res::<Input>().real().clone();
    world.get_res_mut().into_iter().for_each(Controls::<MenuControl>::give_to_menus);
    let trees = tree::reachable(world);
    let is_modal = tree::is_modal(world, &trees);
    let has_keys = trees.iter().any(|tree| tree.menu.takes_focus && tree.has_controls(world));
    hands::drop_lost(world, &input.before)?;
    keys::wait(world, &trees)?;
    if !is_modal && input.events.is_empty() && !keys::is_any_held(world) {
        return widget::leave_to_views(world);
    }
    // The resource itself is read later, when it is known which presses were used.
    let mut controls: Controls<MenuControl> = world.get_res().cloned().unwrap_or_default();
    let mut presses: Vec<(usize, MenuControl)> = Vec::new();
    controls.read(&input, |index, control| presses.push((index, *control)));
    keys::repeat(world, &trees, &controls, &input)?;
    let shortcuts = shortcuts(world, &trees, &input);
    let (mut devices, mut used) = (input.before.clone(), Vec::<usize>::new());
    for (index, &event) in input.events.iter().enumerate() {
        if keys::intercept(world, event, &devices)? {
            used.push(index);
            devices.apply(event, drop);
            continue;
        }
        let finger = |number: u32| devices.fingers.get(&number).map(|finger| finger.position);
        let mut is_used = match event {
            InputEvent::Pointer(point) => slide(world, Hand::Pointer, point).and(Ok(false)),
            InputEvent::Press(Button::MouseLeft) => grip(world, Hand::Pointer, devices.pointer),
            InputEvent::Release(Button::MouseLeft) => let_go(world, Hand::Pointer, devices.pointer),
            InputEvent::Press(Button::WheelUp) => wheel(world, devices.pointer, -1.0),
            InputEvent::Press(Button::WheelDown) => wheel(world, devices.pointer, 1.0),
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
        if let Some(it) =
            called.find(|it| widget::is_enabled(world, *it) && hit::is_seen(world, *it))
        {
            is_used |= widget::offer(world, it, Gesture::Click(None))?;
        } else if let Some((_, control)) = presses.iter().find(|(event, _)| *event == index) {
            is_used |= keys::steer(world, *control, 0, &devices)?;
        } else if let InputEvent::Press(button) = event
            && keys::page(world, button, 0)?
        {
            is_used = true;
        } else {
            is_used |= keys::is_second_key(world, &controls, event);
        }
        used.extend(is_used.then_some(index));
        devices.apply(event, drop);
    }
    if is_modal || !used.is_empty() {
        let is_reserved = |part: Part| has_keys && controls.moved_by(part).next().is_some();
        world.res_mut::<Input>().share(&used, is_modal.then_some(&is_reserved));
    }
    widget::leave_to_views(world)
}

/// The widgets whose shortcuts were pressed, with the index of the event and the foremost first.
fn shortcuts(world: &World, trees: &[Tree], input: &Feed) -> Vec<(usize, Entity)> {
    let (mut controls, mut presses) = (Controls::<Entity>::new(), Vec::new());
    if input.events.is_empty() {
        return presses;
    }
    let widgets = trees.iter().flat_map(|tree| tree.controls(world));
    for entity in widgets.filter(|entity| widget::is_enabled(world, *entity)) {
        let sources = widget::of(world, entity).into_iter().flat_map(|it| it.shortcuts());
        controls = sources.fold(controls, |controls, source| controls.bind(entity, *source));
    }
    controls.read(input, |index, entity| presses.push((index, *entity)));
    presses
}
