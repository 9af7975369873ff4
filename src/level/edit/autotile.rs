//! Art that follows painted collision.

use glam::IVec2;

use super::cells::Run;
use super::fitting::{Around, Fitter, TerrainId};
use super::{Cell, LayerGrid, Region, ruling};
use crate::level::{Block, Content, Flips, LayerId, Level, PlacedLayer, Tile};

/// Which art is drawn for painted collision, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainBrush {
    pub terrain: TerrainId,
    pub art: LayerId,
}

impl TerrainBrush {
    /// The terrain that the level is already drawn with, or else its newest tileset's first, on its topmost art layer.
    pub fn suggest(level: &Level) -> Option<Self> {
        Self::best(level, |_, _| true)
    }

    /// Where a terrain that follows collision would harm nothing. Another editor's layer must hold terrain already.
    pub fn layer_for(level: &Level, terrain: TerrainId) -> Option<LayerId> {
        let suits = |placed: &PlacedLayer, has_terrain| {
            let is_free = ruling(placed).is_none() && (has_terrain || level.link.is_none());
            is_free && !Self { terrain, art: placed.layer.id }.collides(level)
        };
        Self::best(level, suits).map(|brush| brush.art)
    }

    /// Whether the solid rule makes any of its art collide, on top of the collision that it is drawn for.
    pub fn collides(self, level: &Level) -> bool {
        let (Some(placed), Some(set), Some(art)) =
            (level.placed_layer(self.art), self.terrain.set_in(&level.tilesets), self.terrain.art(level))
        else {
            return false;
        };
        let marked = set.marks.iter().filter(|(_, marks)| marks.mask(self.terrain.number) != 0).map(|(id, _)| id);
        let ids = marked.chain(art.blocks.values().chain(art.under.values()).flatten());
        let mut tiles = ids.filter_map(|&id| Tile::new(self.terrain.tileset, id, Flips::default()));
        !level.solid.is_empty() && tiles.any(|tile| Cell::Tile(tile).collides(level, &placed))
    }

    /// Whether it has no art for a block.
    pub fn lacks(self, level: &Level, block: Block) -> bool {
        let alone = Around { block, ..Around::default() };
        block != Block::Empty && Fitter::new(level).choices(self.terrain, alone).pick(IVec2::ZERO).is_none()
    }

    /// Among the layers that suit, which may depend on whether they hold any terrain.
    fn best(level: &Level, suits: impl Fn(&PlacedLayer, bool) -> bool) -> Option<Self> {
        /// Enough to tell a terrain layer, and quick on a huge one.
        const SAMPLE: usize = 4096;
        let (newest, _) = TerrainId::all(level).min_by_key(|(terrain, _)| std::cmp::Reverse(terrain.tileset))?;
        let mut fitter = Fitter::new(level);
        let mut best: Option<((bool, usize), Self)> = None;
        for placed in level.placed_layers() {
            let Content::Tiles(grid) = &placed.layer.content else { continue };
            let owners: Vec<_> = grid.iter().take(SAMPLE).filter_map(|(_, tile)| fitter.owner(tile, None)).collect();
            let terrain = owners.first().map_or(newest, |&(terrain, _)| terrain);
            let merit = (!placed.has_parallax(), owners.len());
            if best.is_none_or(|(most, _)| merit >= most) && suits(&placed, !owners.is_empty()) {
                best = Some((merit, Self { terrain, art: placed.layer.id }));
            }
        }
        best.map(|(_, brush)| brush)
    }

    /// Whether the level has its terrain and its layer.
    pub fn is_in(self, level: &Level) -> bool {
        self.terrain.art(level).is_some()
            && level.layer(self.art).is_some_and(|layer| matches!(layer.content, Content::Tiles(_)))
    }

    /// What gives the art that a cell would get, if all of `painted` were painted with what `cell_at` gives.
    pub fn preview<'a>(
        self,
        level: &'a Level,
        grid: LayerGrid,
        painted: &'a Region,
        cell_at: impl Fn(IVec2) -> Option<Cell> + 'a,
    ) -> impl FnMut(IVec2) -> Option<Tile> + 'a {
        let mut fitter = Fitter::new(level);
        let content = level.layer(grid.layer).map(|layer| &layer.content);
        move |at| {
            let content @ Content::Collision(blocks) = content? else { return None };
            let block_at = |at| match painted.contains(at).then(|| cell_at(at)?.for_content(content)).flatten() {
                Some(Cell::Block(block)) => block,
                _ => blocks.get(at),
            };
            fitter.choices(self.terrain, Around::of(at, grid.bounds, block_at)).pick(at)
        }
    }

    /// The art for collision that was just `painted`. Neighbours keep their own terrain, and other art is left alone.
    pub(super) fn follow(self, level: &Level, grid: LayerGrid, painted: &Region) -> Vec<Run> {
        let mut runs = Vec::new();
        self.refit(level, grid, &painted.grown(), painted, |at, cell| Run::push(&mut runs, self.art, at, cell));
        runs
    }

    /// The art that must change in `region` for each cell to fit its neighbours again, in its own terrain.
    pub fn mend(self, level: &Level, grid: LayerGrid, region: &Region) -> Vec<(IVec2, Cell)> {
        let mut changes = Vec::new();
        self.refit(level, grid, region, &Region::default(), |at, cell| changes.push((at, cell)));
        changes
    }

    /// Whether it can draw for a layer of collision.
    pub fn serves(self, level: &Level, grid: LayerGrid) -> bool {
        level.layer(grid.layer).is_some_and(|layer| matches!(layer.content, Content::Collision(_)))
            && level.placed_layer(self.art).is_some_and(|art| !art.locked && art.cell == grid.cell)
    }

    fn refit(
        self,
        level: &Level,
        grid: LayerGrid,
        region: &Region,
        painted: &Region,
        mut put: impl FnMut(IVec2, Cell),
    ) {
        let contents = [grid.layer, self.art].map(|id| level.layer(id).map(|layer| &layer.content));
        let [Some(Content::Collision(blocks)), Some(Content::Tiles(art))] = contents else { return };
        if !self.serves(level, grid) {
            return;
        }
        let mut fitter = Fitter::new(level);
        for (y, span) in region.spans_in(grid.bounds) {
            let rows = [y - 1, y, y + 1].map(|y| {
                let mut row = vec![Block::Empty; span.len() + 2];
                blocks.read_row(IVec2::new(span.start - 1, y), &mut row);
                row
            });
            let block_at = |at: IVec2| rows[(at.y - y + 1) as usize][(at.x - span.start + 1) as usize];
            let mut tiles = vec![Tile::EMPTY; span.len()];
            art.read_row(IVec2::new(span.start, y), &mut tiles);
            for (x, old) in span.clone().zip(tiles) {
                let at = IVec2::new(x, y);
                let is_painted = painted.contains(at);
                let theirs = fitter.owner(old, Some(self.terrain)).map(|(terrain, _)| terrain);
                let Some(terrain) = is_painted.then_some(self.terrain).or(theirs) else { continue };
                let choices = fitter.choices(terrain, Around::of(at, grid.bounds, block_at));
                match choices.pick(at) {
                    // It may be a variant that was put there by hand.
                    Some(_) if !is_painted && choices.contains(old) => {}
                    Some(tile) => put(at, Cell::Tile(tile)),
                    None if theirs.is_some() && is_painted => put(at, Cell::Empty),
                    None => {}
                }
            }
        }
    }
}
