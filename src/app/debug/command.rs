//! What menus, keys and the palette can ask of the debugger.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::app::widgets::Icon;
use crate::draw::Overlay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play,
    StepBack,
    StepForward,
    Rewind,
    Restart,
    SlowMotion,
    NextFault,
    UseSwept,
    Compare,
    OpenReplay,
    Toggle(Overlay),
}

/// Where a command is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Play,
    Overlays,
}

impl Command {
    pub const ALL: &'static [Self] = &[
        Self::Play,
        Self::StepBack,
        Self::StepForward,
        Self::Rewind,
        Self::Restart,
        Self::SlowMotion,
        Self::NextFault,
        Self::UseSwept,
        Self::Compare,
        Self::OpenReplay,
        Self::Toggle(Overlay::Colliders),
        Self::Toggle(Overlay::Faces),
        Self::Toggle(Overlay::Seams),
        Self::Toggle(Overlay::Penetration),
        Self::Toggle(Overlay::Tunneling),
        Self::Toggle(Overlay::Trails),
        Self::Toggle(Overlay::Velocity),
        Self::Toggle(Overlay::Findings),
    ];

    fn entry(self) -> (&'static str, Icon, Option<Key>) {
        match self {
            Self::Play => ("Play or pause", Icon::Play, Some(Key::Enter)),
            Self::StepBack => ("Step back", Icon::StepBack, Some(Key::Comma)),
            Self::StepForward => ("Step forward", Icon::StepForward, Some(Key::Period)),
            Self::Rewind => ("Rewind", Icon::SkipBack, Some(Key::Home)),
            Self::Restart => ("Clear the recording", Icon::RotateCcw, Some(Key::End)),
            Self::SlowMotion => ("Slow motion", Icon::Snail, Some(Key::Num0)),
            Self::NextFault => ("Next fault", Icon::SkipForward, Some(Key::N)),
            Self::UseSwept => ("Put everything on swept", Icon::Sparkles, None),
            Self::Compare => ("Compare presets", Icon::GitCompare, None),
            Self::OpenReplay => ("Open a recording or a run…", Icon::Film, None),
            Self::Toggle(Overlay::Colliders) => ("Show colliders", Icon::LayoutGrid, Some(Key::Num1)),
            Self::Toggle(Overlay::Faces) => ("Show faces", Icon::SquareDashed, Some(Key::Num2)),
            Self::Toggle(Overlay::Seams) => ("Show seams", Icon::SeparatorVertical, Some(Key::Num3)),
            Self::Toggle(Overlay::Penetration) => ("Show penetration", Icon::SquaresIntersect, Some(Key::Num4)),
            Self::Toggle(Overlay::Tunneling) => ("Show tunneling", Icon::ChevronsRight, Some(Key::Num5)),
            Self::Toggle(Overlay::Trails) => ("Show trails", Icon::Spline, Some(Key::Num6)),
            Self::Toggle(Overlay::Velocity) => ("Show velocity", Icon::MoveUpRight, Some(Key::Num7)),
            Self::Toggle(Overlay::Findings) => ("Show findings", Icon::ScanSearch, Some(Key::Num8)),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    pub fn icon(self) -> Icon {
        self.entry().1
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        self.entry().2.map(|key| KeyboardShortcut::new(Modifiers::NONE, key))
    }

    /// Its label and its key.
    pub(super) fn tooltip(self, ctx: &egui::Context) -> String {
        self.shortcut()
            .map_or(self.label().into(), |keys| format!("{}  ({})", self.label(), ctx.format_shortcut(&keys)))
    }

    pub fn menu(self) -> Menu {
        if matches!(self, Self::Toggle(_)) { Menu::Overlays } else { Menu::Play }
    }
}
