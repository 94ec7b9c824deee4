//! The editor for a value on a node, chosen by the input's kind.

use egui::{
    Align, Button, Frame, Layout, Popup, Rect, RichText, ScrollArea, Sense, SetOpenCommand, TextEdit, TextStyle, Ui,
    vec2,
};
use serde_json::Value;

use super::exposing::{SHAPES, value_of};
use super::geometry::WIDTH;
use super::wiring::{self, Inlet, literal_of};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{
    self, edited, fields, icons, property_label, stage_name, title_case, variable_type_label,
};
use crate::project::field::Field;
use crate::project::node_types::PinType;
use crate::project::node_types::{self, InputKind};
use crate::project::{Blueprint, Input, Numbers, VariableType, same_name};
use crate::runtime::{Choice, Color, Stage, choice_index};

const LABEL_WIDTH: f32 = 66.0;

pub(super) enum ValueChange {
    Set(Value),
    /// Back to the default.
    Reset,
    /// Into a variable.
    Expose,
}

/// One input of a node: its label, and while it has no wire its value.
pub(super) struct InputEditor<'a> {
    pub inlet: &'a Inlet,
    pub given: Option<&'a Input>,
    pub is_wired: bool,
    pub blueprint: &'a Blueprint,
}

impl InputEditor<'_> {
    /// Its accessibility label.
    fn name(&self) -> String {
        format!("{} {}", self.inlet.node, self.inlet.input.name)
    }

    pub fn show(&self, ui: &mut Ui, rect: Rect) -> Option<ValueChange> {
        let kind = self.inlet.input.kind;
        if self.is_wired || kind.accepts(PinType::Layer) {
            return self.label(ui, rect, rect);
        }
        let label_width = if matches!(kind, InputKind::Bool(_)) {
            WIDTH - 34.0
        } else {
            LABEL_WIDTH
        };
        let (label_rect, editor_rect) = rect.split_left_right_at_x(rect.left() + label_width);
        let from_menu = self.label(ui, label_rect, rect);
        let from_editor = widgets::within(ui, editor_rect, Layout::left_to_right(Align::Min), |ui| {
            value_editor(ui, &self.name(), kind, self.given, self.blueprint)
        });
        from_editor.or(from_menu)
    }

    pub fn show_note(&self, ui: &mut Ui, rect: Rect) -> Option<ValueChange> {
        if self.is_wired {
            return None;
        }
        widgets::within(ui, rect, Layout::left_to_right(Align::Min), |ui| {
            note(ui, &self.name(), literal_of(self.given))
        })
    }

    /// Returns what was picked from its menu, which a right-click anywhere in `row` opens.
    fn label(&self, ui: &Ui, rect: Rect, row: Rect) -> Option<ValueChange> {
        let input = self.inlet.input;
        let text = match input.kind {
            InputKind::Layers if self.is_wired => format!("Layer {}", self.inlet.index + 1),
            InputKind::Layers => "Add a layer".to_owned(),
            _ => title_case(input.name),
        };
        let color = Palette::of(ui).text_if(self.given.is_some());
        widgets::paint_text(ui.painter(), rect.shrink2(vec2(2.0, 0.0)), &text, theme::small(), color);
        let about = format!("{}\nIt takes {}. Right-click for more.", input.about, input.kind.noun());
        let response = ui.interact(rect, ui.id().with((self.name(), self.inlet.index)), Sense::click());
        let response = response.on_hover_text(about);
        let whole_row = ui.interact(row, response.id.with("row"), Sense::hover());
        let opens = whole_row.contains_pointer() && ui.input(|input| input.pointer.secondary_clicked());
        let mut menu = Popup::context_menu(&response);
        if opens {
            menu = menu.open_memory(SetOpenCommand::Bool(true));
        }
        menu.show(|ui| self.menu(ui))?.inner
    }

    fn menu(&self, ui: &mut Ui) -> Option<ValueChange> {
        let kind = self.inlet.input.kind;
        let mut change = None;
        let obstacle = match value_of(kind, self.given) {
            None => Some("Only a number, a switch, a point or a colour can be a slider."),
            Some(_) if self.is_wired => Some("Its value comes from a wire. Remove that first."),
            Some(_) => None,
        };
        let expose = ui.add_enabled(obstacle.is_none(), Button::new("Expose as slider"));
        if expose.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
            change = Some(ValueChange::Expose);
        }
        if matches!(kind, InputKind::Any(_)) {
            for shape in SHAPES {
                if ui.button(variable_type_label(shape)).clicked() {
                    change = Some(ValueChange::Set(shape.to_value(Numbers::from_slice(&[1.0; 4]))));
                }
            }
        }
        if ui.button("Reset to default").clicked() {
            change = Some(ValueChange::Reset);
        }
        change
    }
}

