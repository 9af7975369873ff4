//! What play and the check draw over the level, and the markers there that can be clicked.

use egui::{CursorIcon, Painter, Pos2, Role, Sense, Ui, WidgetInfo, vec2};
use glam::DVec2;

use super::reach;
use crate::app::paint::in_view;
use crate::app::state::{BottomTab, CheckRequest, Document, PlayRequest, ReachRequest, Request, Requests, Wish};
use crate::app::view::View;
use crate::draw::findings::Mark;
use crate::draw::motion::{self, Figure};
use crate::draw::reach::ReachMarks;
use crate::draw::{
    Emphasis, Findings, Images, Overlay, Overlays, Scene, SurfaceOverlay, events, inset, marks, palette, sprites,
};
use crate::geometry::Rect;
use crate::level::tools::Tool;
use crate::referee::Fault;
use crate::sim::{Ghost, Jumps};

/// Sprites that get trails, arrows, contacts and markers. Any more are only drawn.
const MOST_DETAILED: usize = 48;
/// The latest of the player's events that are marked.
const MOST_EVENTS: usize = 500;
/// Screen points within which the pointer is on a marker.
const REACH: f32 = 7.0;
/// Screen points across a body that is seen from close by.
const CLOSE_BODY: f64 = 96.0;
/// Screen points that a ghost's tag takes.
const TAG: DVec2 = DVec2::new(124.0, 18.0);

#[derive(Default)]
pub struct Caches {
    images: Images,
    surface: SurfaceOverlay,
    /// With the editor's revision that they hold for.
    jumps: Option<(u64, Jumps)>,
}

/// The overlays and the moving bodies.
pub fn paint(painter: &Painter, document: &Document, overlays: Overlays, caches: &mut Caches) {
    in_view(painter, &document.camera.view, |scene| {
        caches.surface.draw(scene, document.editor.shown_terrain(), document.play.session.physics().setup(), overlays);
        if let Some(findings) = marked_findings(document, overlays) {
            findings
                .draw(scene, if document.bottom_tab == BottomTab::Findings { Emphasis::Full } else { Emphasis::Quiet });
        }
        reach::shown(document, overlays).into_iter().for_each(|searched| reach::draw(scene, document, searched));
        document.check.selected.iter().for_each(|selected| selected.mark.draw_selected(scene));
        draw_play(scene, document, overlays, &mut caches.images);
    });
}

fn marked_findings(document: &Document, overlays: Overlays) -> Option<&Findings> {
    document.check.findings().filter(|_| overlays.has(Overlay::Findings))
}

fn draw_play(scene: &mut Scene, document: &Document, overlays: Overlays, images: &mut Images) {
    let session = &document.play.session;
    let figures = document.play.figures();
    let frame = session.frame();
    let detailed = detailed(&figures, frame, scene.area);
    for &(_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Trails)) {
        let earlier = session.recording.previous_trails().iter().find(|trail| trail.id == figure.track.id);
        if let Some(trail) = earlier.filter(|_| session.shown().is_none()) {
            figure.old_trail(scene, trail, frame);
        }
        figure.trail(scene, frame, 3.0, palette::INK.faded(0.3));
        figure.trail(scene, frame, 1.5, sprites::colour(figure.role).faded(0.8));
    }
    for &(_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Tunneling)) {
        figure.tunnel(scene, document.terrain_in_play(), frame);
    }
    if document.is_comparing() {
        draw_ghosts(scene, session.ghosts.all(), frame, session.blend());
    }
    if let Some(hero) = session.hero().and_then(|hero| figures.get(hero)) {
        for event in session.events_so_far().iter().rev().take(MOST_EVENTS) {
            events::marker(scene, event.kind, event.at + hero.hull.size() / 2.0, marks::RADIUS);
        }
    }
    let sheet = sprites::Sheet::new(images);
    let blend = session.blend();
    // Fetched in a loop of their own, in which the waits for thousands of tracks' memory overlap.
    let positions: Vec<_> = figures.iter().map(|figure| figure.position(frame, blend)).collect();
    for (figure, position) in figures.iter().zip(positions) {
        if scene.shows(figure.hull.bounds(position)) {
            figure.body(scene, &sheet, frame, blend);
        }
    }
    for (_, figure) in detailed.iter().filter(|_| overlays.has(Overlay::Velocity)) {
        figure.velocity(scene, frame, blend);
    }
    let others: Vec<_> = detailed.iter().map(|&(_, figure)| figure).collect();
    for &(sprite, _) in detailed.iter().filter(|_| overlays.has(Overlay::Penetration)) {
        let moment = frame.checked_sub(1).and_then(|step| document.play.moment(sprite, step, &others));
        let Some(moment) = moment.filter(|moment| scene.shows(moment.bounds())) else { continue };
        // Every resting body is pushed up at every step, which is worth seeing only from close by.
        let close = moment.hull.size().min_element() * scene.zoom > CLOSE_BODY;
        if close || moment.fault.is_some() || moment.other.is_some() {
            inset::penetration(scene, &moment);
        }
        if close {
            inset::depths(scene, &moment);
        }
    }
    for (_, fault) in marked(&detailed, scene.area, scene.zoom) {
        marks::pin(scene, fault.kind, fault.at, fault.normal);
    }
}

