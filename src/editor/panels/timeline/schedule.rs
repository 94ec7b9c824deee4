//! The rows of words and glyphs: a bar for each layer, and why it starts when it does.

use egui::{FontId, Rect, Response, RichText, Shape, Stroke, Ui, pos2, vec2};

use super::bar_painting::LanePainter;
use crate::editor::state::actions::navigate;
use crate::editor::state::{GlyphSchedule, LayerBar, Studio, TimedPage};
use crate::editor::widgets::theme;
use crate::editor::widgets::{self, TimeFormat, multiples, stage_name};
use crate::project::Project;
use crate::runtime::{Interval, Motion, StopKind, TIME_EPSILON};

/// Bars that overlap more deeply share the last lane.
const LAST_LANE: usize = 7;

pub(super) fn glyph_bars(
    lanes: &LanePainter<'_>,
    response: &Response,
    row: Rect,
    schedule: GlyphSchedule,
    motion: &Motion,
    studio: &mut Studio,
) {
    let pointer = response
        .hover_pos()
        .filter(|pointer| lanes.painter.clip_rect().contains(*pointer));
    let mut hovered = None;
    for (bar, rect) in schedule.bars.iter().zip(lanes.stack(&schedule.bars, row)) {
        lanes.bar(bar, rect);
        if pointer.is_some_and(|pointer| rect.expand(1.0).contains(pointer)) {
            hovered.get_or_insert(bar);
        }
    }
    if motion.hides_unrevealed {
        lanes.reveal_mark(schedule.revealed_at, row);
    }
    let Some(bar) = hovered else { return };
    let project = studio.project();
    response.clone().on_hover_ui_at_pointer(|ui| explain(ui, bar, &project));
    if response.double_clicked()
        && let Some((name, _)) = project.blueprint_of_effect(&bar.effect)
    {
        navigate::select_animation(studio, name, bar.animation);
    }
}

/// Says when a bar starts, and why then.
fn explain(ui: &mut Ui, bar: &LayerBar, project: &Project) {
    ui.label(RichText::new(bar.title(project)).font(theme::bold(12.5)));
    let times = TimeFormat::of(ui);
    let start = times.text(bar.start());
    ui.label(match bar.period {
        Some(period) => format!("From {start}, repeating every {}", times.text(period)),
        None => format!("From {start} to {}", times.text(bar.end)),
    });
    let until_stage = format!("until its {} stage starts", stage_name(bar.stage).to_lowercase());
    for (seconds, cause) in [
        (bar.stage_start, until_stage.as_str()),
        (bar.delay, "of stagger and delay in its graph"),
        (bar.pacing, "of reveal and pauses before it"),
    ] {
        if seconds.abs() > TIME_EPSILON {
            widgets::hint(ui, &format!("{} {cause}", times.text(seconds)));
        }
    }
    widgets::hint(ui, "Double-click to open its keys");
}

impl LanePainter<'_> {
    /// Places bars in a row, in as few lanes as keep them from covering each other.
    fn stack(&self, bars: &[LayerBar], row: Rect) -> Vec<Rect> {
        let mut lanes: Vec<usize> = Vec::new();
        for bar in bars {
            let overlaps =
                |other: &LayerBar| other.start() < bar.end - TIME_EPSILON && bar.start() < other.end - TIME_EPSILON;
            let is_taken = |lane: &usize| {
                bars.iter()
                    .zip(&lanes)
                    .any(|(other, used)| used == lane && overlaps(other))
            };
            lanes.push((0..LAST_LANE).find(|lane| !is_taken(lane)).unwrap_or(LAST_LANE));
        }
        let lane_count = lanes.iter().max().map_or(1, |last| last + 1);
        let height = (row.height() - 5.0) / lane_count as f32;
        let mut rects = Vec::new();
        for (bar, lane) in bars.iter().zip(lanes) {
            let left = self.axis.x_of(bar.start());
            let right = self.axis.x_of(bar.end).max(left + 2.0);
            let top = row.top() + 3.0 + height * lane as f32;
            rects.push(Rect::from_x_y_ranges(left..=right, top..=top + (height - 1.0).max(1.0)));
        }
        rects
    }

    /// An endless layer is fainter, and has a line where it repeats.
    fn bar(&self, bar: &LayerBar, rect: Rect) {
        let strength = if bar.period.is_some() { 0.42 } else { 0.85 };
        self.painter
            .rect_filled(rect, 2, self.palette.stage(bar.stage).gamma_multiply(strength));
        if let Some(period) = bar.period
            && period > self.axis.seconds_per_point() * 6.0
        {
            for (_, since) in multiples(period, period / 2.0, bar.end - bar.start()) {
                let x = self.axis.x_of(bar.start() + since);
                self.painter.vline(x, rect.y_range(), (1.0, self.palette.sunken));
            }
        }
    }

    fn reveal_mark(&self, time: f64, row: Rect) {
        let tip = pos2(self.axis.x_of(time), row.center().y);
        let corners = vec![tip + vec2(-5.0, -4.0), tip, tip + vec2(-5.0, 4.0)];
        self.painter
            .add(Shape::convex_polygon(corners, self.palette.amber, Stroke::NONE));
    }

    /// A page's pauses, waits and markers, through one row.
    pub fn stops(&self, timed: &TimedPage<'_>, row: Rect, is_labelled: bool) {
        let painter = &self.painter;
        let lanes = painter.clip_rect();
        for stop in &timed.page.stops {
            let (label, length, color) = match &stop.kind {
                StopKind::Marker(name) => (name.as_str(), 0.0, self.palette.red),
                StopKind::Pause(length) => ("pause", *length, self.palette.amber),
                StopKind::Wait(length) => ("wait", *length, self.palette.teal),
            };
            let start = timed.start + stop.time;
            let rect = self.rect_of(Interval::new(start, start + length), row.y_range());
            if rect.expand(80.0).intersects(lanes) {
                painter.rect_filled(rect, 0, color.gamma_multiply(0.1));
                painter.vline(rect.left(), rect.y_range(), (1.0, color.gamma_multiply(0.7)));
                if is_labelled {
                    let text = painter.layout_no_wrap(label.to_owned(), FontId::proportional(10.0), color);
                    let place = rect.left_center() + vec2(5.0, -text.size().y / 2.0);
                    let backing = Rect::from_min_size(place, text.size()).expand2(vec2(3.0, 0.0));
                    painter.rect_filled(backing, 3, self.palette.sunken);
                    painter.galley(place, text, color);
                }
            }
        }
    }
}
