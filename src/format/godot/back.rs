//! Writing polygons back to the tile set or the scene that defines them.

use std::collections::BTreeMap;

use glam::DVec2;

use super::solids::object_of;
use crate::format::files::redraft;
use crate::format::patch::Edit;
use crate::format::patch::numbers::{listed, with_points};
use crate::format::{Drafts, FormatError, Result};
use crate::level::origins::ShapeId;
use crate::level::sharing::{is_in_place, points_of, replace_shapes, with_origins};
use crate::level::{Level, Object, Shape};

/// Pixels. Placing a body rounds its vertices by less.
const NOISE: f64 = 1e-4;

pub fn write_back(edit: Edit, drafts: &mut Drafts) -> Result<()> {
    let now = Level { link: edit.was.link.clone(), ..edit.now.clone() };
    let new = with_origins(&now);
    let mut by_file = BTreeMap::<_, BTreeMap<usize, Vec<DVec2>>>::new();
    let mut as_read = BTreeMap::new();
    for (id, (origin, was)) in with_origins(edit.was) {
        let Some(&(_, shape)) = new.get(&id).filter(|_| is_in_place(id, edit.was, &now)) else { continue };
        if shape == was || points_of(shape).is_none() || origin.offset == 0 || is_moved(id, was, shape) {
            continue;
        }
        let points = shape.points().into_iter().map(|point| origin.to_file.transform_point2(point - was.position));
        by_file.entry(&origin.file).or_default().insert(origin.offset, points.collect());
        if matches!(id, ShapeId::Object(_)) {
            let Object { position, shape: outline, .. } = object_of(&shape.points(), Shape::Polygon);
            as_read.insert(id, Object { position, shape: outline, rotation: 0.0, ..shape.clone() });
        }
    }
    replace_shapes(edit.now, as_read);
    for (file, polygons) in by_file {
        redraft(drafts, file, |text| {
            let mut text = text.to_owned();
            // From the end, so that each offset still holds.
            for (offset, points) in polygons.into_iter().rev() {
                let after = |mark| Some(offset + text.get(offset..)?.find(mark)?);
                let moved = || FormatError::new(file, "its polygons have moved since it was read");
                let (open, close) =
                    after('(').zip(after(')')).filter(|(open, close)| open < close).ok_or_else(moved)?;
                let old = listed(&text[open + 1..close]);
                let kept = |number: f64| old.iter().copied().find(|old| (old - number).abs() < NOISE).unwrap_or(number);
                let points: Vec<_> = points.into_iter().map(|point| super::placing::tidy(point).map(kept)).collect();
                text.replace_range(open + 1..close, &with_points(&text[open + 1..close], &points, [", ", ", "]));
            }
            Ok(text)
        })?;
    }
    Ok(())
}

/// A body's place is its node's, and writing that into its polygon would move every other instance.
fn is_moved(id: ShapeId, was: &Object, now: &Object) -> bool {
    let old = was.points();
    let has_stayed = |point: &DVec2| old.iter().any(|old| old.abs_diff_eq(*point, NOISE));
    matches!(id, ShapeId::Object(_))
        && (now.rotation != was.rotation || (now.position != was.position && !now.points().iter().any(has_stayed)))
}
