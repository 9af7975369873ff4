use egui::Key;
use egui_kittest::kittest::Queryable;
use glam::{DVec2, IVec2, UVec2};
use snagless::app::command::Command;
use snagless::app::state::CheckRequest;
use snagless::collision::{Geometry, Material};
use snagless::draw::{Emphasis, Scene, palette, rasterise};
use snagless::format;
use snagless::geometry::Rect;
use snagless::level::edit::objects;
use snagless::level::{Level, start};
use snagless::referee::Kind;
use snagless::sim::preset::Preset;

use super::window::Window;

/// The wall at the left is flat, but its rows differ in length, so merging leaves it seams.
const ROOM: [&str; 7] =
    ["#.#.......#", ".##.......#", "..#.......#", ".##.......#", "..#.......#", ".##.......#", "###########"];

fn with_selected(title: &str) -> Window {
    let mut window = Window::with_rows(&ROOM, 100.0);
    window.click("Findings  ");
    window.click(title);
    window.watch();
    window.settle();
    window
}

#[test]
fn a_finding_replays_its_witness_and_a_proved_fix_is_one_undoable_click() {
    let mut window = with_selected("Catches on seams in walls");
    assert_eq!(window.document().play.inspected().unwrap().fault.unwrap().kind, Kind::StickyWall);
    assert!(window.shows("into the wall") && window.shows("approach"));
    let before = window.findings();
    assert!(before > 1 && window.shows(&format!("{before} findings to 0")));

    window.click("Apply: Use outline");
    window.settle();
    assert_eq!((window.level().physics.geometry, window.findings()), (Geometry::Outline, 0));
    assert!(window.document().play.inspected().unwrap().fault.is_none(), "the witness plays again, cured");
    window.harness.state_mut().request(Command::Undo);
    window.settle();
    assert_eq!(window.findings(), before);
}

#[test]
fn the_view_goes_to_a_witness_and_comes_back_with_live_play() {
    let centre = |window: &Window| window.document().camera.view.centre;
    let mut window = Window::with_rows(&ROOM, 100.0);
    let before = centre(&window);
    window.click("Findings  ");
    window.click("Catches on seams in walls");
    window.watch();
    window.settle();
    assert_ne!(centre(&window), before);
    window.click("Back to live play");
    window.settle();
    assert_eq!(centre(&window), before);
}

#[test]
fn merging_is_listed_as_no_fix_for_an_uneven_wall() {
    let mut window = with_selected("Catches on seams in walls");
    window.click("At tile (2,");
    window.settle();
    assert!(
        window.shows("TRIED, AND NO FIX")
            && window.shows("erge")
            && !window.shows("Apply: Merge")
            && !window.shows("Apply: Use merged")
    );
}

#[test]
fn an_accepted_finding_leaves_the_list_and_keeps_its_reason_in_the_level() {
    let mut window = with_selected("Snags on seams");
    let before = window.findings();
    window.type_into("Reason", "behind a \"door\"");
    window.click_exactly("Accept");
    window.settle();
    assert_eq!((window.findings(), &*window.level().accepted[0].reason), (before - 1, "behind a \"door\""));
    window.click("Stop accepting it");
    window.settle();
    assert_eq!(window.findings(), before);
}

#[test]
fn a_saved_witness_opens_again_and_shows_the_same_fault() {
    let mut window = with_selected("Snags on seams");
    let fault = window.document().play.inspected().unwrap().fault;
    let path = window.folder.path().join("witness.json");
    window.click("Save as scenario");
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.harness.event(egui::Event::Text(path.display().to_string()));
    window.press(Key::Enter);
    window.settle();
    assert_eq!(format::read_scenario(&path).unwrap().rows.unwrap(), ROOM);

    let mut other = Window::blank();
    other.drop_file(&path);
    other.watch();
    assert!(fault.is_some() && other.document().play.inspected().unwrap().fault == fault);
}

#[test]
fn the_check_follows_a_stroke_and_counts_what_it_left_out() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    let marks_at = |window: &Window, y: f64| {
        let groups = &window.document().check.findings().unwrap().groups;
        groups.iter().flat_map(|group| &group.marks).filter(|mark| mark.kind == Kind::Snag && mark.at.y == y).count()
    };
    assert!(window.document().check.findings().unwrap().left_out > 0 && marks_at(&window, 48.0) == 0);
    for x in [88.0, 104.0, 120.0] {
        window.click_world(DVec2::new(x, 56.0));
    }
    window.settle();
    assert_eq!(marks_at(&window, 48.0), 1);
}

#[test]
fn an_engine_that_fails_is_reported_and_its_command_is_never_saved() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    let level = window.level().clone();
    window.click("Your own engine");
    window.harness.run_steps(20);
    window.type_into("Engine command", "echo nonsense");
    window.click("Check with it");
    window.settle();
    assert!(window.shows("Not checked:") && window.shows("nonsense") && *window.level() == level);
    window.click("Stop using it");
    window.settle();
    assert!(window.findings() > 0);
}

#[test]
fn minor_findings_are_folded_away_until_asked_for() {
    let mut window = Window::with_rows(&["........", "........", "..----..", "........", "########"], 2.0);
    let layer = Preset::all().find(|preset| preset.id == "phaser-layer").unwrap();
    window.harness.state_mut().request(CheckRequest::UsePreset(layer));
    window.click("Findings  ");
    window.settle();
    assert!(window.findings() == 0 && window.shows("No faults") && !window.shows("Is lifted onto one-ways"));
    window.click("1 minor finding");
    window.click("Is lifted onto one-ways");
    window.settle();
    assert!(window.shows("and loses nothing"));
}

