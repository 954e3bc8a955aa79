use flipstage::blocks::Axis::{X, Y};
use flipstage::blocks::castle::Style;
use flipstage::blocks::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::minecraft::{Server, Source};
use super::{assert_refused, chequered, config, model, structures};

/// Off the middle of the cell (-11, 64, 20), and not where scheduled functions start.
const PLAYER: Source = Source { position: [-10.3, 64.0, 20.9], dimension: "the_nether" };

/// The server after a player did what the pack's instructions say.
fn run(pack: &DataPack) -> Server {
    let instructions = pack.instructions();
    let command = instructions.lines().find_map(|line| line.split_once("then /")).unwrap().1;
    let mut server = Server::load(pack.files(), "function");
    server.run(command, PLAYER).settle();
    server
}

#[track_caller]
fn assert_built(server: &Server, blocks: &Blocks, [x, y, z]: [i32; 3]) {
    let mut built = server.dimensions.clone();
    let in_place = built.remove(PLAYER.dimension).unwrap_or_default();
    assert!(in_place == model(&blocks.translate(x, y, z)), "other blocks were built");
    assert!(built.is_empty() && server.markers.is_empty(), "something else was left");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_pack_builds_exactly_its_structure(blocks in structures()) {
        let relative = blocks.export().data_pack("town:big/hall").unwrap();
        assert_built(&run(&relative), &blocks, [-11, 64, 20]);
        let absolute = blocks.export().at([5, -6, 700]).data_pack("town:hall").unwrap();
        assert_built(&run(&absolute), &blocks, [5, -6, 700]);
    }
}

#[test]
fn each_castle_is_built_exactly_by_a_fifth_as_many_commands_as_blocks() {
    for &style in Style::ALL {
        let castle = style.castle();
        let pack = castle.export().data_pack("castle:build").unwrap();
        let server = run(&pack);
        assert_built(&server, &castle, [-11, 64, 20]);
        assert_eq!(server.placed.len(), pack.commands());
        assert!(pack.commands() * 5 <= castle.len(), "{pack:?}");
        assert!(castle.len() < Export::COMMAND_LIMIT, "the plain text of {style} is too long");
    }
}

#[test]
fn a_build_past_the_command_limit_lands_whole_and_in_place() {
    let blocks = chequered(52);
    let pack = blocks.export().data_pack("big:board").unwrap();
    assert_eq!((pack.commands(), pack.runs()), (140_608, 3));
    assert!(pack.instructions().contains("Run it once: its 3 parts follow"));
    assert_built(&run(&pack), &blocks, [-11, 64, 20]);
}

#[test]
fn a_split_absolute_build_stays_in_its_callers_dimension() {
    let blocks = chequered(41);
    let pack = blocks.export().at([900, 0, -900]).data_pack("big:board").unwrap();
    assert_built(&run(&pack), &blocks, [900, 0, -900]);
}

#[test]
fn starting_a_split_build_again_still_gives_a_whole_one() {
    let blocks = chequered(52);
    let mut server = Server::load(blocks.export().data_pack("a:b").unwrap().files(), "function");
    server.run("function a:b", Source { dimension: "the_end", ..PLAYER }).tick();
    server.run("function a:b", PLAYER).settle();
    server.dimensions.remove("the_end");
    assert_built(&server, &blocks, [-11, 64, 20]);
}

#[test]
fn the_interpreter_stops_at_the_command_limit() {
    let plain = ("data/a/function/b.mcfunction".to_owned(), chequered(41).setblocks());
    assert_eq!(Server::load([plain], "function").run("function a:b", PLAYER).placed.len(), 65_535);
}

#[test]
fn a_fill_covers_as_much_as_it_may_and_no_more() {
    for (blocks, commands) in
        [(cuboid(32, 32, 32), 1), (cuboid(33, 32, 32), 2), (line(Axis::Z, 70_000), 3)]
    {
        let server = run(&blocks.export().data_pack("a:b").unwrap());
        assert_built(&server, &blocks, [-11, 64, 20]);
        assert_eq!(server.placed.len(), commands);
    }
}

#[test]
fn a_block_is_placed_after_what_holds_it() {
    let blocks = block("wall_torch[facing=west]").shift(X, -1)
        + block("sand").shift(Y, 1)
        + block("stone")
        + block("lantern[hanging=true]").shift(Y, -1);
    let placed = run(&blocks.export().data_pack("a:b").unwrap()).placed;
    assert_eq!(placed, ["stone", "sand", "lantern[hanging=true]", "wall_torch[facing=west]"]);
}

#[test]
fn each_version_has_its_format_and_its_folder() {
    for (version, format, folder) in [
        ("1.20.1", json!({"pack_format": 15}), "functions"),
        ("1.20.6", json!({"pack_format": 41}), "functions"),
        ("1.21", json!({"pack_format": 48}), "function"),
        ("1.21.4", json!({"pack_format": 61}), "function"),
        ("1.21.8", json!({"pack_format": 81}), "function"),
        ("1.21.9", json!({"min_format": [88, 0], "max_format": 88}), "function"),
        ("1.21.11", json!({"min_format": [94, 1], "max_format": 94}), "function"),
        ("26.2", json!({"min_format": [107, 1], "max_format": 107}), "function"),
        ("26.3", json!({"min_format": [121, 0], "max_format": 121}), "function"),
    ] {
        let pack = zero().export().version(version.parse().unwrap()).data_pack("a:b").unwrap();
        let (paths, texts): (Vec<_>, Vec<_>) = pack.files().unzip();
        assert_eq!(paths, ["pack.mcmeta".into(), format!("data/a/{folder}/b.mcfunction")]);
        let mut description = serde_json::from_str::<Value>(&texts[0]).unwrap()["pack"].take();
        assert!(description.as_object_mut().unwrap().remove("description").unwrap().is_string());
        assert_eq!(description, format);
    }
    assert!(Version::ALL.is_sorted());
}

#[test]
fn an_unknown_version_lists_the_known_ones() {
    for version in Version::ALL {
        assert_refused("1.19".parse::<Version>(), &format!(" {version}"));
    }
}

#[test]
fn instructions_warn_of_a_place_above_the_usual_sky() {
    let warns = |y| {
        let pack = line(Y, 10).export().at([0, y, 0]).data_pack("a:b").unwrap();
        pack.instructions().contains("taller than the usual")
    };
    assert_eq!([-65, -64, 310, 311].map(warns), [true, false, false, true]);
}

#[test]
fn a_name_cannot_add_a_command_or_leave_the_folder() {
    let long = format!("a:{}", "b".repeat(127));
    let names = "|castle|a:|:b|A:b|a:b c|a:b\nsay hello|..:b|.:b|a:..|a:../b|a:b/../../c|a:/b|a:b/\
        |a:b//c|a/b:c|a:b\\c|a:b:c|a:b.|a:b\0|a:b]|a:nul|com1.x:b";
    for name in names.split('|').chain([&*long]) {
        assert_refused(zero().export().data_pack(name), "is not a name for a function");
    }
    assert!(zero().export().data_pack("my-pack_1.0:halls/great.hall").is_ok());
}
