//! What the pointer does to keys, which is the same in the dope sheet and in the curves.

use egui::{Context, CursorIcon, PointerButton, Popup, Pos2, Rect, Response, Sense, Stroke, Ui};

use super::axis::TimeAxis;
use super::controls::command_items;
use super::key_layout::{KeyLayout, REACH, StretchBar, keys_at, paint_keys, paint_stretch_bars, stretch_bars};
use super::snapping::SnapTargets;
use crate::editor::state::actions::keying;
use crate::editor::state::{Studio, UiCommand};
use crate::editor::widgets;
use crate::editor::widgets::theme::Palette;
use crate::project::Animation;
use crate::project::edits::keys::{self, HandlePoint, HandleSide, KeyId, KeySet, OtherHandle};
use crate::runtime::Interval;

const MENU: [UiCommand; 7] = [
    UiCommand::Cut,
    UiCommand::Copy,
    UiCommand::Paste,
    UiCommand::Duplicate,
    UiCommand::Delete,
    UiCommand::ReverseKeys,
    UiCommand::SelectAll,
];

#[derive(Default)]
pub(super) struct KeyPointer {
    drag: Option<KeyDrag>,
}

/// The part of a view that keys are edited in.
pub(super) struct KeyArea<'a> {
    pub lanes: Rect,
    pub axis: &'a TimeAxis,
    pub layout: &'a dyn KeyLayout,
}

/// Each frame of a drag starts again from how things stood when it began.
struct KeyDrag {
    kind: DragKind,
    from: Pos2,
    animation: Animation,
    selected: KeySet,
    /// For an item's keys, which lie in scene time.
    targets: Option<SnapTargets>,
}

#[derive(Clone, Copy)]
enum DragKind {
    SelectionBox,
    /// With the time of the key under the pointer, which is the one that snaps.
    Keys(f64),
    Stretch {
        pivot: f64,
        edge: f64,
    },
    Handle(KeyId, HandleSide),
}

impl KeyPointer {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Draws the keys and lets the pointer edit them.
    pub fn show(&mut self, ui: &Ui, area: &KeyArea<'_>, studio: &mut Studio) {
        let Some(animation) = studio.animation().cloned() else {
            return;
        };
        let response = ui.interact(area.lanes, ui.id().with("keys"), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, "Keys");
        let bars = stretch_bars(&animation, area.layout, studio.selection.keys());
        paint_stretch_bars(ui, area.lanes, &bars);
        paint_keys(ui, area.lanes, &animation, area.layout, studio.selection.keys());
        if let Some(pointer) = response.hover_pos()
            && bars.iter().any(|bar| bar.is_at(pointer))
        {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
        }

        if response.drag_started_by(PointerButton::Primary)
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = Some(KeyDrag::begin(ui, from, animation, area.layout, &bars, studio));
        } else if let Some(pointer) = response.interact_pointer_pos() {
            click(&response, pointer, area, studio);
        }
        if let Some(drag) = &self.drag
            && let Some(pointer) = ui.pointer_latest_pos()
        {
            if studio.document.drag_cancelled() {
                studio.selection.set_keys(drag.selected.clone());
            } else if response.dragged() {
                drag.follow(ui, pointer, area, studio);
            }
        }
        if !response.dragged() {
            self.drag = None;
        }
        Popup::context_menu(&response)
            .style(widgets::menu_style)
            .show(|ui| command_items(ui, studio, &MENU));
    }
}

fn click(response: &Response, pointer: Pos2, area: &KeyArea<'_>, studio: &mut Studio) {
    let hit = keys_at(area.layout, pointer);
    let selected = studio.selection.keys();
    let was_selected = hit.is_subset(selected);
    if response.double_clicked() && hit.is_empty() {
        let time = keying::snapped_key_time(studio, area.axis.time_at(pointer.x));
        let values = area.layout.values_to_add(pointer, time);
        keying::change_keys(studio, "Add key", |animation, _| keys::set(animation, time, &values));
    } else if response.clicked() && widgets::adds_to_selection(&response.ctx) {
        let toggled = if was_selected { selected - &hit } else { selected | &hit };
        studio.selection.select_keys(toggled);
    } else if response.clicked() || (response.secondary_clicked() && !was_selected) {
        studio.selection.select_keys(hit);
    }
}

