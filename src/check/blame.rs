//! Which file, tile or object, and vertex a finding comes from.

use std::fmt;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2, IVec2};

use super::fixes::Snap;
use super::fixes::snap_level::colliding_shapes;
use super::{Finding, Subject};
use crate::collision::{Material, Piece, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Buckets, CellRect, Rect, cell_rect, polygon};
use crate::level::bake::{cell_stamp, object_pieces};
use crate::level::matching::{self, Thing};
use crate::level::origins::ShapeId;
use crate::level::sharing::points_of;
use crate::level::{Content, Level, Object, PlacedLayer, SPRITE_LAYER, Shape, Tile};
use crate::referee::ABOUT_A_PIXEL;

/// Pixels behind a face at which its solid is looked for.
const DEPTH: f64 = 0.01;

/// Where to look in the user's own files.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Blame {
    /// The one that defines the shape, or else the one that places it. `None` for a level that has no file yet.
    pub file: Option<PathBuf>,
    pub layer: String,
    /// In that layer.
    pub cell: Option<IVec2>,
    pub tileset: Option<String>,
    pub tile: Option<u32>,
    pub object: Option<u64>,
    /// The object's name or class.
    pub name: Option<String>,
    /// Which of the tile's shapes, from 0.
    pub shape: Option<usize>,
    /// The property that holds its points, in a Godot tile set, or its node in a scene.
    pub key: Option<String>,
    /// From 0. A rectangle's go clockwise from its top left.
    pub vertex: Option<usize>,
    /// That vertex in the file's own numbers.
    pub point: Option<DVec2>,
    #[serde(skip)]
    pub id: Option<ShapeId>,
    #[serde(skip)]
    is_rectangle: bool,
}

impl Blame {
    pub fn in_file_named(self, file: Option<PathBuf>) -> Self {
        Self { file, ..self }
    }
}

/// Something that collides near a finding.
struct Suspect<'a> {
    blame: Blame,
    /// In the level.
    outline: Vec<DVec2>,
    /// If that is a shape whose vertices can be moved.
    shape: Option<&'a Object>,
}

/// A level made ready for many questions.
pub struct Blamer<'a> {
    level: &'a Level,
    terrain: &'a Terrain,
    own_file: Option<&'a Path>,
    layers: Vec<PlacedLayer<'a>>,
    /// Each with its layer's place in that list.
    objects: Vec<(usize, &'a Object)>,
    buckets: Buckets,
}

impl<'a> Blamer<'a> {
    /// `None` if no one level stands behind it. `own_file` is the level's `.ron`, if it has one.
    pub fn of(subject: &'a Subject, own_file: Option<&'a Path>) -> Option<Self> {
        Some(Self::new(subject.level.as_deref()?, &subject.terrain, own_file))
    }

    pub fn new(level: &'a Level, terrain: &'a Terrain, own_file: Option<&'a Path>) -> Self {
        let layers = level.placed_layers();
        let all = layers.iter().enumerate().flat_map(|(at, it)| it.layer.objects().iter().map(move |it| (at, it)));
        let objects: Vec<_> = all.filter(|(_, object)| object.can_collide() || object.route.is_some()).collect();
        let bounds = objects.iter().map(|&(layer, object)| object.bounds().moved(layers[layer].offset)).collect();
        Self { level, terrain, own_file, buckets: Buckets::new(bounds, level.tile()), layers, objects }
    }

