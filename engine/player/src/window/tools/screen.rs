//! The window while the inspector is open: the game at the top left, the timeline below it, and the
//! panel at the right. Paths and outlines are drawn on the window's pixels, never on the frame.

use std::ops::RangeInclusive;

use flipstage_core::Error;
use flipstage_core::draw::raster::Stretcher;
use flipstage_core::draw::{Bounds, Color, Frame, ScaleMode, Space, bounds, convert_point};
use flipstage_core::host::find_owner;
use flipstage_core::math::{UVec2, Vec2, uvec2, vec2};

use super::Tools;
use super::panel::{GROUND, LIT};
use crate::window::frame_times::paste;
use crate::window::remote::{Occupant, Picture};

/// In the panel's units.
const PANEL_WIDTH: u32 = 420;
const TIMELINE_HEIGHT: u32 = 28;
/// Without marks, a path shows so many of the last ticks.
const TRAIL: u64 = 240;

const OLD_PATH: Color = Color::hex(0xff_5ca8);
const NEW_PATH: Color = Color::hex(0x5c_ffb0);
const DIFFERENCE: Color = Color::hex(0xff_4040);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Area {
    Game,
    Timeline,
    Panel,
}

#[derive(Default)]
pub(super) struct Screen {
    stretcher: Stretcher,
    /// The game's area, as it was last drawn.
    game: Vec<u32>,
}

/// The window's pixels.
struct Sheet {
    pixels: Vec<u32>,
    size: UVec2,
}

/// In units, with the pixels that each has.
pub(super) fn panel_size(window: UVec2) -> (UVec2, u32) {
    let density = (window.y / 700).max(1);
    (uvec2(PANEL_WIDTH.min(window.x * 2 / 3 / density), window.y / density), density)
}

pub(super) fn reserved(window: UVec2) -> UVec2 {
    let (size, density) = panel_size(window);
    (uvec2(size.x, TIMELINE_HEIGHT) * density).min(window)
}

