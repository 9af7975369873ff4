//! A level's layers, as its own editor shows them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2};

use super::far::{Pages, Placing};
use super::liveliness::Scroll;
use super::tiles::{TileArt, numbered_colour};
use super::{Clock, Images, InPlay, Liveliness, Scene, Shape, blocks, objects, palette, platforms};
use crate::geometry::{CellRect, Rect, cell_rect};
use crate::level::{Block, Colour, Content, Grid, ImageRef, LayerId, Level, PlacedLayer, Tile, Tileset};

/// More cells of a layer than this, each under [`SMALL_CELL`] screen points, are drawn from afar.
const MOST_CELLS: u64 = 20_000;
const SMALL_CELL: f64 = 8.0;
/// Below this many screen points, a cell's art is only noise.
const TINY_CELL: f64 = 2.0;
/// Copies of a repeating image along one axis.
const MOST_REPEATS: i32 = 64;

/// Draws levels, and keeps what is slow to make between frames.
#[derive(Default)]
pub struct Art {
    pub images: Images,
    far_tiles: HashMap<LayerId, Pages<Grid<Tile>>>,
    far_blocks: HashMap<LayerId, Pages<Grid<Block>>>,
    far_values: HashMap<LayerId, Pages<Grid<u32>>>,
    /// Those that `far_tiles` took its colours from.
    tilesets: Vec<Arc<Tileset>>,
}

/// Which layers to draw.
#[derive(Clone, Copy, Debug)]
pub enum Layers<'a> {
    All,
    /// All, with the objects as play has them.
    InPlay(InPlay<'a>),
    WithoutObjects,
}

/// One layer as it is to be drawn.
#[derive(Clone, Copy)]
struct Pass<'a> {
    level: &'a Level,
    placed: &'a PlacedLayer<'a>,
    tint: Colour,
    play: Option<InPlay<'a>>,
    clock: Option<&'a Clock>,
    scroll: Option<Scroll>,
    /// Whether tiles have been drawn under it.
    over_art: bool,
}

impl Art {
    /// Reads an image again when it is next drawn.
    pub fn reload(&mut self, path: &Path) {
        self.images.forget(path);
        self.far_tiles.clear();
    }

    pub fn background(scene: &mut Scene, level: &Level) {
        scene.rect(level.pixel_bounds(), palette::BACKGROUND);
        scene.rect(level.pixel_bounds(), level.background.unwrap_or_default());
    }

    /// Those that are visible, as a still.
    pub fn layers(&mut self, scene: &mut Scene, level: &Level, which: Layers) {
        self.lively_layers(scene, level, which, &Liveliness::default());
    }

    pub fn lively_layers(&mut self, scene: &mut Scene, level: &Level, which: Layers, liveliness: &Liveliness) {
        if !self.tilesets.iter().map(Arc::as_ptr).eq(level.tilesets.iter().map(Arc::as_ptr)) {
            self.tilesets.clone_from(&level.tilesets);
            self.far_tiles.clear();
        }
        let play = if let Layers::InPlay(play) = which { Some(play) } else { None };
        let mut over_art = false;
        let first = scene.shapes.len();
        for placed in level.placed_layers().iter().filter(|placed| !placed.hidden) {
            if matches!((which, &placed.layer.content), (Layers::WithoutObjects, Content::Objects(_))) {
                continue;
            }
            let tints = placed.parents.iter().chain([&placed.layer]).filter_map(|layer| layer.tint);
            let tint = tints.fold(palette::WHITE, Colour::tinted).faded(placed.opacity);
            let scroll = Some(placed).filter(|placed| liveliness.scrolling.contains(&placed.layer.id));
            let scroll = scroll.map(|placed| Scroll::of(level, placed, scene.area.centre()));
            let pass = Pass { level, placed, tint, play, clock: liveliness.clock.as_ref(), scroll, over_art };
            match scroll {
                Some(Scroll { scale, shift }) => scene.scaled_and_moved(scale, shift, |scene| self.layer(scene, pass)),
                None => self.layer(scene, pass),
            }
            over_art |= matches!(&placed.layer.content, Content::Tiles(grid) if !grid.is_empty());
        }
        // No layer's art covers the names of what is under it.
        let names =
            Vec::from_iter(scene.shapes.extract_if(first.., |it| matches!(it, Shape::Label(label) if label.plate)));
        scene.shapes.extend(names);
        // A run can bring platforms of its own.
        let area = scene.area;
        for (platform, offset) in play.iter().flat_map(|play| play.moved_in(area)).filter(|(it, _)| it.object == 0) {
            platforms::path(scene, platform);
            platforms::body(scene, platform, platform.home().moved(offset));
        }
    }

