//! LDtk's auto-layers: art that rules draw from a layer of numbers.
