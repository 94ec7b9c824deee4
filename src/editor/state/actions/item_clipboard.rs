//! Copying, pasting and duplicating items.

use super::{arranging, edit};
use crate::editor::state::scene_layout::SceneLayout;
use crate::editor::state::studio::Studio;
use crate::project::edits::copying::{self, Origin};
use crate::project::edits::{cues, placing};
use crate::runtime::counted;

/// How far a duplicate lies from its original, as a share of the canvas's shorter side.
const DUPLICATE_STEP: f64 = 1.0 / 36.0;

pub(super) fn copy(studio: &mut Studio) {
    let project = studio.project();
    let Some(scene) = studio.scene() else { return };
    let chosen = studio.selection.items();
    let count = chosen.len();
    let mut copied = copying::copy(&project, scene, &SceneLayout::exact(studio).places, chosen);
    let fonts = std::mem::take(&mut copied.fonts);
    let words = copied.to_text().to_lowercase();
    for font in fonts {
        let family = crate::text::family_of(&project.resolve(&font));
        if family.is_ok_and(|family| words.contains(&family.to_lowercase())) {
            copied.fonts.push(font);
        }
    }
    studio.clipboard.cues = studio.document.known_cues().edited(&copied);
    let project_number = studio.workspace.opened_count();
    studio.clipboard.copy_from(project_number, copied.to_text());
    studio.status.say(format!("Copied {}", counted(count, "item")));
}

pub(super) fn paste(studio: &mut Studio) {
    let Some(copied) = copying::read(studio.clipboard.text()) else {
        studio.status.warn("The clipboard holds no items");
        return;
    };
    let origin = if studio.clipboard.is_from(studio.workspace.opened_count()) {
        Origin::ThisProject
    } else {
        Origin::Elsewhere
    };
    let scene = studio.selection.scene();
    let mut edited_cues = cues::held(studio.document.project());
    if origin == Origin::ThisProject {
        for (file, cut) in &studio.clipboard.cues {
            edited_cues.entry(file.clone()).or_insert_with(|| cut.clone());
        }
    }
    match edit::project(studio, "Paste items", |project| {
        copying::paste(project, scene, copied, origin).inspect(|_| cues::hold_all(project, &edited_cues))
    }) {
        Ok(pasted) => arranging::select(studio, pasted),
        Err(problem) => studio.status.warn(problem.message()),
    }
}

pub(super) fn duplicate(studio: &mut Studio) {
    let layout = SceneLayout::exact(studio);
    let chosen = studio.selection.items().clone();
    let step = (layout.canvas.width.min(layout.canvas.height) * DUPLICATE_STEP).round();
    let copies = edit::scene(studio, "Duplicate items", |scene| {
        let copies = copying::duplicate(scene, &layout.places, &chosen);
        // With no places given, a copy that fills the canvas goes on filling it.
        let shifts = copies.iter().map(|index| (*index, [step; 2])).collect();
        placing::move_boxes(&mut scene.items, &[], &shifts);
        copies
    });
    arranging::select(studio, copies.unwrap_or_default());
}