    /// It is the vertex that `snap` moves, or else that the likeliest snap would, or else whatever has the face.
    pub fn blame(&self, finding: &Finding, snap: Option<&Snap>) -> Option<Blame> {
        if let Some(ride) = &finding.ride {
            let &(layer, object) = self.objects.iter().find(|(_, object)| object.id == ride.platform.object)?;
            return Some(self.of_object(&self.layers[layer], object));
        }
        let behind = finding.face.nearest_to(finding.at) - finding.face.normal * DEPTH;
        let near = Rect::around([behind, finding.at]).grown(2.0 * ABOUT_A_PIXEL);
        let suspects = self.suspects(snap.map_or(near, |snap| near.union(&snap.extent)));
        let can_snap = snap.is_none() && finding.is_snappable() && suspects.iter().any(|it| it.shape.is_some());
        let likely = if can_snap { Snap::candidates(self.terrain, finding) } else { Vec::new() };
        let moved_by = |snap: &Snap| {
            let moves = suspects.iter().filter(|it| it.shape.is_some()).flat_map(|suspect| {
                let pairs = snap.moved(&suspect.outline).into_iter().flatten().zip(&suspect.outline).enumerate();
                pairs.filter(|(_, (to, from))| to != *from).map(move |(vertex, _)| (suspect, vertex))
            });
            moves.min_by(|a, b| distance(*a, finding.at).total_cmp(&distance(*b, finding.at)))
        };
        if let Some((suspect, vertex)) = snap.into_iter().chain(&likely).find_map(moved_by) {
            return Some(self.at_vertex(suspect, vertex));
        }
        let off = |suspect: &Suspect| match polygon::contains(&suspect.outline, behind) {
            true => 0.0,
            false => Rect::around(suspect.outline.iter().copied()).nearest_to(behind).distance(behind) + DEPTH,
        };
        let suspect = suspects.iter().min_by(|a, b| off(a).total_cmp(&off(b)))?;
        let mut vertices = (0..suspect.outline.len()).filter(|_| suspect.shape.is_some());
        let vertex = vertices.find(|&vertex| distance((suspect, vertex), finding.at) <= ABOUT_A_PIXEL);
        Some(vertex.map_or_else(|| suspect.blame.clone(), |vertex| self.at_vertex(suspect, vertex)))
    }

    fn at_vertex(&self, suspect: &Suspect, vertex: usize) -> Blame {
        let Some(shape) = suspect.shape.filter(|shape| shape.shape != Shape::Ellipse) else {
            return suspect.blame.clone();
        };
        let origin = suspect.blame.id.and_then(|id| self.level.link.as_ref()?.origins.get(&id));
        // Godot gives such a shape by its size or its ends, and has no number for a corner.
        if origin.is_some_and(|origin| origin.offset == 0 && !origin.name.is_empty()) {
            return suspect.blame.clone();
        }
        let to_file = origin.map_or(DAffine2::IDENTITY, |origin| origin.to_file);
        let point = points_of(shape).map_or_else(|| shape.points()[vertex], |it| to_file.transform_point2(it[vertex]));
        let is_rectangle = points_of(shape).is_none();
        Blame {
            vertex: Some(vertex),
            point: Some((point * 1e4).round() / 1e4 + 0.0),
            is_rectangle,
            ..suspect.blame.clone()
        }
    }

    /// What is said of anything in a layer. `file` defines it, unless that is the level's own or its source.
    fn in_layer(&self, placed: &PlacedLayer, id: Option<ShapeId>, file: Option<&PathBuf>) -> Blame {
        let link = self.level.link.as_ref();
        let origin = id.and_then(|id| link?.origins.get(&id));
        let is_theirs = placed.layer.id < SPRITE_LAYER || matches!(placed.layer.content, Content::Tiles(_));
        let source = link.filter(|_| is_theirs).map(|link| origin.map(|it| &it.file).or(file).unwrap_or(&link.path));
        let shared = self.level.shared.as_ref().filter(|_| matches!(id, Some(ShapeId::OfTile { .. })));
        Blame {
            file: source.or(shared).map(|file| crate::format::shown(file)).or(self.own_file.map(Path::to_owned)),
            layer: placed.layer.name.clone(),
            key: origin.map(|origin| origin.name.clone()).filter(|key| !key.is_empty()),
            id,
            ..Blame::default()
        }
    }

    fn of_object(&self, placed: &PlacedLayer, object: &Object) -> Blame {
        let name = [&object.name, &object.kind].into_iter().find(|name| !name.is_empty()).cloned();
        Blame { object: Some(object.id), name, ..self.in_layer(placed, Some(ShapeId::Object(object.id)), None) }
    }

