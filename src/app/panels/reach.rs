//! Whether the level can be finished: its goals, what is out of reach, its traps, and what a change has opened or closed.

use egui::{Button, Label, ProgressBar, RichText, ScrollArea, TextEdit, Ui};
use glam::DVec2;

use crate::app::command::Command;
use crate::app::state::{Answer, Document, Gain, ReachRequest, Requests, Searched, State, Wish};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, Row, icon_button, spread, warning, with_icon};
use crate::collision::ObjectRole;
use crate::level::Accepted;
use crate::level::tools::Tool;
use crate::plural::counted;
use crate::reach::{FINEST, Flaw, Target, Tweak, WayOut};

/// The reason typed so far for accepting a trap or a secret.
#[derive(Default)]
pub(super) struct Reason {
    about: Option<Wish>,
    text: String,
}

pub(super) fn title(state: &State) -> String {
    let document = state.document();
    let Some(Searched { reach, .. }) =
        document.reach.searched().filter(|_| document.wants_reach(state.preferences.overlays))
    else {
        return "Reach".into();
    };
    format!("Reach  {}", Flaw::standing_in(reach, document.accepted_in_play()).count())
}

enum Line<'a> {
    Verdict,
    Tuning,
    Answer(&'a Answer),
    Accept(Flaw<'a>),
    Reached(&'a Target),
    Flaw(Flaw<'a>),
    Note(String),
}

pub(super) fn show(ui: &mut Ui, document: &Document, reason: &mut Reason, requests: &mut Requests) {
    let searcher = &document.reach.searcher;
    let Some(searched) = document.reach.searched() else {
        ui.add_space(6.0);
        return match searcher.error().filter(|_| !searcher.is_busy()) {
            Some(error) => warning(ui, &format!("Not searched: {error}.")),
            None if document.check.awaits_preset => {}
            None => {
                _ = ui.add(
                    ProgressBar::new(searcher.fraction() as f32).desired_width(260.0).text("Searching the whole level"),
                )
            }
        };
    };
    let lines = lines(document, searched);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, lines.len(), |ui, rows| {
        for index in rows {
            ui.push_id(index, |ui| match &lines[index] {
                Line::Reached(target) => target_row(ui, document, target, requests),
                Line::Flaw(flaw) => flaw_row(ui, document, searched, *flaw, requests),
                line => {
                    _ = ui.horizontal(|ui| {
                        ui.set_height(ROW);
                        ui.add_space(4.0);
                        match line {
                            Line::Verdict => verdict(ui, document, searched, requests),
                            Line::Tuning => tuning(ui, document, searched, requests),
                            Line::Answer(answer) => answer_row(ui, document, answer, requests),
                            Line::Accept(flaw) => accept(ui, document, *flaw, reason, requests),
                            Line::Note(note) => {
                                spread(ui, RichText::new(with_icon(Icon::Info, note)).small().weak(), |_| ())
                            }
                            Line::Reached(_) | Line::Flaw(_) => {}
                        }
                    })
                }
            });
        }
    });
}

fn lines<'a>(document: &'a Document, searched: &'a Searched) -> Vec<Line<'a>> {
    let reach = &*searched.reach;
    let is_open =
        |flaw: &Flaw| flaw.can_be_accepted(reach) && flaw.accepted_by(reach, document.accepted_in_play()).is_none();
    let asked = Flaw::all_in(reach).find(|&flaw| document.reach.wish() == Some(Wish::of(flaw))).filter(is_open);
    let reached =
        |role| reach.targets().iter().filter(move |it| it.is_reached && it.trigger.role == role).map(Line::Reached);
    let guess = (!document.has_start())
        .then(|| "The player's start is a guess. Drag the player to where it starts.".to_owned());
    let caveat =
        format!("What is not reached was searched for down to {FINEST} px, so a pixel-perfect trick may be missed.");
    let mut lines = vec![Line::Verdict];
    lines.extend(searched.tuning.as_ref().map(|_| Line::Tuning));
    lines.extend(document.reach.answer().map(Line::Answer));
    lines.extend(asked.map(Line::Accept));
    lines.extend(guess.into_iter().chain(searched.notes.iter().cloned()).map(Line::Note));
    lines.extend(Flaw::all_in(reach).map(Line::Flaw));
    lines.extend(reached(ObjectRole::Goal).chain(reached(ObjectRole::Pickup)));
    lines.push(Line::Note(caveat));
    lines
}

fn verdict(ui: &mut Ui, document: &Document, searched: &Searched, requests: &mut Requests) {
    let Searched { reach, marks, tiles: [reached, all], .. } = searched;
    let colours = colours(ui.ctx());
    let with_role = |role| reach.targets().iter().filter(move |target| target.trigger.role == role);
    let stand_in = Some(reach.physics().solver).filter(|&used| used != reach.course().physics.solver);
    let under = stand_in.map(|solver| format!(" under {solver}")).unwrap_or_default();
    let (icon, colour, text) = match &marks.way {
        Some(way) => (Icon::CircleCheck, colours.good, format!("Can be finished in {:.1} s{under}", way.seconds())),
        None if reach.is_finishable() => (Icon::CircleCheck, colours.weak_text, "Seems finishable".into()),
        None if with_role(ObjectRole::Goal).next().is_some() => {
            (Icon::CircleX, colours.error, "No way to finish was found".into())
        }
        None => (Icon::Flag, colours.weak_text, "No goal yet".into()),
    };
    ui.colored_label(colour, with_icon(icon, &text));
    let pickups = with_role(ObjectRole::Pickup).count();
    let taken = with_role(ObjectRole::Pickup).filter(|target| target.is_reached).count();
    let pickups = if pickups > 0 { format!(", {taken} of {}", counted(pickups, "pickup")) } else { String::new() };
    let again = if document.reach.searcher.is_busy() { ". Searching again…" } else { "" };
    spread(
        ui,
        RichText::new(format!("{reached} of {} of ground{pickups}{again}", counted(*all, "tile"))).weak(),
        |ui| {
            ui.add_space(12.0);
            let command = Command::Use(Tool::Route);
            let button =
                Button::new(with_icon(command.icon(), "Pick a ledge")).selected(document.tools.tool() == Tool::Route);
            if ui.add(button).on_hover_text(command.tooltip(ui.ctx())).clicked() {
                requests.push(command);
            }
        },
    );
}

fn tuning(ui: &mut Ui, document: &Document, searched: &Searched, requests: &mut Requests) {
    let Some(tuning) = &searched.tuning else { return };
    let words = |gain: &Gain| {
        let tiles = (gain.ground.iter().map(|it| it.w).sum::<f64>() / document.level().tile().x).ceil() as usize;
        let count = |role| gain.targets.iter().filter(|target| target.trigger.role == role).count();
        let counts = [(count(ObjectRole::Goal), "goal"), (count(ObjectRole::Pickup), "pickup"), (tiles, "tile")];
        let parts: Vec<_> =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, it)| counted(count, it)).collect();
        if gain.is_empty() { "nothing".into() } else { parts.join(", ") }
    };
    let text = format!("The new settings open {}, and close {}.", words(&tuning.opened), words(&tuning.closed));
    spread(ui, with_icon(Icon::SlidersHorizontal, &text), |ui| {
        ui.add_space(12.0);
        if icon_button(ui, Icon::X, "Compare with these settings from now on").clicked() {
            requests.push(ReachRequest::ForgetTuning);
        }
    });
}

