//! Typing in a text where it stands on the canvas: its keys, its pointer, and its caret and selection.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{
    Color32, CursorIcon, Event, EventFilter, Id, Key, Painter, Popup, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2,
    vec2,
};

use super::placed_text::PlacedText;
use super::still_text::{StillRequest, StillText};
use super::typed_letters::{BakedLetters, TypedLetters, selection_in};
use crate::editor::state::actions::{typing, writing};
use crate::editor::state::{PanelId, PanelRequest, SceneLayout, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, CanvasCamera, CaretMap, TextSelection, Typist};
use crate::runtime::{Baked, Frame, Matrix};

/// An item that its keys have shrunk by more than this is typed in at its own size.
const LEAST_SCALE: f32 = 0.2;

/// By this the shell knows that the canvas has the keyboard.
pub(crate) fn canvas_id() -> Id {
    Id::new("canvas")
}

#[derive(Default)]
pub(super) struct TextTool {
    typist: Typist,
    /// A key that moves the caret waits for the bake of what was typed before it, and later events wait behind it.
    waiting: VecDeque<Event>,
    shown: Option<ShownText>,
    still: StillText,
    is_selecting: bool,
    /// Whether no field, menu, dialog or drag had a use for Escape in the last frame.
    was_keyboard_free: bool,
    /// The selection as it was when the caret was last brought into sight.
    followed: TextSelection,
}

/// The text as the viewport shows it. Until the bake catches up with a key, it stays as it was.
struct ShownText {
    map: CaretMap,
    selection: TextSelection,
    /// How many bytes at the caret are being composed.
    composed: usize,
    /// Where the pauses, waits and page breaks are.
    marks: Vec<usize>,
    /// From its layout.
    to_canvas: Matrix,
    is_posed: bool,
}

impl ShownText {
    fn placed(&self, camera: CanvasCamera) -> PlacedText<'_> {
        PlacedText {
            map: &self.map,
            to_canvas: self.to_canvas,
            camera,
        }
    }
}

/// While the scene plays or is scrubbed, the text moves as it really does.
pub(super) fn is_watching(studio: &Studio) -> bool {
    studio.preview.is_playing() || studio.commands.focused() == PanelId::Timeline
}

impl TextTool {
    pub fn is_selecting(&self) -> bool {
        self.is_selecting
    }

    /// Acts on this frame's keys and pointer, which may close the text.
    pub fn listen(&mut self, ui: &Ui, canvas: &Response, camera: CanvasCamera, studio: &mut Studio) {
        let wants_focus = studio.workspace.take_request(PanelRequest::FocusCanvas);
        if !studio.typing.is_open() {
            *self = Self::default();
            return;
        }
        if wants_focus {
            canvas.request_focus();
        }
        self.follow_bake(studio);
        self.follow_pointer(ui, canvas, camera, studio);
        let has_escaped = ui.input(|input| input.key_pressed(Key::Escape)) && self.typist.composing.is_empty();
        if has_escaped && self.was_keyboard_free {
            typing::close(studio);
        }
        let focused = ui.memory(|memory| memory.focused());
        self.was_keyboard_free = focused.is_none_or(|id| id == canvas.id)
            && !Popup::is_any_open(ui)
            && !studio.dialogs.is_open()
            && ui.dragged_id().is_none();
        if studio.typing.is_open() {
            self.follow_keys(ui, canvas, studio);
        } else {
            canvas.surrender_focus();
        }
    }

    /// Brings what is shown up to date, if the bake is. Returns whether it is.
    fn follow_bake(&mut self, studio: &Studio) -> bool {
        let (Some(baked), Some(letters)) = (studio.preview.baked(), typing::letters(studio)) else {
            return false;
        };
        let current = BakedLetters::of(baked, studio.edited_item()).filter(|it| it.are_current(&letters, studio));
        let Some(current) = current else { return false };
        let page = current.page(&letters, studio);
        let is_same = |map: &CaretMap| Arc::ptr_eq(map.layout(), current.layout) && map.glyphs() == page;
        let known = self.shown.take().map(|shown| shown.map).filter(is_same);
        let written = &letters.written;
        let (to_canvas, is_posed) = placement(studio, baked);
        self.shown = Some(ShownText {
            map: known.unwrap_or_else(|| current.caret_map(&letters, page, studio)),
            selection: selection_in(&letters, studio),
            composed: studio.typing.composing().len(),
            marks: written
                .marks
                .iter()
                .map(|mark| written.plain_of(mark.source.start))
                .collect(),
            to_canvas,
            is_posed,
        });
        true
    }

