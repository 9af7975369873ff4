//! Finding things by place, at a cost that does not depend on how many there are elsewhere.

use glam::{DVec2, IVec2};

use super::{CellRect, Rect, cell_at};

/// Tiles along each side of a bucket, unless that would take too much memory.
const TILES: f64 = 4.0;

/// Buckets, and listings in them, for each thing at most.
const MOST_EACH: u64 = 64;

/// The numbers of some things, each in every bucket that its bounds touch.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    bounds: Vec<Rect>,
    extent: Rect,
    bucket_size: DVec2,
    columns_and_rows: IVec2,
    /// Where each bucket's things begin in `listed`, and where the last's end.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl Buckets {
    /// The bounds must be finite.
    pub fn new(bounds: Vec<Rect>, tile: DVec2) -> Self {
        let extent = Rect::around(bounds.iter().flat_map(|bounds| [bounds.min(), bounds.max()]));
        let allowed = MOST_EACH * (bounds.len() as u64 + 1);
        let mut index = Self { bounds, extent, ..Self::default() };
        index.bucket_size = (tile * TILES).max(extent.size() / f64::from(u16::MAX));
        loop {
            index.columns_and_rows = cell_at(extent.size(), index.bucket_size) + 1;
            let listings = || index.bounds.iter().map(|&bounds| index.covered(bounds).count()).sum::<u64>();
            if index.columns_and_rows.as_u64vec2().element_product() <= allowed && listings() <= allowed {
                break;
            }
            index.bucket_size *= 2.0;
        }
        let mut listings = Vec::new();
        for (thing, &bounds) in (0_u32..).zip(&index.bounds) {
            listings.extend(index.covered(bounds).cells().map(|bucket| (index.number(bucket) as u32, thing)));
        }
        listings.sort_unstable();
        index.starts = vec![0; index.columns_and_rows.as_usizevec2().element_product() + 1];
        listings.iter().for_each(|&(bucket, _)| index.starts[bucket as usize + 1] += 1);
        (1..index.starts.len()).for_each(|bucket| index.starts[bucket] += index.starts[bucket - 1]);
        index.listed = listings.into_iter().map(|(_, thing)| thing).collect();
        index
    }

    /// Holds every thing.
    pub fn extent(&self) -> Rect {
        self.extent
    }

    pub fn bounds(&self, thing: usize) -> Rect {
        self.bounds[thing]
    }

    #[inline]
    fn bucket_at(&self, point: DVec2) -> IVec2 {
        ((point - self.extent.min()) / self.bucket_size).as_ivec2().clamp(IVec2::ZERO, self.columns_and_rows - 1)
    }

    #[inline]
    fn covered(&self, area: Rect) -> CellRect {
        CellRect { min: self.bucket_at(area.min()), max: self.bucket_at(area.max()) + 1 }
    }

    #[inline]
    fn number(&self, bucket: IVec2) -> usize {
        bucket.y as usize * self.columns_and_rows.x as usize + bucket.x as usize
    }

    #[inline]
    fn listed_in(&self, bucket: IVec2) -> &[u32] {
        let number = self.number(bucket);
        &self.listed[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    /// Whether anything at all may touch `area`. It costs next to nothing.
    #[inline]
    pub fn may_touch(&self, area: Rect) -> bool {
        !self.bounds.is_empty() && self.extent.touches(&area)
    }

    /// The things whose bounds hold a point.
    #[inline]
    pub fn at(&self, point: DVec2) -> impl Iterator<Item = usize> {
        let is_near = self.may_touch(Rect::new(point, DVec2::ZERO));
        let listed = if is_near { self.listed_in(self.bucket_at(point)) } else { &[] };
        listed.iter().map(|&thing| thing as usize).filter(move |&thing| self.bounds[thing].contains(point))
    }

    /// The same as `touching`, in plain loops, which are faster where all are wanted.
    #[inline]
    pub fn for_each_touching(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let CellRect { min, max } = if self.may_touch(area) { self.covered(area) } else { return };
        for y in min.y..max.y {
            for bucket in (min.x..max.x).map(|x| IVec2::new(x, y)) {
                let things = self.listed_in(bucket).iter().map(|&thing| thing as usize);
                things.filter(|&thing| self.is_first_met(thing, area, min, bucket)).for_each(&mut visit);
            }
        }
    }

    /// Whether a thing touches `area`, and `bucket` is the first from `corner` on that lists it.
    #[inline]
    fn is_first_met(&self, thing: usize, area: Rect, corner: IVec2, bucket: IVec2) -> bool {
        let bounds = &self.bounds[thing];
        bounds.touches(&area) && (bucket == corner || self.bucket_at(bounds.min()).max(corner) == bucket)
    }

    /// The things whose bounds touch `area`, each once.
    #[inline]
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = usize> {
        let covered = if self.may_touch(area) { self.covered(area) } else { CellRect::default() };
        covered.cells().flat_map(move |bucket| {
            let things = self.listed_in(bucket).iter().map(|&thing| thing as usize);
            things.filter(move |&thing| self.is_first_met(thing, area, covered.min, bucket))
        })
    }
}
