//! Drawing an auto-layer again around the numbers that have changed.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::{DVec2, IVec2};

use super::auto::{AutoRules, Ground, Sheet, Stack};
use crate::geometry::CellRect;
use crate::level::{Content, Grid, Layer, LayerId, Level, MOST_LAYERS, Object, Tile};

/// Cells.
const MOST_OVERHANG: IVec2 = IVec2::splat(64);

/// What following an edit did to a level.
pub enum Redrawn {
    Cells(Vec<(LayerId, IVec2, Tile)>),
    /// It took new layers, for tiles that lie deeper than any did.
    Layers,
}

/// What some rules look at in a level. `None` once it has lost the layer that they read.
pub fn ground<'a>(rules: &AutoRules, level: &'a Level) -> Option<Ground<'a>> {
    let source = level.placed_layer(rules.source)?;
    let Content::Values { grid: values, .. } = &source.layer.content else { return None };
    let covering = level.bounds_in(source.layer.grid_size);
    Some(Ground {
        values,
        killers: inputs(rules, level).into_iter().filter_map(tiles_in).collect(),
        bounds: CellRect { max: covering.max + rules.overhang.clamp(-MOST_OVERHANG, MOST_OVERHANG), ..covering },
        side: source.cell.x as i32,
    })
}

/// Whether any rules look at a layer.
pub fn is_watched(level: &Level, id: LayerId) -> bool {
    let layers = level.placed_layers();
    let mut rules = layers.iter().filter_map(|placed| placed.layer.rules.as_deref());
    rules.any(|rules| inputs(rules, level).iter().any(|input| input.id == id))
}

fn inputs<'a>(rules: &AutoRules, level: &'a Level) -> Vec<&'a Layer> {
    let named = [Some(rules.source), rules.killed_by].into_iter().flatten().filter_map(|id| level.layer(id));
    named.flat_map(|layer| std::iter::once(layer).chain(layer.children())).collect()
}

/// The cells whose rules draw something else in `after` than in `before`, in reading order.
pub fn changed_cells(rules: &AutoRules, before: &Level, after: &Level) -> Vec<IVec2> {
    let Some((old, new)) = ground(rules, before).zip(ground(rules, after)) else { return Vec::new() };
    let radius = rules.radius();
    let mut near = HashSet::new();
    for layer in inputs(rules, after) {
        let edited = match (before.layer(layer.id).map(|it| &it.content), &layer.content) {
            (Some(Content::Values { grid: was, .. }), Content::Values { grid, .. }) => grid.differences(was),
            (Some(Content::Tiles(was)), Content::Tiles(grid)) => grid.differences(was),
            _ => Vec::new(),
        };
        near.extend(edited.into_iter().flat_map(|cell| CellRect::spanning(cell, cell).grown(radius).cells()));
    }
    let mut cells: Vec<_> =
        near.into_iter().filter(|&cell| rules.tiles_of(&old, cell) != rules.tiles_of(&new, cell)).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}

/// Brings the art of `level` up to date with what has been done to it since it was `before`.
pub fn follow(before: &Level, level: &mut Level) -> Redrawn {
    let layers = level.placed_layers();
    let room = MOST_LAYERS.saturating_sub(layers.len());
    let redrawn: Vec<_> = layers.iter().filter_map(|it| redraw(it.layer, before, level, room)).collect();
    let mut cells = Some(Vec::new());
    for (sheets, id) in redrawn {
        let Some(layer) = level.layer_mut(id) else { continue };
        cells = cells.zip(take_up(layer, sheets)).map(|(all, more)| [all, more].concat());
    }
    cells.map_or(Redrawn::Layers, Redrawn::Cells)
}

