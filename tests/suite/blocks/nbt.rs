use std::collections::HashMap;

use fastnbt::Value;
use flate2::read::GzDecoder;
use flipstage::blocks::*;
use proptest::prelude::*;

use super::{Model, assert_refused, config, model, structures};

fn read(bytes: &[u8]) -> Value {
    fastnbt::from_reader(GzDecoder::new(bytes)).unwrap()
}

fn fields(value: &Value) -> &HashMap<String, Value> {
    let Value::Compound(fields) = value else { panic!("{value:?} is no compound") };
    fields
}

fn items(value: &Value) -> &[Value] {
    let Value::List(items) = value else { panic!("{value:?} is no list") };
    items
}

fn int(value: &Value) -> i32 {
    let &Value::Int(number) = value else { panic!("{value:?} is no int") };
    number
}

/// Every cell, at its place from the point of pasting.
fn paste(schematic: &[u8]) -> Model {
    let root = read(schematic);
    let schematic = fields(&fields(&root)["Schematic"]);
    assert_eq!(int(&schematic["Version"]), 3);
    let [width, height, length] = ["Width", "Height", "Length"].map(|side| match schematic[side] {
        Value::Short(bits) => i32::from(bits as u16),
        _ => panic!("{side} is no short"),
    });
    let container = fields(&schematic["Blocks"]);
    let palette: HashMap<_, _> =
        fields(&container["Palette"]).iter().map(|(name, number)| (int(number), name)).collect();
    let (Value::IntArray(offset), Value::ByteArray(data)) =
        (&schematic["Offset"], &container["Data"])
    else {
        panic!("the offset or the data is no array")
    };
    let varints = data.split_inclusive(|&byte| byte >= 0);
    let numbers =
        varints.map(|it| it.iter().rfold(0, |sum, byte| sum << 7 | i32::from(byte & 127)));
    let cell = |(number, index): (i32, i32)| {
        let [x, y, z] = [index % width, index / (width * length), index / width % length];
        assert!(palette[&number].contains(':'));
        ([x + offset[0], y + offset[1], z + offset[2]], palette[&number].replace("minecraft:", ""))
    };
    let cells: Model = numbers.zip(0..).map(cell).collect();
    assert_eq!(cells.len() as i32, width * height * length);
    cells
}

fn state_text(state: &Value) -> String {
    let state = fields(state);
    let properties = state.get("properties").into_iter().flat_map(fields);
    let list: Vec<_> =
        properties.map(|(name, it)| format!("{name}={}", it.as_str().unwrap())).collect();
    let name = state["id"].as_str().filter(|name| name.contains(':')).unwrap();
    Kind::new(format!("{name}[{}]", list.join(","))).unwrap().to_string()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_schematic_holds_every_block_and_voids_between(blocks in structures()) {
        let blocks = zero() + blocks;
        let mut pasted = paste(&blocks.export().schematic().unwrap());
        pasted.retain(|_, kind| kind != "structure_void");
        prop_assert_eq!(pasted, model(&blocks));
    }

    #[test]
    fn a_structure_file_holds_every_block_from_its_lowest_corner(blocks in structures()) {
        let blocks = zero() + blocks;
        let (root, bounds) = (read(&blocks.export().structure().unwrap()), blocks.bounds().unwrap());
        let (root, corner) = (fields(&root), -bounds.min);
        let triple = |list: &Value| [0, 1, 2].map(|axis| int(&items(list)[axis]));
        let placed = items(&root["blocks"]).iter().map(fields).map(|block| {
            let state = &items(&root["palette"])[int(&block["state"]) as usize];
            (triple(&block["pos"]), state_text(state))
        });
        let expected = model(&blocks.translate(corner.x, corner.y, corner.z));
        prop_assert_eq!(placed.collect::<Model>(), expected);
        prop_assert_eq!(triple(&root["size"]), bounds.size().to_array());
        prop_assert!(items(&root["entities"]).is_empty());
    }
}

#[test]
fn a_schematic_takes_long_sides_and_many_kinds() {
    let numbered = |it: Block| Kind::new(format!("a_mod:rock_{}", it.position.x % 300)).unwrap();
    let blocks = line(Axis::X, 65_535).map(|block| Block { kind: numbered(block), ..block });
    assert!(paste(&blocks.export().schematic().unwrap()) == model(&blocks));
}

#[test]
fn the_keys_of_a_palette_are_those_of_the_version() {
    for (version, keys) in [("26.2", ["Name", "Properties"]), ("26.3", ["id", "properties"])] {
        let blocks = zero().kind("oak_log[axis=x]");
        let structure =
            read(&blocks.export().version(version.parse().unwrap()).structure().unwrap());
        let Value::List(palette) = &fields(&structure)["palette"] else { panic!("no list") };
        assert!(
            fields(&palette[0]).len() == 2
                && keys.iter().all(|it| fields(&palette[0]).contains_key(*it))
        );
    }
}

#[test]
fn both_carry_the_data_version() {
    for (version, number) in [("1.20.1", 3465), ("1.21.11", 4671), ("26.2", 4903), ("26.3", 5023)] {
        let export = zero().export().version(version.parse().unwrap());
        let schematic = read(&export.schematic().unwrap());
        assert_eq!(int(&fields(&fields(&schematic)["Schematic"])["DataVersion"]), number);
        assert_eq!(int(&fields(&read(&export.structure().unwrap()))["DataVersion"]), number);
    }
}

#[test]
fn what_the_formats_cannot_hold_is_refused() {
    let pair = |x, y, z| (zero() + zero().translate(x, y, z)).export();
    assert_refused(pair(65_535, 0, 0).schematic(), "spans 65536 by 1 by 1 cells");
    assert_refused(pair(60_000, 60_000, 60_000).schematic(), "export it in pieces");
    assert!(pair(60_000, 60_000, 60_000).structure().is_ok());
    assert_refused(Blocks::new().export().schematic(), "has no blocks");
    assert_refused(Blocks::new().export().structure(), "has no blocks");
}
