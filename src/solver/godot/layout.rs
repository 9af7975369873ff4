//! The shapes that Godot makes of a terrain. Under `tiles` its cells are `TileMapLayer`s. Everything else is a shape of
//! a `StaticBody2D`, and `outline` is one made of segments.

use glam::{DVec2, IVec2, Vec2};

use super::blame::cells_to_blame;
use super::convex::{Rectangle, Segment};
use super::cut::Loop;
use super::options::{QUADRANT_SIZE, first_cell};
use super::quadrant::{Cutter, Group, Quadrants, reading_order};
use super::shape::{Form, Segments, Shape};
use crate::collision::outline::outlines;
use crate::collision::{Collider, Geometry, Material, Piece, Terrain};
use crate::geometry::{CellRect, Rect, polygon};
use crate::solver::interface::{Config, Loss, Parts};

/// All that decides the shapes, besides the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub geometry: Geometry,
    pub quadrant_size: i32,
    pub first_cell: IVec2,
    /// The same in pixels: from the level's coordinates to Godot's.
    pub shift: DVec2,
}

impl Layout {
    pub fn new(config: Config) -> Self {
        let first_cell = first_cell(config.options);
        Self {
            geometry: config.geometry,
            quadrant_size: config.options.number(&QUADRANT_SIZE) as i32,
            first_cell,
            shift: first_cell.as_dvec2() * config.terrain.tile(),
        }
    }

