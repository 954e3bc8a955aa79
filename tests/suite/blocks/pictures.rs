use flipstage::blocks::Axis::{X, Y, Z};
use flipstage::blocks::castle::{Style, keep, round_turret};
use flipstage::blocks::{Blocks, Corner, Isometric, block, cuboid, floor, line, zero};
use flipstage::draw::Frame;
use flipstage::prelude::*;
use flipstage_golden::play;

use super::assert_refused;

const SKY: Color = Color::hex(0xa9d3ee);

fn showing(picture: &Isometric) -> Game {
    let image = picture.image().unwrap();
    Game::new("picture", image.width(), image.height())
        .background(SKY)
        .spawn(picture.node().unwrap())
}

fn frame(picture: &Isometric) -> Frame {
    play!(showing(picture)).frame().clone()
}

#[test]
fn the_four_castles() {
    for style in Style::ALL {
        let game = showing(&Isometric::new(&style.castle()).zoom(1));
        play!(game).golden(style.to_string());
    }
}

#[test]
fn a_keep_cut_open() {
    let keep = keep(round_turret(3, 20), 16, 15);
    let game = showing(&Isometric::new(&keep).cutaway(X, 9).cutaway(Y, 12).zoom(3));
    play!(game).golden("keep");
}

#[test]
fn thin_and_clear_blocks() {
    let kinds = "oak_stairs[facing=west] brick_stairs[facing=north,shape=outer_left] stone_slab \
        stone_slab[type=top] oak_fence[north=true] torch glass water red_carpet";
    let row = kinds.split(' ').zip(0..).map(|(kind, x)| block(kind).translate(2 * x + 1, 1, 1));
    let game = showing(&Isometric::new(&(floor(19, 3).kind("sand") + row.sum::<Blocks>())).zoom(6));
    play!(game).golden("forms");
}

#[test]
fn a_block_is_a_hexagon_that_is_lightest_on_top_and_darkest_on_the_right() {
    let frame = frame(&Isometric::new(&block("stone")).zoom(2));
    assert_eq!((frame.width(), frame.height()), (8, 8));
    let cells = (0..8).flat_map(|y| (0..8).map(move |x| (x, y)));
    assert_eq!(cells.filter(|&(x, y)| frame.pixel(x, y) != SKY).count(), 48);
    let [top, left, right] = [(4, 2), (1, 5), (6, 5)].map(|(x, y)| frame.pixel(x, y).r);
    assert!(top > left && left > right);
}

/// Of four blocks around the origin, the two nearest lie in the lower corners of the picture.
#[test]
fn each_corner_sees_its_two_faces() {
    let sides = [("red", 0, -1), ("lime", 1, 0), ("blue", 0, 1), ("black", -1, 0)];
    let wool = |(dye, x, z)| block(format!("{dye}_wool")).translate(9 * x, 0, 9 * z);
    let compass: Blocks = sides.map(wool).into_iter().sum();
    let side_at = |frame: &Frame, x| match frame.pixel(x, frame.height() - 6) {
        Color { r, .. } if r > 180 => "north",
        Color { g, .. } if g > 180 => "east",
        Color { b, .. } if b > 140 => "south",
        _ => "west",
    };
    let nearest = Corner::ALL.map(|corner| {
        let frame = frame(&Isometric::new(&compass).corner(corner));
        [side_at(&frame, 4), side_at(&frame, frame.width() - 4)]
    });
    let expected = [["south", "east"], ["west", "south"], ["north", "west"], ["east", "north"]];
    assert_eq!(nearest, expected);
}

#[test]
fn a_cutaway_opens_the_side_that_faces_the_viewer() {
    let geode = cuboid(5, 5, 5).translate(-2, -2, -2) + block("gold_block");
    for corner in Corner::ALL {
        let picture = Isometric::new(&geode).corner(corner).color("gold_block", Color::RED);
        let shows_core =
            |picture: &Isometric| frame(picture).pixels().iter().any(|pixel| pixel & 0xffff == 0);
        assert!(!shows_core(&picture));
        for axis in [X, Y, Z] {
            let opened = picture.clone().cutaway(axis, 0);
            assert!(shows_core(&opened), "{corner:?} {axis}");
            assert_eq!(opened.image().unwrap().region(), picture.image().unwrap().region());
        }
    }
}

#[test]
fn a_tower_shades_the_ground_on_its_right() {
    let ground = floor(21, 21).translate(-10, -1, -10).kind("snow_block");
    let frame = frame(&Isometric::new(&(ground + line(Y, 6))));
    let middle = frame.width() / 2;
    // The tower's foot is 21 blocks of 2 pixels above the ground's front corner, which is 4 high.
    let [left, right] = [middle - 24, middle + 24].map(|x| frame.pixel(x, frame.height() - 46).r);
    assert!(left > 240 && right < 190, "{left} and {right}");
}

#[test]
fn air_is_not_drawn_and_takes_no_room() {
    let with_air = block("stone") + zero().shift(X, 50);
    assert_eq!(Isometric::new(&with_air).image(), Isometric::new(&block("stone")).image());
    let nothing = frame(&Isometric::new(&zero()));
    assert!((0..8).all(|at| nothing.pixel(at, at) == SKY));
}

#[test]
fn a_picture_that_cannot_be_made_says_why() {
    let far = Blocks::MAX_COORDINATE;
    let spread =
        block("stone").translate(far, -far, -far) + block("stone").translate(-far, far, far);
    assert_refused(Isometric::new(&spread).zoom(32).node(), "zoom out");
    assert_refused(Isometric::new(&zero()).zoom(0).node(), "the picture's zoom is 0");
    assert_refused(Isometric::new(&zero()).color("Stone", Color::RED).node(), "is not a kind");
}

#[test]
fn stairs_face_north_from_every_corner_unless_they_say_otherwise() {
    for corner in [Corner::SouthWest, Corner::NorthWest] {
        let [bare, north] = ["oak_stairs", "oak_stairs[facing=north]"]
            .map(|kind| Isometric::new(&block(kind)).corner(corner).image().unwrap());
        assert!(bare == north);
    }
}
