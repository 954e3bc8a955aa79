//! Paths, sight, fog, sets of cells and noise, against models that know only the cells' geometry.

mod cells;
mod fog;
mod noise;
mod paths;
mod sight;
mod together;
mod workings;

use flipstage::prelude::*;

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

fn layouts() -> impl Iterator<Item = TileLayout> {
    let staggered = STAGGERS.map(|it| [TileLayout::Staggered(it), TileLayout::Hexagonal(it, 8)]);
    [TileLayout::Orthogonal, TileLayout::Isometric].into_iter().chain(staggered.concat())
}

fn has_hexagons(layout: TileLayout) -> bool {
    matches!(layout, TileLayout::Hexagonal(..))
}

fn tileset() -> Tileset {
    Tileset::new(&Image::new(48, 16, Color::WHITE), 16, 16)
}

/// `#` is tile 1, and `~` tile 2.
fn drawn<const N: usize>(rows: [&str; N]) -> TileMap {
    TileMap::new(&tileset()).solid().rows([('#', 1), ('~', 2)], rows)
}

/// The cells up to so far from the origin along each axis.
fn square(reach: i32) -> impl Iterator<Item = IVec2> + Clone {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| ivec2(x, y)))
}

fn scattered(layout: TileLayout, reach: i32, share: f32, rng: &mut Rng) -> TileMap {
    let mut map = TileMap::new(&tileset()).solid().layout(layout);
    square(reach).filter(|_| rng.chance(share)).for_each(|cell| _ = map.set(cell, 1));
    map
}

fn any_cell(reach: i32, rng: &mut Rng) -> IVec2 {
    ivec2(rng.range(-reach..=reach), rng.range(-reach..=reach))
}

#[test]
fn what_the_platforms_compare_can_be_worked_out_and_repeats() {
    assert_eq!(workings::hashes().unwrap(), workings::hashes().unwrap());
}
