//! A line to type into.

use std::fmt::Display;
use std::ops::Range;

use flipstage_core::draw::{Align, Bounds, Color, Crop, Shape, Text};
use flipstage_core::ecs::{Component, Node, Query, World, scene};
use flipstage_core::input::{Button, Input};
use flipstage_core::math::{Vec2, vec2};
use flipstage_core::setters;
use flipstage_core::state::hash;
use flipstage_core::transform::Transform;
use flipstage_core::window::Window;

use crate::focus::{self, Cursor};
use crate::tree::Tree;
use crate::{AsWidget, Callback, Gesture, Look, Response, Widget, hit, widget};

/// One line of text, with a caret, a selection, the clipboard and input methods. While it has the
/// focus it takes the keys, except up, down, Tab, Enter, Escape and the function keys.
///
/// ```
/// use flipstage::menu::TextField;
/// use flipstage::prelude::*;
///
/// #[derive(Component, Clone)]
/// struct Hero(String);
///
/// fn entry(Hero(name): &Hero) -> Node {
///     let field = TextField::new("Name", name).max_length(12).on_change(|world, it| world.res_mut::<Hero>().0 = it);
///     scene![Menu::column(), [field]]
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[require(AsWidget<Self>, Caret)]
pub struct TextField {
    label: String,
    /// What it holds.
    pub text: String,
    max_length: usize,
    is_enabled: bool,
    on_change: Callback<String>,
    on_submit: Callback<String>,
}

/// It is kept beside the field, which a view replaces.
#[derive(Component, Clone, Copy, Default)]
struct Caret {
    /// In bytes.
    at: usize,
    /// The other end of the selection.
    anchor: usize,
    /// How far the text has slid to the left.
    slid: f32,
    /// The hash of the text that these tell of.
    digest: u64,
    /// How many bytes of that follow it.
    rest: usize,
}

/// What was typed into a field without `on_change` outlasts a view that writes the field anew for its
/// `on_submit`. While views run, the field has the text that they last gave it.
#[derive(Component, Clone)]
pub(crate) struct Draft {
    label: String,
    described: String,
    typed: String,
}

pub(crate) fn put_drafts_aside(fields: Query<'_, (&mut TextField, &mut Draft)>) {
    for (field, draft) in fields {
        std::mem::swap(&mut field.text, &mut draft.typed);
        field.text.clone_from(&draft.described);
    }
}

pub(crate) fn take_drafts_back(fields: Query<'_, (&mut TextField, &mut Draft)>) {
    for (field, draft) in fields {
        if (&field.label, &field.text) == (&draft.label, &draft.described)
            && !field.on_change.is_set()
        {
            std::mem::swap(&mut field.text, &mut draft.typed);
        } else {
            draft.label.clone_from(&field.label);
            draft.described.clone_from(&field.text);
        }
    }
}

impl Caret {
    fn selection(self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }
}

impl TextField {
    /// With a label, which it shows while it is empty, and its text.
    pub fn new(label: impl Display, text: impl Display) -> Self {
        let (label, text) = (label.to_string(), text.to_string());
        let (on_change, on_submit) = Default::default();
        Self { label, text, max_length: 256, is_enabled: true, on_change, on_submit }
    }

