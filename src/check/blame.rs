//! Which file, tile or object, and vertex a finding comes from.

use std::fmt;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2, IVec2};

use super::fixes::Snap;
use super::fixes::snap_level::{self, Placed};
use super::{Finding, Subject};
use crate::collision::{Material, Terrain};
use crate::format::shown;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Buckets, CellRect, Rect, cell_rect, polygon};
use crate::level::bake::cell_stamp;
use crate::level::matching::{self, Thing};
use crate::level::origins::{Origin, ShapeId};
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
    /// Of its cell or its object.
    blame: Blame,
    /// In the level.
    outline: Vec<DVec2>,
    /// If that is a shape whose vertices can be moved.
    shape: Option<Placed<'a>>,
    holder: Option<&'a Object>,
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
        if let Some((snap, (suspect, vertex))) =
            snap.into_iter().chain(&likely).find_map(|it| Some((it, moved_by(it)?)))
        {
            return Some(self.of_shape(suspect, Some(vertex), Some(snap)));
        }
        let off = |suspect: &Suspect| match polygon::contains(&suspect.outline, behind) {
            true => 0.0,
            false => Rect::around(suspect.outline.iter().copied()).nearest_to(behind).distance(behind) + DEPTH,
        };
        let suspect = suspects.iter().min_by(|a, b| off(a).total_cmp(&off(b)))?;
        let mut vertices = (0..suspect.outline.len()).filter(|_| suspect.shape.is_some());
        let vertex = vertices.find(|&vertex| distance((suspect, vertex), finding.at) <= ABOUT_A_PIXEL);
        Some(self.of_shape(suspect, vertex, None))
    }

    /// It names the file that `snap` would change.
    fn of_shape(&self, suspect: &Suspect, vertex: Option<usize>, snap: Option<&Snap>) -> Blame {
        let mut blame = suspect.blame.clone();
        let Some(placed @ &Placed { id, shape, .. }) = suspect.shape.as_ref() else { return blame };
        let snapped = snap.and_then(|snap| placed.snapped(snap, suspect.holder));
        let is_misplaced =
            |(own, new): &(ShapeId, Object)| *own != id || (&new.shape, new.size) == (&shape.shape, shape.size);
        if snapped.as_ref().is_some_and(is_misplaced) && suspect.holder.is_some() {
            return blame;
        }
        blame.id = Some(id);
        if let ShapeId::OfTile { tileset, tile, place } = id {
            let tileset = &self.level.tilesets[tileset];
            let file = if self.level.link.is_some() { &tileset.source } else { &self.level.shared };
            blame.file = file.as_deref().map(shown).or(blame.file);
            blame = Blame { tileset: Some(tileset.name.clone()), tile: Some(tile), shape: Some(place), ..blame };
        }
        // A template does not say where its objects are, so a side that takes the position along is the object's own.
        let is_own = |origin: &&Origin| {
            origin.name.is_empty() && snapped.as_ref().is_some_and(|it| it.1.position != shape.position)
        };
        let origin = placed.origin.filter(|origin| !is_own(origin));
        blame.file = origin.map(|origin| shown(&origin.file)).or(blame.file);
        blame.key = origin.map(|origin| origin.name.clone()).filter(|key| !key.is_empty());
        // Godot gives such a shape by its size or its ends, and has no number for a corner.
        let has_numbers =
            shape.shape != Shape::Ellipse && (blame.key.is_none() || origin.is_some_and(|it| it.offset > 0));
        let Some(vertex) = vertex.filter(|_| has_numbers) else { return blame };
        let point = match (points_of(shape), origin) {
            (Some(points), _) => origin.map_or(DAffine2::IDENTITY, |it| it.to_file).transform_point2(points[vertex]),
            (None, Some(_)) => Rect::new(DVec2::ZERO, shape.size).corners()[vertex],
            (None, None) => shape.points()[vertex],
        };
        let point = Some((point * 1e4).round() / 1e4 + 0.0);
        Blame { vertex: Some(vertex), point, is_rectangle: points_of(shape).is_none(), ..blame }
    }

    fn in_layer(&self, placed: &PlacedLayer) -> Blame {
        let is_theirs = placed.layer.id < SPRITE_LAYER || matches!(placed.layer.content, Content::Tiles(_));
        let source = self.level.link.as_ref().filter(|_| is_theirs).map(|link| shown(&link.path));
        Blame {
            file: source.or(self.own_file.map(Path::to_owned)),
            layer: placed.layer.name.clone(),
            ..Blame::default()
        }
    }

    fn of_object(&self, placed: &PlacedLayer, object: &Object) -> Blame {
        let name = [&object.name, &object.kind].into_iter().find(|name| !name.is_empty()).cloned();
        Blame { object: Some(object.id), name, id: Some(ShapeId::Object(object.id)), ..self.in_layer(placed) }
    }

    fn suspects(&self, near: Rect) -> Vec<Suspect<'a>> {
        let mut suspects = Vec::new();
        for (layer, object) in self.buckets.touching(near).map(|index| self.objects[index]) {
            let blame = self.of_object(&self.layers[layer], object);
            let shapes = snap_level::of_object(self.level, &self.layers[layer], object).into_iter();
            suspects.extend(shapes.map(|shape| Suspect::of(shape, &blame, Some(object))));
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
        let tileset = tileset.map(|tileset| tileset.name.clone());
        let blame = Blame { cell: Some(cell), tileset, tile: tile.map(Tile::id), ..self.in_layer(placed) };
        let shapes = tile.map(|tile| snap_level::of_cell(self.level, placed, tile, area)).unwrap_or_default();
        if shapes.is_empty() {
            suspects.push(Suspect { blame, outline: area.corners().into(), shape: None, holder: None });
        } else {
            suspects.extend(shapes.into_iter().map(|shape| Suspect::of(shape, &blame, None)));
        }
    }
}

impl<'a> Suspect<'a> {
    fn of(shape: Placed<'a>, blame: &Blame, holder: Option<&'a Object>) -> Self {
        Self { blame: blame.clone(), outline: shape.outline(), shape: Some(shape), holder }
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
