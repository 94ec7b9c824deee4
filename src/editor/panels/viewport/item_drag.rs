//! A drag that moves, resizes or turns items. Each frame starts again from how they stood when it began.

use std::sync::Arc;

use egui::{Pos2, Rect, Vec2, vec2};

use super::item_handles::Grip;
use super::placed_items::canvas_rect;
use super::snapping::{Guides, Pull, SnapLines, marks};
use crate::editor::state::actions::{arranging, edit};
use crate::editor::state::{SceneLayout, Studio};
use crate::editor::widgets::{self, CanvasCamera};
use crate::project::edits::links::{self, ItemSet, LinkKind};
use crate::project::edits::{keys, placing};
use crate::project::{Item, ItemBox, Project, SharedItem};
use crate::runtime::{Channel, Point};

/// Degrees that a turn goes by while Shift is held.
const TURN_STEP: f32 = 15.0;

pub(super) struct ItemDrag {
    grip: Grip,
    chosen: ItemSet,
    /// The first of `chosen`, and for a handle the only one.
    index: usize,
    before: Arc<Project>,
    scene: usize,
    layout: SceneLayout,
    lines: SnapLines,
    recording_time: Option<f64>,
    /// On the canvas.
    from: Pos2,
    has_moved: bool,
    /// Degrees so far, which may be more than a whole turn.
    turned: f32,
    pub guides: Guides,
}

impl ItemDrag {
    /// Takes hold of the selected items. None if all are locked.
    pub fn begin(studio: &mut Studio, layout: &SceneLayout, grip: Grip, from: Pos2) -> Option<Self> {
        let chosen = arranging::movable(studio);
        let index = *chosen.first()?;
        let items = &studio.scene()?.items;
        let taken_along = match grip {
            Grip::Body => placing::with_contents(items, &chosen),
            Grip::Edge(_) | Grip::Knob => chosen.clone(),
        };
        let lines = SnapLines::new(layout, &links::with_dependents(items, &taken_along, LinkKind::Place));
        Some(Self {
            grip,
            chosen,
            index,
            before: studio.project(),
            scene: studio.selection.scene(),
            layout: layout.clone(),
            lines,
            recording_time: arranging::recording_time(studio, layout),
            from,
            has_moved: false,
            turned: 0.0,
            guides: Guides::default(),
        })
    }

    /// `shift` locks a move to one axis, keeps a box's shape and turns in steps.
    pub fn follow(&mut self, studio: &mut Studio, camera: CanvasCamera, pointer: Pos2, shift: bool, pull: Pull) {
        let pointer = camera.to_canvas(pointer);
        self.has_moved |= pointer != self.from;
        if !self.has_moved || studio.selection.scene() != self.scene {
            return;
        }
        let moved = pointer - self.from;
        let mut items = self.before.scenes[self.scene].items.clone();
        let label = match (self.grip, self.recording_time) {
            (Grip::Body, _) => {
                self.shift(&mut items, moved, shift, pull);
                "Move items"
            }
            (Grip::Edge(side), None) => {
                self.resize(&mut items[self.index], side, moved, shift, pull);
                "Resize item"
            }
            (Grip::Edge(side), Some(time)) => {
                self.scale(&mut items[self.index], side, moved, shift, time);
                "Scale item"
            }
            (Grip::Knob, _) => {
                self.turn(&mut items[self.index], pointer, shift);
                "Turn item"
            }
        };
        edit::scene(studio, label, |scene| scene.items = items);
    }

    fn shift(&mut self, items: &mut [SharedItem], mut moved: Vec2, is_locked: bool, pull: Pull) {
        if is_locked {
            moved = widgets::along_one_axis(moved);
        }
        let each = self.chosen.iter().map(|index| canvas_rect(self.layout.bounds(*index)));
        let bounds = each.fold(Rect::NOTHING, Rect::union);
        for axis in 0..2 {
            self.guides[axis] = None;
            if moved[axis] != 0.0 {
                let (distance, guide) = self.lines.snapped(axis, &marks(bounds, axis), moved[axis], pull);
                moved[axis] = distance;
                self.guides[axis] = guide;
            }
        }
        let by = [moved.x.into(), moved.y.into()];
        let shifts = self.chosen.iter().map(|index| (*index, by)).collect();
        arranging::shift(items, &self.layout, &shifts, self.recording_time);
    }

    fn size(&self) -> Vec2 {
        self.layout.places[self.index].area.size().to_array().into()
    }

