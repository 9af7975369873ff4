//! What each layer holds, gathered once for guessing a rule and for offering choices.

use std::collections::{BTreeMap, BTreeSet};

use crate::level::rule::{Condition, Owner, is_set};
use crate::level::{Content, Level, Object, PlacedLayer, Properties, Shape, TileInfo, Value};

pub(super) struct Survey<'a> {
    pub placed: PlacedLayer<'a>,
    /// How many cells hold a tile or a number.
    pub cells: u64,
    /// How many of those hold a tile with collision shapes.
    pub shaped_cells: u64,
    /// What is known of the tiles used, in cells or as objects.
    pub tiles: Vec<&'a TileInfo>,
    /// The numbers used, each with its name or else its digits.
    pub values: Vec<String>,
    /// The objects that have an area or a length.
    pub objects: Vec<&'a Object>,
}

/// Every layer that holds something which a rule could select.
pub(super) fn survey(level: &Level) -> Vec<Survey<'_>> {
    let of_layer = |placed| {
        let mut survey =
            Survey { placed, cells: 0, shaped_cells: 0, tiles: Vec::new(), values: Vec::new(), objects: Vec::new() };
        survey.gather(level);
        (survey.cells > 0 || !survey.objects.is_empty()).then_some(survey)
    };
    level.placed_layers().into_iter().filter_map(of_layer).collect()
}

impl<'a> Survey<'a> {
    fn gather(&mut self, level: &'a Level) {
        match &self.placed.layer.content {
            Content::Tiles(grid) => {
                for (tile, count) in grid.census() {
                    let info = level.tile_info(tile);
                    self.cells += count;
                    self.shaped_cells += if info.is_some_and(|info| !info.shapes.is_empty()) { count } else { 0 };
                    self.tiles.extend(info);
                }
            }
            Content::Values { grid, legend } => {
                let names: BTreeMap<_, _> = legend.iter().map(|entry| (entry.value, &entry.name)).collect();
                // The whole legend, so that every level of a project gets the same rule.
                let census = grid.census();
                self.cells = census.values().sum();
                let values: BTreeSet<_> = census.keys().chain(names.keys()).collect();
                let name = |value: &u32| names.get(value).filter(|name| !name.is_empty()).map(|&name| name.clone());
                self.values = values.into_iter().map(|value| name(value).unwrap_or(value.to_string())).collect();
            }
            Content::Objects(objects) => {
                self.objects = objects.iter().filter(|object| object.can_collide()).collect();
                for object in &self.objects {
                    if let Shape::Tile(tile) = object.shape {
                        self.tiles.extend(level.tile_info(tile));
                    }
                }
            }
            _ => {}
        }
    }

    pub fn name(&self) -> &'a str {
        &self.placed.layer.name
    }

    /// Whether its name, or that of a group around it, is of this sort.
    pub fn is_named(&self, sort: impl Fn(&str) -> bool) -> bool {
        sort(self.name()) || self.placed.parents.iter().any(|group| sort(&group.name))
    }

    /// Its objects, and the collision shapes of its tiles.
    fn shapes(&self) -> impl Iterator<Item = &'a Object> + '_ {
        self.objects.iter().copied().chain(self.tiles.iter().flat_map(|info| &info.shapes))
    }

    /// The properties that are set on it or on anything in it.
    pub fn properties(&self) -> impl Iterator<Item = (Owner, &'a str, &'a Value)> + '_ {
        let layers = self.placed.parents.iter().copied().chain([self.placed.layer]);
        let layers = layers.map(|layer| (Owner::Layer, &layer.properties));
        let tiles = self.tiles.iter().map(|&info| (Owner::Tile, &info.properties));
        let objects = self.shapes().map(|object| (Owner::Object, &object.properties));
        let each = |(owner, properties): (Owner, &'a Properties)| {
            properties.iter().map(move |(name, value)| (owner, name.as_str(), value))
        };
        layers.chain(tiles).chain(objects).flat_map(each).filter(|(.., value)| is_set(value))
    }

    /// The classes of its tiles and objects.
    pub fn own_classes(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.tiles.iter().map(|&info| info.kind.as_str()).chain(self.objects.iter().copied().map(class_of))
    }

    /// Those, and the classes of its tiles' shapes.
    pub fn classes(&self) -> BTreeSet<&'a str> {
        self.own_classes().chain(self.shapes().map(class_of)).filter(|class| !class.is_empty()).collect()
    }
}

fn class_of(object: &Object) -> &str {
    if object.kind.is_empty() { &object.name } else { &object.kind }
}

/// The condition that a property is set.
pub(super) fn property(owner: Owner, name: &str) -> Condition {
    Condition::Property { owner, name: name.into(), values: Vec::new() }
}

/// The condition that a thing is in one of these layers.
pub(super) fn in_layers<'a, 'b: 'a>(layers: impl IntoIterator<Item = &'a Survey<'b>>) -> Condition {
    let mut seen = BTreeSet::new();
    Condition::Layer(layers.into_iter().map(Survey::name).filter(|name| seen.insert(*name)).map(Into::into).collect())
}
