//! Blurring a picture of 1920 by 1080.

use flipstage_raster::{Color, DisplayList, Entry, Frame, Image, Item, Layer, Renderer, Sprite};
use glam::Affine2;
use libblur::{BlurImage, BlurImageMut, CLTParameters, FastBlurChannels, ThreadingPolicy};

use crate::measure::{Times, compare};

const WIDTH: u32 = 1920;
const HEIGHT: u32 = 1080;
const DEVIATION: f32 = 8.0;

/// Both sides run three box filters on four channels. Ours also draws the picture on a layer, and that
/// on the frame.
pub fn frame(_: usize) -> Times {
    let pixel = |index: u32| {
        let (x, y) = (index % WIDTH, index / WIDTH);
        [(x / 40 * 70) as u8, (y / 30 * 90) as u8, (x ^ y) as u8, 255]
    };
    let bytes: Vec<u8> = (0..WIDTH * HEIGHT).flat_map(pixel).collect();
    let mut list = DisplayList::new(WIDTH, HEIGHT, Color::BLACK);
    let picture = Sprite::new(Image::from_rgba(WIDTH, HEIGHT, &bytes).unwrap());
    for item in [Layer { blur: DEVIATION, ..Layer::default() }.into(), picture.into(), Item::End] {
        list.push(Entry::new(0, Affine2::IDENTITY, item));
    }
    let (mut renderer, mut frame) = (Renderer::new(), Frame::default());
    let source = BlurImage::borrow(&bytes, WIDTH, HEIGHT, FastBlurChannels::Channels4);
    let mut blurred = BlurImageMut::alloc(WIDTH, HEIGHT, FastBlurChannels::Channels4);
    let times = compare(
        |stopwatch| stopwatch.time_thread(|| renderer.render(&list, &mut frame)).unwrap(),
        |stopwatch| {
            let (how, threads) = (CLTParameters::new(DEVIATION), ThreadingPolicy::Single);
            stopwatch
                .time_thread(|| libblur::gaussian_box_blur(&source, &mut blurred, how, threads))
                .unwrap()
        },
    );
    // The sides differ at the edges, and the peer's filters have whole widths.
    let inner = (50..HEIGHT - 50).flat_map(|y| (50..WIDTH - 50).map(move |x| (x, y)));
    let gaps = inner.map(|(x, y)| {
        frame.pixel(x, y).r.abs_diff(blurred.data.borrow()[4 * (y * WIDTH + x) as usize])
    });
    let widest = gaps.max().unwrap();
    assert!(widest <= 8, "libblur's pixels are up to {widest} levels off");
    times
}
