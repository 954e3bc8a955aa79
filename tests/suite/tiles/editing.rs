//! Cells, held against a plain map.

use std::collections::BTreeMap;

use flipstage::math::ivec2;
use flipstage::prelude::*;
use flipstage::state::hash;
use proptest::prelude::*;

use super::{edit, oriented, read, run, seeded, stage, tileset};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn edits_agree_with_a_plain_map_whatever_their_order(
        edits in prop::collection::vec((-3..3, -3..3, -1..2, prop::option::of((0..8_u32, 0..8_u32))), 0..80),
        corners in [-300.0..300.0_f32, -300.0..300.0, -300.0..300.0, -300.0..300.0],
    ) {
        let (mut map, mut model) = (TileMap::new(&tileset()), BTreeMap::new());
        for (x, y, nudge, tile) in edits {
            // On both sides of the borders of chunks.
            let (cell, before) = ((128 * x + nudge, 32 * y + nudge), map.clone());
            let tile = tile.map(|(id, flips)| oriented(id, flips));
            let (old, expected) = match tile {
                Some(tile) => (map.set(cell, tile), model.insert(cell, tile)),
                None => (map.remove(cell), model.remove(&cell)),
            };
            prop_assert_eq!((old, before.get(cell), map.get(cell)), (expected, expected, tile));
            prop_assert_eq!(hash(&before) == hash(&map), expected == tile);
        }
        let listed: BTreeMap<(i32, i32), Tile> = map.tiles().map(|(cell, tile)| (cell.into(), tile)).collect();
        prop_assert_eq!((&listed, map.len()), (&model, model.len()));

        let area = Bounds::new((corners[0] * 16.0, corners[1] * 4.0), (corners[2] * 16.0, corners[3] * 4.0));
        let inside = model.keys().filter(|cell| map.cell_bounds(**cell).intersects(area));
        prop_assert_eq!(map.tiles_in(area).count(), inside.count());

        let mut direct = TileMap::new(&tileset());
        model.iter().for_each(|(cell, tile)| _ = direct.set(*cell, *tile));
        prop_assert_eq!(hash(&direct), hash(&map));
    }
}

#[test]
fn a_game_reads_the_class_and_properties_of_the_tile_at_a_point() {
    let tileset = tileset().class(5, "lava").property(5, "damage", 3);
    let map = TileMap::new(&tileset).rows([('#', 0), ('~', 5)], [".~", "##"]);
    assert_eq!(
        [vec2(16.0, 16.0), vec2(15.9, 16.0), vec2(20.0, 4.0)].map(|at| map.class_at(at)),
        ["lava", "", ""]
    );
    assert_eq!(map.cell_at(vec2(-0.1, 31.9)), ivec2(-1, 1));
    assert_eq!(map.bounds(), Some(Bounds::new((0.0, 0.0), (32.0, 32.0))));
    assert_eq!(tileset.properties_of(map.get((1, 1)).unwrap()).get("damage"), Ok(3));
    let missing = tileset.properties_of(0).get::<i32>("damage").unwrap_err();
    assert_eq!(missing.to_string(), "tile 0 needs the property `damage`, an int, but has none");
}

#[test]
fn a_snapshot_keeps_its_own_tiles_and_goes_on_as_the_original_did() {
    let ground = TileMap::new(&tileset()).solid().rows([('#', 0)], ["####"]);
    let ball = scene![
        Name::new("ball"),
        Transform::xy(24.0, 30.0),
        Body::dynamic(),
        Collider::circle(4.0)
    ];
    let mut first = stage(64, 64, scene![[Name::new("ground"), ground], ..ball]);
    run(&mut first, 90);
    let (mut second, mut untouched) = (first.clone(), first.clone());
    for stage in [&mut first, &mut second] {
        edit::<TileMap>(stage, "ground").remove((1, 0));
        run(stage, 40);
    }
    run(&mut untouched, 40);
    assert_eq!(first.world().state_hash(), second.world().state_hash());
    assert!(read::<Transform>(&first, "ball").position.y < 0.0, "the sleeping ball falls");
    assert!(read::<Transform>(&untouched, "ball").position.y > 19.0);
}
