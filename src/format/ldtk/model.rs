//! The fields of LDtk's JSON that we read, from its versions old and new.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::model_rules::Group;

/// LDtk writes `null` for much that is not set.
fn without_nulls<T: DeserializeOwned>(mut value: Value) -> serde_json::Result<T> {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(members) => {
                members.retain(|_, member| !member.is_null());
                members.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    strip(&mut value);
    serde_json::from_value(value)
}

/// For what only editing needs, so that a level opens whatever a version has there.
fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> Result<T, D::Error> {
    Ok(without_nulls(Value::deserialize(from)?).unwrap_or_default())
}

#[derive(Default, Deserialize)]
#[serde(from = "Option<Value>")]
pub struct RuleGroups {
    pub groups: Vec<Group>,
    /// Why they could not be read, which leaves none.
    pub fault: Option<String>,
}

impl From<Option<Value>> for RuleGroups {
    fn from(value: Option<Value>) -> Self {
        match value.map_or(Ok(Vec::new()), without_nulls) {
            Ok(groups) => Self { groups, fault: None },
            Err(fault) => Self { groups: Vec::new(), fault: Some(fault.to_string()) },
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    #[serde(deserialize_with = "or_default")]
    pub json_version: String,
    #[serde(deserialize_with = "or_default")]
    pub dummy_world_iid: String,
    #[serde(deserialize_with = "or_default")]
    pub simplified_export: bool,
    #[serde(deserialize_with = "or_default")]
    pub export_tiled: bool,
    pub image_export_mode: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub toc: Vec<IgnoredAny>,
    pub default_grid_size: Option<u32>,
    pub world_layout: Option<String>,
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub worlds: Vec<World>,
}

impl Project {
    /// Its first two numbers. One that states none is taken for the latest.
    pub fn version(&self) -> [u32; 2] {
        let mut numbers = self.json_version.split('.').map(|number| number.parse().ok());
        [numbers.next().flatten().unwrap_or(u32::MAX), numbers.next().flatten().unwrap_or(0)]
    }

    /// Whether LDtk writes anything more from its levels.
    pub fn has_exports(&self) -> bool {
        let has_images = self.image_export_mode.as_ref().is_some_and(|mode| mode != "None");
        self.simplified_export || self.export_tiled || has_images || !self.toc.is_empty()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub iid: String,
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Definitions {
    #[serde(deserialize_with = "or_default")]
    pub enums: Vec<Enum>,
    #[serde(deserialize_with = "or_default")]
    pub external_enums: Vec<Enum>,
    #[serde(deserialize_with = "or_default")]
    pub level_fields: Vec<FieldDefinition>,
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

impl Definitions {
    /// The values of a field's enum, if it has one.
    pub fn choices_of(&self, field: &FieldDefinition) -> Option<&[Choice]> {
        let (_, name) = field.item_kind().split_once("Enum.")?;
        self.enums.iter().chain(&self.external_enums).find(|it| it.identifier == name).map(|it| &it.values[..])
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Enum {
    pub identifier: String,
    pub values: Vec<Choice>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choice {
    pub id: String,
    pub tile_rect: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: String,
    pub uid: i64,
    #[serde(rename = "__type")]
    pub kind: String,
    pub is_array: bool,
    pub can_be_null: bool,
    pub default_override: Value,
}

impl FieldDefinition {
    /// Its type, or that of its items.
    pub fn item_kind(&self) -> &str {
        self.kind.trim_start_matches("Array<").trim_end_matches('>')
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: Option<bool>,
    pub auto_rule_groups: RuleGroups,
    pub auto_source_layer_def_uid: Option<i64>,
    pub auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub biome_field_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    /// 0 for none.
    pub group_uid: i64,
    /// Before 0.8, it is given by the place in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub tile_rect: Value,
    #[serde(deserialize_with = "or_default")]
    pub field_defs: Vec<FieldDefinition>,
    pub identifier: String,
    pub tags: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub color: String,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    pub tags: Vec<String>,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
    #[serde(deserialize_with = "or_default")]
    pub cached_pixel_data: Option<PixelData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PixelData {
    pub opaque_tiles: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: String,
    #[serde(rename = "__neighbours")]
    pub neighbours: Vec<IgnoredAny>,
    pub world_depth: i64,
    pub world_x: f64,
    pub world_y: f64,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: String,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    /// Top first. `None` when they are in a file of their own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub px_offset_x: f64,
    pub px_offset_y: f64,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    /// Before 0.8.
    pub int_grid: Option<Vec<SparseCell>>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
    pub iid: String,
    #[serde(deserialize_with = "or_default")]
    pub seed: i64,
    #[serde(deserialize_with = "or_default")]
    pub optional_rules: Vec<i64>,
}

impl Layer {
    pub fn tileset_uid(&self, definition: &LayerDefinition) -> Option<i64> {
        self.tileset.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseCell {
    pub coord_id: u32,
    /// From 0.
    pub v: i32,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [f64; 2],
    pub src: [u32; 2],
    /// 1 for a horizontal flip, plus 2 for a vertical one.
    #[serde(default)]
    pub f: u32,
    /// Opacity.
    pub a: Option<f64>,
    /// The uid of the rule that drew it, if one did, and its cell's number.
    pub d: Option<Vec<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub kind: String,
    /// Older versions have them only in the definition.
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tile")]
    pub picture: Option<Picture>,
    pub iid: String,
    /// Of its pivot.
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Picture {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
    #[serde(rename = "defUid")]
    pub def_uid: i64,
}
