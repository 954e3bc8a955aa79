//! Steps waiting to be drawn, sorted into bands.

use std::iter::once_with;
use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::cells::Edge;
use super::layer::Offscreen;
use super::ramp::Ramp;
use super::steps::{Area, Blit, Disc, Fill, Mask, Stamp};
use super::style::Style;
use super::tiles::{Mosaic, Slot, TileRow};
use super::triangle::Triangle;
use super::warp::Warp;
use crate::image::{Alpha, Copies, Image, Texels};
use crate::list::Blend;

/// A batch is drawn once it holds this many steps, edges, slots, indices, styles or bytes of masks, which bounds the
/// working memory of a list of any length.
const STEP_LIMIT: usize = 1 << 16;
const EDGE_LIMIT: usize = 1 << 20;
const STYLE_LIMIT: usize = 1 << 12;
const MASK_LIMIT: usize = 16 << 20;

/// The most pixels in a lit band, where that leaves it eight rows. Its light must stay in the cache too.
const LIT_BAND: usize = 1 << 15;

/// About how many blended pixels a style adds to each one.
const STYLE_WORK: u64 = 3;

/// Steps in draw order, and what they refer to.
#[derive(Default)]
pub struct Batch {
    /// All of the frame or layer, from (0, 0). The area of every step is inside it and not empty.
    pub frame: Area,
    /// Where that lies in the frame.
    pub origin: IVec2,
    /// Whether lighting is on.
    pub is_lit: bool,
    pub edges: Vec<Edge>,
    pub slots: Vec<Slot>,
    pub indices: Vec<u32>,
    /// The planner takes these back before it clears the batch.
    #[expect(clippy::vec_box, reason = "each is large, and goes from list to list")]
    pub layers: Vec<Box<Offscreen>>,
    pub ramps: Vec<Ramp>,
    /// Which of the styles the next steps get, unless they are plain.
    pub style: Option<u32>,
    pub(super) styles: Vec<Style>,
    /// A band has two to this power of rows.
    band_shift: u32,
    pub(super) queues: Vec<Queue>,
    /// Kept out of the queues, since they are twice the size of any other step.
    pub(super) warps: Vec<Warp>,
    pub(super) triangles: Vec<Triangle>,
    pub(super) masks: Vec<Arc<Mask>>,
    images: Vec<Image>,
    pub copies: Copies,
    steps: usize,
    /// The pixels in the areas of all steps.
    pixels: u64,
    mask_bytes: usize,
}

impl Batch {
    /// Starts on the frame or layer that lies at `area`. The height must be a power of two.
    pub fn start(&mut self, area: Area, band_height: u32, is_lit: bool) {
        (self.style, self.is_lit) = (None, is_lit);
        self.clear();
        (self.frame, self.origin) = (area.at_origin(), IVec2::new(area.left, area.top));
        let most = if is_lit { (LIT_BAND / self.frame.width()).max(8) as u32 } else { u32::MAX };
        self.band_shift = band_height.min(most).ilog2();
        let bands = (self.frame.bottom as usize).div_ceil(self.band_height());
        self.queues.resize_with(bands.max(self.queues.len()), Queue::default);
    }

    /// Forgets the steps, and keeps the style for those that follow.
    pub fn clear(&mut self) {
        for queue in &mut self.queues {
            queue.steps.clear();
            queue.styled.clear();
            queue.opaque_warps = 0;
        }
        self.edges.clear();
        self.slots.clear();
        self.indices.clear();
        self.layers.clear();
        self.ramps.clear();
        self.warps.clear();
        self.triangles.clear();
        self.images.clear();
        self.masks.clear();
        self.pixels = 0;
        let style = self.style.map(|index| self.styles.swap_remove(index as usize));
        self.styles.clear();
        self.styles.extend(style);
        (self.steps, self.mask_bytes, self.style) = (0, 0, self.style.and(Some(0)));
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.steps >= STEP_LIMIT
            || self.edges.len() + self.slots.len() + self.indices.len() >= EDGE_LIMIT
            || self.mask_bytes >= MASK_LIMIT
            || self.styles.len() >= STYLE_LIMIT
    }

    pub(super) fn band_height(&self) -> usize {
        1 << self.band_shift
    }

    /// Roughly how long it takes to draw, in blended pixels.
    pub(super) fn work(&self) -> usize {
        (self.pixels + 64 * self.edges.len() as u64).try_into().unwrap_or(usize::MAX)
    }

