//! From the page's events to the player's input.

use flipstage_core::Error;
use flipstage_core::input::Button;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::app::App;
use super::keys;
use super::script::get;
use crate::window::clock::uptime;

/// The events of the game's part of the page.
pub(super) const OF_AREA: [&str; 17] = [
    "keydown",
    "keyup",
    "pointerdown",
    "pointermove",
    "pointerup",
    "pointercancel",
    "wheel",
    "focusin",
    "focusout",
    "input",
    "compositionupdate",
    "compositionend",
    "fullscreenchange",
    "fullscreenerror",
    "contextmenu",
    "mousedown",
    "mouseup",
];

/// The `keyCode` of a key that an input method uses.
const COMPOSING_KEY: u32 = 229;

/// How far a notch of the wheel scrolls, in pixels and in lines.
const NOTCH: [f64; 2] = [100.0, 3.0];

pub(super) fn handle(app: &mut App, event: &Event) -> Result<(), Error> {
    let name = event.type_();
    // A mouse may start sound as it goes down, and a finger as it lifts.
    if matches!(&*name, "keydown" | "pointerdown" | "pointerup") {
        app.runner.driver.speaker().wake(uptime());
    }
    match &*name {
        "keydown" | "keyup" => key(app, event.unchecked_ref(), name == "keydown")?,
        "wheel" => wheel(app, event.unchecked_ref()),
        "focusin" | "focusout" => app.runner.driver.focus(name == "focusin"),
        "compositionupdate" => {
            app.runner.driver.shell.compose(&get(event, "data").as_string().unwrap_or_default());
        }
        "input" if get(event, "isComposing") == true => {}
        // Browsers differ in which of these comes last, and the first leaves the field empty.
        "input" | "compositionend" => {
            app.runner.driver.shell.compose("");
            app.field.iter().for_each(|field| app.runner.driver.write(&field.take_text()));
        }
        "fullscreenchange" | "fullscreenerror" => {
            app.fittings.note_fullscreen(&mut app.runner.driver.shell);
        }
        // These would open a menu, scroll, or leave the page.
        "contextmenu" | "mousedown" | "mouseup" => event.prevent_default(),
        _ => pointer(app, event.unchecked_ref(), &name),
    }
    Ok(())
}

fn key(app: &mut App, event: &KeyboardEvent, is_down: bool) -> Result<(), Error> {
    if is_down && (event.is_composing() || event.key_code() == COMPOSING_KEY) {
        return Ok(());
    }
    let Some(button) = keys::key(&event.code()) else { return Ok(()) };
    let is_own = app.runner.key(button, is_down, event.repeat())?;
    app.is_stale |= is_own;
    let is_text = app.field.is_some() && keys::is_for_text(&event.key());
    if is_own || !(is_text || keys::is_shortcut(button, event.ctrl_key() || event.meta_key())) {
        event.prevent_default();
    }
    // macOS tells of no release while its command key is down.
    if !is_down && matches!(button, Button::SuperLeft | Button::SuperRight) {
        app.runner.queue().release_all();
    }
    Ok(())
}

fn wheel(app: &mut App, event: &WheelEvent) {
    // With the control key it zooms the page.
    if !event.ctrl_key() {
        event.prevent_default();
        let notch = NOTCH.get(event.delta_mode() as usize).unwrap_or(&1.0);
        // Systems differ in the length of a notch, but each sends an event for every one.
        app.runner.queue().scroll((-event.delta_y() / notch).clamp(-1.0, 1.0) as f32);
    }
}

fn pointer(app: &mut App, event: &PointerEvent, name: &str) {
    // The methods of web-sys cut these to whole numbers.
    let number = |name: &str| get(event, name).as_f64();
    let place = number("clientX").zip(number("clientY"));
    let position = place.and_then(|place| app.surface.in_frame(place.into()));
    if name == "pointerdown" {
        // So that a release outside the game is heard. It fails if the pointer is gone already.
        _ = app.surface.area.set_pointer_capture(event.pointer_id());
        app.fittings.capture();
    }
    let queue = app.runner.queue();
    if event.pointer_type() == "touch" {
        let finger = u64::from(event.pointer_id().cast_unsigned());
        match position.filter(|_| matches!(name, "pointerdown" | "pointermove")) {
            Some(position) => queue.touch(finger, position),
            None => queue.lift(finger),
        }
    } else if name == "pointercancel" {
        keys::MOUSE.into_iter().for_each(|(button, _)| queue.button(button, false));
    } else {
        if app.fittings.is_captured() {
            queue.nudge(["movementX", "movementY"].map(|name| number(name).unwrap_or(0.0)));
        } else if let Some(position) = position {
            queue.point(position);
        }
        // While one button is down, a change of another comes as a move.
        let changed = usize::try_from(event.button()).ok().and_then(|index| keys::MOUSE.get(index));
        if let Some((button, bit)) = changed {
            queue.button(*button, event.buttons() & bit != 0);
        }
    }
}
