//! The shapes of a body or an area.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2};

use super::file::{Part, Properties};
use super::library::{Cost, Library, Resource};
use super::tree::Node;
use crate::format::Result;
use crate::geometry::Rect;

/// Sides of the polygon that stands for half a circle.
const ARC_SIDES: u32 = 32;
const BUILD_SEGMENTS: i64 = 1;

/// In its node's own axes.
#[derive(Clone)]
pub enum Figure {
    /// About the origin, as are the next two.
    Box(DVec2),
    Circle(f64),
    /// Its width and its whole height.
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
    /// Open lines, with nothing inside.
    Lines(Vec<Vec<DVec2>>),
    /// Everything behind a line.
    HalfPlane {
        normal: DVec2,
        distance: f64,
    },
    Ray,
}

impl Figure {
    pub fn is_held_by(node: &Node) -> bool {
        matches!(node.class.as_str(), "CollisionShape2D" | "CollisionPolygon2D")
    }

    pub fn of(node: &Node, library: &mut Library) -> Result<Option<Self>> {
        let figure = if node.class == "CollisionPolygon2D" {
            let points = node.points("polygon")?;
            match node.whole("build_mode", 0)? {
                BUILD_SEGMENTS if points.len() >= 2 => Some(Self::Lines(vec![[&points[..], &points[..1]].concat()])),
                _ => (points.len() >= 3).then_some(Self::Polygon(points)),
            }
        } else if let Some(shape) = library.resource(node, "shape")? {
            library.spend(Cost::Text, shape.part.size(), &shape.part)?;
            Self::of_resource(&shape)?
        } else {
            None
        };
        if let Some((figure, part)) = figure.as_ref().zip(node.parts.last()) {
            library.spend(Cost::Vertices, figure.outline().len(), part)?;
            // Each becomes an object.
            library.spend(Cost::Nodes, if let Self::Lines(lines) = figure { lines.len() } else { 0 }, part)?;
        }
        Ok(figure)
    }

    fn of_resource(Resource { class, part }: &Resource) -> Result<Option<Self>> {
        Ok(Some(match &**class {
            "RectangleShape2D" => {
                // Half the size, as Godot 3 had it. Godot 4 still takes that.
                let size = part.vector("size", 2.0 * part.vector("extents", DVec2::splat(10.0))?)?;
                if size.min_element() < 0.0 {
                    return Err(part.error("this rectangle's size is negative"));
                }
                Self::Box(size)
            }
            "CircleShape2D" => Self::Circle(length(part, "radius", 10.0)?),
            "CapsuleShape2D" => Self::Capsule(capsule(part)?),
            "ConvexPolygonShape2D" => {
                return Ok(Some(part.points("points")?).filter(|it| it.len() >= 3).map(Self::Polygon));
            }
            "ConcavePolygonShape2D" => Self::Lines(joined(&part.points("segments")?)),
            "SegmentShape2D" => {
                Self::Lines(vec![vec![part.vector("a", DVec2::ZERO)?, part.vector("b", DVec2::new(0.0, 10.0))?]])
            }
            "WorldBoundaryShape2D" => Self::HalfPlane {
                normal: part.vector("normal", DVec2::NEG_Y)?,
                distance: part.number("distance", 0.0)?,
            },
            "SeparationRayShape2D" => Self::Ray,
            _ => return Err(part.error(format!("this {class} is used as a shape, and is not one of Godot's"))),
        }))
    }

    /// Its vertices. A half-plane and a ray have none.
    pub fn outline(&self) -> Vec<DVec2> {
        match self {
            Self::Box(size) => Rect::new(-*size / 2.0, *size).corners().to_vec(),
            Self::Circle(radius) => rounded(DVec2::splat(2.0 * radius)),
            Self::Capsule(size) => rounded(*size),
            Self::Polygon(points) => points.clone(),
            Self::Lines(lines) => lines.concat(),
            Self::HalfPlane { .. } | Self::Ray => Vec::new(),
        }
    }

    pub fn bounds(&self, transform: DAffine2) -> Option<Rect> {
        let points = Some(self.outline()).filter(|points| !points.is_empty())?;
        Some(Rect::around(points.into_iter().map(|point| transform.transform_point2(point))))
    }
}

fn length(part: &Part, key: &str, default: f64) -> Result<f64> {
    match part.get(key) {
        Some(value) if value.number()? < 0.0 => Err(value.expected("0 or more")),
        _ => part.number(key, default),
    }
}

/// Where the height is too small for the radius, whichever is set last changes the other.
fn capsule(part: &Part) -> Result<DVec2> {
    let width = 2.0 * length(part, "radius", 10.0)?;
    let height = length(part, "height", 30.0)?;
    let set_at = |key| part.get(key).map(|value| value.offset());
    Ok(if set_at("height") > set_at("radius") {
        DVec2::new(width.min(height), height)
    } else {
        DVec2::new(width, height.max(width))
    })
}

fn rounded(size: DVec2) -> Vec<DVec2> {
    let on_arc = |half: u32, step: u32| {
        let centre = DVec2::Y * (size.y - size.x) / if half == 0 { 2.0 } else { -2.0 };
        centre + DVec2::from_angle(PI * (f64::from(half) + f64::from(step) / f64::from(ARC_SIDES))) * size.x / 2.0
    };
    // A circle's halves share their ends.
    let steps = ARC_SIDES + u32::from(size.y > size.x);
    (0..2).flat_map(|half| (0..steps).map(move |step| on_arc(half, step))).collect()
}

/// Pairs of points, as lines that go on for as long as each pair begins where the last ended.
fn joined(ends: &[DVec2]) -> Vec<Vec<DVec2>> {
    const LONGEST: usize = 1024;
    let mut lines: Vec<Vec<DVec2>> = Vec::new();
    for pair in ends.chunks_exact(2) {
        match lines.last_mut().filter(|line| line.last() == Some(&pair[0]) && line.len() < LONGEST) {
            Some(line) => line.push(pair[1]),
            None => lines.push(pair.to_vec()),
        }
    }
    lines
}