fn draw_ghosts(scene: &mut Scene, ghosts: &[Ghost], frame: usize, blend: f64) {
    let mut tags: Vec<DVec2> = Vec::new();
    for (index, ghost) in ghosts.iter().enumerate().skip(1) {
        let figure = Figure { role: crate::sim::Role::Player, hull: ghost.physics.spec().hull(), track: ghost.track() };
        let colour = palette::of_ghost(index);
        figure.trail(scene, frame, 1.5, colour.faded(0.8));
        let body =
            sprites::outline(&figure.hull.rotated(figure.frame(frame).angle.into()), figure.position(frame, blend));
        scene.fill(body.clone(), colour.faded(0.35));
        scene.outline(body, 1.5, colour);
        if let Some(step) = ghost.parts_at {
            let at = figure.bounds(step).centre();
            let room = TAG / scene.zoom;
            let mut top = at - DVec2::Y * (figure.hull.size().y / 2.0 + room.y);
            while tags.iter().any(|tag| (tag - top).abs().cmplt(room).all()) {
                top.y -= room.y / 2.0;
            }
            tags.push(top);
            scene.line([at, top], 1.0, colour);
            scene.tag(top, [0.0, 0.5], format!("diverges at step {step}"), colour);
        }
    }
}

/// Under the jump tool, the true arcs of the jumps from the ground under the pointer, and where they can land.
pub fn jump_arcs(painter: &Painter, document: &Document, caches: &mut Caches) {
    let Some(pointer) = document.pointer.filter(|_| document.tools.tool() == Tool::Jump) else { return };
    let terrain = document.editor.shown_terrain();
    let physics = document.level().player_physics();
    let Some(start) = Jumps::footing(terrain, &physics, pointer.world).filter(|_| !document.editor.is_baking()) else {
        return;
    };
    let revision = document.editor.revision();
    caches.jumps.take_if(|(known, jumps)| *known != revision || jumps.start != start);
    let (_, jumps) = caches.jumps.get_or_insert_with(|| (revision, Jumps::from(terrain, &physics, start)));
    in_view(painter, &document.camera.view, |scene| motion::jumps(scene, jumps, terrain.tile()));
}

pub fn minimap_marks(painter: &Painter, map: &View, document: &Document, overlays: Overlays) {
    in_view(painter, map, |scene| {
        let figures = document.play.figures();
        marked_findings(document, overlays).into_iter().for_each(|findings| findings.draw_dots(scene));
        let detailed = detailed(&figures, document.play.session.frame(), scene.area);
        for (_, fault) in marked(&detailed, scene.area, scene.zoom) {
            marks::marker(scene, fault.kind, fault.at, 3.0, 1.0);
        }
    });
}