    /// None unless the geometry is `tiles`.
    fn layers<'a>(&self, terrain: &'a Terrain) -> Vec<Quadrants<'a>> {
        let Self { quadrant_size: size, first_cell, .. } = *self;
        let layer = |tiles, offset| Quadrants { tiles, offset, size, first_cell };
        match terrain.layers() {
            _ if self.geometry != Geometry::Tiles => Vec::new(),
            Some(layers) => layers.iter().map(|own| layer(&own.tiles, own.offset)).collect(),
            None => vec![layer(terrain, DVec2::ZERO)],
        }
    }

    /// In the order in which Godot creates them. It adds to `losses` what Godot fails to make.
    pub fn shapes(&self, terrain: &Terrain, losses: &mut Vec<Loss>) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for layer in self.layers(terrain) {
            add_tiles(layer, &mut shapes, |quadrant, group| losses.push(self.loss(layer, quadrant, group)));
        }
        let (lines, convex): (Vec<_>, Vec<_>) =
            self.fixed_in(terrain, terrain.bounds()).into_iter().partition(Collider::is_line);
        let (one_way_lines, walls): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.one_way);
        let ends = |line: &Collider| line.with_points(|ends| [ends[0], ends[1]]);
        let mut segments: Vec<_> = walls.iter().map(ends).collect();
        if self.geometry == Geometry::Outline {
            segments
                .extend(outlines(terrain).iter().flat_map(|outline| polygon::edges(outline).map(<[DVec2; 2]>::from)));
        }
        shapes.extend(self.hollow(segments, Material::Solid));
        shapes.extend(one_way_lines.iter().filter_map(|line| self.hollow(vec![ends(line)], Material::OneWay)));
        shapes.extend(convex.iter().map(|collider| self.convex(collider)));
        shapes
    }

    /// The colliders that are neither in a layer nor in the outline.
    fn fixed_in(&self, terrain: &Terrain, area: Rect) -> Vec<Collider> {
        let mut colliders = Vec::new();
        if self.geometry == Geometry::Tiles {
            terrain.pieces_in(area, |piece| {
                let is_free = piece.cell.is_none() || piece.collider.is_line();
                colliders.extend((is_free && piece.material.collides()).then(|| piece.collider.clone()));
            });
            colliders.sort_by(Collider::reading_order);
        } else {
            terrain.colliders_in(area, Geometry::Merged, &mut colliders);
            colliders.retain(|collider| self.geometry == Geometry::Merged || collider.one_way || collider.is_line());
        }
        colliders
    }

    fn in_world(&self, point: DVec2) -> Vec2 {
        (point + self.shift).as_vec2()
    }

    fn hollow(&self, mut lines: Vec<[DVec2; 2]>, material: Material) -> Option<Shape> {
        lines.sort_by(|a, b| a[0].x.total_cmp(&b[0].x).then(a[0].y.total_cmp(&b[0].y)));
        let segment = |ends: [DVec2; 2]| Segment { ends: ends.map(|end| self.in_world(end)) };
        let segments = Segments::new(&mut Vec::from_iter(lines.into_iter().map(segment)))?;
        Some(Shape::new(Form::Segments(Box::new(segments)), material))
    }

    fn convex(&self, collider: &Collider) -> Shape {
        let bounds = collider.bounds;
        let form = match &collider.polygon {
            Some(points) => Form::polygon(&Vec::from_iter(points.iter().map(|&it| self.in_world(it))), Vec2::ZERO),
            None => Form::Rectangle(Rectangle {
                centre: self.in_world(bounds.centre()),
                half: bounds.size().as_vec2() * 0.5,
            }),
        };
        Shape::new(form, if collider.one_way { Material::OneWay } else { Material::Solid })
    }

    /// The same as colliders of the level.
    fn colliders_of<'a>(&self, group: &Group, parts: impl IntoIterator<Item = &'a Loop>) -> Vec<Collider> {
        let in_level = |point: &Vec2| (point + group.origin).as_dvec2() - self.shift;
        let collider = |part: &Loop| Piece::convex(&Vec::from_iter(part.iter().map(in_level)), group.material).collider;
        parts.into_iter().map(collider).collect()
    }

    /// It merges only the quadrants that touch `area`. `None` where Godot takes the geometry's own colliders.
    pub fn parts_in(&self, terrain: &Terrain, area: Rect) -> Option<Parts> {
        if self.geometry != Geometry::Tiles {
            return None;
        }
        let mut parts = Parts { colliders: self.fixed_in(terrain, area), ..Parts::default() };
        let mut cutter = Cutter::default();
        for layer in self.layers(terrain) {
            for quadrant in layer.touching(area.grown(layer.tiles.overhang())) {
                let groups = layer.groups_in(quadrant);
                parts.blocks.extend((layer.size > 1 && !groups.is_empty()).then(|| layer.area_of(quadrant)));
                for group in &groups {
                    match cutter.parts(group) {
                        Some(made) => parts.colliders.extend(self.colliders_of(group, &*made)),
                        None => parts.losses.push(self.loss(layer, quadrant, group)),
                    }
                }
            }
        }
        Some(parts)
    }

    fn loss(&self, layer: Quadrants, quadrant: CellRect, group: &Group) -> Loss {
        let blamed = cells_to_blame(group).into_iter();
        Loss {
            block: layer.area_of(quadrant),
            tiles: group.polygons.chunk_by(|a, b| a.0 == b.0).count(),
            colliders: self.colliders_of(group, group.polygons.iter().map(|(_, polygon)| polygon)),
            blamed: blamed
                .map(|cell| (cell + self.first_cell, layer.area_of(CellRect::spanning(cell, cell))))
                .collect(),
        }
    }
}

/// Quadrant by quadrant, in the order of their first cells.
fn add_tiles(layer: Quadrants, shapes: &mut Vec<Shape>, mut fails: impl FnMut(CellRect, &Group)) {
    let mut cutter = Cutter::default();
    let mut quadrants = Vec::new();
    for quadrant in layer.touching(layer.tiles.bounds().moved(layer.offset)) {
        let groups = layer.groups_in(quadrant);
        let Some(first) = groups.iter().map(|group| reading_order(group.polygons[0].0)).min() else { continue };
        let mut made = Vec::new();
        for group in &groups {
            let shape = |part: &Loop| Shape::new(Form::polygon(part, group.origin), group.material);
            match cutter.parts(group) {
                Some(parts) => made.extend(parts.iter().map(shape)),
                None => fails(quadrant, group),
            }
        }
        quadrants.push((first, made));
    }
    quadrants.sort_by_key(|(first, _)| *first);
    shapes.extend(quadrants.into_iter().flat_map(|(_, made)| made));
}
