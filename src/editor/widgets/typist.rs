//! What keys, the pointer and input methods do in a text that the engine lays out.

use std::ops::Range;

use egui::{Event, EventFilter, ImeEvent, Key, Modifiers, Rect, Response, Ui};
use unicode_segmentation::UnicodeSegmentation;

use super::caret_map::CaretMap;
use crate::markup::Styling;
use crate::markup::written::word_at;

/// In bytes. The anchor is where the selection began.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct TextSelection {
    pub anchor: usize,
    pub caret: usize,
}

/// A text that is being typed in.
pub(crate) trait TypedText {
    fn text(&self) -> &str;
    /// Both its ends are between two characters of the text.
    fn selection(&self) -> TextSelection;
    fn select(&mut self, selection: TextSelection);
    fn type_over_selection(&mut self, typed: &str);
    fn copy_selection(&mut self);

    fn paste(&mut self, pasted: &str) {
        self.type_over_selection(pasted);
    }

    fn toggle(&mut self, _: Styling) {}

    /// Deletes what stands beside the caret and is no part of the text. Returns whether there was such a thing.
    fn erase_mark(&mut self, _onwards: bool) -> bool {
        false
    }

    /// Takes the caret to the page after or before.
    fn turn_page(&mut self, _onwards: bool) {}
}

#[derive(Clone, Default)]
pub(crate) struct Typist {
    /// What an input method is composing. It shows at the caret, and is no part of the text yet.
    pub composing: String,
    /// How far across the caret wants to be while it moves up and down.
    column: Option<f32>,
}

impl TextSelection {
    pub fn at(byte: usize) -> Self {
        Self::of(byte..byte)
    }

    pub fn of(range: Range<usize>) -> Self {
        Self {
            anchor: range.start,
            caret: range.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.caret
    }
}

/// Where the next cluster ends, in the order of the text.
fn cluster_after(text: &str, byte: usize) -> usize {
    byte + text[byte..].graphemes(true).next().map_or(0, str::len)
}

fn cluster_before(text: &str, byte: usize) -> usize {
    byte - text[..byte].graphemes(true).next_back().map_or(0, str::len)
}

/// Where the next word ends, in the order of the text.
fn word_after(text: &str, byte: usize) -> usize {
    let next = text[byte..].unicode_word_indices().next();
    next.map_or(text.len(), |(start, word)| byte + start + word.len())
}

fn word_before(text: &str, byte: usize) -> usize {
    let previous = text[..byte].unicode_word_indices().next_back();
    previous.map_or(0, |(start, _)| start)
}

fn is_by_word(modifiers: Modifiers) -> bool {
    modifiers.alt || modifiers.ctrl
}

/// Backspace or Delete.
fn erase(onwards: bool, modifiers: Modifiers, field: &mut impl TypedText) {
    if field.selection().is_empty() {
        if field.erase_mark(onwards) {
            return;
        }
        let text = field.text();
        let caret = field.selection().caret;
        let erased = match (onwards, is_by_word(modifiers)) {
            (true, true) => caret..word_after(text, caret),
            (true, false) => caret..cluster_after(text, caret),
            (false, true) => word_before(text, caret)..caret,
            (false, false) => cluster_before(text, caret)..caret,
        };
        if erased.is_empty() {
            return;
        }
        field.select(TextSelection::of(erased));
    }
    field.type_over_selection("");
}

/// Deletes some letters on each side of the selection, and the selection too.
fn erase_around(before: usize, after: usize, field: &mut impl TypedText) {
    let text = field.text();
    let selected = field.selection().range();
    let earlier = text[..selected.start].chars().rev();
    let bytes_before: usize = earlier.take(before).map(char::len_utf8).sum();
    let bytes_after: usize = text[selected.end..].chars().take(after).map(char::len_utf8).sum();
    field.select(TextSelection::of(
        selected.start - bytes_before..selected.end + bytes_after,
    ));
    field.type_over_selection("");
}

/// Where the left or the right arrow takes the caret. None past the page's edge.
fn sideways(rightwards: bool, modifiers: Modifiers, map: &CaretMap, field: &impl TypedText) -> Option<usize> {
    let text = field.text();
    let selection = field.selection();
    let caret = selection.caret;
    let reach = if modifiers.mac_cmd {
        map.line_around(caret)
    } else if is_by_word(modifiers) {
        word_before(text, caret)..word_after(text, caret)
    } else if !selection.is_empty() && !modifiers.shift {
        selection.range()
    } else {
        return map.step(caret, rightwards);
    };
    let onwards = rightwards != map.is_right_to_left(caret);
    Some(if onwards { reach.end } else { reach.start })
}

impl Typist {
    /// This frame's events, for a field that has the keyboard. It keeps the arrows, and what `filter` says.
    pub fn events(&mut self, ui: &Ui, field: &Response, filter: EventFilter) -> Vec<Event> {
        if !field.has_focus() {
            self.composing.clear();
            return Vec::new();
        }
        let filter = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..filter
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(field.id, filter));
        ui.input(|input| input.filtered_events(&filter))
    }

