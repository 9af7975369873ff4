//! Levels that use every part of the model, from a seed.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use glam::{BVec2, DVec2, IVec2, UVec2};
use snagless::collision::Material;
use snagless::geometry::{CellRect, Rect};
use snagless::level::*;
use snagless::sim::{Role, Sprite};
use snagless::solver::Solver;

const TEXTS: [&str; 9] = [
    "",
    "plain",
    r"C:\new\table",
    "\"quoted\" 'twice'",
    "<a href=\"x\">&amp;</a>",
    "é 日本 🦀",
    " two\nlines\t",
    "]]>",
    "version: 9",
];

struct Maker {
    rng: Rng,
    bounds: CellRect,
    last_id: u64,
    last_gid: u32,
}

/// Its images would be in `folder`.
pub fn random_level(seed: u64, folder: &Path) -> Level {
    let mut rng = Rng::with_seed(seed);
    let corner = if rng.bool() { IVec2::ZERO } else { IVec2::new(rng.i32(-90..90), rng.i32(-90..90)) };
    let bounds = CellRect::new(corner, IVec2::new(rng.i32(1..80), rng.i32(1..12)));
    let mut level = Level::bare("level", UVec2::new(rng.u32(4..40), rng.u32(4..40)), bounds);
    let mut maker = Maker { rng, bounds, last_id: 0, last_gid: 0 };
    level.tilesets = (0..3).map(|index| Arc::new(maker.tileset(&folder.join(format!("art/é {index}.png"))))).collect();
    level.layers = maker.some(6, |maker| maker.layer(2, folder));
    inherit_from_tiles(&mut level);
    level.properties = maker.properties();
    level.background = maker.rng.bool().then(|| maker.colour());
    level.world_position = maker.point();
    level.solid = "tile.collides as cells; also hazard: class='a b',c and not shapes".parse().unwrap();
    level.physics.solver = maker.rng.choice(Solver::all().collect::<Vec<_>>()).unwrap();
    level.physics.gravity = maker.rng.f64() * 2000.0;
    level.entity_kinds = maker.some(2, |it| EntityKind {
        pivot: None,
        name: it.text(),
        colour: it.colour(),
        size: it.point(),
        properties: it.properties(),
        ..EntityKind::default()
    });
    level.accepted = maker.some(2, |it| Accepted {
        kind: "snag".into(),
        area: Rect::new(it.point(), DVec2::ONE),
        reason: it.text(),
        cause: it.rng.bool().then(|| "corner".into()),
        minor: it.rng.bool(),
        level_size: it.rng.bool().then_some(IVec2::new(7, 5)),
        with_flags: it.rng.bool(),
        on_platform: it.rng.bool(),
        in_project: false,
    });
    let role = Role::Emitter { velocity: maker.point(), interval: 0.5 };
    let id = 1 << 40;
    let position = maker.point();
    let size = DVec2::splat(4.0);
    start::add_sprite(&mut level, Object { id, position, size, sprite: Some(Sprite::new(role)), ..Object::default() });
    level
}

/// In Tiled an object cannot be without its tile's class and properties.
fn inherit_from_tiles(level: &mut Level) {
    let tilesets = level.tilesets.clone();
    for_each_layer(&mut level.layers, &mut |layer| {
        let Content::Objects(objects) = &mut layer.content else { return };
        for object in objects {
            let Shape::Tile(tile) = object.shape else { continue };
            let Some(info) = tilesets[tile.tileset()].tiles.get(&tile.id()) else { continue };
            object.properties = info.properties.clone().into_iter().chain(object.properties.clone()).collect();
            if object.kind.is_empty() {
                object.kind = info.kind.clone();
            }
        }
    });
}

