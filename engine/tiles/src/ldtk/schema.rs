//! LDtk's JSON, from version 0.5 on. What only some versions write is optional.

use flipstage_core::math::{Vec2, vec2};
use serde::Deserialize;
use serde_json::Value;

/// A position, a size or a factor, small enough for any sum to stay finite.
#[derive(Deserialize, Clone, Copy, Default)]
#[serde(try_from = "f64")]
pub(super) struct Real(pub f32);

impl TryFrom<f64> for Real {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        (value.abs() <= 1e7).then_some(Self(value as f32)).ok_or("a number is over 10 million")
    }
}

pub(super) fn pair([x, y]: [Real; 2]) -> Vec2 {
    vec2(x.0, y.0)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pub json_version: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root {
    pub defs: Definitions,
    pub bg_color: Option<String>,
    pub world_layout: Option<String>,
    pub levels: Option<Vec<Level>>,
    pub worlds: Option<Vec<World>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct LayerDefinition {
    pub uid: u32,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridGroup>,
    pub tileset_def_uid: Option<u32>,
    pub auto_tileset_def_uid: Option<u32>,
    pub tile_pivot_x: Real,
    pub tile_pivot_y: Real,
    pub parallax_factor_x: Real,
    pub parallax_factor_y: Real,
    pub parallax_scaling: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
    pub group_uid: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct GridGroup {
    pub uid: u32,
    pub identifier: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct EntityDefinition {
    pub uid: u32,
    pub width: Real,
    pub height: Real,
    pub pivot_x: Real,
    pub pivot_y: Real,
    pub tags: Vec<String>,
    pub render_mode: Option<String>,
    pub tile_render_mode: Option<String>,
    pub tile_opacity: Option<Real>,
    /// Top, right, bottom and left.
    pub nine_slice_borders: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: u32,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub uid: u32,
    pub px_wid: Real,
    pub px_hei: Real,
    pub world_x: Option<Real>,
    pub world_y: Option<Real>,
    #[serde(default)]
    pub world_depth: i32,
    #[serde(rename = "__bgColor")]
    pub color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: Option<Real>,
    pub bg_pivot_y: Option<Real>,
    #[serde(rename = "__bgPos")]
    pub backdrop: Option<Backdrop>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From front to back.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub top_left_px: [Real; 2],
    pub scale: [Real; 2],
    pub crop_rect: [Real; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__cHei")]
    pub rows: u16,
    #[serde(rename = "__gridSize")]
    pub side: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Real>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Real,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Real,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<u32>,
    pub layer_def_uid: u32,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// Before version 0.8.
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub coord_id: u32,
    /// One less than today's value.
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [Real; 2],
    pub src: [i32; 2],
    #[serde(default)]
    pub f: u8,
    pub a: Option<Real>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[Real; 2]>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub def_uid: u32,
    #[serde(default)]
    pub iid: String,
    pub px: [Real; 2],
    pub width: Option<Real>,
    pub height: Option<Real>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct TileRect {
    pub tileset_uid: Option<u32>,
    pub x: Real,
    pub y: Real,
    pub w: Real,
    pub h: Real,
    /// The same, before version 1.0.
    pub src_rect: Option<[Real; 4]>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
