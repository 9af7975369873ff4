//! What the window's thread spends on a frame, a stroke and an undo on a small cave and a huge one, and on its files.

use egui::{Event, Key, Modifiers, PointerButton};
use glam::{DVec2, IVec2};
use snagless::app::command::Command;
use snagless::app::state::{FileRequest, Request, ToolRequest, ViewRequest};
use snagless::app::view::View;
use snagless::collision::Geometry;
use snagless::format;
use snagless::geometry::CellRect;
use snagless::level::edit::{Cell, Editor, Region, Stamp, TerrainBrush, resize, tilesets};
use snagless::level::tools::Tools;
use snagless::level::{Block, ExportTarget, Flips, Level, Object, Tile};

use crate::support::{cave, median, scratch};
use crate::window::Window;

const ROUNDS: usize = 201;

pub fn run() {
    let huge = format::open(&cave(4096), &Default::default()).expect("the cave opens").level;
    // Its own corner, so that both windows show the same rock and differ only in what lies out of sight.
    let mut small = huge.clone();
    resize(&mut small, CellRect::new(IVec2::ZERO, IVec2::splat(64)));
    editing([small, huge.clone()].map(Window::on));
    files(&huge);
    terrain();
    writing_back();
}

fn editing(mut windows: [Window; 2]) {
    println!("Median CPU of the window's thread at 1920x1080, with every overlay on");
    compare(&mut windows, ["a frame fully zoomed out"], |window| [window.frame(Vec::new())]);
    for window in &mut windows {
        // At this zoom the small cave fills the canvas, so both show as many cells.
        let view = View { centre: DVec2::splat(512.0), zoom: 2.0, ..window.app.state().document().camera.view };
        window.app.request(ViewRequest::Look(view));
        // A flipped tile differs from every cell of the cave, so each cell of a stroke is an edit of the cave's own layer.
        let rock = Tile::new(0, 0, Flips { horizontal: true, ..Flips::default() }).expect("a tile");
        let level = window.app.state().document().level();
        let mut tools = Tools::new(level);
        tools.choose_layer_for(level, Cell::Tile(rock));
        window.app.request(ToolRequest::ChooseLayer(tools.layer()));
        window.app.request(ToolRequest::ChooseStamp(Stamp::single(Cell::Tile(rock))));
        window.settle();
    }
    compare(&mut windows, ["a frame at 200%"], |window| [window.frame(Vec::new())]);
    compare(&mut windows, ["a stroke of nine frames", "an undo and its frame"], |window| {
        [stroke(window), undo(window)]
    });
    for window in &windows {
        assert_eq!(window.app.state().document().editor.position(), (0, 1), "each stroke painted, and was undone");
    }
}

/// The windows take turns, so that a change in the machine's speed meets both.
fn compare<const N: usize>(windows: &mut [Window; 2], names: [&str; N], act: impl Fn(&mut Window) -> [f64; N]) {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| windows.each_mut().map(&act)).collect();
    for (index, name) in names.into_iter().enumerate() {
        let [small, large] = [0, 1].map(|window| median(rounds.iter().map(|round| round[window][index]).collect()));
        println!("{name:26} 64x64 {small:6.2} ms, 4096x4096 {large:6.2} ms: {:.2} times", large / small);
    }
}

/// The frames of a stroke across eight cells.
fn stroke(window: &mut Window) -> f64 {
    let view = window.app.state().document().camera.view;
    let at = |cell: u8| view.to_screen(view.centre + DVec2::new(16.0 * f64::from(cell), 0.0));
    let button = PointerButton::Primary;
    let modifiers = Modifiers::NONE;
    let button = |cell, pressed| Event::PointerButton { pos: at(cell), button, pressed, modifiers };
    window.frame(vec![Event::PointerMoved(at(0))]);
    let events = [button(0, true)].into_iter().chain((1..8).map(|cell| Event::PointerMoved(at(cell))));
    events.chain([button(7, false)]).map(|event| window.frame(vec![event])).sum()
}

fn undo(window: &mut Window) -> f64 {
    let key = Key::Z;
    let modifiers = Modifiers::COMMAND;
    window.frame(
        [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into(),
    )
}

fn files(cave: &Level) {
    let path = scratch("huge.ron");
    let geometry = Some(Geometry::Merged);
    let export = ExportTarget { path: scratch("huge.collision.ron"), geometry, ..ExportTarget::default() };
    format::save(&Level { link: None, exports: vec![export], ..cave.clone() }, &path).expect("the cave is saved");
    let mut window = Window::empty();
    window.app.request(FileRequest::Open(path, Box::default()));
    println!(
        "The dearest frame at 4096x4096, until the check is done too\nopening                    {:6.1} ms",
        window.settle()
    );
    for command in [Command::Save, Command::Export, Command::Reload] {
        window.app.request(command);
        println!("{:26} {:6.1} ms", command.label(), window.settle());
    }
    type Edit = fn(&mut Level);
    let edits: [(&str, Edit); 3] = [
        ("resizing", |level| resize(level, level.bounds.grown(-8))),
        ("changing the rule", |level| {
            level.solid = "layer=Collision; hazard: class=Spike".parse().expect("it is a rule")
        }),
        ("changing a shape", |level| {
            let half = Object { size: DVec2::new(16.0, 8.0), ..Object::default() };
            let unused = Tile::new(0, 7, Flips::default()).expect("a tile");
            tilesets::change_shapes(level, unused, |shapes| shapes.push(half));
        }),
    ];
    for (name, edit) in edits {
        let started = cpu_time::ThreadTime::now();
        window.app.request(Request::edit(name, edit));
        let frame = started.elapsed().as_secs_f64() * 1e3 + window.frame(Vec::new());
        println!("{name:26} {:6.1} ms", window.settle().max(frame));
    }
}

fn timed(name: &str, work: impl FnOnce()) {
    let started = cpu_time::ThreadTime::now();
    work();
    println!("{name}: {:.0?}", started.elapsed());
}

fn terrain() {
    let mut level = Level::new("fill", [16, 16].into(), IVec2::splat(1024));
    level.tilesets.push(snagless::draw::starter_tileset().into());
    let brush = TerrainBrush::suggest(&level).expect("the starter tileset has a terrain");
    let all = Region::rect(level.bounds);
    let mut editor = Editor::new(level);
    timed("filling 1024x1024 with collision and its terrain", || {
        editor.paint("Fill", 2, &all, Some(brush), |_, _| Some(Cell::Block(Block::Solid)));
    });
}

fn writing_back() {
    for side in [1024, 2048] {
        let as_read = format::open(&cave(side), &Default::default()).expect("the cave opens").level;
        let mut editor = Editor::new(as_read.clone());
        let tile = Tile::new(0, 0, Flips { horizontal: true, ..Flips::default() }).map(Cell::Tile);
        let middle = Region::rect(CellRect::new(as_read.bounds.size() / 2, IVec2::ONE));
        editor.paint("Paint", as_read.layers[0].id, &middle, None, |_, _| tile);
        timed(&format!("patching one cell into the {side}x{side} cave, and reading it back"), || {
            let plan = format::source::plan(editor.level(), &as_read, Default::default()).expect("it is unchanged");
            assert!(plan.unheld.is_empty() && !plan.drafts.is_empty());
        });
    }
}
