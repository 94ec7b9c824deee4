//! Small things to paint.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Rect, RichText, Stroke, StrokeKind, vec2};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::text_sheet::has_right_to_left;
use super::theme;
use crate::runtime::Color;

/// One of `icons`, for a label or a button. An icon inside an ordinary string would show as another sign.
pub(crate) fn icon(icon: &str) -> RichText {
    RichText::new(icon).font(theme::icon_font(14.0))
}

pub(crate) fn paint_icon(painter: &Painter, center: egui::Pos2, icon: &str, color: Color32) {
    painter.text(center, Align2::CENTER_CENTER, icon, theme::icon_font(14.0), color);
}

/// Paints one line of text from the left of `rect`, cut short with an ellipsis, and returns its width.
pub(crate) fn paint_text(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(in_screen_order(text.chars().take(400).collect()), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(1.0));
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

/// As [`paint_text`], for a text of any lines and script. A right-to-left one keeps its first words, at the right.
pub(crate) fn paint_sentence(painter: &Painter, mut rect: Rect, text: &str, font: FontId, color: Color32) {
    const MOST_WORDS: usize = 60;
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    let mut line = words.join(" ");
    if unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl {
        let width_of = |line: &str| {
            let galley = painter.layout_no_wrap(in_screen_order(line.to_owned()), font.clone(), color);
            galley.size().x
        };
        let mut count = words.len();
        while count > 0 && width_of(&line) > rect.width() {
            count -= 1;
            line = words[..count].join(" ") + "…";
        }
        rect.min.x = rect.left().max(rect.right() - width_of(&line) - 1.0);
    }
    paint_text(painter, rect, &line, font, color);
}

/// egui turns each right-to-left word round, but lays the words out from left to right. This puts them in that order.
fn in_screen_order(text: String) -> String {
    if !has_right_to_left(&text) {
        return text;
    }
    let bidi = ParagraphBidiInfo::new(&text, None);
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let mut ordered = String::with_capacity(text.len());
    for run in runs {
        if levels[run.start].is_rtl() {
            ordered.extend(text[run].split_word_bounds().rev().map(mirrored));
        } else {
            ordered.push_str(&text[run]);
        }
    }
    ordered
}

fn mirrored(piece: &str) -> &str {
    match piece {
        "(" => ")",
        ")" => "(",
        "“" => "”",
        "”" => "“",
        other => other,
    }
}

/// The box that is dragged out around things to select them.
pub(crate) fn paint_selection_box(painter: &Painter, rect: Rect, radius: f32, outline: Stroke) {
    painter.rect(
        rect,
        radius,
        outline.color.gamma_multiply(0.12),
        outline,
        StrokeKind::Inside,
    );
}

pub(crate) fn color32(color: Color) -> egui::Color32 {
    let [r, g, b, a] = color.to_rgba8();
    egui::Color32::from_rgba_unmultiplied(r, g, b, a)
}

#[cfg(test)]
mod tests {
    use super::in_screen_order;

    #[test]
    fn the_words_of_a_right_to_left_label_are_handed_over_from_left_to_right() {
        assert_eq!(in_screen_order("for אב גד now".to_owned()), "for גד אב now");
        assert_eq!(in_screen_order("אב (גד) one two".to_owned()), "one two (גד) אב");
    }
}
