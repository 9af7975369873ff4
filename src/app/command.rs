//! Everything that can be asked for by name. Menus, shortcuts, tooltips and the palette all come from here.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::samples::SAMPLES;
use super::widgets::Icon;
use crate::draw::Overlay;
use crate::level::edit::Turn;
use crate::level::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    /// An index into the samples.
    Sample(usize),
    Reload,
    Save,
    SaveAs,
    SaveIndependent,
    SaveTiled,
    Export,
    ExportAs,
    ExportWorld,
    Close,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    SelectNothing,
    Use(Tool),
    Terrain,
    MarkTerrains,
    /// The terrains of the tileset at this index.
    MarkTileset(usize),
    RedrawTerrain,
    AcrossLayers,
    LargePalette,
    Turn(Turn),
    Random,
    Snap,
    Larger,
    Smaller,
    Resize,
    AddTileset,
    Share,
    World,
    AddArtLayer,
    AddCollisionLayer,
    AddObjectLayer,
    LayerAbove,
    LayerBelow,
    RaiseLayer,
    LowerLayer,
    RenameLayer,
    DuplicateLayer,
    DeleteLayer,
    Fit,
    ZoomIn,
    ZoomOut,
    Grid,
    Minimap,
    Animation,
    Parallax,
    Panels,
    LightTheme,
    NextTab,
    PreviousTab,
    Palette,
    Shortcuts,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Tools,
    Level,
    Play,
    Overlays,
    View,
    Help,
}

pub const TOOLS: [Command; 16] = {
    use {Command::Use, Tool::*};
    [
        Use(Brush),
        Command::Terrain,
        Use(Eraser),
        Use(Line),
        Use(Rectangle),
        Use(Ellipse),
        Use(Fill),
        Use(Ruler),
        Use(Select),
        Use(Wand),
        Use(SameTile),
        Use(Move),
        Use(Place),
        Use(Polygon),
        Use(Outline),
        Use(Jump),
    ]
};

impl Menu {
    pub const ALL: [Self; 8] =
        [Self::File, Self::Edit, Self::Tools, Self::Level, Self::Play, Self::Overlays, Self::View, Self::Help];

    pub fn title(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Edit => "Edit",
            Self::Tools => "Tools",
            Self::Level => "Level",
            Self::Play => "Play",
            Self::Overlays => "Overlays",
            Self::View => "View",
            Self::Help => "Help",
        }
    }

    /// Its commands, with a line between one group and the next.
    pub fn groups(self) -> Vec<Vec<Command>> {
        use Command::*;
        let turns = [self::Turn::FlipAcross, self::Turn::FlipOver, self::Turn::Clockwise, self::Turn::Anticlockwise];
        match self {
            Self::File => vec![
                vec![New, Open, Reload],
                vec![Save, SaveAs, SaveIndependent, SaveTiled],
                vec![Export, ExportAs, ExportWorld],
                vec![Close, Quit],
            ],
            Self::Edit => vec![
                vec![Undo, Redo],
                vec![Cut, Copy, Paste, Duplicate, Delete],
                vec![SelectAll, SelectNothing, AcrossLayers],
                turns.map(Turn).to_vec(),
            ],
            Self::Tools => {
                vec![TOOLS.to_vec(), vec![Use(Tool::Route), Use(Tool::Identify)], vec![Random, Snap, Larger, Smaller]]
            }
            Self::Level => vec![
                vec![Resize, AddTileset, MarkTerrains, RedrawTerrain, Share, World],
                vec![AddArtLayer, AddCollisionLayer, AddObjectLayer],
                vec![LayerAbove, LayerBelow, RaiseLayer, LowerLayer, RenameLayer, DuplicateLayer, DeleteLayer],
            ],
            Self::Play => vec![vec![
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
            ]],
            Self::Overlays => vec![Overlay::ALL.iter().copied().map(Toggle).collect()],
            Self::View => {
                vec![
                    vec![Fit, ZoomIn, ZoomOut],
                    vec![Grid, Minimap, Animation, Parallax, Panels, LargePalette, LightTheme],
                    vec![NextTab, PreviousTab],
                ]
            }
            Self::Help => vec![vec![Palette, Shortcuts], (0..SAMPLES.len()).map(Sample).collect()],
        }
    }
}