fn answer_row(ui: &mut Ui, document: &Document, answer: &Answer, requests: &mut Requests) {
    let atlas = document.atlas();
    let subject = format!("The {} at {}", answer.what, atlas.place(answer.at));
    let tight = answer.way.tightest().map(|it| format!(" Its tightest {} {it}.", it.key)).unwrap_or_default();
    let text = match &answer.miss {
        Some(miss) => format!("{subject}: {}.", miss.words_in_tiles(document.level().tile(), |at| atlas.place(at))),
        None if answer.is_unproved => format!("{subject} is reached, but that route fails in the level's own solver."),
        None => format!("{subject} is reached in {:.1} s.{tight}", answer.way.seconds()),
    };
    spread(ui, RichText::new(text).strong(), |ui| {
        ui.add_space(12.0);
        if icon_button(ui, Icon::X, "Close the answer").clicked() {
            requests.push(ReachRequest::StopAsking);
        }
        if let Some(tweak) = answer.miss.as_ref().and_then(|miss| miss.tweak()) {
            let &Tweak { speed, value, .. } = tweak;
            let mut tuned = document.level().player_physics();
            *speed.of(&mut tuned) = value;
            let tiles = glam::DVec2::new(tuned.jump_length(), tuned.jump_height()) / document.level().tile();
            let about = format!("A jump is then {:.2} tiles high, and {:.1} long at a run", tiles.y, tiles.x);
            if ui.button(format!("Use {value}")).on_hover_text(about).clicked() {
                requests.edit(format!("Set the {}", speed.words()), move |level| *speed.of(&mut level.physics) = value);
            }
        }
    });
}

