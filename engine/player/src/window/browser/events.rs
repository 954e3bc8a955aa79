//! From the page's events to the player's input.

use flipstage_core::Error;
use flipstage_core::input::Button;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, PointerEvent, WheelEvent};

use super::app::App;
use super::field::Field;
use super::keys;
use crate::web::{self, get};
use crate::window::clock::uptime;

/// The events of the game's part of the page.
pub(super) const OF_AREA: [&str; 19] = [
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
    "touchend",
    "click",
];

/// The `keyCode` of a key that an input method uses.
const COMPOSING_KEY: u32 = 229;

/// How far a touchpad scrolls for one notch of a wheel, in CSS pixels.
const NOTCH: f64 = 100.0;

/// The `wheelDeltaY` of a wheel's notch, whatever the system makes of its length.
const WHEEL_DELTA: f64 = 120.0;

pub(super) fn handle(app: &mut App, event: &Event) -> Result<(), Error> {
    let name = event.type_();
    // A mouse may start sound as it goes down, and a finger as it lifts. Some iPhones count only the last two.
    if matches!(&*name, "keydown" | "pointerdown" | "pointerup" | "touchend" | "click") {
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
        "input" | "compositionend" => write(app),
        "touchend" => app.raise_keyboard()?,
        "click" => {}
        "fullscreenchange" | "fullscreenerror" => {
            app.fittings.note_fullscreen(&mut app.runner.driver.shell);
            app.fittings.turn_to(app.runner.driver.screen());
        }
        // These would open a menu, scroll, or leave the page.
        "contextmenu" | "mousedown" | "mouseup" => event.prevent_default(),
        _ => pointer(app, event.unchecked_ref(), &name),
    }
    Ok(())
}

fn write(app: &mut App) {
    app.runner.driver.shell.compose("");
    if let Some((has_deleted, text)) = app.field.as_ref().map(Field::take_text) {
        if has_deleted {
            app.runner.queue().tap(Button::Backspace);
        }
        app.runner.driver.write(&text);
    }
}

fn key(app: &mut App, event: &KeyboardEvent, is_down: bool) -> Result<(), Error> {
    if is_down && (event.is_composing() || event.key_code() == COMPOSING_KEY) {
        return Ok(());
    }
    app.field.iter().filter(|_| is_down).for_each(Field::go_to_end);
    // A phone's keyboard gives its keys no place.
    let named =
        || keys::key(&event.key()).filter(|it| matches!(it, Button::Enter | Button::Backspace));
    let Some(button) = keys::key(&event.code()).or_else(named) else { return Ok(()) };
    // Apple's browsers send one event for each press, and tell by its kind whether the lock is on.
    if button == Button::CapsLock && is_apple() {
        app.runner.queue().tap(button);
        return Ok(());
    }
    let is_own = app.runner.key(button, is_down, event.repeat())?;
    app.is_stale |= is_own;
    let is_text = app.field.is_some() && keys::is_for_text(&event.key());
    if is_own
        || !(is_text
            || keys::is_shortcut(button, event.ctrl_key() || event.meta_key(), event.alt_key()))
    {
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
        let (delta, ticks) = (-event.delta_y(), get(event, "wheelDeltaY").as_f64().unwrap_or(0.0));
        let is_wheel = event.delta_mode() != WheelEvent::DOM_DELTA_PIXEL
            || ticks != 0.0 && ticks % WHEEL_DELTA == 0.0;
        let notches = if is_wheel && delta != 0.0 { delta.signum() } else { delta / NOTCH };
        app.runner.queue().scroll(notches.clamp(-1.0, 1.0) as f32);
    }
}

fn is_apple() -> bool {
    let platform = web::window().ok().and_then(|window| window.navigator().platform().ok());
    platform.is_some_and(|it| it.starts_with("Mac") || it.starts_with("iP"))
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
        // The press may close the field. Leaving it finishes the input method's text.
        if app.runner.driver.shell.is_composing() {
            app.field.iter().for_each(Field::raise_keyboard);
            write(app);
        }
    }
    if event.pointer_type() == "touch" {
        let finger = u64::from(event.pointer_id().cast_unsigned());
        return match position.filter(|_| matches!(name, "pointerdown" | "pointermove")) {
            Some(position) => app.runner.driver.touch(finger, position),
            None => app.runner.queue().lift(finger),
        };
    }
    let queue = app.runner.queue();
    if name == "pointercancel" {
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