    /// The same for its layers that are not finished.
    pub(super) fn layer_work(&self) -> usize {
        self.layers.iter().fold(0, |sum, layer| sum.saturating_add(layer.work()))
    }

    /// Starts the style of an entry.
    #[inline]
    pub fn restyle(&mut self, blend: Blend, light_layers: u32) {
        self.style = None;
        let light_layers = if self.is_lit { light_layers } else { 0 };
        if blend != Blend::Alpha || light_layers != 0 {
            self.start_style(blend, light_layers);
        }
    }

    fn start_style(&mut self, blend: Blend, light_layers: u32) {
        let is_same = |last: &Style| {
            (last.blend, last.light_layers, last.ramp) == (blend, light_layers, None)
                && last.normals.is_none()
        };
        if !self.styles.last().is_some_and(is_same) {
            self.styles.push(Style { blend, light_layers, ..Style::default() });
        }
        self.style = Some(self.styles.len() as u32 - 1);
    }

    /// The style of the next steps, unless they are plain.
    #[inline]
    pub fn current_style(&self) -> Option<&Style> {
        self.style.map(|index| &self.styles[index as usize])
    }

    /// Gives the next steps a copy of the style, to be changed.
    pub fn amend_style(&mut self) -> &mut Style {
        let index = self.styles.len();
        self.styles.push(self.current_style().cloned().unwrap_or_default());
        self.style = Some(index as u32);
        &mut self.styles[index]
    }

    /// The index by which steps refer to `image`.
    #[inline]
    pub fn image(&mut self, image: &Image) -> u32 {
        if !self.images.last().is_some_and(|last| last.shares_memory_with(image)) {
            return self.other_image(image);
        }
        self.images.len() as u32 - 1
    }

    /// Sprites often take turns among a few images, and looking is cheaper than counting a reference.
    fn other_image(&mut self, image: &Image) -> u32 {
        let recent = self.images.len().saturating_sub(8);
        let find = |image| self.images[recent..].iter().position(|it| it.shares_memory_with(image));
        if let Some(index) = find(image) {
            return (recent + index) as u32;
        }
        let fixed = self.copies.fixed(image);
        let index = find(&fixed).map_or(self.images.len(), |index| recent + index);
        if index == self.images.len() {
            self.images.push(fixed);
        }
        index as u32
    }

    #[inline]
    pub(super) fn texels(&self, index: u32) -> &Texels {
        self.images[index as usize].texels()
    }

    #[inline(always)]
    pub fn blit(&mut self, blit: Blit) {
        self.push(blit.area, move |_| Step::Blit(blit));
    }

    pub fn tiles(&mut self, row: TileRow) {
        self.push(row.area, |_| Step::Tiles(row));
    }

    pub fn mosaic(&mut self, mosaic: Mosaic) {
        self.push(mosaic.area, |_| Step::Mosaic(mosaic));
    }

    /// Adds a layer, as far as it is within the batch's frame. The next steps are plain.
    pub fn layer(&mut self, layer: Box<Offscreen>) {
        let (area, index) =
            (self.frame.and(layer.area.moved(-self.origin)), self.layers.len() as u32);
        self.layers.push(layer);
        self.style = None;
        area.into_iter().for_each(|area| self.push(area, |_| Step::Layer { area, index }));
    }

    #[inline(always)]
    pub fn warp(&mut self, warp: Warp) {
        let (area, index) = (warp.area, self.warps.len() as u32);
        let can_hide: bool = warp.tint >> 24 == 255
            && self.texels(warp.image).alpha != Alpha::Translucent
            && self.style.is_none();
        // Each band is counted an even share.
        let bands: usize = self.bands(area).len();
        let share: usize =
            if can_hide { (area.pixels() as u32 / bands as u32) as usize } else { 0 };
        self.warps.push(warp);
        self.push(area, move |opaque_warps| {
            *opaque_warps = opaque_warps.saturating_add(share);
            Step::Warp { area, index, can_hide }
        });
    }

    pub fn triangle(&mut self, triangle: Triangle) {
        let (area, index) = (triangle.area, self.triangles.len() as u32);
        self.triangles.push(triangle);
        self.push(area, |_| Step::Triangle { area, index });
    }

    pub fn disc(&mut self, disc: Disc) {
        self.push(disc.area, |_| Step::Disc(disc));
    }

    pub fn fill(&mut self, fill: Fill) {
        self.push(fill.area, |_| Step::Fill(fill.clone()));
    }

