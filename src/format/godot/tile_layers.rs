//! A scene's layers of tiles, as a level's layers and tilesets.
//!
//! Godot centres a tile's picture on its cell and keeps the polygons apart from it. Here a picture stands on the cell's
//! corner and the shapes go with it. So a tileset's offset puts the picture where Godot has it, and the shapes are
//! worked back from where they must end up.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2, I64Vec2, IVec2};

use super::file::PartId;
use super::library::{Cost, Library};
use super::placing::{matrix_of, tidy, upright};
use super::remarks::{Remark, Remarks};
use super::scene::TileLayer;
use super::solids::{COLLISION_OFF, OneWay, Seen, Solids, object_of};
use super::tile_set::{AtlasTile, Cell, Polygon, TileKey};
use crate::format::Result;
use crate::format::limits::CellBudget;
use crate::geometry::{CellRect, Rect};
use crate::level::origins::{Origin, Origins, ShapeId};
use crate::level::{Colour, Content, Flips, Grid, Layer, Object, Shape, Tile, TileInfo, Tileset, Value};
use crate::limits::TILE_SIZE;

/// The kind by which a layer is known to be merged as Godot merges it.
const KIND: &str = "TileMapLayer";
/// A tile's id counts this many columns of its atlas, and as many rows, so that it outlasts changes to the scene.
const ID_SIDE: u32 = 128;

/// How a layer's cells lie on an upright grid of whole pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lattice {
    flips: Flips,
    pub cell: glam::UVec2,
}

impl Lattice {
    pub fn of(layer: &TileLayer) -> Option<Self> {
        let (flips, scale) = upright(layer.placing.transform.matrix2)?;
        let cell = flips.size(layer.tile_size) * scale;
        // A scale such as a third is written to six digits.
        let is_whole = cell.abs_diff_eq(cell.round(), 2e-6 * cell.max_element());
        let fits = cell.round().to_array().iter().all(|side| TILE_SIZE.contains(side));
        (is_whole && fits).then(|| Self { flips, cell: cell.round().as_uvec2() })
    }

    /// Flips are about the layer's origin, so the borders of Godot's quadrants stay where they were.
    fn place(self, cell: IVec2) -> IVec2 {
        (matrix_of(self.flips) * (cell.as_dvec2() + 0.5)).floor().as_ivec2()
    }
}

/// What the tiles of one of the level's tilesets have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SheetKey {
    tile_set: PartId,
    source: u16,
    /// In half pixels.
    offset: IVec2,
    is_scaled: bool,
}

/// Makes the level's tilesets, of the tiles that its layers use.
#[derive(Default)]
pub struct TileLayers {
    tilesets: Vec<Tileset>,
    sheets: HashMap<SheetKey, usize>,
    tiles: HashMap<(PartId, TileKey, Flips, Option<Lattice>), Tile>,
    /// Ids that have been given out from the top, to tiles whose own was taken.
    spare_ids: u32,
    budget: CellBudget,
    pub origins: Origins,
}

fn flips_of(axes: DMat2) -> Flips {
    upright(axes).map(|(flips, _)| flips).unwrap_or_default()
}

fn one_way_of(polygon: &Polygon, layer: &TileLayer) -> Option<OneWay> {
    polygon.one_way.map(|margin| OneWay { blocks: layer.placing.transform.y_axis, margin })
}

/// Notes what is to be said of a layer's collision.
pub fn note(layer: &TileLayer, solids: &mut Solids, library: &mut Library, remarks: &mut Remarks) -> Result<()> {
    let mut counts = HashMap::<_, usize>::new();
    layer.cells.iter().filter(|_| layer.has_collision).for_each(|cell| *counts.entry(cell.tile).or_default() += 1);
    let mut collides = false;
    for (key, count) in counts {
        for polygon in layer.tiles.get(&key).iter().flat_map(|tile| &tile.polygons) {
            library.spend(Cost::Vertices, polygon.points.len(), &layer.part)?;
            let Polygon { collision_layer, is_conveyor, .. } = *polygon;
            let one_way = one_way_of(polygon, layer);
            let seen =
                Seen { name: &layer.name, count, collision_layer, one_way, polygon: &polygon.points, is_conveyor };
            collides |= solids.note(seen, remarks);
        }
    }
    let others = [(Lattice::of(layer).is_none(), Remark::OffGrid), (layer.placing.drifts, Remark::Drifting)];
    others.iter().filter(|(holds, _)| *holds && collides).for_each(|(_, remark)| remarks.add(*remark, &layer.name));
    Ok(())
}

