//! Box2D and Rapier themselves. Every build describes them, so that files that name them open, and a Cargo feature
//! each brings their code.

#[cfg(feature = "box2d")]
mod box2d;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod bubble;
#[cfg(feature = "rapier")]
mod character;
mod options;
#[cfg(feature = "rapier")]
mod rapier;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod scale;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod scenery;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod world;

use std::sync::Arc;

use self::options::{AUTOSTEP, CCD, LEGACY, OFFSET, PIXELS_PER_METRE, SNAP, SNAP_SHARE};
pub(super) use self::options::{FRICTION, LOCK_ROTATION};
use super::interface::OptionValue::{Number, Switch};
use super::interface::riders::CARRY_RIDERS;
use super::interface::{
    Advice, AnyMechanics, BodySpec, Config, Cost, EngineVersion, Mechanics, Memory, Options, Pose, PresetInfo,
    Resolution, Shapes, Sign, SolverInfo, SpawnError, Spawned, Substep, Tolerance, Usage,
};
use crate::collision::{Geometry, Terrain};

const HAS_RAPIER: Sign = Sign { files: &["Cargo.toml", "package.json"], words: &["rapier2d"] };
const HAS_CONTROLLER: Sign =
    Sign { files: &["rs", "js", "mjs", "ts"], words: &["KinematicCharacterController", "createCharacterController"] };

const RAPIER_OUTLINE: &str = "Make an oriented polyline collider from each of the export's outlines.";

/// What all three have in common.
const fn engine(name: &'static str, summary: &'static str, prepare: fn(Config) -> Arc<dyn AnyMechanics>) -> SolverInfo {
    SolverInfo {
        options: &[&FRICTION, &CCD, &LOCK_ROTATION, &PIXELS_PER_METRE, &CARRY_RIDERS],
        tolerance: |options, _| Tolerance::soft(options.number(&PIXELS_PER_METRE)),
        shapes: Shapes::Any,
        memory: Memory::Contacts,
        cloneable: false,
        cost: Cost::Heavy,
        resolution: Resolution::RigidBody,
        hand_written: false,
        ..SolverInfo::new(name, summary, prepare)
    }
}

fn more_steps(count: u32, _hz: f64) -> String {
    format!("Step the world {count} times a frame, each for 1/{count} of the time.")
}

pub const BOX2D: SolverInfo = SolverInfo {
    likely: &["box2d-tiles", "box2d-chains"],
    usages: &[Usage {
        title: "Box2D 3, taken as a box for each tile",
        signs: &[Sign::in_cargo_toml(&["box2d-rust", "boxdd"])],
        preset: "box2d-tiles",
    }],
    presets: &[
        PresetInfo {
            id: "box2d-tiles",
            title: "Box2D: a box per tile",
            summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on a box per tile; not Box2D 2.x.",
            geometry: Geometry::Tiles,
            options: &[],
        },
        PresetInfo {
            id: "box2d-merged",
            title: "Box2D: merged boxes",
            summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on merged boxes; not Box2D 2.x.",
            geometry: Geometry::Merged,
            options: &[],
        },
        PresetInfo {
            id: "box2d-chains",
            title: "Box2D: chain loops",
            summary: "Box2D 3 (the box2d-rust 1.4 port): a frictionless dynamic body on chain loops; not Box2D 2.x.",
            geometry: Geometry::Outline,
            options: &[],
        },
    ],
    // The other two crates are Box2D 2.x.
    version: |_| Some(EngineVersion::of("Box2D 3 (box2d-rust 1.4)", &["box2d-rust", "box2d-rs", "wrapped2d"], [1, 4])),
    is_built: cfg!(feature = "box2d"),
    advice: Advice {
        outline: "Make a looped chain shape from each of the export's outlines.",
        substeps: more_steps,
        tunings: |symptom, _, values| {
            options::tunings(symptom, values, |_| "Leave the world's enableContinuous on.".into())
        },
        ..Advice::GENERAL
    },
    ..engine(
        "box2d",
        "A dynamic body in Box2D 3, as ported by box2d-rust 1.4.",
        cfg_select! {
            feature = "box2d" => bubble::prepare::<box2d::Box2d>,
            _ => |_| Arc::new(Missing("box2d")),
        },
    )
};

fn rapier_version(options: &dyn Options) -> Option<EngineVersion> {
    let crates = &["rapier2d", "rapier2d-f64"];
    Some(if options.is_on(&LEGACY) {
        EngineVersion {
            name: "Rapier 0.36 imitating 0.31 to 0.34",
            crates,
            releases: [0, 31]..=[0, 34],
            nearest_for: [0, 0]..=[0, 34],
        }
    } else {
        EngineVersion { name: "Rapier 0.36", crates, releases: [0, 36]..=[0, 36], nearest_for: [0, 35]..=[u32::MAX; 2] }
    })
}

