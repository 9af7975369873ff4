//! Tests of physics.
