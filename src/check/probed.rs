//! Every stretch that a check has looked at, with its findings. A huge level has a million.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Finding;
use super::stretch::key_of;
use crate::geometry::Face;

/// A stretch's face, and its findings or `None` if it was left out.
type Entry = (Face, Option<Arc<[Finding]>>);

/// By the height of their first ends, each row in order. Copies share the rows that have not changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Probed(BTreeMap<i64, Arc<Vec<Entry>>>);

fn place_in(row: &[Entry], face: &Face) -> Result<usize, usize> {
    row.binary_search_by_key(&key_of(face), |(other, _)| key_of(other))
}

impl Probed {
    pub fn insert(&mut self, face: Face, findings: Option<Vec<Finding>>) {
        // An empty one needs no memory of its own.
        let entry = (face, findings.map(|all| if all.is_empty() { Arc::default() } else { all.into() }));
        let row = Arc::make_mut(self.0.entry(key_of(&face)[0]).or_default());
        match place_in(row, &face) {
            Ok(place) => row[place] = entry,
            Err(place) => row.insert(place, entry),
        }
    }

    pub fn remove(&mut self, face: &Face) {
        if let Some(row) = self.0.get_mut(&key_of(face)[0])
            && let Ok(place) = place_in(row, face)
        {
            Arc::make_mut(row).remove(place);
        }
    }

    pub fn findings_on(&self, face: &Face) -> &[Finding] {
        let row = self.0.get(&key_of(face)[0]);
        row.and_then(|row| row[place_in(row, face).ok()?].1.as_deref()).unwrap_or_default()
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flat_map(|row| row.iter())
    }

    pub fn findings_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        let all = self.0.values_mut().flat_map(|row| Arc::make_mut(row).iter_mut());
        all.filter_map(|(_, findings)| findings.as_mut().filter(|all| !all.is_empty())).flat_map(Arc::make_mut)
    }
}
