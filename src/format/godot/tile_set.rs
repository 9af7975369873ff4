//! A `TileSet`, and the cells that refer to it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use glam::{DAffine2, DVec2, IVec2, UVec2};

use super::file::{Origin, Part, Properties, Value};
use super::library::{Cost, Library, Resource, main_resource};
use crate::format::limits::image_size;
use crate::format::{Result, extension, paths};
use crate::geometry::Rect;
use crate::level::{Flips, ImageRef, origins};
use crate::limits::{TILE_SIZE, within};

const CELL_BYTES: usize = 12;
const USUAL_SIZE: IVec2 = IVec2::splat(16);

/// Which of a tile set's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileKey {
    pub source: u16,
    pub atlas: IVec2,
    /// In a collection of scenes, the scene's id.
    pub alternative: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub at: IVec2,
    pub tile: TileKey,
    pub flips: Flips,
}

/// Those of a `TileMapLayer`.
pub fn cells_of_layer(data: Value) -> Result<Vec<Cell>> {
    match &data.bytes()?[..] {
        [] => Ok(Vec::new()),
        [0, 0, cells @ ..] => cells_in(cells, data),
        _ => Err(data.error("the cells are in a layout that is not that of Godot 4.3 to 4.7")),
    }
}

/// Those of one layer of a `TileMap`.
pub fn cells_of_map(data: Value) -> Result<Vec<Cell>> {
    cells_in(&data.integers()?.into_iter().flat_map(i32::to_le_bytes).collect::<Vec<_>>(), data)
}

fn cells_in(bytes: &[u8], data: Value) -> Result<Vec<Cell>> {
    let (whole, []) = bytes.as_chunks::<CELL_BYTES>() else { return Err(data.error("the last cell is cut short")) };
    let cell = |bytes: &[u8; CELL_BYTES]| {
        let [x, y, source, column, row, last] =
            std::array::from_fn(|i| u16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]));
        let has = |bit: u16| last >> bit & 1 == 1;
        Cell {
            at: IVec2::new(x.cast_signed().into(), y.cast_signed().into()),
            tile: TileKey { source, atlas: IVec2::new(column.into(), row.into()), alternative: last & 0xfff },
            flips: Flips { horizontal: has(12), vertical: has(13), diagonal: has(14) },
        }
    };
    // A cell that is given twice is what it was given last, and one with no source has been erased.
    let mut cells: Vec<_> = whole.iter().rev().map(cell).collect();
    cells.sort_by_key(|cell| (cell.at.y, cell.at.x));
    cells.dedup_by_key(|cell| cell.at);
    cells.retain(|cell| cell.tile.source != u16::MAX);
    Ok(cells)
}

pub struct Polygon {
    /// From the cell's centre.
    pub points: Vec<DVec2>,
    pub collision_layer: u32,
    /// If it is a one-way, the property that gives its margin, or else the default.
    pub one_way: Option<f64>,
    pub is_conveyor: bool,
    pub origin: origins::Origin,
}

pub struct AtlasTile {
    pub atlas_name: Rc<str>,
    pub image: ImageRef,
    pub region: Rect,
    /// These turn only the picture.
    pub flips: Flips,
    /// The point of the picture, from its centre, that lies on the cell's centre.
    pub origin: DVec2,
    pub polygons: Vec<Polygon>,
}

#[derive(Clone)]
pub enum Found {
    Atlas(Rc<AtlasTile>),
    /// A collection, and its key for the scene.
    Scene(Part, Rc<str>),
    OutsideTexture,
    Unknown,
}

struct Texture {
    image: ImageRef,
    /// Where it begins in its image.
    corner: DVec2,
    /// If that can be told.
    size: Option<UVec2>,
}

pub struct TileSet {
    part: Part,
    pub size: DVec2,
    /// The bits of each physics layer that states them. There are as many layers as the last says.
    physics_layers: BTreeMap<u32, u32>,
    textures: HashMap<u16, Rc<Texture>>,
    tiles: HashMap<TileKey, Found>,
}

