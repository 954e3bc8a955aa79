//! What an error tells a caller who does not read its message.

use std::io::ErrorKind::NotFound;
use std::path::Path;

use flipstage::asset::AssetFile;
use flipstage::blocks::{Axis, wall};
use flipstage::prelude::*;
use flipstage::{Error, ErrorKind};

#[test]
fn a_missing_file_is_told_from_a_damaged_one_and_from_another_format() {
    let missing = Image::load("no/such.png").unwrap_err().within("the title");
    assert_eq!((missing.kind(), missing.io_kind()), (ErrorKind::Io, Some(NotFound)));
    assert_eq!(missing.file(), Some(Path::new("no/such.png")));
    for (bytes, kind) in [(b"\x89PNG", ErrorKind::Invalid), (b"8BPS", ErrorKind::Unsupported)] {
        let error = Image::from_bytes("a.png", bytes).unwrap_err();
        assert_eq!((error.kind(), error.io_kind()), (kind, None), "{error}");
        assert_eq!(error.file(), Some(Path::new("a.png")));
    }
}

#[test]
fn the_file_at_fault_is_the_one_that_another_names() {
    #[derive(Clone, Debug, PartialEq)]
    struct Level;

    impl Asset for Level {
        fn read(file: &AssetFile) -> Result<Self, Error> {
            file.beside("tiles.png").map(|_| Self)
        }
    }

    let error = Level::from_bytes("maps/one", b"").unwrap_err();
    assert_eq!(
        (error.file(), error.io_kind()),
        (Some(Path::new("maps/tiles.png")), Some(NotFound))
    );
}

#[test]
fn what_is_too_large_is_told_from_what_makes_no_sense() {
    let picture = |width| Image::from_rgba(width, 1, &[]).unwrap_err().kind();
    assert_eq!([0, 100_000].map(picture), [ErrorKind::Invalid, ErrorKind::Limit]);
    let far = wall(Axis::X, 1, 1).shift(Axis::X, i32::MAX);
    assert_eq!(far.check().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_node_that_cannot_be_drawn_is_the_entity_at_fault() {
    let image = Image::from_rgba(1, 1, &[255; 4]).unwrap();
    for (node, kind) in [
        (scene![Shape::circle(-1.0)], ErrorKind::Invalid),
        (scene![Transform::xy(f32::NAN, 0.0), Shape::circle(1.0)], ErrorKind::Invalid),
        (scene![Sprite::new(&image).nine_slice(2)], ErrorKind::Invalid),
        (scene![Effect::new().blur(1e6), Shape::circle(1.0)], ErrorKind::Limit),
    ] {
        let mut stage = Game::new("odd", 8, 8).start(0).unwrap();
        let node = stage.world_mut().spawn(node);
        let error = stage.frame().unwrap_err().within("the title");
        assert_eq!((error.kind(), error.entity()), (kind, Some(node)), "{error}");
    }
}

#[test]
fn a_despawned_entity_is_the_entity_at_fault() {
    let mut world = World::new();
    let ghost = world.spawn(Hidden);
    world.despawn(ghost).unwrap();
    assert_eq!(world.insert(ghost, Hidden).unwrap_err().entity(), Some(ghost));
}

#[test]
fn a_save_of_a_later_engine_is_told_from_a_damaged_one() {
    let kind = |text| Saves::new().with_file("best", text).get::<u32>("best").unwrap_err().kind();
    assert_eq!(kind(r#"{"flipstage-save": 99}"#), ErrorKind::Unsupported);
    assert_eq!(kind(r#"{"flipstage-sa"#), ErrorKind::Invalid);
}

#[test]
fn a_map_of_another_shape_is_told_from_one_that_is_too_large() {
    let kind = |orientation: &str, side: u32| {
        let size = format!(r#"width="{side}" height="{side}""#);
        let map = format!(
            r#"<map orientation="{orientation}" {size} tilewidth="8" tileheight="8">
               <layer name="ground" {size}><data encoding="csv">0</data></layer></map>"#
        );
        TiledMap::from_bytes("a.tmx", map.as_bytes()).unwrap_err().kind()
    };
    assert_eq!(kind("oblique", 1), ErrorKind::Unsupported);
    assert_eq!(kind("orthogonal", 9_000), ErrorKind::Limit);
}
