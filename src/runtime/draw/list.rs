//! The draw list: shapes with a matrix and a brush, in groups, from the bottom up.

use super::{Band, Form, Shading, Shape, Shapes};
use crate::runtime::{Bounds, Color, Matrix, VideoFrame};

#[derive(Debug, Default)]
pub(crate) struct DrawList {
    shapes: Shapes,
    /// Each group is followed by all that is in it, so that a frame allocates nothing.
    nodes: Vec<ListNode>,
    shadings: Vec<Shading>,
}

#[derive(Debug)]
enum ListNode {
    Draw(Draw),
    Group {
        group: Group,
        /// How many nodes follow it: its content, and then its mask.
        content_count: usize,
        mask_count: Option<usize>,
    },
}

/// One shape in one brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Draw {
    pub key: DrawKey,
    pub shape: Shape,
    pub form: Form,
    /// How far its paths grow outwards, with round joins.
    pub grow: f32,
    /// From the shape's coordinates to those of its group.
    pub matrix: Matrix,
    pub brush: Brush,
    pub opacity: f32,
    /// Whether it lies under a translucent fill of its own glyph, which is meant to replace it. A back end that cannot
    /// replace should then leave out what lies inside the shape.
    pub shows_through: bool,
    /// Whether its image, or that of its fill, is scaled by nearest neighbour.
    pub is_crisp: bool,
    /// Which of the list's shadings stands in for the colour of its brush. The brush's alpha still counts.
    pub shading: Option<u32>,
}

/// Entries that are drawn together into a transparent layer. That is then blurred, masked and laid down as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Group {
    /// None for a group that holds many glyphs.
    pub key: Option<DrawKey>,
    /// From its own coordinates to those of the group around it.
    pub matrix: Matrix,
    pub opacity: f32,
    /// The standard deviation of a Gaussian blur in its own coordinates, so the blur turns and grows with it.
    pub blur: f32,
    /// Whether the blur and its content are likely to be the same in the next frame, so that the picture is worth keeping.
    pub is_blur_steady: bool,
    /// Multiplies the alpha that the blur leaves, up to 1.
    pub gain: f32,
    /// Multiplies its opacity, pixel by pixel, by how much of the band lies there. It is in its own coordinates.
    pub band: Option<Band>,
    /// Paints the shape of all that is in it, in place of their own colours.
    pub brush: Option<Brush>,
    /// How the entries in it meet each other.
    pub overlap: Overlap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    /// One colour. Of an image, only the shape is drawn.
    Solid(Color),
    /// An image's own colours, multiplied by this one.
    Multiply(Color),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overlap {
    /// Source-over.
    Over,
    /// An entry replaces as much alpha beneath it as its opacity, where source-over would add to it. So overlapping
    /// shapes stay even, and a fading fill hides its own outline. With premultiplied colours:
    /// `layer = coverage * source + layer * (1 - coverage * min(1, opacity / layer alpha))`.
    Replace,
    /// A group adds its alpha to that beneath it, as far as there is room. So the blurs of shapes that meet show no seam.
    Add,
}

/// The passes over a text's glyphs, in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pass {
    PlateOutline,
    Plate,
    Shadow,
    Glow,
    Side,
    Outline,
    Fill,
    Sweep,
}

/// Names one glyph or bar in one pass, for a back end that follows things from frame to frame.
///
/// Keys rise through one item's entries. Entries with one key are neighbours and share a matrix and an opacity, and every frame
/// that has them has as many, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawKey {
    pub pass: Pass,
    /// Where a pass has several layers, this rises from the bottom one up.
    pub layer: u8,
    /// Which of its glyph's bars it is; none for the glyph itself.
    pub bar: Option<u8>,
    /// Glyphs are drawn in logical order, and bars from left to right.
    pub position: u32,
    pub glyph: u32,
    /// Its letters' figure, else 0. A glyph that counts, is scrambled or changes weight shows several in turn.
    pub figure: u32,
}

/// The entries of a list, or of one group in it.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    nodes: &'a [ListNode],
    mask: Option<&'a [ListNode]>,
}

/// A group that is being filled.
#[must_use]
pub(crate) struct OpenGroup {
    place: usize,
    /// Where its mask starts.
    mask_place: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum DrawEntry<'a> {
    Draw(&'a Draw),
    Group(&'a Group, Entries<'a>),
}

impl Pass {
    #[cfg(feature = "export")]
    pub fn is_plate(self) -> bool {
        matches!(self, Self::PlateOutline | Self::Plate)
    }
}

impl Draw {
    /// A filled shape in one colour.
    #[inline(always)]
    pub fn solid(key: DrawKey, shape: Shape, matrix: Matrix, color: Color) -> Self {
        Self {
            key,
            shape,
            form: Form::Filled,
            grow: 0.0,
            matrix,
            brush: Brush::Solid(color),
            opacity: 1.0,
            shows_through: false,
            is_crisp: false,
            shading: None,
        }
    }

    /// In its shape's coordinates. None if it draws nothing.
    #[inline(always)]
    pub fn bounds(&self, shapes: &Shapes) -> Option<Bounds> {
        Some(shapes.bounds_in_form(self.shape, self.form)?.grown(self.grow))
    }
}

impl DrawKey {
    /// Of a glyph itself.
    pub fn of_glyph(pass: Pass, glyph: u32) -> Self {
        Self {
            pass,
            layer: 0,
            bar: None,
            position: glyph,
            glyph,
            figure: 0,
        }
    }
}

impl Brush {
    pub fn color(self) -> Color {
        match self {
            Self::Solid(color) | Self::Multiply(color) => color,
        }
    }

