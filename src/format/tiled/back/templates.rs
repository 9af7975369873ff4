//! The outlines that objects have from templates.

use std::collections::BTreeMap;

use super::super::write_objects::plain_fields;
use super::cells::Cells;
use super::file::{Patch, patch};
use crate::format::patch::Edit;
use crate::format::{Drafts, Result};
use crate::level::sharing::{points_of, replace_shapes, with_origins};
use crate::level::{Level, Object};

/// Pixels. A size that changes by more is not a correction of the template's, but another use of it.
const MOST_CORRECTION: f64 = 4.0;

/// Writes to each template the change that all its objects have had. Returns the level as it is once they follow.
pub fn write_templates(edit: &Edit, drafts: &mut Drafts) -> Result<Level> {
    // The origins are those of the files as they are now.
    let now = Level { link: edit.was.link.clone(), ..edit.now.clone() };
    let new = with_origins(&now);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (id, (origin, was)) in with_origins(edit.was) {
        let copy = new.get(&id).filter(|(_, now)| now.id == was.id).map(|&(_, now)| (id, was, now));
        by_file.entry(&origin.file).or_default().extend(copy);
    }
    let mut followed = BTreeMap::new();
    for (file, copies) in by_file {
        let Some(&(_, was, now)) = copies.first() else { continue };
        let is_reshaped = points_of(was).is_some() && points_of(now).is_some() && was.shape != now.shape;
        let is_corrected = was.size != now.size
            && was.shape == now.shape
            && was.size.abs_diff_eq(now.size, MOST_CORRECTION)
            && copies.iter().all(|(_, was, now)| was.position == now.position);
        let is_same = |other: &Object| plain_outline(other, was) == plain_outline(now, was);
        if (is_reshaped || is_corrected) && copies.iter().all(|(.., other)| is_same(other)) {
            let size = |old: &Object| if is_corrected { now.size } else { old.size };
            let shape = |old: &Object| if is_reshaped { now.shape.clone() } else { old.shape.clone() };
            let follow = |old: &Object| Object { size: size(old), shape: shape(old), ..old.clone() };
            patch(drafts, file, Template { was, now: &follow(was) })?;
            followed.extend(copies.iter().map(|&(id, old, _)| (id, follow(old))));
        }
    }
    let mut level = edit.was.clone();
    replace_shapes(&mut level, followed);
    Ok(level)
}

/// What a template gives an object like `kind`, without the noise in its last digits.
fn plain_outline(object: &Object, kind: &Object) -> Vec<[i64; 2]> {
    let points = if points_of(kind).is_some() { points_of(object).unwrap_or_default() } else { &[object.size] };
    points.iter().map(|point| (point * 1e6).round().as_i64vec2().into()).collect()
}

struct Template<'a> {
    was: &'a Object,
    now: &'a Object,
}

impl Patch for Template<'_> {
    fn make<P: Cells>(self, template: &mut P) -> Result<()> {
        let [was, now] = [self.was, self.now].map(|it| serde_json::to_value(plain_fields(it)).unwrap_or_default());
        template.inner("object").into_iter().for_each(|object| object.update(&was, &now));
        Ok(())
    }
}
