use std::cell::Cell;

use flipstage::tiles::{CellMap, CellSet, Distances, NoRoute};

use super::*;

/// Each step from a cell, with its length. A corner is found from the two sides that meet at it.
fn steps(map: &TileMap, costs: &CellMap<u32>, diagonal: bool, from: IVec2) -> Vec<(IVec2, f32)> {
    let sides: Vec<IVec2> = map.neighbours(from).collect();
    let mut steps: Vec<(IVec2, f32)> = sides.iter().map(|it| (*it, 1.0)).collect();
    for index in (0..4).filter(|_| diagonal && sides.len() == 4) {
        let pair = [sides[index], sides[(index + 1) % 4]];
        let corner = map.cell_center(pair[0]) + map.cell_center(pair[1]) - map.cell_center(from);
        if pair.iter().all(|it| costs.contains(*it)) {
            steps.push((map.cell_at(corner), 2.0_f32.sqrt()));
        }
    }
    steps.retain(|(cell, _)| costs.contains(*cell));
    steps
}

/// Improves every cell's way until none changes.
fn model(map: &TileMap, costs: &CellMap<u32>, diagonal: bool, goal: IVec2) -> CellMap<f32> {
    let all: Vec<_> = costs.cells().map(|it| (it, steps(map, costs, diagonal, it))).collect();
    let mut best = CellMap::from_iter([(goal, 0.0)]);
    loop {
        let before = best.clone();
        for (cell, steps) in &all {
            for &(next, length) in steps {
                let Some(rest) = best.get(next).copied() else { continue };
                let known = best.get_or_insert(*cell, f32::MAX);
                *known = known.min(rest + length * *costs.get(next).unwrap() as f32);
            }
        }
        if best == before {
            return best;
        }
    }
}

#[test]
fn routes_and_distances_are_the_cheapest_in_every_layout() {
    let (mut rng, mut counts) = (Rng::new(1), [0; 2]);
    for (layout, round) in layouts().flat_map(|it| (0..6).map(move |round| (it, round))) {
        let (map, diagonal) = (TileMap::new(&tileset()).layout(layout), round % 2 == 1);
        let mut costs: CellMap<u32> =
            square(5).map(|it| (it, rng.range(1..=1 + round / 2))).collect();
        let goal = any_cell(5, &mut rng);
        costs.retain(|cell, _| cell == goal || rng.chance(0.7));
        let paths = map.paths().cost(|cell| costs.get(cell).copied());
        let paths = if diagonal { paths.diagonal() } else { paths };
        let (best, field) = (model(&map, &costs, diagonal, goal), paths.distances(goal, u32::MAX));
        assert_eq!(field.iter().count(), best.len());
        for from in costs.cells() {
            counts[usize::from(best.contains(from))] += 1;
            let Some(&wanted) = best.get(from) else {
                assert_eq!(paths.route(from, goal), Err(NoRoute::Unreachable));
                assert_eq!((field.get(from), field.next(from)), (None, None));
                continue;
            };
            assert!((field.get(from).unwrap() - wanted).abs() < 1e-3);
            let downhill = std::iter::successors(field.next(from), |it| field.next(*it)).collect();
            for way in [paths.route(from, goal).unwrap(), paths.route_towards(from, goal), downhill]
            {
                let (end, cost) = way.iter().fold((from, 0.0), |(at, sum), next| {
                    let step =
                        steps(&map, &costs, diagonal, at).into_iter().find(|it| it.0 == *next);
                    (*next, sum + step.unwrap().1 * *costs.get(*next).unwrap() as f32)
                });
                assert!(end == goal && (cost - wanted).abs() < 1e-3, "{layout:?} {from}: {way:?}");
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 300), "{counts:?}");
}

#[test]
fn a_way_towards_a_goal_ends_as_near_as_any() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let map = scattered(TileLayout::Orthogonal, 5, 0.4, &mut rng);
        let paths = map.paths().within(map.cell_bounds((-5, -5)).union(map.cell_bounds((5, 5))));
        let (from, to) = (any_cell(5, &mut rng), any_cell(8, &mut rng));
        let reached = square(5).filter(|cell| paths.route(from, *cell).is_ok());
        let best =
            reached.map(|it| (it.distance_squared(to), paths.route(from, it).unwrap().len()));
        let way = paths.route_towards(from, to);
        assert_eq!(Some((way.last().unwrap_or(&from).distance_squared(to), way.len())), best.min());
    }
}

#[test]
fn ties_keep_near_the_straight_line_and_an_open_map_is_not_searched() {
    let (map, asked) = (drawn([]), Cell::new(0));
    let way = map.paths().route((0, 0), (2, 2)).unwrap();
    assert_eq!(way, [(1, 0), (1, 1), (2, 1), (2, 2)].map(IVec2::from));
    let paths = map.paths().diagonal().cost(|_| {
        asked.set(asked.get() + 1);
        Some(1)
    });
    assert_eq!(paths.route((0, 0), (300, 170)).unwrap().len(), 300);
    assert!(asked.get() < 2_000, "{asked:?}");
}

