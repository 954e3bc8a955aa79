"""Reads exports with mecha and nbtlib, and compares them with the plain `setblock` text.

Usage: minecraft.py FOLDER VERSION CHECK...   (`.ci/minecraft` makes the folder)
"""

import sys
from itertools import product
from pathlib import Path

import nbtlib
from beet import DataPack, Function
from mecha import Mecha
from nbtlib.contrib.minecraft import StructureFile

# The data version and the pack format of each release that is read here.
RELEASES = {"1.20.1": (3465, 15), "1.21.4": (4189, 61), "1.21.9": (4554, 88), "26.3": (5023, 121)}


def expect(condition, complaint):
    if not condition:
        sys.exit(f"minecraft: {folder}: {complaint}")


def kind(name, states):
    listed = ",".join(f"{key}={value}" for key, value in sorted(states.items()))
    return name.removeprefix("minecraft:") + (f"[{listed}]" if listed else "")


def plain_cells():
    lines = (folder / "plain.mcfunction").read_text().replace("~", "").splitlines()
    return {(int(x), int(y), int(z)): block for _, x, y, z, block in map(str.split, lines)}


def parse(text):
    # This mecha has no later grammar than that of 1.21.
    return Mecha(version="1.20" if version.startswith("1.20") else "1.21").parse(text).commands


def carry_out(commands):
    cells = {}
    for command in commands:
        expect(command.identifier in ("setblock:pos:block", "fill:from:to:block"), command.identifier)
        *corners, block = command.arguments
        low, high = ([int(part.value) for part in (it.x, it.y, it.z)] for it in (corners[0], corners[-1]))
        states = {state.key.value: state.value.value for state in block.block_states}
        covered = product(*(range(start, end + 1) for start, end in zip(low, high)))
        cells.update(dict.fromkeys(covered, kind(block.identifier.get_value(), states)))
    return cells


def functions():
    pack = DataPack(path=folder / "pack")
    stated = pack.pack_format if pack_format <= 81 else pack.min_format[0]
    expect(stated == pack_format, f"the pack's format is {stated}")
    # beet reads either folder, but knows which one Minecraft reads from each format on.
    (wanted,) = Function.scope[max(first for first in Function.scope if first <= pack_format)]
    found = {path.name for path in folder.glob("pack/data/*/*")}
    expect(found == {wanted}, f"the functions are not in `{wanted}` alone")
    return {name: function.text for name, function in pack.functions.items()}


def check_plain():
    commands = parse((folder / "plain.mcfunction").read_text())
    expect(carry_out(commands) == plain_cells(), "mecha reads the plain text differently")


def check_pack():
    [text] = functions().values()
    expect(carry_out(parse(text)) == plain_cells(), "the pack differs from the plain text")


def check_split():
    """The parts hold the same two commands as any pack, so only what calls them is parsed."""
    texts = functions()
    called = set()
    for name in (name for name in texts if "/part_" not in name):
        nodes = (node for command in parse(texts[name]) for node in command.walk())
        called.update(node.get_value() for node in nodes if getattr(node, "namespace", None))
    expect(len(texts) > 3, "the pack is not split")
    expect(called == {name for name in texts if "/" in name}, f"the pack calls {called}")


def check_schematic():
    schematic = nbtlib.load(folder / "castle.schem", gzipped=True).root["Schematic"]
    expect((schematic["Version"], schematic["DataVersion"]) == (3, data_version), "wrong DataVersion")
    palette = {int(number): name for name, number in schematic["Blocks"]["Palette"].items()}
    expect(len(palette) <= 128, "some numbers take two bytes, which this script does not read")
    offset_x, offset_y, offset_z = schematic["Offset"].tolist()
    places = product(*(range(schematic[side]) for side in ("Height", "Length", "Width")))
    cells = {
        (x + offset_x, y + offset_y, z + offset_z): palette[number].removeprefix("minecraft:")
        for (y, z, x), number in zip(places, schematic["Blocks"]["Data"].tolist(), strict=True)
        if palette[number] != "minecraft:structure_void"
    }
    expect(cells == plain_cells(), "the schematic differs from the plain text")


def check_structure():
    root = nbtlib.load(folder / "castle.nbt", gzipped=True).root
    if data_version >= 5023:
        older = {"id": "Name", "properties": "Properties"}
        states = [nbtlib.Compound({older[key]: it for key, it in state.items()}) for state in root["palette"]]
        root["palette"] = nbtlib.List(states)
    # This class refuses any field or type that structure files did not have before 26.3.
    structure = StructureFile(root).root
    expect(structure["DataVersion"] == data_version, "wrong DataVersion")
    palette = [kind(state["Name"], state.get("Properties", {})) for state in structure["palette"]]
    expected = plain_cells()
    corner = [min(axis) for axis in zip(*expected)]
    size = [max(axis) - min(axis) + 1 for axis in zip(*expected)]
    cells = {
        tuple(part + start for part, start in zip(block["pos"], corner)): palette[block["state"]]
        for block in structure["blocks"]
    }
    expect(cells == expected and structure["size"] == size, "the structure differs from the plain text")


folder, version, *checks = Path(sys.argv[1]), *sys.argv[2:]
data_version, pack_format = RELEASES[version]
expect(checks, "no check is named")
for check in checks:
    globals()[f"check_{check}"]()
