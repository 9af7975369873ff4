//! A pointer at the canvas's edge for each compared ghost that is out of sight.

use egui::Painter;
use glam::DVec2;

use crate::app::paint::in_view;
use crate::app::state::Document;
use crate::draw::palette;
use crate::geometry::Rect;

/// Screen points.
const MARGIN: f32 = 10.0;
const ARROW: f64 = 18.0;
const PITCH: f64 = 19.0;
/// Screen points kept clear for the overlay toggles.
const CONTROLS: f32 = 40.0;

pub(super) fn paint(painter: &Painter, document: &Document, inset: Option<egui::Rect>) {
    let session = &document.play.session;
    let view = &document.camera.view;
    let ghosts = if document.is_comparing() { session.ghosts.all() } else { &[] };
    let Some(subject) = ghosts.first().map(|first| first.bounds(session.frame()).centre()) else { return };
    let room = match inset {
        Some(inset) if inset.center().x > view.screen.center().x => view.screen.with_max_x(inset.left()),
        Some(inset) => view.screen.with_min_x(inset.right()),
        None => view.screen,
    };
    let room = room.with_min_y(room.top() + CONTROLS).shrink(MARGIN);
    let room = Rect::between(view.to_world(room.min), view.to_world(room.max));
    in_view(painter, view, |scene| {
        let mut taken: Vec<DVec2> = Vec::new();
        for (index, ghost) in ghosts.iter().enumerate().skip(1) {
            let at = ghost.bounds(session.frame()).centre();
            let on_screen = view.to_screen(at);
            if view.screen.contains(on_screen) && !inset.is_some_and(|inset| inset.contains(on_screen)) {
                continue;
            }
            let mut tip = room.nearest_to(at);
            let inwards = DVec2::Y * scene.points(PITCH).copysign(room.centre().y - tip.y);
            while taken.iter().any(|other| (other.y - tip.y).abs() < 0.99 * scene.points(PITCH)) {
                tip += inwards;
            }
            taken.push(tip);
            let tail = tip - (at - tip).normalize_or(DVec2::X) * scene.points(ARROW);
            let colour = palette::of_ghost(index);
            scene.line([tail, tip.move_towards(tail, scene.points(5.0))], 5.0, palette::INK.faded(0.7));
            scene.arrow(tail, tip, 2.5, colour);
            let side = 1.0_f64.copysign(room.centre().x - tip.x);
            let tiles = ((at - subject) / document.level().tile()).length();
            let text =
                if tiles < 1.5 { ghost.name.to_string() } else { format!("{}, {tiles:.0} tiles away", ghost.name) };
            scene.tag(
                tip + DVec2::X * side * scene.points(ARROW + 8.0),
                [(0.5 - side / 2.0) as f32, 0.5],
                text,
                colour,
            );
        }
    });
}
