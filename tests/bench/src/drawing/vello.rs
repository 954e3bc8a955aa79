//! Racing vello_cpu, on one thread and with its 8-bit pipeline.

use flipstage_raster::{Color, DisplayList, Frame, Renderer};
use glam::Affine2;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::Affine;
use vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};

use super::{BACKGROUND, FRAME, empty_list, painted};
use crate::measure::{Times, compare};

/// How far the two pictures may be apart, in levels of a channel. vello_cpu cuts curves more
/// coarsely than Flipstage does, rounds differently, and smooths the edges of a sprite.
pub struct Likeness {
    /// The most for the mean difference.
    pub mean: f64,
    /// The most for 999 pixels in 1,000.
    pub nearly_all: u8,
}

/// Times both sides on a new picture in each round, and compares the last. `list` gives ours, and
/// `draw` turns the same list into calls of vello_cpu.
pub fn race(
    likeness: Likeness,
    list: impl Fn(u32, &mut DisplayList),
    mut draw: impl FnMut(&DisplayList, &mut RenderContext, &mut Resources),
) -> Times {
    let list_of_round = |round: &mut u32| {
        let mut made = empty_list();
        list(*round, &mut made);
        *round += 1;
        made
    };
    let (mut renderer, mut frame, mut ours) = (Renderer::new(), Frame::default(), 0);
    let (width, height, mut theirs) = (FRAME.x as u16, FRAME.y as u16, 0);
    let (mut context, mut pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
    let (mut resources, target_init) =
        (Resources::new(), TargetInit::Clear(color(Color::hex(BACKGROUND))));
    let settings = RasterizerSettings { target_init, ..RasterizerSettings::default() };
    let times = compare(
        |stopwatch| {
            let list = list_of_round(&mut ours);
            stopwatch
                .time_thread(|| renderer.render(&list, &mut frame))
                .expect("the list is valid");
        },
        |stopwatch| {
            let list = list_of_round(&mut theirs);
            stopwatch.time_thread(|| {
                context.reset();
                draw(&list, &mut context, &mut resources);
                context.flush();
                context.render_with(&mut pixmap, &mut resources, settings);
            });
        },
    );
    assert_alike(&frame, &pixmap, likeness);
    times
}

pub fn color(Color { r, g, b, a }: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

pub fn affine(transform: Affine2) -> Affine {
    Affine::new(transform.to_cols_array().map(f64::from))
}

fn assert_alike(ours: &Frame, theirs: &Pixmap, likeness: Likeness) {
    assert!(painted(ours.pixels()) > 0.3, "too little is drawn");
    let difference = |(ours, theirs): (&u32, &vello_cpu::color::PremulRgba8)| {
        let [_, r, g, b] = ours.to_be_bytes();
        r.abs_diff(theirs.r).max(g.abs_diff(theirs.g)).max(b.abs_diff(theirs.b))
    };
    let mut differences: Vec<u8> =
        ours.pixels().iter().zip(theirs.data()).map(difference).collect();
    let count = differences.len();
    let mean = differences.iter().map(|&it| f64::from(it)).sum::<f64>() / count as f64;
    let nearly_all = *differences.select_nth_unstable(count - count / 1000).1;
    assert!(
        mean <= likeness.mean && nearly_all <= likeness.nearly_all,
        "vello_cpu's pixels are {mean:.2} levels off on average, and 1 in 1,000 by {nearly_all}"
    );
}
