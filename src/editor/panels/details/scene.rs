//! The forms of a scene and of the project as a whole.

use egui::Ui;

use super::style::{self, StyleScope};
use super::{effect, letters, localising, markers, reveal_sounds};
use crate::editor::state::Studio;
use crate::editor::state::actions::edit;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, form, icons, menus};
use crate::markup::Dialect;
use crate::project::edits::TextOwner;
use crate::project::{Canvas, Play, Project, ResolvedCanvas, ResolvedStyle, Reveal, Scene};
use crate::runtime::{Motion, PlayMode};

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let project = studio.project();
    let index = studio.selection.scene();
    let Some(scene) = project.scenes.get(index) else { return };
    let has_text = scene.has_own_text();
    // The letters' own rows stand in for those of the whole text.
    let shows_letters = letters::show(ui, studio);
    if has_text && !shows_letters {
        effect::section(ui, studio, scene);
    } else if !has_text {
        widgets::hint(
            ui,
            "Select an item for its effects, place and time. Its texts start from this style.",
        );
    }
    let usual_hold = studio.preview.baked().map_or(0.0, |baked| usual_hold(&baked.motion));
    let inherited = ResolvedStyle::default().with_style(&project.style, &project.styles);
    let changed = edited(scene, |scene| {
        if !shows_letters {
            form::section(ui, "Text style", |ui| {
                style::style_form(ui, &project, &mut scene.style, &inherited, StyleScope::WholeText)
            });
        }
        form::folded_section(ui, "Canvas", |ui| {
            canvas(
                ui,
                &project,
                &mut scene.canvas,
                ResolvedCanvas::default().with(&project.canvas),
            )
        });
        if has_text {
            form::folded_section(ui, "Reveal", |ui| reveal(ui, studio, &mut scene.reveal));
        }
        form::folded_section(ui, "Timing", |ui| timing(ui, scene, usual_hold));
        form::folded_section(ui, "Playback in a game", |ui| play(ui, &mut scene.play));
    });
    if let Some(changed) = changed {
        edit::scene(studio, "Change scene", |scene| *scene = changed);
    }
    let owner = TextOwner::of_scene(index);
    form::folded_section(ui, "Arguments", |ui| localising::arguments(ui, studio, owner));
    if has_text {
        form::folded_section(ui, "Translations", |ui| localising::translations(ui, studio, scene));
        form::folded_section(ui, "Anchors", |ui| localising::anchors(ui, studio, owner));
    }
    form::folded_section(ui, "Markers", |ui| markers::show(ui, studio, scene));
}

fn usual_hold(motion: &Motion) -> f64 {
    match (&motion.shot, motion.pages.last()) {
        (Some(shot), _) => shot.hold,
        (None, Some(page)) => page.outro_start - page.settle,
        (None, None) => 0.0,
    }
}

pub(super) fn project_settings(ui: &mut Ui, studio: &mut Studio) {
    let before = studio.project();
    form::heading(ui, icons::GEAR_SIX, Palette::of(ui).accent, "Project settings", |_| {});
    widgets::hint(ui, "Every scene starts from these, and can change them for itself.");
    let changed = edited(&*before, |project| {
        form::row(ui, "Language", |ui| {
            let current = project.locale.as_deref().unwrap_or_default();
            if let Some(code) = fields::committed_text(ui, "Language", current, "of the scenes' own text, as en") {
                project.locale = (!code.is_empty()).then_some(code);
            }
        });
        dialect_row(ui, &mut project.dialect);
        form::section(ui, "Project canvas", |ui| {
            canvas(ui, &before, &mut project.canvas, ResolvedCanvas::default())
        });
        form::section(ui, "Project text style", |ui| {
            let inherited = ResolvedStyle::default();
            style::style_form(ui, &before, &mut project.style, &inherited, StyleScope::WholeText);
        });
    });
    if let Some(changed) = changed {
        edit::project(studio, "Change project settings", |project| *project = changed);
    }
}

fn dialect_row(ui: &mut Ui, dialect: &mut Dialect) {
    let label = |dialect: Dialect| match dialect {
        Dialect::Kinetype => "None",
        Dialect::BbCode => "BBCode (Godot, Yarn)",
        Dialect::TextMeshPro => "TextMesh Pro, Febucci",
    };
    form::row(ui, "Other tags", |ui| {
        fields::combo(ui, "Other tags", label(*dialect), |ui| {
            for option in <Dialect as crate::runtime::Choice>::ALL {
                ui.selectable_value(dialect, *option, label(*option));
            }
        });
    });
}

