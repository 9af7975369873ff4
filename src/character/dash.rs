use glam::DVec2;

use super::Input;
use crate::movement::Feel;

/// The share of a step that may be left of a dash by rounding alone.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dash {
    /// The unit vector along one that is under way.
    way: Option<DVec2>,
    seconds_left: f64,
    /// Until the next landing.
    is_spent: bool,
    key_held: bool,
}

/// What a dash does in one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dashing {
    No,
    At(DVec2),
    /// It ended with the step before.
    Over,
}

impl Dash {
    pub fn is_under_way(&self) -> bool {
        self.way.is_some()
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    pub fn is_key_held(&self) -> bool {
        self.key_held
    }

    /// A dash along the ground is given back only when it is over.
    pub fn land(&mut self, dt: f64) {
        self.is_spent &= self.goes_on(dt);
    }

    pub fn stop(&mut self) {
        *self = Self { way: None, seconds_left: 0.0, ..*self };
    }

    fn goes_on(&self, dt: f64) -> bool {
        self.seconds_left > ROUNDING * dt
    }

    /// `facing` is the way that a new one goes.
    pub fn advance(&mut self, input: Input, facing: DVec2, feel: &Feel, dt: f64) -> Dashing {
        let is_pressed = !std::mem::replace(&mut self.key_held, input.dash) && input.dash;
        if is_pressed && feel.has_dash() && !self.is_spent {
            *self = Self { way: Some(facing), seconds_left: feel.dash_time, is_spent: true, key_held: true };
        }
        match self.way {
            Some(way) if self.goes_on(dt) => {
                self.seconds_left -= dt;
                Dashing::At(way * feel.dash_speed)
            }
            Some(_) => {
                self.stop();
                Dashing::Over
            }
            None => Dashing::No,
        }
    }
}
