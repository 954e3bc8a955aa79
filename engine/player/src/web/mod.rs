//! The web page around a game: the part of it that the game is given, and messages shown there.

mod script;

pub(crate) use script::{call, get, set};

use flipstage_core::{Error, ErrorKind};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, Document, HtmlElement, Url, Window, console};

/// The id of the element that a page gives the game. Without one, the game takes the whole page.
const HOST: &str = "flipstage";

/// By this class, the page of `cargo flipstage web` knows that the engine has taken over.
const AREA_CLASS: &str = "flipstage";

const AREA_STYLE: &str = "width: 100%; height: 100%; overflow: hidden; background: #000; \
    outline: none; touch-action: none; -webkit-user-select: none; user-select: none; \
    -webkit-tap-highlight-color: transparent";

/// Its border keeps it clear of a phone's notch and bars, in full screen too.
const WHOLE_PAGE: &str = "fixed; top: 0; left: 0; box-sizing: border-box; border: solid #000; \
    border-width: env(safe-area-inset-top, 0) env(safe-area-inset-right, 0) \
    env(safe-area-inset-bottom, 0) env(safe-area-inset-left, 0)";

const NOTICE_STYLE: &str = "position: absolute; inset: auto 0 0; z-index: 1; max-height: 100%; \
    box-sizing: border-box; margin: 0; padding: 1em; overflow: auto; background: #1d1f27; \
    color: #fff; font: 14px/1.5 monospace; white-space: pre-wrap; overflow-wrap: anywhere; \
    touch-action: auto; -webkit-user-select: text; user-select: text";

pub(crate) fn window() -> Result<Window, Error> {
    web_sys::window().ok_or_else(|| refusal("there is no page, as in a worker".into()))
}

pub(crate) fn document() -> Result<Document, Error> {
    window()?.document().ok_or_else(|| refusal("there is no document".into()))
}

/// Whether the page is the game's alone.
pub(crate) fn is_whole_page() -> bool {
    document().is_ok_and(|document| document.get_element_by_id(HOST).is_none())
}

/// Whether a finger is the usual pointer, as on a phone.
pub(crate) fn is_touched() -> bool {
    let query = window().ok().and_then(|it| it.match_media("(pointer: coarse)").ok().flatten());
    query.is_some_and(|query| query.matches())
}

/// The element that holds all that the game shows. It is made when it is first asked for.
pub(crate) fn area() -> Result<HtmlElement, Error> {
    thread_local! {
        static AREA: Result<HtmlElement, Error> = make_area();
    }
    AREA.with(Clone::clone)
}

fn make_area() -> Result<HtmlElement, Error> {
    let document = document()?;
    let (parent, position) = match document.get_element_by_id(HOST) {
        Some(host) => (Some(host.unchecked_into()), "relative"),
        None => (document.body(), WHOLE_PAGE),
    };
    let parent = parent.ok_or_else(|| refusal("the page has no body yet".into()))?;
    let area = add(&parent, "div", &format!("position: {position}; {AREA_STYLE}"))?;
    area.set_class_name(AREA_CLASS);
    area.set_tab_index(0);
    Ok(area)
}

/// Makes an element, as the last child of `parent`.
pub(crate) fn add(parent: &HtmlElement, tag: &str, style: &str) -> Result<HtmlElement, Error> {
    let element: HtmlElement = document()?.create_element(tag).map_err(refusal)?.unchecked_into();
    element.style().set_css_text(style);
    parent.append_child(&element).map_err(refusal)?;
    Ok(element)
}

/// Writes in the browser's console. An error is shown on the page as well.
pub(crate) fn report(level: &str, line: &str) {
    match level {
        "error" => {
            console::error_1(&line.into());
            notify(line);
        }
        "warning" => console::warn_1(&line.into()),
        _ => console::log_1(&line.into()),
    }
}

/// Shows text in front of the game, where there is a page to show it on.
pub(crate) fn notify(text: &str) {
    if let Ok(notice) = area().and_then(|area| add(&area, "pre", NOTICE_STYLE)) {
        _ = notice.set_attribute("role", "alert");
        notice.set_text_content(Some(text));
    }
}

/// Adds links that download these texts, by their files' names, to the last notice.
pub(crate) fn offer(words: &str, files: &[(String, String)]) -> Option<()> {
    let notices = area().ok()?.query_selector("[role=alert]:last-of-type").ok()??;
    let notice: &HtmlElement = notices.unchecked_ref();
    add(notice, "p", "").ok()?.set_text_content(Some(words));
    for (name, text) in files {
        let blob = Blob::new_with_str_sequence(&Array::of1(&text.into())).ok()?;
        let link = add(notice, "a", "display: block; padding: 0.5em 0; color: #8cf").ok()?;
        link.set_attribute("href", &Url::create_object_url_with_blob(&blob).ok()?).ok()?;
        link.set_attribute("download", name).ok()?;
        link.set_text_content(Some(&format!("Download {name}")));
    }
    Some(())
}

pub(crate) fn refusal(thrown: JsValue) -> Error {
    Error::new(ErrorKind::Io, format!("cannot play in this page: {}", describe(&thrown)))
}

/// The message of what a browser has thrown.
pub(crate) fn describe(thrown: &JsValue) -> String {
    let message = || get(thrown, "message").as_string();
    let text = thrown.as_string().or_else(message).unwrap_or_else(|| format!("{thrown:?}"));
    text.trim_end_matches('.').into()
}