    /// Tiles as they would stand in these cells.
    pub fn tiles(&mut self, scene: &mut Scene, level: &Level, tiles: impl Iterator<Item = (Tile, Rect)>, opacity: f64) {
        let mut art = TileArt::new(level, &mut self.images);
        tiles.for_each(|(tile, cell)| art.in_cell(scene, tile, cell, palette::WHITE.faded(opacity)));
    }

    /// One tile, as large as fits in the middle of `room`.
    pub fn swatch(&mut self, scene: &mut Scene, level: &Level, tile: Tile, room: Rect) {
        let own = level.tilesets.get(tile.tileset()).map_or(DVec2::ONE, |tileset| tileset.size_of(tile.id()));
        let own = tile.flips().size(own).max(DVec2::ONE);
        let size = own * (room.size() / own).min_element();
        let place = |share: DVec2| room.centre() + (share - 0.5) * size;
        TileArt::new(level, &mut self.images).stretched(scene, tile, place, palette::WHITE);
    }

    fn layer(&mut self, scene: &mut Scene, pass: Pass) {
        let Pass { level, placed, tint, .. } = pass;
        match &placed.layer.content {
            Content::Tiles(grid) => self.tile_layer(scene, pass, grid),
            Content::Collision(grid) => {
                let opacity = placed.opacity * if pass.over_art { 0.45 } else { 0.8 };
                let at = placing(scene, placed, grid, 0.0, palette::WHITE.faded(opacity));
                if is_far(scene, at) {
                    let pages = self.far_blocks.entry(placed.layer.id).or_default();
                    pages.draw(scene, grid, at, |block| blocks::colour(block).0);
                } else {
                    each_cell(grid, at, |block, cell| blocks::draw(scene, block, cell, opacity));
                }
            }
            Content::Values { grid, legend } => {
                let named = |value: u32| legend.iter().find(|entry| entry.value == value).map(|entry| entry.colour);
                let colour = |value| named(value).filter(|c| c.0[3] > 0).unwrap_or_else(|| numbered_colour(value));
                let at = placing(scene, placed, grid, 0.0, tint);
                if is_far(scene, at) {
                    let pages = self.far_values.entry(placed.layer.id).or_default();
                    pages.draw(scene, grid, at, |value| colour(value).premultiplied());
                } else {
                    each_cell(grid, at, |value, cell| scene.patch(cell.corners(), colour(value).tinted(tint)));
                }
            }
            Content::Image { image, repeat } => self.image_layer(scene, pass, image, *repeat),
            Content::Objects(_) => objects::draw(scene, &mut self.images, level, placed, tint, pass.play, pass.clock),
            Content::Group(_) => {}
        }
    }

    fn tile_layer(&mut self, scene: &mut Scene, pass: Pass, grid: &Grid<Tile>) {
        let Pass { level, placed, tint, .. } = pass;
        let at = placing(scene, placed, grid, overhang(level, placed.cell), tint);
        let mut art = TileArt::new(level, &mut self.images);
        if is_far(scene, at) {
            let mut averages = HashMap::new();
            let colour = |tile| *averages.entry(tile).or_insert_with(|| art.average(tile));
            self.far_tiles.entry(placed.layer.id).or_default().draw(scene, grid, at, colour);
        } else {
            let mut art = art.at(pass.clock);
            each_cell(grid, at, |tile, cell| art.in_cell(scene, tile, cell, tint));
        }
    }