fn value_editor(
    ui: &mut Ui,
    name: &str,
    kind: InputKind,
    given: Option<&Input>,
    blueprint: &Blueprint,
) -> Option<ValueChange> {
    let written = literal_of(given);
    if kind == InputKind::OptionalNumber {
        return optional(ui, name, written.and_then(Numbers::from_value));
    }
    if let Some((shape, value)) = value_of(kind, given) {
        let changed = match shape {
            VariableType::Color => color(ui, name, value),
            _ => numbers(ui, name, shape, value),
        };
        return changed.map(ValueChange::Set);
    }
    let text = written.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let text = text.as_deref();
    let value = match kind {
        InputKind::Choice(options) => choice(ui, name, text, options),
        InputKind::Property { required } => {
            let all = if required { None } else { Some("all") };
            let options: Vec<&str> = all.into_iter().chain(node_types::property_names()).collect();
            pick(ui, name, text.or(all), &options, property_label)
        }
        InputKind::Animation | InputKind::Variable => {
            pick(ui, name, text, &wiring::own_names(blueprint, kind), str::to_owned)
        }
        InputKind::Text => fields::committed_text(ui, name, text.unwrap_or_default(), "").map(Value::from),
        _ => None,
    };
    value.map(ValueChange::Set)
}

/// A comment's text, which fills its node.
fn note(ui: &mut Ui, name: &str, written: Option<&Value>) -> Option<ValueChange> {
    let mut text = written.and_then(Value::as_str).unwrap_or_default().to_owned();
    let field = TextEdit::multiline(&mut text)
        .frame(Frame::NONE)
        .hint_text("Write a note")
        .font(TextStyle::Small)
        .desired_width(f32::INFINITY);
    let shown = ScrollArea::vertical().show(ui, |ui| widgets::named(ui.add(field), name));
    shown.inner.changed().then(|| ValueChange::Set(text.into()))
}

fn numbers(ui: &mut Ui, name: &str, kind: VariableType, before: Numbers) -> Option<Value> {
    let after = edited(&before, |value| fields::numbers(ui, name, kind, value, None))?;
    Some(kind.to_value(after))
}

fn color(ui: &mut Ui, name: &str, value: Numbers) -> Option<Value> {
    let before = Color::from(value.parts.map(|part| part as f32));
    let after = edited(&before, |color| fields::swatch(ui, name, color, ui.available_width()))?;
    Some(after.write())
}

fn optional(ui: &mut Ui, name: &str, given: Option<Numbers>) -> Option<ValueChange> {
    let Some(value) = given else {
        let button = Button::new(RichText::new("Not set").weak()).min_size(vec2(ui.available_width(), ROW));
        let clicked = widgets::named(ui.add(button), name).clicked();
        return clicked.then(|| ValueChange::Set(1.into()));
    };
    let shown = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let cleared = widgets::icon_button(ui, icons::X, &format!("Unset {name}")).clicked();
        match numbers(ui, name, VariableType::Float, value) {
            Some(value) => Some(ValueChange::Set(value)),
            None => cleared.then_some(ValueChange::Reset),
        }
    });
    shown.inner
}

/// The first option is the default. Text that is none of them shows as it is written.
fn choice(ui: &mut Ui, name: &str, written: Option<&str>, options: &[&str]) -> Option<Value> {
    let current = match written {
        Some(text) => choice_index(options, text).map_or(text, |index| options[index]),
        None => options[0],
    };
    let label = if options == Stage::NAMES {
        stage_label
    } else {
        title_case
    };
    pick(ui, name, Some(current), options, label)
}

fn stage_label(name: &str) -> String {
    Stage::from_name(name)
        .map_or(name, |stage| stage_name(stage))
        .to_owned()
}

fn pick(ui: &mut Ui, name: &str, current: Option<&str>, options: &[&str], label: fn(&str) -> String) -> Option<Value> {
    let shown = current.map_or_else(|| "Choose…".to_owned(), label);
    let mut picked = None;
    fields::combo(ui, name, &shown, |ui| {
        if options.is_empty() {
            ui.weak("The blueprint has none yet");
        }
        for &option in options {
            let is_current = current.is_some_and(|current| same_name(current, option));
            if ui.selectable_label(is_current, label(option)).clicked() {
                picked = Some(option.into());
            }
        }
    });
    picked
}
