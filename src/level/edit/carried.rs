//! What travels with a stamp or a selection: the cells of other layers, and objects.

use glam::{DVec2, IVec2, UVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fitting::Fitter;
use super::{Cell, Editor, LayerGrid, Region, Stamp, TerrainBrush, Turn, is_open, layers, objects, row_block, ruling};
use crate::geometry::{CellRect, Rect};
use crate::level::bake::object_pieces;
use crate::level::{Content, Grid, Layer, LayerId, Level, Object, PlacedLayer, Shape, Tile};

/// Which layers a selection takes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Span {
    /// The current one, with the art that follows it.
    #[default]
    Layer,
    /// All that are unlocked and have a fixed place, with their objects. Of a hidden one, only what collides.
    AllLayers,
}

/// The cells of one other layer.
#[derive(Clone, Debug)]
pub struct Part {
    pub layer: LayerId,
    pub stamp: Stamp,
    /// In pixels from the top left of the whole.
    pub area: Rect,
}

#[derive(Clone, Debug)]
pub struct Carried {
    pub span: Span,
    /// Bottom first. With [`Span::Layer`] the only one is the terrain's art.
    pub parts: Vec<Part>,
    /// With their layers, and in pixels from the top left of the whole.
    pub objects: Vec<(LayerId, Object)>,
    /// The layer whose stamp it goes with.
    pub home: LayerId,
    /// Every layer that it came from, emptied, by which to find its like in another level.
    sources: Vec<Layer>,
    /// The cells that were selected, from the top left of the whole.
    shape: Region,
    size: DVec2,
    /// The size of the level's tiles.
    tile: DVec2,
    is_turned: bool,
}

/// The cells of `other` whose middles lie in a region of `grid`.
pub fn cells_under(grid: LayerGrid, region: &Region, other: LayerGrid) -> Region {
    let nearest = |point: DVec2| ((point - other.offset) / other.cell - 0.5).ceil().as_ivec2();
    let blocks = region.spans().map(|(y, span)| grid.pixels(row_block(y, span)));
    let blocks = blocks.map(|area| CellRect { min: nearest(area.min()), max: nearest(area.max()) });
    blocks.flat_map(|block| (block.min.y..block.max.y).map(move |y| (y, block.min.x..block.max.x))).collect()
}

/// The layers other than `own` that a selection across layers may change.
fn other_layers(level: &Level, own: LayerId) -> impl Iterator<Item = PlacedLayer<'_>> {
    let layers = level.placed_layers().into_iter();
    layers.filter(move |it| it.layer.id != own && !it.locked && ruling(it).is_none() && !it.has_parallax())
}

fn emptied(layer: &Layer) -> Layer {
    let content = match &layer.content {
        Content::Collision(_) => Content::Collision(Grid::default()),
        Content::Tiles(_) => Content::Tiles(Grid::default()),
        Content::Values { legend, .. } => Content::Values { grid: Grid::default(), legend: legend.clone() },
        _ => Content::Objects(Vec::new()),
    };
    Layer { grid_size: layer.grid_size, ..Layer::new(layer.id, &layer.name, content) }
}

