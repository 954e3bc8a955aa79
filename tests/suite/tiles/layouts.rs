//! Diamonds and hexagons, held to the polygons that they are.

use flipstage::math::{IVec2, ivec2};
use flipstage::prelude::*;
use proptest::prelude::*;

use super::{assert_shows, edit, picture, run, seeded, sheet, stage, texel};

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

fn layouts() -> Vec<TileLayout> {
    let staggered = STAGGERS
        .into_iter()
        .flat_map(|it| [TileLayout::Staggered(it), TileLayout::Hexagonal(it, 4)]);
    staggered.chain([TileLayout::Isometric, TileLayout::Orthogonal]).collect()
}

fn empty(layout: TileLayout) -> TileMap {
    TileMap::new(&Tileset::new(&sheet([12, 16], 0, 0), 12, 16)).cell_size(12, 8).layout(layout)
}

fn around(cell: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| cell + ivec2(x, y)))
}

/// How far a point is inside a counter-clockwise convex polygon.
fn depth(corners: &[Vec2], point: Vec2) -> f32 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides
        .map(|(from, to)| (*to - *from).normalize().perp_dot(point - *from))
        .fold(f32::MAX, f32::min)
}

#[test]
fn cells_lie_where_the_manual_says() {
    for (layout, expected) in [
        (TileLayout::Isometric, [(12.0, 0.0), (12.0, 8.0)]),
        (TileLayout::Staggered(Stagger::OddRows), [(18.0, 4.0), (12.0, 8.0)]),
        (TileLayout::Staggered(Stagger::EvenRows), [(24.0, 4.0), (6.0, 8.0)]),
        (TileLayout::Hexagonal(Stagger::OddRows, 4), [(18.0, 4.0), (12.0, 10.0)]),
        (TileLayout::Hexagonal(Stagger::OddColumns, 4), [(14.0, 8.0), (6.0, 12.0)]),
        (TileLayout::Hexagonal(Stagger::EvenColumns, 4), [(14.0, 4.0), (6.0, 16.0)]),
    ] {
        let centers = [(1, 0), (0, 1)].map(|cell| empty(layout).cell_center(cell));
        assert_eq!(centers, expected.map(Vec2::from), "{layout:?}");
    }
}

#[test]
fn a_layout_is_part_of_the_state() {
    let hashes: std::collections::BTreeSet<u64> =
        layouts().into_iter().map(|it| flipstage::state::hash(&empty(it))).collect();
    assert_eq!(hashes.len(), layouts().len());
}

#[test]
fn neighbours_share_a_side_and_go_counter_clockwise() {
    for map in layouts().into_iter().map(empty) {
        for cell in around(IVec2::ZERO, 2) {
            let own = map.cell_outline(cell);
            let shared = |other: &IVec2| {
                map.cell_outline(*other).iter().filter(|it| own.contains(it)).count()
            };
            let found: Vec<IVec2> = map.neighbours(cell).collect();
            assert!(
                found.len() == own.len() && found.iter().all(|it| shared(it) == 2),
                "{map:?} {cell}"
            );
            let centers: Vec<Vec2> = found.iter().map(|it| map.cell_center(*it)).collect();
            assert!(depth(&centers, map.cell_center(cell)) > 0.0);
        }
    }
}

#[test]
fn a_tall_tile_hides_those_behind_it_at_any_edge_of_the_view() {
    for layout in layouts() {
        let mut map = empty(layout);
        around(IVec2::ZERO, 12)
            .for_each(|cell| _ = map.set(cell, (cell.x + 3 * cell.y).rem_euclid(8) as u32));
        let mut tiles: Vec<(Vec2, Tile)> =
            map.tiles().map(|(cell, tile)| (map.cell_bounds(cell).min, tile)).collect();
        tiles.sort_by_key(|(corner, _)| (corner.y as i32, -corner.x as i32));
        assert_shows(&mut stage(30, 22, map), |x, y| {
            let inside =
                |corner: Vec2| vec2(x as f32 - corner.x, corner.y + 16.0 - (22 - y) as f32);
            let covers = |at: Vec2| at.min_element() >= 0.0 && at.x < 12.0 && at.y < 16.0;
            let (corner, tile) = tiles.iter().find(|(corner, _)| covers(inside(*corner)))?;
            Some(texel(tile.id(), inside(*corner).x as u32, inside(*corner).y as u32))
        });
    }
}

