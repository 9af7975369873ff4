//! What a terrain remembers of its exposed faces.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use glam::{DVec2, IVec2};

use super::lazy_grid::LazyGrid;
use crate::geometry::{Face, Rect};

/// An exposed face with the corners of its bounds.
#[derive(Clone, Copy)]
pub(super) struct Bounded {
    pub min: DVec2,
    pub max: DVec2,
    pub face: Face,
}

impl Bounded {
    #[inline]
    pub fn new(face: Face) -> Self {
        let bounds = face.bounds();
        Self { min: bounds.min(), max: bounds.max(), face }
    }

    /// Visits those of `faces` whose bounds touch `area`.
    #[inline]
    pub fn visit_touching(faces: &[Self], area: Rect, visit: &mut impl FnMut(Face)) {
        let min = area.min();
        let max = area.max();
        for it in faces {
            if it.min.x <= max.x && min.x <= it.max.x && it.min.y <= max.y && min.y <= it.max.y {
                visit(it.face);
            }
        }
    }
}

/// The exposed faces of one piece.
pub(super) struct OfPiece {
    /// Of the piece.
    pub bounds: Rect,
    /// The top-left one of the buckets that list it.
    pub first: IVec2,
    pub faces: Arc<[Bounded]>,
}

/// The exposed faces of a bucket that has pieces in or beside it.
pub(super) struct OfBucket {
    pub pieces: Vec<OfPiece>,
    /// Those of its whole cells, in reading order.
    pub of_cells: Vec<Bounded>,
    /// Where each cell's begin in that list, and where the last end.
    pub starts: Vec<u32>,
}

/// The exposed faces near pieces, kept from when they were first asked for until the terrain is changed. Finding what
/// buries a face costs many times what a step does with it.
pub(super) struct KnownFaces {
    pub buckets: LazyGrid<Option<Box<OfBucket>>>,
    /// By serial number, so that a long piece's faces are found and held once and not for each of its buckets.
    pub of_pieces: Mutex<HashMap<u64, Arc<[Bounded]>>>,
}

impl fmt::Debug for KnownFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KnownFaces").finish_non_exhaustive()
    }
}
