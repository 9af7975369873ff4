//! Writing a level's collision map, which is what a game loads.

mod convex;
mod godot;
mod things;
mod world;

use std::fmt::{self, Display};
use std::path::PathBuf;

use self::convex::ConvexShapes;
pub use self::godot::is_scene;
use super::error::InFile;
use super::kind::Kind;
use super::{FormatError, Result, builtin, extension, json, write_atomically};
use crate::collision::map::data::MapData;
use crate::collision::map::{MapOptions, Units};
use crate::collision::{Geometry, Terrain};
use crate::level::bake::bake_something;
use crate::level::{ExportTarget, Joined, Level, World};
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
    /// `None` for a scene, which has no outlines.
    pub choice: Option<SeamsOrOutlines>,
}

/// What a game that loads a collision map can choose between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeamsOrOutlines {
    /// Those that it meets if it uses the rectangles and polygons as they are.
    pub seams: usize,
    pub outlines: usize,
}

impl Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Wrote {} ({}): {}", self.path.display(), self.geometry, counted(self.rects, "rectangle"))?;
        if self.polygons > 0 {
            write!(f, " and {}", counted(self.polygons, "polygon"))?;
        }
        let Some(SeamsOrOutlines { seams, outlines }) = self.choice else { return Ok(()) };
        write!(f, ", leaving {}; {}, leaving none", counted(seams, "seam"), counted(outlines, "outline"))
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
    things::add_player(&mut map, level, terrain);
    things::add_objects(&mut map, level);
    if target.art {
        things::add_art(&mut map, &builtin::unpacked(level, &target.path)?, &target.path);
    }
    Ok(map)
}

/// Writes `.ron`, `.json` or `.tscn`. It refuses to replace a level, or to write a map with nothing in it.
pub fn write(level: &Level, target: &ExportTarget) -> Result<Exported> {
    let terrain =
        bake_something(level).map_err(|cause| FormatError::new(&target.path, format!("not written: {cause}")))?;
    write_baked(level, &terrain, target)
}

/// All its rooms as one map, in the world's coordinates, with the player and physics of its home.
pub fn write_world(world: &World, name: &str, target: &ExportTarget) -> Result<Exported> {
    let Joined { level, terrain } = world::with_art(world, &target.path)?;
    write_baked(&Level { name: name.into(), ..level }, &terrain, target)
}

fn write_baked(level: &Level, terrain: &Terrain, target: &ExportTarget) -> Result<Exported> {
    if is_scene(&target.path) { write_scene(level, terrain, target) } else { write_map(level, terrain, target) }
}

fn write_scene(level: &Level, terrain: &Terrain, target: &ExportTarget) -> Result<Exported> {
    let path = &target.path;
    godot::refusal(target).map_or(Ok(()), Err).in_file(path)?;
    let merged = ExportTarget { geometry: Some(Geometry::Merged), ..target.clone() };
    let map = collision_map(level, terrain, &merged)?;
    progress::begin("spelling out the scene", 0);
    let shapes = ConvexShapes::of(&map);
    write_atomically(path, godot::scene(&map, &shapes).as_bytes())?;
    let rects = shapes.solids.iter().filter(|shape| shape.polygon.is_none()).count();
    let polygons = shapes.solids.len() - rects;
    Ok(Exported { path: path.clone(), geometry: map.geometry, rects, polygons, choice: None })
}

fn write_map(level: &Level, terrain: &Terrain, target: &ExportTarget) -> Result<Exported> {
    let path = &target.path;
    if !matches!(Kind::of_file(path), Kind::CollisionMap | Kind::Unknown) {
        return Err(FormatError::new(path, "it is a level or part of one, which an export never overwrites"));
    }
    let is_ron = match extension(path).as_str() {
        "ron" => true,
        "json" => false,
        _ => {
            return Err(FormatError::new(
                path,
                "a collision map can be written as .ron or .json, or for Godot as .tscn",
            ));
        }
    };
    let map = collision_map(level, terrain, target)?;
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
        choice: Some(SeamsOrOutlines {
            seams: terrain.seams_in(terrain.bounds(), cut).len(),
            outlines: map.outlines.len(),
        }),
    })
}
