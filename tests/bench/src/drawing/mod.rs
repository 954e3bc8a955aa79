//! Drawing a 1280 by 720 frame from a display list, background included.

mod blur;
mod shapes;
mod sprites;
mod text;
mod tiles;
mod vello;

use flipstage_raster::{Color, DisplayList};
use glam::{IVec2, Vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use sprites::Art;

use crate::row::{Row, Unit};

pub const ROWS: &[Row] = &[
    Row::new("sprites", "pixman", A_FRAME, |size| sprites::upright(DEEP * size, &Art::disc()))
        .goal(2.5),
    Row::new("sprites-sparse", "pixman", A_FRAME, |size| {
        sprites::upright(ONCE * size, &Art::disc())
    })
    .goal(2.0),
    Row::new("sprites-soft", "pixman", A_FRAME, |size| sprites::upright(DEEP * size, &Art::haze()))
        .goal(3.0),
    Row::new("rotated", "pixman", A_FRAME, |size| sprites::rotated(DEEP * size)).goal(8.0),
    Row::new("rotated-bilinear", "vello_cpu", A_FRAME, |size| sprites::bilinear(DEEP * size))
        .goal(10.0),
    Row::new("rotated-sparse", "vello_cpu", A_FRAME, |size| sprites::bilinear(ONCE * size))
        .goal(5.0),
    Row::new("tiles", "copying the frame", A_FRAME, tiles::screen).goal(0.9),
    Row::new("circles", "vello_cpu", A_FRAME, shapes::circles).goal(2.5),
    Row::new("outlines", "vello_cpu", A_FRAME, shapes::outlines).goal(3.0),
    Row::new("text", "vello_cpu", A_FRAME, text::lines).goal(3.0),
    Row::new("blur", "libblur", A_FRAME, blur::frame).goal(1.0).of_one_size(),
    Row::new("threads", "ours on one", A_FRAME, |size| sprites::threads(DEEP * size)).goal(1.6),
];

/// So many discs cover the frame nine times over, and so many once.
const DEEP: usize = 10_000;
const ONCE: usize = 1_150;

const A_FRAME: Unit = Unit { label: "ms a frame", divisor: 1e6 };
const FRAME: IVec2 = IVec2::new(1280, 720);
const BACKGROUND: u32 = 0x20_2840;

fn empty_list() -> DisplayList {
    DisplayList::new(FRAME.x as u32, FRAME.y as u32, Color::hex(BACKGROUND))
}

/// The share of `pixels` that are not the background.
fn painted(pixels: &[u32]) -> f64 {
    let count = pixels.iter().filter(|&pixel| pixel & 0xff_ffff != BACKGROUND).count();
    count as f64 / pixels.len() as f64
}

/// Anywhere in the frame, so that what is near its edges is clipped.
fn place(rng: &mut Pcg32) -> Vec2 {
    Vec2::new(unit(rng), unit(rng)) * FRAME.as_vec2()
}

fn unit(rng: &mut Pcg32) -> f32 {
    (rng.next_u32() >> 8) as f32 / (1 << 24) as f32
}
