use flipstage::blocks::{Axis, Kind, zero};

use super::assert_refused;

fn kind(text: &str) -> Kind {
    Kind::new(text).unwrap()
}

#[test]
fn a_kind_has_one_spelling() {
    for (typed, spelling) in [
        ("minecraft:air", "air"),
        ("stone[]", "stone"),
        ("oak_stairs[half=top, facing = east,]", "oak_stairs[facing=east,half=top]"),
        ("some-mod:rock/marble.2[age=3]", "some-mod:rock/marble.2[age=3]"),
    ] {
        assert_eq!(kind(typed).to_string(), spelling);
        assert_eq!(kind(typed), kind(spelling));
    }
    assert_eq!(kind("air"), Kind::AIR);
}

#[test]
fn text_that_is_not_just_a_kind_is_refused() {
    let long = "a".repeat(513);
    for text in [
        "",
        "Stone",
        "oak planks",
        "stone [a=b]",
        "stone replace",
        "stone\nsay hello",
        "stone\r",
        "stone\\",
        "stone\u{2028}say",
        "stône",
        "#logs",
        "$(stone)",
        "chest{Items:[]}",
        "stone[a=b]{}",
        "stone[a=b] destroy",
        "stone[a=b]\nsay [c=d]",
        "stone[a=b\n]",
        "stone[a=\"b\"]",
        "stone[a]",
        "stone[a=]",
        "stone[,]",
        "stone[a=b,a=c]",
        "a:b:c",
        ":stone",
        "stone:",
        "../stone",
        &long,
    ] {
        assert_refused(Kind::new(text), "is not a kind of block");
        assert_refused(zero().kind(text).export().setblocks(), "is not a kind of block");
        assert!(!Kind::new(text).unwrap_err().to_string().contains('\n'));
    }
}

#[test]
fn a_quarter_turn_takes_states_clockwise() {
    for (before, after) in [
        ("oak_stairs[facing=north,shape=inner_left]", "oak_stairs[facing=east,shape=inner_left]"),
        ("piston[facing=west]", "piston[facing=north]"),
        ("piston[facing=up]", "piston[facing=up]"),
        ("oak_log[axis=x]", "oak_log[axis=z]"),
        ("oak_log[axis=y]", "oak_log[axis=y]"),
        ("oak_sign[rotation=14]", "oak_sign[rotation=2]"),
        ("rail[shape=north_south]", "rail[shape=east_west]"),
        ("rail[shape=east_west]", "rail[shape=north_south]"),
        ("rail[shape=north_east]", "rail[shape=south_east]"),
        ("rail[shape=south_west]", "rail[shape=north_west]"),
        ("rail[shape=ascending_south]", "rail[shape=ascending_west]"),
        ("crafter[orientation=down_east]", "crafter[orientation=down_south]"),
        ("tuff_wall[east=low,north=tall,up=true]", "tuff_wall[east=tall,south=low,up=true]"),
    ] {
        assert_eq!(kind(before).turn(1), kind(after));
        assert_eq!(kind(after).turn(-1), kind(before));
    }
}

#[test]
fn a_mirror_swaps_ends_and_hands() {
    use Axis::{X, Y, Z};
    for (axis, one, other) in [
        (
            X,
            "oak_stairs[facing=east,shape=outer_left]",
            "oak_stairs[facing=west,shape=outer_right]",
        ),
        (X, "oak_door[facing=north,hinge=left]", "oak_door[facing=north,hinge=right]"),
        (Z, "chest[facing=north,type=left]", "chest[facing=south,type=right]"),
        (X, "oak_sign[rotation=4]", "oak_sign[rotation=12]"),
        (Z, "oak_sign[rotation=0]", "oak_sign[rotation=8]"),
        (Z, "rail[shape=north_south]", "rail[shape=north_south]"),
        (Z, "rail[shape=north_east]", "rail[shape=south_east]"),
        (X, "oak_fence[east=true,north=true]", "oak_fence[north=true,west=true]"),
        (Y, "oak_stairs[facing=east,half=top]", "oak_stairs[facing=east,half=bottom]"),
        (Y, "oak_slab[type=bottom]", "oak_slab[type=top]"),
        (Y, "piston[facing=up]", "piston[facing=down]"),
        (Y, "lever[face=floor]", "lever[face=ceiling]"),
        (Y, "mushroom_stem[up=false]", "mushroom_stem[down=false]"),
        (Y, "hopper[facing=down]", "hopper[facing=down]"),
        (Y, "tuff_wall[up=true]", "tuff_wall[up=true]"),
    ] {
        assert_eq!(kind(one).mirror(axis), kind(other));
        assert_eq!(kind(other).mirror(axis), kind(one));
    }
}

#[test]
fn only_what_stops_a_body_is_solid() {
    for text in "stone grass_block oak_door snow_block glass oak_slab a_mod:marble".split(' ') {
        assert!(kind(text).is_solid(), "{text}");
    }
    for text in "air cave_air water wall_torch short_grass oak_door[open=true] ladder".split(' ') {
        assert!(!kind(text).is_solid(), "{text}");
    }
}
