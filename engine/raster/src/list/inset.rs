//! Pictures within the frame, which have their own pixels and their own light.

use glam::{Affine2, UVec2, Vec2};

use super::{DisplayList, Entry, Item};
use crate::color::Color;
use crate::plan::{MAX_BLUR, stretches};

/// A small frame of its own. The entries up to its [`End`](Item::End) are drawn on it, in its pixels,
/// and no light crosses its edge. It is then placed as a sprite with hard edges is. Insets do not nest.
///
/// ```
/// use flipstage_raster::{Color, DisplayList, Entry, Frame, Inset, Item, Renderer};
/// use glam::{Affine2, uvec2, vec2};
///
/// let mut list = DisplayList::new(8, 8, Color::BLACK);
/// let twice = Affine2::from_scale(vec2(2.0, 2.0));
/// list.push(Entry::new(1, twice, Item::Inset(Inset::new(uvec2(2, 2), Color::RED))));
/// list.push(Entry::new(1, twice, Item::End));
///
/// let mut frame = Frame::default();
/// Renderer::new().render(&list, &mut frame)?;
/// assert_eq!((frame.pixel(3, 3), frame.pixel(4, 4)), (Color::RED, Color::BLACK));
/// # Ok::<(), flipstage_raster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inset {
    /// Its width and height in pixels.
    pub size: UVec2,
    /// The colour behind its entries.
    pub background: Color,
    /// Whether it lies over black, as a frame does. If not, it keeps its alpha.
    pub is_opaque: bool,
    /// The light that is everywhere in it, or `None` if lighting is off.
    pub ambient: Option<Color>,
    /// How many of its pixels make a unit, as shaders count them.
    pub density: u32,
}

impl Inset {
    /// An opaque and unlit one.
    pub const fn new(size: UVec2, background: Color) -> Self {
        Self { size, background, is_opaque: true, ambient: None, density: 1 }
    }

    /// How many of the entries that follow an inset's own come before its end.
    pub(crate) fn length(following: &[Entry]) -> Option<usize> {
        let mut depth = 1;
        following.iter().position(|entry| {
            match entry.item {
                Item::Layer(_) | Item::Inset(_) => depth += 1,
                Item::End => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }

    /// The entries without the content and the end of each inset.
    pub(crate) fn skip_all(mut entries: &[Entry]) -> impl Iterator<Item = &Entry> {
        std::iter::from_fn(move || {
            let entry = entries.split_off_first()?;
            if let Item::Inset(_) = entry.item {
                entries = Self::length(entries).map_or(&[], |length| &entries[length + 1..]);
            }
            Some(entry)
        })
    }
}

#[doc(hidden)]
impl DisplayList {
    /// Makes the frame `density` times as wide and high, with the same picture. The insets get more
    /// pixels too if `are_insets_sharp`, and otherwise larger ones.
    pub fn magnify(&mut self, density: u32, are_insets_sharp: bool) {
        self.set_size(self.width().saturating_mul(density), self.height().saturating_mul(density));
        self.density = density;
        let mut rest = &mut self.entries[..];
        while let Some(entry) = rest.split_off_first_mut() {
            match &mut entry.item {
                Item::Inset(inset) if are_insets_sharp => {
                    inset.size = inset.size.saturating_mul(UVec2::splat(density));
                    inset.density = density;
                    entry.transform.translation *= density as f32;
                }
                Item::Inset(_) => {
                    entry.magnify(density);
                    let length = Inset::length(rest).unwrap_or(rest.len());
                    rest = &mut rest[length..];
                }
                _ => entry.magnify(density),
            }
        }
    }

    /// An unlit list of the entries of some owners, each still in its inset.
    pub fn only(&self, is_wanted: &dyn Fn(u64) -> bool) -> Self {
        let mut part = Self::new(self.width(), self.height(), self.background());
        part.density = self.density;
        let mut rest = self.entries();
        while let Some(entry) = rest.split_off_first() {
            let Item::Inset(inset) = entry.item else {
                part.entries.extend(is_wanted(entry.owner).then(|| entry.clone()));
                continue;
            };
            let length = Inset::length(rest).map_or(rest.len(), |length| length + 1);
            let (content, is_whole) = (&rest[..length], is_wanted(entry.owner));
            rest = &rest[length..];
            if is_whole {
                part.push(entry.clone());
                part.entries.extend_from_slice(content);
            } else if content.iter().any(|it| is_wanted(it.owner)) {
                let plain =
                    Inset { density: inset.density, ..Inset::new(inset.size, part.background()) };
                part.push(Entry { item: Item::Inset(plain), ..entry.clone() });
                part.entries.extend(content.iter().filter(|it| is_wanted(it.owner)).cloned());
                part.push(Entry::new(entry.owner, entry.transform, Item::End));
            }
        }
        part
    }
}

impl Entry {
    /// A blur that was within its limit stays so, or else a larger window could end a game.
    fn magnify(&mut self, density: u32) {
        let before = self.transform.matrix2;
        self.transform = Affine2::from_scale(Vec2::splat(density as f32)) * self.transform;
        let (spread, limit) = match &mut self.item {
            Item::Layer(layer) => (&mut layer.blur, MAX_BLUR),
            Item::Shader(shading) => (&mut shading.reach, 4.0 * MAX_BLUR),
            Item::Shape(shape) => match &mut shape.glow {
                Some(glow) => (&mut glow.width, 4.0 * MAX_BLUR),
                None => return,
            },
            _ => return,
        };
        let most = (limit / stretches(before.as_dmat2())[1]) as f32;
        if *spread <= most {
            *spread = spread.min(most / density as f32 * 0.999);
        }
    }
}
