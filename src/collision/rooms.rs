//! The levels of a world in one terrain. Its surface is that of them all, but each keeps colliders of its own.

use glam::DVec2;

use super::terrain::TileLayer;
use super::{Material, Piece, Terrain};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Buckets, CellRect, Rect, cell_at, cell_rect};

impl Terrain {
    /// Each room is moved to its place. `cells` must hold them all.
    pub fn of_rooms(tile: DVec2, cells: CellRect, rooms: &[(&Self, DVec2)]) -> Self {
        let mut whole = Self::new(tile, cells);
        rooms.iter().for_each(|&(room, place)| whole.add_room(room, place));
        whole.set_rooms(rooms.iter().map(|(room, place)| room.cells().pixels(room.tile()).moved(*place)).collect());
        let layers = |&(room, place): &(&Self, DVec2)| match room.layers() {
            Some(layers) => layers.iter().map(|it| TileLayer { offset: it.offset + place, ..it.clone() }).collect(),
            None => vec![TileLayer { tiles: room.clone(), offset: place }],
        };
        whole.set_layers(rooms.iter().flat_map(layers).collect());
        whole
    }

    /// Whether a room's cells would be whole cells of a terrain with such tiles.
    pub fn lines_up(&self, tile: DVec2, place: DVec2) -> bool {
        self.tile() == tile && (place / tile).fract() == DVec2::ZERO
    }

    /// A cell or a piece goes to the first room that holds its middle, or else to the nearest.
    pub(super) fn cut_into(&self, areas: &[Rect]) -> (Vec<Self>, Buckets) {
        let index = Buckets::new(areas.to_vec(), self.tile());
        let mut rooms: Vec<_> =
            areas.iter().map(|area| Self::new(self.tile(), self.cells_in(area.grown(-TOUCH)))).collect();
        for (number, room) in rooms.iter_mut().enumerate() {
            let CellRect { min, max } = room.cells();
            let columns = (min.x - self.cells().min.x) as usize..(max.x - self.cells().min.x) as usize;
            for y in (min.y..max.y).filter(|_| min.x < max.x) {
                room.row_mut(y).copy_from_slice(&self.row(y)[columns.clone()]);
            }
            for earlier in index.touching(areas[number].grown(-TOUCH)).filter(|&other| other < number) {
                room.clear(self.cells_in(areas[earlier].grown(-TOUCH)));
            }
        }
        self.pieces_in(self.bounds(), |piece| {
            let middle = piece.bounds().centre();
            let distance = |&room: &usize| areas[room].nearest_to(middle).distance(middle);
            let nearest = || (0..areas.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            rooms[index.at(middle).min().or_else(nearest).unwrap_or(0)].add(piece.clone());
        });
        let index = Buckets::new(rooms.iter().map(Self::bounds).collect(), self.tile());
        (rooms, index)
    }

    fn add_room(&mut self, room: &Self, place: DVec2) {
        let tile = self.tile();
        let CellRect { min, max } = room.cells();
        let owner = |cell| cell_at(cell_rect(cell, room.tile()).centre() + place, tile);
        if room.lines_up(tile, place) {
            let corner = owner(min);
            for (own, y) in (min.y..max.y).zip(corner.y..) {
                let row = self.flags_mut(y, corner.x..corner.x + max.x - min.x);
                row.iter_mut().zip(room.row(own)).for_each(|(flags, added)| *flags |= added);
            }
        } else {
            for cell in room.cells().cells() {
                let corners = cell_rect(cell, room.tile()).moved(place).corners();
                Material::all_in(room.flags(cell))
                    .for_each(|it| self.add_to_cell(owner(cell), Piece::convex(&corners, it)));
            }
        }
        room.pieces_in(room.bounds(), |piece| match piece.cell {
            Some(cell) => self.add_to_cell(owner(cell), piece.moved(place)),
            None => self.add(piece.moved(place)),
        });
    }

    /// The room that a collider with these bounds belongs to, as if it were alone; or itself, if it has no rooms.
    #[inline]
    pub fn room_of(&self, bounds: Rect) -> &Self {
        self.rooms_in(bounds).find(|room| room.bounds().contains(bounds.centre())).unwrap_or(self)
    }
}
