//! Random caves of tiles and slopes, with several characters, crates and moving blocks inside.

use proptest::prelude::*;

use super::*;

const SIDE: i32 = 10;
const NAMES: [&str; 3] = ["hero", "second", "third"];

/// A tile's corners: a square, or for 1 to 4 a triangle that lacks one of them.
fn corners(place: Vec2, kind: usize) -> Vec<Vec2> {
    let square = [vec2(0.0, 0.0), vec2(16.0, 0.0), vec2(16.0, 16.0), vec2(0.0, 16.0)];
    let kept = square.into_iter().zip(1..).filter(|(_, number)| *number != kind);
    kept.map(|(corner, _)| place + corner).collect()
}

/// A border of squares, and the chosen tiles inside. The top two rows inside stay empty.
fn tiles(kinds: &[usize]) -> Vec<Vec<Vec2>> {
    let cells = (-1..=SIDE).flat_map(|row| (-1..=SIDE).map(move |column| (column, row)));
    let tiles = cells.filter_map(|(column, row)| {
        let is_border = [column, row].iter().any(|at| !(0..SIDE).contains(at));
        let kind = if is_border { 0 } else { *kinds.get((row * SIDE + column) as usize)? };
        (kind <= 4).then(|| corners(vec2(column as f32, row as f32) * 16.0, kind))
    });
    tiles.collect()
}

/// How deep a box of 10 by 20 is in a tile, by the separating axes.
fn depth(centre: Vec2, tile: &[Vec2]) -> f32 {
    let overlap = |axis: Vec2| {
        let (middle, half) = (centre.dot(axis), axis.abs().dot(vec2(5.0, 10.0)));
        let along = || tile.iter().map(|corner| corner.dot(axis));
        let (low, high) = (along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max));
        (high - middle + half).min(middle + half - low)
    };
    let axes = [Vec2::X, Vec2::Y, vec2(1.0, 1.0).normalize(), vec2(1.0, -1.0).normalize()];
    axes.map(overlap).into_iter().fold(f32::MAX, f32::min)
}

fn vector(most: f32) -> impl Strategy<Value = Vec2> {
    (-most..most, -most..most).prop_map(|(x, y)| vec2(x, y))
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn nothing_gets_a_character_into_a_tile(
        kinds in prop::collection::vec(prop_oneof![0..5_usize, Just(5), Just(5), Just(5)], 80),
        gravity in prop::sample::select(vec![GRAVITY, GRAVITY, 0.0]),
        blocks in prop::collection::vec((vector(80.0), vector(90.0), any::<bool>()), 0..4),
        moves in prop::collection::vec((vector(400.0), 0..3_usize), 30),
    ) {
        let (mut lab, tiles) = (Lab::new(gravity), tiles(&kinds));
        for tile in &tiles {
            lab.add("tile", Collider::polygon(tile.clone()));
        }
        for (name, x) in NAMES.into_iter().zip([30.0, 80.0, 130.0]) {
            lab.add(name, hero(x, 130.0));
        }
        lab.add("crate", block(55.0, 145.0));
        for (place, way, is_one_way) in blocks {
            let shuttle = Action::move_by(way.x, way.y, 0.6).then(Action::move_by(-way.x, -way.y, 0.6));
            let deck = Collider::rect(30.0, 8.0);
            let deck = if is_one_way { deck.one_way() } else { deck };
            lab.add("block", scene![Transform::at(place + 80.0), deck, shuttle.forever()]);
        }
        for (velocity, who) in moves {
            lab.insert(NAMES[who], Velocity::from(velocity));
            for _ in 0..8 {
                lab.run(1);
                for at in NAMES.map(|name| lab.at(name)) {
                    let near = tiles.iter().filter(|tile| tile[0].distance(at) < 40.0);
                    let deepest = near.map(|tile| depth(at, tile)).fold(0.0, f32::max);
                    prop_assert!(deepest <= 0.04, "{at} is {deepest} deep");
                    prop_assert!((at - 80.0).abs().max_element() < 80.0, "{at} is outside");
                }
            }
        }
    }
}
