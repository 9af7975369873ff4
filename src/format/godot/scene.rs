//! What a scene holds once it is running: its layers of tiles and its bodies, each in its place.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::file::{File, Part, PartId, Properties, Value};
use super::library::{Library, is_binary};
use super::placing::{Family, Placing, matrix_of, of_node_2d};
use super::remarks::{Remark, Remarks};
use super::shapes::Figure;
use super::tile_set::{AtlasTile, Cell, Found, TileKey, TileSet, cells_of_layer, cells_of_map, numbered};
use super::tree::{Builder, Node, NodeId, Tree};
use crate::format::{Cache, Result};
use crate::level::MOST_LAYERS;

/// What a `TileMap` calls the layout of its cells in Godot 4.
const MAP_FORMAT: i64 = 2;
/// A disabled body with this mode leaves the world.
const DISABLE_REMOVE: i64 = 0;

pub struct TileLayer {
    pub node: NodeId,
    /// Where its cells are written.
    pub part: Part,
    pub name: String,
    pub placing: Placing,
    pub tile_set: PartId,
    pub tile_size: DVec2,
    pub has_collision: bool,
    /// Only those whose tiles are in `tiles`.
    pub cells: Vec<Cell>,
    pub tiles: HashMap<TileKey, Rc<AtlasTile>>,
}

impl TileLayer {
    /// Its cells that have a polygon on a collision layer in `mask`.
    pub fn colliding(&self, mask: u32) -> usize {
        let stops = |tile: &AtlasTile| tile.polygons.iter().any(|polygon| polygon.collision_layer & mask != 0);
        let solid: HashSet<_> =
            self.tiles.iter().filter(|(_, tile)| self.has_collision && stops(tile)).map(|(key, _)| key).collect();
        self.cells.iter().filter(|cell| solid.contains(&cell.tile)).count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    Static,
    Moving,
    Character,
    Rigid,
    Area,
}

impl BodyKind {
    pub fn of(node: &Node) -> Option<Self> {
        match node.class.as_str() {
            "StaticBody2D" => Some(Self::Static),
            "AnimatableBody2D" => Some(Self::Moving),
            "CharacterBody2D" => Some(Self::Character),
            "RigidBody2D" | "PhysicalBone2D" => Some(Self::Rigid),
            "Area2D" => Some(Self::Area),
            _ => None,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Static | Self::Moving)
    }
}

pub struct BodyShape {
    pub node: NodeId,
    pub figure: Figure,
    pub transform: DAffine2,
    /// Its margin, if it is a one-way.
    pub one_way: Option<f64>,
    pub is_disabled: bool,
}

pub struct Body {
    pub node: NodeId,
    pub kind: BodyKind,
    /// 0 if it has left the world.
    pub collision_layer: u32,
    pub shapes: Vec<BodyShape>,
}

impl Body {
    pub fn enabled_shapes(&self) -> impl Iterator<Item = &BodyShape> {
        self.shapes.iter().filter(|shape| !shape.is_disabled)
    }
}

pub struct Scene<'a> {
    pub library: Library<'a>,
    pub remarks: Remarks,
    pub tree: Tree,
    /// Of each node.
    pub placings: Vec<Placing>,
    pub layers: Vec<TileLayer>,
    pub bodies: Vec<Body>,
}

impl<'a> Scene<'a> {
    pub fn of(file: &Arc<File>, cache: &'a Cache) -> Result<Self> {
        let mut scene = Self {
            library: Library::new(&file.path, cache),
            remarks: Remarks::default(),
            tree: Tree::default(),
            placings: Vec::new(),
            layers: Vec::new(),
            bodies: Vec::new(),
        };
        scene.builder().add_root(file)?;
        let mut tile_sets = HashMap::new();
        // Scene tiles add to the nodes while these are gone through.
        while let Some(node) = scene.tree.nodes.get(scene.placings.len()) {
            let id = scene.placings.len();
            let parent = node.parent.map_or(&Placing::TOP, |parent| &scene.placings[parent]);
            scene.placings.push(Placing::of(node, id, parent)?);
            for layer in layers_of(node, scene.placings[id])? {
                scene.add_layer(id, layer, &mut tile_sets)?;
            }
        }
        (0..scene.tree.nodes.len()).try_for_each(|id| scene.add_body(id))?;
        Ok(scene)
    }