impl Carried {
    /// What goes with a region of `grid`, if anything does.
    pub fn capture(
        level: &Level,
        grid: LayerGrid,
        region: &Region,
        span: Span,
        terrain: Option<TerrainBrush>,
    ) -> Option<Self> {
        let bounds = region.bounds();
        let whole = grid.pixels(bounds);
        let mut carried = Self {
            span,
            parts: Vec::new(),
            objects: Vec::new(),
            home: grid.layer,
            sources: vec![emptied(level.layer(grid.layer)?)],
            shape: region.moved(-bounds.min),
            size: whole.size(),
            tile: level.tile(),
            is_turned: false,
        };
        if span == Span::Layer {
            let brush = terrain.filter(|brush| brush.serves(level, grid))?;
            let art = Stamp::capture(level, brush.art, region);
            let blocks = Stamp::capture(level, grid.layer, region);
            let mut fitter = Fitter::new(level);
            // Scenery that shares the layer is not the collision's to take.
            let stamp = Stamp::from_fn(bounds.size(), |at| match art.get(at) {
                Cell::Tile(tile) if blocks.get(at) != Cell::Empty && fitter.owner(tile, None).is_some() => art.get(at),
                _ => Cell::Empty,
            });
            carried.parts.push(Part { layer: brush.art, stamp, area: Rect::new(DVec2::ZERO, whole.size()) });
            return Some(carried);
        }
        for placed in other_layers(level, grid.layer) {
            let PlacedLayer { layer, offset, .. } = placed;
            // Collision is often hidden, and if it stayed behind it would be an invisible wall.
            let is_shown = is_open(level, &placed);
            let before = carried.parts.len() + carried.objects.len();
            if let Some(other) = LayerGrid::of(level, layer.id) {
                let cells = cells_under(grid, region, other);
                let stamp = Stamp::capture(level, layer.id, &cells);
                let area = other.pixels(cells.bounds()).moved(-whole.min());
                let mut seen = FxHashSet::default();
                let goes = stamp.filled().any(|cell| is_shown || (seen.insert(cell) && cell.collides(level, &placed)));
                carried.parts.extend(goes.then_some(Part { layer: layer.id, stamp, area }));
            }
            let inside = layer.objects().iter().filter(|it| {
                region.contains(grid.cell_at(it.bounds().centre() + offset))
                    && (is_shown || (it.can_collide() && !object_pieces(level, &placed, it).is_empty()))
            });
            let moved = |object: &Object| {
                let in_world = Object { position: object.position + offset, ..object.clone() };
                objects::moved(in_world, -whole.min(), level.tile())
            };
            carried.objects.extend(inside.map(|object| (layer.id, moved(object))));
            if carried.parts.len() + carried.objects.len() > before {
                carried.sources.push(emptied(layer));
            }
        }
        Some(carried)
    }

    /// A level has one player, who is moved but neither copied nor deleted with the cells around.
    pub fn without_player(mut self) -> Self {
        self.objects.retain(|(_, object)| !objects::is_player(object));
        self
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let flips = turn.flips();
        let place = |point| flips.apply(point, self.size);
        let part = |part: &Part| Part {
            layer: part.layer,
            stamp: part.stamp.turned(turn),
            area: Rect::between(place(part.area.min()), place(part.area.max())),
        };
        Self {
            parts: self.parts.iter().map(part).collect(),
            objects: self
                .objects
                .iter()
                .map(|(layer, it)| (*layer, objects::turned(it, turn, self.size, self.tile)))
                .collect(),
            shape: turn.region(&self.shape),
            size: flips.size(self.size),
            is_turned: true,
            ..self.clone()
        }
    }

    pub fn tiles_mut(&mut self) -> impl Iterator<Item = &mut Tile> {
        let in_objects = self.objects.iter_mut().filter_map(|(_, object)| match &mut object.shape {
            Shape::Tile(tile) => Some(tile),
            _ => None,
        });
        self.parts.iter_mut().flat_map(|part| part.stamp.tiles_mut()).chain(in_objects)
    }

    /// Makes it cover as many tiles of another size.
    pub fn scale_to(&mut self, tile: DVec2) {
        let by = tile / std::mem::replace(&mut self.tile, tile);
        if by == DVec2::ONE {
            return;
        }
        self.size *= by;
        self.parts.iter_mut().for_each(|part| part.area = Rect::new(part.area.min() * by, part.area.size() * by));
        self.objects.iter_mut().for_each(|(_, object)| objects::scale(object, by));
        for size in self.sources.iter_mut().filter_map(|layer| layer.grid_size.as_mut()) {
            *size = (size.as_dvec2() * by).round().as_uvec2().max(UVec2::ONE);
        }
    }

