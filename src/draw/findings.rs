//! The check's findings as marks on the map, indexed so that drawing them costs what is in view.

use std::collections::{BTreeMap, HashSet};

use glam::DVec2;

use super::{Scene, marks, palette};
use crate::check::{Baseline, Finding, Report, Severity};
use crate::geometry::{CellRect, Face, Rect, Sparse, cell_at};
use crate::level::Accepted;
use crate::referee::{Cause, Kind};

/// Tiles along each side of a bucket.
const BUCKET: f64 = 16.0;
/// With more findings than this in view, each part of the screen shows only its likeliest.
const MOST_IN_VIEW: usize = 600;
/// Screen points along each side of such a part, at least.
const PART: f64 = 40.0;
/// Screen points from a marker's centre to its edge.
const RADIUS: f64 = 4.0;
/// Screen points.
const SHORTEST_STRIP: f64 = 5.0;
const EDGE: f64 = 1.0;

/// What is needed to draw and list a finding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub severity: Severity,
    pub kind: Kind,
    pub cause: Option<Cause>,
    pub face: Face,
    pub at: DVec2,
    pub area: Rect,
    pub is_on_platform: bool,
    /// Such as "slope".
    pub surface: &'static str,
    /// The pixels of a flaw.
    pub measure: Option<f64>,
}

pub type GroupKey = (Severity, Kind, Option<Cause>);

impl Mark {
    pub fn of(finding: &Finding) -> Self {
        Self {
            severity: finding.severity(),
            kind: finding.kind(),
            cause: finding.cause(),
            face: finding.face(),
            at: finding.at(),
            area: finding.rect(),
            is_on_platform: finding.is_on_platform(),
            surface: finding.surface(),
            measure: finding.as_flaw().map(|flaw| flaw.measure),
        }
    }

    /// What it shares with the rest of its group.
    pub fn group(&self) -> GroupKey {
        (self.severity, self.kind, self.cause)
    }

    /// Whether it is the same finding, if perhaps with another witness.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.cause, self.area) == (other.kind, other.cause, other.area)
    }

    /// Just inside the surface, each kind at its own depth so that several fit on one stretch.
    fn inset(&self, zoom: f64) -> DVec2 {
        -self.face.normal * self.kind.rule().look.strip_depth / zoom
    }

    /// Where its marker is.
    pub fn centre(&self, zoom: f64) -> DVec2 {
        let on_face = if self.face.a == self.face.b { self.at } else { self.face.nearest_to(self.at) };
        on_face + self.inset(zoom)
    }

    /// Between dark edges, which show on art of its own colour. However short its face, it is long enough to see.
    fn strip(&self, scene: &mut Scene, width: f64, opacity: f64) {
        let [a, b] = [self.face.a, self.face.b].map(|end| self.area.nearest_to(end) + self.inset(scene.zoom));
        let along = (b - a).normalize_or_zero();
        let more = along * (scene.points(SHORTEST_STRIP) - a.distance(b)).max(0.0) / 2.0;
        let edge = along * scene.points(EDGE);
        scene.bar(a - more - edge, b + more + edge, width + 2.0 * EDGE, palette::INK.faded(0.85 * opacity));
        scene.bar(a - more, b + more, width, palette::of_kind(self.kind).faded(opacity));
    }

    pub fn draw_selected(&self, scene: &mut Scene) {
        self.strip(scene, 3.0, 1.0);
        scene.outline(self.area.corners(), 3.0, palette::INK.faded(0.5));
        scene.outline(self.area.corners(), 1.0, palette::of_kind(self.kind).faded(0.7));
    }
}

/// The findings of one severity, kind and cause, the likeliest first.
#[derive(Clone, Debug)]
pub struct Group {
    pub title: &'static str,
    pub marks: Vec<Mark>,
}

impl Group {
    pub fn is_minor(&self) -> bool {
        self.marks[0].severity == Severity::Minor
    }
}

#[derive(Clone, Debug, Default)]
struct Bucket {
    /// Each with its rank.
    marks: Vec<(usize, Mark)>,
    left_out: Vec<Face>,
}

fn within<T>(cells: &Sparse<T>, area: Rect, size: DVec2) -> impl Iterator<Item = &T> {
    cells.within(CellRect::covering(area, size)).map(|(_, value)| value)
}

#[derive(Debug)]
pub struct Findings {
    /// Ranked, with the minor ones last, and without those that were accepted. Only the others are drawn.
    pub groups: Vec<Group>,
    /// Stretches of surface.
    pub checked: usize,
    pub left_out: usize,
    tile: DVec2,
    buckets: Sparse<Bucket>,
    /// The likeliest finding in each square of 2, 4, 8 and more tiles.
    summaries: Vec<Sparse<(usize, Mark)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Full,
    /// Findings that are near enough to be strips are only that, and leave the eye to live play.
    Quiet,
}

