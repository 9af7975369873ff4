//! One shape of the level, as Godot's physics server holds it.

use glam::{DVec2, Vec2};

use super::axes::{Asked, Character};
use super::convex::{BodyForm, Corner, Rectangle, Segment};
use super::numbers::{Bounds, unit};
use super::pair::{Pair, Touch};
use crate::collision::{Collider, Material, Motion, Piece};

/// Pixels from a segment within which a contact is taken to be on it.
const ON_SEGMENT: f32 = 0.1;

#[derive(Debug)]
pub struct Shape {
    pub bounds: Bounds,
    pub one_way: bool,
    pub form: Form,
    pub platform: Option<Platform>,
}

/// What makes a shape that of an `AnimatableBody2D`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    /// Among the level's platforms.
    pub index: usize,
    pub velocity: Vec2,
    /// Pixels that it has just risen by, which Godot adds to a one-way's margin.
    pub rise: f32,
}

impl Shape {
    pub fn new(form: Form, material: Material) -> Self {
        Self { bounds: form.bounds(), one_way: material == Material::OneWay, form, platform: None }
    }

    /// In a level that is `shift` from Godot's origin. Godot works its velocity out from where it was and is.
    pub fn of_platform(motion: Motion, shift: DVec2, dt: f32) -> Self {
        let [before, centre] = [motion.from, motion.to].map(|place| (place.centre() + shift).as_vec2());
        let velocity = (centre - before) / dt;
        let moved = velocity * dt;
        let platform = Platform { index: motion.index, velocity, rise: moved.length() * (-unit(moved).y).max(0.0) };
        let form = Form::Rectangle(Rectangle { centre, half: motion.to.size().as_vec2() * 0.5 });
        Self { bounds: form.bounds(), one_way: motion.one_way, form, platform: Some(platform) }
    }

    pub fn velocity(&self) -> Vec2 {
        self.platform.map_or(Vec2::ZERO, |platform| platform.velocity)
    }

    pub fn platform_index(&self) -> Option<usize> {
        self.platform.map(|platform| platform.index)
    }

    /// The deepest contact with it that counts if it is one-way, where that of a fixed one is `usual`.
    #[inline(always)]
    pub fn one_way_reach(&self, usual: f32) -> f32 {
        self.platform.map_or(usual, |platform| usual + platform.rise)
    }

    pub fn has_corner(&self, point: Vec2) -> bool {
        match &self.form {
            Form::Polygon(corners) => corners.iter().any(|corner| corner.world == point),
            _ => (point.cmpeq(self.bounds.min) | point.cmpeq(self.bounds.max)).all(),
        }
    }

    /// In a level that is `shift` from Godot's origin. Of many segments it gives the one nearest to `point`.
    pub fn collider(&self, point: Vec2, shift: DVec2) -> Collider {
        let Bounds { min, max } = self.bounds;
        let points = match &self.form {
            Form::Rectangle(_) => vec![min, min.with_x(max.x), max, max.with_x(min.x)],
            Form::Polygon(corners) => corners.iter().map(|corner| corner.world).collect(),
            Form::Segments(segments) => segments.near(point).map_or([point; 2], |segment| segment.ends).into(),
        };
        let points: Vec<_> = points.iter().map(|point| point.as_dvec2() - shift).collect();
        Piece::convex(&points, if self.one_way { Material::OneWay } else { Material::Solid }).collider
    }
}

#[derive(Debug)]
pub enum Form {
    Rectangle(Rectangle),
    Polygon(Box<[Corner]>),
    /// A `ConcavePolygonShape2D`.
    Segments(Box<Segments>),
}