    setters! {
        /// Sets how many characters can be typed into it. That starts at 256.
        fn max_length(max_length: usize) { max_length }
        /// Calls a function with the text after each change.
        fn on_change(react: impl Fn(&mut World, String) + Send + Sync + 'static) { on_change: Callback::new(react) }
        /// Calls a function with the text when the player confirms it.
        fn on_submit(react: impl Fn(&mut World, String) + Send + Sync + 'static) { on_submit: Callback::new(react) }
        /// Sets whether it can be focused and typed into.
        fn enabled(is_enabled: bool) { is_enabled }
    }

    /// In a text that the game has changed or corrected, it is as far from the end as it was.
    fn caret(&self, look: &Look<'_>) -> Caret {
        let kept: Caret = look.world().get(look.entity()).copied().unwrap_or_default();
        let at = self.text.floor_char_boundary(self.text.len().saturating_sub(kept.rest));
        let moved = Caret { at, anchor: at, slid: 0.0, digest: hash(&self.text), ..kept };
        if kept.digest == moved.digest { kept } else { moved }
    }

    fn replace(&mut self, range: Range<usize>, with: &str) -> usize {
        self.text.replace_range(range.clone(), with);
        range.start + with.len()
    }

    /// Returns where the caret goes and whether it selects on the way, or `None` for a key of the menu's.
    fn press(
        &mut self,
        button: Button,
        command: bool,
        caret: &mut Caret,
        response: &mut Response<'_>,
    ) -> Option<(usize, bool)> {
        use Button::*;
        let (line, selection) = (line(&response.look, &self.text), caret.selection());
        Some(match button {
            Up | Down | Tab | Enter | NumpadEnter | Escape => return None,
            _ if (F1..=F12).contains(&button) => return None,
            Left | Right => (line.beside(caret.at, button == Right), false),
            Home => (0, false),
            End => (self.text.len(), false),
            Backspace if selection.is_empty() => {
                (self.replace(line.before(caret.at)..caret.at, ""), false)
            }
            Delete if selection.is_empty() => {
                (self.replace(caret.at..line.after(caret.at), ""), false)
            }
            Backspace | Delete => (self.replace(selection, ""), false),
            A if command => {
                caret.anchor = 0;
                (self.text.len(), true)
            }
            C | X if command && !selection.is_empty() => {
                let copied = self.text[selection.clone()].to_owned();
                response.then(move |world| {
                    world.res_mut::<Window>().copy(copied);
                    Ok(())
                });
                if button == X { (self.replace(selection, ""), false) } else { (caret.at, true) }
            }
            _ => (caret.at, true),
        })
    }
}

fn line(look: &Look<'_>, text: &str) -> Text {
    look.text(text).align(Align::Left)
}

/// The least change to how far a line has slid that shows its caret.
fn slide(look: &Look<'_>, line: &Text, caret: Caret) -> f32 {
    let (x, room) = (line.caret(caret.at).min.x, 2.0 * look.right());
    caret.slid.min(line.measure().x - room).min(x).max(x - room).max(0.0).round()
}

impl Widget for TextField {
    labelled!(Field);

    fn value(&self, _: &Look<'_>) -> Option<String> {
        Some(self.text.clone())
    }

    fn measure(&self, look: &Look<'_>, _: Option<f32>) -> Vec2 {
        look.padded(look.text(&self.label).measure().max(vec2(10.0 * look.unit(), 0.0)))
    }

    fn view(&self, look: &Look<'_>) -> Node {
        let (mut caret, mut shown) = (self.caret(look), self.text.clone());
        let has_focus = look.is_focused() && look.world().has::<crate::Focused>(look.entity());
        let composing =
            if has_focus { look.world().res::<Input>().real().now.composing.as_str() } else { "" };
        let mut marked = caret.selection();
        if !composing.is_empty() {
            shown.replace_range(marked.clone(), composing);
            marked = marked.start..marked.start + composing.len();
            caret.at = marked.end;
        }
        let (line, (well, filling)) = (line(look, &shown), look.bar_colors());
        let ink = look.resting_ink();
        let text = match (shown.is_empty(), self.is_enabled) {
            (true, _) => self::line(look, &self.label).color(ink.lerp(well, 0.55)),
            (false, true) => line.clone().color(ink),
            (false, false) => line.clone(),
        };
        let block = |area: Bounds, color: Color| {
            scene![
                Transform::at(area.center()),
                Shape::rect(area.size().x.max(1.0), area.size().y).fill(color)
            ]
        };
        let mark = |area: Bounds| match composing.is_empty() {
            true => block(area, filling.with_alpha(110)),
            false => block(Bounds::new(area.min, (area.max.x, area.min.y + 1.0)), ink),
        };
        let inside = look.size() - Vec2::splat(2.0 * (look.padding().y / 2.0).ceil().max(2.0));
        scene![
            look.plate(),
            [look.bar(inside, well)],
            [
                Crop::new(Shape::rect(2.0 * look.right().max(0.0) + 2.0, look.size().y)),
                [
                    Transform::xy(-look.right() - slide(look, &line, caret), 0.0),
                    if has_focus {
                        ..line.selection(marked).into_iter().map(mark)
                    },
                    [text],
                    if has_focus {
                        ..block(line.caret(caret.at), ink)
                    },
                ],
            ],
        ]
    }

    fn handle(&mut self, gesture: Gesture, response: &mut Response<'_>) -> bool {
        let (look, before) = (response.look, self.text.clone());
        let mut caret = self.caret(&look);
        let slid = slide(&look, &line(&look, &before), caret);
        let under =
            |point: Vec2| line(&look, &before).offset_at(vec2(point.x + look.right() + slid, 0.0));
        let (at, selects) = match gesture {
            Gesture::Press(point) => (under(point), false),
            Gesture::Drag(point) => (under(point), true),
            Gesture::Type(letter) => {
                let kept = before.chars().count() - before[caret.selection()].chars().count();
                let letter = if letter.is_control() { ' ' } else { letter };
                if kept >= self.max_length {
                    return true;
                }
                (self.replace(caret.selection(), letter.encode_utf8(&mut [0; 4])), false)
            }
            Gesture::Key { button, shift, command } => {
                match self.press(button, command, &mut caret, response) {
                    Some((at, selects)) => (at, selects || (shift && self.text == before)),
                    None => return false,
                }
            }
            Gesture::Click(None) => {
                response.call(&self.on_submit, before);
                return true;
            }
            _ => return false,
        };
        let anchor = if selects { caret.anchor } else { at };
        let mut caret =
            Caret { at, anchor, slid, digest: hash(&self.text), rest: self.text.len() - at };
        caret.slid = slide(&look, &line(&look, &self.text), caret);
        let entity = look.entity();
        response.then(move |world| world.insert(entity, caret));
        if self.text != before {
            let world = look.world();
            if !self.on_change.is_set()
                && !world.has::<Draft>(entity)
                && widget::is_in_view(world, entity)
            {
                let draft =
                    Draft { label: self.label.clone(), described: before, typed: String::new() };
                response.then(move |world| world.insert(entity, draft));
            }
            response.edit(&self.on_change, self.text.clone());
        }
        true
    }
}

/// The resource of a game whose window was told of a field.
#[derive(Component, Clone)]
struct Typing;

/// Has the window send text while a field has the focus. At other times that is the game's to ask.
pub(crate) fn ask_for_typing(world: &mut World, reachable: &[Tree]) {
    let is_on_field = |tree: &Tree| {
        Cursor::of(world, tree.root()).widget.filter(|it| widget::is_field(world, *it))
    };
    let field = reachable
        .iter()
        .find_map(is_on_field)
        .and_then(|_| is_on_field(focus::active(world, reachable)?));
    let area = field.map(|field| hit::screen_box(world, field));
    if (area.is_some() || world.get_res::<Typing>().is_some())
        && world.res::<Window>().typing != area
    {
        world.res_mut::<Window>().typing = area;
    }
    match (area, world.get_res::<Typing>()) {
        (Some(_), None) => _ = world.insert_resource(Typing).keep::<Typing>(),
        (None, Some(_)) => world.remove_resource::<Typing>(),
        _ => {}
    }
}
