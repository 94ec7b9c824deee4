//! Turns shortcuts into commands.

use egui::{Context, Event, Key, Modifiers};

use crate::editor::panels;
use crate::editor::state::actions::arranging;
use crate::editor::state::{KeyboardUse, PanelId, SceneLayout, Studio, UiCommand};

/// Each with the way that it nudges.
const ARROWS: [(Key, [f64; 2]); 4] = [
    (Key::ArrowLeft, [-1.0, 0.0]),
    (Key::ArrowRight, [1.0, 0.0]),
    (Key::ArrowUp, [0.0, -1.0]),
    (Key::ArrowDown, [0.0, 1.0]),
];

/// Space plays as it is let go, since it pans if the pointer is pressed while it is held.
#[derive(Default)]
pub(super) struct SpaceBar {
    may_play: bool,
}

impl SpaceBar {
    /// Takes the key's events. Returns whether it has just been tapped.
    pub fn take_tap(&mut self, ctx: &Context, studio: &Studio) -> bool {
        let is_free = ctx.memory(|memory| memory.focused()).is_none() && !studio.dialogs.is_open();
        self.may_play &= is_free;
        let mut was_tapped = false;
        let is_kept = |event: &Event| match event {
            Event::Key {
                key: Key::Space,
                pressed,
                repeat,
                modifiers,
                ..
            } if is_free && (modifiers.is_none() || !pressed) => {
                was_tapped |= self.may_play && !pressed;
                self.may_play = *pressed && (self.may_play || !repeat);
                false
            }
            Event::PointerButton { pressed: true, .. } => {
                self.may_play = false;
                true
            }
            _ => true,
        };
        ctx.input_mut(|input| input.events.retain(is_kept));
        self.may_play &= ctx.dragged_id().is_none();
        was_tapped
    }
}

/// Takes the shortcuts' events, so that no widget acts on them too. Returns the commands to perform in this frame.
pub(super) fn take_shortcuts(ctx: &Context, studio: &mut Studio) -> Vec<UiCommand> {
    if studio.dialogs.is_open() || ctx.dragged_id().is_some() {
        return Vec::new();
    }
    let keyboard = match ctx.memory(|memory| memory.focused()) {
        None => KeyboardUse::Free,
        Some(id) if id == panels::markup_field_id() || id == panels::canvas_id() => KeyboardUse::Markup,
        Some(_) => KeyboardUse::Field,
    };
    if keyboard == KeyboardUse::Free {
        take_nudges(ctx, studio);
    }
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        for event in std::mem::take(&mut input.events) {
            let Some(command) = UiCommand::of_event(&event, keyboard) else {
                input.events.push(event);
                continue;
            };
            if let Event::Paste(text) = &event {
                studio.clipboard.note_pasted(text);
            }
            commands.push(command);
        }
        // Shift+A also types its letter, which must not reach the search field that it opens.
        if keyboard == KeyboardUse::Free && !commands.is_empty() {
            input.events.retain(|event| !matches!(event, Event::Text(_)));
        }
    });
    if keyboard != KeyboardUse::Field {
        return commands;
    }
    // The field commits its text in this frame, so that the commands see it in the next.
    for command in commands {
        ctx.memory_mut(|memory| memory.stop_text_input());
        studio.commands.ask(command);
    }
    Vec::new()
}

/// While the viewport has the focus and shows selected items, the arrows move those and not the playhead.
fn take_nudges(ctx: &Context, studio: &mut Studio) {
    let shows_items = !studio.workspace.shows_welcome() && SceneLayout::is_on_show(studio) && !studio.typing.is_open();
    if studio.commands.focused() != PanelId::Viewport || !arranging::has_selected_box(studio) || !shows_items {
        return;
    }
    // With Alt the arrows move things in time, and egui would let them match here too.
    let is_with_alt = |event: &Event| matches!(event, Event::Key { modifiers, .. } if modifiers.alt);
    if ctx.input(|input| input.events.iter().any(is_with_alt)) {
        return;
    }
    for (modifiers, pixels) in [(Modifiers::SHIFT, 10.0), (Modifiers::NONE, 1.0)] {
        for (key, way) in ARROWS {
            let presses = ctx.input_mut(|input| input.count_and_consume_key(modifiers, key));
            if presses > 0 {
                arranging::nudge(studio, way.map(|part| part * pixels * presses as f64));
            }
        }
    }
}
