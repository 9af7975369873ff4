//! The numbers by which a written map calls its tiles. A game's code may know them, so they stay where they can.

use crate::level::{Content, Level, Shape, Tile, Tileset};

/// The bits above are flips.
const PAST_LAST_GID: u32 = 1 << 28;

/// The first number of each tileset, or `None` if there are too many tiles.
pub fn first_gids(level: &Level) -> Option<Vec<u32>> {
    let spans = spans(level);
    let wanted: Vec<_> = level.tilesets.iter().map(|tileset| tileset.first_gid).collect();
    // The old numbers may leave gaps so wide that the rest have no room.
    lay_out(&spans, &wanted).or_else(|| lay_out(&spans, &vec![None; spans.len()]))
}

/// A warning for each tileset that could not keep its numbers.
pub fn changes(level: &Level, first_gids: &[u32]) -> Vec<String> {
    let change = |(tileset, &new): (&std::sync::Arc<Tileset>, &u32)| {
        let old = tileset.first_gid.filter(|&old| old != new)?;
        let name = &tileset.name;
        Some(format!(
            "tileset {name:?} is numbered from {new}, not {old}; code or a rule that uses its gids must follow"
        ))
    };
    level.tilesets.iter().zip(first_gids).filter_map(change).collect()
}

/// Those that fit where they want to be go there, and the rest go after them.
fn lay_out(spans: &[u32], wanted: &[Option<u32>]) -> Option<Vec<u32>> {
    let mut firsts = vec![0; spans.len()];
    let mut order: Vec<_> = wanted.iter().enumerate().filter_map(|(index, first)| Some(((*first)?, index))).collect();
    order.sort_unstable();
    let mut next = 1;
    for (first, index) in order {
        if first >= next {
            firsts[index] = first;
            next = first.checked_add(spans[index])?;
        }
    }
    for (first, &span) in firsts.iter_mut().zip(spans).filter(|(first, _)| **first == 0) {
        // One with no tiles may have the number before, and of two with one number Tiled finds only the later.
        *first = if wanted.contains(&Some(next)) { next.checked_add(1)? } else { next };
        next = first.checked_add(span.max(1))?;
    }
    (next < PAST_LAST_GID).then_some(firsts)
}

/// Each tileset gets room for every id in use, even past its end, so that no tile turns into another.
fn spans(level: &Level) -> Vec<u32> {
    let listed = |tileset: &Tileset| tileset.tiles.keys().next_back().map_or(0, |id| id + 1).max(tileset.count);
    let mut spans: Vec<_> = level.tilesets.iter().map(|tileset| listed(tileset)).collect();
    let mut make_room =
        |tile: Tile| spans.get_mut(tile.tileset()).into_iter().for_each(|span| *span = (tile.id() + 1).max(*span));
    for placed in level.placed_layers() {
        if let Content::Tiles(grid) = &placed.layer.content {
            grid.census().into_keys().for_each(&mut make_room);
        }
        for object in placed.layer.objects() {
            if let Shape::Tile(tile) = object.shape {
                make_room(tile);
            }
        }
    }
    spans
}
