//! The player's speeds and feel side by side, as games, exports and scenarios have them.

use serde::{Deserialize, Serialize};

use super::{Feel, Integrator, Movement};

macro_rules! settings {
    (
        speeds { $($(#[$speed_doc:meta])* $speed:ident,)+ }
        feel { $($(#[$doc:meta])* $name:ident: $kind:ty,)+ }
    ) => {
        /// How a [`Player`](crate::Player) moves. Lengths are in its map's units, and times in seconds.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct PlayerSettings {
            $($(#[$speed_doc])* pub $speed: f64,)+
            $($(#[$doc])* pub $name: $kind,)+
        }

        /// For 16 px tiles.
        impl Default for PlayerSettings {
            fn default() -> Self {
                Self::of(&Movement::for_tile(glam::DVec2::splat(16.0)))
            }
        }

        impl PlayerSettings {
            pub(crate) fn of(movement: &Movement) -> Self {
                Self { $($speed: movement.$speed,)+ $($name: movement.feel.$name,)+ }
            }

            pub(crate) fn movement(&self, gravity: f64) -> Movement {
                Movement { gravity, $($speed: self.$speed,)+ feel: Feel { $($name: self.$name,)+ } }
            }
        }

        /// Those of the settings that a scenario gives.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct StatedPlayer {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $speed: Option<f64>,)+
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$kind>,)+
        }

        impl StatedPlayer {
            pub fn all_of(movement: &Movement) -> Self {
                Self { $($speed: Some(movement.$speed),)+ $($name: Some(movement.feel.$name),)+ }
            }

            pub fn over(&self, base: Movement) -> Movement {
                let feel = Feel { $($name: self.$name.unwrap_or(base.feel.$name),)+ };
                Movement { gravity: base.gravity, $($speed: self.$speed.unwrap_or(base.$speed),)+ feel }
            }
        }
    };
}

settings! {
    speeds {
        /// The fastest that it runs.
        run_speed,
        /// Its upward speed on leaving the ground.
        jump_speed,
        /// The fastest that it falls; 0 for no limit.
        max_fall,
    }
    feel {
        /// Seconds from standing to full speed on the ground; 0 is instant.
        acceleration_time: f64,
        /// The same in the air.
        air_acceleration_time: f64,
        /// The share of upward speed kept when the jump key is let go; 1 makes every jump full height.
        jump_cut: f64,
        /// Seconds after leaving a ledge during which a jump still works.
        coyote_time: f64,
        /// Seconds before landing during which a jump is remembered.
        jump_buffer: f64,
        /// Whether Down drops through a one-way platform.
        drop_through: bool,
        /// Whether it stands still on slopes and follows them down.
        follow_slopes: bool,
        /// Its speed on a ladder, as a share of the run speed.
        climb: f64,
        /// Gravity's multiple while falling.
        fall_gravity: f64,
        /// Further jumps before landing, at the jump speed.
        air_jumps: u32,
        /// The fall limit while pressing into a wall; 0 for none.
        wall_slide: f64,
        /// The speeds away and up of a jump from a wall; zeros for none.
        wall_jump: [f64; 2],
        /// Seconds for which the keys do not steer after a wall jump or a sideways spring.
        launch_time: f64,
        /// The speed of a level dash, which it has once between landings; 0 for none.
        dash_speed: f64,
        /// Seconds that a dash lasts.
        dash_time: f64,
        /// How far a rising head is moved round a corner that it barely clips.
        corner_nudge: f64,
        /// When in a step gravity is applied.
        integrator: Integrator,
    }
}

impl PlayerSettings {
    /// With `convert` applied to each length and speed.
    pub(crate) fn converted(mut self, convert: impl Fn(f64) -> f64) -> Self {
        let Self {
            run_speed, jump_speed, max_fall, wall_slide, wall_jump: [away, up], dash_speed, corner_nudge, ..
        } = &mut self;
        for length in [run_speed, jump_speed, max_fall, wall_slide, away, up, dash_speed, corner_nudge] {
            *length = convert(*length);
        }
        self
    }
}
