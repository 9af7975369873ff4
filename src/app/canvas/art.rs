//! The level's own layers, animated and scrolling.

use std::time::Duration;

use egui::Painter;

use crate::app::state::{Document, Preferences};
use crate::draw::{Clock, Liveliness};
use crate::level::tools::Tool;
use crate::level::{Content, LayerId, PlacedLayer};

/// The layers that follow their parallax. One that the tool in hand could hit stays at its own place, so that what is
/// hit is what is seen.
pub(super) fn scrolling(document: &Document, preferences: &Preferences) -> Vec<LayerId> {
    let tool = document.tools.tool();
    let reaches_all = tool.selects_cells() || matches!(tool, Tool::Outline | Tool::Identify);
    let is_held = |placed: &PlacedLayer| match placed.layer.content {
        Content::Collision(_) | Content::Group(_) => true,
        Content::Image { .. } => false,
        Content::Objects(_) => reaches_all || matches!(tool, Tool::Move | Tool::Place | Tool::Polygon),
        _ => reaches_all || (tool.uses_cells() && placed.layer.id == document.tools.layer()),
    };
    let layers = document.level().placed_layers().into_iter();
    let moving = layers.filter(|placed| preferences.parallax && placed.has_parallax() && !is_held(placed));
    moving.map(|placed| placed.layer.id).collect()
}

/// It wakes the window only for a tile that is in view, when that is next to change.
pub(super) fn paint(painter: &Painter, document: &Document, preferences: &Preferences) {
    let (seconds, frame) = painter.ctx().input(|input| (input.time, input.predicted_dt));
    let clock = preferences.animation.then(|| Clock::at((seconds * 1000.0) as u64));
    let liveliness = Liveliness { clock, scrolling: scrolling(document, preferences) };
    document.pictures.level(painter, &document.camera.view, document.level(), &document.play.session, &liveliness);
    if let Some(millis) = liveliness.clock.and_then(|clock| clock.holds_for()) {
        // egui wakes a frame early, and would then spin until the tile changes.
        painter.ctx().request_repaint_after(Duration::from_millis(millis) + Duration::from_secs_f32(frame));
    }
}
