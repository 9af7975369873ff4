use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, IVec2};

use super::known_faces::KnownFaces;
use super::merge::Run;
use super::overlaps::Layout;
use super::pieces::PieceIndex;
use super::rows::Rows;
use super::{Block, Material, Piece, Platform, Platforms, Trigger, Triggers};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Buckets, CellRect, Rect, cell_at, cell_rect, polygon};

/// What a level is to a body: whole cells and shaped pieces. Colliders, faces and seams are derived on demand, so an
/// edit costs what it touches, and a clone shares all that has not changed since.
#[derive(Clone, Debug)]
pub struct Terrain {
    tile: DVec2,
    cells: CellRect,
    rows: Rows,
    pieces: PieceIndex,
    merged_pieces: Arc<OnceLock<PieceIndex>>,
    known_faces: Arc<OnceLock<KnownFaces>>,
    /// Holds the cells and every piece there has been.
    extent: Rect,
    /// The farthest, in pixels, that a tile's shape has stuck out of its cell.
    overhang: f64,
    /// Any change to the terrain drops them.
    layers: Option<Arc<[TileLayer]>>,
    platforms: Arc<Platforms>,
    triggers: Arc<Triggers>,
    /// For a world.
    rooms: Option<Arc<Rooms>>,
}

#[derive(Debug)]
struct Rooms {
    areas: Vec<Rect>,
    /// Each as if it were alone, and where its shapes are.
    alone: OnceLock<(Vec<Terrain>, Buckets)>,
}

/// Those of a terrain's tiles that came from one layer, for an engine that merges each layer by itself.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// In the layer's own cells and pixels.
    pub tiles: Terrain,
    pub offset: DVec2,
}

impl Terrain {
    /// An empty terrain. Everything outside `cells` stays empty, except for pieces.
    pub fn new(tile: DVec2, cells: CellRect) -> Self {
        Self {
            tile,
            cells,
            rows: Rows::new(cells),
            pieces: PieceIndex::new(tile, cells),
            merged_pieces: Arc::default(),
            known_faces: Arc::default(),
            extent: cells.pixels(tile),
            overhang: 0.0,
            layers: None,
            platforms: Arc::default(),
            triggers: Arc::default(),
            rooms: None,
        }
    }

