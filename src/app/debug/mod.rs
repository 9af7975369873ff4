//! Playing, overlays, the timeline and findings.
