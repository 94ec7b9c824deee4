//! Tells sprites apart by what they show, whichever artwork that comes from.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};

use super::part::SpritePart;
use crate::runtime::draw::{
    Band, Brush, Draw, DrawEntry, DrawList, Entries, Form, Group, Shading, ShadingSource, Shape,
};
use crate::runtime::{Artwork, ColoredPath, FillKind, Image, Path, Piece, PieceKind, Point};

/// What has no strokes to measure is taken to have them at this share of its shorter side.
const USUAL_THICKNESS: f32 = 1.0 / 10.0;

/// What a sprite shows.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub hash: u64,
    /// About how wide its thinnest shape's strokes are, in its own coordinates.
    pub thickness: f32,
}

/// The identities of one artwork's figures and fills. Each is worked out when it is first drawn.
pub(super) struct KnownArtwork {
    figures: Vec<Option<Identity>>,
    fills: Vec<Option<u64>>,
}

struct Identifier<'a> {
    list: &'a DrawList,
    known: &'a mut KnownArtwork,
    hasher: FoldHasher<'static>,
    is_hollow: bool,
    thickness: f32,
}

fn new_hasher() -> FoldHasher<'static> {
    FixedState::default().build_hasher()
}

#[inline(always)]
fn add_numbers(hasher: &mut impl Hasher, numbers: &[f32]) {
    for number in numbers {
        hasher.write_u32(number.to_bits());
    }
}

impl KnownArtwork {
    pub fn new(artwork: &Artwork) -> Self {
        Self {
            figures: vec![None; artwork.figures.len()],
            fills: vec![None; artwork.fills.len()],
        }
    }

    /// `part` is of `list`, which is of this artwork.
    pub fn identify(&mut self, list: &DrawList, part: &SpritePart<'_>) -> Identity {
        let mut identifier = Identifier {
            list,
            known: self,
            hasher: new_hasher(),
            is_hollow: part.is_hollow,
            thickness: f32::INFINITY,
        };
        identifier.hasher.write_u8(part.is_hollow.into());
        match part.entry() {
            DrawEntry::Draw(draw) => {
                add_numbers(&mut identifier.hasher, &[draw.matrix.kx, draw.matrix.ky]);
                identifier.add_shape(draw);
            }
            DrawEntry::Group(group, inside) => identifier.add_group(group, inside),
        }
        Identity {
            hash: identifier.hasher.finish(),
            thickness: identifier.thickness,
        }
    }
}

impl Identifier<'_> {
    fn add_entries(&mut self, entries: Entries<'_>) {
        for entry in entries {
            match entry {
                DrawEntry::Draw(draw) => {
                    add_numbers(&mut self.hasher, &draw.matrix.to_array());
                    add_numbers(&mut self.hasher, &draw.brush.color().to_array());
                    add_numbers(&mut self.hasher, &[draw.opacity]);
                    self.add_shape(draw);
                }
                DrawEntry::Group(group, inside) => self.add_group(group, inside),
            }
        }
        // Marks the end, so that what follows a group is not taken for a part of it.
        self.hasher.write_u8(u8::MAX);
    }

    fn add_group(&mut self, group: &Group, inside: Entries<'_>) {
        add_numbers(&mut self.hasher, &group.matrix.to_array());
        add_numbers(&mut self.hasher, &[group.opacity, group.blur, group.gain]);
        self.hasher.write_u8(group.overlap as u8);
        if let Some(band) = group.band {
            self.add_band(band);
        }
        if let Some(brush) = group.brush {
            self.hasher.write_u8(matches!(brush, Brush::Solid(_)).into());
            add_numbers(&mut self.hasher, &brush.color().to_array());
        }
        self.add_entries(inside);
        if let Some(mask) = inside.mask() {
            self.add_entries(mask);
        }
    }

    fn add_band(&mut self, band: Band) {
        add_numbers(
            &mut self.hasher,
            &[band.axis.x, band.axis.y, band.from, band.to, band.softness],
        );
    }

    /// All of a draw but its place and its colour.
    fn add_shape(&mut self, draw: &Draw) {
        let shapes = self.list.shapes();
        let own_thickness = match draw.shape {
            Shape::Letters { figure } => self.add_figure(figure, None),
            Shape::Piece { figure, piece } => self.add_figure(figure, Some(piece)),
            Shape::Video { figure, serial, .. } => self.add_figure(figure, Some(serial)),
            Shape::Rect(rect) => {
                add_numbers(&mut self.hasher, &rect.to_array());
                rect.width.min(rect.height)
            }
            Shape::Made { hash, .. } => {
                hash.hash(&mut self.hasher);
                let bounds = shapes.bounds(draw.shape).unwrap_or_default();
                bounds.width().min(bounds.height()) * USUAL_THICKNESS
            }
        };
        let form = match draw.form {
            Form::Filled => [0.0; 3],
            Form::Line(share) => [1.0, share, 0.0],
            Form::Swept(offset) => [2.0, offset.x, offset.y],
            Form::Rounded(radius) => [3.0, radius, 0.0],
        };
        add_numbers(&mut self.hasher, &form);
        add_numbers(&mut self.hasher, &[draw.grow]);
        self.hasher.write_u8(draw.is_crisp.into());
        self.hasher.write_u8(matches!(draw.brush, Brush::Solid(_)).into());
        if let Some(shading) = draw.shading {
            self.add_shading(self.list.shading(shading));
        }
        let thickness = match draw.form {
            Form::Line(_) => 2.0 * draw.grow,
            _ if self.is_hollow => draw.grow,
            _ => own_thickness + 2.0 * draw.grow,
        };
        self.thickness = self.thickness.min(thickness);
    }

    /// Gives its thickness.
    fn add_figure(&mut self, figure: u32, piece: Option<u32>) -> f32 {
        let shapes = self.list.shapes();
        let identity = *self.known.figures[figure as usize].get_or_insert_with(|| {
            let artwork = shapes.artwork();
            identify_figure(artwork, &artwork.figures[figure as usize])
        });
        self.hasher.write_u64(identity.hash);
        self.hasher.write_u32(piece.unwrap_or(u32::MAX));
        identity.thickness
    }

    fn add_shading(&mut self, shading: &Shading) {
        match shading.source {
            ShadingSource::Color(color) => add_numbers(&mut self.hasher, &color.to_array()),
            ShadingSource::Fill(fill) => {
                let artwork = self.list.shapes().artwork();
                let known = &mut self.known.fills[fill.index as usize];
                let hash = *known.get_or_insert_with(|| hash_of_fill(artwork, fill.index));
                self.hasher.write_u64(hash);
                add_numbers(&mut self.hasher, &fill.matrix.to_array());
            }
        }
        add_numbers(&mut self.hasher, &shading.tint.to_array());
        if let Some(sweep) = shading.sweep {
            self.add_band(sweep.band);
            add_numbers(&mut self.hasher, &sweep.color.to_array());
        }
    }
}

