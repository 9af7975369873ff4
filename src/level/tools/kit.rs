//! What every tool shares: which is in hand, its layer and stamp, the selection and the gesture under way.

use glam::{DVec2, IVec2};

use super::aim::Aim;
use super::floating::Floating;
use super::{Gesture, Outline, Pointer, Tool};
use crate::level::edit::{
    Carried, Cell, Editor, LayerGrid, Region, Span, Stamp, TerrainBrush, TerrainId, is_open, objects, ruling,
};
use crate::level::{Block, Content, Flips, LayerId, Level, Object, Tile};

/// What the place tool puts down.
#[derive(Clone, Debug, PartialEq)]
pub enum Placing {
    /// An index into [`objects::new_sprites`].
    Sprite(usize),
    Entity(String),
    Platform,
}

/// The current tool, what it paints with and what is selected, for one level.
#[derive(Debug)]
pub struct Tools {
    tool: Tool,
    layer: LayerId,
    pub stamp: Stamp,
    /// Cells along each side of the eraser, and of the brush while its stamp is one cell.
    pub size: i32,
    /// Paints one of the stamp's cells at random instead of the whole stamp.
    pub random: bool,
    /// The art that follows collision. It is `None` while what was chosen is not in the level.
    terrain: Option<TerrainBrush>,
    /// What was chosen, and for which layer.
    terrain_aim: Option<(Aim, LayerId)>,
    /// The terrain that is painted straight on an art layer, in place of the stamp.
    ink: Option<TerrainId>,
    ink_aim: Option<Aim>,
    /// What goes down along with the stamp.
    pub carried: Option<Carried>,
    pub span: Span,
    /// Whether the tiles are shown in a window of their own.
    pub has_large_palette: bool,
    pub snap: bool,
    pub placing: Placing,
    pub selected_cells: Region,
    pub(super) floating: Option<Floating>,
    pub selected_objects: Vec<u64>,
    pub outline: Option<Outline>,
    pub measured: Option<(DVec2, DVec2)>,
    /// The point whose tiles are being asked about.
    pub identified: Option<DVec2>,
    pub(super) gesture: Gesture,
    /// Whether the pointer has gone far enough since the press to mean a drag.
    pub(super) dragged: bool,
    /// The layers of cells that were used before, each with its stamp, latest last.
    earlier: Vec<(LayerId, Stamp)>,
    /// The layer that was current until it went from the level, and the one that stands in for it.
    lost_layer: Option<(LayerId, LayerId)>,
    /// The names of the tilesets that the stamps are numbered by.
    tilesets: Vec<String>,
    pub(super) last_painted: Option<IVec2>,
    pub(super) seed: u64,
}

impl Tools {
    pub const LARGEST_SIZE: i32 = 32;

