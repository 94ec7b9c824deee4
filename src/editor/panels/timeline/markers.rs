//! The scene's markers, in a strip under the ruler.

use egui::{CursorIcon, PointerButton, Popup, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::areas::TimelineAreas;
use super::axis::TimeAxis;
use super::controls::command_items;
use super::snapping::{SnapTargets, Snapped, marker_title};
use crate::editor::state::actions::markers;
use crate::editor::state::{Studio, UiCommand};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, TimeFormat, fields};
use crate::project::edits::keys::LATEST;
use crate::runtime::Interval;

const NAME_FIELD: &str = "Marker name";
const NAME_WIDTH: f32 = 140.0;
/// Points from a marker's time to each side of its pin.
const PIN: f32 = 5.0;
/// Of markers that are fewer points apart, only the first shows until the view is zoomed in.
const LEAST_GAP: f32 = 5.0;
/// A name with less room would be little but an ellipsis.
const LEAST_NAME_WIDTH: f32 = 30.0;

#[derive(Default)]
pub(super) struct MarkerStrip {
    drag: Option<MarkerDrag>,
    renaming: Option<Renaming>,
}

struct MarkerDrag {
    index: usize,
    /// Where the marker was when the drag began.
    time: f64,
    /// The time under the pointer then.
    pressed_at: f64,
    targets: SnapTargets,
}

struct Renaming {
    index: usize,
    draft: String,
    has_begun: bool,
}

/// Whether there are markers on the clock that the timeline shows.
pub(super) fn are_shown(studio: &Studio) -> bool {
    studio.preview.is_on_scene_clock() && !markers::all(studio).is_empty()
}

impl MarkerStrip {
    /// Runs the commands that are meant for a marker. Call it before any view takes Delete.
    pub fn take_commands(&mut self, studio: &mut Studio) {
        if !are_shown(studio) {
            *self = Self::default();
            studio.selection.select_marker(None);
        }
        if let Some(index) = studio.selection.marker()
            && studio.commands.take(UiCommand::Delete)
        {
            markers::delete(studio, index);
        }
        if studio.commands.take(UiCommand::RenameMarker)
            && let Some(index) = markers::current(studio)
        {
            self.begin_renaming(studio, index);
        }
    }

    fn begin_renaming(&mut self, studio: &Studio, index: usize) {
        self.renaming = markers::all(studio).get(index).map(|marker| Renaming {
            index,
            draft: marker.name.clone(),
            has_begun: false,
        });
    }

    /// `axis` is in scene time. Returns where a marker that is being dragged has come to.
    pub fn show(&mut self, ui: &mut Ui, areas: TimelineAreas, axis: &TimeAxis, studio: &mut Studio) -> Option<Snapped> {
        if !are_shown(studio) {
            return None;
        }
        let strip = areas.markers;
        let palette = Palette::of(ui);
        let caption = Rect::from_x_y_ranges(areas.list.x_range().shrink(10.0), strip.y_range());
        widgets::paint_text(ui.painter(), caption, "Markers", theme::small(), palette.weak);
        let background = ui.interact(strip, ui.id().with("markers"), Sense::CLICK);
        if widgets::named(background, "Markers").double_clicked()
            && let Some(pointer) = ui.pointer_latest_pos()
        {
            markers::add(studio, axis.time_at(pointer.x));
        }

        let mut in_order: Vec<(usize, f32)> = markers::all(studio)
            .iter()
            .map(|marker| axis.x_of(marker.t))
            .enumerate()
            .collect();
        let dragged = self.drag.as_ref().map(|drag| drag.index);
        in_order.retain(|(index, x)| strip.x_range().expand(PIN).contains(*x) || dragged == Some(*index));
        in_order.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        let in_hand = [dragged, studio.selection.marker()];
        in_order.dedup_by(|(index, x), (_, before)| *x - *before < LEAST_GAP && !in_hand.contains(&Some(*index)));
        let mut is_dragged = false;
        for (place, &(index, x)) in in_order.iter().enumerate() {
            let next = in_order.get(place + 1).map_or(strip.right(), |(_, next)| *next);
            let room = Rect::from_x_y_ranges(x..=next.min(x + NAME_WIDTH), strip.y_range());
            let before = place
                .checked_sub(1)
                .map_or(f32::NEG_INFINITY, |place| in_order[place].1);
            let response = flag(ui, areas, room, (x - before).min(room.width()), index, studio);
            self.respond(ui, &response, index, axis, studio);
            is_dragged |= response.dragged();
        }
        if !is_dragged {
            self.drag = None;
        }
        self.name_field(ui, strip, axis, studio);
        self.drag.as_ref()?.follow(ui, axis, studio)
    }

