use glam::DVec2;

use super::tolerance::{PARALLEL, TOUCH};
use super::{Face, Hull, Rect, Surface, overlap, polygon};

/// Pixels. A long path is searched a stretch at a time, so its cost follows its length and not the area it spans.
const STRETCH: f64 = 64.0;

/// A one-way face stops a body only where the contact points at least this much upwards.
const LEAST_UPWARD: f64 = 0.1;

/// A body moving in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    pub hull: &'a Hull,
    pub from: DVec2,
    pub motion: DVec2,
    /// Pixels. A face that the body enters by no more than this is grazed, not hit.
    pub slack: f64,
    /// Whether one-way faces count.
    pub one_ways: bool,
}

impl<'a> Path<'a> {
    pub fn exact(hull: &'a Hull, from: DVec2, motion: DVec2) -> Self {
        Self { hull, from, motion, slack: TOUCH, one_ways: true }
    }
}

/// Where a path meets a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// The fraction of the motion done when the body touches.
    pub time: f64,
    /// The body's position then.
    pub position: DVec2,
    /// Points back at the body. It differs from the face's own normal at a corner.
    pub normal: DVec2,
    pub face: Face,
    /// When the body would be deeper than the slack. Ranking by this keeps a grazed vertex from beating a real hit.
    deep_time: f64,
}

impl Impact {
    /// The point of the face nearest to the middle of the body's leading side.
    pub fn point(&self, hull: &Hull) -> DVec2 {
        let half = hull.size() / 2.0;
        let lead = match hull {
            Hull::Circle { radius } => self.normal * *radius,
            _ => self.normal.map(|n| if n.abs() < PARALLEL { 0.0 } else { n.signum() }) * half,
        };
        self.face.nearest_to(self.position + half - lead)
    }

    fn beats(&self, other: &Self, surface: &impl Surface) -> bool {
        let square = |impact: &Self| impact.normal.dot(impact.face.normal);
        if (self.deep_time - other.deep_time).abs() < 1e-12 {
            square(self) > square(other) || (square(self) == square(other) && surface.prefers(&self.face, &other.face))
        } else {
            self.deep_time < other.deep_time
        }
    }
}

/// The first face of `surface` that the path hits.
#[inline]
pub fn first_impact(surface: &impl Surface, path: &Path) -> Option<Impact> {
    let reach = path.motion.abs() + TOUCH;
    let Some(faces) = surface.few_around([path.from - reach, path.from + path.hull.size() + reach]) else {
        return search_for_impact(surface, path);
    };
    let mut first = None;
    for face in faces.iter().filter(|face| path.motion.dot(face.normal) < 0.0) {
        keep_earlier(&mut first, surface, path, face);
    }
    first
}

#[inline]
fn keep_earlier(first: &mut Option<Impact>, surface: &impl Surface, path: &Path, face: &Face) {
    if let Some(impact) = sweep(path, face)
        && first.as_ref().is_none_or(|first| impact.beats(first, surface))
    {
        *first = Some(impact);
    }
}

#[inline]
fn search_for_impact(surface: &impl Surface, path: &Path) -> Option<Impact> {
    let body = path.hull.bounds(path.from).grown(TOUCH);
    let (mut time, end) = times_within(&body, path.motion, &surface.extent())?;
    let stretch = STRETCH.max(body.size().max_element()) / path.motion.abs().max_element();
    let mut first: Option<Impact> = None;
    loop {
        let until = (time + stretch).min(end);
        let area = body.moved(path.motion * time).union(&body.moved(path.motion * until));
        surface.faces_in(area, &mut |face| keep_earlier(&mut first, surface, path, &face));
        if until >= end || until <= time || first.as_ref().is_some_and(|impact| impact.deep_time <= until) {
            return first;
        }
        time = until;
    }
}

