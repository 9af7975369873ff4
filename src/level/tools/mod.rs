//! The tools: small state machines driven by press, drag, release and cancel. None of them needs a window.
//!
//! [`Tools`] is their state. [`mouse`] hands each event to the family of the tool in hand.

mod aim;
mod floating;
mod gesture;
mod kit;
pub mod mouse;
mod moving;
mod objects;
mod outline;
pub mod paint;
mod ramp;
mod route;
pub mod select;
mod target;
mod tool;

pub use gesture::{Gesture, Pointer};
pub use kit::{Placing, Tools};
pub use moving::follow_history;
pub use objects::{aim_handle, resize_handles, would_place};
pub use route::{Handle, route_handle_at, route_handles};
pub use target::{Outline, Target};
pub use tool::Tool;