    /// The brush, on solid collision.
    pub fn new(level: &Level) -> Self {
        let mut tools = Self {
            tool: Tool::Brush,
            layer: 0,
            stamp: Stamp::single(Cell::Block(Block::Solid)),
            size: 1,
            random: false,
            terrain: None,
            terrain_aim: None,
            ink: None,
            ink_aim: None,
            carried: None,
            span: Span::Layer,
            has_large_palette: false,
            lost_layer: None,
            tilesets: Vec::new(),
            snap: true,
            placing: Placing::Sprite(0),
            selected_cells: Region::default(),
            floating: None,
            selected_objects: Vec::new(),
            outline: None,
            measured: None,
            identified: None,
            gesture: Gesture::Idle,
            dragged: false,
            earlier: Vec::new(),
            last_painted: None,
            seed: 0,
        };
        tools.choose_layer_for(level, Cell::Block(Block::Solid));
        // Collision painted over another editor's map leaves its art alone until the user says otherwise.
        let terrain = TerrainBrush::suggest(level).filter(|brush| level.link.is_none() && !brush.collides(level));
        tools.choose_terrain(level, terrain);
        tools.forget_missing(level);
        tools
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn layer(&self) -> LayerId {
        self.layer
    }

    pub fn terrain(&self) -> Option<TerrainBrush> {
        self.terrain
    }

    /// The terrain that was chosen to follow collision, if only its layer is missing.
    pub fn stranded_terrain(&self, level: &Level) -> Option<TerrainId> {
        self.terrain_aim.clone().filter(|_| self.terrain.is_none())?.0.find(level)
    }

    /// The terrain that is painted in place of the stamp, while the current layer holds art.
    pub fn ink(&self, level: &Level) -> Option<TerrainId> {
        self.ink.filter(|_| level.layer(self.layer).is_some_and(|layer| matches!(layer.content, Content::Tiles(_))))
    }

    /// Has this art follow collision from now on, even under a stamp that came with its own.
    pub fn choose_terrain(&mut self, level: &Level, terrain: Option<TerrainBrush>) {
        self.terrain = terrain.filter(|brush| brush.is_in(level));
        self.terrain_aim = terrain.and_then(|brush| Some((Aim::at(level, brush.terrain)?, brush.art)));
        self.carried.take_if(|carried| carried.span == Span::Layer);
    }

    /// Paints this straight on an art layer from now on.
    pub fn choose_ink(&mut self, level: &Level, terrain: TerrainId) {
        self.choose_layer_for(level, Cell::Tile(Tile::EMPTY));
        self.carried = None;
        self.ink = Some(terrain);
        self.ink_aim = Aim::at(level, terrain);
        if !self.tool.paints() {
            self.choose_tool(level, Tool::Brush);
        }
    }

    pub fn gesture(&self) -> &Gesture {
        &self.gesture
    }

    pub fn is_idle(&self) -> bool {
        self.gesture == Gesture::Idle
    }

    /// Takes up a tool, going back to the last layer of cells if it needs one.
    pub fn choose_tool(&mut self, level: &Level, tool: Tool) {
        if tool.uses_cells() && LayerGrid::of(level, self.layer).is_none() {
            self.choose_layer_for(level, Cell::Empty);
        }
        if !matches!(tool, Tool::Move | Tool::Place) {
            self.selected_objects.clear();
        }
        self.tool = tool;
        self.gesture = Gesture::Idle;
        self.outline = None;
        self.measured = None;
    }

    /// Goes to a layer, with a tool and a stamp that suit it.
    pub fn choose_layer(&mut self, level: &Level, id: LayerId) {
        let Some(layer) = level.layer(id).filter(|_| id != self.layer) else { return };
        if LayerGrid::of(level, self.layer).is_some() {
            self.earlier.retain(|(earlier, _)| *earlier != self.layer);
            self.earlier.push((self.layer, self.stamp.clone()));
        }
        self.layer = id;
        self.carried = None;
        self.gesture = Gesture::Idle;
        self.last_painted = None;
        let suits = |stamp: &&Stamp| stamp.filled().next().is_some_and(|c| c.for_content(&layer.content) == Some(c));
        let known = self.earlier.iter().rev().map(|(_, stamp)| stamp).find(suits).cloned();
        let first = match &layer.content {
            Content::Collision(_) => Cell::Block(Block::Solid),
            Content::Values { legend, .. } => Cell::Value(legend.first().map_or(1, |entry| entry.value)),
            Content::Tiles(_) if level.tilesets.is_empty() => Cell::Empty,
            Content::Tiles(_) => Tile::new(0, 0, Flips::default()).map_or(Cell::Empty, Cell::Tile),
            Content::Objects(_) if self.tool.uses_cells() => return self.choose_tool(level, Tool::Move),
            _ => return,
        };
        self.stamp = known.unwrap_or_else(|| Stamp::single(first));
        if matches!(self.tool, Tool::Move | Tool::Place | Tool::Polygon) {
            self.choose_tool(level, Tool::Brush);
        }
    }

    /// Goes to a layer that holds cells like this one: the current, else the last used, else the topmost.
    pub fn choose_layer_for(&mut self, level: &Level, cell: Cell) {
        let used = self.earlier.iter().map(|(id, _)| *id).chain([self.layer]);
        let mut all = level.placed_layers().into_iter().map(|placed| placed.layer.id).chain(used);
        let holds = |id: &LayerId| level.layer(*id).is_some_and(|layer| cell.for_content(&layer.content) == Some(cell));
        if let Some(id) = all.rfind(holds) {
            self.choose_layer(level, id);
        }
    }

    /// Paints with this from now on.
    pub fn choose_stamp(&mut self, level: &Level, stamp: Stamp) {
        if let Some(cell) = stamp.filled().next()
            && level.layer(self.layer).is_none_or(|layer| cell.for_content(&layer.content).is_none())
        {
            self.choose_layer_for(level, cell);
        }
        if matches!(stamp.filled().next(), Some(Cell::Tile(_))) || self.ink(level).is_some() {
            self.ink = None;
            self.ink_aim = None;
        }
        self.stamp = stamp;
        self.carried = None;
        if !self.tool.paints() {
            self.choose_tool(level, Tool::Brush);
        }
    }

    /// Paints with one cell, on a layer that holds exactly its like.
    pub fn paint_with(&mut self, level: &Level, cell: Cell) {
        self.choose_layer_for(level, cell);
        self.choose_stamp(level, Stamp::single(cell));
    }

    /// Lets go of whatever an edit, an undo or a reload has taken out of the level, and takes up what it has brought back.
    pub fn forget_missing(&mut self, level: &Level) {
        self.follow_tilesets(level);
        if let Some((lost, stand_in)) = self.lost_layer.take_if(|(lost, _)| level.layer(*lost).is_some())
            && stand_in == self.layer
        {
            self.choose_layer(level, lost);
        }
        if level.layer(self.layer).is_none() {
            let lost = self.layer;
            self.choose_layer_for(level, Cell::Empty);
            self.lost_layer = Some((lost, self.layer));
        }
        self.selected_objects.retain(|&id| level.objects().any(|(.., object)| object.id == id));
        let aimed = self
            .terrain_aim
            .as_mut()
            .and_then(|(aim, art)| Some(TerrainBrush { terrain: aim.find(level)?, art: *art }));
        self.terrain = aimed.filter(|brush| brush.is_in(level));
        self.ink = self.ink_aim.as_mut().and_then(|aim| aim.find(level));
        if self.outline.is_some_and(|outline| outline.target.polygons(level).is_empty()) {
            self.outline = None;
        }
    }

    /// Keeps each stamp's tiles in their own tilesets when one before them comes or goes.
    fn follow_tilesets(&mut self, level: &Level) {
        let names = || level.tilesets.iter().map(|tileset| &tileset.name);
        if self.tilesets.iter().eq(names()) {
            return;
        }
        let old = std::mem::replace(&mut self.tilesets, names().cloned().collect());
        let stamps = self.earlier.iter_mut().map(|(_, stamp)| stamp).chain([&mut self.stamp]);
        for tile in stamps.flat_map(Stamp::tiles_mut).chain(self.carried.iter_mut().flat_map(Carried::tiles_mut)) {
            let Some(name) = old.get(tile.tileset()).filter(|&name| self.tilesets.get(tile.tileset()) != Some(name))
            else {
                continue;
            };
            // A tile whose tileset has gone is given the last number, which no level has, and so paints nothing.
            let index = self.tilesets.iter().position(|other| other == name).unwrap_or(Tile::MOST_TILESETS - 1);
            *tile = Tile::new(index, tile.id(), tile.flips()).unwrap_or(*tile);
        }
    }

    /// What goes with a region of the current layer when it is moved or copied.
    pub fn carried_by(&self, level: &Level, region: &Region) -> Option<Carried> {
        Carried::capture(level, LayerGrid::of(level, self.layer)?, region, self.span, self.terrain)
    }

    /// Why the current tool can do nothing here, if that is so.
    pub fn obstacle(&self, level: &Level) -> Option<String> {
        if !self.tool.uses_cells() {
            return None;
        }
        if let Some(source) = level.placed_layer(self.layer).and_then(|placed| level.layer(ruling(&placed)?)) {
            return Some(format!("LDtk's rules draw this layer. Paint on {}.", source.name));
        }
        let Some(placed) = level.placed_layer(self.layer).filter(|_| LayerGrid::of(level, self.layer).is_some()) else {
            return Some("Choose a collision or art layer to paint on.".to_owned());
        };
        let state = if placed.locked { "locked" } else { "hidden" };
        (!is_open(level, &placed)).then(|| format!("The layer {} is {state}.", placed.layer.name))
    }

    /// The current layer's cells, if they can be edited.
    pub fn grid(&self, level: &Level) -> Option<LayerGrid> {
        level.placed_layer(self.layer).filter(|placed| is_open(level, placed))?;
        LayerGrid::of(level, self.layer)
    }

    /// The top-left tile of the stamp, if it is art.
    pub fn picked_tile(&self, level: &Level) -> Option<Tile> {
        let Cell::Tile(tile) = self.stamp.get(IVec2::ZERO) else { return None };
        (tile.tileset() < level.tilesets.len()).then_some(tile)
    }

    /// The one selected object, in world pixels.
    pub fn only_object(&self, level: &Level) -> Option<Object> {
        let &[id] = self.selected_objects.as_slice() else { return None };
        objects::in_world(level, id)
    }

    pub fn has_selection(&self) -> bool {
        !self.selected_cells.is_empty() || !self.selected_objects.is_empty() || self.outline.is_some()
    }

    pub fn select_nothing(&mut self) {
        self.selected_cells = Region::default();
        self.floating = None;
        self.selected_objects.clear();
        self.outline = None;
    }

    /// Ends a drag whose release went elsewhere, such as to another tab, keeping what it has done so far.
    pub fn let_go(&mut self) {
        if !matches!(self.gesture, Gesture::Polygon { .. }) {
            self.gesture = Gesture::Idle;
        }
    }

    /// Escape: takes back the gesture under way, or else selects nothing.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.gesture) == Gesture::Idle {
            self.select_nothing();
        } else {
            editor.cancel();
        }
        self.measured = None;
    }

    /// The nearest quarter of a tile if that is within reach, or else the nearest pixel.
    pub fn snapped(&self, level: &Level, pointer: Pointer) -> DVec2 {
        if self.snap == pointer.command {
            return (pointer.world * 100.0).round() / 100.0;
        }
        let on_grid = nearest_multiple(pointer.world, level.tile() / 4.0);
        DVec2::select(
            (on_grid - pointer.world).abs().cmple(DVec2::splat(pointer.reach)),
            on_grid,
            pointer.world.round(),
        )
    }
}

pub(super) fn nearest_multiple(value: DVec2, step: DVec2) -> DVec2 {
    (value / step).round() * step
}
