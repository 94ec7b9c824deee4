//! Holds the fast fill to tiny-skia's, shape by shape.

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

use super::coverage::{FillSmall, Fillable, Rasteriser, is_small};
use super::pieces::{Cut, CutPolygon};
use super::polygon::Polygon;
use crate::render::Surface;
use crate::render::blend::Ink;
use crate::render::lanes::{Kernel, dispatch};
use crate::render::paths::{round_stroke, skia_paths, skia_transform};
use crate::render::words::plain::Plain;
use crate::runtime::draw::{Brush, Form, Overlap, Shape, Shapes};
use crate::runtime::{Color, Matrix};
use crate::text::tests::set;

const SIDE: usize = 72;
/// tiny-skia takes four samples down a pixel, so it draws this many times larger and is averaged.
const FINER: usize = 4;

fn letters() -> Vec<Path> {
    let baked = set("@&gQ8R%<b>Wß§</b><i>fk</i>", serde_json::json!({ "size": 30 }));
    let shapes = Shapes::new(baked.artwork.unwrap());
    let figures = 0..shapes.artwork().figures.len() as u32;
    figures
        .flat_map(|figure| skia_paths(&shapes, Shape::Letters { figure }, Form::Filled))
        .collect()
}

/// None if it is too large for that.
fn cut_for(polygon: &Polygon, matrix: Matrix) -> Option<CutPolygon> {
    let cut = Cut::under(matrix, matrix.stretch());
    is_small(polygon.bounds, cut.scale()).then(|| CutPolygon::new(polygon, cut))
}

/// Each pixel's coverage, from 0 to 255.
fn reference(path: &Path, grow: f32, matrix: Matrix) -> Vec<f32> {
    let mut mask = Mask::new((SIDE * FINER) as u32, (SIDE * FINER) as u32).unwrap();
    let transform = skia_transform(matrix).post_scale(FINER as f32, FINER as f32);
    mask.fill_path(path, FillRule::Winding, true, transform);
    if grow > 0.0 {
        let band = round_stroke(path, grow, matrix.stretch() * FINER as f32).unwrap();
        mask.fill_path(&band, FillRule::Winding, true, transform);
    }
    let mut coverage = vec![0.0; SIDE * SIDE];
    for (at, &sample) in mask.data().iter().enumerate() {
        let row = at / (SIDE * FINER) / FINER;
        let column = at % (SIDE * FINER) / FINER;
        coverage[row * SIDE + column] += f32::from(sample) / (FINER * FINER) as f32;
    }
    coverage
}

/// One to three letters on top of each other, some mirrored and some exactly repeated.
fn random_shape(letters: &[Path], random: &mut fastrand::Rng) -> Path {
    let mut builder = PathBuilder::new();
    for _ in 0..random.usize(1..=3) {
        let mirror = if random.usize(..4) == 0 { -1.0 } else { 1.0 };
        let place = Transform::from_row(mirror, 0.0, 0.0, 1.0, random.f32() * 6.0 - 10.0 * mirror, -20.0);
        let letter = letters[random.usize(..letters.len())].clone().transform(place).unwrap();
        for _ in 0..random.usize(1..=2) {
            builder.push_path(&letter);
        }
    }
    builder.finish().unwrap()
}

fn random_matrix(random: &mut fastrand::Rng) -> Matrix {
    let size = if random.usize(..8) == 0 { 40.0 } else { 2.5 };
    let mut part = |reach: f32| (random.f32() * 2.0 - 1.0) * reach;
    Matrix {
        sx: part(size),
        ky: part(size),
        kx: part(size),
        sy: part(size),
        tx: 36.0 + part(30.0),
        ty: 36.0 + part(30.0),
    }
}

#[test]
fn random_glyphs_under_random_matrices_match_tiny_skia() {
    let letters = letters();
    let mut random = fastrand::Rng::with_seed(10);
    let mut rasteriser = Rasteriser::default();
    let mut error = 0.0;
    let mut edge_pixels = 0;
    for case in 0..200 {
        let shape = random_shape(&letters, &mut random);
        let matrix = random_matrix(&mut random);
        let grow = if case % 3 == 0 { 0.5 + random.f32() * 3.0 } else { 0.0 };
        let mut surface = Surface::new(SIDE as u32, SIDE as u32);
        let polygon = Polygon::new(vec![shape.clone()], grow, matrix.stretch());
        let small = cut_for(&polygon, matrix);
        let fillable = small.as_ref().map_or(Fillable::Large(&polygon), Fillable::Small);
        rasteriser.fill(fillable, matrix, Ink::SOLID, &mut surface);
        for (at, (pixel, expected)) in surface.pixels().iter().zip(reference(&shape, grow, matrix)).enumerate() {
            let difference = ((pixel >> 24) as f32 - expected).abs();
            assert!(
                difference < 48.0,
                "case {case}, pixel {at}: {} for {expected}",
                pixel >> 24
            );
            error += difference;
            edge_pixels += usize::from(expected > 0.0 && expected < 255.0);
        }
    }
    assert!(
        edge_pixels > 20_000 && error / (edge_pixels as f32) < 5.0,
        "{error} over {edge_pixels} pixels"
    );
}

