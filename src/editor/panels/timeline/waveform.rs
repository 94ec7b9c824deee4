//! Paints the waveform in the bar of a sound or a video.

use egui::{Mesh, Rect};

use super::bar_painting::LanePainter;
use crate::editor::state::{ItemBar, Waveform};
use crate::project::Item;
use crate::runtime::Interval;

/// One column for each pixel that is in sight.
pub(super) fn paint(lanes: &LanePainter<'_>, waveform: &Waveform, bar: &ItemBar, item: &Item, row: Rect) {
    let whole = lanes.rect_of(Interval::new(bar.start, bar.end), row.y_range().shrink(3.0));
    let seen = whole.intersect(lanes.painter.clip_rect());
    let width = 1.0 / lanes.painter.pixels_per_point();
    let color = lanes.palette.teal.gamma_multiply(if item.hidden { 0.35 } else { 0.9 });
    let file_time = |x: f32| lanes.axis.time_at(x) - bar.start + item.from;
    let mut mesh = Mesh::default();
    let columns = (seen.left() / width).ceil() as i32..(seen.right() / width).floor() as i32;
    for column in columns {
        let left = column as f32 * width;
        let peak = waveform.peak(Interval::new(file_time(left), file_time(left + width)));
        let reach = (peak * whole.height() / 2.0).max(width / 2.0);
        let heights = whole.center().y - reach..=whole.center().y + reach;
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + width, heights), color);
    }
    lanes.painter.add(mesh);
}
