//! Moving about on the timeline, and keeping up with what runs in the background.

use super::files;
use crate::app::command::Command;
use crate::app::state::{BottomTab, Document, Judged, PlayRequest, State};
use crate::sim::live::session::{Session, Steering};
use crate::solver::Solver;

pub fn apply(state: &mut State, request: PlayRequest) {
    let document = state.document_mut();
    let session = &mut document.play.session;
    match request {
        PlayRequest::Steer { held, tapped } => {
            session.steering.hold(held);
            session.steering.tap(tapped);
        }
        PlayRequest::StopSteering => session.steering = Steering::default(),
        PlayRequest::Advance(seconds) => advance(state, seconds),
        PlayRequest::Seek(frame) => session.seek(frame),
        PlayRequest::Inspect { sprite, step } => go_to_step(document, sprite, step),
        PlayRequest::CloseInset => {
            session.inspected = None;
            document.camera.end_excursion();
        }
        PlayRequest::BackToLive => document.play.back_to_live(),
        PlayRequest::ToggleGhost(preset) => session.ghosts.toggle(preset),
        PlayRequest::ReadLogAs(coordinates) => document.play.log.iter_mut().for_each(|log| log.read_as(coordinates)),
        PlayRequest::SaveScenario => files::ask_to_save_scenario(state),
    }
}

fn advance(state: &mut State, seconds: f64) {
    let ctx = state.ctx.clone();
    let overlays = state.preferences.overlays;
    let document = state.document_mut();
    document.follow_edits();
    let plays_on = document.play.session.advance(seconds);
    let ghosts_play_on = document.is_comparing() && document.play.session.advance_ghosts();
    if plays_on || ghosts_play_on {
        ctx.request_repaint();
    }
    if document.editor.is_baking() {
        return ctx.request_repaint();
    }
    match document.play.log.as_mut().and_then(|log| log.tend(&ctx, &document.editor)) {
        Some(Judged::Fits { shown, .. }) if document.play.session.shown().is_some() => {
            document.play.session.show_instead(*shown)
        }
        Some(Judged::Fits { shown, first_fault }) => document.show(*shown, first_fault),
        Some(Judged::Refused) => document.play.session.back_to_live(),
        None => {}
    }
    if document.wants_reach(overlays)
        && let Err(error) = document.tend_reach(&ctx)
    {
        return state.fail_plainly(error);
    }
    if !document.wants_check(overlays) {
        return;
    }
    document.check.tend(&ctx, &document.editor);
    let Some(selected) = &mut document.check.selected else { return };
    let faulty_step = selected.finding.faulty_step();
    match selected.collect() {
        Some(Ok(witness)) => document.show(witness, faulty_step),
        Some(Err(error)) => state.fail_plainly(error),
        None => {}
    }
}

fn go_to_step(document: &mut Document, sprite: usize, step: usize) {
    document.play.session.inspect(sprite, step);
    if let Some(moment) = document.play.inspected() {
        document.camera.go_to(moment.bounds());
    }
}

pub fn go_to_next_fault(state: &mut State) {
    match state.document().play.session.next_fault() {
        Some((sprite, step)) => go_to_step(state.document_mut(), sprite, step),
        None => state.notify("There are no faults on the timeline.".into()),
    }
}

pub fn play_or_pause(document: &mut Document) {
    let session = &mut document.play.session;
    if session.is_playing() {
        return session.pause();
    }
    session.play();
    document.camera.play_started();
    if document.bottom_tab == BottomTab::Findings && session.shown().is_none() {
        document.bottom_tab = BottomTab::Faults;
    }
}

pub fn step_back(session: &mut Session) {
    // The frame shown follows the step before it, so the step before that is two back.
    match session.frame().checked_sub(2) {
        Some(step) => session.inspect(session.subject, step),
        None => session.seek(0),
    }
}

pub fn step_forward(session: &mut Session) {
    let step = session.frame();
    session.step();
    session.inspect(session.subject, step);
}

pub fn toggle_compare(document: &mut Document) {
    document.bottom_tab =
        if document.bottom_tab == BottomTab::Compare { BottomTab::Faults } else { BottomTab::Compare };
}

/// Gives the level and every test sprite the exact solver.
pub fn use_swept(document: &mut Document) {
    document.play.session.pause();
    document.editor.edit(Command::UseSwept.label(), |level| {
        level.physics.solver = Solver::EXACT;
        for placed in level.sprites().iter().filter(|placed| placed.sprite.solver.is_some()) {
            if let Some(sprite) = level.object_mut(placed.id).and_then(|object| object.sprite.as_mut()) {
                sprite.solver = None;
            }
        }
    });
}
