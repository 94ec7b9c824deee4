//! Draws the pill or the underline of the word that is being said.

use super::run::PlacedRun;
use super::{Draw, DrawKey, DrawList, Form, Pass, Shape};
use crate::runtime::{Channel, Easing, MarkedWord, Point, Rect, TIME_EPSILON, WordMark};

/// The mark waits through a shorter pause than this many seconds, and fades in a longer one.
const SILENCE: f64 = 0.5;
/// It lies over both layers of plates.
const LAYER: u8 = 2;

pub(super) fn add_word_mark(list: &mut DrawList, placed: PlacedRun<'_>, mark: &WordMark) {
    let Some(time) = placed.frame.page_time() else {
        return;
    };
    let page = placed.frame.glyphs();
    let on_page = mark
        .words
        .iter()
        .filter(|word| page.contains(&(word.glyphs.start as usize)));
    let mut before = None;
    let mut current = None;
    let mut next = None;
    for word in on_page {
        if word.start > time + TIME_EPSILON {
            next = Some(word);
            break;
        }
        before = current.replace(word);
    }
    let Some(word) = current else { return };
    let follows = |first: &MarkedWord, second: &MarkedWord| second.start - first.end < SILENCE;
    let share_of = |elapsed: f64, seconds: f64| {
        if elapsed < seconds {
            (elapsed / seconds).max(0.0) as f32
        } else {
            1.0
        }
    };
    // It rests on each word for at least half of that one's time.
    let arrival = Easing::OutCubic.apply(share_of(
        time - word.start,
        mark.glide.min((word.end - word.start) / 2.0),
    ));
    let (mut area, mut opacity) = pose_of(placed, word);
    match before.filter(|before| follows(before, word)) {
        Some(before) => {
            let (from, from_opacity) = pose_of(placed, before);
            let origin = from.origin().towards(area.origin(), arrival);
            let size = from.size().towards(area.size(), arrival);
            area = Rect::new(origin.x, origin.y, size.x, size.y);
            opacity = opacity.max(from_opacity * (1.0 - arrival));
        }
        // One that comes with its page would blink between two pages.
        None if word.start > TIME_EPSILON => opacity *= arrival,
        None => {}
    }
    if time > word.end && !next.is_some_and(|next| follows(word, next)) {
        opacity *= 1.0 - share_of(time - word.end, mark.glide);
    }
    if opacity > 0.0 {
        let key = DrawKey {
            layer: LAYER,
            ..DrawKey::of_glyph(Pass::Plate, page.start as u32)
        };
        list.push(Draw {
            form: Form::Rounded(mark.radius),
            opacity,
            ..Draw::solid(key, Shape::Rect(area), placed.to_output, mark.color)
        });
    }
}

/// As a plate does, it takes its glyphs' mean translation and their greatest opacity.
fn pose_of(placed: PlacedRun<'_>, word: &MarkedWord) -> (Rect, f32) {
    let mut translation = Point::ZERO;
    let mut opacity: f32 = 0.0;
    for glyph in word.glyphs.clone() {
        let values = placed.frame.glyph(glyph as usize);
        translation = translation + values.point(Channel::TranslationX, Channel::TranslationY);
        opacity = opacity.max(values.fraction(Channel::Opacity) * values.fraction(Channel::PlateOpacity));
    }
    let corner = placed.run.layout.cells[word.glyphs.start as usize].origin();
    let shift = corner + translation * (1.0 / word.glyphs.len() as f32);
    (word.area.bounds().moved(shift).to_rect(), opacity)
}
