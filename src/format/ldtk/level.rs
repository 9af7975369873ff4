//! From one of LDtk's levels to ours.

use std::collections::HashMap;
use std::path::Path;

use glam::{DVec2, I64Vec2, IVec2, UVec2};

use super::reader::{LdtkError, Reader, colour};
use super::{art, entities, model};
use crate::format::limits::CellBudget;
use crate::level::rule::words;
use crate::level::{Content, Grid, IntValue, Layer, Level, Place, Properties, Value, check_area};
use crate::limits::{self, within};

/// The ids of art layers that have no tiles yet count from here.
const BLANK_ART: u64 = 1 << 31;

impl<'a> Reader<'a> {
    pub(super) fn new(
        project: &'a model::Project,
        source: &'a model::Level,
        name: &str,
        path: &Path,
    ) -> Result<Self, LdtkError> {
        // Layers may differ in grid size. The level takes that of the one most likely to collide.
        let rank =
            |layer: &&model::Layer| (layer.kind != "IntGrid", !words::collides(&layer.name), layer.kind == "Entities");
        let main = source.layer_instances.iter().flatten().min_by_key(rank);
        let tile = main.map(|layer| layer.grid_size).or(project.default_grid_size).unwrap_or(16);
        within("the grid size", tile.into(), limits::TILE_SIZE)?;
        let size = UVec2::new(source.px_wid.div_ceil(tile), source.px_hei.div_ceil(tile));
        let level = Level {
            background: colour(&source.background),
            properties: properties(source),
            tilesets: project.defs.tilesets.iter().map(|tileset| art::tileset(tileset, path).into()).collect(),
            entity_kinds: project.defs.entities.iter().map(|it| entities::kind(it, &project.defs)).collect(),
            ..Level::bare(name, UVec2::splat(tile), check_area(I64Vec2::ZERO, size.as_i64vec2())?)
        };
        Ok(Self {
            definitions: &project.defs,
            level,
            budget: CellBudget::default(),
            last_id: 0,
            fields: &source.field_instances,
            layer_ids: HashMap::new(),
            is_early: project.version() < [1, 3],
        })
    }

    pub(super) fn read(mut self, source: &model::Level, path: &Path) -> Result<Level, LdtkError> {
        self.add_background(source, path);
        for layer in source.layer_instances.iter().flatten().rev() {
            self.add_layer(layer).map_err(|cause| cause.inside(Place::Layer(layer.name.clone())))?;
        }
        self.name_rules_layers();
        if self.level.layers.iter().any(|layer| layer.parallax != DVec2::ONE) {
            self.level.parallax_origin = UVec2::new(source.px_wid, source.px_hei).as_dvec2() / 2.0;
        }
        Ok(self.level)
    }

    fn add_layer(&mut self, source: &model::Layer) -> Result<(), LdtkError> {
        within("its grid size", source.grid_size.into(), limits::TILE_SIZE)?;
        let undefined = model::LayerDefinition::default();
        let definitions = self.definitions;
        let definition = definitions.layers.iter().find(|it| it.uid == source.layer_def_uid).unwrap_or(&undefined);
        let base = Layer {
            hidden: source.visible == Some(false),
            opacity: source.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: DVec2::new(
                source.total_offset_x.unwrap_or(source.px_offset_x),
                source.total_offset_y.unwrap_or(source.px_offset_y),
            ),
            parallax: 1.0 - DVec2::new(definition.parallax_factor_x, definition.parallax_factor_y),
            grid_size: Some(UVec2::splat(source.grid_size)).filter(|&size| size != self.level.tile_size),
            ..Layer::new(self.new_id(), &source.name, Content::Group(Vec::new()))
        };
        self.layer_ids.insert(source.layer_def_uid, base.id);
        let layers = match source.kind.as_str() {
            "Entities" => {
                let objects = source.entity_instances.iter().map(|entity| self.entity(entity)).collect();
                vec![Layer { content: Content::Objects(objects), ..base }]
            }
            "IntGrid" => {
                let content = Content::Values { grid: self.values(source)?, legend: legend(definition) };
                let has_art = !source.auto_layer_tiles.is_empty();
                if has_art || self.rules(source, definition).is_some() {
                    // One with no tiles yet takes no id from the objects, which games know by theirs.
                    let id = if has_art { self.new_id() } else { BLANK_ART + base.id };
                    let art = Layer { id, name: art_name(source), ..base.clone() };
                    vec![Layer { content, hidden: has_art || base.hidden, ..base }, self.art(source, definition, art)?]
                } else {
                    vec![Layer { content, ..base }]
                }
            }
            _ => vec![self.art(source, definition, base)?],
        };
        let is_scaled = |layer: &&Layer| layer.parallax != DVec2::ONE && definition.parallax_scaling != Some(false);
        self.level.scaled_by_parallax.extend(layers.iter().filter(is_scaled).map(|layer| layer.id));
        self.level.layers.extend(layers);
        Ok(())
    }

    fn values(&mut self, source: &model::Layer) -> Result<Grid<u32>, LdtkError> {
        self.budget.start_layer();
        let area = self.budget.claim(I64Vec2::ZERO, UVec2::new(source.columns, source.rows).as_i64vec2())?;
        let mut grid = Grid::default();
        let listed = &source.int_grid_csv;
        if !listed.is_empty() && listed.len() as u64 != area.count() {
            return Err(LdtkError::ValueCount { values: listed.len(), columns: source.columns, rows: source.rows });
        }
        for (y, row) in (0..).zip(listed.chunks(source.columns.max(1) as usize)) {
            grid.set_row(IVec2::new(0, y), row);
        }
        for cell in source.int_grid.iter().flatten().filter(|cell| listed.is_empty() && cell.v >= 0) {
            if u64::from(cell.coord_id) >= area.count() {
                return Err(LdtkError::CellOutside(cell.coord_id));
            }
            let place = UVec2::new(cell.coord_id % source.columns, cell.coord_id / source.columns);
            grid.set(place.as_ivec2(), cell.v as u32 + 1);
        }
        Ok(grid)
    }
}

/// An IntGrid's art is beside its numbers and not under their name, so that a rule which names them leaves it out.
pub(super) fn art_name(source: &model::Layer) -> String {
    format!("{} art", source.name)
}

/// Its fields, and what else a game finds it by.
fn properties(source: &model::Level) -> Properties {
    let iid = (!source.iid.is_empty()).then(|| ("iid".into(), Value::Text(source.iid.clone())));
    let depth = (source.world_depth != 0).then(|| ("worldDepth".into(), Value::Int(source.world_depth)));
    iid.into_iter().chain(depth).chain(entities::fields(&source.field_instances)).collect()
}

fn legend(definition: &model::LayerDefinition) -> Vec<IntValue> {
    let groups = definition.int_grid_values_groups.iter().filter_map(|it| Some((it.uid, it.identifier.as_deref()?)));
    let groups: HashMap<_, _> = groups.collect();
    let entry = |(place, entry): (u32, &model::IntGridValue)| IntValue {
        value: entry.value.unwrap_or(place),
        name: entry.identifier.clone().unwrap_or_default(),
        colour: colour(&entry.color).unwrap_or_default(),
        group: groups.get(&entry.group_uid).copied().unwrap_or_default().into(),
        symbol: String::new(),
    };
    (1..).zip(&definition.int_grid_values).map(entry).collect()
}
