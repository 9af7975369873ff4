//! What a Godot user can change, in the words of its inspector. Whether a change helps is for the check to prove.

use glam::{DVec2, IVec2};

use super::layout::Layout;
use super::options::{FIRST_CELL, FLOOR_MAX_ANGLE, MAX_SLIDES, ONE_WAY_MARGIN, QUADRANT_SIZE, SAFE_MARGIN, first_cell};
use crate::collision::{Geometry, Terrain};
use crate::geometry::BodyShape;
use crate::solver::interface::{Advice, BodySpec, Move, OptionValue, Options, SolverOption, Symptom, Tuning, Values};

/// Godot's own default.
pub const MERGING: f64 = 16.0;

/// Pixels. Nearer to the origin than this, moving a level gains little.
const FAR: f64 = 256.0;

const MOVE: &str = "Move the level and its bodies so that its middle is near (0, 0), where 32-bit positions are finest";

pub const ADVICE: Advice = Advice {
    merged: "Take the collision off the tiles, and give a StaticBody2D a shape for each rectangle and polygon that they make in \
             the merged export.",
    max_fall: |speed| format!("Set velocity.y = minf(velocity.y, {speed}) before move_and_slide()."),
    why_not_geometry: |geometry| {
        let why =
            "Segments are no cure in Godot: it leaves the margin out when it looks for them, and round bodies snag.";
        (geometry == Geometry::Outline).then_some(why)
    },
    has_fixed_method: true,
    tunings,
    moves,
    ..Advice::GENERAL
};

fn tuning(option: &'static SolverOption, id: &'static str, values: Values) -> Tuning {
    Tuning { option, values, id, title: |_| String::new(), how: |_| String::new(), why_not: None }
}

fn quadrant(values: Values) -> Tuning {
    Tuning {
        title: |size| format!("Set physics_quadrant_size to {size}"),
        how: |size| format!("On the TileMapLayer, set Physics > Physics Quadrant Size to {size}. It needs Godot 4.5."),
        ..tuning(&QUADRANT_SIZE, "quadrant-size", values)
    }
}

fn margin(values: Values) -> Tuning {
    Tuning {
        title: |margin| format!("Set safe_margin to {margin}"),
        how: |margin| format!("On the CharacterBody2D, set Collision > Safe Margin to {margin}."),
        ..tuning(&SAFE_MARGIN, "safe-margin", values)
    }
}

fn floor_angle(values: Values) -> Tuning {
    Tuning {
        title: |degrees| format!("Raise floor_max_angle to {degrees} degrees"),
        how: |degrees| format!("On the CharacterBody2D, set Floor > Max Angle to {degrees} degrees."),
        ..tuning(&FLOOR_MAX_ANGLE, "floor-max-angle", values)
    }
}

fn one_way_margin(values: Values) -> Tuning {
    Tuning {
        title: |margin| format!("Raise one_way_margin to {margin}"),
        how: |margin| {
            format!("Set the tile polygon's One Way Margin, or the shape's One Way Collision Margin, to {margin}.")
        },
        ..tuning(&ONE_WAY_MARGIN, "one-way-margin", values)
    }
}

fn slides(values: Values) -> Tuning {
    Tuning {
        title: |count| format!("Set max_slides to {count}"),
        how: |count| format!("In the body's script, set max_slides = {count}."),
        ..tuning(&MAX_SLIDES, "max-slides", values)
    }
}

fn tunings(symptom: Symptom, geometry: Geometry, options: &dyn Options) -> Vec<Tuning> {
    let above = |option, values: &[f64]| {
        let larger: Vec<_> = values.iter().copied().filter(|&value| value > options.number(option)).collect();
        (!larger.is_empty()).then_some(Values::Rising(larger))
    };
    let default =
        |option: &SolverOption| (options.get(option) != option.default).then_some(Values::One(option.default));
    let tunings = match symptom {
        Symptom::Catches => vec![
            above(&QUADRANT_SIZE, &[MERGING]).filter(|_| geometry == Geometry::Tiles).map(quadrant),
            default(&SAFE_MARGIN).map(margin),
            above(&FLOOR_MAX_ANGLE, &[46.0, 48.0, 50.0, 55.0, 60.0]).map(floor_angle),
            above(&MAX_SLIDES, &[MAX_SLIDES.default.as_number()]).map(slides),
        ],
        Symptom::GetsIn { .. } => {
            vec![above(&ONE_WAY_MARGIN, &[2.0, 4.0, 8.0, 16.0]).map(one_way_margin), default(&SAFE_MARGIN).map(margin)]
        }
        Symptom::IsLost => {
            // Sizes near the default first, since small ones bring back the seams.
            let others = [MERGING, 15.0, 17.0, 12.0, 8.0, 4.0, 1.0].into_iter();
            vec![Some(quadrant(Values::Rising(
                others.filter(|&size| size != options.number(&QUADRANT_SIZE)).collect(),
            )))]
        }
        Symptom::Trips | Symptom::IsLifted => Vec::new(),
    };
    tunings.into_iter().flatten().collect()
}

/// Puts the middle of the level at the origin. That leaves the seams of unmerged tiles, so merging is tried with it.
fn moves(terrain: &Terrain, options: &dyn Options) -> Vec<Move> {
    let size = options.number(&QUADRANT_SIZE);
    let now = first_cell(options);
    let middle = terrain.bounds().centre() / terrain.tile();
    let in_quadrants = |cells: DVec2, size: f64| -> IVec2 { ((cells / size).round() * size).as_ivec2() };
    let to = |cell: IVec2| tuning(&FIRST_CELL, "near-origin", Values::One(OptionValue::Cell(cell.into())));
    // By whole quadrants, so that it is cut up as before.
    let by = in_quadrants(middle + now.as_dvec2(), size);
    if (by.as_dvec2() * terrain.tile()).abs().max_element() <= FAR {
        return Vec::new();
    }
    let moved =
        Tuning { title: |_| "Move the level to the origin".into(), how: |_| format!("{MOVE}."), ..to(now - by) };
    let merged = Tuning {
        title: |_| format!("Move the level to the origin, and set physics_quadrant_size to {MERGING}"),
        how: |_| format!("{MOVE}. On the TileMapLayer, set Physics > Physics Quadrant Size to {MERGING}."),
        ..to(-in_quadrants(middle, MERGING))
    };
    let merged = Move { place: merged, also: Some((&QUADRANT_SIZE, OptionValue::Number(MERGING))) };
    [Move { place: moved, also: None }].into_iter().chain((size < MERGING).then_some(merged)).collect()
}

pub fn notes(layout: Layout, spec: &BodySpec) -> Vec<String> {
    let has_segments = layout.geometry == Geometry::Outline && spec.shape != BodyShape::Box;
    let segments = "godot loads the outline as a ConcavePolygonShape2D, on which round bodies snag; use convex shapes";
    Vec::from_iter(has_segments.then(|| segments.into()))
}