    fn respond(&mut self, ui: &Ui, response: &Response, index: usize, axis: &TimeAxis, studio: &mut Studio) {
        let time = markers::all(studio)[index].t;
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            markers::select(studio, index);
        }
        if response.double_clicked() {
            self.begin_renaming(studio, index);
        } else if response.clicked() {
            let on_clock = time - studio.preview.clock_offset();
            studio.preview.seek(on_clock);
        }
        if response.drag_started_by(PointerButton::Primary)
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = Some(MarkerDrag {
                index,
                time,
                pressed_at: axis.time_at(from.x),
                targets: SnapTargets::of_scene(studio, Some(index)),
            });
        }
        Popup::context_menu(response)
            .style(widgets::menu_style)
            .show(|ui| command_items(ui, studio, &[UiCommand::RenameMarker, UiCommand::DeleteMarker]));
    }

    /// Enter or a click elsewhere keeps the name, and Escape drops it.
    fn name_field(&mut self, ui: &mut Ui, strip: Rect, axis: &TimeAxis, studio: &mut Studio) {
        let Some(mut renaming) = self.renaming.take() else {
            return;
        };
        let Some(marker) = markers::all(studio).get(renaming.index) else {
            return;
        };
        let left = (axis.x_of(marker.t) + PIN)
            .min(strip.right() - NAME_WIDTH)
            .max(strip.left());
        let rect = Rect::from_min_size(pos2(left, strip.center().y - ROW / 2.0), vec2(NAME_WIDTH, ROW));
        let field = widgets::from_left(ui, rect, |ui| {
            if !renaming.has_begun {
                fields::focus_next_text(ui, NAME_FIELD, &renaming.draft);
            }
            fields::text(ui, NAME_FIELD, &mut renaming.draft, "Name")
        });
        renaming.has_begun = true;
        if field.has_focus() {
            self.renaming = Some(renaming);
        } else if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            markers::rename(studio, renaming.index, &renaming.draft);
        }
    }
}

/// Paints a marker from the left of `room`, with as much of its name as fits, and its line down the lanes. It is
/// slimmer where the `gap` to its nearer neighbour is small.
fn flag(ui: &Ui, areas: TimelineAreas, room: Rect, gap: f32, index: usize, studio: &Studio) -> Response {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(areas.timed());
    let marker = &markers::all(studio)[index];
    let title = marker_title(&marker.name, index);
    let is_selected = studio.selection.marker() == Some(index);
    let color = if is_selected { palette.text } else { palette.amber };
    let tip = room.left_bottom() - vec2(0.0, 1.0);
    let pin = if is_selected { PIN } else { (gap * 0.3).clamp(1.0, PIN) };
    let outline = [[0.0, 0.0], [-pin, -5.0], [-pin, -13.0], [pin, -13.0], [pin, -5.0]];
    let corners = outline.map(|[x, y]| tip + vec2(x, y)).to_vec();
    painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    painter.vline(
        tip.x,
        areas.lanes.y_range(),
        (1.0, color.gamma_multiply(0.4 * pin / PIN)),
    );

    let name_room = room.shrink2(vec2(PIN + 3.0, 0.0));
    let mut right = tip.x + pin;
    if name_room.width() > LEAST_NAME_WIDTH {
        right = name_room.left() + widgets::paint_text(&painter, name_room, &title, theme::small(), color);
    }
    let rect = Rect::from_x_y_ranges(tip.x - pin - 1.0..=right + 1.0, room.y_range());
    let response = ui.interact(rect, ui.id().with(("marker", index)), Sense::CLICK | Sense::DRAG);
    widgets::named(response, &format!("Marker {title}"))
        .on_hover_text(format!("{title}, at {}", TimeFormat::of(ui).text(marker.t)))
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
}

impl MarkerDrag {
    fn follow(&self, ui: &Ui, axis: &TimeAxis, studio: &mut Studio) -> Option<Snapped> {
        if studio.document.drag_cancelled() {
            return None;
        }
        let seconds = axis.time_at(ui.pointer_latest_pos()?.x) - self.pressed_at;
        let limits = Interval::new(-self.time, LATEST);
        let snapped = self.targets.snap(ui, axis, studio, &[self.time], seconds, limits);
        markers::move_to(studio, self.index, self.time + snapped.seconds);
        Some(snapped)
    }
}
