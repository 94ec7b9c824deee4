//! The checks of one text's motion, layout and artwork.

use super::paint::{is_color, is_near, is_valid_fill, is_valid_paint};
use super::typography::{are_valid_alternates, are_valid_counts, is_among, is_valid_text_path};
use crate::runtime::{
    Artwork, BakedStage, Channel, Column, Curve, CurvePoint, CurveSet, Glyphs, Image, Instance, Layout, Motion,
    MotionBlur, Page, Path, Piece, PieceKind, SegmentShape, Sound, StopKind, Tweak, WordMark, limits,
};

/// Times beyond this would overflow when summed.
const LATEST: f64 = 1e100;

fn is_time(time: f64) -> bool {
    time.abs() <= LATEST
}

pub(super) fn is_duration(duration: f64) -> bool {
    (0.0..=LATEST).contains(&duration)
}

pub(super) fn is_valid_motion(motion: &Motion) -> bool {
    let count = motion.glyphs.len();
    let pages = &motion.pages;
    let mut glyph_layers = 0;
    are_valid_glyphs(&motion.glyphs)
        && limits::GLYPHS.check(count as u64).is_ok()
        && (0.001..=10_000.0).contains(&motion.fps)
        && (1.0..=LATEST).contains(&motion.tempo)
        && is_duration(motion.play.speed)
        && motion.motion_blur.is_none_or(MotionBlur::is_valid)
        && motion.markers.iter().all(|marker| is_duration(marker.time))
        && motion
            .markers
            .iter()
            .flat_map(|marker| &marker.sound)
            .all(Sound::is_in_range)
        && motion
            .word_mark
            .as_ref()
            .is_none_or(|mark| is_valid_word_mark(mark, count))
        && motion.links.iter().all(|link| is_among(&link.glyphs, count))
        && are_valid_counts(&motion.counts, count)
        && motion.revealed.fits(count)
        && motion.revealed.values().iter().all(|time| is_time(*time))
        && motion.display.is_sorted_by_key(|tag| tag.glyph)
        && motion.display.last().is_none_or(|tag| tag.glyph as usize <= count)
        && motion
            .libraries
            .iter()
            .all(|library| library.iter().all(is_valid_curve_set))
        && motion
            .effects
            .iter()
            .all(|effect| is_duration(effect.intro_fade) && is_duration(effect.outro_fade))
        && pages.first().is_some_and(|page| page.glyphs.start == 0)
        && pages.last().is_some_and(|page| page.glyphs.end as usize == count)
        && pages.windows(2).all(|pair| pair[0].glyphs.end == pair[1].glyphs.start)
        && pages.iter().all(|page| is_valid_page(motion, page, &mut glyph_layers))
}

fn is_valid_word_mark(mark: &WordMark, count: usize) -> bool {
    is_color(mark.color)
        && is_duration(mark.radius.into())
        && is_duration(mark.glide)
        && mark
            .words
            .is_sorted_by(|earlier, later| earlier.glyphs.end <= later.glyphs.start)
        && mark.words.iter().all(|word| {
            let has_glyphs = !word.glyphs.is_empty() && is_among(&word.glyphs, count);
            has_glyphs
                && is_time(word.start)
                && is_time(word.end)
                && is_near(word.area.origin())
                && is_near(word.area.size())
        })
}

fn are_valid_glyphs(glyphs: &Glyphs) -> bool {
    glyphs.classes.len() == glyphs.len()
        && glyphs.words.len() == glyphs.len()
        && glyphs.start(glyphs.len()) == glyphs.text.len()
        && glyphs.ends.is_sorted()
        && glyphs
            .ends
            .iter()
            .all(|&end| glyphs.text.is_char_boundary(end as usize))
}

pub(super) fn is_valid_curve_set(set: &CurveSet) -> bool {
    is_duration(set.length)
        && set.curves.is_sorted_by(|(earlier, _), (later, _)| earlier < later)
        && set.curves.iter().all(|(_, curve)| is_valid_curve(curve))
}

fn is_valid_curve(curve: &Curve) -> bool {
    !curve.points.is_empty()
        && curve.points.is_sorted_by(|a, b| a.time < b.time)
        && curve.points.iter().all(is_valid_point)
}

fn is_valid_point(point: &CurvePoint) -> bool {
    let has_valid_shape = match point.shape {
        SegmentShape::Bezier(handles) => {
            handles.times.iter().all(|time| (0.0..=1.0).contains(time))
                && handles.values.iter().all(|value| value.is_finite())
        }
        SegmentShape::Spring(bounce) => (0.0..=1.0).contains(&bounce),
        SegmentShape::Constant | SegmentShape::Ease(_) => true,
    };
    point.time.is_finite() && point.value.is_finite() && has_valid_shape
}

/// `glyph_layers` counts on from page to page.
fn is_valid_page(motion: &Motion, page: &Page, glyph_layers: &mut u64) -> bool {
    let is_on_page = |glyph: u32| (page.glyphs.start..=page.glyphs.end).contains(&glyph);
    page.glyphs.start <= page.glyphs.end
        && [page.intro_end, page.settle, page.outro_start, page.outro_length]
            .into_iter()
            .all(is_duration)
        && page.stops.is_sorted_by_key(|stop| stop.glyph)
        && page
            .stops
            .iter()
            .all(|stop| is_on_page(stop.glyph) && is_duration(stop.time) && is_duration(stop.length()))
        && page
            .stops
            .iter()
            .all(|stop| !matches!(&stop.kind, StopKind::Sound(sound) if !sound.is_in_range()))
        && page.instances.is_sorted_by_key(|instance| instance.glyphs.start)
        && page.instances.iter().all(|instance| {
            is_on_page(instance.glyphs.start)
                && is_on_page(instance.glyphs.end)
                && is_valid_instance(motion, instance, glyph_layers)
        })
}

