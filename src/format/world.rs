//! Tiled's `.world` files, which say where each of several maps lies.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::DVec2;
use serde::Deserialize;

use super::error::InFile;
use super::{FormatError, Result, extension, json, paths};
use crate::limits::within;

const MOST_PATTERNS: usize = 64;
/// Bytes that one pattern may compile to.
const MOST_PATTERN_BYTES: usize = 1 << 16;

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldFile {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Takes in each file of the world's folder whose name matches. Its two groups give the map's column and row.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

#[derive(Default)]
pub(super) struct World {
    /// In the file's order, each once, whether it exists or not.
    pub maps: Vec<PathBuf>,
    places: HashMap<PathBuf, DVec2>,
}

impl World {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let file: WorldFile = json::parse(text, path)?;
        within("the number of patterns", file.patterns.len() as f64, 0.0..=MOST_PATTERNS as f64).in_file(path)?;
        let mut world = Self::default();
        for map in &file.maps {
            world.add(paths::resolve(&map.file_name, path), DVec2::new(map.x, map.y));
        }
        let folder = paths::resolve(".", path);
        let mut beside: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        beside.retain(|file| ["tmx", "tmj", "json"].contains(&extension(file).as_str()));
        beside.sort();
        for pattern in &file.patterns {
            let refusal = |cause: &dyn std::fmt::Display| {
                FormatError::new(path, format!("the pattern {:?}: {cause}", pattern.regexp))
            };
            let compiled = regex_lite::RegexBuilder::new(&pattern.regexp).size_limit(MOST_PATTERN_BYTES).build();
            let compiled = compiled.map_err(|cause| refusal(&cause))?;
            if compiled.captures_len() != 3 {
                return Err(refusal(&"it needs two groups, for a map's column and row"));
            }
            for map in &beside {
                let name = paths::file_name(map);
                let Some(groups) = compiled.captures(&name) else { continue };
                // Tiled takes a group that is no number for 0.
                let [x, y] =
                    [1, 2].map(|group| groups.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0));
                let step = DVec2::new(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
                world.add(
                    map.clone(),
                    DVec2::new(x.into(), y.into()) * step + DVec2::new(pattern.offset_x, pattern.offset_y),
                );
            }
        }
        if world.maps.is_empty() { Err(FormatError::new(path, "it holds no maps")) } else { Ok(world) }
    }

    fn add(&mut self, map: PathBuf, place: DVec2) {
        self.places.entry(paths::absolute(&map)).or_insert_with(|| {
            self.maps.push(map);
            place
        });
    }

    pub fn place_of(&self, map: &Path) -> Option<DVec2> {
        self.places.get(&paths::absolute(map)).copied()
    }
}