    fn pivot_share(&self) -> Vec2 {
        self.layout.poses[self.index].pivot.to_array().into()
    }

    /// A move on the canvas, along the sides of the item's own box.
    fn in_box(&self, moved: Vec2) -> Vec2 {
        let back = self.layout.poses[self.index].matrix.inverse();
        back.map_or(moved, |back| {
            back.map_offset(Point::new(moved.x, moved.y)).to_array().into()
        })
    }

    fn resize(&mut self, item: &mut Item, side: Vec2, moved: Vec2, keeps_shape: bool, pull: Pull) {
        let matrix = self.layout.poses[self.index].matrix;
        let old_size = self.size();
        let is_upright = [matrix.sx, matrix.ky, matrix.kx, matrix.sy] == [1.0, 0.0, 0.0, 1.0];
        let pull = Pull {
            is_on: pull.is_on && is_upright && !keeps_shape,
            ..pull
        };
        let moved = self.in_box(moved);
        let mut size = old_size;
        for axis in (0..2).filter(|axis| side[*axis] != 0.0) {
            let edge = [matrix.tx, matrix.ty][axis] + old_size[axis] * side[axis].max(0.0);
            let (travel, guide) = self.lines.snapped(axis, &[edge], moved[axis], pull);
            self.guides[axis] = guide;
            size[axis] = (old_size[axis] + travel * side[axis]).max(1.0);
        }
        if keeps_shape && old_size.min_elem() > 0.0 {
            let dragged = old_size * side.abs();
            size = old_size * size.dot(dragged) / dragged.length_sq();
        }
        // The opposite side stays, or with none the middle.
        let mut corner = (old_size - size) * (Vec2::splat(1.0) - side) / 2.0;
        if item.fit.is_empty() {
            // Keys turn a box about its pivot, which moves as the box grows.
            let pivot_travel = corner + (size - old_size) * self.pivot_share();
            let shown_travel = matrix.map_offset(Point::new(pivot_travel.x, pivot_travel.y));
            corner += Vec2::from(shown_travel.to_array()) - pivot_travel;
        }
        let old = self.layout.places[self.index].area;
        let new = ItemBox {
            x: old.x + f64::from(corner.x),
            y: old.y + f64::from(corner.y),
            width: size.x.into(),
            height: size.y.into(),
        };
        placing::resize(item, old, new);
    }

    fn scale(&self, item: &mut Item, side: Vec2, moved: Vec2, keeps_shape: bool, scene_time: f64) {
        let time = scene_time - self.layout.places[self.index].start;
        let handle_share = (side + Vec2::splat(1.0)) / 2.0;
        let arm = (handle_share - self.pivot_share()) * self.size() * side.abs();
        let moved = self.in_box(moved);
        let growth = |axis: usize| {
            if keeps_shape && arm.length() >= 1.0 {
                moved.dot(arm) / arm.length_sq()
            } else if arm[axis].abs() >= 1.0 {
                moved[axis] / arm[axis]
            } else {
                0.0
            }
        };
        let values = [(Channel::ScaleX, 0), (Channel::ScaleY, 1)].map(|(channel, axis)| {
            let before = keys::value_at(&item.keys.0, channel, time);
            (channel, keys::rounded(before * f64::from(1.0 + growth(axis)), 2))
        });
        placing::record(item, time, &values);
    }

    fn turn(&mut self, item: &mut Item, pointer: Pos2, in_steps: bool) {
        let in_box = self.size() * self.pivot_share();
        let pivot = self.layout.poses[self.index].matrix.map(Point::new(in_box.x, in_box.y));
        let angle_of = |place: Pos2| (place.to_vec2() - vec2(pivot.x, pivot.y)).angle().to_degrees();
        // The shorter way round is added, so that whole turns count.
        let angle = angle_of(pointer) - angle_of(self.from);
        self.turned += (angle - self.turned + 180.0).rem_euclid(360.0) - 180.0;

        let time = self.recording_time.unwrap_or(self.layout.time) - self.layout.places[self.index].start;
        let before = keys::value_at(&item.keys.0, Channel::Rotation, time);
        let step = f64::from(if in_steps { TURN_STEP } else { 1.0 });
        let after = ((before + f64::from(self.turned)) / step).round() * step;
        match self.recording_time {
            Some(_) => placing::record(item, time, &[(Channel::Rotation, after)]),
            None => placing::turn(item, after - before),
        }
    }
}
