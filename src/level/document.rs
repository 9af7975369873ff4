use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};
use serde::{Deserialize, Serialize};

use super::rule::SolidRule;
use super::{
    Colour, Content, Grid, Layer, LayerId, Object, PlacedLayer, Properties, Tile, TileInfo, Tileset, Value, is_default,
};
use crate::collision::Geometry;
use crate::geometry::{CellRect, Rect};
use crate::sim::{Physics, PlacedSprite, Role};

/// A kind of entity that can be placed, with the properties that a new one gets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntityKind {
    pub name: String,
    pub colour: Colour,
    pub size: DVec2,
    /// The point by which its editor places it, in shares of its size from the top-left corner.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: Option<DVec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The values that a property of text may have, by its name. For a list, they are those of its items.
    #[serde(skip_serializing_if = "is_default")]
    pub choices: BTreeMap<String, Vec<String>>,
}

/// A finding that the designer has chosen to live with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Accepted {
    /// The finding's kind, such as `snag`.
    pub kind: String,
    /// With none, any.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<String>,
    /// Whether it was minor, and so is not accepted as a fault.
    #[serde(skip_serializing_if = "is_default")]
    pub minor: bool,
    /// Whether flags gave the check other settings than the project's, so that a plain check cannot tell that it has gone.
    #[serde(skip_serializing_if = "is_default")]
    pub with_flags: bool,
    /// Whether it was on a moving platform, whose whole path is then the area.
    #[serde(skip_serializing_if = "is_default")]
    pub on_platform: bool,
    pub area: Rect,
    /// The level's cells across and down at the time, by which to follow it when the level is resized.
    #[serde(skip_serializing_if = "is_default")]
    pub level_size: Option<IVec2>,
    pub reason: String,
    /// Whether the project keeps it, and not the level's own file.
    #[serde(skip)]
    pub in_project: bool,
}

impl Accepted {
    /// The kinds that the search over keys finds, and the check does not.
    pub const TRAP: &str = "trap";
    pub const UNREACHED: &str = "unreached";
    /// Pixels by which a finding may stick out of the area that was accepted.
    pub const SLACK: f64 = 0.5;

    pub fn is_of_reach(&self) -> bool {
        [Self::TRAP, Self::UNREACHED].contains(&self.kind.as_str())
    }
}

/// A level's place in the project above it, which follows from where it is and is never saved in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InProject {
    /// Of the project's file.
    pub path: PathBuf,
    /// What the project calls the level.
    pub name: String,
    /// Whether the level stores none of its own.
    pub gives_physics: bool,
    pub gives_rule: bool,
    /// The classes or names of its goals and of its pickups. Where it lists none, they go by their names.
    #[serde(default)]
    pub goals: Vec<String>,
    #[serde(default)]
    pub pickups: Vec<String>,
}

/// A collision map that is written again whenever the level is saved or its source changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExportTarget {
    /// Absolute in memory and relative in files.
    pub path: PathBuf,
    /// `None` follows the level's.
    #[serde(skip_serializing_if = "is_default")]
    pub geometry: Option<Geometry>,
    #[serde(skip_serializing_if = "is_default")]
    pub art: bool,
    /// `None` keeps pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub pixels_per_unit: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub y_up: bool,
    /// The most vertices in one polygon.
    #[serde(skip_serializing_if = "is_default")]
    pub max_vertices: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub on_save: bool,
}

/// Another editor's file that a level reads its layers from each time it opens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Link {
    /// Absolute in memory and relative in files.
    pub path: PathBuf,
    /// Which level of an LDtk project.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<String>,
    /// The Tiled world that says where it lies.
    #[serde(skip_serializing_if = "is_default")]
    pub world: Option<PathBuf>,
    /// Whether the rule counts a grid's values as its file does. Without it, a grid with -1 for empty counts from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub file_values: bool,
    /// Read afresh with the layers, from a source that says how its player moves.
    #[serde(skip)]
    pub stated: Option<Arc<SourcePhysics>>,
    /// Likewise, where the source defines the shapes that it has many copies of.
    #[serde(skip)]
    pub origins: Arc<super::origins::Origins>,
}

