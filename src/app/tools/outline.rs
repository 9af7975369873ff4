//! Drawing free shapes, and editing them and tiles' collision shapes in place.

use glam::{DVec2, IVec2};

use super::{Gesture, Pointer, Tool, Tools};
use crate::collision::Material;
use crate::geometry::{CellRect, Rect, polygon};
use crate::level::edit::{Cell, Editor, LayerGrid, objects, tilesets};
use crate::level::{LayerId, Level, Object, Shape, Tile};

const LABEL: &str = "Edit a shape";

/// Something that has corners to edit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Object(u64),
    /// The tile at this place, and so every other that is the same tile.
    Tile {
        layer: LayerId,
        cell: IVec2,
    },
}

/// The shape being edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub target: Target,
    /// Which of a tile's shapes.
    pub shape: usize,
    pub vertex: Option<usize>,
}

impl Target {
    /// The shape or tile under the pointer, preferring tiles of the `current` layer.
    pub fn at(level: &Level, current: LayerId, pointer: Pointer) -> Option<Self> {
        let object = objects::at(level, pointer.world, pointer.reach / 2.0).map(Self::Object);
        let open = level.placed_layers().into_iter().rev().filter(|placed| !placed.hidden && !placed.locked);
        let grids = std::iter::once(current).chain(open.map(|placed| placed.layer.id));
        let tiles =
            grids.filter_map(|layer| Some(Self::Tile { layer, cell: pointer.cell(LayerGrid::of(level, layer)?) }));
        object.into_iter().chain(tiles).find(|target| !target.polygons(level).is_empty())
    }

    /// The tile, its own size, and where it is drawn.
    pub fn tile(self, level: &Level) -> Option<(Tile, DVec2, Rect)> {
        let Self::Tile { layer, cell } = self else { return None };
        let grid = LayerGrid::of(level, layer)?;
        let Cell::Tile(tile) = grid.get(level, cell) else { return None };
        let tileset = level.tilesets.get(tile.tileset())?;
        let place = tileset.placement(tile, grid.pixels(CellRect::spanning(cell, cell)));
        Some((tile, tileset.size_of(tile.id()).max(DVec2::ONE), place))
    }

    /// Its shapes as they are stored: a tile's own, which may be none, or the one object.
    pub fn shapes(self, level: &Level) -> Vec<Object> {
        if let Self::Object(id) = self {
            let is_shape = |object: &Object| {
                object.sprite.is_none() && !matches!(object.shape, Shape::Point | Shape::Tile(_) | Shape::Text(_))
            };
            return Vec::from_iter(objects::in_world(level, id).filter(is_shape));
        }
        let info = self.tile(level).and_then(|(tile, ..)| level.tilesets[tile.tileset()].tiles.get(&tile.id()));
        info.map_or_else(Vec::new, |info| info.shapes.clone())
    }

    /// Its shapes in world pixels. A tile that has none offers its whole square to start from.
    pub fn polygons(self, level: &Level) -> Vec<Vec<DVec2>> {
        let own: Vec<Vec<DVec2>> = self.shapes(level).iter().map(Object::points).collect();
        let Some((tile, size, place)) = self.tile(level) else { return own };
        if own.is_empty() {
            return vec![place.corners().to_vec()];
        }
        let scale = place.size() / tile.flips().size(size);
        let to_world = |point| place.min() + tile.flips().apply(point, size) * scale;
        own.into_iter().map(|points| points.into_iter().map(to_world).collect()).collect()
    }

    /// Gives one of its shapes these corners, in world pixels. An index past a tile's last shape adds one.
    pub fn set_polygon(self, level: &mut Level, index: usize, points: &[DVec2]) {
        if let Self::Object(id) = self {
            let offset = level.objects().find(|(.., object)| object.id == id).map(|(_, offset, _)| offset);
            let points: Vec<DVec2> = points.iter().map(|point| point - offset.unwrap_or_default()).collect();
            return objects::change(level, id, |object| objects::set_points(object, &points));
        }
        let Some((tile, size, place)) = self.tile(level) else { return };
        let (flips, flipped) = (tile.flips(), tile.flips().size(size));
        let mirror = crate::level::Flips { diagonal: false, ..flips };
        let to_tile = |point: &DVec2| flips.size(mirror.apply((point - place.min()) * flipped / place.size(), flipped));
        let points: Vec<DVec2> = points.iter().map(to_tile).collect();
        tilesets::change_shapes(level, tile, |shapes| match shapes.get_mut(index) {
            Some(shape) => objects::set_points(shape, &points),
            None => {
                let id = shapes.iter().map(|shape| shape.id.saturating_add(1)).max().unwrap_or(1);
                shapes.push(Object { id, ..objects::new_shape(&points, Material::Solid) });
            }
        });
    }
}

