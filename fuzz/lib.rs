//! What the targets share with the test suite, which replays every case that they have found.

#[path = "../tests/suite/damage/edits.rs"]
mod edits;
#[path = "../tests/suite/damage/readers.rs"]
pub mod readers;

/// Half the time libFuzzer's own mutations, and otherwise the suite's.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut dice = fastrand::Rng::with_seed(seed.into());
    let damaged = str::from_utf8(&data[..size]).ok().filter(|_| dice.bool()).map(|text| edits::damage(text, &mut dice));
    let Some(damaged) = damaged.filter(|text| text.len() <= max_size) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    data[..damaged.len()].copy_from_slice(damaged.as_bytes());
    damaged.len()
}
