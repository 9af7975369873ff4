#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| _ = snagless_fuzz::rule(text));
