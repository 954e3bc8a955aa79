//! The overlay's picture: the frame's time, a graph of the latest frames, and a table of costs.

use std::collections::VecDeque;
use std::time::Duration;

use flipstage_core::draw::raster::{Entry, Item, Renderer, Shape};
use flipstage_core::draw::{Align, Color, DisplayList, Font, Frame, Geometry, Text};
use flipstage_core::math::{Affine2, UVec2, Vec2, vec2};

use super::{Summary, Work};

/// The frames in the graph, each of which is two pixels wide.
pub(super) const BARS: usize = 90;

const MARGIN: f32 = 5.0;
const RIGHT: f32 = MARGIN + 2.0 * BARS as f32;
const LINE: f32 = 10.0;
/// The graph's height stands for two ticks' time.
const GRAPH: f32 = 32.0;
/// The rest are summed in one more line.
const MOST_SYSTEMS: usize = 16;
const LONGEST_NAME: usize = 26;
/// The picture is enlarged once for each time that the window has this height.
const HEIGHT_FOR_ZOOM: u32 = 340;

const PAPER: Color = Color::hex(0x10131c);
const WELL: Color = Color::hex(0x232838);
const INK: Color = Color::hex(0xf2f4f8);
const FAINT: Color = Color::hex(0xa9b1c6);
const LATE: Color = Color::hex(0xff6b6b);
const PARTS: [(&str, Color); 3] = [
    ("ticks", Color::hex(0x6fdc8c)),
    ("drawing", Color::hex(0x62b6ff)),
    ("showing", Color::hex(0xffc857)),
];

#[derive(Default)]
pub(super) struct Panel {
    renderer: Renderer,
    picture: Frame,
}

impl Panel {
    pub fn picture(&self) -> &Frame {
        &self.picture
    }

    /// `budget` is the time of one tick.
    pub fn redraw(&mut self, summary: &Summary, recent: &VecDeque<Work>, budget: Duration) {
        let mut page = Page { list: DisplayList::new(1, 1, PAPER), top: MARGIN - 1.0 };
        let whole: Duration = summary.work.parts().into_iter().sum();
        let heading = format!("{:.0} frames a second", summary.frames_a_second);
        page.line(&heading, whole, if whole > budget { LATE } else { INK });
        page.graph(recent, budget);
        for ((name, color), cost) in PARTS.into_iter().zip(summary.work.parts()) {
            page.line(name, cost, color);
        }
        page.top += MARGIN;
        let (shown, rest) = summary.systems.split_at(summary.systems.len().min(MOST_SYSTEMS));
        for (name, cost) in shown {
            let share = cost.div_duration_f32(summary.work.ticking.max(Duration::from_nanos(1)));
            page.fill(
                vec2(MARGIN, page.top),
                vec2(RIGHT - MARGIN, LINE) * vec2(share.min(1.0), 1.0),
                WELL,
            );
            page.line(&shortened(name), *cost, FAINT);
        }
        if !rest.is_empty() {
            let cost = rest.iter().map(|(_, cost)| *cost).sum();
            page.line(&format!("{} more", rest.len()), cost, FAINT);
        }
        page.list.set_size((RIGHT + MARGIN) as u32, (page.top + MARGIN) as u32);
        self.renderer.render(&page.list, &mut self.picture).expect("every number here is finite");
    }
}

/// Copies the picture to a window's upper right corner, as far as it fits.
#[cfg_attr(web, expect(dead_code, reason = "a page has a canvas for the panel"))]
pub(in crate::window) fn paste(picture: &Frame, window: &mut [u32], size: UVec2) {
    let zoom = (size.y / HEIGHT_FOR_ZOOM).min(size.x / picture.width() / 2).max(1) as usize;
    let (width, lines) = (picture.width() as usize, window.chunks_exact_mut(size.x as usize));
    let left = (size.x as usize).saturating_sub(width * zoom);
    let rows = picture.pixels().chunks_exact(width).flat_map(|row| std::iter::repeat_n(row, zoom));
    for (line, row) in lines.zip(rows) {
        // A window's pixels have no alpha.
        line[left..].chunks_mut(zoom).zip(row).for_each(|(run, pixel)| run.fill(pixel & 0xff_ffff));
    }
}

/// A list that is filled from the top down.
struct Page {
    list: DisplayList,
    top: f32,
}

impl Page {
    fn line(&mut self, name: &str, cost: Duration, color: Color) {
        let figure = format!("{:.2} ms", cost.as_secs_f32() * 1e3);
        for (words, x, align) in [(name, MARGIN, Align::Left), (&figure, RIGHT, Align::Right)] {
            let text = Text::new(words).font(Font::pixel()).size(8.0).color(color).align(align);
            self.add(vec2(x, self.top + LINE / 2.0), text);
        }
        self.top += LINE;
    }

    fn graph(&mut self, recent: &VecDeque<Work>, budget: Duration) {
        let (top, bottom) = (self.top + 2.0, self.top + 2.0 + GRAPH);
        self.fill(vec2(MARGIN, top), vec2(RIGHT - MARGIN, GRAPH), WELL);
        for (age, work) in recent.iter().rev().enumerate() {
            let (left, mut base) = (RIGHT - 2.0 * (age + 1) as f32, bottom);
            for (cost, (_, color)) in work.parts().into_iter().zip(PARTS) {
                let height = (cost.div_duration_f32(budget) * GRAPH / 2.0).min(base - top);
                base -= height;
                self.fill(vec2(left, base), vec2(2.0, height), color);
            }
        }
        self.fill(vec2(MARGIN, top + GRAPH / 2.0), vec2(RIGHT - MARGIN, 1.0), LATE);
        self.top = bottom + 2.0;
    }

    fn fill(&mut self, corner: Vec2, size: Vec2, color: Color) {
        if size.min_element() > 0.0 {
            self.add(corner + size / 2.0, Shape::from(Geometry::rect(size.x, size.y)).fill(color));
        }
    }

    fn add(&mut self, place: Vec2, item: impl Into<Item>) {
        self.list.push(Entry::new(0, Affine2::from_translation(place), item));
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}..", &name[..end]),
        None => name.to_owned(),
    }
}
