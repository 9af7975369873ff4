use glam::DVec2;

/// The keys held during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
}

impl Input {
    pub(super) fn direction(self) -> DVec2 {
        DVec2::new(f64::from(self.right) - f64::from(self.left), f64::from(self.down) - f64::from(self.up))
    }
}