    /// The same kind of brush, in opaque white.
    pub fn in_white(self) -> Self {
        match self {
            Self::Solid(_) => Self::Solid(Color::WHITE),
            Self::Multiply(_) => Self::Multiply(Color::WHITE),
        }
    }

    /// With its alpha multiplied by `share`.
    #[inline(always)]
    pub fn faded(mut self, share: f32) -> Self {
        let (Self::Solid(color) | Self::Multiply(color)) = &mut self;
        color.alpha *= share;
        self
    }
}

impl Group {
    /// A group that changes nothing.
    pub const PLAIN: Self = Self {
        key: None,
        matrix: Matrix::IDENTITY,
        opacity: 1.0,
        blur: 0.0,
        is_blur_steady: false,
        gain: 1.0,
        band: None,
        brush: None,
        overlap: Overlap::Over,
    };

    /// Whether drawing what is in it straight onto a source-over picture gives the same, if it has no mask.
    pub fn needs_no_layer(&self) -> bool {
        let is_only_placed = Self {
            key: self.key,
            matrix: self.matrix,
            ..Self::PLAIN
        };
        *self == is_only_placed
    }
}

impl DrawList {
    pub fn new(shapes: Shapes) -> Self {
        Self {
            shapes,
            nodes: Vec::new(),
            shadings: Vec::new(),
        }
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    pub fn shapes_mut(&mut self) -> &mut Shapes {
        &mut self.shapes
    }

    pub fn shading(&self, index: u32) -> &Shading {
        &self.shadings[index as usize]
    }

    /// Gives the index by which a draw names it.
    pub fn add_shading(&mut self, shading: Shading) -> u32 {
        self.shadings.push(shading);
        self.shadings.len() as u32 - 1
    }

    /// They meet each other, and whatever the output holds, by [`Overlap::Over`].
    pub fn entries(&self) -> Entries<'_> {
        Entries::of(&self.nodes)
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.shadings.clear();
        self.shapes.forget_made();
    }

    #[inline(always)]
    pub fn push(&mut self, draw: Draw) {
        self.nodes.push(ListNode::Draw(draw));
    }

    /// Groups and all that is in them count too.
    pub fn entry_count(&self) -> usize {
        self.nodes.len()
    }

    /// Puts a video's picture in place of the image in each entry from the one at `first` on.
    pub(super) fn show_video(&mut self, first: usize, video: &VideoFrame) {
        let picture = self.shapes.add_video(video.image.clone());
        for node in &mut self.nodes[first..] {
            if let ListNode::Draw(draw) = node
                && let Shape::Piece { figure, .. } = draw.shape
            {
                draw.shape = Shape::Video {
                    figure,
                    picture,
                    serial: video.serial,
                };
            }
        }
    }

    /// Adds a group that holds whatever `fill` adds.
    pub fn push_group(&mut self, group: Group, fill: impl FnOnce(&mut Self)) {
        let open = self.open_group();
        fill(self);
        self.close_group(open, group);
    }

    /// Starts a group that holds all that is added until it is closed.
    pub fn open_group(&mut self) -> OpenGroup {
        self.nodes.push(ListNode::Group {
            group: Group::PLAIN,
            content_count: 0,
            mask_count: None,
        });
        OpenGroup {
            place: self.nodes.len() - 1,
            mask_place: None,
        }
    }

    /// What has been added to a group so far.
    pub fn entries_of(&self, open: &OpenGroup) -> Entries<'_> {
        Entries::of(&self.nodes[open.place + 1..])
    }

    /// Makes all that is added from now on the group's mask.
    pub fn start_mask(&self, open: &mut OpenGroup) {
        open.mask_place = Some(self.nodes.len());
    }

    pub fn close_group(&mut self, open: OpenGroup, group: Group) {
        let end = self.nodes.len();
        self.nodes[open.place] = ListNode::Group {
            group,
            content_count: open.mask_place.unwrap_or(end) - open.place - 1,
            mask_count: open.mask_place.map(|place| end - place),
        };
    }
}

impl<'a> Entries<'a> {
    fn of(nodes: &'a [ListNode]) -> Self {
        Self { nodes, mask: None }
    }

    /// The mask of their group: only as much of the group shows as these entries cover. They are in the group's own
    /// coordinates, and meet by [`Overlap::Over`].
    pub fn mask(self) -> Option<Self> {
        self.mask.map(Self::of)
    }

    pub fn is_empty(self) -> bool {
        self.nodes.is_empty()
    }

    /// Bounds that hold all of them. None if they draw nothing.
    pub fn bounds(self, shapes: &Shapes) -> Option<Bounds> {
        let bounds_of = |entry| match entry {
            DrawEntry::Draw(draw) => Some(draw.bounds(shapes)?.mapped(draw.matrix)),
            DrawEntry::Group(group, inside) => Some(
                inside
                    .bounds(shapes)?
                    .grown(blur_reach(group.blur))
                    .mapped(group.matrix),
            ),
        };
        self.filter_map(bounds_of).reduce(Bounds::union)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = DrawEntry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<DrawEntry<'a>> {
        match self.nodes.split_off_first()? {
            ListNode::Draw(draw) => Some(DrawEntry::Draw(draw)),
            ListNode::Group {
                group,
                content_count,
                mask_count,
            } => {
                let nodes = self.nodes.split_off(..*content_count)?;
                let mask = mask_count.and_then(|count| self.nodes.split_off(..count));
                Some(DrawEntry::Group(group, Entries { nodes, mask }))
            }
        }
    }
}

/// How far a blur of this deviation spreads, to within a 700th of its ink.
pub(crate) fn blur_reach(deviation: f32) -> f32 {
    3.0 * deviation
}
