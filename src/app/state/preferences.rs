//! What is remembered from one run to the next. None of it is ever written into a level.

use std::path::{Path, PathBuf};

use egui::{Context, Theme};
use serde::{Deserialize, Serialize};

use super::left_off::LeftOff;
use crate::draw::Overlays;

const MOST_RECENT_FILES: usize = 10;

/// What the right panel shows under the selected thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SideTab {
    #[default]
    Physics,
    Level,
    Solid,
    History,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light: bool,
    pub grid: bool,
    pub minimap: bool,
    pub animation: bool,
    pub parallax: bool,
    pub panels: bool,
    pub tab: SideTab,
    pub overlays: Overlays,
    /// Latest first.
    pub recent: Vec<PathBuf>,
    /// The levels that were open, in the order of their tabs.
    pub open: Vec<LeftOff>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            light: false,
            grid: true,
            minimap: true,
            animation: true,
            parallax: true,
            panels: true,
            tab: SideTab::default(),
            overlays: Overlays::default(),
            recent: Vec::new(),
            open: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn apply(&self, ctx: &Context) {
        ctx.set_theme(if self.light { Theme::Light } else { Theme::Dark });
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|recent| recent != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT_FILES);
    }
}