impl Maker {
    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|_| make(self)).collect()
    }

    fn id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn text(&mut self) -> String {
        self.rng.choice(TEXTS).unwrap().into()
    }

    fn colour(&mut self) -> Colour {
        Colour(self.rng.u32(..).to_le_bytes())
    }

    fn point(&mut self) -> DVec2 {
        DVec2::new(self.rng.f64() * 600.0 - 100.0, self.rng.i32(-50..300).into())
    }

    fn tile(&mut self) -> Tile {
        Tile::new(self.rng.usize(..3), self.rng.u32(..12), Flips::from_bits(self.rng.u32(..8))).unwrap()
    }

    fn properties(&mut self) -> Properties {
        let value = |maker: &mut Self| match maker.rng.u8(..8) {
            0 => Value::Bool(maker.rng.bool()),
            1 => Value::Int(maker.rng.i32(..).into()),
            2 => Value::Float(maker.rng.choice([2.0, -0.1, 1e-9, 1e20]).unwrap()),
            3 => Value::Colour(maker.colour()),
            4 => Value::File(maker.text()),
            5 => Value::Object(maker.rng.u64(..20)),
            6 => Value::Record { class: "Door".into(), fields: [(maker.text(), Value::Text(maker.text()))].into() },
            _ => Value::Text(maker.text()),
        };
        self.some(3, |maker| (maker.text(), value(maker))).into_iter().collect()
    }

    fn object(&mut self, in_map: bool) -> Object {
        let shape = match self.rng.u8(..if in_map { 7 } else { 5 }) {
            0 => Shape::Rect,
            1 => Shape::Ellipse,
            2 => Shape::Point,
            3 => Shape::Polygon((0..self.rng.u8(3..6)).map(|_| self.point()).collect()),
            4 => Shape::Polyline((0..3).map(|_| self.point()).collect()),
            5 => Shape::Text(self.text()),
            _ => Shape::Tile(self.tile()),
        };
        // Tiled anchors a tile object elsewhere, so only whole numbers come back to the last bit.
        let is_tile = matches!(shape, Shape::Tile(_));
        let is_box = is_tile || matches!(shape, Shape::Rect);
        Object {
            id: self.id(),
            name: self.text(),
            kind: self.text(),
            position: if is_tile { self.point().round() } else { self.point() },
            size: self.point().abs().round() + 1.0,
            rotation: self.rng.choice([0.0, 90.0, if is_tile { 180.0 } else { -33.3 }]).unwrap(),
            hidden: self.rng.bool(),
            shape,
            material: self.rng.choice([None, Some(Material::Solid), Some(Material::OneWay)]).unwrap(),
            sprite: None,
            route: is_box.then(|| self.route()).flatten(),
            properties: self.properties(),
        }
    }

    fn route(&mut self) -> Option<Route> {
        let path = (0..self.rng.u8(1..4)).map(|_| self.point()).collect();
        self.rng.bool().then(|| Route { path, speed: self.rng.f64() * 200.0, wait: self.rng.f64() })
    }

    fn tileset(&mut self, image: &Path) -> Tileset {
        let info = |maker: &mut Self| TileInfo {
            kind: maker.text(),
            properties: maker.properties(),
            shapes: maker.some(1, |maker| maker.object(false)),
            animation: maker.some(2, |maker| (maker.rng.u32(..12), 100)),
            ..TileInfo::default()
        };
        let first_gid = self.last_gid + self.rng.u32(1..4);
        self.last_gid = first_gid + 11;
        Tileset {
            name: self.text(),
            first_gid: Some(first_gid),
            keep_aspect: self.rng.bool(),
            image: Some(ImageRef { path: image.into(), size: UVec2::new(72, 54), key: None }),
            tile_size: UVec2::splat(16),
            margin: 1,
            spacing: 2,
            columns: 4,
            count: 12,
            properties: self.properties(),
            tiles: self.some(3, |maker| (maker.rng.u32(..12), info(maker))).into_iter().collect(),
            ..Tileset::default()
        }
    }

    fn grid<T: Copy + Default + Eq>(&mut self, mut cell: impl FnMut(&mut Self) -> T) -> Grid<T> {
        let mut grid = Grid::default();
        let CellRect { min, max } = self.bounds;
        for _ in 0..self.rng.u32(..60) {
            grid.set(IVec2::new(self.rng.i32(min.x..max.x), self.rng.i32(min.y..max.y)), cell(self));
        }
        grid
    }

    fn layer(&mut self, depth: u32, folder: &Path) -> Layer {
        let content = match self.rng.u8(..if depth > 0 { 6 } else { 5 }) {
            0 => Content::Collision(self.grid(|maker| Block::all().nth(maker.rng.usize(..29)).unwrap())),
            1 => Content::Tiles(self.grid(Self::tile)),
            2 => Content::Values {
                grid: self.grid(|maker| maker.rng.u32(..20)),
                legend: self.some(2, |it| IntValue {
                    value: 1,
                    name: it.text(),
                    colour: it.colour(),
                    group: it.text(),
                    symbol: it.text(),
                }),
            },
            3 => Content::Objects(self.some(4, |maker| maker.object(true))),
            4 => Content::Image {
                image: ImageRef { path: folder.join("sky.png"), size: UVec2::splat(9), key: None },
                repeat: BVec2::new(self.rng.bool(), self.rng.bool()),
            },
            _ => Content::Group(self.some(3, |maker| maker.layer(depth - 1, folder))),
        };
        Layer {
            kind: self.text(),
            hidden: self.rng.bool(),
            locked: self.rng.bool(),
            opacity: self.rng.choice([1.0, 0.0, 0.35]).unwrap(),
            tint: self.rng.bool().then(|| self.colour()),
            offset: if self.rng.bool() { DVec2::ZERO } else { self.point() },
            parallax: DVec2::new(self.rng.choice([1.0, 0.5]).unwrap(), 1.0),
            grid_size: (self.rng.u8(..5) == 0).then(|| UVec2::splat(self.rng.u32(4..40))),
            properties: self.properties(),
            ..Layer::new(self.id(), self.text(), content)
        }
    }
}
