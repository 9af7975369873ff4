//! A reading drawn in whole cells, over as much of the level as is needed to judge it.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::survey::Survey;
use crate::collision::Material;
use crate::geometry::{CellRect, Rect, cell_at, cell_rect, polygon};
use crate::level::matching::{Subject, Thing};
use crate::level::rule::{Form, SolidRule};
use crate::level::{Content, Level, Object, Shape};

/// A larger level is judged by a part of this many cells.
const MOST_CELLS: i32 = 1 << 16;
/// Objects can lie over each other without end, so drawing them stops after this many cells.
const MOST_STROKES: usize = 1 << 22;
/// The share of its tile's width or height that a shape must span to join its neighbours.
const SPAN: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fill {
    #[default]
    Air,
    /// A ladder or a hazard.
    Open,
    /// It collides, but is too small or round to be part of any ground: a coin, or a plant.
    Trinket,
    Ledge,
    Solid,
}

impl Fill {
    pub fn of(subject: Subject, rule: &SolidRule) -> Self {
        let flags = rule.materials(subject);
        match Material::collider_in(flags) {
            None if flags == 0 => Self::Air,
            None => Self::Open,
            Some(_) if is_trinket(subject) && rule.judge(&subject).form == Form::Own => Self::Trinket,
            Some(Material::OneWay) => Self::Ledge,
            Some(_) => Self::Solid,
        }
    }

    pub fn bears(self) -> bool {
        self >= Self::Ledge
    }
}

/// Whether it is a tile whose shapes are all round, or all keep clear of its sides.
pub(super) fn is_trinket(subject: Subject) -> bool {
    let Some(size) = subject.tile.zip(subject.tileset).map(|(tile, tileset)| tileset.size_of(tile.id())) else {
        return false;
    };
    let is_small = |shape: &Object| shape.shape == Shape::Ellipse || shape.bounds().size().cmplt(size * SPAN).all();
    let mut shapes = subject.shapes().filter_map(|part| part.shape).peekable();
    shapes.peek().is_some() && shapes.all(is_small)
}

/// The whole level, or the part of it around a point.
pub(super) fn window(level: &Level, around: DVec2) -> CellRect {
    let whole = level.bounds.size();
    let side = MOST_CELLS.isqrt();
    let height = whole.y.min(side.max(MOST_CELLS / whole.x.max(1)));
    let size = IVec2::new(whole.x.min(MOST_CELLS / height.max(1)), height);
    CellRect::new((cell_at(around, level.tile()) - size / 2).clamp(level.bounds.min, level.bounds.max - size), size)
}

#[derive(Clone, PartialEq)]
pub(super) struct Picture {
    pub window: CellRect,
    tile: DVec2,
    cells: Vec<Fill>,
}