fn canvas(ui: &mut Ui, project: &Project, canvas: &mut Canvas, inherited: ResolvedCanvas) {
    let shown = inherited.with(canvas);
    let format = menus::canvas_size_name([shown.width, shown.height]).unwrap_or("Custom");
    form::row(ui, "Format", |ui| {
        fields::combo(ui, "Canvas format", format, |ui| {
            if let Some([width, height]) = menus::canvas_sizes(ui) {
                canvas.width = Some(width);
                canvas.height = Some(height);
            }
        });
    });
    let mut rows = canvas.form(&inherited);
    widgets::record_form(ui, project, &mut rows);
    canvas.set_form(&rows);
}

pub(super) fn reveal(ui: &mut Ui, studio: &mut Studio, reveal: &mut Option<Reveal>) {
    form::switched(ui, "Type it out", reveal, Reveal::default());
    let Some(reveal) = reveal else {
        widgets::hint(ui, "Makes the text appear bit by bit, as in a dialogue box.");
        return;
    };
    form::value(ui, "By", &mut reveal.unit, fields::choice);
    form::switched(ui, "Fixed length", &mut reveal.duration, 2.0);
    match &mut reveal.duration {
        Some(duration) => form::number(ui, "Length", duration, &NumberField::SECONDS),
        None => form::number(ui, "Letters", &mut reveal.cps, &NumberField::REVEAL_RATE),
    }
    form::number(ui, "Sentence pause", &mut reveal.sentence_pause, &NumberField::SECONDS);
    form::number(ui, "Clause pause", &mut reveal.clause_pause, &NumberField::SECONDS);
    form::number(ui, "Wait in exports", &mut reveal.wait, &NumberField::SECONDS);
    form::row(ui, "Abbreviations", |ui| {
        let current = reveal.abbreviations.join(", ");
        if let Some(typed) = fields::committed_text(ui, "Abbreviations", &current, "Capt., Sgt.") {
            let words = typed.split(',').map(str::trim).filter(|word| !word.is_empty());
            reveal.abbreviations = words.map(str::to_owned).collect();
        }
    });
    reveal_sounds::show(ui, studio, reveal);
}

fn timing(ui: &mut Ui, scene: &mut Scene, usual_hold: f64) {
    form::optional(ui, "Hold", &mut scene.hold, usual_hold, |ui, name, hold| {
        NumberField::SECONDS
            .show(ui, name, hold)
            .on_hover_text("From when the text has settled until the outros start")
    });
    if scene.has_own_text() {
        tag_switches(ui, &mut scene.sequential, &mut scene.markup);
    }
    form::value(ui, "Random seed", &mut scene.seed, |ui, name, seed| {
        NumberField::whole(-9e15..=9e15, 0.1, "").integer(ui, name, seed)
    });
}

pub(super) fn tag_switches(ui: &mut Ui, sequential: &mut bool, markup: &mut bool) {
    form::switch(ui, "Tags in turn", sequential, "Each tag waits for the one before");
    form::switch(ui, "Read tags", markup, "Off takes the text literally");
}

fn play(ui: &mut Ui, play: &mut Play) {
    form::value(ui, "Mode", &mut play.mode, fields::choice);
    let usual = play.mode.usual_speed();
    let speed = NumberField::new(0.0..=1000.0, 0.01, "×");
    form::optional_number(ui, "Play speed", &mut play.speed, usual, &speed);
    if matches!(play.mode, PlayMode::Loop | PlayMode::PingPong) {
        form::value(ui, "Loops", &mut play.max_loops, |ui, name, loops| {
            NumberField::whole(0.0..=1e9, 0.05, "")
                .integer(ui, name, loops)
                .on_hover_text("0 is endless")
        });
    }
    form::switch(
        ui,
        "Wait to leave",
        &mut play.wait,
        "Keeps the outros back until Advance",
    );
    widgets::hint(
        ui,
        "These steer a player and the preview. Exports use plain scene time.",
    );
}