/// What a game's own scene says of its player. A linked level follows it in whatever has not been changed here.
#[derive(Clone, Debug, PartialEq)]
pub struct SourcePhysics {
    pub physics: Physics,
    pub preset: &'static str,
    /// If the scene places one.
    pub player: Option<PlacedSprite>,
}

/// Everything that is saved. A clone is cheap: grids and tilesets are shared until changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub tile_size: UVec2,
    /// In cells of `tile_size`.
    pub bounds: CellRect,
    /// Its place in its world, in pixels.
    pub world_position: DVec2,
    pub background: Option<Colour>,
    /// With the middle of the view here, layers with parallax are at their own places.
    pub parallax_origin: DVec2,
    /// The layers that parallax also shrinks or enlarges, as LDtk can. They need no origin.
    pub scaled_by_parallax: BTreeSet<LayerId>,
    pub properties: Properties,
    pub tilesets: Vec<Arc<Tileset>>,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// What collides besides the painted collision layers.
    pub solid: SolidRule,
    pub physics: Physics,
    /// The preset that the user chose, if they have been asked.
    pub preset: Option<String>,
    /// Whether we placed the player, in which case it says nothing about what can be reached.
    pub guessed_start: bool,
    pub entity_kinds: Vec<EntityKind>,
    pub accepted: Vec<Accepted>,
    pub exports: Vec<ExportTarget>,
    pub link: Option<Link>,
    /// The file that holds the tilesets, entity kinds and physics that a game's levels share.
    pub shared: Option<PathBuf>,
    pub project: Option<InProject>,
}

impl Level {
    /// A level with no layers.
    pub fn bare(name: impl Into<String>, tile_size: UVec2, bounds: CellRect) -> Self {
        Self {
            name: name.into(),
            tile_size,
            bounds,
            world_position: DVec2::ZERO,
            background: None,
            parallax_origin: DVec2::ZERO,
            scaled_by_parallax: BTreeSet::new(),
            properties: Properties::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            solid: SolidRule::default(),
            physics: Physics::for_tile(tile_size.as_dvec2()),
            preset: None,
            guessed_start: false,
            entity_kinds: Vec::new(),
            accepted: Vec::new(),
            exports: Vec::new(),
            link: None,
            shared: None,
            project: None,
        }
    }

    /// An empty level of `size` cells with an art, a collision and an object layer.
    pub fn new(name: impl Into<String>, tile_size: UVec2, size: IVec2) -> Self {
        let layers = vec![
            Layer::new(1, "Art", Content::Tiles(Grid::default())),
            Layer::new(2, "Collision", Content::Collision(Grid::default())),
            Layer::new(3, "Objects", Content::Objects(Vec::new())),
        ];
        Self { layers, ..Self::bare(name, tile_size, CellRect::new(IVec2::ZERO, size)) }
    }

    /// The game file that it names, or else its project's.
    pub fn game_file(&self) -> Option<PathBuf> {
        self.shared.clone().or(self.project.as_ref().map(|project| project.path.clone()))
    }

    /// The physics of its source, if that is a scene.
    pub fn stated(&self) -> Option<&SourcePhysics> {
        self.link.as_ref()?.stated.as_deref()
    }

    pub fn takes_project_physics(&self) -> bool {
        self.project.as_ref().is_some_and(|project| project.gives_physics)
    }

    pub fn takes_project_rule(&self) -> bool {
        self.project.as_ref().is_some_and(|project| project.gives_rule)
    }

    pub fn tile(&self) -> DVec2 {
        self.tile_size.as_dvec2()
    }

    pub fn pixel_bounds(&self) -> Rect {
        self.bounds.pixels(self.tile())
    }

