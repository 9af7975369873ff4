use std::sync::Arc;

use glam::IVec2;

use super::baked::Baked;
use super::cells::Run;
use super::history::{Change, History, Step};
use super::region::row_block;
use super::{Cell, LayerGrid, Region, TerrainBrush};
use crate::collision::Terrain;
use crate::geometry::CellRect;
use crate::level::bake::{bake, furnish, rebake};
use crate::level::redraw::{self, Redrawn};
use crate::level::sharing::{Sharing, share_shapes};
use crate::level::{Content, Layer, LayerId, Level, Object};

/// A level, its terrain and its history. Edits with the same label make one undo step until [`Editor::finish`].
#[derive(Debug)]
pub struct Editor {
    level: Level,
    terrain: Baked,
    history: History,
    revision: u64,
    structure: u64,
}

impl Editor {
    pub fn new(level: Level) -> Self {
        let terrain = Baked::new(bake(&level));
        Self { level, terrain, history: History::default(), revision: 0, structure: 0 }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Always up to date with the level, so after a large change to a huge one it may have to wait.
    pub fn terrain(&self) -> &Arc<Terrain> {
        self.terrain.of(&self.level)
    }

    /// For drawing. It never waits, and is out of date while the editor [is baking](Self::is_baking).
    pub fn shown_terrain(&self) -> &Arc<Terrain> {
        self.terrain.latest()
    }

    pub fn is_baking(&self) -> bool {
        self.terrain.is_behind()
    }

    /// Takes in a terrain that has been baked meanwhile.
    pub fn catch_up(&mut self) {
        self.terrain.catch_up(&self.level);
    }

    /// Goes up with every change, undo included.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Names the level as it is now. Undoing back to here gives the same name.
    pub fn state(&self) -> u64 {
        self.history.done.last().map_or(0, |step| step.state)
    }

    /// Whether the level has come through this state, which has not been undone.
    pub fn has_passed(&self, state: u64) -> bool {
        state == 0 || self.history.done.iter().any(|step| step.state == state)
    }

    /// Goes up with every change other than to cells.
    pub fn structure(&self) -> u64 {
        self.structure
    }

    /// Makes any change. One that changes nothing is not recorded.
    pub fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut Level) -> R) -> R {
        let mut level = self.level.clone();
        let result = change(&mut level);
        if level != self.level {
            share_shapes(&self.level, &mut level, Sharing::Points);
            redraw::follow(&self.level, &mut level);
            let undo = self.apply(Change::Whole(Box::new(level)));
            self.history.record(label, undo);
        }
        result
    }

    /// Takes another level whole, with its terrain, which can then be baked on another thread.
    pub fn replace(&mut self, label: &str, level: Level, terrain: Terrain) {
        if level != self.level {
            let undo = self.swap_for(Box::new(level), Some(terrain));
            self.history.record(label, undo);
        }
    }

    /// Sets each cell of `region` that is inside the level to what `value` gives for it, if anything. It costs what
    /// it touches. On a collision layer the art follows, given a `terrain`.
    pub fn paint(
        &mut self,
        label: &str,
        layer: LayerId,
        region: &Region,
        terrain: Option<TerrainBrush>,
        mut value: impl FnMut(&Level, IVec2) -> Option<Cell>,
    ) {
        let Some(grid) = LayerGrid::of(&self.level, layer) else { return };
        let mut runs = Vec::new();
        for at in region.cells_in(grid.bounds) {
            if let Some(cell) = value(&self.level, at) {
                Run::push(&mut runs, layer, at, cell);
            }
        }
        let following = terrain.map(|brush| (brush, runs.iter().map(|run| (run.y, run.span.clone())).collect()));
        self.write(label, runs);
        if let Some((brush, painted)) = following {
            self.write(label, brush.follow(&self.level, grid, &painted));
        }
    }

    /// Also has LDtk's rules draw again whatever they draw from these cells.
    fn write(&mut self, label: &str, runs: Vec<Run>) {
        let is_watched = runs.first().is_some_and(|run| redraw::is_watched(&self.level, run.layer));
        let before = is_watched.then(|| self.level.clone());
        self.write_cells(label, runs);
        let Some(before) = before else { return };
        let mut after = self.level.clone();
        match redraw::follow(&before, &mut after) {
            Redrawn::Cells(cells) => {
                let mut runs = Vec::new();
                for (layer, at, tile) in cells {
                    Run::push(&mut runs, layer, at, if tile.is_empty() { Cell::Empty } else { Cell::Tile(tile) });
                }
                self.write_cells(label, runs);
            }
            Redrawn::Layers => {
                let undo = self.apply(Change::Whole(Box::new(after)));
                self.history.record(label, undo);
            }
        }
    }

    fn write_cells(&mut self, label: &str, runs: Vec<Run>) {
        match self.apply(Change::Cells(runs)) {
            Change::Cells(undo) if undo.is_empty() => {}
            undo => self.history.record(label, undo),
        }
    }

    /// Whether more edits may yet be added to the latest step.
    pub fn is_mid_step(&self) -> bool {
        self.history.is_open()
    }

    /// Ends the step that edits are being added to.
    pub fn finish(&mut self) {
        self.history.close();
    }

    /// Takes back every edit since the step began.
    pub fn cancel(&mut self) {
        if let Some(step) = self.history.take_open() {
            self.reverse(step);
        }
    }

    pub fn undo(&mut self) {
        self.finish();
        if let Some(step) = self.history.done.pop() {
            let step = self.reverse(step);
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.history.undone.pop() {
            let step = self.reverse(step);
            self.history.done.push(step);
        }
    }

    /// How many steps can be undone, and how many there are with those that can be redone.
    pub fn position(&self) -> (usize, usize) {
        (self.history.done.len(), self.history.done.len() + self.history.undone.len())
    }

    /// The label of a step, counting from the oldest.
    pub fn label(&self, step: usize) -> Option<&str> {
        self.history.done.iter().chain(self.history.undone.iter().rev()).nth(step).map(|step| step.label.as_str())
    }

    /// Undoes or redoes until `steps` are done.
    pub fn go_to(&mut self, steps: usize) {
        let (done, all) = self.position();
        (steps..done).for_each(|_| self.undo());
        (done..steps.min(all)).for_each(|_| self.redo());
    }

    fn reverse(&mut self, step: Step) -> Step {
        Step { changes: step.changes.into_iter().rev().map(|change| self.apply(change)).collect(), ..step }
    }

    /// Returns the change that undoes it.
    fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Cells(runs) => {
                let mut undo = Vec::new();
                runs.iter().rev().for_each(|run| run.write(&mut self.level, &mut undo));
                self.rebake_under(&undo);
                Change::Cells(undo)
            }
            Change::Whole(other) => self.swap_for(other, None),
        }
    }

    fn swap_for(&mut self, mut other: Box<Level>, baked: Option<Terrain>) -> Change {
        std::mem::swap(&mut self.level, &mut other);
        match baked {
            _ if collides_alike(&self.level, &other) => self.terrain.amend(|old| {
                let mut new = Terrain::clone(old);
                furnish(&self.level, &mut new);
                if new.platforms() != old.platforms() || new.triggers().list() != old.triggers().list() {
                    *old = Arc::new(new);
                }
            }),
            Some(terrain) => self.terrain = Baked::new(terrain),
            None => self.terrain.bake_again(&self.level),
        }
        self.structure += 1;
        self.revision += 1;
        Change::Whole(other)
    }

    fn rebake_under(&mut self, runs: &[Run]) {
        let mut cells = CellRect::default();
        for runs in runs.chunk_by(|a, b| a.layer == b.layer) {
            let Some(grid) = LayerGrid::of(&self.level, runs[0].layer) else { continue };
            let own = runs.iter().fold(CellRect::default(), |all, run| all.union(&row_block(run.y, run.span.clone())));
            cells = cells.union(&CellRect::covering(grid.pixels(own), self.level.tile()));
        }
        if !cells.is_empty() {
            self.terrain.amend(|terrain| rebake(&self.level, Arc::make_mut(terrain), cells));
            self.revision += 1;
        }
    }
}

/// Whether two levels are sure to bake to the same terrain, so that moving a sprite in a huge level stays quick.
fn collides_alike(a: &Level, b: &Level) -> bool {
    let has_rule = a.solid != Default::default();
    let may_collide =
        |object: &&Object| object.sprite.is_none() && object.route.is_none() && (has_rule || object.material.is_some());
    let same_layer = |a: &Layer, b: &Layer| {
        let same_content = match (&a.content, &b.content) {
            (Content::Objects(a), Content::Objects(b)) => a.iter().filter(may_collide).eq(b.iter().filter(may_collide)),
            (Content::Group(a), Content::Group(b)) => a.len() == b.len(),
            (a, b) => a == b,
        };
        let same_to_rule =
            !has_rule || (&a.name, &a.kind, &a.properties, a.parallax) == (&b.name, &b.kind, &b.properties, b.parallax);
        same_content && same_to_rule && (a.offset, a.grid_size) == (b.offset, b.grid_size)
    };
    let ours = a.placed_layers();
    let theirs = b.placed_layers();
    (a.tile_size, a.bounds, &a.solid, &a.tilesets) == (b.tile_size, b.bounds, &b.solid, &b.tilesets)
        && ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(|(a, b)| same_layer(a.layer, b.layer))
}
