#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    snagless_fuzz::readers::scenario(text);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    snagless_fuzz::mutate(data, size, max_size, seed)
});
