//! What the keyboard asks for: commands, nudges, and the steering of the player.

use std::path::PathBuf;

use egui::{Context, Event, Key};
use glam::IVec2;

use super::command::Command;
use super::state::{PlayRequest, State, Stride, ToolRequest};
use crate::sim::Input;
use crate::sim::live::session::Session;

/// Whether keys belong to a text field or a dialog.
fn is_taken(ctx: &Context, state: &State) -> bool {
    ctx.egui_wants_keyboard_input() || !state.dialogs.is_empty()
}

pub fn command(ctx: &Context, state: &State, event: &Event) -> Option<Command> {
    let command = Command::for_event(event)?;
    let works_anywhere = matches!(command, Command::Save | Command::Quit | Command::Palette);
    (works_anywhere || !is_taken(ctx, state)).then_some(command)
}

/// The files that were copied in a file manager, if this pastes them. Under Wayland none can be dropped on the window.
pub fn pasted_files(ctx: &Context, state: &State, event: &Event) -> Option<Vec<PathBuf>> {
    let Event::Paste(text) = event else { return None };
    let file = |line: &str| {
        let line = line.trim().trim_matches('"');
        let path = match line.strip_prefix("file://") {
            Some(encoded) => PathBuf::from(&*percent_encoding::percent_decode_str(encoded).decode_utf8_lossy()),
            None => PathBuf::from(line),
        };
        (path.is_absolute() && path.exists()).then_some(path)
    };
    let files: Vec<_> = text.trim().lines().map(file).collect::<Option<_>>()?;
    (!files.is_empty() && !is_taken(ctx, state)).then_some(files)
}

pub fn nudge(ctx: &Context, state: &State, event: &Event) -> Option<ToolRequest> {
    let Event::Key { key, modifiers, pressed: true, .. } = *event else { return None };
    let direction = match key {
        Key::ArrowLeft => IVec2::NEG_X,
        Key::ArrowRight => IVec2::X,
        Key::ArrowUp => IVec2::NEG_Y,
        Key::ArrowDown => IVec2::Y,
        _ => return None,
    };
    let stride = if modifiers.shift { Stride::Tile } else { Stride::Pixel };
    let is_free = !is_taken(ctx, state) && !state.document().play.session.is_playing();
    is_free.then_some(ToolRequest::Nudge(direction, stride))
}

fn input_of(keys: &[Key]) -> Input {
    let any = |wanted: &[Key]| wanted.iter().any(|key| keys.contains(key));
    Input {
        left: any(&[Key::ArrowLeft, Key::A]),
        right: any(&[Key::ArrowRight, Key::D]),
        up: any(&[Key::ArrowUp, Key::W]),
        down: any(&[Key::ArrowDown, Key::S]),
        jump: any(&[Key::Space]),
        dash: any(&[Key::X]),
    }
}

/// While the session plays, nothing else in the window sees the keys that steer.
pub fn steering(ctx: &Context, session: &Session) -> PlayRequest {
    if ctx.text_edit_focused() {
        return PlayRequest::StopSteering;
    }
    let held: Vec<Key> =
        ctx.input(|input| input.keys_down.iter().copied().filter(|_| !input.modifiers.command).collect());
    let tapped = if session.is_playing() { capture(ctx) } else { Vec::new() };
    PlayRequest::Steer { held: input_of(&held), tapped: input_of(&tapped) }
}

/// Takes the keys that steer out of this frame's events, and returns those that were pressed.
fn capture(ctx: &Context) -> Vec<Key> {
    let steers = |key: Key| input_of(&[key]) != Input::default();
    let mut tapped = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| match *event {
            Event::Key { key, pressed, modifiers, .. } if steers(key) && !modifiers.command => {
                tapped.extend(pressed.then_some(key));
                false
            }
            _ => true,
        });
    });
    // Arrows would otherwise walk the focus across the panels, and Space press whatever it reached.
    if let Some(id) = ctx.memory(|memory| memory.focused()) {
        ctx.memory_mut(|memory| memory.surrender_focus(id));
    }
    tapped
}
