//! Lays out an item that is no text as one glyph, whose cell is its box.

use std::sync::Arc;

use super::direction::is_right_to_left_locale;
use super::drawing::Drawing;
use super::figures::Figures;
use super::paints::{PaintMaker, load_fill_images};
use super::pictures::{self, PictureRequest};
use super::shapes;
use super::store::FontStore;
use crate::bake::{Figure, FigureRequest, Typeset};
use crate::project::TextDirection;
use crate::runtime::{Artwork, Column, Layout, Line, Point, Problem, Rect};

pub(super) fn typeset_figure(store: &FontStore, request: &FigureRequest<'_>) -> Result<Typeset, Problem> {
    let mut warnings = Vec::new();
    let mut figures = Figures::default();
    for drawing in drawings_of(store, request, &mut warnings)? {
        figures.add(&drawing, Point::ZERO, 1.0);
    }
    let figure = figures.finish_figure();
    let images = load_fill_images(store, request.assets, request.fill_images, request.size, &mut warnings)?;
    let paint = PaintMaker::new(&mut figures, &images, 1.0).paint_of(request.style, request.style);
    let artwork = Artwork {
        joined: false,
        paints: vec![paint],
        glyph_figures: Column::Same(figure),
        ..figures.artwork
    };
    let is_right_to_left = match request.style.direction {
        TextDirection::Auto => request.locale.is_some_and(is_right_to_left_locale),
        given => given == TextDirection::Rtl,
    };
    let height = request.size.y;
    let layout = Layout {
        width: request.canvas.width,
        height: request.canvas.height,
        cells: vec![Rect::of_size(request.size)],
        lines: vec![Line {
            end: 1,
            height,
            baseline: height,
            ..Line::default()
        }],
        pages: vec![0],
        levels: Column::Same(is_right_to_left.into()),
        path: None,
    };
    Ok(Typeset {
        layout: Arc::new(layout),
        artwork: Arc::new(artwork),
        shrink: 1.0,
        overflows: false,
        warnings,
        style_faults: Vec::new(),
    })
}

fn drawings_of(
    store: &FontStore,
    request: &FigureRequest<'_>,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Drawing>, Problem> {
    let size = request.size;
    let outline = match request.figure {
        Figure::Rect { radius } => shapes::rect(size, *radius),
        Figure::Ellipse => shapes::ellipse(size),
        Figure::Path(d) => shapes::path(size, d)?,
        Figure::Image {
            path,
            sizing,
            image_count,
        } if size.x.min(size.y) > 0.0 => {
            let picture = PictureRequest {
                assets: request.assets,
                path,
                sizing: *sizing,
                size,
                image_count: *image_count,
            };
            return Ok(pictures::drawings_of(store, &picture, warnings));
        }
        Figure::Video(place) => return Ok(vec![pictures::video_drawing(*place)]),
        Figure::Image { .. } | Figure::Empty => return Ok(Vec::new()),
    };
    Ok(vec![shapes::drawing_of(&outline, size, None)])
}
