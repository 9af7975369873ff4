//! Writing a level's collision map, which is what a game loads.

mod things;

use std::fmt::{self, Display};
use std::path::PathBuf;

use super::error::InFile;
use super::kind::Kind;
use super::{FormatError, Result, builtin, extension, json, write_atomically};
use crate::collision::map::data::MapData;
use crate::collision::map::{MapOptions, Units};
use crate::collision::{Geometry, Terrain};
use crate::level::bake::bake_something;
use crate::level::{ExportTarget, Level};
use crate::limits::within;
use crate::plural::counted;
use crate::progress;

/// What was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Exported {
    pub path: PathBuf,
    pub geometry: Geometry,
    pub rects: usize,
    pub polygons: usize,
    pub outlines: usize,
    /// Those that a game meets if it uses the rectangles and polygons as they are.
    pub seams: usize,
}

impl Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Wrote {} ({}): {}", self.path.display(), self.geometry, counted(self.rects, "rectangle"))?;
        if self.polygons > 0 {
            write!(f, " and {}", counted(self.polygons, "polygon"))?;
        }
        write!(f, ", leaving {}; {}, leaving none", counted(self.seams, "seam"), counted(self.outlines, "outline"))
    }
}

/// The whole collision map of a level whose terrain is `terrain`, as `target` asks for it.
pub fn collision_map(level: &Level, terrain: &Terrain, target: &ExportTarget) -> Result<MapData> {
    let plain = MapOptions::new(target.geometry.unwrap_or(level.physics.geometry));
    let options = MapOptions {
        units: Units { pixels_per_unit: target.pixels_per_unit.unwrap_or(1.0), y_up: target.y_up },
        most_vertices: target.max_vertices.unwrap_or(plain.most_vertices),
        ..plain
    };
    within("pixels per unit", options.units.pixels_per_unit, 1e-3..=1e6).in_file(&target.path)?;
    within("the most vertices", options.most_vertices as f64, 4.0..=1e6).in_file(&target.path)?;
    let mut map = MapData::from_terrain(&level.name, terrain, options);
    things::add_objects(&mut map, level);
    if target.art {
        things::add_art(&mut map, &builtin::unpacked(level, &target.path)?, &target.path);
    }
    Ok(map)
}

/// Writes `.ron` or `.json`. It refuses to replace a level, or to write a map with nothing in it.
pub fn write(level: &Level, target: &ExportTarget) -> Result<Exported> {
    let path = &target.path;
    if !matches!(Kind::of_file(path), Kind::CollisionMap | Kind::Unknown) {
        return Err(FormatError::new(path, "it is a level or part of one, which an export never overwrites"));
    }
    let is_ron = match extension(path).as_str() {
        "ron" => true,
        "json" => false,
        _ => return Err(FormatError::new(path, "a collision map can be written as .ron or .json")),
    };
    let terrain = bake_something(level).map_err(|cause| FormatError::new(path, format!("not written: {cause}")))?;
    let map = collision_map(level, &terrain, target)?;
    progress::begin("spelling out the map", 0);
    let bytes = if is_ron {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n").indentor("  ");
        (ron::ser::to_string_pretty(&map, layout).in_file(path)? + "\n").into_bytes()
    } else {
        json::to_bytes(&map, 1).in_file(path)?
    };
    write_atomically(path, &bytes)?;
    progress::begin("counting seams", 0);
    let cut = if map.geometry == Geometry::Tiles { Geometry::Tiles } else { Geometry::Merged };
    Ok(Exported {
        path: path.clone(),
        geometry: map.geometry,
        rects: map.rects.len(),
        polygons: map.polygons.len(),
        outlines: map.outlines.len(),
        seams: terrain.seams_in(terrain.bounds(), cut).len(),
    })
}
