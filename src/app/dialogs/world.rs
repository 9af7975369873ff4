//! All the rooms of a world, with their findings. They can be opened, added and dragged.

use egui::{CursorIcon, Role, Sense, Ui, WidgetInfo, vec2};
use glam::DVec2;

use super::form::{Flow, Form, button, button_row};
use crate::app::command::Command;
use crate::app::paint::in_view;
use crate::app::state::{Document, FileRequest, OpenWorld, Requests, RoomUse, State};
use crate::app::theme::colours;
use crate::app::view::View;
use crate::app::widgets::{hint, warning};
use crate::draw::{Emphasis, Layers, Scene, palette};
use crate::format::file_name;
use crate::geometry::Rect;
use crate::plural::counted;
use crate::reach::Flaw;

/// Screen points that the dialog takes besides its map.
const AROUND_MAP: f32 = 230.0;

/// It is in the world's pixels.
#[derive(Default)]
pub struct WorldMap {
    /// With the number of rooms that it was fitted to.
    view: Option<(View, usize)>,
    /// A room that is being dragged, and how far it has been.
    drag: Option<(usize, DVec2)>,
}

impl Form for WorldMap {
    fn title(&self) -> &str {
        "World"
    }

    fn width(&self) -> f32 {
        if self.view.is_some() { 1400.0 } else { 460.0 }
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        let document = state.document();
        let Some(open) = &document.world else { return no_world(ui, state, requests) };
        let flow = self.map(ui, document, open, requests);
        hint(ui, summary(open));
        let trouble = open.joined.as_ref().err().map(|error| format!("it cannot be joined: {error}"));
        let warnings: Vec<_> = trouble.into_iter().chain(open.warnings.iter().cloned()).collect();
        if !warnings.is_empty() {
            warning(ui, &format!("Rooms {}.", warnings.join("; ")));
        }
        button_row(ui, |ui| {
            let flow = if button(ui, "Close") { Flow::Done } else { flow };
            for (label, purpose) in [("New room…", RoomUse::Create), ("Add a level…", RoomUse::Add)] {
                if open.can_be_arranged() && button(ui, label) {
                    requests.push(FileRequest::AskForRoom(purpose));
                }
            }
            if button(ui, "Export the world") {
                requests.push(Command::ExportWorld);
            }
            flow
        })
    }
}

fn no_world(ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
    let document = state.document();
    let has_file = document.file.path.is_some() || document.level().link.is_some();
    ui.label(match () {
        () if state.is_busy() => "Reading the world…",
        () if has_file => "This level is in no world. In one, rooms lie side by side, and play, the check and the search cross their joins.",
        () => "Save this level first: a world is a list of files.",
    });
    button_row(ui, |ui| {
        if has_file && !state.is_busy() && button(ui, "Make or join a world…") {
            requests.push(FileRequest::AskForRoom(RoomUse::JoinWorld));
        }
        if button(ui, "Close") { Flow::Done } else { Flow::Stay }
    })
}

fn summary(open: &OpenWorld) -> String {
    let found = match &open.check {
        Some(Ok(check)) => format!("{}, joins included", counted(check.findings.count(), "finding")),
        Some(Err(error)) => format!("not checked: {error}"),
        None => "checking…".into(),
    };
    let arranging = if open.can_be_arranged() {
        "Drag one to move it, or right-click to take it out; both are saved at once."
    } else {
        "They are moved in LDtk."
    };
    format!(
        "{}: {}, {found}. Double-click a room to open it. {arranging}",
        file_name(&open.file),
        counted(open.entries.len(), "room")
    )
}

impl WorldMap {
    /// Whole tiles from where it was, while it is being dragged.
    fn shift_of(&self, open: &OpenWorld, room: usize) -> DVec2 {
        let tile = open.world.home().level.tile();
        self.drag.filter(|(dragged, _)| *dragged == room).map_or(DVec2::ZERO, |(_, by)| (by / tile).round() * tile)
    }

    fn area_of(&self, open: &OpenWorld, room: usize) -> Rect {
        open.world.rooms[room].bounds().moved(self.shift_of(open, room))
    }