    /// Aims each part at the layer of its name and kind in `level`, which gains those that it lacks.
    pub fn find_layers(&mut self, level: &mut Level) {
        if self.span == Span::Layer {
            return;
        }
        let mut found: Vec<(LayerId, LayerId)> = Vec::new();
        for source in &mut self.sources {
            let is_alike = |layer: &&Layer| {
                std::mem::discriminant(&layer.content) == std::mem::discriminant(&source.content)
                    && layer.name == source.name
                    && found.iter().all(|&(_, taken)| taken != layer.id)
            };
            let alike = level.placed_layers().into_iter().map(|placed| placed.layer).filter(is_alike);
            let id = alike.min_by_key(|layer| layer.id != source.id).map(|layer| layer.id).unwrap_or_else(|| {
                let id = layers::add(level, &source.name, source.content.clone(), None);
                level.layer_mut(id).into_iter().for_each(|layer| layer.grid_size = source.grid_size);
                id
            });
            found.push((std::mem::replace(&mut source.id, id), id));
        }
        let ids = self.parts.iter_mut().map(|part| &mut part.layer).chain(self.objects.iter_mut().map(|it| &mut it.0));
        for id in ids.chain([&mut self.home]) {
            *id = found.iter().find(|(old, _)| old == id).map_or(*id, |&(_, new)| new);
        }
    }

    /// Each part that can go down with its whole's top left at the cell `corner` of `grid`: its layer, and its own
    /// top-left cell there.
    fn landings(
        &self,
        level: &Level,
        grid: LayerGrid,
        corner: IVec2,
        terrain: Option<TerrainBrush>,
    ) -> Vec<(&Stamp, LayerGrid, IVec2)> {
        let origin = grid.pixels(CellRect::spanning(corner, corner)).min();
        let landings = self.parts.iter().filter_map(|part| {
            if self.span == Span::Layer {
                let art = terrain.filter(|brush| brush.serves(level, grid))?.art;
                return Some((&part.stamp, LayerGrid { layer: art, ..grid }, corner));
            }
            other_layers(level, grid.layer).find(|placed| placed.layer.id == part.layer)?;
            let other = LayerGrid::of(level, part.layer)?;
            Some((&part.stamp, other, ((origin + part.area.min() - other.offset) / other.cell).round().as_ivec2()))
        });
        landings.collect()
    }
}

/// A stamp and what it carries, on their way into or out of a level.
pub struct Placement<'a> {
    /// Of the undo step.
    pub label: &'a str,
    pub grid: LayerGrid,
    pub stamp: &'a Stamp,
    pub carried: &'a Carried,
    pub terrain: Option<TerrainBrush>,
    /// The cell where the stamp's top left is. It repeats from there.
    pub corner: IVec2,
}