impl Picture {
    pub fn of<'a, 'b: 'a>(
        level: &Level,
        layers: impl IntoIterator<Item = &'a Survey<'b>>,
        rule: &SolidRule,
        window: CellRect,
    ) -> Self {
        let mut picture = Self { window, tile: level.tile(), cells: vec![Fill::Air; window.count() as usize] };
        let mut strokes = MOST_STROKES;
        for layer in layers {
            let fills = layer.things.iter().map(|&(thing, _)| (thing, Fill::of(layer.subject(thing), rule)));
            let mut tiles = HashMap::new();
            let mut values = HashMap::new();
            for (thing, fill) in fills.filter(|(_, fill)| *fill != Fill::Air) {
                match thing {
                    Thing::Tile(tile) => _ = tiles.insert(tile, fill),
                    Thing::Value(value) => _ = values.insert(value, fill),
                    Thing::Object(object) => strokes -= picture.draw(object, layer.placed.offset, fill, strokes),
                }
            }
            match &layer.placed.layer.content {
                Content::Tiles(grid) if !tiles.is_empty() => picture.copy(layer, |cell| tiles.get(&grid.get(cell))),
                Content::Values { grid, .. } if !values.is_empty() => {
                    picture.copy(layer, |it| values.get(&grid.get(it)))
                }
                _ => {}
            }
        }
        picture
    }

    fn copy<'a>(&mut self, layer: &Survey, fill_at: impl Fn(IVec2) -> Option<&'a Fill>) {
        for (cell, fill) in self.window.cells().zip(&mut self.cells) {
            let own = cell_at(cell_rect(cell, self.tile).centre() - layer.placed.offset, layer.placed.cell);
            *fill = fill_at(own).map_or(*fill, |&new| new.max(*fill));
        }
    }

    /// Fills an upright box, and traces the edges of anything else. Returns how many strokes that took, up to `most`.
    fn draw(&mut self, object: &Object, offset: DVec2, fill: Fill, most: usize) -> usize {
        let inside =
            |area: Rect| area.moved(offset).grown(-area.size().min_element().min(self.tile.min_element()) / 4.0);
        let area = CellRect::covering(inside(object.bounds()).grown(1e-3), self.tile).intersection(&self.window);
        let is_box = object.rotation % 90.0 == 0.0 && !matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_));
        let cells: Vec<_> = if is_box || area.is_empty() {
            area.cells().take(most).collect()
        } else {
            let points = object.points();
            let sides = points.len() - usize::from(matches!(object.shape, Shape::Polyline(_)));
            let along = |(from, to): (DVec2, DVec2)| {
                let steps = (from.distance(to) / self.tile.min_element() * 2.0).clamp(1.0, MOST_CELLS.into()) as u32;
                (0..steps).map(move |step| from.lerp(to, (f64::from(step) + 0.5) / f64::from(steps)) + offset)
            };
            polygon::edges(&points).take(sides).flat_map(along).take(most).map(|it| cell_at(it, self.tile)).collect()
        };
        for index in cells.iter().filter_map(|&cell| self.index(cell)).collect::<Vec<_>>() {
            self.cells[index] = self.cells[index].max(fill);
        }
        cells.len()
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let place = cell - self.window.min;
        self.window.contains(cell).then(|| (place.y * self.window.size().x + place.x) as usize)
    }

    pub fn at(&self, cell: IVec2) -> Fill {
        self.index(cell).map_or(Fill::Air, |index| self.cells[index])
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&fill| fill < Fill::Trinket)
    }

    /// Whether a body could stand on this cell.
    fn is_top(&self, cell: IVec2) -> bool {
        cell.y > self.window.min.y && self.at(cell).bears() && self.at(cell - IVec2::Y) != Fill::Solid
    }

    /// The cells that can be stood on and that join another, level or as a slope does.
    pub fn ground(&self) -> impl Iterator<Item = IVec2> {
        let joins = move |cell: IVec2| [-1, 1].iter().any(|&x| (-1..=1).any(|y| self.is_top(cell + IVec2::new(x, y))));
        self.window.cells().filter(move |&cell| self.is_top(cell) && joins(cell))
    }

    /// Whether most of its ground is away from anything in `other`, and so is not art that follows that.
    pub fn stands_apart_from(&self, other: &Self) -> bool {
        let is_apart = |cell: &IVec2| (-1..=1).all(|y| !other.at(*cell + IVec2::new(0, y)).bears());
        mostly(self.ground().map(|cell| is_apart(&cell)))
    }

    /// Whether most of its ground is one cell thick, with nothing of `all` under it, as platforms to jump through are.
    pub fn floats_in(&self, all: &Self) -> bool {
        let floats = |under: IVec2| self.window.contains(under) && !self.at(under).bears() && !all.at(under).bears();
        mostly(self.ground().map(|cell| floats(cell + IVec2::Y)))
    }
}

/// Whether at least three in four are so, and there are any.
pub(super) fn mostly(each: impl IntoIterator<Item = bool>) -> bool {
    let (so, all) = each.into_iter().fold((0, 0), |(so, all), is_so| (so + usize::from(is_so), all + 1));
    all > 0 && 4 * so >= 3 * all
}
