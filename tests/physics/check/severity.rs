//! What a finding costs a player, and long frames.

use glam::{DVec2, IVec2};
use snagless::check::fixes::Change;
use snagless::check::{Report, Subject};
use snagless::collision::{Geometry, Material, Piece, Terrain};
use snagless::geometry::{CellRect, Rect};
use snagless::sim::Physics;
use snagless::solver::Solver;
use snagless::{Kind, Severity};

use crate::common::checks::{check_rows, checked, checked_by, find, names, physics};
use crate::common::games::{Borrowed, Game};
use crate::common::levels::TILE;
use crate::common::named;

fn severities(report: &Report) -> Vec<(Kind, Severity)> {
    let mut all: Vec<_> = report.findings().map(|finding| (finding.kind(), finding.severity())).collect();
    all.sort();
    all.dedup();
    all
}

/// One tile of the floor is another shape.
fn floor_with(shape: Rect, physics: Physics) -> Report {
    let mut terrain = Terrain::from_rows(TILE, &["............", "............", "############"]);
    let cell = IVec2::new(5, 2);
    terrain.clear(CellRect::spanning(cell, cell));
    terrain.add_to_cell(cell, Piece::convex(&shape.corners(), Material::Solid));
    checked(Subject::new(terrain, physics))
}

#[test]
fn a_lip_or_crack_is_a_fault_only_if_a_probe_catches_on_it() {
    let exact = physics(Solver::EXACT, Geometry::Outline);
    let lip = Rect { x: 80.0, y: 31.8, w: 16.0, h: 16.2 };
    assert_eq!(severities(&floor_with(lip, exact)), [(Kind::Lip, Severity::Fault)]);
    let crack = Rect { x: 80.0, y: 32.0, w: 15.6, h: 16.0 };
    let spanned = floor_with(crack, exact);
    assert_eq!(severities(&spanned), [(Kind::Crack, Severity::Minor)]);
    assert!(find(&spanned, "crack").to_string().ends_with("No probe catches on it."));
    let sinking = floor_with(crack, physics(named("least-penetration"), Geometry::Outline));
    assert_eq!(find(&sinking, "crack").severity(), Severity::Fault);
}

#[test]
fn a_finding_says_what_it_costs() {
    let room = ["#......#"; 9].into_iter().chain(["########"]).collect::<Vec<_>>();
    let report = check_rows(&room, Physics::default());
    let told = |name| find(&report, name).to_string();
    assert!(told("snag/buried-face").ends_with("Its speed drops from 120 to 0 px/s."), "{}", told("snag/buried-face"));
    let wall = told("sticky-wall/buried-face");
    let (at, of) = wall.split_once("The jump ends at ").and_then(|(_, cost)| cost.split_once(" of ")).expect(&wall);
    assert!(of == "54 px." && at.parse::<f64>().unwrap() < 50.0, "{wall}");
    assert!(report.findings().all(|finding| finding.faulty_step().unwrap() >= 5));
}

fn shaft(physics: Physics, spike: Option<f64>) -> Subject {
    let rows: Vec<_> = (0..24).map(|row| if row == 20 { "######" } else { "......" }).collect();
    Subject { spike, ..Subject::new(Terrain::from_rows(TILE, &rows), physics) }
}

#[test]
fn a_long_frame_tunnels_where_a_usual_one_does_not_and_a_limit_cures_it() {
    let layer = physics(named("arcade"), Geometry::Outline);
    assert_eq!(names(&checked(shaft(layer, None))), [""; 0]);
    let report = checked(shaft(layer, Some(0.1)));
    let floor = report.findings().find(|finding| finding.face().normal == DVec2::NEG_Y).unwrap();
    assert!(floor.kind() == Kind::Tunnel && floor.to_string().contains("in a long frame"), "{floor}");
    assert_eq!(floor.witness().unwrap().spike.unwrap().seconds, 0.1);
    // At 600 px/s, the tile bias of 16 px lasts 26.7 ms.
    let cures: Vec<_> = report.fixes(floor).into_iter().filter(|fix| fix.failure.is_none()).collect();
    assert!(cures.iter().any(|fix| fix.change == Change::Spike(0.026)), "{cures:#?}");
    assert_eq!(names(&checked(shaft(physics(Solver::EXACT, Geometry::Tiles), Some(0.25)))), [""; 0]);
}

#[test]
fn somebody_elses_engine_is_given_the_long_frame_too() {
    let merged = Physics { geometry: Geometry::Merged, ..Physics::default() };
    let found = |engine: &mut dyn snagless::Engine, spike| severities(&checked_by(engine, shaft(merged, spike)));
    assert_eq!(found(&mut Borrowed(named("axis-split")), None), []);
    assert_eq!(found(&mut Borrowed(named("axis-split")), Some(0.1)), [(Kind::Tunnel, Severity::Fault)]);
    assert_eq!(found(&mut Game { grid: 1.0, lag: 1.0, ..Game::default() }, Some(0.1)), []);
}