#[test]
fn a_shape_over_many_tiles_has_its_exact_area() {
    let diamond = PathBuilder::from_rect(tiny_skia::Rect::from_xywh(-400.0, -400.0, 800.0, 800.0).unwrap());
    let mut surface = Surface::new(1200, 1200);
    let (sin, cos) = 33_f32.to_radians().sin_cos();
    let matrix = Matrix {
        sx: cos,
        ky: sin,
        kx: -sin,
        sy: cos,
        tx: 600.3,
        ty: 600.7,
    };
    Rasteriser::default().fill(
        Fillable::Large(&Polygon::new(vec![diamond], 0.0, 1.0)),
        matrix,
        Ink::SOLID,
        &mut surface,
    );
    let area = surface.pixels().iter().map(|pixel| f64::from(pixel >> 24)).sum::<f64>() / 255.0;
    assert!((area - 640_000.0).abs() < 5.0, "{area}");
}

#[test]
fn every_vector_width_gives_the_same_bytes() {
    let letters = letters();
    let mut random = fastrand::Rng::with_seed(11);
    let mut scratch = Rasteriser::default();
    let [mut narrow, mut wide] = [(); 2].map(|()| Surface::new(SIDE as u32, SIDE as u32));
    for _ in 0..60 {
        let shape = random_shape(&letters, &mut random);
        let matrix = random_matrix(&mut random);
        let Some(polygon) = &cut_for(&Polygon::new(vec![shape], 0.0, matrix.stretch()), matrix) else {
            continue;
        };
        let color = Color::from([(); 4].map(|()| random.f32()));
        let ink = Ink::new(
            Brush::Solid(color),
            random.f32(),
            if random.bool() { Overlap::Replace } else { Overlap::Over },
        );
        FillSmall {
            scratch: &mut scratch,
            polygon,
            matrix,
            pen: ink,
            surface: &mut narrow,
        }
        .run::<8, Plain>();
        dispatch(FillSmall {
            scratch: &mut scratch,
            polygon,
            matrix,
            pen: ink,
            surface: &mut wide,
        });
        assert!(narrow.pixels() == wide.pixels());
    }
}

#[test]
fn kept_pieces_cover_what_clipped_edges_do_whether_upright_or_turned() {
    let letters = letters();
    let mut random = fastrand::Rng::with_seed(12);
    let mut rasteriser = Rasteriser::default();
    for case in 0..200 {
        let mut matrix = random_matrix(&mut random);
        if case % 2 == 0 {
            matrix = Matrix {
                kx: 0.0,
                ky: 0.0,
                ..matrix
            };
        }
        let polygon = Polygon::new(vec![random_shape(&letters, &mut random)], 0.0, matrix.stretch());
        let Some(small) = cut_for(&polygon, matrix) else {
            continue;
        };
        let [kept, clipped] = [Fillable::Small(&small), Fillable::Large(&polygon)].map(|fillable| {
            let mut surface = Surface::new(SIDE as u32, SIDE as u32);
            rasteriser.fill(fillable, matrix, Ink::SOLID, &mut surface);
            surface
        });
        for (kept, clipped) in kept.pixels().iter().zip(clipped.pixels()) {
            assert!((kept >> 24).abs_diff(clipped >> 24) <= 1, "case {case}");
        }
    }
}

#[test]
fn a_shape_too_intricate_to_untangle_has_no_holes_where_it_winds_often() {
    let mut builder = PathBuilder::new();
    for ring in 0..400 {
        let radius = if ring < 64 { 20.0 + ring as f32 * 0.2 } else { 0.5 };
        let centre = if ring < 64 { 36.0 } else { 100.0 + ring as f32 };
        for _ in 0..if ring < 64 { 1 } else { 2 } {
            builder.push_circle(centre, 36.0, radius);
        }
    }
    let polygon = Polygon::new(vec![builder.finish().unwrap()], 0.0, 1.0);
    assert!(polygon.has_overlaps);
    let mut surface = Surface::new(SIDE as u32, SIDE as u32);
    Rasteriser::default().fill(Fillable::Large(&polygon), Matrix::IDENTITY, Ink::SOLID, &mut surface);
    assert_eq!(surface.pixels()[36 * SIDE + 5..36 * SIDE + 67], [u32::MAX; 62]);
    assert_eq!(surface.pixels()[..SIDE], [0; SIDE]);
}
