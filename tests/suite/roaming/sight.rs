use flipstage::tiles::CellSet;

use super::*;

#[test]
fn sight_is_mutual_and_a_line_agrees_with_the_field() {
    let (mut rng, mut counts) = (Rng::new(3), [0; 2]);
    for (layout, share) in layouts().flat_map(|it| [(it, 0.1), (it, 0.3)]) {
        let map = scattered(layout, 7, share, &mut rng);
        let vision = map.vision();
        for _ in 0..4 {
            let (from, radius) = (any_cell(6, &mut rng), rng.range(0..12_u32) as u8);
            let field = vision.field_of_view(from, radius);
            for to in square(8) {
                let is_seen = field.contains(to);
                counts[usize::from(is_seen)] += 1;
                assert_eq!(vision.sees(from, to, radius), is_seen, "{layout:?} {from} {to}");
                if !map.collides(from) && !map.collides(to) {
                    assert_eq!(vision.sees(to, from, radius), is_seen, "{layout:?} {from} {to}");
                }
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 2_000), "{counts:?}");
}

/// A wall stops a line along the middle of its row. So a line that touches no wall is clear, and one
/// through the middle of a wall is not.
#[test]
fn sight_follows_the_straight_line_between_the_middles() {
    let (mut rng, mut counts) = (Rng::new(4), [0; 2]);
    for layout in layouts() {
        let map = scattered(layout, 6, 0.15, &mut rng);
        let (field, eye) = (map.vision().field_of_view((0, 0), 30), map.cell_center((0, 0)));
        for to in square(6).filter(|it| !map.collides(*it)) {
            let line = (0..=120).map(|step| eye.lerp(map.cell_center(to), step as f32 / 120.0));
            let wall = |point| {
                Some(map.cell_at(point)).filter(|it| *it != IVec2::ZERO && map.collides(*it))
            };
            let gaps = line.filter_map(|point| Some(map.cell_center(wall(point)?).distance(point)));
            let wanted = match gaps.reduce(f32::min) {
                None => true,
                Some(..3.0) => false,
                Some(_) => continue,
            };
            counts[usize::from(wanted)] += 1;
            assert_eq!(field.contains(to), wanted, "{layout:?} {to}");
        }
    }
    assert!(counts.iter().all(|count| *count > 150), "{counts:?}");
}

#[test]
fn an_open_view_is_a_disc_or_a_hexagon() {
    let disc: CellSet = square(5).filter(|it| it.as_vec2().length() < 5.5).collect();
    assert_eq!(drawn([]).vision().field_of_view((0, 0), 5), disc);
    for layout in layouts().filter(|it| has_hexagons(*it)) {
        let map = drawn([]).layout(layout);
        let near: CellSet = map.paths().distances((1, -3), 5).iter().map(|it| it.0).collect();
        assert_eq!((near.len(), map.vision().field_of_view((1, -3), 5)), (91, near));
    }
}

#[test]
fn a_room_shows_all_its_walls_and_nothing_beyond() {
    let map = drawn(["#######", "#.....#", "#.....#", "#######"]);
    let room: CellSet = (0..28).map(|it| (it % 7, it / 7)).collect();
    assert_eq!(map.vision().field_of_view((1, 1), 20), room);
    for layout in layouts().filter(|it| has_hexagons(*it)) {
        let open = drawn([]).layout(layout);
        let rings = open.paths().distances((0, 0), 4);
        let vision = open.vision().opaque(|cell| rings.get(cell) == Some(4.0));
        assert_eq!(vision.field_of_view((1, 1), 20), rings.iter().map(|it| it.0).collect());
    }
}

#[test]
fn water_can_be_seen_over_but_not_a_door_in_it() {
    let (map, doors) = (drawn([".~.#."]), CellSet::from_iter([(1, 0)]));
    assert!(!map.vision().sees((0, 0), (2, 0), 9));
    assert!(map.vision().see_through(2).sees((0, 0), (2, 0), 9));
    assert!(!map.vision().see_through(2).sees((0, 0), (4, 0), 9));
    assert!(!map.vision().see_through(2).blocked_by(&doors).sees((0, 0), (2, 0), 9));
}
