//! The numbers in a text such as `1,0,3` or `(0, -8, 7.5, 8)`.

use std::ops::Range;

use glam::DVec2;

/// Without the noise in its last digits, and with no fraction if it is whole.
pub fn spelled(number: f64) -> String {
    tidy(number).to_string()
}

pub fn tidy(number: f64) -> f64 {
    if number.abs() < 1e6 { (number * 1e9).round() / 1e9 + 0.0 } else { number }
}

fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter))?;
        let length = text[start..].find(|letter: char| !letter.is_ascii_digit() && !"+-.eE".contains(letter));
        end = length.map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

pub fn listed(text: &str) -> Vec<f64> {
    spans(text).filter_map(|span| text[span].parse().ok()).collect()
}

/// Writes other numbers at some places, which must rise.
pub fn replaced(text: &str, changes: impl IntoIterator<Item = (usize, String)>) -> String {
    let mut new = String::with_capacity(text.len());
    let mut spans = spans(text).enumerate();
    let mut copied = 0;
    for (place, number) in changes {
        let Some((_, span)) = spans.find(|(at, _)| *at == place) else { break };
        new.extend([&text[copied..span.start], &number]);
        copied = span.end;
    }
    new + &text[copied..]
}

/// A list of points in which those that stay keep their spelling. The separators are those within and between points.
pub fn with_points(text: &str, points: &[DVec2], [within, between]: [&str; 2]) -> String {
    let old: Vec<_> = spans(text).map(|span| &text[span]).collect();
    let is_same = |written: &str, number: f64| written.parse().is_ok_and(|it: f64| (it - number).abs() < 1e-7);
    if old.len() == 2 * points.len() {
        let numbers = points.iter().flat_map(DVec2::to_array).enumerate();
        return replaced(text, numbers.filter(|&(at, it)| !is_same(old[at], it)).map(|(at, it)| (at, spelled(it))));
    }
    let spell = |point: &DVec2| {
        let kept = old.chunks_exact(2).find(|pair| is_same(pair[0], point.x) && is_same(pair[1], point.y));
        kept.map_or_else(|| point.to_array().map(spelled).join(within), |pair| pair.join(within))
    };
    Vec::from_iter(points.iter().map(spell)).join(between)
}
