//! Which of a log's lines are the body's rows. A game prints other positions too, such as where an enemy spawned.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::DVec2;

use super::line::{BadLine, BadRow, Content, Line, Source};
use crate::diagnose::{Note, Row};

/// With more than one position in this many under another prefix, the log follows two bodies.
const ROWS_PER_STRAY: usize = 5;

/// More positions than this in succession under another prefix may be the body's own.
const MOST_STRAYS_TOGETHER: usize = 3;

/// Steps from its neighbours beyond which a position is not on the body's path.
const OFF_PATH: f64 = 2.0;

/// The rows, and notes on the rest.
pub(super) fn rows(lines: Vec<Line>) -> Result<(Vec<Row>, Vec<Note>), Box<BadLine>> {
    let Some(usual) = usual_source(&lines) else { return Ok((Vec::new(), Vec::new())) };
    let mut following = vec![None; lines.len()];
    for (index, line) in lines.iter().enumerate().skip(1).rev() {
        following[index - 1] = match &line.content {
            Content::Position { source, row: Ok(row) } if source.prefix == usual.prefix => Some(row.position),
            _ => following[index],
        };
    }
    refuse_two_bodies(&lines, usual, &following)?;

    let mut rows: Vec<Row> = Vec::new();
    let mut skipped = Vec::new();
    let mut prefixed = 0;
    let mut cut_off = None;
    for (Line { number, content }, next) in lines.into_iter().zip(following) {
        match content {
            Content::CutOff => cut_off = Some(Note::CutOff { line: number }),
            Content::Position { source, row: Err(bad) } if source.prefix == usual.prefix => return Err(bad),
            Content::Position { source, row: Ok(row) } if belongs(source, usual, row.position, &rows, next) => {
                prefixed += usize::from(source.prefix.is_some());
                rows.push(row);
            }
            _ => skipped.push(number),
        }
    }
    let notes = [
        (prefixed > 0).then_some(Note::Prefixed { count: prefixed }),
        skipped.first().map(|&first| Note::Skipped { count: skipped.len(), first }),
        cut_off,
    ];
    Ok((rows, notes.into_iter().flatten().collect()))
}

fn source(line: &Line) -> Option<Source> {
    match line.content {
        Content::Position { source, .. } => Some(source),
        _ => None,
    }
}

/// That of most positions, or of the first among equals.
fn usual_source(lines: &[Line]) -> Option<Source> {
    let mut counts = BTreeMap::new();
    for (index, source) in lines.iter().filter_map(source).enumerate() {
        counts.entry(source).or_insert((0, Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(source, _)| source)
}

/// `following` gives, for each line, the next usual position. Those before the first or after the last do no harm.
fn refuse_two_bodies(lines: &[Line], usual: Source, following: &[Option<DVec2>]) -> Result<(), Box<BadLine>> {
    let positions = lines.iter().zip(following).filter(|(_, next)| next.is_some());
    let strays = positions.filter_map(|(line, _)| Some((line.number, source(line)?.prefix != usual.prefix)));
    let strays: Vec<_> = strays.skip_while(|&(_, is_stray)| is_stray).collect();
    let runs: Vec<_> = strays.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).collect();
    let is_common = runs.len() > MOST_STRAYS_TOGETHER.max(strays.len() / ROWS_PER_STRAY);
    match runs.iter().find(|run| is_common || run.len() > MOST_STRAYS_TOGETHER) {
        Some(run) => {
            Err(Box::new(BadLine { line: run[0].0, column: 1, why: BadRow::OtherSource { usual: strays[0].0 } }))
        }
        None => Ok(()),
    }
}

/// Whether a position is the body's next. One from another print statement is judged by the path through its neighbours.
fn belongs(source: Source, usual: Source, position: DVec2, before: &[Row], next: Option<DVec2>) -> bool {
    let has_usual_prefix = source.prefix == usual.prefix;
    let (Some(last), Some(next)) = (before.last().map(|row| row.position), next) else { return has_usual_prefix };
    let earlier = before[before.len().saturating_sub(2)].position;
    let step = last.distance(next).max(last.distance(earlier));
    let is_near = position.distance(last).min(position.distance(next)) <= OFF_PATH * step;
    if has_usual_prefix {
        // A row may have a field more, as when it notes a jump.
        source.names == usual.names || is_near
    } else {
        // An event gives a position that has its own row as well.
        let is_between = position.cmpge(last.min(next)).all() && position.cmple(last.max(next)).all();
        is_between && position != last && position != next
    }
}
