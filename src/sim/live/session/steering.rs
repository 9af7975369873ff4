//! The keys that steer the player, between frames and steps.

use crate::sim::Input;

#[derive(Default)]
pub struct Steering {
    held: Input,
    /// Pressed since the last step, which in slow motion may be many frames ago.
    tapped: Input,
}

fn either(a: Input, b: Input) -> Input {
    Input {
        left: a.left || b.left,
        right: a.right || b.right,
        up: a.up || b.up,
        down: a.down || b.down,
        jump: a.jump || b.jump,
        dash: a.dash || b.dash,
    }
}

impl Steering {
    pub fn hold(&mut self, keys: Input) {
        self.held = keys;
    }

    /// These count for the next step even if they are up again by then.
    pub fn tap(&mut self, keys: Input) {
        self.tapped = either(self.tapped, keys);
    }

    /// The input for one step.
    pub(super) fn take(&mut self) -> Input {
        either(self.held, std::mem::take(&mut self.tapped))
    }
}