/// The number and what follows it in a key such as `layer_2/name`, given what comes before the number.
pub fn numbered<'a>(key: &'a str, prefix: &str) -> Option<(u32, &'a str)> {
    let (number, rest) = key.strip_prefix(prefix)?.split_once('/')?;
    Some((number.parse().ok()?, rest))
}

impl TileSet {
    pub fn read(Resource { class, part }: Resource) -> Result<Self> {
        if &*class != "TileSet" {
            return Err(part.error(format!("this {class} is used as a TileSet")));
        }
        if let Some(shape) = part.get("tile_shape") {
            let refuse = |name| Err(shape.error(format!("the tile set is {name}; only square tiles are read")));
            match shape.whole()? {
                0 => {}
                1 => return refuse("isometric"),
                2 => return refuse("half-offset"),
                _ => return refuse("hexagonal"),
            }
        }
        let size = part.cells("tile_size", USUAL_SIZE)?.as_dvec2();
        for side in size.to_array() {
            within("the tile size", side, TILE_SIZE).map_err(|cause| part.error(cause))?;
        }
        let mut physics_layers = BTreeMap::new();
        for value in part.starting_with("physics_layer_") {
            match numbered(value.key, "physics_layer_") {
                Some((index, "collision_layer")) => _ = physics_layers.insert(index, value.whole()? as u32),
                Some((index, _)) => _ = physics_layers.entry(index).or_insert(1),
                None => {}
            }
        }
        Ok(Self { part, size, physics_layers, textures: HashMap::new(), tiles: HashMap::new() })
    }

    pub fn find(&mut self, key: TileKey, library: &mut Library) -> Result<Found> {
        if let Some(known) = self.tiles.get(&key) {
            return Ok(known.clone());
        }
        library.spend(Cost::Nodes, 1, &self.part)?;
        let found = match library.resource(&self.part, &format!("sources/{}", key.source))? {
            None => Found::Unknown,
            Some(Resource { class, part }) => match &*class {
                "TileSetAtlasSource" => self.in_atlas(&part, key, library)?,
                "TileSetScenesCollectionSource" => {
                    let scene = format!("scenes/{}/scene", key.alternative);
                    let is_there =
                        key.atlas == IVec2::ZERO && part.get(&scene).is_some_and(|it| it.written() != "null");
                    if is_there { Found::Scene(part, scene.into()) } else { Found::Unknown }
                }
                _ => return Err(part.error(format!("this {class} is used as a source of tiles"))),
            },
        };
        self.tiles.insert(key, found.clone());
        Ok(found)
    }

    fn in_atlas(&mut self, atlas: &Part, key: TileKey, library: &mut Library) -> Result<Found> {
        let place = format!("{}:{}/", key.atlas.x, key.atlas.y);
        let own = format!("{place}{}/", key.alternative);
        let has_any = |prefix: &str| atlas.starting_with(prefix).next().is_some();
        let is_declared = key.alternative == 0 || atlas.get(own.trim_end_matches('/')).is_some() || has_any(&own);
        if !has_any(&place) || !is_declared {
            return Ok(Found::Unknown);
        }
        let texture = match self.textures.get(&key.source) {
            Some(known) => known.clone(),
            None => Rc::new(texture_of(atlas, library)?),
        };
        self.textures.insert(key.source, texture.clone());
        let unit = atlas.cells("texture_region_size", USUAL_SIZE)?.max(IVec2::ONE).as_dvec2();
        let gap = atlas.cells("separation", IVec2::ZERO)?.max(IVec2::ZERO).as_dvec2();
        let margins = atlas.cells("margins", IVec2::ZERO)?.max(IVec2::ZERO).as_dvec2();
        let corner = margins + key.atlas.as_dvec2() * (unit + gap);
        if texture.size.is_some_and(|size| (corner + unit).cmpgt(size.as_dvec2()).any()) {
            return Ok(Found::OutsideTexture);
        }
        let span = atlas.cells(&format!("{place}size_in_atlas"), IVec2::ONE)?.max(IVec2::ONE).as_dvec2();
        let region = Rect::new(texture.corner + corner, span * (unit + gap) - gap);
        let is_set = |name: &str| atlas.flag(&format!("{own}{name}")).map(Option::unwrap_or_default);
        // Godot 4.0's betas called it an offset.
        let origin = atlas.cells(&format!("{own}texture_offset"), IVec2::ZERO)?;
        let name = Some(paths::stem(&texture.image.path)).filter(|name| !name.is_empty());
        Ok(Found::Atlas(Rc::new(AtlasTile {
            atlas_name: name.unwrap_or(format!("source {}", key.source)).into(),
            image: ImageRef { size: texture.image.size.max(region.max().as_uvec2()), ..texture.image.clone() },
            region,
            flips: Flips { horizontal: is_set("flip_h")?, vertical: is_set("flip_v")?, diagonal: is_set("transpose")? },
            origin: atlas.cells(&format!("{own}texture_origin"), origin)?.as_dvec2(),
            polygons: self.polygons(atlas, &format!("{own}physics_layer_"), library)?,
        })))
    }

