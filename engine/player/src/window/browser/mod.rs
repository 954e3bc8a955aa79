//! The window in a web page. The browser owns the loop, and calls in with each event and frame.

mod app;
mod canvas;
mod events;
mod field;
mod fittings;
mod gamepads;
mod keys;
mod surface;

use std::cell::RefCell;
use std::rc::Rc;

use flipstage_core::Error;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, Event, EventTarget, FocusOptions, HtmlElement};

use self::app::App;
use super::clock::from_milliseconds;
use crate::session::Session;
use crate::web;

/// A panic does not unwind in a page, so it leaves this borrowed, and nothing runs after it.
type Shared = Rc<RefCell<App>>;

/// Starts to play, and returns. `end` is told how it went once the game has quit, has failed or has
/// run `limit` ticks.
pub(crate) fn show_in_page(
    session: Session,
    limit: Option<u64>,
    end: impl FnOnce(&mut Session, Result<(), Error>) + 'static,
) -> Result<(), Error> {
    let (window, document, area) = (web::window()?, web::document()?, web::area()?);
    // The last frame stays for as long as the page does.
    let app = App::new(Box::leak(Box::new(session)), limit, Box::new(end))?;
    let app: Shared = Rc::new(RefCell::new(app));
    for name in events::OF_AREA {
        listen(&area, name, &app, |app, event| app.attempt(|app| events::handle(app, event)))?;
    }
    listen(&document, "visibilitychange", &app, |app, _| app.attempt(App::interrupt))?;
    listen(&window, "pagehide", &app, |app, _| app.attempt(App::interrupt))?;
    listen(&window, "resize", &app, |app, _| app.fit())?;
    listen(&window, "beforeunload", &app, |app, event| app.attempt(|app| app.leave(event)))?;
    // A browser that is short of memory may clear a canvas, and a still game draws no new frame.
    let canvas = app.borrow().surface.canvas.element.clone();
    listen(&canvas, "contextrestored", &app, |app, _| _ = app.surface.canvas.paint())?;
    take_focus();
    request_frame(app)
}

fn listen(
    target: &EventTarget,
    name: &str,
    app: &Shared,
    answer: fn(&mut App, &Event),
) -> Result<(), Error> {
    let app = Rc::clone(app);
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        // A notice has links to follow and text to select.
        let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
        if target.is_some_and(|it| matches!(it.closest("[role=alert]"), Ok(Some(_)))) {
            return;
        }
        // Taking the focus is an event too, and is answered first. Tab gives it to the area itself,
        // which must pass it on to a text field.
        if matches!(&*event.type_(), "pointerdown" | "focusin") {
            take_focus();
        }
        if let Ok(mut app) = app.try_borrow_mut() {
            answer(&mut app, &event);
        }
    });
    let listener = listener.into_js_value();
    target.add_event_listener_with_callback(name, listener.unchecked_ref()).map_err(web::refusal)
}

fn request_frame(app: Shared) -> Result<(), Error> {
    let callback = Closure::once_into_js(move |milliseconds: f64| {
        if let Ok(mut running) = app.try_borrow_mut() {
            running.attempt(|running| running.frame(from_milliseconds(milliseconds)));
            running.attempt(|_| request_frame(Rc::clone(&app)));
        }
    });
    web::window()?.request_animation_frame(callback.unchecked_ref()).map(drop).map_err(web::refusal)
}

/// Gives it to the text field, if there is one. Where the browser refuses, the keys wait for a click.
fn take_focus() {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Ok(area) = web::area() {
        let field = area.query_selector("textarea").ok().flatten();
        _ = field.map_or(area, JsCast::unchecked_into::<HtmlElement>).focus_with_options(&options);
    }
}
