//! Checks whose witnesses are replayed.

use glam::DVec2;
use snagless::check::{Finding, Report, Subject};
use snagless::collision::{Geometry, Terrain};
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

pub fn check_rows(rows: &[&str], physics: Physics) -> Report {
    checked(Subject::new(Terrain::from_rows(TILE, rows), physics))
}

/// Read back from JSON, it starts in free space, keeps within the speeds and shows the fault inside the area.
fn assert_witness_holds(Subject { terrain, physics, .. }: &Subject, finding: &Finding) {
    let Some(witness) = finding.witness().filter(|_| finding.face().length() > 0.0) else { return };
    let run: snagless::Run = serde_json::from_value(serde_json::to_value(witness).unwrap()).unwrap();
    assert_eq!((run.setup.solver, run.setup.geometry, run.hz), (physics.solver, physics.geometry, physics.hz));
    assert_eq!(depth_inside(terrain, &run.spec.hull(), run.start.position), 0.0, "{finding:?}");
    let played = simulate(terrain, &run, Keep::Trace).unwrap();
    let shows = |fault: &snagless::referee::Fault| {
        (fault.kind, fault.cause) == (finding.kind(), finding.cause()) && finding.rect().contains(fault.at)
    };
    assert!(played.faults.iter().any(shows), "{finding:?}\n{played:?}");
    assert!((finding.rect().size() / terrain.tile()).min_element() <= 2.0 + 1e-9, "{finding:?}");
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
