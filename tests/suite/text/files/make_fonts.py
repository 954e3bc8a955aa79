"""Writes the fonts in this folder. It needs fontTools, and Debian's fonts-dejavu-core."""

import struct
import zlib

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.sbixGlyph import Glyph as SbixGlyph
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def bar(width: int) -> Glyph:
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in [(0, 800), (width, 800), (width, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def font(characters: dict[int, str], glyphs: dict[str, Glyph] | None, advance: int) -> FontBuilder:
    """An em is 1000 units, of which 800 are above the baseline."""
    names = [".notdef", *(glyphs or characters.values())]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(characters)
    if glyphs:
        builder.setupGlyf({".notdef": Glyph(), **glyphs})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (advance, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    return builder


def png() -> bytes:
    """64 pixels square. The top half is red, and the bottom has stripes of green and blue."""
    rows = [b"\0" + b"\xff\0\0" * 64] * 32 + [b"\0" + (b"\0\xff\0" + b"\0\0\xff" * 3) * 16] * 32
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks)


# Its `I` is a bar of 0.1 em at weight 400, and of 0.6 em at 900. The advance is 0.1 em more.
weights = font({ord("I"): "I"}, {"I": bar(100)}, 200)
weights.setupFvar([("wght", 400, 400, 900, "Weight")], [])
deltas = [(0, 0), (0, 0), (500, 0), (500, 0), (0, 0), (500, 0), (0, 0), (0, 0)]
weights.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
weights.save("weights.ttf")

# In both, a crab and a double arrow are that picture, 80 pixels to the em and on the baseline.
emoji = {0x1F980: "crab", 0x2194: "arrow"}
apple, strike = font(emoji, None, 1000), Strike(ppem=80, resolution=72)
strike.glyphs = {name: SbixGlyph(glyphName=name, graphicType="png ", imageData=png()) for name in emoji.values()}
apple.font["sbix"] = newTable("sbix")
apple.font["sbix"].strikes = {80: strike}
apple.save("sbix.ttf")

google, record = font(emoji, None, 1000), struct.pack(">BBbbBI", 64, 64, 0, 64, 80, len(png())) + png()
size = struct.pack(">IIII24xHHBBBb", 56, 28, 1, 0, 1, 2, 80, 80, 32, 1)
index = struct.pack(">HHIHHIIII", 1, 2, 8, 1, 17, 4, 0, len(record), 2 * len(record))
for tag, data in {"CBDT": record * 2, "CBLC": struct.pack(">I", 1) + size + index}.items():
    google.font[tag] = DefaultTable(tag)
    google.font[tag].data = b"\0\3\0\0" + data
google.save("cbdt.ttf")

# It has 3,000 glyphs, and that of `B` is made of itself.
blanks = {f"blank{number}": Glyph() for number in range(2997)}
many = font({ord("A"): "A", ord("B"): "B"}, {"A": bar(100), "B": bar(100), **blanks}, 200)
many.font.recalcBBoxes = False
many.font["glyf"].glyphs["B"] = Glyph(struct.pack(">hhhhhHHbb", -1, 0, 0, 100, 800, 2, 2, 0, 0))
many.font["maxp"].maxPoints, many.font["maxp"].maxContours = 4, 1
many.save("many.ttf")

# The Hebrew and Arabic letters of DejaVu Sans, under the licence in LICENSE-DEJAVU.
scripts = TTFont("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
cutter = subset.Subsetter(subset.Options(hinting=False, drop_tables=["MATH", "FFTM", "kern"]))
cutter.populate(unicodes=[0x20, *range(0x5D0, 0x5EB), *map(ord, "ابحرسلم")])
cutter.subset(scripts)
scripts.save("scripts.ttf")