/// A marker that is already drawn.
struct Marker {
    centre: Pos2,
    text: String,
    on_click: Request,
}

/// Makes the marker under the pointer a button.
pub fn click_markers(ui: &mut Ui, document: &Document, overlays: Overlays, requests: &mut Requests) {
    let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|&at| document.camera.view.screen.contains(at)) else {
        return;
    };
    let marker = fault_at(document, pointer).or_else(|| finding_at(document, overlays, pointer));
    let Some(marker) = marker.or_else(|| target_at(document, pointer)) else { return };
    if marker_button(ui, marker.centre, &marker.text) {
        requests.push(marker.on_click);
    }
}

fn fault_at(document: &Document, pointer: Pos2) -> Option<Marker> {
    let view = &document.camera.view;
    let figures = document.play.figures();
    let marked = marked(&detailed(&figures, document.play.session.frame(), view.visible()), view.visible(), view.zoom);
    let head = |fault: &Fault| view.to_screen(marks::head(fault.at, fault.normal, view.zoom));
    let (sprite, fault) = marked.into_iter().find(|(_, fault)| head(fault).distance(pointer) < REACH)?;
    let text = format!("{}: {}", fault.kind.rule().title, fault.kind.rule().reason(fault.cause));
    Some(Marker { centre: head(&fault), text, on_click: PlayRequest::Inspect { sprite, step: fault.step }.into() })
}

/// Only while findings are being looked at: otherwise their many markers would get in the brush's way.
fn finding_at(document: &Document, overlays: Overlays, pointer: Pos2) -> Option<Marker> {
    let view = &document.camera.view;
    let findings = marked_findings(document, overlays).filter(|_| document.bottom_tab == BottomTab::Findings)?;
    let centre = |mark: &Mark| view.to_screen(mark.centre(view.zoom));
    let mark =
        findings.marked(view.visible(), view.zoom).into_iter().find(|mark| centre(mark).distance(pointer) < REACH)?;
    let text = format!("{} found by the check: {}", mark.kind.rule().title, mark.kind.rule().reason(mark.cause));
    Some(Marker { centre: centre(&mark), text, on_click: CheckRequest::Select(mark).into() })
}

/// Likewise only while the search is being looked at.
fn target_at(document: &Document, pointer: Pos2) -> Option<Marker> {
    let targets = document.reach.searched().filter(|_| reach::is_looked_at(document))?.reach.targets();
    let view = &document.camera.view;
    let centre = |target| view.to_screen(ReachMarks::badge(target, view.zoom));
    let target = targets.iter().find(|target| centre(target).distance(pointer) < REACH)?;
    let text = format!("This {} is {}reached", target.trigger.role, if target.is_reached { "" } else { "not " });
    Some(Marker { centre: centre(target), text, on_click: ReachRequest::Ask(Wish::Target(target.trigger.id)).into() })
}

fn marker_button(ui: &mut Ui, centre: Pos2, text: &str) -> bool {
    let rect = egui::Rect::from_center_size(centre, vec2(2.0 * REACH, 2.0 * REACH));
    let response = ui.interact(rect, ui.scope_id().with("marker"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, text));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{text}\nClick to see why")).clicked()
}

/// The sprites that get more than a body: all of a few, or of many those in view.
fn detailed<'a>(figures: &'a [Figure<'a>], frame: usize, area: Rect) -> Vec<(usize, &'a Figure<'a>)> {
    let wanted = |(_, figure): &(usize, &Figure)| figures.len() <= MOST_DETAILED || area.touches(&figure.bounds(frame));
    figures.iter().enumerate().filter(wanted).take(MOST_DETAILED).collect()
}

fn marked(figures: &[(usize, &Figure)], area: Rect, zoom: f64) -> Vec<(usize, Fault)> {
    let of_figure = |&(sprite, figure): &(usize, &Figure)| {
        figure.marked_faults(area, zoom).into_iter().map(move |fault| (sprite, fault))
    };
    figures.iter().flat_map(of_figure).collect()
}
