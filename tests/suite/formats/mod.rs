//! Level files: reading, writing, the solid rule, baking, limits, and the commands that need no search.

mod baking;
mod commands;
mod corpus;
mod csv;
mod evidence;
mod folders;
mod grid;
mod guessing;
mod ldtk;
mod limits;
mod linked;
mod lost_work;

mod native;
mod random_level;
mod routes;
mod rule;
mod scene_files;
mod scene_levels;
mod scene_shapes;
mod text;
mod tiled_inheriting;
mod tiled_losses;
mod tiled_lua;
mod tiled_missing;
mod tiled_numbering;
mod tiled_placing;
mod tiled_reading;
mod tiled_writing;

use std::path::{Path, PathBuf};

use glam::{DVec2, IVec2};
use snagless::collision::Material;
use snagless::collision::outline::outlines;
use snagless::format::{self, OpenOptions, Opened};
use snagless::geometry::{Rect, polygon};
use snagless::level::bake::bake;
use snagless::level::{Content, Grid, Layer, Level, Tile};

use crate::support::{Ran, repo, snagless};

/// A scratch folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of every fixture.
    pub fn with_fixtures() -> Self {
        let folder = Self::new();
        for file in repo("tests/fixtures").read_dir().unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
            std::fs::copy(file.path(), folder.path("").join(file.file_name())).unwrap();
        }
        folder
    }

    /// With a copy of the inputs in `tests/cases/files`.
    pub fn with_cases() -> Self {
        Self::copy_of(&repo("tests/cases/files"))
    }

    pub fn copy_of(source: &Path) -> Self {
        let folder = Self::new();
        for file in format::files_in(source, &|_| true).unwrap() {
            folder.write(file.strip_prefix(source).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.text(name).contains(old), "{name} has no {old:?}");
        self.write(name, self.text(name).replacen(old, new, 1));
    }

    pub fn names(&self) -> Vec<String> {
        let names = self.path("").read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    pub fn open(&self, name: &str) -> Opened {
        format::open(&self.path(name), &OpenOptions::default()).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn error(&self, name: &str) -> String {
        format::open(&self.path(name), &OpenOptions::default()).map(|_| ()).unwrap_err().to_string()
    }

    pub fn save(&self, level: &Level, name: &str) -> Vec<String> {
        format::save(level, &self.path(name)).unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn run(&self, line: &str) -> Ran {
        snagless(self.0.path(), shlex::split(line).unwrap())
    }

    /// Runs a command that must succeed.
    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {ran:?}");
        ran
    }

    /// Runs a command that must fail, and returns what it said.
    pub fn refused(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 2, "{line}: {ran:?}");
        ran.stderr
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }
}

#[track_caller]
pub fn assert_says(message: &str, wanted: &str) {
    assert!(message.contains(wanted), "expected {wanted:?} in {message:?}");
}

fn layer<'a>(level: &'a Level, name: &str) -> &'a Layer {
    level.placed_layers().into_iter().find(|placed| placed.layer.name == name).expect(name).layer
}

fn tiles<'a>(level: &'a Level, name: &str) -> &'a Grid<Tile> {
    let Content::Tiles(grid) = &layer(level, name).content else { panic!("{name} is not a tile layer") };
    grid
}

/// The area, bounds and centroid of what is solid.
pub fn solid(level: &Level) -> (f64, Rect, DVec2) {
    let loops = outlines(&bake(level));
    let area: f64 = loops.iter().map(|points| polygon::signed_area(points)).sum();
    let moment: DVec2 = loops.iter().flat_map(|it| polygon::edges(it)).map(|(a, b)| (a + b) * a.perp_dot(b)).sum();
    (area, Rect::around(loops.into_iter().flatten()), moment / (6.0 * area))
}

/// Its whole cells: `#` solid, `-` one-way, `H` ladder and `^` hazard.
pub fn drawn(level: &Level) -> Vec<String> {
    let terrain = bake(level);
    let symbol = |cell: IVec2| {
        let mut marks = Material::ALL.iter().zip("#-H^".chars());
        marks.find(|(material, _)| terrain.is(cell, **material)).map_or('.', |(_, symbol)| symbol)
    };
    let cells: Vec<_> = level.bounds.cells().map(symbol).collect();
    cells.chunks(level.bounds.size().x as usize).map(String::from_iter).collect()
}

/// A Tiled map of 4 by 2 tiles of 16 px around these elements, whose tileset has these `<tile>`s.
fn tmx(tile_infos: &str, elements: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" columns="0">{tile_infos}</tileset>
{elements}
</map>"#
    )
}

fn tmx_layer(name: &str, gids: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{gids}</data></layer>"#)
}

fn read(name: &str, text: &str) -> Opened {
    format::from_str(text, name.as_ref()).unwrap_or_else(|error| panic!("{error}"))
}