    fn suspects(&self, near: Rect) -> Vec<Suspect<'a>> {
        let collides = |pieces: &[Piece]| pieces.iter().any(|piece| piece.material.collides());
        let mut suspects = Vec::new();
        for (layer, object) in self.buckets.touching(near).map(|index| self.objects[index]) {
            let placed = &self.layers[layer];
            if object.can_collide() && collides(&object_pieces(self.level, placed, object)) {
                let outline = object.points().into_iter().map(|point| point + placed.offset).collect();
                suspects.push(Suspect { blame: self.of_object(placed, object), outline, shape: Some(object) });
            }
        }
        // A tile's shape may stick out of its cell.
        let mut extent = near;
        self.terrain.pieces_in(near, |piece| {
            piece.cell.into_iter().for_each(|cell| extent = extent.union(&cell_rect(cell, self.terrain.tile())));
        });
        for placed in self.layers.iter().filter(|placed| placed.layer.has_cells()) {
            for cell in CellRect::covering(extent.grown(-NOTICEABLE).moved(-placed.offset), placed.cell).cells() {
                self.add_cell(placed, cell, &mut suspects);
            }
        }
        suspects
    }

    fn add_cell(&self, placed: &PlacedLayer, cell: IVec2, suspects: &mut Vec<Suspect<'a>>) {
        let area = cell_rect(cell, placed.cell).moved(placed.offset);
        let collides = |flags| Material::all_in(flags).any(|material| material.collides());
        let (tile, is_solid) = match &placed.layer.content {
            Content::Collision(grid) => (None, grid.get(cell).material().is_some_and(|it| it.collides())),
            Content::Values { grid, .. } if grid.get(cell) != 0 => {
                let subject = matching::Subject::new(self.level, placed, Thing::Value(grid.get(cell)));
                (None, collides(self.level.solid.judge(&subject).flags))
            }
            Content::Tiles(grid) if !grid.get(cell).is_empty() => {
                let stamp = cell_stamp(self.level, placed, grid.get(cell));
                (Some(grid.get(cell)), collides(stamp.flags) || stamp.pieces.iter().any(|it| it.material.collides()))
            }
            _ => (None, false),
        };
        if !is_solid {
            return;
        }
        let tileset = tile.and_then(|tile| self.level.tilesets.get(tile.tileset()));
        let named = |blame| Blame {
            cell: Some(cell),
            tileset: tileset.map(|it| it.name.clone()),
            tile: tile.map(Tile::id),
            ..blame
        };
        let before = suspects.len();
        for (id, shape, to_level) in tile.into_iter().flat_map(|tile| colliding_shapes(self.level, placed, tile, area))
        {
            let place = if let ShapeId::OfTile { place, .. } = id { Some(place) } else { None };
            let blame =
                Blame { shape: place, ..self.in_layer(placed, Some(id), tileset.and_then(|it| it.source.as_ref())) };
            let outline = shape.points().into_iter().map(|point| to_level.transform_point2(point)).collect();
            suspects.push(Suspect { blame: named(blame), outline, shape: Some(shape) });
        }
        if suspects.len() == before {
            let blame = named(self.in_layer(placed, None, None));
            suspects.push(Suspect { blame, outline: area.corners().into(), shape: None });
        }
    }
}

fn distance((suspect, vertex): (&Suspect, usize), from: DVec2) -> f64 {
    suspect.outline[vertex].distance(from)
}

/// Such as `rock.tsx: tile 4 of "rock", shape 0, vertex 2 at 15.2, 0`.
impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-right", "bottom-left"];
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        let layer = &self.layer;
        let tile = self.tile.zip(self.tileset.as_ref()).map(|(id, tileset)| format!("tile {id} of {tileset:?}"));
        let name = self.name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
        match (&self.key, tile, self.shape, self.cell) {
            (Some(key), ..) => f.write_str(key)?,
            (_, Some(tile), Some(shape), _) => write!(f, "{tile}, shape {shape}")?,
            (_, tile, _, Some(IVec2 { x, y })) => {
                write!(f, "cell {x}, {y} of layer {layer:?}")?;
                tile.iter().try_for_each(|tile| write!(f, ", {tile}"))?;
            }
            _ => write!(f, "object {}{name} in layer {layer:?}", self.object.unwrap_or_default())?,
        }
        match self.vertex.zip(self.point) {
            Some((vertex, DVec2 { x, y })) if self.is_rectangle => {
                write!(f, ", {} corner at {x}, {y}", CORNERS[vertex % 4])
            }
            Some((vertex, DVec2 { x, y })) => write!(f, ", vertex {vertex} at {x}, {y}"),
            None => Ok(()),
        }
    }
}
