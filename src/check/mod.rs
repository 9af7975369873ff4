//! The whole-level check: probes, findings, causes and fixes.
