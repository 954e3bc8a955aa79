//! Pixels, worked out from the cells.

use flipstage::prelude::*;
use proptest::prelude::*;

use super::{assert_shows, edit, oriented, run, seeded, sheet, stage, texel, tileset, unflipped};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_frame_shows_what_painting_every_tile_in_turn_would(
        size in prop::sample::select(vec![[4_u32, 4], [4, 7], [9, 5], [3, 3]]),
        tiles in prop::collection::vec((-8..8, -8..8, 0..8_u32, 0..8_u32), 0..120),
        (left, bottom) in (-30..10_i32, -30..10_i32),
    ) {
        let tileset = Tileset::new(&sheet(size, 3, 1), size[0], size[1]).margin(3).spacing(1);
        let mut map = TileMap::new(&tileset).cell_size(4, 4);
        let mut model = std::collections::BTreeMap::<(i32, i32), (u32, u32)>::new();
        for (x, y, id, flips) in tiles {
            map.set((x, y), oriented(id, flips));
            model.insert((-y, x), (id, flips));
        }
        let mut stage = stage(21, 18, (Transform::xy(-left as f32, -bottom as f32), map));
        assert_shows(&mut stage, |x, y| {
            model.iter().rev().find_map(|(&(row, column), &(id, flips)): (&(i32, i32), &(u32, u32))| {
                let [width, height] = if flips & 1 == 0 { size } else { [size[1], size[0]] };
                let across = u32::try_from(x as i32 + left - 4 * column).ok().filter(|it| *it < width)?;
                let up = u32::try_from(17 - y as i32 + bottom + 4 * row).ok().filter(|it| *it < height)?;
                let (x, y) = unflipped(flips, size, across, height - 1 - up);
                Some(texel(id, x, y))
            })
        });
    }

    #[test]
    fn no_camera_shows_a_seam_or_a_neighbour_in_the_atlas(
        (x, y, zoom, turn) in (-9.0..9.0_f32, -9.0..9.0_f32, 0.4..3.0_f32, prop::option::of(0.0..TAU)),
    ) {
        let mut map = TileMap::new(&Tileset::new(&sheet([8, 8], 1, 2), 8, 8).margin(1).spacing(2));
        map.fill((240, -20), (270, 20), 5);
        let mut stage = stage(48, 32, map);
        *edit(&mut stage, "camera") = Transform::xy(2048.0 + x, y).rotated(turn.unwrap_or(0.0));
        edit::<Camera>(&mut stage, "camera").zoom = zoom;
        let red = u32::from(texel(5, 0, 0).r);
        prop_assert!(stage.frame().unwrap().pixels().iter().all(|pixel| pixel >> 16 & 255 == red));
    }
}

#[test]
fn an_animated_tile_changes_on_time_and_stops_while_paused() {
    let map = TileMap::new(&tileset().animation(4, [5, 6, 7], 0.05)).rows([('~', 4)], ["~"]);
    let mut stage = stage(16, 16, (Name::new("water"), map));
    for id in [5, 5, 5, 6, 6, 6, 7, 7, 7, 5, 5, 5] {
        assert_shows(&mut stage, |x, y| Some(texel(id, x, y)));
        run(&mut stage, 1);
    }
    let water = stage.world().named("water").unwrap();
    stage.world_mut().insert(water, Paused).unwrap();
    run(&mut stage, 4);
    assert_shows(&mut stage, |x, y| Some(texel(6, x, y)));
}

#[test]
fn parallax_moves_the_picture_by_its_share_of_the_cameras_way() {
    let map = TileMap::new(&tileset()).rows([('#', 0)], ["#"]);
    let mut stage = stage(32, 32, scene![Parallax::new(0.25, 1.0).origin(16.0, 0.0), [map]]);
    edit::<Transform>(&mut stage, "camera").position += vec2(-20.0, -3.0);
    let inside = |x, y| (5..21).contains(&x) && (13..29).contains(&y);
    assert_shows(&mut stage, |x, y| inside(x, y).then(|| texel(0, x - 5, y - 13)));
}

#[test]
fn a_map_that_is_scaled_to_nothing_or_seen_from_afar_still_draws() {
    let mut map = TileMap::new(&tileset());
    map.set((-60_000, -60_000), 0);
    map.set((60_000, 60_000), 0);
    let mut stage = stage(32, 32, (Name::new("map"), map));
    for (scale, entries) in [(0.0, 0), (1e-6, 2)] {
        *edit(&mut stage, "map") = Transform::xy(16.0, 16.0).scaled(scale);
        stage.frame().unwrap();
        assert_eq!(stage.display_list().unwrap().entries().len(), entries);
    }
}
