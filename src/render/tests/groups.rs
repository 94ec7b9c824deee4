//! What a group does to its entries, in each back end.

use super::{TestPicture, assert_alike};
use crate::render::renderer::{BackendCaches, Backends};
use crate::render::{RendererKind, Surface};
use crate::runtime::draw::{Band, Brush, Draw, DrawKey, DrawList, Group, Overlap, Pass, Shape};
use crate::runtime::{Color, Matrix, Point, Rect};

const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);
const BLUE: Color = Color::new(0.0, 0.0, 1.0, 1.0);

fn square(left: f32, color: Color) -> Draw {
    let shape = Shape::Rect(Rect::new(left, 20.0, 40.0, 40.0));
    Draw::solid(DrawKey::of_glyph(Pass::Fill, 0), shape, Matrix::IDENTITY, color)
}

/// A red square from x 20 to 60 under a blue one from 40 to 80, both from y 20 to 60.
fn two_squares(list: &mut DrawList) {
    list.push(square(20.0, RED));
    list.push(square(40.0, BLUE));
}

/// Draws a list with each back end, holds them together, and gives both pictures.
fn pictures(fill: impl FnOnce(&mut DrawList)) -> [TestPicture; 2] {
    let mut list = DrawList::default();
    fill(&mut list);
    let [fast, reference] = [RendererKind::Fast, RendererKind::TinySkia].map(|kind| {
        let mut backends = Backends::default();
        let mut caches = BackendCaches::default();
        backends.kind = kind;
        // The second time comes from the caches and the spare layers, and must be the same.
        let [first, second] = [(); 2].map(|()| {
            let mut surface = Surface::new(100, 80);
            backends.draw(&list, &mut caches, &mut surface);
            TestPicture::of_surface(&mut surface)
        });
        assert!(first == second, "{kind:?}");
        first
    });
    assert_alike(&fast, &reference, 4, 0.0);
    [fast, reference]
}

#[track_caller]
fn assert_pixel(picture: &TestPicture, x: usize, expected: [u8; 4]) {
    let found = picture.pixel(x, 40);
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(found, expected)| found.abs_diff(expected) <= 2),
        "{found:?} at {x}"
    );
}

#[test]
fn a_group_fades_as_one() {
    for picture in pictures(|list| {
        list.push_group(
            Group {
                opacity: 0.5,
                ..Group::PLAIN
            },
            two_squares,
        )
    }) {
        assert_pixel(&picture, 30, [255, 0, 0, 128]);
        assert_pixel(&picture, 50, [0, 0, 255, 128]);
    }
}

#[test]
fn a_groups_brush_paints_its_shape_evenly() {
    let brush = Some(Brush::Solid(Color::new(0.0, 1.0, 0.0, 0.5)));
    for picture in pictures(|list| list.push_group(Group { brush, ..Group::PLAIN }, two_squares)) {
        for x in [30, 50, 70] {
            assert_pixel(&picture, x, [0, 255, 0, 128]);
        }
    }
}

#[test]
fn entries_replace_each_other_only_inside_their_group() {
    let hollow_text = |list: &mut DrawList| {
        list.push(square(0.0, Color::WHITE));
        list.push_group(
            Group {
                overlap: Overlap::Replace,
                ..Group::PLAIN
            },
            |list| {
                list.push(square(20.0, RED));
                list.push(square(30.0, Color::TRANSPARENT));
            },
        );
    };
    for picture in pictures(hollow_text) {
        assert_pixel(&picture, 25, [255, 0, 0, 255]);
        assert_pixel(&picture, 35, [255; 4]);
        assert_pixel(&picture, 50, [0; 4]);
    }
}

#[test]
fn a_mask_moves_with_its_group_and_cuts_its_blur() {
    let mask = Draw {
        shape: Shape::Rect(Rect::new(0.0, 0.0, 20.0, 80.0)),
        matrix: Matrix::IDENTITY.moved(Point::new(30.0, 0.0)),
        ..square(0.0, Color::WHITE)
    };
    let matrix = Matrix::IDENTITY.moved(Point::new(10.0, 0.0));
    for blur in [0.0, 1.0] {
        for picture in pictures(|list| {
            let mut open = list.open_group();
            two_squares(list);
            list.start_mask(&mut open);
            list.push(mask);
            list.close_group(
                open,
                Group {
                    matrix,
                    blur,
                    ..Group::PLAIN
                },
            );
        }) {
            assert_pixel(&picture, 39, [0; 4]);
            assert_pixel(&picture, 40, [255, 0, 0, 255]);
            assert_pixel(&picture, 59, [0, 0, 255, 255]);
            assert_pixel(&picture, 60, [0; 4]);
        }
    }
}

#[test]
fn a_band_fades_a_fill_and_what_it_replaces_alike() {
    let band = Some(Band {
        axis: Point::new(1.0, 0.0),
        from: 25.0,
        to: 50.5,
        softness: 10.0,
    });
    let outline_then_fill = |list: &mut DrawList| {
        for color in [RED, BLUE] {
            let brush = Some(Brush::Solid(color));
            list.push_group(
                Group {
                    band,
                    brush,
                    ..Group::PLAIN
                },
                |list| list.push(square(20.0, Color::WHITE)),
            );
        }
    };
    let replacing = Group {
        overlap: Overlap::Replace,
        ..Group::PLAIN
    };
    for picture in pictures(|list| list.push_group(replacing, outline_then_fill)) {
        assert_pixel(&picture, 35, [0, 0, 255, 255]);
        assert_pixel(&picture, 50, [0, 0, 255, 128]);
        assert_pixel(&picture, 56, [0; 4]);
    }
}

#[test]
fn a_blur_mixes_colours_and_keeps_their_ink() {
    for picture in pictures(|list| {
        list.push_group(
            Group {
                blur: 4.0,
                ..Group::PLAIN
            },
            two_squares,
        )
    }) {
        assert!((picture.ink() / (60.0 * 40.0) - 1.0).abs() < 0.01, "{}", picture.ink());
        let [red, _, blue, alpha] = picture.pixel(40, 40);
        assert!(red.abs_diff(blue) < 40 && alpha == 255, "{red} {blue} {alpha}");
        // One deviation outside an edge, a Gaussian has 16% left.
        let [red, _, _, alpha] = picture.pixel(16, 40);
        assert!(red == 255 && (40..60).contains(&alpha), "{red} {alpha}");
    }
}

#[test]
fn a_blur_of_a_million_leaves_nothing_to_see() {
    for picture in pictures(|list| {
        list.push_group(
            Group {
                blur: 1e6,
                ..Group::PLAIN
            },
            two_squares,
        )
    }) {
        assert_eq!(picture.ink(), 0.0);
    }
}

#[test]
fn blurred_groups_that_differ_in_one_colour_are_not_confused() {
    let pair = |list: &mut DrawList| {
        for (shift, color) in [(-15.0, RED), (35.0, BLUE)] {
            let matrix = Matrix::IDENTITY.moved(Point::new(shift, 0.0));
            list.push_group(
                Group {
                    blur: 1.0,
                    matrix,
                    ..Group::PLAIN
                },
                |list| list.push(square(20.0, color)),
            );
        }
    };
    for picture in pictures(pair) {
        assert_pixel(&picture, 25, [255, 0, 0, 255]);
        assert_pixel(&picture, 75, [0, 0, 255, 255]);
    }
}