impl Placement<'_> {
    /// Each layer's stamp and corner, art first: art that follows rules must have the last word.
    pub fn layers(&self, level: &Level) -> Vec<(&Stamp, LayerGrid, IVec2)> {
        let mut all = self.carried.landings(level, self.grid, self.corner, self.terrain);
        all.push((self.stamp, self.grid, self.corner));
        all.sort_by_key(|(_, grid, _)| {
            !matches!(level.layer(grid.layer).map(|it| &it.content), Some(Content::Tiles(_)))
        });
        all
    }

    /// Empties the cells of `region` that it was captured from. [`Self::mend`] is left for later, since what is put
    /// down next may fill the gap.
    pub fn lift(&self, editor: &mut Editor, region: &Region) {
        for (stamp, grid, corner) in self.layers(editor.level()) {
            let erased = |_: &Level, at| (stamp.get(at - corner) != Cell::Empty).then_some(Cell::Empty);
            editor.paint(self.label, grid.layer, &cells_under(self.grid, region, grid), None, erased);
        }
    }

    /// Puts its cells down in `region`, each with the art that it had, and fits the terrain along the joins.
    pub fn put(&self, editor: &mut Editor, region: &Region) {
        let mut unsettled = Vec::new();
        let tilesets = editor.level().tilesets.len();
        // A tileset may have been removed since the stamp was taken.
        let paints =
            |cell: &Cell| !matches!(cell, Cell::Tile(tile) if tile.tileset() >= tilesets) && *cell != Cell::Empty;
        for (stamp, grid, corner) in self.layers(editor.level()) {
            let cells = cells_under(self.grid, region, grid);
            let value = |at: IVec2| Some(stamp.get(at - corner)).filter(paints);
            if let Some(brush) = self.terrain.filter(|brush| brush.serves(editor.level(), grid)) {
                self.uncover(editor, brush, grid, &cells, value);
                unsettled.push((grid, self.unsettled(editor.level(), grid, &cells, value)));
            }
            editor.paint(self.label, grid.layer, &cells, None, |_, at| value(at));
        }
        unsettled.iter().for_each(|(grid, cells)| self.mend_layer(editor, *grid, cells));
    }

    /// Erases the terrain that was drawn where a block with no art of its own lands.
    fn uncover(
        &self,
        editor: &mut Editor,
        brush: TerrainBrush,
        grid: LayerGrid,
        cells: &Region,
        block: impl Fn(IVec2) -> Option<Cell>,
    ) {
        let layers = self.layers(editor.level());
        let art = layers.iter().find(|(_, grid, _)| grid.layer == brush.art);
        let Some(Content::Tiles(tiles)) = editor.level().layer(brush.art).map(|layer| layer.content.clone()) else {
            return;
        };
        let mut fitter = Fitter::new(editor.level());
        let cells: Region = cells.spans_in(grid.bounds).collect();
        editor.paint(self.label, brush.art, &cells, None, |_, at| {
            let is_bare =
                block(at).is_some() && art.is_none_or(|(stamp, _, corner)| stamp.get(at - corner) == Cell::Empty);
            (is_bare && fitter.owner(tiles.get(at), None).is_some()).then_some(Cell::Empty)
        });
    }

    /// The cells that may have other neighbours than they had where they came from.
    fn unsettled(
        &self,
        level: &Level,
        grid: LayerGrid,
        cells: &Region,
        block: impl Fn(IVec2) -> Option<Cell>,
    ) -> Region {
        let is_whole = *cells == cells_under(self.grid, &self.carried.shape.moved(self.corner), grid);
        let Some(Content::Collision(there)) = level.layer(grid.layer).map(|layer| &layer.content) else {
            return Region::default();
        };
        if self.carried.is_turned || !is_whole {
            return cells.grown();
        }
        let showing = there.iter_in(cells.bounds()).filter(|&(at, _)| cells.contains(at) && block(at).is_none());
        let mut unsettled = showing.map(|(at, _)| (at.y, at.x..at.x + 1)).collect::<Region>().grown();
        unsettled.add(&cells.rim());
        // Beyond its edge the level goes on as it ends, so a cell there has gained neighbours or lost them.
        let mut at_edge = cells.clone();
        at_edge.subtract(&Region::rect(grid.bounds.grown(-1)));
        unsettled.add(&at_edge);
        unsettled
    }

    /// Fits the terrain around a region that was lifted.
    pub fn mend(&self, editor: &mut Editor, lifted: &Region) {
        for (_, grid, _) in self.layers(editor.level()) {
            self.mend_layer(editor, grid, &cells_under(self.grid, lifted, grid).rim());
        }
    }

    fn mend_layer(&self, editor: &mut Editor, grid: LayerGrid, cells: &Region) {
        let Some(brush) = self.terrain else { return };
        let changes = brush.mend(editor.level(), grid, cells);
        let region = changes.iter().map(|(at, _)| (at.y, at.x..at.x + 1)).collect();
        let changes: FxHashMap<_, _> = changes.into_iter().collect();
        editor.paint(self.label, brush.art, &region, None, |_, at| changes.get(&at).copied());
    }

    /// Its objects, in world pixels.
    pub fn objects(&self, level: &Level) -> Vec<(LayerId, Object)> {
        let origin = self.grid.pixels(CellRect::spanning(self.corner, self.corner)).min();
        let placed = |object: &Object| objects::moved(object.clone(), origin, level.tile());
        self.carried.objects.iter().map(|(layer, object)| (*layer, placed(object))).collect()
    }
}