    fn follow_pointer(&mut self, ui: &Ui, canvas: &Response, camera: CanvasCamera, studio: &mut Studio) {
        let placed = self.shown.as_ref().map(|shown| shown.placed(camera));
        let holds = |pointer: Pos2| placed.as_ref().is_some_and(|placed| placed.holds(pointer));
        if self.is_selecting || canvas.hover_pos().is_some_and(holds) {
            ui.set_cursor_icon(CursorIcon::Text);
        }
        let Some(pointer) = canvas.interact_pointer_pos() else {
            self.is_selecting = false;
            return;
        };
        if ui.input(|input| input.pointer.primary_pressed()) && !widgets::wants_to_pan(ui) {
            self.is_selecting = holds(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer));
            if self.is_selecting {
                typing::focus(studio);
            } else {
                typing::close(studio);
            }
        }
        if self.is_selecting
            && let Some(placed) = placed
            && let Some(mut letters) = TypedLetters::new(studio, Some(placed.map))
        {
            self.typist
                .follow_pointer(canvas, placed.byte_at(pointer), placed.map, &mut letters);
        }
    }

    fn follow_keys(&mut self, ui: &Ui, canvas: &Response, studio: &mut Studio) {
        let has_selection = self.shown.as_ref().is_some_and(|shown| !shown.selection.is_empty());
        self.waiting.extend(writing::menu_events(studio, has_selection));
        let keeps_escape = EventFilter {
            escape: true,
            ..EventFilter::default()
        };
        self.waiting.extend(self.typist.events(ui, canvas, keeps_escape));
        while let Some(event) = self.waiting.pop_front() {
            if Typist::needs_layout(&event) && !self.follow_bake(studio) && studio.preview.is_behind(&studio.project())
            {
                self.waiting.push_front(event);
                ui.request_repaint();
                break;
            }
            let map = self.shown.as_ref().map(|shown| &shown.map);
            if let Some(mut letters) = TypedLetters::new(studio, map) {
                self.typist.handle(&event, map, &mut letters);
            }
        }
        if studio.typing.composing() != self.typist.composing {
            studio.typing.set_composing(&self.typist.composing);
            studio.preview.hurry();
        }
        self.follow_bake(studio);
    }

    /// The scene to draw, with the text at rest. `frame` is that of the playhead.
    pub fn still_scene(&mut self, baked: &Baked, frame: &mut Frame, studio: &Studio) -> Option<Baked> {
        if is_watching(studio) {
            return None;
        }
        let shown = self.shown.as_ref()?;
        let item = studio.edited_item();
        let glyph_count = BakedLetters::of(baked, item)?.glyphs.len();
        let mut page = shown.map.glyphs();
        // The bake may hold a few letters more or fewer than what is shown.
        if page.end > glyph_count || page.end == shown.map.layout().cells.len() {
            page = page.start.min(glyph_count)..glyph_count;
        }
        let request = StillRequest {
            item,
            page,
            is_posed: shown.is_posed,
            time: baked.motion.clock_of(frame).time,
        };
        Some(self.still.scene(baked, frame, request))
    }

    /// Returns how far the view must move to bring a caret that has just moved into sight.
    pub fn paint(&mut self, ui: &Ui, canvas: &Response, camera: CanvasCamera, studio: &Studio) -> Vec2 {
        let Some(shown) = &self.shown else { return Vec2::ZERO };
        let placed = shown.placed(camera);
        let palette = Palette::of(ui);
        let painter = ui.painter_at(canvas.rect);
        painter.add(Shape::closed_line(placed.outline().to_vec(), (1.0, palette.accent)));
        if studio.preview.is_playing() {
            return Vec2::ZERO;
        }
        let selected = shown.selection.range();
        let strength = if canvas.has_focus() { 0.4 } else { 0.16 };
        for corners in placed.cover(selected.clone()) {
            if Rect::from_points(&corners).intersects(canvas.rect) {
                let tint = palette.accent.gamma_multiply(strength);
                painter.add(Shape::convex_polygon(corners.to_vec(), tint, Stroke::NONE));
                painter.line_segment([corners[3], corners[2]], (1.5, palette.accent));
            }
        }
        for corners in placed.cover(selected.start..selected.start + shown.composed) {
            painter.line_segment([corners[3], corners[2]], (2.0, palette.accent));
        }
        let page = shown.map.bytes();
        for mark in shown.marks.iter().filter(|mark| (page.start..=page.end).contains(mark)) {
            paint_mark(&painter, placed.caret(*mark), palette.amber);
        }
        if !canvas.has_focus() {
            return Vec2::ZERO;
        }
        let caret = placed.caret(shown.selection.caret + shown.composed);
        if selected.is_empty() {
            // The light edge shows on a canvas of the caret's own colour.
            painter.line_segment(caret, (3.5, Color32::from_white_alpha(200)));
            painter.line_segment(caret, (2.0, palette.accent));
        }
        let bounds = Rect::from_points(&caret);
        widgets::announce_caret(ui, bounds);
        let has_moved = std::mem::replace(&mut self.followed, shown.selection) != shown.selection;
        if has_moved && selected.is_empty() {
            canvas.rect.shrink(8.0).clamp(bounds.center()) - bounds.center()
        } else {
            Vec2::ZERO
        }
    }
}

/// A small wedge above the line.
fn paint_mark(painter: &Painter, [top, _]: [Pos2; 2], color: Color32) {
    if painter.clip_rect().contains(top) {
        let wedge = vec![top + vec2(-4.0, -6.0), top + vec2(4.0, -6.0), top];
        painter.add(Shape::convex_polygon(wedge, color, Stroke::NONE));
    }
}

/// The way from the edited text's layout to the canvas, and whether that follows its item's keys. It does not where those
/// have made the item tiny, or taken it off the canvas.
fn placement(studio: &Studio, baked: &Baked) -> (Matrix, bool) {
    let found = studio.edited_item().zip(baked.items.as_ref());
    let Some((index, item)) = found.and_then(|(index, items)| Some((index, items.own().get(index)?))) else {
        return (Matrix::IDENTITY, false);
    };
    let layout = SceneLayout::shown(studio);
    let pose = layout.poses[index].matrix;
    let is_large_enough = pose.inverse().is_some_and(|back| back.stretch() * LEAST_SCALE <= 1.0);
    let on_canvas = layout
        .bounds(index)
        .to_rect()
        .bounds()
        .intersection(layout.canvas.to_rect().bounds());
    let is_posed = is_large_enough && on_canvas.is_some();
    let from_box = if is_posed {
        pose
    } else {
        Matrix::IDENTITY.moved(item.area.origin())
    };
    // The main text's cells are on the canvas, and not in its box.
    let into_box = match item.glyphs {
        Some(_) => Matrix::IDENTITY,
        None => Matrix::IDENTITY.moved(-item.area.origin()),
    };
    (from_box.after(into_box), is_posed)
}