pub const RAPIER: SolverInfo = SolverInfo {
    options: &[&FRICTION, &CCD, &LOCK_ROTATION, &PIXELS_PER_METRE, &LEGACY, &CARRY_RIDERS],
    version: rapier_version,
    usages: &[Usage { title: "Rapier, taken as a cuboid for each tile", signs: &[HAS_RAPIER], preset: "rapier-tiles" }],
    presets: &[
        PresetInfo {
            id: "rapier-tiles",
            title: "Rapier: a cuboid per tile",
            summary: "Rapier 0.36 itself: a frictionless dynamic body on a cuboid per tile; no joints or other bodies.",
            geometry: Geometry::Tiles,
            options: &[],
        },
        PresetInfo {
            id: "rapier-merged",
            title: "Rapier: merged cuboids",
            summary: "Rapier 0.36 itself: a frictionless dynamic body on merged cuboids; no joints or other bodies.",
            geometry: Geometry::Merged,
            options: &[],
        },
        PresetInfo {
            id: "rapier-outline",
            title: "Rapier: outline",
            summary: "Rapier 0.36 itself: a frictionless dynamic body on oriented polylines; no joints or other bodies.",
            geometry: Geometry::Outline,
            options: &[],
        },
        PresetInfo {
            id: "bevy-rapier-legacy",
            title: "Rapier: bevy_rapier2d up to 0.35",
            summary: "Imitates Rapier before 0.35: a frictionless dynamic body without CCD on a cuboid per tile.",
            geometry: Geometry::Tiles,
            options: &[(&CCD, Switch(false)), (&LEGACY, Switch(true))],
        },
    ],
    is_built: cfg!(feature = "rapier"),
    advice: Advice {
        outline: RAPIER_OUTLINE,
        substeps: more_steps,
        tunings: |symptom, _, values| {
            if values.is_on(&LEGACY) {
                options::tunings(symptom, values, |_| "Enable CCD on the body, as with Ccd::enabled() in Bevy.".into())
            } else {
                options::tunings(symptom, values, |_| "Keep max_ccd_substeps at 1 or more.".into())
            }
        },
        ..Advice::GENERAL
    },
    ..engine(
        "rapier",
        "A dynamic body in rapier2d 0.36.",
        cfg_select! {
            feature = "rapier" => bubble::prepare::<rapier::Dynamic>,
            _ => |_| Arc::new(Missing("rapier")),
        },
    )
};

pub const RAPIER_CONTROLLER: SolverInfo = SolverInfo {
    options: &[&OFFSET, &AUTOSTEP, &SNAP, &PIXELS_PER_METRE, &SNAP_SHARE, &LEGACY],
    version: rapier_version,
    usages: &[
        Usage {
            title: "Bevy with Rapier's controller",
            signs: &[Sign::in_cargo_toml(&["bevy_rapier2d"]), HAS_CONTROLLER],
            preset: "bevy-rapier-controller",
        },
        Usage { title: "Rapier's controller", signs: &[HAS_RAPIER, HAS_CONTROLLER], preset: "rapier-controller" },
    ],
    presets: &[
        PresetInfo {
            id: "rapier-controller",
            title: "Rapier: character controller",
            summary: "Rapier 0.36's kinematic character controller, in metres, on a cuboid per tile.",
            geometry: Geometry::Tiles,
            options: &[],
        },
        PresetInfo {
            id: "bevy-rapier-controller",
            title: "Rapier: controller of bevy_rapier2d from 0.36",
            summary: "Rapier 0.36's controller with its default snap to the ground, on a cuboid per tile.",
            geometry: Geometry::Tiles,
            options: &[(&SNAP_SHARE, Number(0.2))],
        },
        PresetInfo {
            id: "bevy-rapier-legacy-controller",
            title: "Rapier: controller of bevy_rapier2d up to 0.35",
            summary: "Imitates the controller before Rapier 0.35, with its default snap to the ground, on a cuboid per tile.",
            geometry: Geometry::Tiles,
            options: &[(&SNAP_SHARE, Number(0.2)), (&LEGACY, Switch(true))],
        },
    ],
    tolerance: |options, _| {
        let soft = Tolerance::soft(options.number(&PIXELS_PER_METRE));
        Tolerance { depth: soft.position, skin: options.number(&OFFSET), ..soft }
    },
    resolution: Resolution::Kinematic,
    is_built: cfg!(feature = "rapier"),
    advice: Advice { outline: RAPIER_OUTLINE, ..Advice::GENERAL },
    ..engine(
        "rapier-controller",
        "The KinematicCharacterController of rapier2d 0.36.",
        cfg_select! {
            feature = "rapier" => bubble::prepare::<character::Character>,
            _ => |_| Arc::new(Missing("rapier-controller")),
        },
    )
};

/// Stands in for the engine of this name in a build that lacks it.
#[derive(Debug)]
#[cfg_attr(all(feature = "box2d", feature = "rapier"), expect(dead_code))]
struct Missing(&'static str);

impl Mechanics for Missing {
    type Memory = ();

    fn spawn(&self, _: &Terrain, _: BodySpec, _: Pose) -> Result<Spawned<()>, SpawnError> {
        Err(SpawnError::NotBuilt { solver: self.0 })
    }

    fn advance(&self, _: &mut (), _: Substep) {}
}

/// Box2D reads the clock dozens of times a step for a profile that we never look at. Its clock is the whole process's,
/// so only our own program stops it.
#[cfg(feature = "editor")]
pub fn stop_profiling() {
    #[cfg(feature = "box2d")]
    box2d_rust::timer::set_clock(Some(|| 0));
}
