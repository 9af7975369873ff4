//! Looking into findings, and choosing the physics that they hold for.

use crate::app::state::{BottomTab, CheckRequest, SideTab, State};
use crate::draw::findings::Mark;
use crate::geometry::Rect;

pub fn apply(state: &mut State, request: CheckRequest) {
    let document = state.document_mut();
    match request {
        CheckRequest::Select(mark) => select(state, mark),
        CheckRequest::Deselect => {
            document.check.selected = None;
            document.play.back_to_live();
        }
        CheckRequest::OpenGroup(group) => document.check.open_group = group,
        CheckRequest::ToggleMinor => document.check.shows_minor ^= true,
        CheckRequest::UseEngine(command) => {
            if command.is_some() {
                document.bottom_tab = BottomTab::Findings;
            }
            document.check.use_engine(command);
        }
        CheckRequest::UsePreset(preset) => document.editor.edit(&format!("Use {}", preset.title), |level| {
            preset.apply(&mut level.physics);
            level.preset = Some(preset.id.into());
        }),
        CheckRequest::StopAskingPreset => document.check.awaits_preset = false,
    }
}

fn select(state: &mut State, mark: Mark) {
    let ctx = state.ctx.clone();
    let document = state.document_mut();
    let Some(selected) = document.check.select(&ctx, mark, document.editor.level()) else { return };
    let title = selected.witness_title();
    let finding = selected.finding.clone();
    document.bottom_tab = BottomTab::Findings;
    document.play.back_to_live();
    document.camera.go_to(Rect::new(mark.at, glam::DVec2::ZERO));
    // The user's own engine plays the witness in the background, and it is shown when it comes.
    if let Some(run) = finding.witness().filter(|_| document.check.checker.engine().is_none()) {
        match document.played(title, run.clone()) {
            Ok(shown) => document.show(shown, finding.faulty_step()),
            Err(error) => state.fail_plainly(error),
        }
    }
    state.preferences.tab = SideTab::Physics;
}
