//! Numbers and ranges of them, as a rule spells them: `5`, `26-77`, or `26-` for all from 26 up.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// `None` if the term is not a number or a range, or is a range that holds nothing.
pub fn range(term: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = term.split_once(['-', '–']).unwrap_or((term, term));
    let last = if last.trim().is_empty() { u32::MAX } else { last.trim().parse().ok()? };
    Some(first.trim().parse().ok()?..=last).filter(|range| !range.is_empty())
}

pub fn lists(terms: &[String], number: u32) -> bool {
    terms.iter().filter_map(|term| range(term)).any(|range| range.contains(&number))
}

/// The same terms, with each run of three or more numbers as a range, and the numbers first.
pub fn shortened(terms: impl IntoIterator<Item = String>) -> Vec<String> {
    let (numbers, names): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.parse::<u32>().is_ok());
    let numbers = Vec::from_iter(numbers.iter().filter_map(|term| term.parse().ok()).collect::<BTreeSet<u32>>());
    let spelled = numbers.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first}-{last}")],
        _ => run.iter().map(u32::to_string).collect(),
    });
    spelled.chain(names).collect()
}