impl Outline {
    /// Changes its corners, in world pixels, as one undo step.
    pub fn change(self, editor: &mut Editor, change: impl FnOnce(&mut Vec<DVec2>)) {
        let Some(old) = self.target.polygons(editor.level()).into_iter().nth(self.shape) else { return };
        let mut points = old.clone();
        change(&mut points);
        if points != old {
            editor.edit(LABEL, |level| self.target.set_polygon(level, self.shape, &points));
        }
    }
}

impl Tools {
    pub(super) fn add_corner(&mut self, editor: &mut Editor, pointer: Pointer) {
        let mut points = if let Gesture::Polygon { points } = &self.gesture { points.clone() } else { Vec::new() };
        let corner = self.snapped(editor.level(), pointer);
        let is_here = |point: &DVec2| *point == corner || point.distance(pointer.world) <= pointer.reach;
        if !points.first().is_some_and(is_here) && !points.last().is_some_and(is_here) {
            points.push(corner);
        } else if polygon::signed_area(&points) != 0.0 {
            let shape = objects::new_shape(&points, Material::Solid);
            let id = editor.edit("Draw a shape", |level| objects::add(level, self.layer, shape));
            self.choose_tool(editor.level(), Tool::Outline);
            self.outline = Some(Outline { target: Target::Object(id), shape: 0, vertex: None });
            return editor.finish();
        }
        self.gesture = Gesture::Polygon { points };
    }

    pub(super) fn press_on_outline(&mut self, editor: &mut Editor, pointer: Pointer) {
        let from = pointer.world;
        let is_near = |point: DVec2| point.distance(from) <= pointer.reach;
        if let Some(Outline { target, .. }) = self.outline {
            let polygons = target.polygons(editor.level());
            let corner =
                |(shape, points): (usize, &Vec<DVec2>)| Some((shape, points.iter().copied().position(is_near)?));
            let side = |(shape, points): (usize, &Vec<DVec2>)| {
                let side =
                    polygon::edges(points).position(|(a, b)| is_near(polygon::nearest_on_segment(a, b, from)))?;
                Some((shape, side + 1))
            };
            let held = polygons.iter().enumerate().find_map(corner);
            if let Some((shape, vertex)) = held.or_else(|| polygons.iter().enumerate().find_map(side)) {
                let outline = Outline { target, shape, vertex: Some(vertex) };
                if held.is_none() {
                    let added = self.snapped(editor.level(), pointer);
                    outline.change(editor, |points| points.insert(vertex, added));
                }
                (self.outline, self.gesture) = (Some(outline), Gesture::Vertex { from });
                return;
            }
        }
        self.outline = Target::at(editor.level(), self.layer, pointer).map(|target| {
            let shape = target.polygons(editor.level()).iter().position(|points| polygon::contains(points, from));
            Outline { target, shape: shape.unwrap_or(0), vertex: None }
        });
    }

    pub(super) fn drag_vertex(&mut self, editor: &mut Editor, from: DVec2, pointer: Pointer) {
        self.dragged |= from.distance(pointer.world) > pointer.reach / 4.0;
        let Some(outline @ Outline { vertex: Some(vertex), .. }) = self.outline.filter(|_| self.dragged) else {
            return;
        };
        let to = self.snapped(editor.level(), pointer);
        outline.change(editor, |points| points.get_mut(vertex).into_iter().for_each(|point| *point = to));
    }

    /// Deletes the chosen corner, or the whole shape if none is chosen or it has only three.
    pub(super) fn delete_vertex(&mut self, editor: &mut Editor) {
        let Some(outline) = self.outline else { return };
        let corners = outline.target.polygons(editor.level()).get(outline.shape).map_or(0, Vec::len);
        match (outline.vertex, outline.target, outline.target.tile(editor.level())) {
            (Some(vertex), ..) if corners > 3.max(vertex) => outline.change(editor, |points| _ = points.remove(vertex)),
            (_, Target::Object(id), _) => editor.edit("Delete", |level| objects::remove(level, &[id])),
            (.., Some((tile, ..))) => editor.edit("Delete", |level| {
                tilesets::change_shapes(level, tile, |shapes| {
                    if outline.shape < shapes.len() {
                        shapes.remove(outline.shape);
                    }
                });
            }),
            _ => {}
        }
        self.outline = Some(Outline { shape: 0, vertex: None, ..outline });
    }
}
