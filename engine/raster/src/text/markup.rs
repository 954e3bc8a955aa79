//! From words with tags to plain words and their spans.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use flipstage_state::{State, hash};

use super::styles::Style;
use super::{Font, TextIcon, TextStyles};
use crate::Error;
use crate::list::Text;
use crate::refusal::length;

/// What stands for an icon in a text's string.
const ICON: &str = "\u{fffc}";

/// An angle bracket with an invisible word joiner on its inner side is no part of a tag. So an
/// escaped string looks right in a plain text too.
const ESCAPES: [[&str; 2]; 2] = [["<", "<\u{2060}"], [">", "\u{2060}>"]];

#[derive(State, Clone, Debug, PartialEq)]
pub struct Markup {
    /// In order. None overlaps another.
    spans: Vec<Stretch>,
    stray_tag: Option<String>,
    pub digest: u64,
}

#[derive(State, Clone, Debug, PartialEq)]
pub(super) struct Stretch {
    pub bytes: Range<usize>,
    pub style: Style,
}

impl Text {
    /// Words in which `<name>` and `</name>` enclose a span, and `<name/>` is an icon. Spans may
    /// nest. A tag that the styles do not know is shown as it is written.
    ///
    /// ```
    /// # use flipstage_raster::{Color, Text, TextStyles};
    /// let styles = TextStyles::new().color("gold", Color::YELLOW);
    /// let name = Text::escape("<gold>Al");
    /// let line = Text::rich(format!("{name} has the <gold>key</gold>"), &styles);
    /// assert_eq!(line.as_str(), "<gold>Al has the key");
    /// ```
    pub fn rich(words: impl Display, styles: &TextStyles) -> Self {
        parse(&words.to_string(), styles)
    }

    /// The same words, in which [`rich`](Self::rich) finds no tag. Only invisible characters are
    /// added, so they look the same in a plain text.
    pub fn escape(words: &str) -> String {
        ESCAPES.iter().fold(words.to_owned(), |words, [bare, safe]| words.replace(bare, safe))
    }

    /// The first tag that [`rich`](Self::rich) did not know, or that has no partner.
    pub fn stray_tag(&self) -> Option<&str> {
        self.markup.as_ref()?.stray_tag.as_deref()
    }

    /// The same text, if there is a newer one of any of its fonts or icons.
    #[doc(hidden)]
    pub fn renewed(
        &self,
        font: &dyn Fn(&Font) -> Option<Font>,
        icon: &dyn Fn(&TextIcon) -> Option<TextIcon>,
    ) -> Option<Self> {
        let markup = self.markup.as_ref().and_then(|markup| markup.renewed(font, icon));
        let font = font(&self.font);
        (font.is_some() || markup.is_some()).then(|| Self {
            font: font.unwrap_or_else(|| self.font.clone()),
            markup: markup.or_else(|| self.markup.clone()),
            ..self.clone()
        })
    }
}

impl Markup {
    fn new(spans: Vec<Stretch>, stray_tag: Option<String>) -> Arc<Self> {
        Arc::new(Self { digest: hash(&spans), spans, stray_tag })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let mut icons = self.spans.iter().filter_map(|span| span.style.icon.as_ref());
        icons.try_for_each(|icon| length("scale of an icon", icon.scale).map(drop))
    }

    /// How far, in ems, an icon or a glyph of its own fonts may reach.
    pub(super) fn span(&self) -> f64 {
        let icon = |icon: &TextIcon| icon.width().max(icon.scale.into()) + 1.0;
        let own = |Stretch { style, .. }: &Stretch| {
            style.font.as_ref().map_or(0.0, Font::span).max(style.icon.as_ref().map_or(0.0, icon))
        };
        self.spans.iter().map(own).fold(0.0, f64::max)
    }

    fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = &Stretch> {
        let first = self.spans.partition_point(|span| span.bytes.end <= bytes.start);
        self.spans[first..].iter().take_while(move |span| span.bytes.start < bytes.end)
    }