impl TileLayers {
    pub fn into_tilesets(self) -> Vec<Arc<Tileset>> {
        self.tilesets.into_iter().map(|set| Arc::new(Tileset { count: set.tiles.len() as u32, ..set })).collect()
    }

    /// It is yet to be given its id, and so are its objects.
    pub fn layer(&mut self, layer: &TileLayer, solids: &Solids, library: &mut Library) -> Result<Layer> {
        let plain = |content| Layer {
            hidden: layer.placing.is_hidden,
            tint: Some(layer.placing.tint).filter(|tint| *tint != Colour([u8::MAX; 4])),
            properties: (!layer.has_collision).then(|| (COLLISION_OFF.into(), Value::Bool(true))).into_iter().collect(),
            ..Layer::new(0, &layer.name, content)
        };
        let Some(lattice) = Lattice::of(layer) else {
            return Ok(plain(Content::Objects(self.loose_tiles(layer, solids, library)?)));
        };
        let cells = layer.cells.iter().map(|cell| lattice.place(cell.at));
        let block = cells.fold(CellRect::default(), |block, cell| block.union(&CellRect::spanning(cell, cell)));
        self.budget.start_layer();
        let size: I64Vec2 = block.size().into();
        self.budget.claim(block.min.into(), size).map_err(|cause| layer.part.error(cause))?;
        let mut grid = Grid::default();
        for cell in &layer.cells {
            grid.set(lattice.place(cell.at), self.tile(layer, cell, Some(lattice), solids, library)?);
        }
        Ok(Layer {
            kind: KIND.into(),
            offset: tidy(layer.placing.transform.translation),
            grid_size: Some(lattice.cell),
            ..plain(Content::Tiles(grid))
        })
    }

    /// The pictures and polygons of a layer that no grid can hold, each as an object.
    fn loose_tiles(&mut self, layer: &TileLayer, solids: &Solids, library: &mut Library) -> Result<Vec<Object>> {
        let mut pictures = Vec::new();
        let mut shapes = Vec::new();
        for cell in &layer.cells {
            let Some(tile) = layer.tiles.get(&cell.tile) else { continue };
            library.spend(Cost::Nodes, 1 + tile.polygons.len(), &layer.part)?;
            let centre = (cell.at.as_dvec2() + 0.5) * layer.tile_size;
            let place = layer.placing.transform * DAffine2::from_mat2_translation(matrix_of(cell.flips), centre);
            let picture = place * DAffine2::from_mat2_translation(matrix_of(tile.flips), -tile.origin);
            let plain = Cell { flips: Flips::default(), ..*cell };
            pictures.push(picture_object(
                self.tile(layer, &plain, None, solids, library)?,
                tile.region.size(),
                picture,
            ));
            for polygon in &tile.polygons {
                library.spend(Cost::Vertices, polygon.points.len(), &layer.part)?;
                let points: Vec<_> = polygon.points.iter().map(|&point| tidy(place.transform_point2(point))).collect();
                let properties = solids.properties(polygon.collision_layer, one_way_of(polygon, layer));
                shapes.push(Object { properties, hidden: true, ..object_of(&points, Shape::Polygon) });
            }
        }
        pictures.extend(shapes);
        Ok(pictures)
    }

