//! Walks a frame's draw list for a host, in fewer kinds of step than the list has.
//!
//! Matrices are handed down to the paths. A wipe and a solid brush become masks, and an image a rectangle.

use super::draw_step::{DrawStep, PaintKind, StepKind};
use crate::runtime::draw::{
    Band, Brush, Draw, DrawEntry, DrawList, DrawListBuilder, Entries, Group, Overlap, Purpose, Shading, ShadingSource,
    View, blur_reach,
};
use crate::runtime::{Bounds, Color, FillKind, Frame, Image, Matrix, Player, Point, Problem, Segment};

/// Gives a frame as paths and layers, for a host that has a vector renderer. Keep one from frame to frame.
#[derive(Default)]
pub struct Walker {
    frame: Frame,
    builder: DrawListBuilder,
}

struct Walk<'a> {
    list: &'a DrawList,
    visit: &'a mut dyn FnMut(&DrawStep<'_>),
}

/// A path as a step gives it.
#[derive(Default)]
struct StepPath {
    verbs: String,
    points: Vec<[f32; 2]>,
}

const UNIT_SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

fn plain_step(kind: StepKind) -> DrawStep<'static> {
    DrawStep {
        kind,
        color: [1.0; 4],
        opacity: 1.0,
        verbs: "",
        points: &[],
        matrix: Matrix::IDENTITY.to_array(),
        grow: 0.0,
        paint: PaintKind::Solid,
        paint_matrix: Matrix::IDENTITY.to_array(),
        stops: &[],
        image: &[],
        image_size: [0; 2],
        blur: 0.0,
        gain: 1.0,
    }
}

fn corners_of(bounds: Bounds) -> [[f32; 2]; 4] {
    UNIT_SQUARE.map(|[x, y]| [bounds.left + x * bounds.width(), bounds.top + y * bounds.height()])
}

fn with_image<'a>(step: DrawStep<'a>, image: &'a Image, is_crisp: bool) -> DrawStep<'a> {
    DrawStep {
        paint: if is_crisp {
            PaintKind::CrispImage
        } else {
            PaintKind::Image
        },
        image: &image.rgba,
        image_size: [image.width, image.height],
        ..step
    }
}

/// A step that fills some bounds.
fn rectangle(bounds: Bounds, matrix: Matrix) -> DrawStep<'static> {
    let rect = bounds.to_rect();
    DrawStep {
        verbs: "MLLL",
        points: &UNIT_SQUARE,
        matrix: matrix.after(Matrix::placing(rect.origin(), rect.size())).to_array(),
        ..plain_step(StepKind::Fill)
    }
}

impl Walker {
    /// Gives `visit` all that a player shows now, from the bottom up, but for its background. A point of its canvas goes to
    /// `origin + point * scale`. It fails for a scene that holds motion only.
    pub fn walk(
        &mut self,
        player: &Player,
        origin: [f32; 2],
        scale: f32,
        mut visit: impl FnMut(&DrawStep<'_>),
    ) -> Result<(), Problem> {
        let scene = player.baked().drawable()?;
        let view = View::placed(origin, scale)?;
        player.frame(&mut self.frame);
        let list = self.builder.build(scene, &self.frame, view, Purpose::Placing);
        Walk {
            list,
            visit: &mut visit,
        }
        .entries(list.entries(), Matrix::IDENTITY);
        Ok(())
    }
}

impl Walk<'_> {
    fn step(&mut self, kind: StepKind) {
        (self.visit)(&plain_step(kind));
    }

    fn entries(&mut self, entries: Entries<'_>, outer: Matrix) {
        for entry in entries {
            match entry {
                DrawEntry::Draw(draw) => self.draw(draw, outer.after(draw.matrix)),
                DrawEntry::Group(group, inside) => self.group(group, inside, outer.after(group.matrix)),
            }
        }
    }