#[test]
fn a_search_ends_at_its_limit_and_tells_that_from_a_goal_that_is_walled_in() {
    let map = drawn(["###", "#.#", "###"]);
    let paths = map.paths().limit(100);
    assert_eq!(paths.route((9, 9), (1, 1)), Err(NoRoute::Unreachable));
    assert_eq!(paths.route((9, 9), (0, 0)), Err(NoRoute::Unreachable));
    assert_eq!(paths.route((9, 9), (500, 9)), Err(NoRoute::GaveUp));
    assert_eq!(paths.route_towards((9, 9), (500, 9)).len(), 100);
    assert_eq!(paths.distances((50, 50), u32::MAX).iter().count(), 101);
    assert_eq!(paths.distances((50, 50), 2).iter().count(), 13);
}

#[test]
fn a_walker_or_a_quarry_may_stand_in_a_blocked_cell() {
    let (map, doors) = (drawn(["#####", "#...#", "#####"]), CellSet::from_iter([(1, 1), (3, 1)]));
    let paths = map.paths().blocked_by(&doors);
    assert_eq!(paths.route((1, 1), (2, 1)), Ok(vec![ivec2(2, 1)]));
    let field = paths.distances((3, 1), 9);
    assert_eq!((field.get((1, 1)), field.next((1, 1))), (None, Some(ivec2(2, 1))));
    assert_eq!((field.get((2, 1)), field.next((3, 1))), (Some(1.0), None));
}

#[test]
fn by_default_the_cells_that_have_colliders_block() {
    let tiles =
        Tileset::new(&Image::new(80, 16, Color::WHITE), 16, 16).solid(1).passable(2).one_way(3);
    let mut map = TileMap::new(&tiles.shape(4, [(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)]));
    (0..5).for_each(|id| _ = map.set((id as i32, 0), id));
    let blocked = |map: TileMap| {
        [0, 1, 2, 3, 4, 5].map(|x| u8::from(map.paths().route((x, 1), (x, 0)).is_err()))
    };
    assert_eq!(blocked(map.clone()), [0, 1, 0, 1, 1, 0]);
    assert_eq!(blocked(map.clone().solid()), [1, 1, 0, 1, 1, 0]);
    assert_eq!(blocked(map.passable()), [0; 6]);
}

#[test]
fn the_farthest_cells_and_the_highest_costs_do_no_harm() {
    for layout in layouts() {
        let map = TileMap::new(&tileset()).layout(layout);
        let paths = map.paths().diagonal().cost(|_| Some(u32::MAX)).limit(50);
        for far in [IVec2::MAX, IVec2::MIN, ivec2(i32::MIN, i32::MAX)] {
            assert_eq!(paths.route(far, (0, 0)), Err(NoRoute::Unreachable));
            assert_eq!(paths.route((0, 0), far), Err(NoRoute::Unreachable));
            assert!(paths.route_towards(far, (0, 0)).is_empty());
            assert!(!paths.route_towards((0, 0), far).is_empty());
            assert_eq!(paths.distances(far, 9), Distances::default());
            assert_eq!(paths.distances((0, 0), u32::MAX).next(far), None);
            assert_eq!(map.vision().field_of_view(far, 9).len(), 1);
            assert!(!map.vision().sees(far, (0, 0), 255) && !map.vision().sees((0, 0), far, 255));
        }
    }
}

#[test]
fn enemies_that_share_distances_arrive_and_replay() {
    system!(
        #[each]
        fn scent(walls: &TileMap, mut field: ResMut<Distances>) {
            *field = walls.paths().diagonal().distances((5, 1), 20);
        }

        #[each(With<Name>)]
        fn chase(place: &mut Transform, walls: Query<&TileMap>, field: Res<Distances>) {
            let walls = walls.single().unwrap();
            if let Some(next) = field.next(walls.cell_at(place.position)) {
                place.position = place.position.move_towards(walls.cell_center(next), 4.0);
            }
        }
    );
    let map = drawn(["#######", "#.....#", "#.###.#", "#..#..#", "#######"]);
    let bat = (Name::new("bat"), Transform::at(map.cell_center((2, 1))));
    let game = Game::new("hunt", 8, 8).spawn(map.clone()).spawn(bat).resource(Distances::default());
    let mut play = flipstage_golden::play!(game.systems((scent, chase)));
    let world = play.ticks(40).assert_replays().world();
    let place = world.get::<Transform>(world.named("bat").unwrap()).unwrap().position;
    assert_eq!(map.cell_at(place), ivec2(5, 1));
}

#[test]
fn no_way_leads_round_a_wall_across_a_level() {
    for layout in layouts() {
        let [mut floor, mut walls] =
            [(); 2].map(|()| TileMap::new(&tileset()).solid().layout(layout));
        floor.fill((0, 0), (5, 5), 0);
        walls.fill((0, 2), (5, 3), 1);
        assert!(walls.paths().on(&floor).route((2, 0), (3, 1)).is_ok());
        assert_eq!(walls.paths().on(&floor).route((2, 0), (2, 5)), Err(NoRoute::Unreachable));
        if layout != TileLayout::Isometric {
            let route = walls.paths().within(floor.bounds().unwrap()).route((2, 0), (2, 5));
            assert_eq!(route, Err(NoRoute::Unreachable), "{layout:?}");
        }
    }
}