impl Findings {
    pub fn new(report: &Report, accepted: &[Accepted]) -> Self {
        let baseline = Baseline::new(accepted, report);
        let problems = report.problems(|finding| !baseline.covers(finding));
        let groups: Vec<_> = problems
            .iter()
            .map(|problem| Group {
                title: problem.title(),
                marks: problem.findings.iter().map(|&it| Mark::of(it)).collect(),
            })
            .collect();
        let tile = report.subject().terrain.tile();
        let mut buckets = Sparse::default();
        let keys = |area: Rect| CellRect::covering(area, tile * BUCKET).cells();
        let mut ranked: Vec<_> = groups
            .iter()
            .filter(|group| !group.is_minor())
            .flat_map(|group| group.marks.iter().copied())
            .enumerate()
            .collect();
        for &(rank, mark) in &ranked {
            keys(mark.area).for_each(|key| buckets.entry(key, Bucket::default).marks.push((rank, mark)));
        }
        for face in report.left_out() {
            keys(face.bounds()).for_each(|key| buckets.entry(key, Bucket::default).left_out.push(face));
        }
        let summary = |level: i32| {
            let mut squares = Sparse::default();
            ranked.retain(|&(rank, mark)| {
                squares.entry(cell_at(mark.at, tile * 2_f64.powi(level)), || (rank, mark)).0 == rank
            });
            squares
        };
        let summaries = (1..=14).map(summary).collect();
        Self { groups, checked: report.checked(), left_out: report.left_out().count(), tile, buckets, summaries }
    }

    /// Those that are more than minor.
    pub fn count(&self) -> usize {
        self.groups.iter().filter(|group| !group.is_minor()).map(|group| group.marks.len()).sum()
    }

    pub fn minor_count(&self) -> usize {
        self.groups.iter().filter(|group| group.is_minor()).map(|group| group.marks.len()).sum()
    }

    /// Every finding in the area, unless there are too many to tell apart.
    fn all_in(&self, area: Rect) -> Option<Vec<Mark>> {
        let listed = within(&self.buckets, area, self.tile * BUCKET).flat_map(|bucket| &bucket.marks);
        let mut seen = BTreeMap::new();
        for &(rank, mark) in listed.filter(|(_, mark)| mark.area.touches(&area)) {
            seen.insert(rank, mark);
            if seen.len() > MOST_IN_VIEW {
                return None;
            }
        }
        Some(seen.into_values().collect())
    }

    /// The likeliest finding in each part of the screen that is at least `part` points across.
    fn summary(&self, area: Rect, zoom: f64, part: f64) -> Vec<Mark> {
        let level = ((part / zoom / self.tile.min_element()).log2().ceil() as usize).clamp(1, self.summaries.len());
        within(&self.summaries[level - 1], area, self.tile * 2_f64.powi(level as i32)).map(|&(_, mark)| mark).collect()
    }

    /// Those that get a marker: none is hidden under another.
    pub fn marked(&self, area: Rect, zoom: f64) -> Vec<Mark> {
        let mut marks = self.all_in(area).unwrap_or_else(|| self.summary(area, zoom, PART));
        let mut taken = HashSet::new();
        marks.retain(|mark| taken.insert(cell_at(mark.centre(zoom) * zoom, DVec2::splat(3.0 * RADIUS))));
        marks
    }

    pub fn draw(&self, scene: &mut Scene, emphasis: Emphasis) {
        let in_full = emphasis == Emphasis::Full;
        if let Some(all) = self.all_in(scene.area) {
            all.iter().for_each(|mark| mark.strip(scene, 2.0, if in_full { 1.0 } else { 0.8 }));
            if !in_full {
                return;
            }
            self.shade_left_out(scene);
        }
        for mark in self.marked(scene.area, scene.zoom) {
            marks::marker(scene, mark.kind, mark.centre(scene.zoom), RADIUS, 0.9);
        }
    }

    /// A line for each group in the top-left corner, under the settings that they hold for.
    pub fn draw_key(&self, scene: &mut Scene, settings: &str) {
        let corner = scene.area.min();
        let zoom = scene.zoom;
        let at = |x: f64, line: usize| corner + DVec2::new(x, 14.0 + 18.0 * line as f64) / zoom;
        let minor =
            Some(self.minor_count()).filter(|&count| count > 0).map(|count| format!(", and {count} minor not drawn"));
        let heading = format!("Findings with {settings}: {}{}", self.count(), minor.unwrap_or_default());
        scene.tag(at(10.0, 0), [0.0, 0.5], heading, palette::TEXT);
        for (line, group) in (1..).zip(self.groups.iter().filter(|group| !group.is_minor())) {
            marks::marker(scene, group.marks[0].kind, at(13.0, line), 5.0, 1.0);
            scene.tag(at(28.0, line), [0.0, 0.5], format!("{}: {}", group.title, group.marks.len()), palette::TEXT);
        }
    }

    /// Dots, for the minimap.
    pub fn draw_dots(&self, scene: &mut Scene) {
        for mark in self.summary(scene.area, scene.zoom, 6.0) {
            let dot = Rect::new(mark.at, DVec2::ZERO).grown(scene.points(1.2));
            scene.rect(dot.grown(scene.points(EDGE)), palette::INK);
            scene.rect(dot, palette::of_kind(mark.kind));
        }
    }

    fn shade_left_out(&self, scene: &mut Scene) {
        let area = scene.area;
        let size = self.tile * BUCKET;
        let mut taken = HashSet::new();
        for face in within(&self.buckets, area, size).flat_map(|bucket| &bucket.left_out).take(8 * MOST_IN_VIEW) {
            if taken.insert([face.a, face.b].map(|end| end.to_array().map(f64::to_bits))) {
                let depth = face.normal * self.tile.min_element() * 0.4;
                scene.patch([face.a, face.b, face.b + depth, face.a + depth], palette::OLD_TRAIL.faded(0.25));
            }
        }
    }
}
