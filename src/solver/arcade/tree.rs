//! The R-tree in which Phaser keeps static bodies. Any index would find them; only this one finds them in its order.

use glam::DVec2;

use crate::geometry::Rect;

const MOST_ENTRIES: usize = 16;

/// The fewest entries that either half of a split node keeps.
const FEWEST_ENTRIES: usize = 7;

/// By its corners, which is how a query compares it.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    min: DVec2,
    max: DVec2,
}

impl Bounds {
    fn of(rect: Rect) -> Self {
        Self { min: rect.min(), max: rect.max() }
    }

    fn around(entries: &[Entry]) -> Self {
        let nothing = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        entries.iter().fold(nothing, |all, entry| all.union(entry.bounds))
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn area(self) -> f64 {
        (self.max - self.min).element_product()
    }

    fn shared_area(self, other: Self) -> f64 {
        (self.max.min(other.max) - self.min.max(other.min)).max(DVec2::ZERO).element_product()
    }

    #[inline]
    fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    fn holds(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }
}

/// In a leaf, `index` is the static body's; otherwise the child node's.
#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    index: usize,
}

#[derive(Debug)]
pub(super) struct Tree {
    nodes: Vec<Vec<Entry>>,
    root: usize,
    /// Levels below the root.
    height: u32,
}

impl Tree {
    /// Filled one box at a time, as a game creates its static bodies.
    pub fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let mut tree = Self { nodes: vec![Vec::new()], root: 0, height: 0 };
        for (index, rect) in boxes.enumerate() {
            if let Some(sibling) = tree.insert(tree.root, tree.height, Entry { bounds: Bounds::of(rect), index }) {
                let old = Entry { bounds: Bounds::around(&tree.nodes[tree.root]), index: tree.root };
                tree.root = tree.add_node(vec![old, sibling]).index;
                tree.height += 1;
            }
        }
        tree
    }

    fn add_node(&mut self, entries: Vec<Entry>) -> Entry {
        let entry = Entry { bounds: Bounds::around(&entries), index: self.nodes.len() };
        self.nodes.push(entries);
        entry
    }

    /// Gives the node's new sibling if it had to split.
    fn insert(&mut self, node: usize, height: u32, new: Entry) -> Option<Entry> {
        if height == 0 {
            self.nodes[node].push(new);
        } else {
            let cost = |Entry { bounds, .. }: &Entry| (bounds.union(new.bounds).area() - bounds.area(), bounds.area());
            let chosen = favourite(self.nodes[node].iter().map(cost));
            let child = self.nodes[node][chosen];
            let sibling = self.insert(child.index, height - 1, new);
            self.nodes[node][chosen].bounds = match sibling {
                Some(_) => Bounds::around(&self.nodes[child.index]),
                None => child.bounds.union(new.bounds),
            };
            self.nodes[node].extend(sibling);
        }
        let rest = (self.nodes[node].len() > MOST_ENTRIES).then(|| split(&mut self.nodes[node]))?;
        Some(self.add_node(rest))
    }

    /// Visits the index of every box that touches `area`.
    #[inline]
    pub fn query(&self, area: Rect, mut visit: impl FnMut(usize)) {
        self.search(self.root, self.height, Bounds::of(area), &mut visit);
    }

    /// Every box's index, in the order that a query keeps to unless it holds a whole node.
    pub fn usual_order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        self.visit_all(self.root, self.height, &mut |index| order.push(index));
        order
    }

    /// A query with both sides shorter than this cannot hold a whole node.
    pub fn smallest_node(&self) -> f64 {
        let below_root = self.nodes.iter().enumerate().filter(|(index, _)| *index != self.root);
        let side = |bounds: Bounds| (bounds.max - bounds.min).max_element();
        below_root.map(|(_, entries)| side(Bounds::around(entries))).fold(f64::INFINITY, f64::min)
    }

    /// Children wholly inside the area come first, in order, and then the others from last to first.
    fn search(&self, node: usize, height: u32, area: Bounds, visit: &mut impl FnMut(usize)) {
        let entries = &self.nodes[node];
        let mut later = 0_u32;
        for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| area.touches(entry.bounds)) {
            if height == 0 {
                visit(entry.index);
            } else if area.holds(entry.bounds) {
                self.visit_all(entry.index, height - 1, visit);
            } else {
                later |= 1 << place;
            }
        }
        while let Some(place) = later.checked_ilog2() {
            later ^= 1 << place;
            self.search(entries[place as usize].index, height - 1, area, visit);
        }
    }

    fn visit_all(&self, node: usize, height: u32, visit: &mut impl FnMut(usize)) {
        if height == 0 {
            self.nodes[node].iter().for_each(|entry| visit(entry.index));
        } else {
            self.nodes[node].iter().rev().for_each(|child| self.visit_all(child.index, height - 1, visit));
        }
    }
}

/// The place of the least cost. A tie goes to an area below that of every favourite so far, not just the current one.
fn favourite(costs_and_areas: impl Iterator<Item = (f64, f64)>) -> usize {
    let mut best = 0;
    let mut least_cost = f64::INFINITY;
    let mut least_area = f64::INFINITY;
    for (place, (cost, area)) in costs_and_areas.enumerate() {
        if cost < least_cost || (cost == least_cost && area < least_area) {
            best = place;
            least_cost = cost;
            least_area = least_area.min(area);
        }
    }
    best
}

/// Leaves the first part in `entries` and gives the rest.
fn split(entries: &mut Vec<Entry>) -> Vec<Entry> {
    let mut sort_and_score = |axis: usize| -> f64 {
        entries.sort_by(|a, b| (a.bounds.min[axis] + 0.0).total_cmp(&(b.bounds.min[axis] + 0.0)));
        cuts(entries).flatten().map(|part| (part.max - part.min).element_sum()).sum()
    };
    if sort_and_score(0) < sort_and_score(1) {
        sort_and_score(0);
    }
    let cut = favourite(cuts(entries).map(|[first, rest]| (first.shared_area(rest), first.area() + rest.area())));
    entries.split_off(FEWEST_ENTRIES + cut)
}

fn cuts(entries: &[Entry]) -> impl Iterator<Item = [Bounds; 2]> {
    (FEWEST_ENTRIES..=entries.len() - FEWEST_ENTRIES).map(|at| [&entries[..at], &entries[at..]].map(Bounds::around))
}