    fn group(&mut self, group: &Group, inside: Entries<'_>, matrix: Matrix) {
        let Some(bounds) = inside.bounds(self.list.shapes()) else {
            return;
        };
        let bounds = bounds.grown(blur_reach(group.blur)).mapped(matrix).grown(1.0);
        let laid_down = DrawStep {
            color: group.brush.map_or(Color::WHITE, Brush::color).to_array(),
            opacity: group.opacity,
            ..plain_step(StepKind::Layer)
        };
        let content = DrawStep {
            kind: match group.overlap {
                Overlap::Over => StepKind::Layer,
                Overlap::Replace => StepKind::ReplacingLayer,
                Overlap::Add => StepKind::AddingLayer,
            },
            blur: group.blur * matrix.stretch(),
            gain: group.gain,
            ..laid_down
        };
        // A layer has one mask and no brush, so each of those that it cannot hold is a layer around it.
        let band = group.band.and_then(|band| band.mapped(matrix));
        let needs_white = matches!(group.brush, Some(Brush::Solid(_))) && !self.is_white(inside);
        let around = usize::from(band.is_some()) + usize::from(needs_white);
        let step_at = |depth: usize, step: DrawStep<'static>| match depth {
            0 => step,
            _ => DrawStep {
                color: [1.0; 4],
                opacity: 1.0,
                ..step
            },
        };
        for depth in 0..around {
            (self.visit)(&step_at(depth, laid_down));
        }
        if needs_white {
            (self.visit)(&rectangle(bounds, Matrix::IDENTITY));
            self.step(StepKind::Mask);
        }
        (self.visit)(&step_at(around, content));
        self.entries(inside, matrix);
        if let Some(mask) = inside.mask() {
            self.step(StepKind::Mask);
            self.entries(mask, matrix);
        }
        self.step(StepKind::Close);
        if needs_white {
            self.step(StepKind::Close);
        }
        if let Some(band) = band {
            self.step(StepKind::Mask);
            self.band(band, bounds, Color::WHITE);
            self.step(StepKind::Close);
        }
    }

    fn is_white(&self, mut entries: Entries<'_>) -> bool {
        let is_white = |brush: Brush| matches!(brush, Brush::Solid(color) if color.to_array()[..3] == [1.0; 3]);
        entries.all(|entry| match entry {
            DrawEntry::Draw(draw) => {
                is_white(draw.brush) && draw.shading.is_none() && self.list.shapes().image(draw.shape).is_none()
            }
            DrawEntry::Group(group, inside) => group.brush.map_or_else(|| self.is_white(inside), is_white),
        })
    }

    /// Paints as much of `bounds` as a band shows. Both are in pixels.
    fn band(&mut self, band: Band, bounds: Bounds, color: Color) {
        let band = band.smoothed();
        let along = |point: Point| band.axis.x * point.x + band.axis.y * point.y;
        let reach = Point::new(bounds.width(), bounds.height()).length() * band.axis.length();
        let first = along(bounds.centre()) - reach / 2.0;
        let step = band.axis * (1.0 / along(band.axis));
        let edge = band.softness / 2.0;
        let mut places = [band.from - edge, band.from + edge, band.to - edge, band.to + edge];
        places.sort_by(f32::total_cmp);
        let stops = places.map(|place| {
            let share = ((place - first) / reach).clamp(0.0, 1.0);
            [share, 1.0, 1.0, 1.0, band.share_at(step * (first + share * reach))]
        });
        let from_gradient = Matrix::along(step * first, step * reach);
        (self.visit)(&DrawStep {
            color: color.to_array(),
            verbs: "MLLL",
            points: &corners_of(bounds),
            paint: PaintKind::Linear,
            paint_matrix: from_gradient.to_array(),
            stops: &stops,
            ..plain_step(StepKind::Fill)
        });
    }

    fn draw(&mut self, draw: &Draw, matrix: Matrix) {
        let shapes = self.list.shapes();
        if let Some(placed) = shapes.image(draw.shape) {
            let whole = rectangle(placed.image.bounds(), matrix.after(placed.matrix));
            self.image(draw, with_image(whole, placed.image, draw.is_crisp), whole);
            return;
        }
        let path = StepPath::of(shapes.paths(draw.shape, draw.form).iter().flatten());
        if path.points.is_empty() {
            return;
        }
        let step = DrawStep {
            color: draw.brush.color().to_array(),
            opacity: draw.opacity,
            verbs: &path.verbs,
            points: &path.points,
            matrix: matrix.to_array(),
            grow: draw.grow,
            ..plain_step(if draw.form.is_line() {
                StepKind::Line
            } else {
                StepKind::Fill
            })
        };
        match draw.shading {
            Some(index) => self.shaded(draw, self.list.shading(index), step, matrix),
            None => (self.visit)(&step),
        }
    }

    /// `whole` is the image's rectangle in white.
    fn image(&mut self, draw: &Draw, image: DrawStep<'_>, whole: DrawStep<'_>) {
        let colored = |step| DrawStep {
            color: draw.brush.color().to_array(),
            opacity: draw.opacity,
            ..step
        };
        if let Brush::Multiply(_) = draw.brush {
            (self.visit)(&colored(image));
            return;
        }
        (self.visit)(&colored(plain_step(StepKind::Layer)));
        (self.visit)(&whole);
        self.step(StepKind::Mask);
        (self.visit)(&image);
        self.step(StepKind::Close);
    }

    /// A sweep, and the tint of an image, are painted over it in a layer that the path masks.
    fn shaded(&mut self, draw: &Draw, shading: &Shading, step: DrawStep<'_>, matrix: Matrix) {
        let artwork = self.list.shapes().artwork();
        let is_image = match shading.source {
            ShadingSource::Fill(fill) => matches!(artwork.fills[fill.index as usize].kind, FillKind::Image(_)),
            ShadingSource::Color(_) => false,
        };
        let tints_image = is_image && shading.tint.alpha > 0.0;
        if shading.sweep.is_none() && !tints_image {
            self.source(draw, shading, step);
            return;
        }
        let Some(bounds) = draw.bounds(self.list.shapes()) else {
            return;
        };
        let bounds = bounds.grown(1.0 / matrix.stretch());
        let corners = corners_of(bounds);
        let around = DrawStep {
            verbs: "MLLL",
            points: &corners,
            matrix: step.matrix,
            ..plain_step(StepKind::Fill)
        };
        (self.visit)(&DrawStep {
            color: step.color,
            opacity: step.opacity,
            ..plain_step(StepKind::Layer)
        });
        self.source(draw, shading, around);
        if tints_image {
            let color = shading.tint.to_array();
            (self.visit)(&DrawStep { color, ..around });
        }
        if let Some(sweep) = shading.sweep
            && let Some(band) = sweep.band.mapped(matrix)
        {
            self.band(band, bounds.mapped(matrix), sweep.color);
        }
        self.step(StepKind::Mask);
        (self.visit)(&DrawStep {
            color: [1.0; 4],
            opacity: 1.0,
            ..step
        });
        self.step(StepKind::Close);
    }

    /// Gives `step` in a shading's colour, gradient or image. All but an image take its tint.
    fn source(&mut self, draw: &Draw, shading: &Shading, step: DrawStep<'_>) {
        let placed = match shading.source {
            ShadingSource::Color(color) => {
                let color = color.tinted(shading.tint).multiplied(step.color.into(), 1.0).to_array();
                return (self.visit)(&DrawStep { color, ..step });
            }
            ShadingSource::Fill(placed) => placed,
        };
        let artwork = self.list.shapes().artwork();
        let fill = &artwork.fills[placed.index as usize];
        let mut stops = Vec::with_capacity(fill.stops.len());
        for stop in &fill.stops {
            let [red, green, blue, alpha] = stop.color.tinted(shading.tint).to_array();
            stops.push([stop.place, red, green, blue, alpha]);
        }
        let filled = DrawStep {
            paint_matrix: placed.matrix.to_array(),
            stops: &stops,
            ..step
        };
        let gradient = |paint: PaintKind| DrawStep { paint, ..filled };
        (self.visit)(&match fill.kind {
            FillKind::Linear(_) => gradient(PaintKind::Linear),
            FillKind::Radial => gradient(PaintKind::Radial),
            FillKind::Image(image) => with_image(filled, &artwork.images[image as usize], draw.is_crisp),
        });
    }
}

impl StepPath {
    fn of<'a>(segments: impl Iterator<Item = &'a Segment>) -> Self {
        let mut path = Self::default();
        for segment in segments {
            let (verb, points) = segment.verb_and_points();
            path.verbs.push(['M', 'L', 'Q', 'C'][usize::from(verb)]);
            path.points.extend(points.map(Point::to_array));
        }
        path
    }
}
