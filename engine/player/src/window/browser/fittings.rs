//! All of the game's part of the page but its pixels: its title, icon and pointer, and full screen.

use flipstage_core::Error;
use flipstage_core::draw::{Image, Screen};
use flipstage_core::window::Cursor;
use wasm_bindgen::JsValue;
use web_sys::{Document, HtmlElement, Window};

use crate::web;
use crate::web::{call, get};
use crate::window::shell::{Shell, css_name};

const LABEL_STYLE: &str = "position: absolute; bottom: 0.5em; left: 50%; translate: -50%; padding: 0.2em 0.8em; \
    border-radius: 1em; background: #000a; color: #fff; font: 14px/1.5 sans-serif; pointer-events: none";

pub(super) struct Fittings {
    window: Window,
    document: Document,
    area: HtmlElement,
    /// Only a page that is the game's alone takes its title and icon.
    is_whole_page: bool,
    title: String,
    /// Says that the game plays by itself.
    label: Option<HtmlElement>,
    icon: Option<Image>,
    cursor: Cursor,
    captures_pointer: bool,
    /// As it was last asked for or seen.
    is_fullscreen: bool,
}

impl Fittings {
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            window: web::window()?,
            document: web::document()?,
            area: web::area()?,
            is_whole_page: web::is_whole_page(),
            title: String::new(),
            label: None,
            icon: None,
            cursor: Cursor::default(),
            captures_pointer: false,
            is_fullscreen: false,
        })
    }

    pub fn set_title(&mut self, title: String) {
        if self.is_whole_page && title != self.title {
            self.document.set_title(&title);
            self.title = title;
        }
    }

    pub fn set_label(&mut self, text: Option<&str>) -> Result<(), Error> {
        if text.is_none() {
            self.label.take().inspect(|label| label.remove());
        } else if self.label.is_none() {
            self.label.insert(web::add(&self.area, "div", LABEL_STYLE)?).set_text_content(text);
        }
        Ok(())
    }

    pub fn set_icon(&mut self, image: Option<&Image>) {
        if !self.is_whole_page || image == self.icon.as_ref() {
            return;
        }
        self.icon = image.cloned();
        let bytes = image.map(Image::to_png).unwrap_or_default();
        let digits = self.window.btoa(&String::from_iter(bytes.into_iter().map(char::from)));
        if let (Ok(Some(link)), Ok(digits)) =
            (self.document.query_selector("link[rel=icon]"), digits)
        {
            _ = link.set_attribute("href", &format!("data:image/png;base64,{digits}"));
        }
    }

    pub fn set_pointer(&mut self, cursor: Cursor, captures: bool) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            _ = self.area.style().set_property("cursor", css_name(cursor));
        }
        if std::mem::replace(&mut self.captures_pointer, captures) != captures {
            self.capture();
        }
    }

    /// A browser grants the pointer only after a click or a key, and Escape takes it back. So this is
    /// also for each click.
    pub fn capture(&self) {
        match (self.captures_pointer, self.is_captured()) {
            (true, false) => _ = call(&self.area, "requestPointerLock", &[]),
            (false, true) => _ = call(&self.document, "exitPointerLock", &[]),
            _ => {}
        }
    }

    pub fn is_captured(&self) -> bool {
        get(&self.document, "pointerLockElement") == JsValue::from(&self.area)
    }

    /// Full screen waits for a click or a key, without which a browser refuses it.
    pub fn set_fullscreen(&mut self, shell: &mut Shell) {
        let is_allowed =
            || get(&get(&self.window.navigator(), "userActivation"), "isActive") != false;
        let is_asked = match (self.is_fullscreen, shell.is_fullscreen) {
            (false, true) if is_allowed() => call(&self.area, "requestFullscreen", &[]),
            (true, false) => call(&self.document, "exitFullscreen", &[]),
            _ => return,
        };
        self.is_fullscreen = shell.is_fullscreen;
        if !is_asked {
            self.note_fullscreen(shell);
        }
    }

    /// For when the browser has entered, left or refused it.
    pub fn note_fullscreen(&mut self, shell: &mut Shell) {
        self.is_fullscreen = get(&self.document, "fullscreenElement") == JsValue::from(&self.area);
        shell.is_fullscreen = self.is_fullscreen;
    }

    /// In full screen a phone turns to the shape of a game that does not take the phone's.
    pub fn turn_to(&self, screen: &Screen) {
        let size = screen.size();
        if self.is_fullscreen && !screen.fills_window && size.x != size.y {
            let shape = if size.x > size.y { "landscape" } else { "portrait" };
            call(&get(&get(&self.window, "screen"), "orientation"), "lock", &[shape.into()]);
        }
    }

    pub fn copy(&self, text: &str) {
        call(&get(&self.window.navigator(), "clipboard"), "writeText", &[text.into()]);
    }
}