#[test]
fn a_tile_turns_by_sixths_with_its_shapes() {
    let hand = picture(40, 40, |x, y| {
        if x >= 30 && (16..24).contains(&y) { Color::RED } else { Color::TRANSPARENT }
    });
    let tileset = Tileset::new(&hand, 40, 40)
        .shape(0, [(30.0, 16.0), (40.0, 16.0), (40.0, 24.0), (30.0, 24.0)]);
    let spots = [(35, 20), (27, 33), (12, 33), (5, 20), (12, 7), (27, 7)];
    for layout in [TileLayout::Orthogonal, TileLayout::Hexagonal(Stagger::OddRows, 20)] {
        for sixths in -1..6 {
            let map = TileMap::new(&tileset)
                .layout(layout)
                .rows([('#', Tile::new(0).turn_sixths(sixths))], ["#"]);
            let mut stage = stage(40, 40, map);
            for ((x, y), index) in spots.into_iter().zip(0..) {
                let is_there = index == sixths.rem_euclid(6);
                assert_eq!(stage.frame().unwrap().pixel(x, 39 - y) == Color::RED, is_there);
                assert_eq!(
                    Colliders::of(stage.world()).at(vec2(x as f32, y as f32)).len(),
                    usize::from(is_there)
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_point_is_in_the_outline_of_its_cell_whatever_the_size(
        layout in prop::sample::select(layouts()), size in (5_u32..20, 5_u32..20), x in -99.0_f32..99.0, y in -99.0_f32..99.0,
    ) {
        let map = empty(layout).cell_size(size.0, size.1);
        let cell = map.cell_at(vec2(x, y));
        prop_assert!(depth(&map.cell_outline(cell), vec2(x, y)) > -1e-3);
        prop_assert_eq!(map.cell_at(map.cell_center(cell)), cell);
    }

    #[test]
    fn a_box_finds_the_cells_of_the_points_in_it(
        layout in prop::sample::select(layouts()), corner in (-20..20, -20..20), size in (1..12, 1..12),
    ) {
        let mut map = empty(layout);
        map.fill((-15, -15), (15, 15), 0);
        let (min, size) = (IVec2::from(corner).as_vec2(), IVec2::from(size));
        let points = (0..size.x * 10).flat_map(|x| (0..size.y * 10).map(move |y| ivec2(x, y).as_vec2() / 10.0));
        let expected: std::collections::BTreeSet<_> = points.map(|it| map.cell_at(min + it + vec2(0.047, 0.053)).to_array()).collect();
        let found = map.tiles_in(Bounds::new(min, min + size.as_vec2())).map(|it| it.0.to_array());
        prop_assert_eq!(expected, found.collect());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn solid_cells_collide_as_one_shape_across_chunks_and_edits(
        layout in prop::sample::select(layouts()), filled in prop::collection::vec(prop::bool::weighted(0.7), 49), dug in (-1..=0, -1..=0),
    ) {
        let mut map = empty(layout).solid();
        around(IVec2::ZERO, 3).zip(filled).filter(|it| it.1).for_each(|(cell, _)| _ = map.set(cell, 0));
        let mut stage = stage(8, 8, (Name::new("map"), map.clone()));
        edit::<TileMap>(&mut stage, "map").remove(dug);
        map.remove(dug);
        run(&mut stage, 1);
        let colliders = Colliders::of(stage.world());
        for cell in around(IVec2::ZERO, 4) {
            let from = map.cell_center(cell);
            prop_assert_eq!(colliders.at(from).is_empty(), map.get(cell).is_none());
            for next in map.neighbours(cell).filter(|_| map.get(cell).is_none()) {
                let to = map.cell_center(next);
                let hit = colliders.ray(from, to).map(|it| it.point.distance(from.midpoint(to)) < 0.01);
                prop_assert_eq!(hit, map.get(next).map(|_| true));
            }
        }
    }
}
