//! Tests of debugger.