fn accept(ui: &mut Ui, document: &Document, flaw: Flaw, reason: &mut Reason, requests: &mut Requests) {
    if reason.about != Some(Wish::of(flaw)) {
        *reason = Reason { about: Some(Wish::of(flaw)), text: String::new() };
    }
    ui.add(Label::new(RichText::new("Or live with it:").weak()));
    ui.add(TextEdit::singleline(&mut reason.text).hint_text("Why it is fine").desired_width(240.0))
        .accessible_name("Reason");
    let button = ui.add_enabled(!reason.text.trim().is_empty(), Button::new("Accept"));
    if button.on_disabled_hover_text("Give a reason first").clicked() {
        // A search of the room alone may not find it, and must not take it for gone.
        let with_flags = document.terrain_in_play().has_rooms();
        let accepted = Accepted {
            with_flags,
            in_project: document.level().project.is_some(),
            ..flaw.accepted(reason.text.trim())
        };
        requests.edit("Accept a finding", |level| level.accepted.push(accepted));
        requests.push(ReachRequest::StopAsking);
    }
}

fn wish_row(
    ui: &mut Ui,
    document: &Document,
    wish: Wish,
    (mark, name, remark): (RichText, String, String),
    requests: &mut Requests,
) {
    let response = Row::new(&name).selected(document.reach.wish() == Some(wish)).show(ui, |ui| {
        ui.label(mark);
        ui.label(&name);
        spread(ui, RichText::new(remark).weak(), |_| ());
    });
    if response.clicked() {
        requests.push(ReachRequest::Ask(wish));
    }
}

fn name(document: &Document, what: &str, at: DVec2) -> String {
    format!("{what} at {}", document.atlas().place(at))
}

fn target_name(document: &Document, target: &Target) -> String {
    name(
        document,
        if target.trigger.role == ObjectRole::Goal { "Goal" } else { "Pickup" },
        target.trigger.bounds.centre(),
    )
}

fn target_row(ui: &mut Ui, document: &Document, target: &Target, requests: &mut Requests) {
    let mark = RichText::new(Icon::Check.unicode()).color(colours(ui.ctx()).good);
    wish_row(
        ui,
        document,
        Wish::Target(target.trigger.id),
        (mark, target_name(document, target), String::new()),
        requests,
    );
}

fn flaw_row(ui: &mut Ui, document: &Document, searched: &Searched, flaw: Flaw, requests: &mut Requests) {
    let colours = colours(ui.ctx());
    let (name, remark) = match flaw {
        Flaw::Unreached(target) => (target_name(document, target), "not reached"),
        Flaw::Trap(trap) => {
            let remark = if trap.way_out == WayOut::Death { "only death gets out" } else { "no way out" };
            (name(document, "Trap", trap.at()), remark)
        }
    };
    let (colour, remark) = match flaw.accepted_by(&searched.reach, document.accepted_in_play()) {
        Some(accepted) => (colours.weak_text, format!("accepted: {}", accepted.reason)),
        None => (if flaw.is_minor() { colours.warning } else { colours.error }, remark.into()),
    };
    wish_row(ui, document, Wish::of(flaw), (RichText::new(Icon::X.unicode()).color(colour), name, remark), requests);
}