impl Tools<'_> {
    pub(super) fn area_at(&self, point: Vec2) -> Area {
        match <[bool; 2]>::from(point.cmplt(self.game_area().as_vec2())) {
            [true, true] => Area::Game,
            [true, false] => Area::Timeline,
            [false, _] => Area::Panel,
        }
    }

    /// From the window's pixels to the panel's units.
    pub(super) fn in_panel(&self, point: Vec2) -> Vec2 {
        let (size, density) = panel_size(self.seat.window);
        let from_corner = (point - vec2(self.game_area().x as f32, 0.0)) / density as f32;
        (from_corner - size.as_vec2() / 2.0) * vec2(1.0, -1.0)
    }

    /// The ticks of which the chosen node's path is drawn.
    pub(super) fn path_ticks(&self) -> RangeInclusive<u64> {
        let now = self.seat.runner.driver.span().0;
        match self.desk.marks {
            [Some(start), Some(end)] => start..=end,
            _ => now.saturating_sub(TRAIL)..=now,
        }
    }

    pub(super) fn draw_beside(
        &mut self,
        show: &mut dyn FnMut(Picture<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.seat.reserved = self.reserved();
        let (size, area, Screen { stretcher, game }) =
            (self.seat.window, self.game_area(), &mut self.screen);
        game.resize(area.element_product() as usize, 0);
        if let Some(view) =
            self.seat.viewport().filter(|_| self.seat.runner.driver.target().is_none())
        {
            let drawn = self.seat.draw(&mut |Picture { frame, times, .. }| {
                let view = view.of_pixels(uvec2(frame.width(), frame.height()));
                stretcher.stretch(frame, [view.across, view.down], game, 0);
                times.inspect(|times| paste(times, game, area));
                Ok(())
            });
            // The tick before a frame that cannot be drawn may have one too, and the panel must show.
            drawn.or_else(|error| self.fault.as_ref().map(drop).ok_or(error))?;
        }
        let mut sheet =
            Sheet { pixels: [packed(GROUND)].repeat(size.element_product() as usize), size };
        sheet.copy(game, area.x, 0);
        self.mark_chosen(&mut sheet);
        self.draw_timeline(&mut sheet);
        sheet.fill([vec2(area.x as f32, 0.0), size.as_vec2()], GROUND);
        if let Some(panel) = &mut self.panel {
            let frame = panel.frame()?;
            sheet.copy(frame.pixels(), frame.width(), area.x);
        }
        let frame = &Frame::from_rgb(size.x, size.y, sheet.pixels)?;
        show(Picture { frame, fit: (size, ScaleMode::default()), times: None, banner: None })
    }

    fn game_area(&self) -> UVec2 {
        self.seat.window - self.reserved()
    }

    fn mark_chosen(&self, sheet: &mut Sheet) -> Option<()> {
        let driver = &self.seat.runner.driver;
        let (world, view) =
            (driver.world(), self.seat.viewport().filter(|_| driver.target().is_none())?);
        let half = driver.screen().size() / 2.0;
        let on_screen = |point: Vec2| convert_point(world, point, Space::World, Space::Screen);
        let radius = panel_size(sheet.size).1 as f32 * 2.0;
        for (sights, color) in [(&driver.diary.old, OLD_PATH), (&driver.diary.own, NEW_PATH)] {
            let points = sights.path.range(self.path_ticks()).filter_map(|(_, it)| on_screen(*it));
            for point in points.filter(|it| it.abs().cmple(half).all()) {
                let [at, _] = view.to_window(Bounds::new(point, point));
                sheet.fill([at - radius, at + radius], color);
            }
        }
        let area = bounds(world, find_owner(world, self.desk.chosen.as_ref()?)?)?;
        let [first, last] = view.to_window(Bounds::new(on_screen(area.min)?, on_screen(area.max)?));
        for (from, to) in [
            (first, first.with_x(last.x)),
            (first, first.with_y(last.y)),
            (last.with_x(first.x), last),
            (last.with_y(first.y), last),
        ] {
            sheet.fill([from - radius / 2.0, to + radius / 2.0], LIT);
        }
        Some(())
    }

    fn draw_timeline(&self, sheet: &mut Sheet) {
        let (driver, area) = (&self.seat.runner.driver, self.game_area().as_vec2());
        let ((now, end), height) = (driver.span(), sheet.size.y as f32 - area.y);
        let mut bar = |ticks: [u64; 2], [top, bottom]: [f32; 2], color: Color| {
            let [left, right] =
                ticks.map(|tick| tick as f32 / end.max(1) as f32 * (area.x - height / 8.0));
            sheet.fill(
                [
                    vec2(left, area.y + top * height),
                    vec2(right + height / 8.0, area.y + bottom * height),
                ],
                color,
            );
        };
        bar([0, end], [0.0, 1.0], GROUND);
        bar([0, end], [0.35, 0.65], Color::hex(0x2c_303d));
        bar([0, now], [0.35, 0.65], Color::hex(0x5a_6484));
        if let Some(start) = self.desk.marks[0].or(self.desk.marks[1]) {
            bar([start, self.desk.marks[1].unwrap_or(start)], [0.7, 0.9], NEW_PATH);
        }
        self.desk.checks.iter().for_each(|(tick, _)| bar([*tick; 2], [0.1, 0.3], LIT));
        driver.diary.difference.inspect(|tick| bar([*tick; 2], [0.0, 1.0], DIFFERENCE));
        bar([driver.target().unwrap_or(now); 2], [0.15, 0.85], Color::WHITE);
    }
}

/// These copy whole rows, since a game's dev build does not optimise this crate.
impl Sheet {
    /// Between a top left and a bottom right corner.
    fn fill(&mut self, corners: [Vec2; 2], color: Color) {
        let [first, last] = corners.map(|it| it.round().as_uvec2().min(self.size));
        let line = [packed(color)].repeat(last.x.saturating_sub(first.x) as usize);
        for row in self
            .pixels
            .chunks_mut(self.size.x as usize)
            .take(last.y as usize)
            .skip(first.y as usize)
        {
            row[first.x.min(last.x) as usize..last.x as usize].copy_from_slice(&line);
        }
    }

    /// Rows of this width, to the top and from this column on.
    fn copy(&mut self, pixels: &[u32], width: u32, left: u32) {
        let rows =
            self.pixels.chunks_mut(self.size.x as usize).zip(pixels.chunks(width.max(1) as usize));
        for (row, line) in rows {
            let length = line.len().min(row.len() - left as usize);
            row[left as usize..][..length].copy_from_slice(&line[..length]);
        }
    }
}

fn packed(color: Color) -> u32 {
    u32::from_be_bytes([0xff, color.r, color.g, color.b])
}