    /// It tells how these bytes are styled, wherever they are in the text.
    pub(super) fn digest_of(&self, bytes: Range<usize>) -> u64 {
        self.within(bytes.clone()).fold(0, |digest, span| {
            let ends = [span.bytes.start, span.bytes.end];
            let ends = ends.map(|it| it.clamp(bytes.start, bytes.end) - bytes.start);
            hash(&(digest, ends, &span.style))
        })
    }

    /// Each span that touches these bytes, and its font in a text that has this one.
    pub(super) fn set_in(&self, bytes: Range<usize>, font: &Font) -> Vec<(&Stretch, Font)> {
        let font_of = |style: &Style| {
            let font = style.font.as_ref().map_or_else(|| font.clone(), |own| own.fallback(font));
            style.weight.map(|weight| font.weight(weight)).unwrap_or(font)
        };
        self.within(bytes).map(|span| (span, font_of(&span.style))).collect()
    }

    fn renewed(
        &self,
        font: &dyn Fn(&Font) -> Option<Font>,
        icon: &dyn Fn(&TextIcon) -> Option<TextIcon>,
    ) -> Option<Arc<Self>> {
        let mut spans = self.spans.clone();
        for Stretch { style, .. } in &mut spans {
            style.font = style.font.take().map(|old| font(&old).unwrap_or(old));
            style.icon = style
                .icon
                .take()
                .map(|old| icon(&old).map(|it| it.scale(old.scale)).unwrap_or(old));
        }
        (spans != self.spans).then(|| Self::new(spans, self.stray_tag.clone()))
    }
}

enum Tag {
    Open,
    Close,
    Icon,
}

/// The tag that the words begin with: all of it, its name and its kind.
fn tag(words: &str) -> Option<(&str, &str, Tag)> {
    let inside = words.strip_prefix('<')?;
    let inside = &inside[..inside.find(['<', '>'])?];
    let (name, kind) = match (inside.strip_prefix('/'), inside.strip_suffix('/')) {
        (Some(name), _) => (name, Tag::Close),
        (_, Some(name)) => (name.trim_end(), Tag::Icon),
        _ => (inside, Tag::Open),
    };
    let whole = &words[..inside.len() + 2];
    let is_name =
        !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it));
    (is_name && whole.ends_with('>')).then_some((whole, name, kind))
}

fn parse(mut rest: &str, styles: &TextStyles) -> Text {
    let (mut string, mut spans, mut stray) = (String::new(), Vec::new(), None);
    let mut add = |words: &str, style: Style| {
        let start = string.len();
        string += &ESCAPES.iter().fold(words.to_owned(), |it, [bare, safe]| it.replace(safe, bare));
        if style != Style::default() {
            spans.push(Stretch { bytes: start..string.len(), style });
        }
    };
    // The tags that are open, with their names and the styles inside them.
    let mut open: Vec<(&str, &str, Style)> = Vec::new();
    while !rest.is_empty() {
        let outer = open.last().map(|it| it.2.clone()).unwrap_or_default();
        let Some((whole, name, kind)) = tag(rest) else {
            let mut brackets = rest.match_indices('<').map(|(at, _)| at);
            let words;
            (words, rest) = rest.split_at(brackets.find(|at| *at > 0).unwrap_or(rest.len()));
            add(words, outer);
            continue;
        };
        rest = &rest[whole.len()..];
        match (kind, styles.get(name)) {
            (Tag::Icon, Some(Style { icon: icon @ Some(_), .. })) => {
                add(ICON, Style { icon: icon.clone(), ..outer });
            }
            (Tag::Open, Some(style)) => open.push((whole, name, style.within(&outer))),
            (Tag::Close, _) if open.last().is_some_and(|it| it.1 == name) => _ = open.pop(),
            _ => {
                stray.get_or_insert(whole);
                add(whole, outer);
            }
        }
    }
    let stray = stray.or(open.first().map(|it| it.0)).map(str::to_owned);
    let markup = (!spans.is_empty() || stray.is_some()).then(|| Markup::new(spans, stray));
    Text { markup, ..Text::new(string) }
}