    /// Whether an event moves the caret by where the letters are.
    pub fn needs_layout(event: &Event) -> bool {
        use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, PageDown, PageUp};
        matches!(
            event,
            Event::Key {
                key: ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Home | End | PageUp | PageDown,
                pressed: true,
                ..
            }
        )
    }

    /// Acts on one event. If that needs a layout, `map` is of the text as it is now.
    pub fn handle(&mut self, event: &Event, map: Option<&CaretMap>, field: &mut impl TypedText) {
        match event {
            Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) if !text.is_empty() => {
                self.composing.clear();
                self.column = None;
                field.type_over_selection(&crate::files::with_line_feeds(text));
            }
            Event::Paste(text) if !text.is_empty() => {
                self.composing.clear();
                self.column = None;
                field.paste(&crate::files::with_line_feeds(text));
            }
            Event::Ime(ImeEvent::Preedit { text, .. }) => {
                if !text.is_empty() && !field.selection().is_empty() {
                    field.type_over_selection("");
                }
                self.composing.clone_from(text);
            }
            Event::Ime(ImeEvent::DeleteSurrounding {
                before_chars,
                after_chars,
            }) => erase_around(*before_chars, *after_chars, field),
            Event::Ime(ImeEvent::Commit(_)) => self.composing.clear(),
            Event::Copy | Event::Cut if !field.selection().is_empty() => {
                field.copy_selection();
                if *event == Event::Cut {
                    field.type_over_selection("");
                }
            }
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } if self.composing.is_empty() => self.key(*key, *modifiers, map, field),
            _ => {}
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, map: Option<&CaretMap>, field: &mut impl TypedText) {
        if !matches!(key, Key::ArrowUp | Key::ArrowDown) {
            self.column = None;
        }
        match (key, map) {
            (Key::A, _) if modifiers.command => field.select(TextSelection::of(0..field.text().len())),
            (Key::B, _) if modifiers.command => field.toggle(Styling::Bold),
            (Key::I, _) if modifiers.command => field.toggle(Styling::Italic),
            (Key::U, _) if modifiers.command => field.toggle(Styling::Underline),
            (Key::Enter, _) => field.type_over_selection("\n"),
            (Key::Backspace | Key::Delete, _) => erase(key == Key::Delete, modifiers, field),
            (Key::PageUp | Key::PageDown, _) => field.turn_page(key == Key::PageDown),
            (_, Some(map)) => self.move_caret(key, modifiers, map, field),
            _ => {}
        }
    }

    fn move_caret(&mut self, key: Key, modifiers: Modifiers, map: &CaretMap, field: &mut impl TypedText) {
        let selection = field.selection();
        let caret = selection.caret;
        let onwards = match key {
            Key::ArrowLeft | Key::ArrowRight => (key == Key::ArrowRight) != map.is_right_to_left(caret),
            _ => key == Key::ArrowDown,
        };
        let destination = match key {
            Key::ArrowLeft | Key::ArrowRight => sideways(key == Key::ArrowRight, modifiers, map, field),
            Key::ArrowUp | Key::ArrowDown => {
                let x = *self.column.get_or_insert(map.caret(caret).left());
                let edge = if onwards { map.bytes().end } else { map.bytes().start };
                map.step_line(caret, x, onwards).or((edge != caret).then_some(edge))
            }
            Key::Home if modifiers.command => Some(0),
            Key::Home => Some(map.line_around(caret).start),
            Key::End if modifiers.command => Some(field.text().len()),
            Key::End => Some(map.line_around(caret).end),
            _ => return,
        };
        match destination {
            Some(caret) if modifiers.shift => field.select(TextSelection { caret, ..selection }),
            Some(caret) => field.select(TextSelection::at(caret)),
            None if modifiers.shift => {}
            None => {
                field.select(TextSelection::at(caret));
                field.turn_page(onwards);
            }
        }
    }

    /// Places the caret, or selects by a drag, a word by a double click or a line by a triple one. The pointer is at
    /// `byte`, and has been pressed in the field.
    pub fn follow_pointer(&mut self, pressed: &Response, byte: usize, map: &CaretMap, field: &mut impl TypedText) {
        let input = |test: fn(&egui::InputState) -> bool| pressed.ctx.input(test);
        let byte = field.text().floor_char_boundary(byte);
        if pressed.triple_clicked() {
            field.select(TextSelection::of(map.line_around(byte)));
        } else if pressed.double_clicked() {
            field.select(TextSelection::of(word_at(field.text(), byte)));
        } else if input(|input| input.pointer.primary_pressed() && !input.modifiers.shift) {
            field.select(TextSelection::at(byte));
        } else if pressed.clicked() || input(|input| input.pointer.primary_down()) {
            let extended = TextSelection {
                caret: byte,
                ..field.selection()
            };
            if extended != field.selection() {
                field.select(extended);
            }
        }
        self.column = None;
        if !self.composing.is_empty() {
            pressed.ctx.memory_mut(|memory| memory.interrupt_ime());
        }
        pressed.request_focus();
    }
}

/// Tells input methods where on the screen the caret of the field with the keyboard is.
pub(crate) fn announce_caret(ui: &Ui, caret: Rect) {
    let ime = egui::output::IMEOutput {
        purpose: egui::IMEPurpose::Normal,
        rect: caret,
        cursor_rect: caret,
        should_interrupt_composition: false,
    };
    ui.output_mut(|output| output.ime = Some(ime));
}
