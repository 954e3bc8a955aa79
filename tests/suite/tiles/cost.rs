//! A large map costs what a small one does. Work is counted in entities visited and memory taken.

use flipstage::Stage;
use flipstage::prelude::*;
use flipstage_raster::Item;

use super::{edit, game, run, tileset};

/// Floors with steps and slopes in every chunk, with a ball that bounces and a hero.
pub fn caves(side: i32) -> Game {
    let mut map = TileMap::new(&tileset().passable(4).animation(4, [4, 5], 0.1)).solid();
    for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
        let id = match (y % 10, x % 12) {
            (0, _) | (1, 7) => 0,
            (1, 6) => 1,
            _ => 4,
        };
        map.set((x, y), id);
    }
    let ball = (Transform::xy(40.0, 60.0), Body::dynamic(), Collider::circle(6.0).restitution(1.0));
    let hero = (Transform::xy(200.0, 40.0), Character::new(), Collider::rect(10.0, 20.0));
    game(320, 180, (Name::new("map"), map)).spawn(ball).spawn(hero)
}

fn work(stage: &mut Stage, job: impl Fn(&mut Stage)) -> (usize, u64) {
    let before = flipstage::__private::visits().unwrap();
    let memory = allocation_counter::measure(|| job(stage));
    (flipstage::__private::visits().unwrap() - before, memory.bytes_total)
}

#[test]
fn a_map_of_1000_by_1000_costs_what_one_of_100_by_100_does() {
    let [small, large] = [100, 1000].map(|side| {
        let mut stage = caves(side).start(0).unwrap();
        run(&mut stage, 5);
        stage.frame().unwrap();
        let ticks = work(&mut stage, |stage| run(stage, 60));
        let frame = work(&mut stage, |stage| _ = stage.frame().unwrap());
        let dig = work(&mut stage, |stage| {
            edit::<TileMap>(stage, "map").remove((50, 50));
            run(stage, 1);
        });
        let list = stage.display_list().unwrap();
        let [entry] = list.entries() else { panic!("the tiles are not one entry") };
        assert!(matches!(&entry.item, Item::TileGrid(grid) if grid.cells().len() == 20 * 12));
        [ticks, frame, dig]
    });
    for ((small, large), job) in small.into_iter().zip(large).zip(["ticks", "a frame", "an edit"]) {
        assert!(small.0 > 0 && large.0 == small.0, "{job}: {small:?} against {large:?}");
        assert!(large.1 <= small.1 * 3 / 2, "{job}: {small:?} against {large:?}");
    }
}

#[test]
fn a_clone_takes_no_memory_and_its_first_edit_takes_a_chunk() {
    let mut map = TileMap::new(&tileset());
    map.fill((0, 0), (999, 999), 0);
    let mut copy = None;
    assert_eq!(allocation_counter::measure(|| copy = Some(map.clone())).bytes_total, 0);
    assert!(allocation_counter::measure(|| _ = map.set((500, 500), 1)).bytes_total < 8_000);
    assert_eq!(copy.unwrap().get((500, 500)), Some(Tile::new(0)));
}

#[test]
fn a_frame_of_diamonds_or_hexagons_holds_only_the_tiles_in_view() {
    for layout in [TileLayout::Isometric, TileLayout::Hexagonal(Stagger::OddColumns, 8)] {
        let [small, large] = [50, 400].map(|side| {
            let mut map = TileMap::new(&tileset()).layout(layout).passable();
            map.fill((-side, -side), (side, side), 0);
            let mut stage = game(160, 96, map).start(0).unwrap();
            stage.frame().unwrap();
            (stage.display_list().unwrap().entries().len(), work(&mut stage, |it| _ = it.frame()).1)
        });
        // Twelve by eight boxes touch the view, and diamonds lie two to a box.
        assert!((60..=2 * 12 * 8).contains(&small.0) && large.0 == small.0, "{small:?}, {large:?}");
        assert!(large.1 <= small.1 * 3 / 2, "{small:?} against {large:?}");
    }
}
