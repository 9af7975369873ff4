//! Reading and writing levels: our RON, Tiled, LDtk and CSV.
