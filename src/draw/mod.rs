//! Tiles and overlays as plain shapes, for both the canvas and PNG output.
