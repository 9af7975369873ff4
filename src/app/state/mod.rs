//! Everything that the window knows, and the requests that change it. Nothing here draws.

mod blank;
mod camera;
mod check;
mod checker;
mod dialog;
mod document;
mod file;
mod finding;
mod game_log;
mod jobs;
mod left_off;
mod play;
mod preferences;
mod reach;
mod recovery;
mod request;
mod root;
mod searcher;
mod task;
mod watcher;
mod world;

pub use blank::{new_level, starter_tileset};
pub use camera::Camera;
pub use check::Check;
pub use checker::Checked;
pub use dialog::{AskPath, Dialog, Purpose, Question};
pub use document::{BottomTab, Document, DocumentId, Loaded, UNTITLED};
pub use finding::{SelectedFinding, TriedFix};
pub use game_log::{GameLog, Judged};
pub use jobs::Job;
pub use left_off::{LeftOff, Source};
pub use play::Play;
pub use preferences::{Preferences, SideTab};
pub use reach::{Answer, Ghost, LEDGE_REACH, Wish};
pub use recovery::{LeftBehind, read_copy};
pub use request::{
    CheckRequest, DialogId, FileRequest, PathUse, PlayRequest, ProjectSetting, ReachRequest, Request, Requests,
    RoomUse, Saving, Stride, ToolRequest, ViewRequest,
};
pub use root::State;
pub use searcher::{Gain, Searched};
pub use world::{OpenWorld, ReadWorld, is_listed_as};
