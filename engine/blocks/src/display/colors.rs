//! The colours of kinds, found by the words of their ids.

use flipstage_core::draw::Color;
use flipstage_core::state::hash;

/// The colour of a material, and by how many percent one spot of it differs from the next.
type Entry = (&'static str, u32, u8);

/// The first whose words are in an id counts, so the more special come first.
const MATERIALS: &[Entry] = &[
    ("mossy", 0x66874a, 9),
    ("moss", 0x55782f, 7),
    ("birch_leaves", 0x80a94e, 11),
    ("spruce_leaves", 0x2f5d43, 11),
    ("cherry_leaves", 0xeeb0cd, 8),
    ("leaves", 0x448a35, 11),
    ("grass", 0x78ab55, 3),
    ("fern", 0x5c9443, 5),
    ("vine", 0x3f7a2e, 8),
    ("cactus", 0x5a9440, 5),
    ("poppy", 0xd8392f, 0),
    ("dandelion", 0xf7d938, 0),
    ("torch", 0xffcf5c, 0),
    ("lantern", 0xffc861, 0),
    ("glowstone", 0xf2cd7c, 9),
    ("fire", 0xff9a2b, 9),
    ("lava", 0xf2701d, 9),
    ("water", 0x3f86d6, 2),
    ("ice", 0xa5c8f7, 2),
    ("snow", 0xe2eaf5, 1),
    ("glass", 0xcfe9f2, 0),
    ("red_sandstone", 0xc4733a, 3),
    ("red_sand", 0xbe6a29, 3),
    ("cut_sandstone", 0xf2e3b6, 2),
    ("sandstone", 0xe0c48c, 4),
    ("sand", 0xe4cd96, 2),
    ("path", 0xbb9c62, 5),
    ("podzol", 0x6b5030, 7),
    ("farmland", 0x66452a, 5),
    ("dirt", 0x8a6243, 7),
    ("mud", 0x8a6c50, 5),
    ("gravel", 0x9a928c, 9),
    ("clay", 0xa0a7b4, 2),
    ("hay", 0xd2ae3c, 6),
    ("wheat", 0xdcbb55, 7),
    ("prismarine", 0x43aaa2, 5),
    ("nether", 0x4a2229, 6),
    ("netherrack", 0x74302f, 8),
    ("obsidian", 0x231b36, 7),
    ("blackstone", 0x37313a, 7),
    ("deepslate", 0x5d626f, 7),
    ("bedrock", 0x505050, 16),
    ("end_stone", 0xdee0a6, 5),
    ("purpur", 0xaa7eaa, 4),
    ("cobblestone", 0x9b9a98, 8),
    ("smooth_stone", 0xa9a7a2, 2),
    ("stone_brick", 0xc4c2bb, 4),
    ("stone_bricks", 0xc4c2bb, 4),
    ("ore", 0x868280, 14),
    ("stone", 0x8d8d8f, 5),
    ("andesite", 0x929395, 6),
    ("tuff", 0x70726a, 6),
    ("diorite", 0xcfcfd0, 7),
    ("granite", 0x9d6d59, 6),
    ("calcite", 0xf1ede2, 3),
    ("quartz", 0xefeae2, 1),
    ("brick", 0xb9553f, 6),
    ("bricks", 0xb9553f, 6),
    ("terracotta", 0x9c6046, 2),
    ("bars", 0x45484f, 0),
    ("iron", 0xdcdcdc, 1),
    ("gold", 0xf7cb45, 3),
    ("copper", 0xc36f53, 4),
    ("diamond", 0x66e4dc, 3),
    ("emerald", 0x35c768, 3),
    ("lapis", 0x2649a0, 5),
    ("redstone", 0xb92214, 4),
    ("coal", 0x222224, 4),
    ("birch_log", 0xdcdad0, 10),
    ("log", 0x6d5233, 7),
    ("dark_oak", 0x4a3018, 5),
    ("spruce", 0x75552f, 5),
    ("birch", 0xcdba80, 4),
    ("jungle", 0xa87954, 5),
    ("acacia", 0xb05f35, 5),
    ("cherry", 0xe3b4ad, 4),
    ("mangrove", 0x773732, 5),
    ("oak", 0xbc9558, 5),
    ("ladder", 0xa07d45, 5),
    ("chest", 0xa3742c, 5),
];

/// An id that starts with one of these, and holds one of [`DYED`], has its colour.
const DYES: &[(&str, u32)] = &[
    ("white", 0xeff1f1),
    ("light_gray", 0x9d9d97),
    ("gray", 0x4c5357),
    ("black", 0x202026),
    ("brown", 0x7d5232),
    ("red", 0xcc3430),
    ("orange", 0xf2801f),
    ("yellow", 0xf8d03c),
    ("lime", 0x7dc424),
    ("green", 0x5b7a1e),
    ("cyan", 0x1a9aa0),
    ("light_blue", 0x43b2dc),
    ("blue", 0x3b47ac),
    ("purple", 0x8634b5),
    ("magenta", 0xc44ebb),
    ("pink", 0xf190ad),
];
const DYED: &[&str] =
    &["wool", "carpet", "concrete", "terracotta", "glass", "banner", "bed", "candle", "tulip"];

/// The colour of a block id, and its roughness. An id that is not known gets a muted colour of its own.
pub(super) fn of(id: &str) -> (Color, u8) {
    let padded = format!("_{}_", id.rsplit(':').next().unwrap_or(id));
    let has = |words: &str| padded.contains(&format!("_{words}_"));
    let dye = DYES.iter().find(|(dye, _)| padded.starts_with(&format!("_{dye}_")));
    let dyed = dye.filter(|_| DYED.iter().any(|word| has(word))).map(|&(_, rgb)| (rgb, 2));
    let material = MATERIALS.iter().find(|entry| has(entry.0)).map(|&(_, rgb, rough)| (rgb, rough));
    let unknown = (0x606060 + (hash(&id) as u32 & 0x7f7f7f), 4);
    let (rgb, roughness) = dyed.or(material).unwrap_or(unknown);
    let alpha = match () {
        () if has("glass") => 110,
        () if id == "water" || id == "ice" => 200,
        () => 255,
    };
    (Color::hex(rgb).with_alpha(alpha), roughness)
}
