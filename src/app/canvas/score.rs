//! How the player is getting on: the time to the goal, its pickups and its deaths.

use egui::{Align2, Context, Label, RichText, vec2};

use crate::app::state::Document;
use crate::app::widgets::{Icon, card, with_icon};
use crate::collision::ObjectRole;
use crate::plural::counted;
use crate::sim::{Event, EventKind};

pub(super) fn show(ctx: &Context, document: &Document) {
    let session = &document.play.session;
    let events = session.events_so_far();
    let count = |wanted: fn(&&Event) -> bool| events.iter().filter(wanted).count();
    let triggers = document.terrain_in_play().triggers().list();
    let pickups = triggers.iter().filter(|trigger| trigger.role == ObjectRole::Pickup).count();
    let taken = count(|event| event.kind == EventKind::Pickup);
    let deaths = count(|event| event.kind.is_death());
    let goal = events.iter().find(|event| event.kind == EventKind::Goal);
    // A witness begins wherever its fault is, which may be on the goal.
    let is_witness = document.check.selected.is_some() && session.shown().is_some() && !session.shows_ghost();
    if is_witness || (goal.is_none() && taken + deaths == 0) {
        return;
    }
    card(ctx, "Score", Align2::LEFT_BOTTOM, document.camera.view.screen.left_bottom() + vec2(8.0, -8.0), 7, |ui| {
        let mut line = |text: RichText| drop(ui.add(Label::new(text).extend().selectable(false)));
        if let Some(goal) = goal {
            let seconds = (goal.step + 1) as f64 / session.physics().hz;
            line(RichText::new(with_icon(Icon::Flag, &format!("Goal in {seconds:.2} s"))).strong().size(17.0));
        }
        let parts = [
            (pickups > 0).then(|| format!("{taken} of {}", counted(pickups, "pickup"))),
            Some(counted(deaths, "death")),
        ];
        line(RichText::new(Vec::from_iter(parts.into_iter().flatten()).join(", ")));
    });
}
