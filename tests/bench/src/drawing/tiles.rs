//! A scrolling map of opaque tiles, against the least that any way of drawing it must do.

use flipstage_raster::{Atlas, Entry, Frame, Image, Renderer, Tile, TileGrid};
use glam::{Affine2, UVec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{FRAME, empty_list};
use crate::measure::{Times, compare};

const TILE: u32 = 16;
/// The tiles along each side of the atlas.
const ATLAS: u32 = 8;
/// How far the map scrolls before it starts again.
const TRAVEL: u32 = 10 * TILE;

/// At a larger size the frame is taller.
pub fn screen(size: usize) -> Times {
    let mut rng = Pcg32::seed_from_u64(4);
    let side = ATLAS * TILE;
    let texels: Vec<u32> = (0..side * side).map(|_| rng.next_u32() | 0xff00_0000).collect();
    let rgba: Vec<u8> = texels.iter().flat_map(|it| it.rotate_left(8).to_be_bytes()).collect();
    let image = Image::from_rgba(side, side, &rgba).expect("the texels have that size");
    let screen = FRAME.as_uvec2() * UVec2::new(1, size as u32);
    let map = (screen + TRAVEL) / TILE;
    let numbers: Vec<u32> = (0..map.x * map.y).map(|_| rng.next_u32() % (ATLAS * ATLAS)).collect();
    let cells = numbers.iter().map(|&id| Some(Tile::new(id)));
    let grid = TileGrid::new(Atlas::new(image, TILE, TILE), map.x, cells);

    let (mut renderer, mut frame, mut scroll) = (Renderer::new(), Frame::default(), UVec2::ZERO);
    let original = vec![0xff12_3456_u32; screen.element_product() as usize];
    let mut copy = vec![0; original.len()];
    let times = compare(
        |stopwatch| {
            scroll = (scroll + UVec2::new(3, 1)) % TRAVEL;
            let mut list = empty_list();
            list.set_size(screen.x, screen.y);
            list.push(Entry::new(0, Affine2::from_translation(-scroll.as_vec2()), grid.clone()));
            stopwatch
                .time_thread(|| renderer.render(&list, &mut frame))
                .expect("the list is valid");
        },
        |stopwatch| {
            stopwatch.time_thread(|| std::hint::black_box(&mut copy).copy_from_slice(&original))
        },
    );
    assert!(copy == original);
    for (index, pixel) in (0..).zip(frame.pixels()) {
        let at = UVec2::new(index % screen.x, index / screen.x) + scroll;
        let number = numbers[(at.y / TILE * map.x + at.x / TILE) as usize];
        let texel = UVec2::new(number % ATLAS, number / ATLAS) * TILE + at % TILE;
        assert_eq!(*pixel, texels[(texel.y * side + texel.x) as usize], "at {at} of the map");
    }
    times
}
