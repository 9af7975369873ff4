//! Damage that leaves a file nearly right. Random bytes seldom get past the parser, and so seldom test a limit.

use fastrand::Rng;

/// At the limits, past them, and at the ends of the number types.
const EXTREMES: &str = "0 -1 1 17 0.5 0.01 1e-300 64 4096 8192 1000000 1048575 -1048576 100000000 -100000000 \
    2147483647 4294967295 -2147483648 9223372036854775807 99999999999999999999 1e308 ";

pub fn damage(text: &str, rng: &mut Rng) -> String {
    let at = text.floor_char_boundary(rng.usize(..text.len().max(1)));
    let (before, after) = text.split_at(at);
    let skip = after.floor_char_boundary(rng.usize(..40));
    match (rng.u8(..8), after.find(|letter: char| letter.is_ascii_digit())) {
        (0, _) => format!("{before}{}", &after[skip..]),
        (1, _) => format!("{before}{}{after}", &after[..skip]),
        (_, Some(digit)) => {
            let rest = after[digit..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            format!("{before}{}{}{rest}", &after[..digit], rng.choice(EXTREMES.split(' ').collect::<Vec<_>>()).unwrap())
        }
        _ => before.into(),
    }
}
