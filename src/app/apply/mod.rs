//! The one place where the state changes. Each file carries out one family of requests.

mod check;
mod command;
mod edit;
mod files;
mod play;
mod reopen;

pub use files::{offer_recovery, tend as tend_files};
pub use reopen::{note_open_levels, reopen};

use super::state::{BottomTab, Dialog, Document, Ghost, Question, ReachRequest, Request, State, ViewRequest};
use crate::format::file_name;

pub fn request(state: &mut State, request: Request) {
    match request {
        Request::Run(command) => command::run(state, command),
        Request::Edit { label, change } => state.document_mut().editor.edit(&label, change),
        Request::EndUndoStep => edit::end_undo_step(state.document_mut()),
        Request::GoToHistory(steps) => state.document_mut().editor.go_to(steps),
        Request::ResizeLevel(bounds) => edit::resize_level(state.document_mut(), bounds),
        Request::AddTileset(tileset) => edit::add_tileset(state.document_mut(), &tileset),
        Request::Tool(request) => edit::use_tool(state.document_mut(), request),
        Request::View(request) => view(state, request),
        Request::Play(request) => play::apply(state, request),
        Request::Check(request) => check::apply(state, request),
        Request::Reach(request) => reach(state.document_mut(), request),
        Request::File(request) => files::apply(state, request),
        Request::Replacing(path, write) if path.exists() => {
            let text = format!("{} already exists, and what it holds will be lost.", path.display());
            state.ask(Question::new(format!("Replace {}?", file_name(&path)), text).or_at_a_cost("Replace", *write));
        }
        Request::Replacing(_, write) => self::request(state, *write),
        Request::Answer(id, index) => {
            if let Some(Dialog::Question(question)) = state.dialogs.close(id)
                && let Some((_, answer)) = question.answers.into_iter().nth(index)
            {
                self::request(state, answer);
            }
        }
        Request::CloseDialog(id) => _ = state.dialogs.close(id),
        Request::CancelDialog(id) => {
            state.dialogs.close(id);
            state.quitting = false;
            state.is_leaving = false;
        }
    }
}

fn reach(document: &mut Document, request: ReachRequest) {
    match request {
        ReachRequest::Ask(wish) => {
            document.reach.ask(wish, Ghost::Wanted);
            document.bottom_tab = BottomTab::Reach;
            document.camera.play_started();
        }
        ReachRequest::StopAsking => {
            document.reach.stop_asking();
            document.play.back_to_live();
        }
        ReachRequest::ForgetTuning => document.reach.searcher.forget_tuning(),
    }
}

fn view(state: &mut State, request: ViewRequest) {
    let document = state.document_mut();
    match request {
        ViewRequest::PlaceCanvas(screen) => document.place_canvas(screen),
        ViewRequest::Look(view) => document.camera.view = view,
        ViewRequest::SwitchTo(id) => state.switch_to(id),
        ViewRequest::ShowSideTab(tab) => {
            state.preferences.tab = tab;
            state.preferences.panels = true;
        }
        ViewRequest::ShowBottomTab(tab) => document.bottom_tab = tab,
        ViewRequest::DismissNotices => document.notices.clear(),
    }
}