    /// With no lattice it is only a picture.
    fn tile(
        &mut self,
        layer: &TileLayer,
        cell: &Cell,
        lattice: Option<Lattice>,
        solids: &Solids,
        library: &mut Library,
    ) -> Result<Tile> {
        let key = (layer.tile_set, cell.tile, cell.flips, lattice);
        if let Some(known) = self.tiles.get(&key) {
            return Ok(*known);
        }
        let Some(source) = layer.tiles.get(&cell.tile) else { return Ok(Tile::EMPTY) };
        library.spend(Cost::Nodes, 1 + source.polygons.len(), &layer.part)?;
        let size = lattice.map_or(layer.tile_size, |lattice| lattice.cell.as_dvec2());
        let layer_flips = lattice.map(|lattice| lattice.flips).unwrap_or_default();
        let scale = size / layer_flips.size(layer.tile_size);
        let turn = matrix_of(layer_flips) * matrix_of(cell.flips);
        let axes = DMat2::from_diagonal(scale) * turn;
        let flips = flips_of(turn * matrix_of(source.flips));
        // A scaled tile can only be fitted to its cell, which squeezes the picture of one that is larger.
        let is_scaled = scale != DVec2::ONE;
        let drawn_size = if is_scaled { size } else { flips.size(source.region.size()) };
        let drawn = Rect::new((size - drawn_size) / 2.0 + (2.0 * (axes * -source.origin)).round() / 2.0, drawn_size);
        let offset = if lattice.is_some() { drawn.min() - DVec2::Y * (size.y - drawn.h) } else { DVec2::ZERO };

        let own_size = source.region.size();
        let in_picture = |point: &DVec2| {
            let from_middle = size / 2.0 + axes * *point - drawn.centre();
            matrix_of(flips).transpose() * (from_middle * flips.size(own_size) / drawn_size) + own_size / 2.0
        };
        let shape = |polygon: &Polygon| Object {
            shape: Shape::Polygon(polygon.points.iter().map(in_picture).collect()),
            properties: solids.properties(polygon.collision_layer, one_way_of(polygon, layer)),
            ..Object::default()
        };
        let shapes: Vec<_> = source.polygons.iter().filter(|_| lattice.is_some()).map(shape).collect();
        library.spend(Cost::Vertices, source.polygons.iter().map(|it| it.points.len()).sum(), &layer.part)?;
        let info =
            TileInfo { shapes, image: Some(source.image.clone()), region: Some(source.region), ..TileInfo::default() };

        let sheet = SheetKey {
            tile_set: layer.tile_set,
            source: cell.tile.source,
            offset: (2.0 * offset).as_ivec2(),
            is_scaled,
        };
        let index = self.tileset(sheet, source, layer.tile_size);
        let id = self.store(index, cell.tile, info);
        let [zero, x, y] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|point| in_picture(&point));
        let to_file = DAffine2::from_cols(x - zero, y - zero, zero).inverse();
        for (place, polygon) in source.polygons.iter().enumerate().filter(|_| lattice.is_some()) {
            let shape = ShapeId::OfTile { tileset: index, tile: id, place };
            self.origins.entry(shape).or_insert_with(|| Origin { to_file, ..polygon.origin.clone() });
        }
        let too_many =
            || layer.part.error(format!("its tiles need more than the limit of {} tilesets", Tile::MOST_TILESETS));
        let tile =
            Tile::new(index, id, if lattice.is_some() { flips } else { Flips::default() }).ok_or_else(too_many)?;
        self.tiles.insert(key, tile);
        Ok(tile)
    }

    fn tileset(&mut self, key: SheetKey, source: &Rc<AtlasTile>, tile_size: DVec2) -> usize {
        *self.sheets.entry(key).or_insert_with(|| {
            self.tilesets.push(Tileset {
                name: source.atlas_name.to_string(),
                tile_size: tile_size.as_uvec2(),
                offset: key.offset.as_dvec2() / 2.0,
                fit_to_grid: key.is_scaled,
                tiles: BTreeMap::new(),
                ..Tileset::default()
            });
            self.tilesets.len() - 1
        })
    }

    /// Returns its id.
    fn store(&mut self, tileset: usize, key: TileKey, info: TileInfo) -> u32 {
        let tiles = &mut self.tilesets[tileset].tiles;
        let place = key.atlas.as_uvec2() % ID_SIDE;
        let mut id = ((u32::from(key.alternative) * ID_SIDE + place.y) * ID_SIDE + place.x) % Tile::MOST_IDS;
        while tiles.get(&id).is_some_and(|other| *other != info) {
            self.spare_ids += 1;
            id = Tile::MOST_IDS.saturating_sub(self.spare_ids);
        }
        tiles.insert(id, info);
        id
    }
}

/// A picture of this size about the origin of `place`. An object cannot be skewed, so the picture is not.
fn picture_object(tile: Tile, size: DVec2, place: DAffine2) -> Object {
    let is_mirrored = place.matrix2.determinant() < 0.0;
    let along = place.x_axis.normalize_or(DVec2::X);
    let size = size * DVec2::new(place.x_axis.length(), place.y_axis.dot(along.perp()).abs());
    Object {
        position: place.translation - along.rotate(size / 2.0),
        size,
        rotation: along.to_angle().to_degrees(),
        shape: Shape::Tile(tile.with_flips(Flips { vertical: is_mirrored, ..Flips::default() })),
        ..Object::default()
    }
}
