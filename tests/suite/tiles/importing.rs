//! Maps look as they do in the editor, however they were saved.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use flipstage::prelude::*;

use super::collision::{area, sides};
use super::files::{Folder, TILESET, layer, map, properties, zstd};
use super::{assert_shows, edit, picture, read, run, sheet, stage, texel, unflipped};

/// Each way to store the cells: the attributes of `<data>`, and its content.
pub fn encodings(gids: &[u32]) -> [(&'static str, String); 6] {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let tile =
        |gid: &u32| if *gid == 0 { "<tile/>".into() } else { format!("<tile gid=\"{gid}\"/>") };
    [
        ("", gids.iter().map(tile).collect()),
        (r#"encoding="csv""#, gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n")),
        (r#"encoding="base64""#, STANDARD.encode(&bytes)),
        (r#"encoding="base64" compression="zlib""#, STANDARD.encode(zlib.finish().unwrap())),
        (r#"encoding="base64" compression="gzip""#, STANDARD.encode(gzip.finish().unwrap())),
        (
            r#"encoding="base64" compression="zstd""#,
            STANDARD.encode(zstd(&[(&bytes, bytes.len())])),
        ),
    ]
}

#[test]
fn a_tileset_whose_margin_differs_from_its_spacing_shows_all_eight_flips_as_in_the_editor() {
    let folder = Folder::new();
    folder.image("spaced.png", &sheet([8, 8], 3, 1));
    let tileset = r#"<tileset firstgid="1" name="spaced" tilewidth="8" tileheight="8" spacing="1" margin="3"
        tilecount="8" columns="4"><image source="spaced.png" width="41" height="23"/></tileset>"#;
    let gids: Vec<String> =
        (0..8_u32).map(|flips| (flips << 29 | (flips + 1)).to_string()).collect();
    let object =
        |(gid, at)| format!(r#"<object gid="{gid}" x="{}" y="16" width="8" height="8"/>"#, 8 * at);
    let objects: String = gids.iter().zip(0..).map(object).collect();
    let inside =
        format!("{tileset}{}<objectgroup>{objects}</objectgroup>", layer("", &gids.join(",")));
    assert_shows(&mut stage(64, 16, folder.load(map(8, 2, &inside)).scenery()), |x, y| {
        let (across, down) = unflipped(x / 8, [8, 8], x % 8, y % 8);
        Some(texel(x / 8, across, down))
    });
}

#[test]
fn every_encoding_gives_the_same_tiles_in_finite_and_infinite_maps() {
    let folder = Folder::new();
    for (attributes, cells) in encodings(&[1, 0, 8, 0x8000_0003]) {
        let data = |inside| {
            format!(
                r#"{TILESET}<layer name="a" width="2" height="2"><data {attributes}>{inside}</data></layer>"#
            )
        };
        let finite = folder.load(map(2, 2, &data(format!("\n {cells}\n "))));
        let chunk = format!(r#" <chunk x="-17" y="-1" width="2" height="2">{cells}</chunk> "#);
        let infinite =
            folder.load(map(2, 2, &data(chunk)).replace(r#"infinite="0""#, r#"infinite="1""#));
        for (map, x, y) in [(finite, 0, 0), (infinite, -17, 1)] {
            let tiles: Vec<_> = map
                .layer("a")
                .unwrap()
                .tiles()
                .map(|(cell, tile)| (cell.x - x, cell.y - y, tile))
                .collect();
            assert_eq!(
                tiles,
                [(0, 0, Tile::new(7)), (1, 0, Tile::new(2).flip_x(true)), (0, 1, Tile::new(0))],
                "{attributes}"
            );
            let corner = vec2(x as f32, y as f32) * 8.0;
            assert_eq!(map.bounds(), Bounds::new(corner, corner + 16.0));
        }
    }
}

#[test]
fn a_map_is_the_same_as_windows_or_a_text_editor_saves_it() {
    let folder = Folder::new();
    folder.write("sets/a & b.tsx", r#"<tileset name="stone" tilewidth="8" tileheight="8"><image source="..\tiles.png"/></tileset>"#);
    let note = "<properties><property name=\"note\">1 &lt; 2\nend</property></properties>";
    let text = map(2, 1, &format!("{note}{TILESET}{}", layer("", "1,2")));
    let plain = folder.load(&text);
    assert_eq!(plain.properties().get("note"), Ok("1 < 2\nend".to_owned()));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace("<layer ", "<layer tintcolor=\"123456\" "),
        text.replace('"', "'").replace("1,2", "1, <!-- a door --> 2,"),
        text.replace("tsx\"/>", "tsx\"></tileset>").replace("1,2", "<![CDATA[1,2]]>"),
        text.replace("tiles.tsx", "sets\\a &amp; b.tsx"),
    ];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(folder.load(&bytes), plain, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_map_that_is_built_in_is_the_one_on_disk() {
    let built_in: &TiledMap = flipstage::asset!("assets/room.tmx");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/suite/tiles/assets/room.tmx");
    assert_eq!(built_in, &<TiledMap as flipstage::asset::Asset>::load(path).unwrap());
    let color = |x, _| Some(if x < 2 { Color::RED } else { Color::BLUE });
    assert_shows(&mut stage(4, 2, built_in.scenery()), color);
}

#[test]
fn large_tiles_of_a_collection_overlap_their_neighbours_in_the_maps_render_order() {
    let folder = Folder::new();
    folder
        .image("tree.png", &picture(20, 12, |x, _| if x < 4 { Color::BLUE } else { Color::GREEN }));
    let trees = r#"<tileset firstgid="9" name="trees" tilewidth="20" tileheight="12" tilecount="1" columns="0">
        <tileoffset x="2" y="-1"/><tile id="5" x="4" y="0" width="10" height="12"><image source="tree.png" width="20" height="12"/></tile></tileset>"#;
    let text = map(3, 2, &format!("{TILESET}{trees}{}", layer("", "1,0,0 14,2,3")));
    for (order, is_tree_on_top) in
        [("right-down", [true, false]), ("left-down", [true, true]), ("right-up", [false, false])]
    {
        let map =
            folder.load(text.replace("infinite", &format!("renderorder=\"{order}\" infinite")));
        assert_shows(&mut stage(24, 16, map.scenery()), |x, y| {
            let tree = ((2..12).contains(&x) && (3..15).contains(&y)).then_some(Color::GREEN);
            let tile =
                [[Some(0), None, None], [None, Some(1), Some(2)]][y as usize / 8][x as usize / 8];
            let tile = tile.map(|id| texel(id, x % 8, y % 8));
            if is_tree_on_top[y as usize / 8] { tree.or(tile) } else { tile.or(tree) }
        });
    }
}

#[test]
fn a_group_passes_on_its_offset_opacity_tint_and_visibility() {
    let folder = Folder::new();
    folder.image("tiles.png", &picture(32, 16, |_, _| Color::WHITE));
    let ground = layer(r##"offsetx="1" tintcolor="#ffff00""##, "1");
    let shown = format!(
        r##"<group name="near" offsetx="2" offsety="4" opacity="0.2" tintcolor="#00ffff">{ground}</group>"##
    );
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("", "1,1 1,1"));
    let text = map(2, 2, &format!("{TILESET}{shown}{hidden}"))
        .replace("infinite", "backgroundcolor=\"#123456\" infinite");
    let map = folder.load(text);
    assert_eq!(map.background(), Some(Color::hex(0x123456)));
    let inside = |x, y| (3..11).contains(&x) && (4..12).contains(&y);
    assert_shows(&mut stage(16, 16, map.scenery()), |x, y| {
        inside(x, y).then_some(Color::rgb(0, 51, 0))
    });
}

#[test]
fn an_image_layer_repeats_with_parallax_and_without_its_transparent_colour() {
    let folder = Folder::new();
    folder.image(
        "sky.png",
        &picture(5, 3, |x, y| if x == 0 { Color::MAGENTA } else { texel(0, x, y) }),
    );
    let sky = r#"<group parallaxx="0.5"><imagelayer offsety="2" repeatx="1" parallaxx="0.5">
        <image source="sky.png" trans="ff00ff" width="5" height="3"/></imagelayer></group>"#;
    let map = folder.load(map(2, 1, sky).replace("infinite", "parallaxoriginx=\"8\" infinite"));
    let mut stage = stage(16, 8, map.scenery());
    edit::<Transform>(&mut stage, "camera").position.x -= 4_000.0 - 8.0;
    assert_shows(&mut stage, |x, y| {
        ((2..5).contains(&y) && (x + 2) % 5 > 0).then(|| texel(0, (x + 2) % 5, y - 2))
    });
}

#[test]
fn a_tileset_can_be_drawn_at_the_size_of_the_grid() {
    let folder = Folder::new();
    folder.image("small.png", &sheet([4, 2], 0, 0));
    let tileset = r#"<tileset firstgid="1" tilewidth="4" tileheight="2" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <image source="small.png"/></tileset>"#;
    let map = folder.load(map(1, 1, &format!("{tileset}{}", layer("", "3"))));
    assert_shows(&mut stage(8, 8, map.scenery()), |x, y| {
        (2..6).contains(&y).then(|| texel(2, x / 2, y / 2 - 1))
    });
}

#[test]
fn tiles_and_tile_objects_are_animated_alike_by_each_frames_duration() {
    let folder = Folder::new();
    folder.tileset(r#"<tile id="0"><animation><frame tileid="4" duration="50"/><frame tileid="6" duration="17"/></animation></tile>"#);
    let object = r#"<objectgroup><object gid="1" x="8" y="8"/></objectgroup>"#;
    let mut stage = stage(
        16,
        8,
        folder.load(map(2, 1, &format!("{TILESET}{}{object}", layer("", "1,0")))).scenery(),
    );
    for id in [4, 4, 4, 6, 6, 4] {
        assert_shows(&mut stage, |x, y| Some(texel(id, x % 8, y)));
        run(&mut stage, 1);
    }
}

#[test]
fn collision_shapes_and_properties_make_the_ground() {
    let folder = Folder::new();
    let slope = r#"<object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object>"#;
    let post = r#"<object x="6" y="4" width="4" height="2" rotation="90"/>"#;
    let ledge = format!(
        r#"<object x="0" y="2">{}<polyline points="0,0 8,0"/></object>"#,
        properties(&[("one_way", "bool", "true")])
    );
    let shaped =
        |id, shape: &str| format!(r#"<tile id="{id}"><objectgroup>{shape}</objectgroup></tile>"#);
    let grass = format!(
        r#"<tile id="4" type="grass">{}</tile>"#,
        properties(&[("solid", "bool", "false")])
    );
    folder.tileset(&[shaped(1, slope), shaped(2, post), shaped(3, &ledge), grass].concat());
    let with = |attributes, rows, own: &[_]| {
        let layer = layer(attributes, rows).replace("<data", &format!("{}<data", properties(own)));
        stage(8, 8, folder.load(map(4, 1, &format!("{TILESET}{layer}"))).scenery())
    };
    assert_eq!(area(&with("", "1,2,3,5", &[])), 32.0 + 8.0);
    assert_eq!(area(&with(r#"parallaxx="0.5""#, "1,2,3,5", &[])), 0.0);
    let solid = with(
        r#"visible="0""#,
        "1,2,3,5",
        &[("solid", "bool", "true"), ("friction", "float", "0.1")],
    );
    assert_eq!(area(&solid), 64.0 + 32.0 + 8.0);
    assert_eq!(
        solid.world().query::<&Collider>().iter().map(|it| it.friction).collect::<Vec<_>>(),
        [0.1]
    );
    assert_eq!(read::<TileMap>(&solid, "ground").class_at(vec2(28.0, 4.0)), "grass");
    let ledges = with("", "4,4,0,0", &[]);
    assert_eq!(sides(&ledges), [(vec2(16.0, 6.0), vec2(0.0, 6.0))]);
    assert!(ledges.world().query::<&Collider>().iter().all(|it| it.is_one_way));
}

#[test]
fn what_lies_between_pixels_is_drawn_where_tiled_draws_it() {
    let folder = Folder::new();
    folder.image("one.png", &picture(8, 8, |x, y| texel(0, x, y)));
    for (at, pixel) in [(8.25, 8), (8.5, 9), (8.75, 9), (-2.5, -2)] {
        let offset = format!(r#"offsetx="{at}" offsety="{at}""#);
        let object = |gid: u32, y: f32, rotation: u32| {
            format!(
                r#"<objectgroup><object gid="{gid}" x="{at}" y="{y}" rotation="{rotation}"/></objectgroup>"#
            )
        };
        for (inside, flips) in [
            (layer(&offset, "1"), 0),
            (format!("<group {offset}>{}</group>", layer("", "1")), 0),
            (format!(r#"<imagelayer {offset}><image source="one.png"/></imagelayer>"#), 0),
            (format!(r#"<imagelayer x="{at}" y="{at}"><image source="one.png"/></imagelayer>"#), 0),
            (format!(r#"<objectgroup {offset}><object gid="1" y="8"/></objectgroup>"#), 0),
            (object(1, at + 8.0, 0), 0),
            (object(6 << 29 | 1, at + 8.0, 0), 6),
            (object(1 << 29 | 1, at + 8.0, 0), 1),
            (object(1, at, 90), 5),
        ] {
            let map = folder.load(map(3, 3, &format!("{TILESET}{inside}")));
            assert_shows(&mut stage(24, 24, map.scenery()), |x, y| {
                let [x, y] = [x, y].map(|it| it.checked_add_signed(-pixel).filter(|it| *it < 8));
                let (x, y) = unflipped(flips, [8, 8], x?, y?);
                Some(texel(0, x, y))
            });
            assert!(
                map.objects().all(|it| it.position().distance(vec2(at + 4.0, 20.0 - at)) < 1e-4)
            );
        }
    }
}

#[test]
fn a_layer_does_not_inherit_its_groups_blend_mode() {
    let folder = Folder::new();
    let object = r#"<objectgroup><object gid="1" x="8" y="8"/></objectgroup>"#;
    for mode in ["add", "overlay"] {
        let (under, over) = (layer("", "2,2"), layer("", "1,0"));
        let inside = format!(r#"{TILESET}{under}<group mode="{mode}">{over}{object}</group>"#);
        let map = folder.load(map(2, 1, &inside));
        assert_shows(&mut stage(16, 8, map.scenery()), |x, y| Some(texel(0, x % 8, y)));
    }
}
