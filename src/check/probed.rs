//! Every stretch that a check has looked at, with its findings. A huge level has a million.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::Finding;
use super::stretch::key_of;
use crate::geometry::Face;

#[derive(Clone, Debug)]
enum Entry {
    /// In a third of the room, for the usual stretch: solid, with no finding, and with ends that `f32` holds exactly.
    Plain { a: Vec2, b: Vec2, is_checked: bool },
    /// The findings are `None` if it was left out.
    Full(Arc<(Face, Option<Box<[Finding]>>)>),
}

impl Entry {
    fn new(face: Face, findings: Option<Vec<Finding>>) -> Self {
        let plain = Self::Plain { a: face.a.as_vec2(), b: face.b.as_vec2(), is_checked: findings.is_some() };
        if findings.as_ref().is_none_or(Vec::is_empty) && plain.face() == face {
            plain
        } else {
            Self::Full(Arc::new((face, findings.map(Into::into))))
        }
    }

    fn face(&self) -> Face {
        match self {
            Self::Plain { a, b, .. } => Face::new(a.as_dvec2(), b.as_dvec2()),
            Self::Full(full) => full.0,
        }
    }

    fn findings(&self) -> Option<&[Finding]> {
        match self {
            Self::Plain { is_checked, .. } => is_checked.then_some(&[]),
            Self::Full(full) => full.1.as_deref(),
        }
    }

    fn findings_mut(&mut self) -> Option<&mut [Finding]> {
        match self {
            Self::Plain { .. } => None,
            Self::Full(full) => Arc::make_mut(full).1.as_deref_mut(),
        }
    }
}

/// By the height of their first ends, each row in order. Copies share the rows that have not changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Probed(BTreeMap<i64, Arc<Vec<Entry>>>);

fn place_in(row: &[Entry], face: &Face) -> Result<usize, usize> {
    row.binary_search_by_key(&key_of(face), |other| key_of(&other.face()))
}

impl Probed {
    /// `findings` is `None` for a stretch that was left out.
    pub fn insert(&mut self, face: Face, findings: Option<Vec<Finding>>) {
        let entry = Entry::new(face, findings);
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
        row.and_then(|row| row[place_in(row, face).ok()?].findings()).unwrap_or_default()
    }

    /// In reading order, as are the faces.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.entries().filter_map(Entry::findings).flatten()
    }

    pub fn findings_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        self.0.values_mut().flat_map(|row| Arc::make_mut(row).iter_mut()).filter_map(Entry::findings_mut).flatten()
    }

    pub fn checked(&self) -> impl Iterator<Item = Face> {
        self.entries().filter(|entry| entry.findings().is_some()).map(Entry::face)
    }

    pub fn left_out(&self) -> impl Iterator<Item = Face> {
        self.entries().filter(|entry| entry.findings().is_none()).map(Entry::face)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flat_map(|row| row.iter())
    }
}
