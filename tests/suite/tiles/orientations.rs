//! Tiled's isometric, staggered and hexagonal maps, held to the editor's own formulas.

use flipstage::prelude::*;

use super::files::{Folder, TILESET, layer, map};
use super::stage;

fn oriented(attributes: &str, width: u32, height: u32, inside: &str) -> TiledMap {
    let text = map(width, height, inside).replace("orientation=\"orthogonal\"", attributes);
    Folder::new().load(text.replacen("tilewidth=\"8\"", "tilewidth=\"16\"", 1))
}

/// From the map's top left corner, with y down.
fn on_screen(map: &TiledMap, point: Vec2) -> Vec2 {
    vec2(point.x - map.bounds().min.x, map.bounds().max.y - point.y)
}

#[test]
fn each_cell_is_where_the_editor_has_it() {
    for (rows, height) in [("1,2,3 4,5,6", 2), ("1,2 3,4 5,6", 3)] {
        let (width, inside) = (6 / height, format!("{TILESET}{}", layer("", rows)));
        let check =
            |attributes: &str, size: (u32, u32), center: &dyn Fn(u32, u32) -> (u32, u32)| {
                let map = oriented(attributes, width, height, &inside);
                assert_eq!(map.bounds().size().as_uvec2(), size.into(), "{attributes}");
                let ground = map.layer("ground").unwrap();
                assert_eq!(ground.len(), 6);
                for (cell, tile) in ground.tiles() {
                    let (x, y) = center(tile.id() % width, tile.id() / width);
                    assert_eq!(
                        on_screen(&map, ground.cell_center(cell)),
                        vec2(x as f32, y as f32),
                        "{attributes}"
                    );
                }
            };
        check("orientation=\"isometric\"", (40, 20), &|x, y| {
            (8 * (height + x - y), 4 * (x + y + 1))
        });
        for (kind, side) in [("staggered", 0), ("hexagonal", 4)] {
            for (index, parity) in [("odd", 1), ("even", 0)] {
                let with = |axis| {
                    format!(
                        "orientation='{kind}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='4'"
                    )
                };
                let (shift, across, down) =
                    (|at: u32| u32::from(at % 2 == parity), 8 + side / 2, 4 + side / 2);
                check(&with("y"), (16 * width + 8, down * (height - 1) + 8), &|x, y| {
                    (16 * x + 8 + 8 * shift(y), down * y + 4)
                });
                check(&with("x"), (across * (width - 1) + 16, 8 * height + 4), &|x, y| {
                    (across * x + 8, 8 * y + 4 + 4 * shift(x))
                });
            }
        }
    }
}

#[test]
fn only_among_hexagons_do_the_flags_turn_by_sixths() {
    let inside = format!(
        "{TILESET}{}",
        layer("", &format!("{},{}", 1 << 29 | 1, 1_u32 << 31 | 1 << 28 | 1))
    );
    let tiles = |kind| {
        let map = oriented(&format!("orientation='{kind}'"), 2, 1, &inside);
        [0, 1].map(|x| map.layer("ground").unwrap().get((x, 0)).unwrap())
    };
    let plain = Tile::new(0);
    assert_eq!(tiles("hexagonal"), [plain.turn_sixths(-1), plain.flip_x(true).turn_sixths(-2)]);
    assert_eq!(tiles("staggered"), [plain.transpose(true), plain.flip_x(true)]);
}

#[test]
fn shapes_lie_on_isometric_ground_and_tiles_stand_on_it_in_order() {
    let objects = r#"<objectgroup><object name="tree" gid="1" x="20" y="4" width="8" height="8"/>
        <object name="plot" x="8" y="8" width="8" height="8"/><object name="way" x="0" y="12"><polyline points="0,0 8,0"/></object></objectgroup>"#;
    let map = oriented(
        "orientation='isometric'",
        3,
        2,
        &format!("{TILESET}{}{objects}", layer("", "1,1,1 1,1,1")),
    );
    let (ground, all) = (map.layer("ground").unwrap(), map.objects().collect::<Vec<_>>());
    let [way, plot, tree] = &all[..] else { panic!("{all:?}") };
    assert_eq!([way.name(), plot.name(), tree.name()], ["way", "plot", "tree"]);
    assert_eq!(
        way.points().into_iter().map(|it| on_screen(&map, it)).collect::<Vec<_>>(),
        [vec2(4.0, 6.0), vec2(12.0, 10.0)]
    );
    assert!(plot.points().iter().all(|it| ground.cell_outline((1, 0)).contains(it)));
    assert_eq!(tree.position(), ground.cell_center((2, 1)) + vec2(0.0, 4.0));

    let stage = stage(8, 8, scene![Transform::at(plot.position()), plot.collider()]);
    let hits = |x, y| Colliders::of(stage.world()).at(plot.position() + vec2(x, y)).len();
    assert_eq!([hits(7.0, 0.0), hits(6.0, 3.0)], [1, 0]);
}

#[test]
fn the_shapes_of_an_isometric_tileset_lie_on_its_diamond() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><grid orientation="isometric" width="16" height="8"/>
        <image source="tiles.png"/><tile id="0"><objectgroup><object width="4" height="8"/></objectgroup></tile></tileset>"#;
    let map = oriented("orientation='isometric'", 1, 1, &format!("{tileset}{}", layer("", "1")));
    let stage = stage(8, 8, map.scenery());
    let hits = [(6.0, 5.0), (10.0, 3.0), (2.0, 12.0)]
        .map(|at| Colliders::of(stage.world()).at(at.into()).len());
    assert_eq!(hits, [1, 0, 0]);
}