impl Form {
    /// `points` run clockwise on screen, about `origin`.
    pub fn polygon(points: &[Vec2], origin: Vec2) -> Self {
        Self::Polygon(Corner::all_of(points, origin).collect())
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Rectangle(rectangle) => rectangle.bounds(),
            Self::Polygon(corners) => Bounds::around(corners.iter().map(|corner| corner.world)),
            Self::Segments(segments) => segments.bounds,
        }
    }

    /// None unless it is a polygon.
    #[inline(always)]
    pub fn corners(&self) -> &[Corner] {
        if let Self::Polygon(corners) = self { corners } else { &[] }
    }

    /// `hint` is an axis to try first, or zero.
    #[inline(always)]
    pub fn overlaps(&self, body: impl Character, asked: Asked, mut hint: Vec2) -> bool {
        match self {
            Self::Rectangle(other) => Pair { body, other: *other, asked }.overlaps(&mut hint),
            Self::Polygon(corners) => Pair { body, other: &**corners, asked }.overlaps(&mut hint),
            Self::Segments(segments) => {
                let mut kept = Hint::new(hint);
                segments.any_in(reach(body, asked), &mut |other| {
                    kept.lend(|hint| Pair { body, other, asked }.overlaps(hint))
                })
            }
        }
    }

    #[inline(always)]
    pub fn contacts(&self, body: impl Character, asked: Asked, mut hint: Vec2, found: &mut impl FnMut(Touch)) {
        match self {
            Self::Rectangle(other) => Pair { body, other: *other, asked }.contacts(&mut hint, found),
            Self::Polygon(corners) => Pair { body, other: &**corners, asked }.contacts(&mut hint, found),
            Self::Segments(segments) => {
                let mut kept = Hint::new(hint);
                segments.any_in(reach(body, asked), &mut |other| {
                    kept.lend(|hint| Pair { body, other, asked }.contacts(hint, found));
                    false
                });
            }
        }
    }
}

/// A hint that is given passes from one segment to the next. Without one, each starts afresh.
struct Hint(Option<Vec2>);

impl Hint {
    fn new(axis: Vec2) -> Self {
        Self((axis != Vec2::ZERO).then_some(axis))
    }

    fn lend<T>(&mut self, test: impl FnOnce(&mut Vec2) -> T) -> T {
        test(self.0.as_mut().unwrap_or(&mut { Vec2::ZERO }))
    }
}

/// The box in which Godot looks for segments. It leaves out the margin, so a body gets to rest right on them.
fn reach(body: impl Character, asked: Asked) -> Bounds {
    let exact = body.bounds();
    let size = exact.size();
    let own = Bounds { min: exact.min, max: exact.min + size };
    let Asked::Sweeping(sweep) = asked else { return own };
    // Godot's boxes are a corner and a size, which rounds the far corner again.
    let both = own.union(Bounds { min: own.min + sweep, max: own.min + sweep + size });
    Bounds { min: both.min, max: both.min + both.size() }
}

/// Halved again and again across their longer side, which is also the order in which they are met.
#[derive(Debug)]
pub struct Segments {
    bounds: Bounds,
    node: Node,
}

#[derive(Debug)]
enum Node {
    One(Segment),
    Halves(Box<[Segments; 2]>),
}

impl Segments {
    pub fn new(segments: &mut [Segment]) -> Option<Self> {
        let bounds = Bounds::around(segments.iter().flat_map(|segment| segment.ends));
        if let [only] = *segments {
            return Some(Self { bounds, node: Node::One(only) });
        }
        let axis = usize::from(bounds.size().x <= bounds.size().y);
        let middle = |segment: &Segment| segment.ends[0][axis] + segment.ends[1][axis];
        segments.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        let (low, high) = segments.split_at_mut(Some(segments.len() / 2).filter(|&half| half > 0)?);
        Some(Self { bounds, node: Node::Halves(Box::new([Self::new(low)?, Self::new(high)?])) })
    }

    fn near(&self, point: Vec2) -> Option<Segment> {
        let mut found = None;
        self.any_in(Bounds::around([point]).grown(ON_SEGMENT), &mut |segment| {
            found = Some(segment);
            (point - segment.ends[0]).dot(segment.axis()).abs() < ON_SEGMENT
        });
        found
    }

    fn any_in(&self, area: Bounds, is_hit: &mut impl FnMut(Segment) -> bool) -> bool {
        area.crosses(self.bounds)
            && match &self.node {
                Node::One(segment) => is_hit(*segment),
                Node::Halves(halves) => halves.iter().any(|half| half.any_in(area, is_hit)),
            }
    }
}