    /// The cells of a layer with this grid size that the level covers, at most.
    pub fn bounds_in(&self, grid_size: Option<UVec2>) -> CellRect {
        let pixels = self.pixel_bounds();
        let cell = grid_size.unwrap_or(self.tile_size).as_dvec2();
        CellRect { min: (pixels.min() / cell).floor().as_ivec2(), max: (pixels.max() / cell).ceil().as_ivec2() }
    }

    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tilesets.get(tile.tileset())?.tiles.get(&tile.id())
    }

    /// Every layer in drawing order, each group before its children.
    pub fn placed_layers(&self) -> Vec<PlacedLayer<'_>> {
        fn walk<'a>(layers: &'a [Layer], parents: &[&'a Layer], tile: UVec2, found: &mut Vec<PlacedLayer<'a>>) {
            for layer in layers {
                let chain = [parents, &[layer]].concat();
                found.push(PlacedLayer {
                    layer,
                    parents: parents.to_vec(),
                    offset: chain.iter().map(|layer| layer.offset).sum(),
                    cell: layer.grid_size.unwrap_or(tile).as_dvec2(),
                    opacity: chain.iter().map(|layer| layer.opacity).product(),
                    hidden: chain.iter().any(|layer| layer.hidden),
                    locked: chain.iter().any(|layer| layer.locked),
                });
                walk(layer.children(), &chain, tile, found);
            }
        }
        let mut found = Vec::new();
        walk(&self.layers, &[], self.tile_size, &mut found);
        found
    }

    pub fn placed_layer(&self, id: LayerId) -> Option<PlacedLayer<'_>> {
        self.placed_layers().into_iter().find(|placed| placed.layer.id == id)
    }

    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.placed_layer(id).map(|placed| placed.layer)
    }

    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        fn find(layers: &mut [Layer], id: LayerId) -> Option<&mut Layer> {
            layers.iter_mut().find_map(|layer| {
                if layer.id == id {
                    Some(layer)
                } else if let Content::Group(children) = &mut layer.content {
                    find(children, id)
                } else {
                    None
                }
            })
        }
        find(&mut self.layers, id)
    }

    /// Every object, with its layer's id and offset.
    pub fn objects(&self) -> impl Iterator<Item = (LayerId, DVec2, &Object)> {
        let layers = self.placed_layers().into_iter();
        layers.flat_map(|PlacedLayer { layer, offset, .. }| layer.objects().iter().map(move |o| (layer.id, offset, o)))
    }

    pub fn object_mut(&mut self, id: u64) -> Option<&mut Object> {
        let (layer, ..) = self.objects().find(|(.., object)| object.id == id)?;
        let Content::Objects(objects) = &mut self.layer_mut(layer)?.content else { return None };
        objects.iter_mut().find(|object| object.id == id)
    }

    /// The ids that its objects' properties refer to, whether or not anything still has them.
    pub fn referred_ids(&self) -> impl Iterator<Item = u64> {
        let values = self.objects().flat_map(|(.., object)| object.properties.values()).flat_map(Value::parts);
        values.filter_map(|value| if let Value::Object(id) = value { Some(*id) } else { None })
    }

    /// The characters of a level that was read from rows of text.
    pub(crate) fn characters(&self) -> Vec<&str> {
        let legends = self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Values { legend, .. } => Some(legend),
            _ => None,
        });
        legends.flatten().filter(|entry| entry.is_character()).map(|entry| entry.symbol.as_str()).collect()
    }

    pub fn sprites(&self) -> Vec<PlacedSprite> {
        self.objects().filter_map(|(_, offset, object)| object.placed_sprite(offset)).collect()
    }

    pub fn player(&self) -> Option<PlacedSprite> {
        self.sprites().into_iter().find(|placed| placed.sprite.role == Role::Player)
    }

    /// The physics that the player has: the level's, with the first player sprite's body and overrides.
    pub fn player_physics(&self) -> Physics {
        self.player().map_or(self.physics, |player| player.physics(&self.physics))
    }
}