    fn polygons(&self, atlas: &Part, prefix: &str, library: &mut Library) -> Result<Vec<Polygon>> {
        let mut polygons = Vec::new();
        for value in atlas.starting_with(prefix) {
            library.spend(Cost::Text, value.key.len() + value.written().len(), atlas)?;
            let Some((layer, rest)) = numbered(value.key, prefix) else { continue };
            let Some((index, "points")) = numbered(rest, "polygon_") else { continue };
            let points = value.points()?;
            // A tile keeps its polygons for a physics layer that has since been removed.
            if points.len() < 3 || self.physics_layers.range(layer..).next().is_none() {
                continue;
            }
            let of_layer = |name: &str| format!("{prefix}{layer}/{name}");
            let own = |name: &str| of_layer(&format!("polygon_{index}/{name}"));
            let margin = atlas.number(&own("one_way_margin"), 1.0)?;
            polygons.push(Polygon {
                points,
                origin: origins::Origin {
                    file: paths::absolute(&atlas.file.path),
                    offset: value.offset(),
                    name: value.key.into(),
                    to_file: DAffine2::IDENTITY,
                },
                collision_layer: self.physics_layers.get(&layer).copied().unwrap_or(1),
                one_way: (atlas.flag(&own("one_way"))? == Some(true)).then_some(margin),
                is_conveyor: atlas.vector(&of_layer("linear_velocity"), DVec2::ZERO)? != DVec2::ZERO
                    || atlas.number(&of_layer("angular_velocity"), 0.0)? != 0.0,
            });
        }
        Ok(polygons)
    }
}

/// The image behind an atlas's texture, through those that only wrap another.
fn texture_of(atlas: &Part, library: &mut Library) -> Result<Texture> {
    const MOST_WRAPPERS: usize = 4;
    let mut texture = Texture { image: ImageRef::default(), corner: DVec2::ZERO, size: None };
    let mut holder = atlas.clone();
    for depth in 0..MOST_WRAPPERS {
        let inner = ["texture", "diffuse_texture", "atlas"].iter().find_map(|key| holder.get(key));
        holder = match inner.map(|value| holder.follow(value)).transpose()?.flatten() {
            Some((Origin::SameFile, wrapper)) => wrapper,
            Some((Origin::OtherFile, reference)) => {
                let path: PathBuf = library.place_of(&reference)?;
                if extension(&path) != "tres" {
                    texture.size = image_size(&path).ok().filter(|_| depth == 0);
                    texture.image = ImageRef { size: image_size(&path).unwrap_or_default(), path, key: None };
                    break;
                }
                let Some(Ok(wrapper)) = library.load(&path).ok().flatten().as_ref().map(main_resource) else { break };
                wrapper.part
            }
            // An atlas with no texture has no room for any tile.
            None => return Ok(Texture { size: (depth == 0).then_some(UVec2::ZERO), ..texture }),
        };
        if let Some(region) = holder.get("region") {
            texture.corner += DVec2::from_slice(&region.numbers::<4>("Rect2")?);
        }
    }
    Ok(texture)
}
