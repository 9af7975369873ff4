//! The physics that a game file states. What it leaves out follows from its preset, and from each level's tiles.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::collision::Geometry;
use crate::geometry::BodyShape;
use crate::level::is_default;
use crate::sim::{Feel, Physics};
use crate::solver::{Solver, StatedOptions};

macro_rules! stated {
    ($($field:ident: $kind:ty),+ $(,)?) => {
        /// [`Physics`], with every field and each of the solver's options optional.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct StatedPhysics {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$kind>,)+
            #[serde(skip_serializing_if = "is_default")]
            pub options: StatedOptions,
        }

        impl StatedPhysics {
            pub fn all_of(physics: Physics) -> Self {
                Self { $($field: Some(physics.$field),)+ options: physics.options.written() }
            }

            pub fn over(&self, base: Physics) -> Physics {
                Physics { $($field: self.$field.unwrap_or(base.$field),)+ options: self.options.over(base.options) }
            }

            pub(in crate::format) fn state_differences(&mut self, given: Physics, wanted: Physics) {
                $(self.$field = (given.$field != wanted.$field).then_some(wanted.$field).or(self.$field);)+
                self.options.state_differences(given.options, wanted.options);
            }
        }
    };
}

stated! {
    solver: Solver,
    geometry: Geometry,
    hz: f64,
    substeps: u32,
    gravity: f64,
    body: DVec2,
    shape: BodyShape,
    bevel: f64,
    run_speed: f64,
    jump_speed: f64,
    max_fall: f64,
    bullet_size: f64,
    bullet_speed: f64,
    feel: Feel,
}