/// The part of the motion during which a moving box touches `extent`.
#[inline]
fn times_within(body: &Rect, motion: DVec2, extent: &Rect) -> Option<(f64, f64)> {
    let low = extent.min() - body.max();
    let high = extent.max() - body.min();
    // Nearly every body is inside throughout, and dividing is slow.
    if (low.cmplt(motion.min(DVec2::ZERO)) & high.cmpgt(motion.max(DVec2::ZERO))).all() && motion != DVec2::ZERO {
        return Some((0.0, 1.0));
    }
    let mut enter = 0.0_f64;
    let mut exit = 1.0_f64;
    for axis in 0..2 {
        if motion[axis] != 0.0 {
            let a = low[axis] / motion[axis];
            let b = high[axis] / motion[axis];
            enter = enter.max(a.min(b));
            exit = exit.min(a.max(b));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return None;
        }
    }
    (enter <= exit && motion != DVec2::ZERO).then_some((enter, exit))
}

/// Where the path hits the front of one face. A face that the body begins inside is not hit.
#[inline]
pub fn sweep(path: &Path, face: &Face) -> Option<Impact> {
    if path.motion.dot(face.normal) >= 0.0 || (face.one_way && !path.one_ways) {
        return None;
    }
    let (deep_time, normal, gap) = match *path.hull {
        // A flat one-way holds any shape by its bounding box, as hand-written platformers do.
        Hull::Circle { .. } if face.one_way && face.normal.x == 0.0 => {
            entry(&Path { hull: &Hull::Box { size: path.hull.size() }, ..*path }, face)?
        }
        Hull::Box { size } if face.a.y == face.b.y && face.normal.y.abs() == 1.0 => {
            square_entry::<1, 0>(path, size, face)?
        }
        Hull::Box { size } if face.a.x == face.b.x && face.normal.x.abs() == 1.0 => {
            square_entry::<0, 1>(path, size, face)?
        }
        _ => entry(path, face)?,
    };
    let closing = -path.motion.dot(normal);
    if closing <= 0.0 || (face.one_way && (normal.y > -LEAST_UPWARD || normal.dot(face.normal) <= 0.0)) {
        return None;
    }
    let time = (gap / closing).clamp(0.0, 1.0);
    let position = path.from + path.motion * time - normal * gap.min(0.0);
    Some(Impact { time, position, normal, face: *face, deep_time })
}

/// When the body is first deeper than the slack, the normal there, and the gap along that normal at the start.
type Entry = (f64, DVec2, f64);

#[inline]
fn entry(path: &Path, face: &Face) -> Option<Entry> {
    let ends = [face.a - path.from, face.b - path.from];
    if !matches!(path.hull, Hull::Circle { .. }) {
        // Most faces near a path are settled by their own line alone.
        let height = path.hull.span(face.normal).0 - polygon::project(&ends, face.normal).1;
        if height + path.slack >= -path.motion.dot(face.normal) {
            return None;
        } else if height > -path.slack {
            return polygon_entry(path, face, &ends).map(|entry| squared_at_tip(path, face, height, entry));
        }
    }
    let start = overlap(path.hull, path.from, face);
    if start.depth > path.slack + TOUCH {
        None
    } else if start.depth >= path.slack {
        Some((0.0, start.normal, -start.depth))
    } else if let Hull::Circle { radius } = path.hull {
        circle_entry(path, *radius, face)
    } else {
        polygon_entry(path, face, &ends)
    }
}

/// A polygon whose tip lands on the very end of a face rests on it. Its slanting sides touch there too, and taking
/// one of those would turn it aside at a seam. `height` is the tip's above the face at the start.
#[inline]
fn squared_at_tip(path: &Path, face: &Face, height: f64, entry: Entry) -> Entry {
    let (deep_time, normal, gap) = entry;
    let height_at_touch = || height + path.motion.dot(face.normal) * gap / -path.motion.dot(normal);
    if matches!(path.hull, Hull::Polygon { .. }) && normal != face.normal && height_at_touch() >= -TOUCH {
        (deep_time, face.normal, height)
    } else {
        entry
    }
}

/// `ends` are the face's, measured from the start of the path.
#[inline]
fn polygon_entry(path: &Path, face: &Face, ends: &[DVec2; 2]) -> Option<Entry> {
    let mut times = Times::new(face);
    times.clip(path, ends, face.normal);
    path.hull.for_each_axis(|axis| times.clip(path, ends, axis));
    times.met()
}