    fn map(&mut self, ui: &mut Ui, document: &Document, open: &OpenWorld, requests: &mut Requests) -> Flow {
        let size = vec2(ui.available_width(), (ui.ctx().content_rect().height() - AROUND_MAP).max(160.0));
        let (screen, ground) = ui.allocate_exact_size(size, Sense::drag());
        let count = open.entries.len();
        let fitted = self.view.filter(|(view, rooms)| *rooms == count && view.screen.size() == screen.size());
        let mut view = View { screen, ..fitted.map(|(view, _)| view).unwrap_or_default() };
        if fitted.is_none() {
            view.fit(open.world.bounds());
        }
        view.pan(ground.drag_delta());
        if let Some(at) = ui.ctx().pointer_latest_pos().filter(|&at| screen.contains(at)) {
            view.pan(ui.input(|input| input.translation_delta()));
            view.zoom_at(at, ui.input(|input| input.zoom_delta()).into());
        }
        let mut flow = Flow::Stay;
        for (number, room) in open.world.joined_rooms() {
            let rect = view.rect_to_screen(self.area_of(open, number)).intersect(screen);
            let response = ui.interact(rect, ui.scope_id().with(number), Sense::click_and_drag());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Room {}", room.name)));
            let response = response.on_hover_cursor(CursorIcon::PointingHand);
            if open.can_be_arranged() {
                response.context_menu(|ui| {
                    if ui.button("Take it out of the world").on_hover_text("Its file stays").clicked() {
                        requests.push(FileRequest::RemoveRoom(number));
                    }
                });
            }
            let moved = response.total_drag_delta().map(|by| DVec2::new(by.x.into(), by.y.into()) / view.zoom);
            if response.double_clicked() {
                requests.push(FileRequest::OpenRoom(number));
                flow = Flow::Done;
            } else if !open.can_be_arranged() {
                view.pan(response.drag_delta());
            } else if response.drag_stopped() {
                let shift = self.shift_of(open, number);
                self.drag = None;
                if shift != DVec2::ZERO {
                    requests.push(FileRequest::MoveRoom(number, room.place + shift));
                }
            } else if let Some(by) = moved.filter(|_| response.dragged()) {
                self.drag = Some((number, by));
            }
        }
        self.view = Some((view, count));
        let painter = ui.painter_at(screen);
        painter.rect_filled(screen, 0.0, colours(ui.ctx()).canvas);
        in_view(&painter, &view, |scene| self.draw(scene, document, open));
        flow
    }

    fn draw(&self, scene: &mut Scene, document: &Document, open: &OpenWorld) {
        let check = open.check.as_ref().and_then(|check| check.as_ref().ok());
        for (number, room) in open.world.joined_rooms() {
            open.art.borrow_mut().draw(scene, number, room, room.place + self.shift_of(open, number), Layers::All);
        }
        let searched = document.reach.searcher.settled().map(|searched| &searched.reach);
        let flaws = searched.iter().flat_map(|reach| Flaw::standing_in(reach, document.accepted_in_play()));
        let flaws: Vec<_> = flaws.map(|flaw| flaw.at() + open.world.home().place).collect();
        if self.drag.is_none() {
            scene.moved(open.world.home().place, |scene| {
                document.reach.searcher.settled().iter().for_each(|searched| searched.marks.draw(scene));
                check.iter().for_each(|check| check.findings.draw(scene, Emphasis::Full));
            });
        }
        for (number, room) in open.world.joined_rooms() {
            let area = self.area_of(open, number);
            let is_open = number == open.world.home;
            scene.outline(
                area.corners(),
                if is_open { 2.5 } else { 1.0 },
                if is_open { palette::WHITE } else { palette::OBJECT },
            );
            let flaws = flaws.iter().filter(|&&at| open.world.room_at(at) == Some(number)).count();
            let found =
                check.map(|check| format!(": {}", counted(check.counts[number], "finding"))).unwrap_or_default();
            let found = if flaws > 0 { format!("{found}, {flaws} under Reach") } else { found };
            if area.w > scene.points(60.0) {
                scene.tag(area.min() + scene.points(7.0), [0.0, 0.0], format!("{}{found}", room.name), palette::TEXT);
            }
        }
    }
}
