//! On random levels, for every solver: each witness tells its story, and each fix that is offered holds.

use rayon::prelude::*;
use snagless::check::{Finding, Report, Severity, Subject};
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::{Path, first_impact};
use snagless::progress::Progress;
use snagless::referee::{Cause, Class, Kind, depth_inside};
use snagless::sim::{Physics, Runner};
use snagless::solver::Solver;

use crate::common::checks::{check_rows, checked, physics};
use crate::common::levels::{TILE, random_rows};
use crate::common::{named, seeds};

/// Findings of each level whose fixes are tried.
const FIXED: usize = 3;

/// Small, since each offered fix has the whole of it checked again.
fn random_report(solver: Solver, seed: u64) -> Report {
    let mut rng = fastrand::Rng::with_seed(seed);
    let rows = random_rows(&mut rng, if seed % 3 == 2 { r"####-/\" } else { "####-" });
    let rows: Vec<_> = rows[rows.len() - 6..].iter().map(|row| &row[..8]).collect();
    let physics = Physics {
        hz: rng.choice([60.0, 60.0, 30.0]).unwrap(),
        run_speed: rng.choice([120.0, 200.0]).unwrap(),
        bullet_speed: rng.choice([0.0, 0.0, 1500.0]).unwrap(),
        ..physics(solver, Geometry::ALL[[0, 1, 0, 2][seed as usize % 4]])
    };
    checked(Subject::new(Terrain::from_rows(TILE, &rows), physics))
}

fn every_solver_and(seeds: std::ops::Range<u64>) -> Vec<(Solver, u64)> {
    seeds.flat_map(|seed| Solver::all().map(move |solver| (solver, seed))).collect()
}

/// The steps before the one that faults or goes in, or `None` if one of them cuts through something by more than the solver's margin.
fn clean_run_up(report: &Report, finding: &Finding) -> Option<usize> {
    let run = finding.witness()?;
    let simulator = run.simulator(&report.subject().terrain);
    let hull = run.spec.hull();
    let slack = simulator.tolerance().depth.max(0.01);
    let steps: Vec<_> = Runner::new(&simulator, run).unwrap().take(finding.faulty_step()? + 1).collect();
    let run_up =
        steps.iter().rposition(|step| depth_inside(simulator.terrain(), &hull, step.from.position) <= slack)?;
    let is_open =
        |from, motion| first_impact(simulator.terrain(), &Path { slack, ..Path::exact(&hull, from, motion) }).is_none();
    steps[..run_up].iter().all(|step| is_open(step.from.position, step.actual())).then_some(run_up)
}

#[test]
fn witnesses_have_their_fault_first_after_a_clean_run_up() {
    let run_ups = |&(solver, seed): &(Solver, u64)| {
        let report = random_report(solver, seed);
        let witnessed = report.findings().filter(|finding| finding.witness().is_some());
        let clean =
            |finding| clean_run_up(&report, finding).unwrap_or_else(|| panic!("{solver}, seed {seed}: {finding:?}"));
        witnessed.map(|finding| (finding.witness().unwrap().size()[0] > 4.0, clean(finding))).collect::<Vec<_>>()
    };
    let all: Vec<_> = every_solver_and(seeds(6)).par_iter().flat_map(run_ups).collect();
    let players: Vec<_> = all.iter().filter(|(is_player, _)| *is_player).map(|(_, steps)| *steps).collect();
    let watchable = players.iter().filter(|&&steps| steps >= 4).count();
    println!("{} witnesses; {watchable} of the player's {} have a run-up of 4 steps or more", all.len(), players.len());
    assert!(players.len() > 100);
}

#[test]
fn where_there_is_room_the_run_up_is_long_enough_to_watch() {
    let rows = [&["#..........#"; 5][..], &["#.........##", "##........##", "##........##", "############"]].concat();
    for solver in ["least-penetration", "arcade", "box2d", "rapier", "rapier-controller"] {
        let report = check_rows(&rows, physics(named(solver), Geometry::Tiles));
        let caught: Vec<_> = report
            .findings()
            .filter(|found| found.kind().rule().class == Class::Caught && found.severity() == Severity::Fault)
            .collect();
        assert!(!caught.is_empty());
        for finding in caught {
            // Such a solver loses a step in every few on any floor, so only an early stall can be a run's first fault.
            let least = if finding.cause() == Some(Cause::Controller) { 1 } else { 4 };
            assert!(clean_run_up(&report, finding) >= Some(least), "{solver}: {finding:?}");
        }
    }
}

/// To a player, all that happens along a surface is one trouble, and all that one sort of body does into it another.
fn is_same_trouble(a: &Finding, b: &Finding) -> bool {
    let class = |finding: &Finding| finding.kind().rule().class;
    let size = |finding: &Finding| finding.witness().map(|run| run.size()[0] > 4.0);
    match class(a) {
        own if own.is_on_surface() => class(b).is_on_surface(),
        own if own.is_by_depth() => class(b).is_by_depth() && size(a) == size(b),
        _ => a.kind() == b.kind(),
    }
}

#[test]
fn an_offered_fix_leaves_its_place_clean_and_brings_nothing_new() {
    let offered = |&(solver, seed): &(Solver, u64)| {
        let report = random_report(solver, seed);
        let mut offered = 0;
        for finding in report.problems(|_| true).iter().map(|problem| problem.findings[0]).take(FIXED) {
            let had: Vec<_> = report.findings_on(finding.face()).map(Finding::kind).collect();
            for fix in report.fixes(finding).into_iter().filter(|fix| fix.failure.is_none()) {
                let after = report.after(&fix.change, &Progress::default()).unwrap();
                let is_wrong = |left: &&Finding| is_same_trouble(finding, left) || !had.contains(&left.kind());
                let left = after.findings_on(finding.face()).find(is_wrong);
                assert!(left.is_none(), "{solver}, seed {seed}: {} for {finding:?} leaves {left:?}", fix.title);
                offered += 1;
            }
        }
        offered
    };
    let offered: usize = every_solver_and(seeds(2)).par_iter().map(offered).sum();
    println!("{offered} fixes held");
    assert!(offered > 30);
}

/// A jump's first step takes the head 3.1 px past this wall's one seam. It catches only if the body presses in further.
#[test]
fn just_above_a_floor_a_catch_is_a_fault_only_if_the_real_jump_has_it() {
    let sticky_walls = |rows: &[&str], run_speed| {
        let report = check_rows(rows, Physics { run_speed, ..physics(named("least-penetration"), Geometry::Tiles) });
        report.findings().filter(|found| found.kind() == Kind::StickyWall).map(Finding::severity).collect::<Vec<_>>()
    };
    let on_the_floor = ["....", "....", "#...", "#...", "####"];
    assert_eq!(sticky_walls(&on_the_floor, 120.0), [Severity::Minor]);
    assert_eq!(sticky_walls(&on_the_floor, 200.0), [Severity::Fault]);
    assert_eq!(sticky_walls(&["....", "....", "#...", "#...", "....", "....", "####"], 120.0), [Severity::Fault]);
}