impl KeyDrag {
    fn begin(
        ctx: &Context,
        from: Pos2,
        animation: Animation,
        layout: &dyn KeyLayout,
        bars: &[StretchBar],
        studio: &mut Studio,
    ) -> Self {
        let hit = keys_at(layout, from);
        let distances = layout.marks().iter().map(|mark| mark.place.distance(from));
        let to_nearest_key = distances.fold(REACH, f32::min);
        let handle = layout
            .handles()
            .iter()
            .find(|handle| handle.place.distance(from) < to_nearest_key);
        let kind = if let Some(handle) = handle {
            DragKind::Handle(handle.id, handle.side)
        } else if let Some(span) = keys::time_span(&animation, &hit) {
            DragKind::Keys(span.start)
        } else if let Some(bar) = bars.iter().find(|bar| bar.is_at(from)) {
            DragKind::Stretch {
                pivot: bar.pivot,
                edge: bar.edge,
            }
        } else {
            DragKind::SelectionBox
        };

        let mut selected = studio.selection.keys().clone();
        let changes_selection = match kind {
            DragKind::SelectionBox => true,
            DragKind::Keys(_) => !hit.is_subset(&selected),
            DragKind::Stretch { .. } | DragKind::Handle(..) => false,
        };
        if changes_selection {
            if !widgets::adds_to_selection(ctx) {
                selected.clear();
            }
            selected.extend(hit);
            studio.selection.select_keys(selected.clone());
        }
        Self {
            kind,
            from,
            animation,
            selected,
            targets: studio
                .selection
                .keyed_item()
                .map(|_| SnapTargets::of_scene(studio, None)),
        }
    }

    fn follow(&self, ui: &Ui, pointer: Pos2, area: &KeyArea<'_>, studio: &mut Studio) {
        let modifiers = ui.input(|input| input.modifiers);
        let mut moved = pointer - self.from;
        if modifiers.shift && area.layout.shows_values() {
            moved = widgets::along_one_axis(moved);
        }
        let seconds = f64::from(moved.x) * area.axis.seconds_per_point();
        let shifted = |time: f64| {
            if moved.x == 0.0 {
                time
            } else if let Some(targets) = &self.targets {
                let origin = keying::key_origin(studio) + studio.preview.clock_offset();
                let limits = Interval::new(-time, keys::LATEST);
                let snapped = targets.snap(ui, area.axis, studio, &[origin + time], seconds, limits);
                snapped.paint(ui, area.lanes, &area.axis.counted_from(-origin));
                time + snapped.seconds
            } else {
                keying::snapped(studio, time + seconds)
            }
        };
        match self.kind {
            DragKind::SelectionBox => self.select_in_box(ui, pointer, area, studio),
            DragKind::Keys(grabbed) => {
                let later = shifted(grabbed) - grabbed;
                self.redo(studio, "Move keys", |open| {
                    self.move_keys(open, later, moved.y, area.layout)
                });
            }
            DragKind::Stretch { pivot, edge } => {
                let factor = ((shifted(edge).max(0.0) - pivot) / (edge - pivot)).max(0.01);
                self.redo(studio, "Stretch keys", |open| {
                    keys::stretch(open, &self.selected, pivot, factor)
                });
            }
            DragKind::Handle(id, side) => self.redo(studio, "Move tangent", |open| {
                if let Some(track) = open.channels.tracks.get_mut(&id.channel)
                    && let Some(value) = area.layout.value_at(id.channel, pointer.y)
                {
                    let time = area.axis.time_at(pointer.x);
                    let other = if modifiers.alt {
                        OtherHandle::Stays
                    } else {
                        OtherHandle::Follows
                    };
                    keys::move_handle(track, id.index, side, HandlePoint { time, value }, other);
                }
                self.selected.clone()
            }),
        }
    }

    /// Makes `change` to the keys as they were when the drag began.
    fn redo(&self, studio: &mut Studio, label: &str, change: impl FnOnce(&mut Animation) -> KeySet) {
        keying::change_keys(studio, label, |open, _| {
            open.clone_from(&self.animation);
            change(open)
        });
    }

    fn select_in_box(&self, ui: &Ui, pointer: Pos2, area: &KeyArea<'_>, studio: &mut Studio) {
        let rect = Rect::from_two_pos(self.from, pointer);
        let outline = Stroke::new(1.0, Palette::of(ui).accent);
        widgets::paint_selection_box(&ui.painter_at(area.lanes), rect, 2.0, outline);
        let inside = area.layout.marks().iter().filter(|mark| rect.contains(mark.place));
        let mut selected = self.selected.clone();
        selected.extend(inside.map(|mark| mark.id));
        studio.selection.select_keys(selected);
    }

    /// Moves the keys `later` in seconds, but not before 0, and `down` in points where the view shows values.
    fn move_keys(&self, animation: &mut Animation, later: f64, down: f32, layout: &dyn KeyLayout) -> KeySet {
        let first = keys::time_span(animation, &self.selected).map_or(0.0, |span| span.start);
        keys::change(animation, &self.selected, |channel, key| {
            key.t += later.max(-first);
            if let Some(from) = layout.value_at(channel, self.from.y)
                && let Some(to) = layout.value_at(channel, self.from.y + down)
                && from != to
            {
                key.v = keys::rounded(key.v + to - from, 3);
            }
        })
    }
}