    /// From rows of the symbols of [`Block`]s. Anything else is empty.
    pub fn from_rows(tile: DVec2, rows: &[impl AsRef<str>]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut terrain = Self::new(tile, CellRect::new(IVec2::ZERO, IVec2::new(width as i32, rows.len() as i32)));
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.as_ref().chars()) {
                let cell = IVec2::new(x, y);
                let block = Block::from_symbol(symbol).unwrap_or_default();
                match block.material() {
                    Some(material) if block.fills_cell() => terrain.fill(cell, material),
                    Some(material) => {
                        let corners: Vec<_> = block.outline(tile).map(|it| it + cell_rect(cell, tile).min()).collect();
                        terrain.add_to_cell(cell, Piece::convex(&corners, material));
                    }
                    None => {}
                }
            }
        }
        terrain
    }

    pub fn without_pieces(&self) -> Self {
        Self {
            rows: self.rows.clone(),
            rooms: self
                .rooms
                .as_ref()
                .map(|rooms| Arc::new(Rooms { areas: rooms.areas.clone(), alone: OnceLock::new() })),
            platforms: self.platforms.clone(),
            triggers: self.triggers.clone(),
            ..Self::new(self.tile, self.cells)
        }
    }

    /// They are no part of its faces, colliders or bounds.
    #[inline]
    pub fn platforms(&self) -> &Arc<Platforms> {
        &self.platforms
    }

    pub fn set_platforms(&mut self, platforms: Vec<Platform>) {
        self.platforms = Arc::new(Platforms::new(platforms, self.tile));
    }

    /// The same with other platforms.
    pub fn with_platforms(&self, platforms: Arc<Platforms>) -> Self {
        Self { platforms, ..self.clone() }
    }

    #[inline]
    pub fn triggers(&self) -> &Triggers {
        &self.triggers
    }

    pub fn set_triggers(&mut self, triggers: Vec<Trigger>) {
        self.triggers = Arc::new(Triggers::new(triggers, self.tile));
    }

    #[inline]
    pub fn tile(&self) -> DVec2 {
        self.tile
    }

    #[inline]
    pub fn cells(&self) -> CellRect {
        self.cells
    }

    /// Holds the cells and all pieces.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.extent
    }

    /// The [`Material::flag`] bits of each cell of row `y`, from `cells().min.x`. Empty outside the terrain.
    #[inline]
    pub fn row(&self, y: i32) -> &[u8] {
        self.rows.flags(y)
    }

    /// The [`Material::flag`] bits of a cell.
    #[inline]
    pub fn flags(&self, cell: IVec2) -> u8 {
        self.row(cell.y).get(cell.x.wrapping_sub(self.cells.min.x) as usize).copied().unwrap_or(0)
    }

    /// Whether the whole cell is of this material.
    #[inline]
    pub fn is(&self, cell: IVec2, material: Material) -> bool {
        self.flags(cell) & material.flag() != 0
    }

    #[inline]
    pub fn has_pieces(&self) -> bool {
        !self.pieces.is_empty()
    }

    /// Whether there is nothing to collide with.
    pub fn is_empty(&self) -> bool {
        let mut empty = (self.cells.min.y..self.cells.max.y)
            .all(|y| self.row(y).iter().all(|&f| Material::collider_in(f).is_none()));
        self.pieces_in(self.extent, |piece| empty &= !piece.material.collides());
        empty && self.platforms.is_empty()
    }

    /// The flags of row `y` for writing, which is the fast way to fill many cells.
    pub fn row_mut(&mut self, y: i32) -> &mut [u8] {
        self.flags_mut(y, self.cells.min.x..self.cells.max.x)
    }

    /// The same for some of its columns, which must be the terrain's own.
    pub fn flags_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [u8] {
        self.forget_derived();
        if Arc::get_mut(&mut self.merged_pieces).is_none_or(|merged| merged.get().is_some()) {
            // Merged pieces give way to whole cells.
            let span = CellRect { min: IVec2::new(columns.start, y), max: IVec2::new(columns.end, y + 1) };
            if self.pieces.overlapping(span.pixels(self.tile)).next().is_some() {
                self.merged_pieces = Arc::default();
            }
        }
        let columns = (columns.start - self.cells.min.x) as usize..(columns.end - self.cells.min.x) as usize;
        self.rows.flags_mut(y).get_mut(columns).unwrap_or_default()
    }

    /// Makes a whole cell this material, as well as whatever it is already.
    pub fn fill(&mut self, cell: IVec2, material: Material) {
        if self.cells.contains(cell) {
            self.flags_mut(cell.y, cell.x..cell.x + 1)[0] |= material.flag();
        }
    }

    /// Adds part of the shape of the tile in `cell`. A piece that is exactly the cell becomes a whole cell.
    pub fn add_to_cell(&mut self, cell: IVec2, piece: Piece) {
        let own = cell_rect(cell, self.tile);
        let bounds = piece.bounds();
        if piece.collider.polygon.is_none() && bounds == own && self.cells.contains(cell) {
            return self.fill(cell, piece.material);
        }
        self.overhang = self.overhang.max((own.min() - bounds.min()).max(bounds.max() - own.max()).max_element());
        self.add(Piece { cell: Some(cell), ..piece });
    }

    /// Adds part of a free shape.
    pub fn add(&mut self, piece: Piece) {
        self.extent = self.extent.union(&piece.bounds());
        self.pieces_mut().insert(piece);
    }

    /// Empties the cells and removes their tiles' shapes. Free shapes stay.
    pub fn clear(&mut self, cells: CellRect) {
        let inside = cells.intersection(&self.cells);
        if !inside.is_empty() {
            (inside.min.y..inside.max.y).for_each(|y| self.flags_mut(y, inside.min.x..inside.max.x).fill(0));
        }
        let area = cells.pixels(self.tile).grown(self.overhang + TOUCH);
        let owned = |piece: &Piece| piece.cell.is_some_and(|cell| cells.contains(cell));
        let mut any = false;
        self.pieces_in(area, |piece| any |= owned(piece));
        if any {
            self.pieces_mut().remove(area, owned);
        }
    }

    fn pieces_mut(&mut self) -> &mut PieceIndex {
        self.merged_pieces = Arc::default();
        self.forget_derived();
        &mut self.pieces
    }

    fn forget_derived(&mut self) {
        self.layers = None;
        if let Some(areas) = self.rooms.as_ref().map(|rooms| rooms.areas.clone()) {
            self.set_rooms(areas);
        }
        if Arc::get_mut(&mut self.known_faces).is_none_or(|known| known.get().is_some()) {
            self.known_faces = Arc::default();
        }
    }

    #[inline]
    pub(super) fn known_faces(&self) -> &OnceLock<KnownFaces> {
        &self.known_faces
    }

    #[inline]
    pub(super) fn known_merged_pieces(&self) -> &OnceLock<PieceIndex> {
        &self.merged_pieces
    }

    #[inline]
    pub(super) fn runs(&self, y: i32) -> &[Run] {
        self.rows.runs(y)
    }

    #[inline]
    pub(super) fn piece_index(&self) -> &PieceIndex {
        &self.pieces
    }

    /// Visits once each piece whose bounds touch `area`, ladders and hazards too.
    #[inline]
    pub fn pieces_in<'a>(&'a self, area: Rect, visit: impl FnMut(&'a Piece)) {
        self.pieces.visit(area, visit);
    }

    /// Visits the shapes of the tiles in these cells, each with its cell.
    pub fn pieces_of(&self, cells: CellRect, mut visit: impl FnMut(IVec2, &Piece)) {
        self.pieces_in(cells.pixels(self.tile).grown(self.overhang + TOUCH), |piece| {
            piece.cell.filter(|&cell| cells.contains(cell)).into_iter().for_each(|cell| visit(cell, piece));
        });
    }

    /// The farthest, in pixels, that a tile's shape sticks out of its cell.
    pub fn overhang(&self) -> f64 {
        self.overhang
    }

    /// `None` where its tiles are one layer, at its own origin.
    pub fn layers(&self) -> Option<&[TileLayer]> {
        self.layers.as_deref()
    }

    /// Says which layers its tiles came from. Together they must hold them all.
    pub fn set_layers(&mut self, layers: Vec<TileLayer>) {
        let is_whole = |layer: &TileLayer| layer.offset == DVec2::ZERO && layer.tiles.tile == self.tile;
        self.layers = (layers.len() > 1 || !layers.iter().all(is_whole)).then(|| layers.into());
    }

    pub(super) fn set_rooms(&mut self, areas: Vec<Rect>) {
        self.rooms = (areas.len() > 1).then(|| Arc::new(Rooms { areas, alone: OnceLock::new() }));
    }

    #[inline]
    pub fn has_rooms(&self) -> bool {
        self.rooms.is_some()
    }

    /// Whether a point is in one of its cells, and in a world also in one of its rooms.
    pub fn holds(&self, point: DVec2) -> bool {
        let cell = cell_at(point, self.tile);
        let is_in_room = || self.rooms_in(Rect::new(point, DVec2::ZERO)).any(|room| room.cells.contains(cell));
        self.cells.contains(cell) && (!self.has_rooms() || is_in_room())
    }

    /// The same with no seams between its rooms.
    pub fn as_one_room(&self) -> Self {
        Self { rooms: None, layers: self.layers.clone().filter(|_| !self.has_rooms()), ..self.clone() }
    }

    /// Those of a world that touch `area`, in its order and each as if it were alone.
    #[inline]
    pub fn rooms_in(&self, area: Rect) -> impl Iterator<Item = &Self> {
        self.rooms.iter().flat_map(move |rooms| {
            let (alone, index) = rooms.alone.get_or_init(|| self.cut_into(&rooms.areas));
            let mut near: Vec<_> = index.touching(area).collect();
            near.sort_unstable();
            near.into_iter().map(|room| &alone[room])
        })
    }

    /// The terrain's own cells that `area` covers.
    #[inline]
    pub fn cells_in(&self, area: Rect) -> CellRect {
        CellRect::covering(area, self.tile).intersection(&self.cells)
    }

    /// Whether the point is inside a solid cell or piece.
    pub fn solid_at(&self, point: DVec2) -> bool {
        let holds = |piece: &Piece| {
            piece.bounds().contains(point)
                && piece.fills()
                && piece.collider.with_points(|points| polygon::contains(points, point))
        };
        self.is(cell_at(point, self.tile), Material::Solid)
            || self.pieces.listed_at(point).iter().any(|listed| holds(&listed.piece))
    }

    /// Whether `area` shares area with a cell, or with the bounds of a piece, of this material.
    pub fn overlaps(&self, area: Rect, material: Material) -> bool {
        let inner = area.grown(-TOUCH);
        let mut found = self.cells_in(inner).cells().any(|cell| self.is(cell, material));
        self.pieces_in(area, |piece| found |= piece.material == material && piece.bounds().overlaps(&inner));
        found
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { tile: self.tile, cells: self.cells }
    }
}