type Chord = Option<(Modifiers, Key)>;

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Menu::ALL.into_iter().flat_map(Menu::groups).flatten()
    }

    fn entry(self) -> (&'static str, Icon, Chord) {
        let key = |key| Some((Modifiers::NONE, key));
        let shift = |key| Some((Modifiers::SHIFT, key));
        let ctrl = |key| Some((Modifiers::COMMAND, key));
        let ctrl_shift = |key| Some((Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            Self::New => ("New level…", Icon::FilePlus, ctrl(Key::N)),
            Self::Open => ("Open…", Icon::FolderOpen, ctrl(Key::O)),
            Self::Sample(index) => (SAMPLES[index].title, Icon::Map, None),
            Self::Reload => ("Reload from disk", Icon::RefreshCw, ctrl(Key::R)),
            Self::Save => ("Save", Icon::Save, ctrl(Key::S)),
            Self::SaveAs => ("Save as…", Icon::SaveAll, ctrl_shift(Key::S)),
            Self::SaveIndependent => ("Save an independent copy…", Icon::Unlink, None),
            Self::SaveTiled => ("Save a copy for Tiled…", Icon::Files, None),
            Self::Export => ("Export collision", Icon::FileOutput, ctrl(Key::E)),
            Self::ExportAs => ("Export collision as…", Icon::FileCog, ctrl_shift(Key::E)),
            Self::ExportWorld => ("Export the whole world", Icon::Globe, None),
            Self::Close => ("Close the level", Icon::X, ctrl(Key::W)),
            Self::Quit => ("Quit", Icon::LogOut, ctrl(Key::Q)),
            Self::Undo => ("Undo", Icon::Undo2, ctrl(Key::Z)),
            Self::Redo => ("Redo", Icon::Redo2, ctrl_shift(Key::Z)),
            Self::Cut => ("Cut", Icon::Scissors, ctrl(Key::X)),
            Self::Copy => ("Copy", Icon::Copy, ctrl(Key::C)),
            Self::Paste => ("Paste", Icon::ClipboardPaste, ctrl(Key::V)),
            Self::Duplicate => ("Duplicate", Icon::CopyPlus, ctrl(Key::D)),
            Self::Delete => ("Delete", Icon::Trash2, key(Key::Delete)),
            Self::SelectAll => ("Select all", Icon::Scan, ctrl(Key::A)),
            Self::SelectNothing => ("Cancel or select nothing", Icon::Ban, key(Key::Escape)),
            Self::Use(Tool::Brush) => ("Brush", Icon::Brush, key(Key::B)),
            Self::Use(Tool::Eraser) => ("Eraser", Icon::Eraser, key(Key::E)),
            Self::Use(Tool::Line) => ("Line", Icon::Slash, key(Key::L)),
            Self::Use(Tool::Rectangle) => ("Rectangle", Icon::Square, key(Key::P)),
            Self::Use(Tool::Ellipse) => ("Ellipse", Icon::Circle, key(Key::C)),
            Self::Use(Tool::Fill) => ("Fill", Icon::PaintBucket, key(Key::F)),
            Self::Use(Tool::Select) => ("Select a rectangle", Icon::SquareDashed, key(Key::R)),
            Self::Use(Tool::Wand) => ("Wand", Icon::Wand, key(Key::W)),
            Self::Use(Tool::SameTile) => ("Select the same tile", Icon::Grid2x2Check, key(Key::S)),
            Self::Use(Tool::Move) => ("Move objects", Icon::MousePointer2, key(Key::V)),
            Self::Use(Tool::Place) => ("Place sprites and entities", Icon::PersonStanding, key(Key::I)),
            Self::Use(Tool::Polygon) => ("Draw a free shape", Icon::PenTool, key(Key::G)),
            Self::Use(Tool::Outline) => ("Edit collision shapes", Icon::VectorSquare, key(Key::O)),
            Self::Use(Tool::Jump) => ("Jump arcs", Icon::Rabbit, key(Key::J)),
            Self::Use(Tool::Route) => ("Show the way to a ledge", Icon::Route, key(Key::K)),
            Self::Use(Tool::Ruler) => ("Ruler", Icon::Ruler, key(Key::M)),
            Self::Use(Tool::Identify) => ("Say what a tile is", Icon::MousePointerClick, key(Key::Q)),
            Self::Terrain => ("Paint terrain", Icon::Mountain, key(Key::T)),
            Self::MarkTerrains | Self::MarkTileset(_) => ("Mark terrains…", Icon::Pencil, shift(Key::T)),
            Self::RedrawTerrain => ("Redraw the collision in this terrain", Icon::PaintRoller, None),
            Self::AcrossLayers => ("Select across layers", Icon::Layers2, shift(Key::R)),
            Self::LargePalette => ("Large palette", Icon::PictureInPicture2, shift(Key::B)),
            Self::Turn(Turn::FlipAcross) => ("Flip left to right", Icon::FlipVertical2, key(Key::X)),
            Self::Turn(Turn::FlipOver) => ("Flip top to bottom", Icon::FlipHorizontal2, key(Key::Y)),
            Self::Turn(Turn::Clockwise) => ("Rotate right", Icon::RotateCw, key(Key::Z)),
            Self::Turn(Turn::Anticlockwise) => ("Rotate left", Icon::RotateCcw, shift(Key::Z)),
            Self::Random => ("Paint at random", Icon::Dices, key(Key::D)),
            Self::Snap => ("Snap objects and corners", Icon::Magnet, None),
            Self::Larger => ("Larger brush", Icon::Plus, key(Key::CloseBracket)),
            Self::Smaller => ("Smaller brush", Icon::Minus, key(Key::OpenBracket)),
            Self::Resize => ("Resize the level…", Icon::Scaling, None),
            Self::AddTileset => ("Add a tileset…", Icon::ImagePlus, None),
            Self::Share => ("Share settings through a game file…", Icon::Link, None),
            Self::World => ("World…", Icon::Globe, key(Key::F3)),
            Self::AddArtLayer => ("Add an art layer", Icon::Image, None),
            Self::AddCollisionLayer => ("Add a collision layer", Icon::BrickWall, None),
            Self::AddObjectLayer => ("Add an object layer", Icon::Shapes, None),
            Self::LayerAbove => ("Go to the layer above", Icon::ChevronUp, key(Key::PageUp)),
            Self::LayerBelow => ("Go to the layer below", Icon::ChevronDown, key(Key::PageDown)),
            Self::RaiseLayer => ("Raise the layer", Icon::ArrowUp, shift(Key::PageUp)),
            Self::LowerLayer => ("Lower the layer", Icon::ArrowDown, shift(Key::PageDown)),
            Self::RenameLayer => ("Rename the layer", Icon::Pencil, key(Key::F2)),
            Self::DuplicateLayer => ("Duplicate the layer", Icon::CopyPlus, None),
            Self::DeleteLayer => ("Delete the layer", Icon::Trash2, None),
            Self::Fit => ("Fit the level", Icon::Maximize, ctrl(Key::Slash)),
            Self::ZoomIn => ("Zoom in", Icon::ZoomIn, key(Key::Equals)),
            Self::ZoomOut => ("Zoom out", Icon::ZoomOut, key(Key::Minus)),
            Self::Grid => ("Show the grid", Icon::Grid3x3, ctrl(Key::G)),
            Self::Minimap => ("Show the minimap", Icon::Map, None),
            Self::Animation => ("Animate tiles", Icon::Clapperboard, None),
            Self::Parallax => ("Show parallax", Icon::Layers, None),
            Self::Panels => ("Show the panels", Icon::PanelLeft, key(Key::F4)),
            Self::LightTheme => ("Light theme", Icon::Sun, None),
            Self::NextTab => ("Next level", Icon::ChevronRight, ctrl(Key::PageDown)),
            Self::PreviousTab => ("Previous level", Icon::ChevronLeft, ctrl(Key::PageUp)),
            Self::Palette => ("Find a command…", Icon::Search, ctrl_shift(Key::P)),
            Self::Shortcuts => ("Keys and mouse", Icon::Keyboard, key(Key::F1)),
            Self::Play => ("Play or pause", Icon::Play, key(Key::Enter)),
            Self::StepBack => ("Step back", Icon::StepBack, key(Key::Comma)),
            Self::StepForward => ("Step forward", Icon::StepForward, key(Key::Period)),
            Self::Rewind => ("Rewind", Icon::SkipBack, key(Key::Home)),
            Self::Restart => ("Clear the recording", Icon::RotateCcw, key(Key::End)),
            Self::SlowMotion => ("Slow motion", Icon::Snail, key(Key::Num0)),
            Self::NextFault => ("Next fault", Icon::SkipForward, key(Key::N)),
            Self::UseSwept => ("Put everything on swept", Icon::Sparkles, None),
            Self::Compare => ("Compare presets", Icon::GitCompare, None),
            Self::OpenReplay => ("Open a recording or a run…", Icon::Film, None),
            Self::Toggle(Overlay::Colliders) => ("Show colliders", Icon::LayoutGrid, key(Key::Num1)),
            Self::Toggle(Overlay::Faces) => ("Show faces", Icon::SquareDashed, key(Key::Num2)),
            Self::Toggle(Overlay::Seams) => ("Show seams", Icon::SeparatorVertical, key(Key::Num3)),
            Self::Toggle(Overlay::Penetration) => ("Show penetration", Icon::SquaresIntersect, key(Key::Num4)),
            Self::Toggle(Overlay::Tunneling) => ("Show tunneling", Icon::ChevronsRight, key(Key::Num5)),
            Self::Toggle(Overlay::Trails) => ("Show trails", Icon::Spline, key(Key::Num6)),
            Self::Toggle(Overlay::Velocity) => ("Show velocity", Icon::MoveUpRight, key(Key::Num7)),
            Self::Toggle(Overlay::Findings) => ("Show findings", Icon::ScanSearch, key(Key::Num8)),
            Self::Toggle(Overlay::Reach) => ("Show reach", Icon::Footprints, key(Key::Num9)),
        }
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    pub fn icon(self) -> Icon {
        self.entry().1
    }

    /// The one that is shown comes first.
    pub fn shortcuts(self) -> impl Iterator<Item = KeyboardShortcut> {
        let other = match self {
            Self::Redo => Some((Modifiers::COMMAND, Key::Y)),
            Self::Delete => Some((Modifiers::NONE, Key::Backspace)),
            Self::ZoomIn => Some((Modifiers::NONE, Key::Plus)),
            _ => None,
        };
        self.entry().2.into_iter().chain(other).map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key))
    }

    /// Its shortcut as this platform writes it, or nothing.
    pub fn keys(self, ctx: &Context) -> String {
        let Some(shortcut) = self.shortcuts().next() else { return String::new() };
        let key = shortcut.logical_key;
        let modifiers = ctx.format_modifiers(shortcut.modifiers);
        let is_legible = key.symbol_or_name().is_ascii() && !matches!(key, Key::Comma | Key::Period | Key::Equals);
        let key = if is_legible { key.symbol_or_name() } else { key.name() };
        if modifiers.is_empty() { key.to_owned() } else { format!("{modifiers}+{key}") }
    }

    /// Its label and its key.
    pub fn tooltip(self, ctx: &Context) -> String {
        let with_keys = |keys| format!("{}  ({})", self.label(), ctx.format_shortcut(&keys));
        self.shortcuts().next().map_or_else(|| self.label().to_owned(), with_keys)
    }

    /// The command that an event asks for, if any.
    pub fn for_event(event: &Event) -> Option<Self> {
        let (key, held, repeat) = match *event {
            Event::Cut => return Some(Self::Cut),
            Event::Copy => return Some(Self::Copy),
            Event::Paste(_) => return Some(Self::Paste),
            Event::Key { key, modifiers, pressed: true, repeat, .. } => (key, modifiers, repeat),
            _ => return None,
        };
        let find = |matches: fn(&Modifiers, Modifiers) -> bool| {
            let fits = |shortcut: KeyboardShortcut| shortcut.logical_key == key && matches(&held, shortcut.modifiers);
            Self::all().find(|command| command.shortcuts().any(fits))
        };
        // Shift may be down for a line, or because this keyboard needs it for the key.
        let found = find(Modifiers::matches_exact).or_else(|| find(Modifiers::matches_logically));
        found.filter(|command| !repeat || command.repeats())
    }

    /// Whether holding its key does it again and again.
    fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::ZoomIn | Self::ZoomOut | Self::Larger | Self::Smaller)
            || matches!(self, Self::StepBack | Self::StepForward)
    }
}
