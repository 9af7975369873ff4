//! Writing tiles' polygons back to the tile set that defines them.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::format::files::redraft;
use crate::format::patch::numbers::with_points;
use crate::format::source::Edit;
use crate::format::{Drafts, FormatError, Result};
use crate::level::origins::{ShapeId, points_of, with_origins};

pub fn write_back(edit: Edit, drafts: &mut Drafts) -> Result<()> {
    let mut by_file = BTreeMap::<_, BTreeMap<usize, Vec<DVec2>>>::new();
    let count = |level: &crate::level::Level, id| match id {
        ShapeId::OfTile { tileset, tile, .. } => {
            level.tilesets.get(tileset)?.tiles.get(&tile).map(|it| it.shapes.len())
        }
        ShapeId::Object(_) => None,
    };
    for (id, (origin, was)) in with_origins(edit.was) {
        let is_changed = |now: &&crate::level::Object| *now != was && points_of(now).is_some();
        let Some(now) = id.find(edit.now).filter(is_changed).filter(|_| count(edit.was, id) == count(edit.now, id))
        else {
            continue;
        };
        let points = now.points().into_iter().map(|point| origin.to_file.transform_point2(point));
        by_file.entry(&origin.file).or_default().insert(origin.offset, points.collect());
    }
    for (file, polygons) in by_file {
        redraft(drafts, file, |text| {
            let mut text = text.to_owned();
            // From the end, so that each offset still holds.
            for (offset, points) in polygons.into_iter().rev() {
                let after = |mark| Some(offset + text.get(offset..)?.find(mark)?);
                let moved = || FormatError::new(file, "its polygons have moved since it was read");
                let (open, close) =
                    after('(').zip(after(')')).filter(|(open, close)| open < close).ok_or_else(moved)?;
                text.replace_range(open + 1..close, &with_points(&text[open + 1..close], &points, [", ", ", "]));
            }
            Ok(text)
        })?;
    }
    Ok(())
}
