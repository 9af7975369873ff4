use glam::DVec2;

use crate::geometry::Impact;

/// What a body could do in its next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub ground: Option<Impact>,
    pub velocity: DVec2,
    /// That of a spring which it touches.
    pub launch: Option<DVec2>,
    /// Seconds left in which a jump works though the ground has gone.
    pub coyote: f64,
    pub air_jumps_left: u32,
    pub has_dash: bool,
    pub is_dashing: bool,
    pub is_climbing: bool,
    pub is_dropping: bool,
    /// In a jump that letting go would cut short.
    pub is_rising: bool,
    pub is_steered: bool,
    pub is_at_ladder: bool,
    /// In the air, beside one that it can jump from.
    pub is_at_wall: bool,
    /// A key does nothing more until it has been let go.
    pub is_jump_held: bool,
    pub is_dash_held: bool,
}

impl Stance {
    pub fn has_footing(&self) -> bool {
        self.ground.is_some() || self.is_climbing
    }

    pub fn can_jump(&self) -> bool {
        self.can_jump_once_let_go() && !self.is_jump_held
    }

    pub fn can_jump_once_let_go(&self) -> bool {
        let has_one = self.has_footing() || self.coyote > 0.0 || self.is_at_wall || self.air_jumps_left > 0;
        has_one && !self.is_dashing && !self.is_dropping
    }
}