/// The layer's sheets afterwards, with at most `room` new ones, if anything changes.
fn redraw(layer: &Layer, before: &Level, after: &Level, room: usize) -> Option<(Vec<Sheet>, LayerId)> {
    let rules = layer.rules.as_deref()?;
    let changed = Some(changed_cells(rules, before, after)).filter(|cells| !cells.is_empty())?;
    let tileset = after.tilesets.iter().position(|tileset| tileset.name == rules.tileset)?;
    let grounds = [ground(rules, before)?, ground(rules, after)?];
    let ground @ Ground { side, .. } = &grounds[1];
    let mut stack = Stack::new(sheets_of(layer, rules)?, DVec2::splat(f64::from(*side)), rules.shift);
    let most = stack.sheets.len() + room.saturating_sub(1);

    let drawn = changed.iter().flat_map(|&cell| grounds.iter().flat_map(move |it| rules.tiles_of(it, cell)));
    let dirty: HashSet<_> = drawn.map(|tile| stack.cell_of(tile.pixel.as_dvec2())).collect();
    let around = dirty.iter().fold(CellRect::default(), |all, &cell| all.union(&CellRect::spanning(cell, cell)));
    let origins = around.grown((rules.spill() + side - 1) / side).intersection(&ground.bounds);
    let mut tiles: Vec<_> = origins.cells().flat_map(|cell| rules.tiles_of(ground, cell)).collect();
    tiles.retain(|tile| dirty.contains(&stack.cell_of(tile.pixel.as_dvec2())));
    tiles.sort_by_key(|tile| Reverse(tile.rule));

    for sheet in &mut stack.sheets {
        dirty.iter().for_each(|&cell| _ = sheet.grid.set(cell, Tile::EMPTY));
    }
    for drawn in tiles {
        let opacity = rules.rules[drawn.rule].opacity;
        Tile::new(tileset, drawn.id, drawn.flips).inspect(|&tile| stack.push(drawn.pixel.as_dvec2(), tile, opacity));
    }
    stack.sheets.truncate(most);
    Some((stack.sheets, layer.id))
}

/// `None` if somebody has put other things in its group.
fn sheets_of(layer: &Layer, rules: &AutoRules) -> Option<Vec<Sheet>> {
    let sheet = |layer: &Layer, (offset, opacity)| Some(Sheet { offset, opacity, grid: tiles_in(layer)?.clone() });
    match &layer.content {
        Content::Group(children) => children.iter().map(|it| sheet(it, (it.offset, it.opacity))).collect(),
        _ => Some(vec![sheet(layer, rules.lone_sheet)?]),
    }
}

fn tiles_in(layer: &Layer) -> Option<&Grid<Tile>> {
    if let Content::Tiles(grid) = &layer.content { Some(grid) } else { None }
}

/// Returns the cells that have changed, or `None` if layers have been added.
fn take_up(layer: &mut Layer, sheets: Vec<Sheet>) -> Option<Vec<(LayerId, IVec2, Tile)>> {
    let name = layer.name.clone();
    let grid_size = layer.children().first().unwrap_or(layer).grid_size;
    let had = layer.children().len().max(usize::from(layer.has_cells()));
    if layer.has_cells() && sheets.len() > 1 {
        layer.offset -= sheets[0].offset;
        layer.opacity = (layer.opacity / sheets[0].opacity.max(f64::EPSILON)).min(1.0);
        layer.grid_size = None;
        layer.content = Content::Group(Vec::new());
    }
    let has_grown = sheets.len() > had;
    let mut cells = Vec::new();
    for (place, Sheet { offset, opacity, grid }) in sheets.into_iter().enumerate() {
        let holder = match &mut layer.content {
            Content::Group(children) if place == children.len() => {
                let new = Layer::new(Object::random_id(), format!("{name} {}", place + 1), Content::Tiles(grid));
                children.push(Layer { offset, opacity, grid_size, ..new });
                continue;
            }
            Content::Group(children) => &mut children[place],
            _ => &mut *layer,
        };
        let changed = grid.differences(tiles_in(holder)?);
        cells.extend(changed.into_iter().map(|cell| (holder.id, cell, grid.get(cell))));
        holder.content = Content::Tiles(grid);
    }
    (!has_grown).then_some(cells)
}
