//! Closed polygons as slices of points. Solids run clockwise on screen, which makes their area positive.

use glam::DVec2;

use super::tolerance::ON_LINE;

/// Each side as its two ends.
#[inline]
pub fn edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    (0..points.len()).map(|index| (points[index], *points.get(index + 1).unwrap_or(&points[0])))
}

/// Positive when clockwise on screen.
pub fn signed_area(points: &[DVec2]) -> f64 {
    let origin = points.first().copied().unwrap_or_default();
    edges(points).map(|(a, b)| (a - origin).perp_dot(b - origin)).sum::<f64>() / 2.0
}

/// The unit normal that points out of a clockwise polygon across its side from `a` to `b`.
#[inline]
pub fn outward(a: DVec2, b: DVec2) -> DVec2 {
    let along = b - a;
    let length = along.length();
    // Dividing keeps axis-aligned normals exact, which multiplying by a reciprocal does not.
    if length > 0.0 { DVec2::new(along.y, -along.x) / length + 0.0 } else { DVec2::ZERO }
}

/// Whether a polygon of any shape holds the point, by the even-odd rule.
pub fn contains(points: &[DVec2], point: DVec2) -> bool {
    let mut inside = false;
    for (a, b) in edges(points) {
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    inside
}

/// Whether a clockwise polygon is convex and does not cross itself.
pub fn is_convex(points: &[DVec2]) -> bool {
    edges(points).all(|(a, b)| {
        let normal = outward(a, b);
        points.iter().all(|&p| (p - a).dot(normal) <= ON_LINE)
    })
}

/// Whether a polygon's sides cross each other more than `most` times. Touching is not crossing.
pub fn crosses_itself_over(points: &[DVec2], most: usize) -> bool {
    if points.len().saturating_mul(points.len()) / 2 <= most {
        return false;
    }
    let mut sides: Vec<_> = edges(points).map(|(a, b)| if a.x <= b.x { (a, b) } else { (b, a) }).collect();
    sides.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let parts =
        |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    let mut crossings = sides.iter().enumerate().flat_map(|(index, &side)| {
        let alongside = sides[index + 1..].iter().take_while(move |other| other.0.x <= side.1.x);
        alongside.filter(move |&&other| parts(side, other) && parts(other, side))
    });
    crossings.nth(most).is_some()
}

/// The same outline without repeated vertices or vertices in the middle of a straight side.
pub fn simplified(points: &[DVec2]) -> Vec<DVec2> {
    let straight = |a: DVec2, b: DVec2, c: DVec2| (b - a).perp_dot(c - a).abs() <= ON_LINE * a.distance(c);
    let mut kept: Vec<DVec2> = Vec::with_capacity(points.len());
    for &point in points {
        while matches!(kept[..], [.., a, b] if straight(a, b, point)) {
            kept.pop();
        }
        if kept.last().is_none_or(|last| last.distance(point) > ON_LINE) {
            kept.push(point);
        }
    }
    loop {
        match kept[..] {
            [first, .., a, last] if straight(a, last, first) => kept.pop(),
            [first, b, .., last] if straight(last, first, b) => Some(kept.remove(0)),
            _ => return kept,
        };
    }
}

#[inline]
pub fn nearest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    let along = b - a;
    let reach = (point - a).dot(along);
    if reach <= 0.0 {
        a
    } else if reach >= along.length_squared() {
        b
    } else {
        a + along * (reach / along.length_squared())
    }
}

/// The least and greatest of the points' distances along `axis`.
#[inline]
pub fn project(points: &[DVec2], axis: DVec2) -> (f64, f64) {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for point in points {
        // One instruction each, where `min` and `max` take several to deal with NaN.
        let distance = point.dot(axis);
        low = if distance < low { distance } else { low };
        high = if distance > high { distance } else { high };
    }
    (low, high)
}
