//! The whole-level check.

mod field_reports;
mod search;
