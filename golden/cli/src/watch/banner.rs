//! Words over the last frame: that a build is under way, or why it has failed.

use flipstage::draw::{Align, Color, DisplayList, Frame, Text};
use flipstage::math::{Affine2, UVec2, vec2};
use flipstage_raster::{Entry, Renderer};

use super::RESTARTING;

/// In pixels, on a window that is less than 1,400 high.
const TEXT_SIZE: u32 = 14;
const LINE_HEIGHT: u32 = 18;

#[derive(Default)]
pub(super) struct Banner {
    lines: Vec<String>,
    is_failure: bool,
    /// Whether it stays when a picture comes.
    is_notice: bool,
    has_changed: bool,
    /// With the window's size that it is for.
    drawn: Option<(UVec2, Frame)>,
}

impl Banner {
    /// Until the next picture.
    pub fn say(&mut self, text: &str, is_failure: bool) {
        let lines = text.lines().map(|line| line.replace(char::is_control, " ")).collect();
        *self = Self { lines, is_failure, has_changed: true, ..Self::default() };
    }

    /// Until there is something else to say. Of a process's output it shows from the first error on.
    pub fn notice(&mut self, text: &str, is_failure: bool) {
        let is_cause = |line: &&str| line.starts_with("error") || line.starts_with("thread '");
        let first = text.lines().position(|line| is_cause(&line)).unwrap_or(0);
        self.say(&Vec::from_iter(text.lines().skip(first)).join("\n"), is_failure);
        self.is_notice = !self.lines.is_empty();
    }

    pub fn is_notice(&self) -> bool {
        self.is_notice
    }

    pub fn clear_unless_noticed(&mut self) {
        if !self.is_notice && !self.lines.is_empty() {
            self.say("", false);
        }
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// As wide as the window, and at most half as high.
    pub fn draw(&mut self, window: UVec2) -> Option<&Frame> {
        if self.drawn.as_ref().is_none_or(|(size, _)| *size != window) {
            self.drawn = self.render(window).map(|frame| (window, frame));
        }
        self.drawn.as_ref().map(|(_, frame)| frame)
    }

    fn render(&self, window: UVec2) -> Option<Frame> {
        let zoom = (window.y / 700).max(1);
        let columns = (window.x * 5 / (3 * TEXT_SIZE * zoom)).saturating_sub(3).max(1) as usize;
        let letters = Vec::from_iter(
            self.lines.iter().take(200).map(|line| Vec::from_iter(format!("{line} ").chars())),
        );
        let wrapped = letters.iter().flat_map(|line| line.chunks(columns)).map(String::from_iter);
        let room = (window.y / 2 / (LINE_HEIGHT * zoom)).saturating_sub(2).max(1) as usize;
        let lines =
            Vec::from_iter(wrapped.take(room).chain(self.is_notice.then(|| RESTARTING.into())));
        let height = (lines.len() as u32 + 1) * LINE_HEIGHT * zoom;
        let mut list = DisplayList::new(
            window.x,
            height,
            Color::hex(if self.is_failure { 0x40_1418 } else { 0x1d_1f27 }),
        );
        for (row, line) in (1..).zip(&lines) {
            let text = Text::new(line).size((TEXT_SIZE * zoom) as f32).align(Align::Left);
            let place = vec2((TEXT_SIZE * zoom) as f32, (row * LINE_HEIGHT * zoom) as f32);
            list.push(Entry::new(0, Affine2::from_translation(place), text));
        }
        let mut frame = Frame::default();
        (!lines.is_empty() && Renderer::new().render(&list, &mut frame).is_ok()).then_some(frame)
    }
}