    /// The mask comes with the index that a batch last gave it, so that each need count it only once.
    #[inline(always)]
    pub fn stamp(
        &mut self,
        area: Area,
        color: u32,
        (mask, index): &mut (Arc<Mask>, u32),
        first: usize,
    ) {
        if !self.masks.get(*index as usize).is_some_and(|known| Arc::ptr_eq(known, mask)) {
            *index = self.masks.len() as u32;
            self.mask_bytes += mask.coverage.len();
            self.masks.push(mask.clone());
        }
        let mask = *index;
        self.push(area, move |_| Step::Stamp(Stamp { area, color, mask, first }));
    }

    /// `step` is given each band's count of [opaque warps](Queue::opaque_warps).
    #[inline(always)]
    fn push(&mut self, area: Area, step: impl Fn(&mut usize) -> Step) {
        if let Some(style) = self.style {
            return self.push_styled(area, style, step);
        }
        for Queue { steps, opaque_warps, .. } in self.queues(area) {
            // Unlike `push`, this makes the step in its place. Copying one that was just made stalls.
            steps.extend(once_with(|| step(opaque_warps)));
        }
    }

    #[inline(always)]
    fn push_styled(&mut self, area: Area, style: u32, step: impl Fn(&mut usize) -> Step) {
        self.pixels += STYLE_WORK * area.pixels() as u64;
        for Queue { steps, opaque_warps, styled } in self.queues(area) {
            steps.extend(once_with(|| Step::Styled { area, step: styled.len(), style }));
            styled.extend(once_with(|| step(opaque_warps)));
        }
    }

    /// The queues of the bands that `area` touches, each of which is about to get a step.
    #[inline(always)]
    fn queues(&mut self, area: Area) -> impl Iterator<Item = &mut Queue> {
        let touched: Range<usize> = self.bands(area);
        self.pixels += area.pixels() as u64;
        self.steps += touched.len();
        self.queues[touched].iter_mut()
    }

    #[inline(always)]
    fn bands(&self, area: Area) -> Range<usize> {
        (area.top >> self.band_shift) as usize..((area.bottom - 1) >> self.band_shift) as usize + 1
    }
}

/// The steps that touch one band. Each band has its own copies, so that drawing it reads memory in
/// order.
#[derive(Default)]
pub(super) struct Queue {
    pub steps: Vec<Step>,
    /// About how many pixels are in the areas of the warps that can hide others.
    pub opaque_warps: usize,
    /// What the styled steps draw.
    pub styled: Vec<Step>,
}

impl Queue {
    /// What a step draws, whatever its style.
    #[inline(always)]
    pub fn bare<'a>(&'a self, step: &'a Step) -> &'a Step {
        if let Step::Styled { step, .. } = step { &self.styled[*step] } else { step }
    }
}

#[repr(u32)]
pub(super) enum Step {
    Blit(Blit),
    Tiles(TileRow),
    Mosaic(Mosaic),
    /// An index into the batch's layers.
    Layer {
        area: Area,
        index: u32,
    },
    /// An index into the batch's warps, and whether it may be opaque anywhere.
    Warp {
        area: Area,
        index: u32,
        can_hide: bool,
    },
    /// An index into the batch's triangles.
    Triangle {
        area: Area,
        index: u32,
    },
    Disc(Disc),
    Fill(Fill),
    Stamp(Stamp),
    /// Indices into the queue's styled steps and the batch's styles.
    Styled {
        area: Area,
        step: usize,
        style: u32,
    },
}

impl Step {
    #[inline(always)]
    pub fn area(&self) -> Area {
        match self {
            Self::Blit(Blit { area, .. })
            | Self::Tiles(TileRow { area, .. })
            | Self::Mosaic(Mosaic { area, .. })
            | Self::Layer { area, .. }
            | Self::Warp { area, .. }
            | Self::Triangle { area, .. }
            | Self::Disc(Disc { area, .. })
            | Self::Fill(Fill { area, .. })
            | Self::Stamp(Stamp { area, .. })
            | Self::Styled { area, .. } => *area,
        }
    }

    /// The one colour that it paints, unless it is a sprite or a triangle.
    pub fn color(&self) -> Option<u32> {
        match self {
            Self::Disc(Disc { color, .. })
            | Self::Fill(Fill { color, .. })
            | Self::Stamp(Stamp { color, .. }) => Some(*color),
            _ => None,
        }
    }
}
