/// What the left mouse button does on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Select,
    Wand,
    SameTile,
    Move,
    Place,
    Polygon,
    Outline,
    Jump,
    Route,
    Ruler,
    Identify,
}

impl Tool {
    /// Whether it paints with the stamp.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    pub fn selects_cells(self) -> bool {
        matches!(self, Self::Select | Self::Wand | Self::SameTile)
    }

    /// Whether it needs a layer of cells.
    pub fn uses_cells(self) -> bool {
        self.paints() || self.selects_cells() || self == Self::Eraser
    }

    /// How to use it, in one line.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint. Shift+click draws a line. Right-drag picks a stamp.",
            Self::Eraser => "Drag to erase. Shift+click erases a line. Right-drag erases a rectangle.",
            Self::Line => "Drag a line. Shift keeps it level, upright or diagonal. With a slope it draws a ramp.",
            Self::Rectangle => "Drag a rectangle. Shift makes it square. Alt leaves it hollow.",
            Self::Ellipse => "Drag an ellipse. Shift makes it round. Alt leaves it hollow.",
            Self::Fill => "Click to fill joined cells that hold the same.",
            Self::Select => "Drag to select cells. Shift adds, Ctrl subtracts. Drag the selection to move it.",
            Self::Wand => "Click to select joined cells that hold the same. Shift adds, Ctrl subtracts.",
            Self::SameTile => "Click to select every cell that holds the same. Shift adds, Ctrl subtracts.",
            Self::Move => "Drag a sprite, entity or shape. Corners resize and the arrow aims. Ctrl ignores the grid.",
            Self::Place => "Click to place what is chosen in the palette. Drag to aim an emitter or size an entity.",
            Self::Polygon => "Click each corner of a solid shape, then click the first or last again.",
            Self::Outline => "Click a tile or shape, then drag its corners. Drag a side to add one.",
            Self::Jump => "Point at a ledge to see where the player can land from it.",
            Self::Route => "Click a ledge, and a ghost plays the way there. Any key that steers takes over.",
            Self::Ruler => "Drag to measure in tiles and pixels.",
            Self::Identify => "Click a tile, value or shape, then say under Solid what it and its like collide as.",
        }
    }
}
