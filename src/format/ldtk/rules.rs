//! LDtk's auto-layer rules, as those that apply to one layer of one level.

use glam::{BVec2, DVec2, IVec2, UVec2};

use super::model;
use super::model_rules::{Group, Rule};
use super::reader::Reader;
use crate::level::auto::{AutoRule, AutoRules, Checker, Noise, RuleTile};

impl Group {
    /// `biomes` are the level's, if the layer has a field for them.
    fn applies(&self, layer: &model::Layer, biomes: Option<&[&str]>) -> bool {
        let mut required = self.required_biome_values.iter();
        match biomes.filter(|_| self.active && required.len() > 0) {
            Some(biomes) if self.biome_requirement_mode == 0 => required.any(|it| biomes.contains(&it.as_str())),
            Some(biomes) => required.all(|it| biomes.contains(&it.as_str())),
            None => (self.active && !self.is_optional) || layer.optional_rules.contains(&self.uid),
        }
    }
}

/// How a layer's tiles are found in their tileset, and laid out.
struct Layout<'a> {
    columns: u32,
    /// A `1` at the id of each tile that nothing shows through.
    opaque: &'a str,
    side: f64,
    pivot: DVec2,
}

impl Rule {
    fn read(&self, layout: &Layout) -> AutoRule {
        let is_stamp = self.tile_mode == "Stamp";
        let ids = self.tile_ids.clone().unwrap_or_default();
        let listed = if is_stamp { vec![ids] } else { ids.into_iter().map(|id| vec![id]).collect() };
        let picture = |ids: &Vec<u32>| {
            let place = |id: &u32| UVec2::new(id % layout.columns, id / layout.columns).as_dvec2();
            let block = crate::geometry::Rect::around(ids.iter().map(place));
            let origin = block.min() + block.size() * DVec2::new(self.pivot_x, self.pivot_y) - layout.pivot;
            let tile = |id: &u32| RuleTile {
                id: *id,
                shift: if is_stamp { ((place(id) - origin) * layout.side).as_ivec2() } else { IVec2::ZERO },
                is_opaque: layout.opaque.as_bytes().get(*id as usize) == Some(&b'1'),
            };
            Vec::from_iter(ids.iter().map(tile))
        };
        let noise =
            Noise { seed: self.perlin_seed as i64, scale: self.perlin_scale, octaves: self.perlin_octaves as u32 };
        AutoRule {
            uid: self.uid,
            pattern: self.pattern.clone(),
            outside: self.out_of_bounds_value,
            pictures: self
                .tile_rects_ids
                .as_ref()
                .unwrap_or(&listed)
                .iter()
                .filter(|it| !it.is_empty())
                .map(picture)
                .collect(),
            chance: self.chance.unwrap_or(1.0),
            opacity: self.alpha.unwrap_or(1.0).clamp(0.0, 1.0),
            stops: self.break_on_match,
            mirrors: BVec2::new(self.flip_x, self.flip_y),
            every: IVec2::new(self.x_modulo, self.y_modulo).max(IVec2::ONE),
            phase: IVec2::new(self.x_offset, self.y_offset),
            checker: match self.checker.as_deref() {
                Some("Horizontal") => Checker::Horizontal,
                Some("Vertical") => Checker::Vertical,
                _ => Checker::None,
            },
            offset: IVec2::new(self.tile_x_offset, self.tile_y_offset),
            scatter: (
                IVec2::new(self.tile_random_x_min, self.tile_random_y_min),
                IVec2::new(self.tile_random_x_max, self.tile_random_y_max),
            ),
            noise: self.perlin_active.then_some(noise),
        }
    }
}

impl Reader<'_> {
    /// `None` if none applies. They name their layers by LDtk's uids, until [`Self::name_rules_layers`].
    pub(super) fn rules(&self, layer: &model::Layer, definition: &model::LayerDefinition) -> Option<AutoRules> {
        let index = self.definitions.tilesets.iter().position(|it| Some(it.uid) == layer.tileset_uid(definition))?;
        let tileset = &self.level.tilesets[index];
        let source = if layer.kind == "IntGrid" { definition.uid } else { definition.auto_source_layer_def_uid? };
        let values = &self.definitions.layers.iter().find(|it| it.uid == source)?.int_grid_values;
        let pixels = self.definitions.tilesets[index].cached_pixel_data.as_ref();
        let layout = Layout {
            columns: tileset.columns.max(1),
            opaque: pixels.and_then(|it| it.opaque_tiles.as_deref()).unwrap_or_default(),
            side: layer.grid_size.into(),
            pivot: DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y),
        };
        let field = self.fields.iter().find(|it| Some(it.def_uid) == definition.biome_field_uid).map(|it| &it.value);
        let listed = field.map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        let biomes: Option<Vec<_>> = listed.map(|values| values.iter().filter_map(|it| it.as_str()).collect());
        let groups = definition.auto_rule_groups.groups.iter().filter(|group| group.applies(layer, biomes.as_deref()));
        let active = groups.flat_map(|group| &group.rules).filter(|rule| rule.active != Some(false));
        let rules = Some(Vec::from_iter(active.map(|rule| rule.read(&layout)))).filter(|rules| !rules.is_empty())?;
        let cell = UVec2::splat(layer.grid_size);
        Some(AutoRules {
            source: source as u64,
            killed_by: definition.auto_tiles_killed_by_other_layer_uid.map(|uid| uid as u64),
            overhang: UVec2::new(layer.columns, layer.rows)
                .as_ivec2()
                .saturating_sub(self.level.bounds_in(Some(cell)).max),
            tileset: tileset.name.clone(),
            seed: layer.seed,
            groups: (1..).zip(values).map(|(place, it)| (it.value.unwrap_or(place), it.group_uid as u32)).collect(),
            is_early: self.is_early,
            shift: (cell.as_dvec2() - tileset.tile_size.as_dvec2()) * (layout.pivot - DVec2::Y),
            lone_sheet: (DVec2::ZERO, 1.0),
            rules,
        })
    }

    /// Once all layers have their ids, since rules may read one that lies above them.
    pub(super) fn name_rules_layers(&mut self) {
        let id_of = |uid: u64| self.layer_ids.get(&(uid as i64)).copied();
        for rules in self.level.layers.iter_mut().filter_map(|layer| layer.rules.as_mut()) {
            let rules = std::sync::Arc::make_mut(rules);
            rules.source = id_of(rules.source).unwrap_or_default();
            rules.killed_by = rules.killed_by.and_then(id_of);
        }
    }
}