    fn image_layer(&mut self, scene: &mut Scene, pass: Pass, image: &ImageRef, repeat: BVec2) {
        let Pass { level, tint, .. } = pass;
        let at = pass.placed.offset;
        let Some(bitmap) = self.images.get(image) else {
            return scene.outline(Rect::new(at, image.size.as_dvec2()).corners(), 1.0, palette::OBJECT.faded(0.5));
        };
        let size = bitmap.size.as_dvec2();
        // However it has scrolled, what repeats fills the level.
        let Scroll { scale, shift } = pass.scroll.unwrap_or(Scroll { scale: 1.0, shift: DVec2::ZERO });
        let bounds = Rect::new((level.pixel_bounds().min() - shift) / scale, level.pixel_bounds().size() / scale);
        let seen = CellRect::covering(scene.area.intersection(&bounds).unwrap_or_default().moved(-at), size);
        let min = IVec2::select(repeat, seen.min, IVec2::ZERO);
        let max = IVec2::select(repeat, seen.max.min(min + MOST_REPEATS), IVec2::ONE);
        for copy in (CellRect { min, max }).cells() {
            let whole = cell_rect(copy, size).moved(at);
            if let Some(part) = if repeat.any() { whole.intersection(&bounds) } else { Some(whole) } {
                scene.image(&bitmap, part.corners(), part.moved(-whole.min()), tint);
            }
        }
    }
}

/// The farthest, in pixels, that any tile's art can stick out of its cell.
fn overhang(level: &Level, cell: DVec2) -> f64 {
    let of_tileset = |tileset: &Arc<Tileset>| {
        if tileset.fit_as_tiled {
            // The smallest tile is enlarged the most, and its offset with it.
            let ids = tileset.tiles.keys().copied().chain([0]);
            let shift = ids.map(|id| tileset.offset_in(id, cell).abs().max_element()).fold(0.0, f64::max);
            return cell.max_element() - cell.min_element() + shift;
        }
        let own_sizes = tileset.tiles.keys().map(|&id| tileset.size_of(id).max_element());
        let longest = own_sizes.fold(f64::from(tileset.tile_size.max_element()), f64::max);
        longest - cell.min_element() + tileset.offset.abs().max_element()
    };
    level.tilesets.iter().map(of_tileset).fold(0.0, f64::max)
}

fn placing<T: Copy + Default + Eq>(
    scene: &Scene,
    placed: &PlacedLayer,
    grid: &Grid<T>,
    margin: f64,
    tint: Colour,
) -> Placing {
    let visible = CellRect::covering(scene.area.grown(margin).moved(-placed.offset), placed.cell);

    Placing { seen: visible.intersection(&grid.extent()), cell: placed.cell, offset: placed.offset, tint }
}

fn is_far(scene: &Scene, at: Placing) -> bool {
    let side = at.cell.min_element() * scene.zoom;
    !at.seen.is_empty() && (side < TINY_CELL || (side < SMALL_CELL && at.seen.count() > MOST_CELLS))
}

/// In reading order, which is the order in which oversized tiles cover each other.
fn each_cell<T: Copy + Default + Eq>(grid: &Grid<T>, at: Placing, mut visit: impl FnMut(T, Rect)) {
    let mut row = vec![T::default(); at.seen.size().x as usize];
    for y in at.seen.min.y..at.seen.max.y {
        grid.read_row(IVec2::new(at.seen.min.x, y), &mut row);
        for (x, &value) in (at.seen.min.x..).zip(&row).filter(|(_, value)| **value != T::default()) {
            visit(value, cell_rect(IVec2::new(x, y), at.cell).moved(at.offset));
        }
    }
}
