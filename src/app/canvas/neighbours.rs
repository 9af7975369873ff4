//! The other rooms of the level's world, dimmed.

use std::collections::BTreeSet;

use egui::Painter;

use crate::app::paint::in_view;
use crate::app::state::Document;
use crate::draw::{InPlay, Layers, palette};
use crate::sim::EventKind;

pub fn paint(painter: &Painter, document: &Document) {
    let Some(open) = &document.world else { return };
    let session = &document.play.session;
    let figures = document.play.figures();
    let hero = session.hero().and_then(|hero| figures.get(hero)).map(|hero| hero.bounds(session.frame()).centre());
    let pickups = session.events_so_far().iter().filter(|event| event.kind == EventKind::Pickup);
    let ids: BTreeSet<_> = pickups.filter_map(|event| event.object).collect();
    // Objects have other ids in a world than in their rooms, so those that have gone are known by their places.
    let gone = document.terrain_in_play().triggers().list().iter().filter(|trigger| ids.contains(&trigger.id));
    let gone: Vec<_> = gone.map(|trigger| trigger.bounds.centre()).collect();
    in_view(painter, &document.camera.view, |scene| {
        for (number, room) in open.world.joined_rooms().skip(1) {
            let offset = open.offset_of(number);
            let area = room.level.pixel_bounds().moved(offset);
            if !scene.shows(area) {
                continue;
            }
            let is_gone = |at| gone.iter().any(|&middle| middle.abs_diff_eq(at + offset, 1e-6));
            let triggers = room.terrain.triggers().list().iter();
            let taken = &triggers.filter(|it| is_gone(it.bounds.centre())).map(|it| it.id).collect();
            let play = InPlay { platforms: room.terrain.platforms(), seconds: session.seconds(), taken };
            open.art.borrow_mut().draw(scene, number, room, offset, Layers::InPlay(play));
            if !hero.is_some_and(|hero| area.contains(hero)) {
                scene.rect(area, palette::INK.faded(0.6));
            }
            if let Some(seen) =
                area.intersection(&scene.area).filter(|seen| seen.size().min_element() > scene.points(40.0))
            {
                scene.tag(seen.centre(), [0.5, 0.5], &room.name, palette::OBJECT);
            }
        }
    });
}