fn identify_figure(artwork: &Artwork, pieces: &[Piece]) -> Identity {
    let mut hasher = new_hasher();
    let mut thickness: f32 = 0.0;
    for piece in pieces {
        add_numbers(&mut hasher, &piece.matrix().to_array());
        std::mem::discriminant(&piece.kind).hash(&mut hasher);
        let scale = piece.scale.x.abs().min(piece.scale.y.abs());
        let own_thickness = match piece.kind {
            PieceKind::Letter(path) | PieceKind::Layer(ColoredPath { path, .. }) => {
                let path = &artwork.paths[path as usize];
                path.verbs.hash(&mut hasher);
                hasher.write(bytemuck::cast_slice(&path.points));
                thickness_of(path)
            }
            PieceKind::Image(image) => {
                let image = &artwork.images[image as usize];
                add_image(&mut hasher, image);
                image.width.min(image.height) as f32 * USUAL_THICKNESS
            }
        };
        thickness = thickness.max(own_thickness * scale);
    }
    Identity {
        hash: hasher.finish(),
        thickness,
    }
}

fn add_image(hasher: &mut impl Hasher, image: &Image) {
    hasher.write_u32(image.width);
    hasher.write(&image.rgba);
}

fn hash_of_fill(artwork: &Artwork, index: u32) -> u64 {
    let fill = &artwork.fills[index as usize];
    let mut hasher = new_hasher();
    std::mem::discriminant(&fill.kind).hash(&mut hasher);
    if let FillKind::Image(image) = fill.kind {
        add_image(&mut hasher, &artwork.images[image as usize]);
    }
    for stop in &fill.stops {
        add_numbers(&mut hasher, &[stop.place]);
        add_numbers(&mut hasher, &stop.color.to_array());
    }
    hasher.finish()
}

/// Twice the area over the perimeter, which for a long stroke is its width. Curves count as their control points do.
fn thickness_of(path: &Path) -> f32 {
    let mut double_area = 0.0;
    let mut perimeter = 0.0;
    let mut start = Point::ZERO;
    let mut last = Point::ZERO;
    for segment in path.segments(|point| point) {
        let (verb, points) = segment.verb_and_points();
        for point in points {
            if verb == 0 {
                start = point;
            } else {
                // From the contour's start, the side that closes it adds no area.
                double_area += (last - start).cross(point - start);
                perimeter += (point - last).length();
            }
            last = point;
        }
    }
    if perimeter > 0.0 {
        f32::abs(double_area) / perimeter
    } else {
        0.0
    }
}