/// `entry` for a box and a face that lies square across one axis, which is by far the commonest case.
#[inline(always)]
fn square_entry<const ACROSS: usize, const ALONG: usize>(path: &Path, size: DVec2, face: &Face) -> Option<Entry> {
    let ends = [face.a - path.from, face.b - path.from];
    let height = if face.normal[ACROSS] < 0.0 { ends[0][ACROSS] - size[ACROSS] } else { -ends[0][ACROSS] };
    if height + path.slack >= path.motion[ACROSS].abs() {
        return None;
    } else if height <= -path.slack {
        return entry(path, face);
    }
    let mut times = Times::new(face);
    times.clip_box(path, size, &ends, ACROSS);
    times.clip_box(path, size, &ends, ALONG);
    times.met()
}

/// When a body and a face overlap along every axis tried so far.
struct Times {
    entry: Entry,
    exit: f64,
}

impl Times {
    #[inline(always)]
    fn new(face: &Face) -> Self {
        Self { entry: (f64::NEG_INFINITY, face.normal, 0.0), exit: f64::INFINITY }
    }

    #[inline(always)]
    fn met(self) -> Option<Entry> {
        (self.entry.0 >= 0.0 && self.entry.0 < self.exit && self.entry.0 < 1.0).then_some(self.entry)
    }

    #[inline(always)]
    fn clip(&mut self, path: &Path, ends: &[DVec2; 2], axis: DVec2) {
        let axis = if path.motion.dot(axis) < 0.0 { -axis } else { axis };
        self.narrow(path.hull.span(axis), polygon::project(ends, axis), axis, path.motion.dot(axis), path.slack);
    }

    /// The same for a box along x or y.
    #[inline(always)]
    fn clip_box(&mut self, path: &Path, size: DVec2, [a, b]: &[DVec2; 2], axis: usize) {
        let (low, high) = if a[axis] < b[axis] { (a[axis], b[axis]) } else { (b[axis], a[axis]) };
        let speed = path.motion[axis];
        if speed < 0.0 {
            self.narrow((-size[axis], 0.0), (-high, -low), -DVec2::AXES[axis], -speed, path.slack);
        } else {
            self.narrow((0.0, size[axis]), (low, high), DVec2::AXES[axis], speed, path.slack);
        }
    }

    /// `axis` points the way that the body goes.
    #[inline(always)]
    fn narrow(&mut self, body: (f64, f64), face: (f64, f64), axis: DVec2, speed: f64, slack: f64) {
        let near = face.0 - body.1 + slack;
        let far = face.1 - body.0 - slack;
        if speed > 0.0 {
            if near / speed > self.entry.0 {
                self.entry = (near / speed, -axis + 0.0, face.0 - body.1);
            }
            self.exit = self.exit.min(far / speed);
        } else if near >= 0.0 || far <= 0.0 {
            self.exit = f64::NEG_INFINITY;
        }
    }
}

fn circle_entry(path: &Path, radius: f64, face: &Face) -> Option<Entry> {
    let centre = path.from + radius;
    let core = radius - path.slack;
    let height = (centre - face.a).dot(face.normal);
    let time = (height - core) / -path.motion.dot(face.normal);
    let along = (centre + path.motion * time - face.a).dot(face.normal.perp());
    if time >= 0.0 && (0.0..=face.length()).contains(&along) {
        return (time < 1.0).then_some((time, face.normal, height - radius));
    }
    let corner = |vertex: DVec2| {
        let deep_time = time_to_reach(centre - vertex, path.motion, core).filter(|time| (0.0..1.0).contains(time))?;
        let time = time_to_reach(centre - vertex, path.motion, radius)?.max(0.0);
        let normal = (centre + path.motion * time - vertex).normalize_or(face.normal);
        Some((deep_time, normal, (centre - vertex).dot(normal) - radius))
    };
    [face.a, face.b].into_iter().filter_map(corner).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// When a point that starts at `offset` comes within `radius` of the origin.
fn time_to_reach(offset: DVec2, motion: DVec2, radius: f64) -> Option<f64> {
    // Going through the point of closest approach keeps precision on paths much longer than the radius.
    let closest = -offset.dot(motion) / motion.length_squared();
    let inside = radius * radius - (offset + motion * closest).length_squared();
    (inside > 0.0).then(|| closest - (inside / motion.length_squared()).sqrt())
}
