//! The list and its entries.

use std::collections::BTreeMap;

use glam::{Affine2, uvec2};

use super::{Blend, Inset, Item};
use crate::color::Color;

/// Everything in one frame, from back to front. `Stage::display_list` gives it.
///
/// It prints as text, one line an entry, which tells why a frame looks as it does:
///
/// ```text
/// display-list 1 size 160x120 background #0000ff
/// 7 "score": text "3" size 16 color #ffffff align center at 80,20.5
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DisplayList {
    width: u32,
    height: u32,
    background: Color,
    ambient: Option<Color>,
    pub(super) density: u32,
    pub(super) entries: Vec<Entry>,
    labels: BTreeMap<u64, String>,
}

#[doc(hidden)]
impl DisplayList {
    /// An empty list for a frame of this size, which is checked when the list is drawn. A
    /// translucent background lies over black.
    pub fn new(width: u32, height: u32, background: Color) -> Self {
        let (entries, labels) = (Vec::new(), BTreeMap::new());
        Self { width, height, background, ambient: None, density: 1, entries, labels }
    }

    /// The frame's width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The frame's height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Changes the frame's size, and makes a pixel its unit.
    pub fn set_size(&mut self, width: u32, height: u32) {
        (self.width, self.height, self.density) = (width, height, 1);
    }

    /// What its entries are drawn on.
    pub fn ground(&self) -> Inset {
        let plain = Inset::new(uvec2(self.width, self.height), self.background);
        Inset { ambient: self.ambient, density: self.density, ..plain }
    }

    /// The colour behind every entry.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Changes the colour behind every entry.
    pub fn set_background(&mut self, background: Color) {
        self.background = background;
    }

    /// The light that is everywhere, or `None` if lighting is off, as it is at first.
    pub fn ambient(&self) -> Option<Color> {
        self.ambient
    }

    /// Turns lighting on with this ambient colour, or off. The background is on light layer 1.
    pub fn set_ambient(&mut self, ambient: Option<Color>) {
        self.ambient = ambient;
    }

    /// The entries in draw order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Adds an entry in front of the others.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    /// Takes the entries out, in draw order.
    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.entries.drain(..)
    }

    /// Removes the entries and labels, and keeps the entries' memory for the next frame.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.labels.clear();
    }

    /// The name by which the printed list knows an owner.
    pub fn label(&self, owner: u64) -> Option<&str> {
        self.labels.get(&owner).map(String::as_str)
    }

    /// Names an owner in the printed list. Labels do not affect pixels.
    pub fn set_label(&mut self, owner: u64, label: impl Into<String>) {
        self.labels.insert(owner, label.into());
    }
}

/// An item placed in the frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Who drew this. Errors and the printed list report it.
    pub owner: u64,
    /// From the item's own space to frame pixels, whose origin is at the top left with y down.
    pub transform: Affine2,
    /// From 0 for invisible to 1 for fully shown. Finite values beyond these are clamped.
    pub opacity: f32,
    /// How it combines with what lies behind it.
    pub blend: Blend,
    /// The lights that share a bit with these reach it. With none, it is left unlit, as it is.
    pub light_layers: u32,
    /// What to draw.
    pub item: Item,
}

impl Entry {
    /// A fully shown entry on light layer 1.
    #[inline]
    pub fn new(owner: u64, transform: Affine2, item: impl Into<Item>) -> Self {
        Self {
            owner,
            transform,
            opacity: 1.0,
            blend: Blend::Alpha,
            light_layers: 1,
            item: item.into(),
        }
    }

    /// Sets the opacity.
    #[inline]
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets the blend mode.
    #[inline]
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets the light layers.
    #[inline]
    #[must_use]
    pub fn light_layers(self, light_layers: u32) -> Self {
        Self { light_layers, ..self }
    }
}