fn is_valid_instance(motion: &Motion, instance: &Instance, glyph_layers: &mut u64) -> bool {
    let Some(effect) = motion.effects.get(instance.effect as usize) else {
        return false;
    };
    let Some(library) = motion.libraries.get(instance.library as usize) else {
        return false;
    };
    let count = instance.glyphs.len();
    let layers: usize = effect.stages().map(|(_, stage)| stage.layers.len()).sum();
    *glyph_layers += count as u64 * layers.max(1) as u64;
    count > 0
        && limits::GLYPH_LAYERS.check(*glyph_layers).is_ok()
        && is_time(instance.start)
        && is_time(instance.default_start)
        && (instance.spoken).is_none_or(|spoken| is_time(spoken.outro_start) && is_time(spoken.end))
        && instance.pacing.fits(count)
        && effect
            .stages()
            .all(|(_, stage)| is_valid_stage(stage, library.len(), count))
}

fn is_valid_stage(stage: &BakedStage, animations: usize, count: usize) -> bool {
    are_valid_tweaks(&stage.tweaks, count)
        && stage.hide_first_frame.fits(count)
        && stage.mask.fits(count)
        && stage.layers.iter().all(|layer| {
            (layer.animation as usize) < animations
                && [&layer.start, &layer.from, &layer.to, &layer.speed]
                    .iter()
                    .all(|column| column.fits(count))
                && layer
                    .speed
                    .values()
                    .iter()
                    .all(|speed| (0.001..=LATEST).contains(speed))
                && layer.span.fits(count)
                && layer.direction.fits(count)
                && layer.weight.fits(count)
                && are_valid_tweaks(&layer.tweaks, count)
        })
}

fn are_valid_tweaks(tweaks: &[Tweak], count: usize) -> bool {
    tweaks.len() <= Channel::COUNT
        && tweaks
            .iter()
            .all(|tweak| tweak.gain.fits(count) && tweak.offset.fits(count))
}

fn is_side(pixels: u32) -> bool {
    (1..=limits::SIDE.most).contains(&pixels.into())
}

pub(super) fn is_valid_layout(layout: &Layout, count: usize) -> bool {
    is_side(layout.width)
        && is_side(layout.height)
        && layout.cells.len() == count
        && layout
            .cells
            .iter()
            .all(|cell| cell.to_array().iter().all(|value| value.is_finite()))
        && layout.levels.fits(count)
        && layout
            .path
            .as_ref()
            .is_none_or(|path| is_valid_text_path(path, layout.lines.len(), count))
        && layout.lines.is_sorted_by_key(|line| line.end)
        && layout.lines.last().map_or(0, |line| line.end as usize) == count
        && layout
            .lines
            .iter()
            .all(|line| (line.top + line.height + line.baseline + line.anchor).is_finite())
}

pub(super) fn is_valid_artwork(artwork: &Artwork, count: usize) -> bool {
    is_color(artwork.background)
        && artwork.paths.iter().all(|path| is_valid_path(path))
        && artwork.images.iter().all(|image| is_valid_image(image))
        && artwork
            .figures
            .iter()
            .flatten()
            .all(|piece| is_valid_piece(artwork, piece))
        && artwork.paints.iter().all(|paint| is_valid_paint(artwork, paint))
        && artwork.fills.iter().all(|fill| is_valid_fill(artwork, fill))
        && artwork
            .alternates
            .as_ref()
            .is_none_or(|own| are_valid_alternates(own, count, artwork.figures.len()))
        && are_all_below(&artwork.glyph_figures, count, artwork.figures.len())
        && are_all_below(&artwork.glyph_paints, count, artwork.paints.len())
}

/// Whether each of `count` glyphs has an index under `limit`.
pub(super) fn are_all_below(column: &Column<u32>, count: usize, limit: usize) -> bool {
    column.fits(count) && (count == 0 || column.values().iter().all(|&index| (index as usize) < limit))
}

fn is_valid_path(path: &Path) -> bool {
    let starts_with_move = path.verbs.is_empty() || path.verbs.starts_with('M');
    starts_with_move && path.segments(|point| point).count() == path.verbs.len()
}

fn is_valid_image(image: &Image) -> bool {
    is_side(image.width)
        && is_side(image.height)
        && image.rgba.len() as u64 == u64::from(image.width) * u64::from(image.height) * 4
}

fn is_valid_piece(artwork: &Artwork, piece: &Piece) -> bool {
    let is_known = match piece.kind {
        PieceKind::Letter(path) => (path as usize) < artwork.paths.len(),
        PieceKind::Layer(layer) => (layer.path as usize) < artwork.paths.len() && is_color(layer.color),
        PieceKind::Image(image) => (image as usize) < artwork.images.len(),
    };
    is_known && is_near(piece.origin) && is_near(piece.scale)
}
