//! The choices of the Export dialog.

use egui::{Label, RichText, Ui};

use super::{export_size_rows, export_web_rows};
use crate::editor::state::actions::exporting;
use crate::editor::state::wording::file_name;
use crate::editor::state::{ExportChoices, ExportContent, ExportKind, ExportRange, FilePurpose, StoredColor, Studio};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::{self, NumberField, fields, icons};
use crate::export::Format;
use crate::project::ResolvedCanvas;
use crate::project::edits::ProjectItem;
use crate::runtime::Color;

const MOMENTS: [(ExportRange, &str); 3] = [
    (ExportRange::Whole, "Settled text"),
    (ExportRange::Timeline, "Playhead"),
    (ExportRange::Custom, "Custom"),
];
const SOUND_RANGES: [(ExportRange, &str); 3] = [RANGES[0], RANGES[2], RANGES[3]];
const RANGES: [(ExportRange, &str); 4] = [
    (ExportRange::Whole, "All"),
    (ExportRange::Loop, "One loop"),
    (ExportRange::Timeline, "Work range"),
    (ExportRange::Custom, "Custom"),
];

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let Some(scene) = studio.scene() else { return };
    let canvas = studio.document.project().canvas_of(scene);
    format_rows(ui, &mut studio.settings.export.kind);
    if exporting::is_pack(studio) {
        super::export_pack_rows::show(ui, studio);
        return file_row(ui, studio);
    }
    if exporting::is_web_element(studio) {
        export_web_rows::show_choices(ui, studio);
        file_row(ui, studio);
        return export_web_rows::show_snippet(ui, studio);
    }
    content_row(ui, studio);
    if exporting::has_languages(studio) {
        let tooltip = "Writes a file for each language.";
        form::switch(ui, "All languages", &mut studio.export.all_languages, tooltip);
    }
    file_row(ui, studio);
    let choices = &mut studio.settings.export;
    if let ExportKind::Picture(format) = choices.kind {
        range_rows(ui, choices);
        if choices.has_pictures() {
            picture_rows(ui, choices, format, canvas);
            export_size_rows::show(ui, choices, format);
        }
    } else {
        let tooltip = "For a game that draws its own text.";
        form::switch(ui, "Motion only", &mut choices.motion_only, tooltip);
    }
}

fn format_rows(ui: &mut Ui, kind: &mut ExportKind) {
    form::row(ui, "Format", |ui| {
        fields::combo(ui, "Format", kind.label(), |ui| {
            for option in ExportKind::all() {
                ui.selectable_value(kind, option, option.label());
            }
        });
    });
    let summary = RichText::new(kind.summary()).small().weak();
    form::row(ui, "", |ui| ui.add(Label::new(summary).truncate()));
}

fn file_row(ui: &mut Ui, studio: &mut Studio) {
    let name = exporting::export_name(studio);
    let (label, purpose) = if exporting::fills_folder(studio) {
        ("Folder", FilePurpose::ExportFolder)
    } else {
        ("File", FilePurpose::Export)
    };
    let choose = RowButton {
        icon: icons::FOLDER_OPEN,
        name: "Choose where to export",
    };
    let field = |ui: &mut Ui| fields::text(ui, &format!("{label} name"), &mut studio.export.typed_name, &name);
    if form::row_with(ui, label, Some(choose), field) {
        studio.dialogs.ask_for_file(purpose);
    }
}

fn content_label(studio: &Studio, content: &ExportContent) -> String {
    match (content, &studio.table) {
        (ExportContent::Scene, None) => {
            let name = ProjectItem::Scene(studio.selection.scene()).name(studio.document.project());
            format!("The scene \"{name}\"")
        }
        (ExportContent::Scene, Some(open)) => format!("The row \"{}\"", open.key()),
        (ExportContent::AllScenes, _) => "All scenes".to_owned(),
        (ExportContent::AllRows, None) => "All rows of a string table…".to_owned(),
        (ExportContent::AllRows, Some(open)) => format!("All rows of {}", file_name(open.path())),
        (ExportContent::Captions(file), _) => format!("Captions from {}", file_name(file)),
    }
}

fn content_row(ui: &mut Ui, studio: &mut Studio) {
    let current = exporting::content(studio);
    let mut shown = content_label(studio, &current);
    if let Some(code) = studio.selection.locale()
        && !exporting::takes_all_languages(studio)
    {
        shown += &format!(", in \"{code}\"");
    }
    form::row(ui, "Content", |ui| {
        fields::combo(ui, "Content", &shown, |ui| {
            for content in [ExportContent::Scene, ExportContent::AllScenes, ExportContent::AllRows] {
                let option = ui.selectable_label(content == current, content_label(studio, &content));
                if option.clicked() && content == ExportContent::AllRows && studio.table.is_none() {
                    studio.dialogs.ask_for_file(FilePurpose::ExportedTable);
                } else if option.clicked() {
                    studio.export.content = content;
                }
            }
            if studio.settings.export.has_pictures() && ui.button("Captions from a subtitle file…").clicked() {
                studio.dialogs.ask_for_file(FilePurpose::Subtitles);
            }
        });
    });
}

fn range_rows(ui: &mut Ui, choices: &mut ExportChoices) {
    let is_still = choices.is_still();
    let label = if is_still { "Moment" } else { "Range" };
    let options: &[_] = if is_still {
        &MOMENTS
    } else if choices.is_sound_alone() {
        &SOUND_RANGES
    } else {
        &RANGES
    };
    let current = choices.usable_range();
    form::row(ui, label, |ui| {
        if let Some(range) = widgets::segmented(ui, Some(current), options) {
            choices.range = range;
        }
    });
    if choices.range == ExportRange::Custom {
        form::number(ui, "From", &mut choices.start, &NumberField::SECONDS);
        if !is_still {
            form::number(ui, "For", &mut choices.duration, &NumberField::seconds_from(0.001));
        }
    }
}

/// What is not set shows as the format will really have it.
fn picture_rows(ui: &mut Ui, choices: &mut ExportChoices, format: Format, canvas: ResolvedCanvas) {
    let canvas_size = [canvas.width, canvas.height];
    form::optional(ui, "Frame size", &mut choices.size, canvas_size, |ui, name, size| {
        let mut sides = size.map(f64::from);
        NumberField::CANVAS_SIDE.several(ui, name, &mut sides, &["width", "height"]);
        *size = sides.map(|side| side as u32);
    });
    form::number(
        ui,
        "Scale",
        &mut choices.scale,
        &NumberField::new(0.01..=16.0, 0.01, "×"),
    );
    if !choices.is_still() {
        let fps = canvas.fps.min(format.info().most_fps.unwrap_or(f64::INFINITY));
        form::optional_number(ui, "Frame rate", &mut choices.fps, fps, &NumberField::FRAME_RATE);
    }
    let background = if format.info().has_alpha {
        canvas.background
    } else {
        canvas.background.over(Color::BLACK)
    };
    form::optional(
        ui,
        "Background",
        &mut choices.background,
        StoredColor(background),
        |ui, name, StoredColor(color)| fields::color_or_none(ui, name, color),
    );
}
