#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    snagless_fuzz::readers::rule(text);
});
