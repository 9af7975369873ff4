//! The solid rule's text. What is read must be shown in a form that reads the same.
//!
//! `cargo fuzz run rule`

#![no_main]

use snagless::level::rule::SolidRule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<SolidRule>() {
        rule.describe();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
