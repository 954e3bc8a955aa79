//! What a renderer keeps stays within its bounds, however long it runs.

use allocation_counter::measure;
use glam::Affine2;

use super::{at, list};
use crate::{Color, Entry, Font, Frame, Geometry, Glow, Renderer, Shape, Text};

const MIB: u64 = 1 << 20;

/// The most bytes that a renderer holds while it draws these frames, and all that it ever asks for.
fn peak_and_total(frames: u32, entries: impl Fn(u32) -> Vec<Entry>) -> (u64, u64) {
    let counts = measure(|| {
        let (mut renderer, mut frame) = (Renderer::new(), Frame::default());
        for number in 0..frames {
            renderer.render(&list(64, 64, entries(number)), &mut frame).unwrap();
        }
    });
    (counts.bytes_max, counts.bytes_total)
}

#[test]
fn ever_changing_text_stays_within_the_two_caches() {
    let (peak, total) = peak_and_total(2_000, |frame| {
        let title = Text { size: 40.0 + frame as f32 / 50.0, ..Text::new(format!("W{frame}")) };
        // Each comes twice, or it would not be kept.
        let scores = (0..80)
            .map(|it| Text { font: Font::pixel(), ..Text::new(format!("{frame} {}", it / 2)) });
        let texts = scores.map(|score| Entry::new(0, at(32.0, 32.0), score));
        texts.chain([Entry::new(0, at(32.0, 32.0), title)]).collect()
    });
    assert!((8 * MIB..13 * MIB).contains(&peak) && total > 50 * MIB, "{peak} of {total}");
}

#[test]
fn ever_changing_shapes_are_not_kept() {
    let (peak, _) = peak_and_total(2_000, |frame| {
        let (size, turn) = (5.0 + frame as f32 / 100.0, Affine2::from_angle(frame as f32));
        let figures = [Geometry::ellipse(size, 9.0), Geometry::rounded_rect(30.0, size, 3.0)];
        let glow = Some(Glow::new(Color::BLUE, 2.0));
        let shapes = figures.map(|it| Shape { glow, ..Shape::from(it).stroke(Color::RED, 2.0) });
        shapes.map(|shape| Entry::new(0, at(32.0, 32.0) * turn, shape)).to_vec()
    });
    assert!(peak < MIB / 2, "{peak}");
}