    fn builder(&mut self) -> Builder<'_, 'a> {
        Builder { tree: &mut self.tree, library: &mut self.library, remarks: &mut self.remarks }
    }

    fn add_layer(&mut self, id: NodeId, stated: StatedLayer, tile_sets: &mut HashMap<PartId, TileSet>) -> Result<()> {
        let StatedLayer { part, name, placing, mut cells } = stated;
        let node = &self.tree.nodes[id];
        let has_collision = node.flag("collision_enabled")? != Some(false);
        let Some(resource) = self.library.resource(node, "tile_set")? else {
            if self.library.path_in(node, "tile_set")?.is_none() {
                self.remarks.add(Remark::UnknownTile, &name);
            }
            return Ok(());
        };
        let tile_set = resource.part.id();
        let set = match tile_sets.entry(tile_set) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(TileSet::read(resource)?),
        };
        let mut tiles = HashMap::new();
        for cell in &cells {
            match set.find(cell.tile, &mut self.library)? {
                Found::Atlas(tile) => _ = tiles.insert(cell.tile, tile),
                Found::Scene(source, key) => {
                    let centre = (cell.at.as_dvec2() + 0.5) * set.size;
                    let place = DAffine2::from_mat2_translation(matrix_of(cell.flips), centre);
                    source.get(&key).map_or(Ok(()), |scene| self.builder().add_tile(&source, scene, id, place))?;
                }
                Found::OutsideTexture => self.remarks.add(Remark::OutsideTexture, &name),
                Found::Unknown => self.remarks.add(Remark::UnknownTile, &name),
            }
        }
        cells.retain(|cell| tiles.contains_key(&cell.tile));
        if self.layers.len() >= MOST_LAYERS {
            return Err(
                part.error(format!("the scene, with all its instances, is past the limit of {MOST_LAYERS} layers"))
            );
        }
        if !cells.is_empty() {
            let tile_size = set.size;
            self.layers.push(TileLayer {
                node: id,
                part,
                name,
                placing,
                tile_set,
                tile_size,
                has_collision,
                cells,
                tiles,
            });
        }
        Ok(())
    }

    fn add_body(&mut self, id: NodeId) -> Result<()> {
        let node = &self.tree.nodes[id];
        let holders = node.children.iter().copied().filter(|&child| Figure::is_held_by(&self.tree.nodes[child]));
        let Some(kind) = BodyKind::of(node) else {
            let is_foreign = node.get("collision_layer").is_some()
                || !(node.class.is_empty() || node.class.ends_with("2D") || node.class == "Node")
                    && Family::of(node) != Family::Control
                || node.class.ends_with("Body2D");
            if is_foreign && holders.count() > 0 {
                self.remarks.add(Remark::UnknownBody, &format!("{} ({})", node.name, node.class));
            }
            return Ok(());
        };
        let mut shapes = Vec::new();
        for child in holders {
            let holder = &self.tree.nodes[child];
            let is_disabled = holder.flag("disabled")? == Some(true);
            let matters = kind.is_solid() && !is_disabled;
            let is_unreadable = |path: PathBuf| !path.exists() || is_binary(&path);
            if !matters && self.library.path_in(holder, "shape")?.is_some_and(is_unreadable) {
                continue;
            }
            let Some(figure) = Figure::of(holder, &mut self.library)? else { continue };
            let margin = holder.number("one_way_collision_margin", 1.0)?;
            let one_way = (holder.flag("one_way_collision")? == Some(true)).then_some(margin);
            // A body takes a shape's own transform even if the shape is top_level.
            let own = of_node_2d(holder)?;
            shapes.push(BodyShape {
                node: child,
                figure,
                transform: self.placings[id].transform * own,
                one_way,
                is_disabled,
            });
        }
        let has_left = self.placings[id].is_disabled && node.whole("disable_mode", DISABLE_REMOVE)? == DISABLE_REMOVE;
        let collision_layer = if has_left { 0 } else { node.whole("collision_layer", 1)? as u32 };
        self.bodies.push(Body { node: id, kind, collision_layer, shapes });
        Ok(())
    }

    /// How much there is to stand on in each world: cells that collide, and static shapes.
    pub fn ground(&self) -> BTreeMap<Option<NodeId>, usize> {
        let fixed = self.bodies.iter().filter(|body| body.kind == BodyKind::Static && body.collision_layer != 0);
        let of_bodies = fixed.map(|body| (self.placings[body.node].world, body.enabled_shapes().count()));
        let of_layers = self.layers.iter().map(|layer| (layer.placing.world, layer.colliding(u32::MAX)));
        let mut ground = BTreeMap::new();
        of_bodies.chain(of_layers).for_each(|(world, amount)| *ground.entry(world).or_default() += amount);
        ground
    }

    /// Leaves out all but the world that has the most ground.
    pub fn keep_one_world(&mut self) {
        let ground = self.ground();
        let Some((&kept, _)) = ground.iter().rev().max_by_key(|(_, amount)| **amount) else { return };
        for (world, _) in ground.iter().filter(|(world, amount)| **world != kept && **amount > 0) {
            self.remarks.add(Remark::OtherWorld, &self.tree.label(world.unwrap_or_default()));
        }
        self.layers.retain(|layer| layer.placing.world == kept);
        self.bodies.retain(|body| self.placings[body.node].world == kept);
    }
}

