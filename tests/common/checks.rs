//! Checks whose witnesses are replayed.

use glam::DVec2;
use snagless::Engine;
use snagless::check::{Finding, Report, Subject};
use snagless::collision::map::{MapOptions, data::MapData};
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::Rect;
use snagless::progress::Progress;
use snagless::referee::depth_inside;
use snagless::sim::{Keep, Physics, simulate};
use snagless::solver::Solver;

use super::levels::TILE;

pub fn physics(solver: Solver, geometry: Geometry) -> Physics {
    Physics { solver, geometry, ..Physics::default() }
}

/// Checks a subject, and that each of its witnesses keeps its promises.
pub fn checked(subject: Subject) -> Report {
    let report = Report::new(subject, &Progress::default()).unwrap();
    report.findings().for_each(|finding| assert_witness_holds(report.subject(), finding));
    report
}

/// Checks a subject with somebody else's engine.
pub fn checked_by(engine: &mut dyn Engine, subject: Subject) -> Report {
    let data = MapData::from_terrain("test", &subject.terrain, MapOptions::new(subject.physics.geometry));
    Report::with_engine(subject, &data.try_into().unwrap(), engine, &Progress::default()).unwrap()
}

pub fn check_rows(rows: &[&str], physics: Physics) -> Report {
    checked(Subject::new(Terrain::from_rows(TILE, rows), physics))
}

/// Read back from JSON, it starts in free space, does only what keys can, and has the finding's fault first.
fn assert_witness_holds(subject @ Subject { physics, .. }: &Subject, finding: &Finding) {
    let terrain = &subject.whole_terrain();
    let Some(witness) = finding.witness().filter(|_| finding.face().length() > 0.0) else { return };
    let json = serde_json::to_value(witness).unwrap();
    let run: snagless::Run = serde_json::from_value(json.clone()).unwrap();
    assert_eq!((run.setup.solver, run.setup.geometry, run.hz), (physics.solver, physics.geometry, physics.hz));
    assert_eq!(depth_inside(terrain, &run.spec.hull(), run.start.position), 0.0, "{finding:?}");
    let played = simulate(terrain, &run, Keep::Trace).unwrap();
    let shows = |fault: &snagless::referee::Fault| {
        (fault.kind, fault.cause) == (finding.kind(), finding.cause()) && finding.rect().contains(fault.at)
    };
    if finding.is_on_platform() {
        // One fault on a platform often leads to the next, and a platform may throw a body faster than keys can.
        return assert!(played.faults.iter().any(shows), "{finding:?}\n{played:?}");
    }
    assert!(played.faults.first().is_some_and(shows), "{finding:?}\n{played:?}");
    let map = terrain.bounds();
    let body = Rect::new(run.start.position, run.spec.size);
    assert!(map.x - 0.01 <= body.x && body.max().x <= map.max().x + 0.01, "{finding:?}");
    let is_key = |hold: &serde_json::Value| {
        let is_tap = hold["to"].as_u64() == hold["from"].as_u64().map(|from| from + 1);
        hold["vy"].as_f64().is_none_or(|vy| is_tap && vy.abs() == physics.jump_speed)
    };
    let mut holds = json["hold"].as_array().into_iter().flatten();
    assert!(physics.is_top_down() || holds.all(is_key), "{finding:?}");
    assert!((finding.rect().size() / terrain.tile()).min_element() <= 2.0 + 1e-9, "{finding:?}");
    if run.spike.is_some() {
        return;
    }
    let mut before = run.velocity();
    for (step, row) in played.trace.rows().iter().enumerate().take(finding.faulty_step().unwrap() + 1) {
        let given = DVec2::from(run.velocity_for(step, before)) / (1.0 + 1e-9);
        let falls = if physics.max_fall > 0.0 { physics.max_fall } else { f64::INFINITY };
        let within_players = given.x.abs() <= physics.run_speed && (-physics.jump_speed..=falls).contains(&given.y);
        assert!(within_players || given.length() <= physics.bullet_speed, "{finding:?}");
        before = [row[2], row[3]];
    }
}

fn name(finding: &Finding) -> String {
    finding.cause().map_or(finding.kind().to_string(), |cause| format!("{}/{cause}", finding.kind()))
}

/// Each kind and cause found, in alphabetical order.
pub fn names(report: &Report) -> Vec<String> {
    report.findings().map(name).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn find<'a>(report: &'a Report, wanted: &str) -> &'a Finding {
    report
        .findings()
        .find(|finding| name(finding) == wanted)
        .unwrap_or_else(|| panic!("no {wanted} in {:?}", names(report)))
}
