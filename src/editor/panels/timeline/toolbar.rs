//! The transport, the switch between views and the tools for keys.

use egui::Ui;

use super::controls::{command_buttons, command_items};
use super::curves::CurveView;
use crate::editor::state::actions::{dispatch, keying, navigate};
use crate::editor::state::{Studio, TimeView, UiCommand};
use crate::editor::widgets::{self, NumberField, TimeFormat, TimeStyle, icons, short};

const TRANSPORT: [UiCommand; 7] = [
    UiCommand::ToStart,
    UiCommand::PreviousFrame,
    UiCommand::Play,
    UiCommand::NextFrame,
    UiCommand::ToEnd,
    UiCommand::Loop,
    UiCommand::Mute,
];
const KEY_TOOLS: [UiCommand; 4] = [
    UiCommand::PreviousKey,
    UiCommand::SetKey,
    UiCommand::NextKey,
    UiCommand::ReverseKeys,
];
const VIEWS: [(TimeView, &str); 3] = [
    (TimeView::Items, "Items"),
    (TimeView::DopeSheet, "Dope sheet"),
    (TimeView::Curves, "Curves"),
];
const TIME_UNITS: [UiCommand; 3] = [UiCommand::ShowSeconds, UiCommand::ShowFrames, UiCommand::ShowTimecode];
const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, curves: &mut CurveView) {
    widgets::toolbar(ui, |ui| {
        transport(ui, studio);
        widgets::divider(ui);
        if let Some(view) = widgets::segmented(ui, Some(studio.selection.time_view()), &VIEWS) {
            navigate::show_time_view(studio, view);
        }
        widgets::divider(ui);
        command_buttons(ui, studio, &[UiCommand::Snap, UiCommand::AddMarker, UiCommand::Frame]);
        let view = studio.selection.time_view();
        if view == TimeView::Curves {
            let name = "Scale each curve to fill the view";
            if widgets::icon_toggle(ui, icons::ARROWS_OUT_LINE_VERTICAL, name, curves.is_normalised()).clicked() {
                curves.toggle_normalised();
            }
        }
        if view != TimeView::Items && studio.animation().is_some() {
            widgets::divider(ui);
            key_tools(ui, studio);
        }
    });
}

fn key_tools(ui: &mut Ui, studio: &mut Studio) {
    command_buttons(ui, studio, &KEY_TOOLS);
    let selected = studio.selection.keys();
    if !selected.is_empty()
        && let Some(animation) = studio.animation()
        && let Some(interp) = widgets::easing_picker(ui, "Easing of the selection", animation, selected, 0.0)
    {
        keying::set_easing(studio, interp);
    }
}

fn transport(ui: &mut Ui, studio: &mut Studio) {
    command_buttons(ui, studio, &TRANSPORT);
    let mut time = studio.preview.time();
    let is_timecode = TimeFormat::of(ui).style == TimeStyle::Timecode;
    let field = NumberField::SECONDS.sized(ui, "Playhead", &mut time, if is_timecode { 84.0 } else { 62.0 });
    if time != studio.preview.time() {
        studio.preview.seek(time);
    }
    let frame = dispatch::current_frame(studio);
    let field = field.on_hover_text(format!("Frame {frame}. Right-click to show time another way."));
    field.context_menu(|ui| command_items(ui, studio, &TIME_UNITS));
    let mut speed = studio.preview.speed();
    let menu = widgets::dropdown(ui, "Playback speed", &format!("{}×", short(speed)), |ui| {
        for option in SPEEDS {
            ui.selectable_value(&mut speed, option, format!("{option}×"));
        }
    });
    menu.on_hover_text("Playback speed. Sound plays only at 1×.");
    studio.preview.set_speed(speed);
}