/// A layer as its node gives it, before its tiles have been looked up.
struct StatedLayer {
    part: Part,
    name: String,
    placing: Placing,
    cells: Vec<Cell>,
}

/// Those that are enabled and have cells.
fn layers_of(node: &Node, placing: Placing) -> Result<Vec<StatedLayer>> {
    let mut layers = Vec::new();
    let mut add = |data: Option<(&Part, Value)>, prefix: &str, name: String| -> Result<()> {
        let own = |key: &str| format!("{prefix}{key}");
        let Some((part, data)) = data else { return Ok(()) };
        if node.flag(&own("enabled"))? == Some(false) {
            return Ok(());
        }
        let mut placing = placing;
        let (cells, tint) = if prefix.is_empty() {
            (cells_of_layer(data)?, node.get("self_modulate"))
        } else {
            placing.z_index = placing.z_index.saturating_add(node.whole(&own("z_index"), 0)?);
            (cells_of_map(data)?, node.get(&own("modulate")))
        };
        placing.tint = tint.map_or(Ok(placing.tint), |it| it.colour().map(|own| own.tinted(placing.tint)))?;
        layers.extend((!cells.is_empty()).then(|| StatedLayer { part: part.clone(), name, placing, cells }));
        Ok(())
    };
    match node.class.as_str() {
        "TileMapLayer" => add(node.find("tile_map_data"), "", node.name.clone())?,
        "TileMap" => {
            let keys = node.parts.iter().flat_map(|part| part.starting_with("layer_"));
            let numbers: BTreeSet<_> = keys.filter_map(|it| Some(numbered(it.key, "layer_")?.0)).chain([0]).collect();
            if let Some(part) = node.parts.last().filter(|_| numbers.len() > MOST_LAYERS) {
                return Err(part.error(format!("this TileMap is past the limit of {MOST_LAYERS} layers")));
            }
            for number in numbers {
                let prefix = format!("layer_{number}/");
                let data = node.find(&format!("{prefix}tile_data")).or(node.find("tile_data").filter(|_| number == 0));
                if let Some(format) = data.and(node.get("format"))
                    && format.whole()? != MAP_FORMAT
                {
                    return Err(format.error("this TileMap's cells are from Godot 3; save the scene in Godot 4"));
                }
                let name = node.get(&format!("{prefix}name")).map(Value::text).transpose()?.filter(|it| !it.is_empty());
                let unnamed = if number == 0 { node.name.clone() } else { format!("{} {number}", node.name) };
                add(data, &prefix, name.unwrap_or(unnamed))?;
            }
        }
        _ => {}
    }
    Ok(layers)
}
