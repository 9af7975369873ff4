//! The referee: a trace in, faults out.
