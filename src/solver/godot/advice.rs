//! What a Godot user can change, in the words of its inspector. Whether a change helps is for the check to prove.

use glam::IVec2;

use super::layout::Layout;
use super::options::{FIRST_CELL, FLOOR_MAX_ANGLE, MAX_SLIDES, ONE_WAY_MARGIN, QUADRANT_SIZE, SAFE_MARGIN, first_cell};
use crate::collision::{Geometry, Terrain};
use crate::geometry::BodyShape;
use crate::solver::interface::{Advice, BodySpec, OptionValue, Options, SolverOption, Symptom, Tuning, Values};

/// Godot's own default.
pub const MERGING: f64 = 16.0;

/// Pixels. Nearer to the origin than this, moving a level gains little.
const FAR: f64 = 256.0;

pub const ADVICE: Advice = Advice {
    merged: "Switch off the layer's collision_enabled, export this level as a .tscn, and instance that scene.",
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

/// Puts the middle of the level at the origin, by whole quadrants so that it is cut up as before.
fn moves(terrain: &Terrain, options: &dyn Options) -> Option<Tuning> {
    let size = options.number(&QUADRANT_SIZE);
    let now = first_cell(options);
    let middle = terrain.bounds().centre() / terrain.tile() + now.as_dvec2();
    let by: IVec2 = ((middle / size).round() * size).as_ivec2();
    let is_far = (by.as_dvec2() * terrain.tile()).abs().max_element() > FAR;
    is_far.then(|| Tuning {
        title: |_| "Move the level to the origin".into(),
        how: |_| {
            "Move the level and its bodies so that its middle is at (0, 0), where 32-bit positions are finest.".into()
        },
        ..tuning(&FIRST_CELL, "near-origin", Values::One(OptionValue::Cell((now - by).into())))
    })
}

pub fn notes(layout: Layout, spec: &BodySpec) -> Vec<String> {
    let has_segments = layout.geometry == Geometry::Outline && spec.shape != BodyShape::Box;
    let segments = "godot loads the outline as a ConcavePolygonShape2D, on which round bodies snag; use convex shapes";
    Vec::from_iter(has_segments.then(|| segments.into()))
}
