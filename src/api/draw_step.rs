//! The steps in which a host with a vector renderer of its own draws a frame.

/// One step of a walk over a frame's draw list. Lengths are in a path's own coordinates, unless they are said to be pixels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawStep<'a> {
    /// Which of the other fields count.
    pub kind: StepKind,
    /// Straight red, green, blue and alpha, which multiply those of the path's paint or of the layer.
    pub color: [f32; 4],
    /// Multiplies the alpha again. In a layer that replaces, it is also how much beneath it is replaced.
    pub opacity: f32,
    /// Of a path: `M`, `L`, `Q` and `C`, as in SVG. Each contour closes by itself, unless it is a line.
    pub verbs: &'a str,
    /// Those that the verbs take.
    pub points: &'a [[f32; 2]],
    /// From a path to the output, in the order of SVG's `matrix()`.
    pub matrix: [f32; 6],
    /// How far a path reaches past its contours: stroke it twice as wide, with round joins and ends.
    pub grow: f32,
    /// What a path is painted with.
    pub paint: PaintKind,
    /// From the paint's own coordinates to the path's.
    pub paint_matrix: [f32; 6],
    /// Of a gradient: each stop's place from 0 to 1, and its straight red, green, blue and alpha.
    pub stops: &'a [[f32; 5]],
    /// RGBA with straight alpha, row by row from the top. It stays at one address for as long as its scene lives.
    pub image: &'a [u8],
    /// The image's width and height.
    pub image_size: [u32; 2],
    /// Of a layer: the standard deviation of its Gaussian blur, in pixels.
    pub blur: f32,
    /// Multiplies the alpha that the blur leaves, up to 1.
    pub gain: f32,
}

// The header numbers the kinds of steps and of paints in the order that they have here, so new ones go last.

/// The kinds of [`DrawStep`]. A host that has only source-over may open every layer alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// Fills a path by the non-zero rule, together with its stroke if it grows.
    Fill,
    /// Only strokes a path.
    Line,
    /// Opens a transparent layer, whose content meets by source-over. Its step also says how it is laid down.
    Layer,
    /// The same, where each part replaces as much alpha beneath it as its opacity. So a fading fill hides its outline.
    ReplacingLayer,
    /// The same, where each part adds its alpha to that beneath it.
    AddingLayer,
    /// What follows, until the layer closes, is its mask: after its blur, only as much of it shows as that covers.
    Mask,
    /// Closes the last layer that is open, and lays it down.
    Close,
}

/// What a path is painted with. Past the ends of a gradient or an image, its last colours go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaintKind {
    /// White, so the step's colour alone.
    Solid,
    /// A gradient along x, from 0 to 1.
    Linear,
    /// A gradient from the origin to the unit circle.
    Radial,
    /// An image that fills the unit square.
    Image,
    /// The same, sampled by nearest neighbour.
    CrispImage,
}
