//! Somebody else's engine. It is learnt first, on surfaces with no seams, and then judged against what it did there.

mod axis_wise;
mod calibrate;
mod ground;
mod habits;
mod learnt;
mod maps;
mod nearest;
mod stage;
mod take;
mod twin;

pub use habits::Habits;
pub(super) use learnt::Learnt;
pub use nearest::Nearest;
pub(super) use nearest::Samples;
pub(super) use stage::Stage;
pub(super) use take::Take;
