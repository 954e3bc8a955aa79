//! An unseen text field, which has the focus while the game takes text. Only such a field gets a
//! browser's input methods and pasting.

use flipstage_core::Error;
use flipstage_core::math::Vec2;
use web_sys::HtmlElement;

use super::take_focus;
use crate::web;
use crate::web::{get, set};

/// A phone zooms in on a field whose letters are smaller.
const STYLE: &str = "position: absolute; opacity: 0; pointer-events: none; margin: 0; padding: 0; \
    border: 0; resize: none; font-size: 16px; -webkit-user-select: text; user-select: text";

/// A phone tells of Backspace only by deleting something, so the field always has this.
const FILLER: &str = "\n";

pub(super) struct Field {
    element: HtmlElement,
    corners: Option<[Vec2; 2]>,
}

impl Field {
    pub fn open() -> Result<Self, Error> {
        let element = web::add(&web::area()?, "textarea", STYLE)?;
        for name in ["autocapitalize", "autocomplete", "autocorrect"] {
            _ = element.set_attribute(name, "off");
        }
        element.set_spellcheck(false);
        set(&element, "value", FILLER);
        if has_focus(&web::area()?) {
            take_focus();
        }
        Ok(Self { element, corners: None })
    }

    /// The corners are fractions of the game's part of the page.
    pub fn place(&mut self, corners: [Vec2; 2]) {
        if self.corners.replace(corners) != Some(corners) {
            let (start, size) = (corners[0] * 100.0, (corners[1] - corners[0]) * 100.0);
            self.element.style().set_css_text(&format!(
                "{STYLE}; left: {}%; top: {}%; width: max(1px, {}%); height: max(1px, {}%)",
                start.x, start.y, size.x, size.y
            ));
        }
    }

    /// Empties it, and gives whether a letter was deleted, and what was entered.
    pub fn take_text(&self) -> (bool, String) {
        let text = get(&self.element, "value").as_string().unwrap_or_default();
        set(&self.element, "value", FILLER);
        (!text.starts_with(FILLER), text.strip_prefix(FILLER).unwrap_or(&text).into())
    }

    /// After a shortcut has selected the filler or passed it, a letter would seem to delete one.
    pub fn go_to_end(&self) {
        set(&self.element, "selectionStart", FILLER.len() as f64);
    }

    /// A phone shows its keyboard for a field that gains the focus during a tap.
    pub fn raise_keyboard(&self) {
        _ = self.element.blur();
        take_focus();
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        let had_focus = has_focus(&self.element);
        self.element.remove();
        if had_focus {
            take_focus();
        }
    }
}

fn has_focus(element: &HtmlElement) -> bool {
    web::document().is_ok_and(|document| document.active_element().as_ref() == Some(element))
}
