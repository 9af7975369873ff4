//! The fields of LDtk's auto-layer rules.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Group {
    pub uid: i64,
    pub active: bool,
    pub is_optional: bool,
    pub required_biome_values: Vec<String>,
    /// 0 for any of them, and 1 for all.
    pub biome_requirement_mode: u8,
    pub rules: Vec<Rule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rule {
    pub uid: i64,
    pub active: Option<bool>,
    pub pattern: Vec<i32>,
    pub out_of_bounds_value: Option<u32>,
    pub tile_rects_ids: Option<Vec<Vec<u32>>>,
    /// Before 1.5.
    pub tile_ids: Option<Vec<u32>>,
    pub tile_mode: String,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub chance: Option<f64>,
    pub alpha: Option<f64>,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub x_modulo: i32,
    pub y_modulo: i32,
    pub x_offset: i32,
    pub y_offset: i32,
    pub checker: Option<String>,
    pub tile_x_offset: i32,
    pub tile_y_offset: i32,
    pub tile_random_x_min: i32,
    pub tile_random_x_max: i32,
    pub tile_random_y_min: i32,
    pub tile_random_y_max: i32,
    pub perlin_active: bool,
    pub perlin_seed: f64,
    pub perlin_scale: f64,
    pub perlin_octaves: f64,
}