/// A floor of two blocks whose tops are at 64 and at `top`, and that meet at 96 unless the second starts at `left`.
fn with_blocks(left: f64, top: f64) -> Window {
    let mut level = Level::new("Test", UVec2::splat(16), IVec2::new(12, 6));
    for (min, max) in [([0.0, 64.0], [96.0, 96.0]), ([left, top], [192.0, 96.0])] {
        let corners = Rect::between(min.into(), max.into()).corners();
        objects::add(&mut level, 3, objects::new_shape(&corners, Material::Solid));
    }
    start::add_player(&mut level, Rect { x: 20.0, y: 50.0, w: 12.0, h: 14.0 });
    Window::of(level)
}

#[test]
fn a_lip_and_a_crack_are_magnified_and_measured_and_neither_is_called_a_wall() {
    for (left, top, kind, size, middle) in
        [(96.0, 63.25, Kind::Lip, "0.75 px", [96.0, 63.625]), (96.5, 64.0, Kind::Crack, "0.50 px", [96.25, 64.0])]
    {
        let mut window = with_blocks(left, top);
        let before = window.document().camera.view.centre;
        let groups = &window.document().check.findings().unwrap().groups;
        let mark = groups.iter().flat_map(|group| &group.marks).find(|mark| mark.kind == kind).copied().unwrap();
        window.request(CheckRequest::Select(mark));
        let flaw = window.document().inspected_flaw().unwrap();
        assert!(flaw.centre().abs_diff_eq(middle.into(), 1e-6) && flaw.close_area().w < 4.0, "{}", flaw.centre());
        assert!(window.painted().iter().any(|(text, ..)| text == size) && window.shows(&format!("), of {size}")));
        assert_ne!(mark.surface, "wall");
        window.click_exactly("Close the inset");
        assert!(!window.shows("Close the inset") && window.document().camera.view.centre == before);
    }
}

#[test]
fn only_an_upright_face_is_a_wall() {
    for degrees in 0..360 {
        let wanted = match degrees {
            0 | 180 => "wall",
            90 => "ceiling",
            270 => "floor",
            _ => "slope",
        };
        assert_eq!(snagless::referee::surface(DVec2::from_angle(f64::from(degrees).to_radians())), wanted);
    }
}

#[test]
fn a_strip_shows_on_art_of_its_own_colour() {
    let window = Window::with_rows(&ROOM, 100.0);
    let findings = window.document().check.findings().unwrap();
    for mark in findings.groups.iter().filter(|group| !group.is_minor()).flat_map(|group| &group.marks) {
        let mut scene = Scene::new(Rect::new(mark.centre(4.0), DVec2::ZERO).grown(1.0), 4.0);
        scene.rect(scene.area, palette::of_kind(mark.kind));
        findings.draw(&mut scene, Emphasis::Quiet);
        let brightest = |pixel: &image::Rgba<u8>| pixel.0[..3].iter().copied().max();
        let darkest = rasterise(&scene).unwrap().pixels().filter_map(brightest).min().unwrap();
        assert!(darkest < 140, "{:?} is {darkest} at its darkest", mark.kind);
    }
}

#[test]
fn on_a_small_screen_the_inset_is_whole_and_leaves_the_minimap_clear() {
    let mut window = Window::tour();
    for size in [[1280.0, 720.0], [1280.0, 660.0], [1100.0, 620.0]] {
        window.resize(size);
        for _ in 0..12 {
            window.request(Command::NextFault);
            let canvas = window.document().camera.view.screen;
            let inset = window.harness.ctx.memory(|memory| memory.area_rect(egui::Id::unique("Inset"))).unwrap();
            assert!(canvas.contains_rect(inset), "{size:?}: {inset} in {canvas}");
            let minimap = window.harness.query_by_label("Minimap").map(|minimap| minimap.rect());
            assert!(minimap.map_or(size[0] < 1280.0, |minimap| !minimap.intersects(inset)), "{size:?}: {minimap:?}");
            let mut tags = window.painted();
            tags.retain(|(_, _, clip)| inset.contains_rect(*clip) && clip.width() < inset.width() / 2.0);
            assert!(tags.len() >= 3);
            for (index, (text, place, clip)) in tags.iter().enumerate() {
                assert!(clip.contains_rect(*place), "{text} is cut off");
                assert!(tags[..index].iter().all(|(_, other, _)| !other.intersects(*place)), "{text} covers a tag");
            }
        }
    }
}

#[test]
fn a_fix_says_that_its_counts_take_in_minor_findings() {
    let mut meadow = super::sample("meadow");
    meadow.physics.solver = "least-penetration".parse().unwrap();
    meadow.physics.geometry = Geometry::Tiles;
    let mut window = Window::of(meadow);
    window.click("Findings  ");
    window.click("Snags on seams");
    window.watch();
    window.settle();
    let minor = window.document().check.findings().unwrap().minor_count();
    assert!(minor > 1 && window.shows(&format!("The counts include {minor} minor findings.")));
    assert!(window.shows(&format!("{} findings to", window.findings() + minor)));
}
