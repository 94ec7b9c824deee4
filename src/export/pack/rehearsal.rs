//! Lays out every text that a pack may show, to learn which installed fonts it needs.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::bake::{BakeOptions, Baker, CheckedCues, check_scene};
use crate::content::Table;
use crate::markup::with_all_branches;
use crate::project::{Project, Scene};
use crate::runtime::{Problem, ProblemKind, Severity};
use crate::text::{Shaper, SystemFontUse};

/// Letters, and a number as the locale writes it. A host may put either in any style.
const SAMPLE: &str = "Aa <count to=-1234567890.5/>";

pub(super) struct Rehearsal<'a> {
    project: &'a Project,
    cancel: &'a AtomicBool,
    shaper: Shaper,
    baker: Baker,
    pub warnings: Vec<Problem>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(project: &'a Project, cancel: &'a AtomicBool) -> Self {
        let shaper = Shaper::new();
        Self {
            project,
            cancel,
            baker: Baker::new(Some(Box::new(shaper.clone()))).without_history(),
            shaper,
            warnings: Vec::new(),
        }
    }

    pub fn font_use(&self) -> SystemFontUse {
        self.shaper.system_font_use()
    }

    /// Fails for a scene that cannot be baked.
    pub fn play_scenes(&mut self) -> Result<(), Problem> {
        let project = self.project;
        for (index, scene) in project.scenes.iter().enumerate() {
            for problem in check_scene(&mut self.baker, project, index, CheckedCues::All) {
                if problem.severity() == Severity::Error {
                    return Err(problem);
                }
                // A host gives arguments their values.
                if problem.kind() != ProblemKind::MissingArgument {
                    self.warnings.push(problem);
                }
            }
            let every_branch = with_every_branch(project, scene);
            let codes: BTreeSet<&String> = scene.translated_codes().chain(project.locales.keys()).collect();
            for code in codes.into_iter().map(|code| Some(code.as_str())).chain([None]) {
                self.lay_out(&every_branch, code);
                self.try_styles(scene, code);
            }
            self.baker.forget_scene();
        }
        Ok(())
    }

    /// A host may show any line in any scene, so each is tried in every style that a main text has.
    pub fn play_table(&mut self, table: &Table) {
        let project = self.project;
        let mut known_fonts = Vec::new();
        for scene in &project.scenes {
            let mut template = bare_main_text(project, scene);
            let style = project.style_of(&template);
            let font = (style.font, style.weight, style.italic, style.axes, style.case);
            if known_fonts.contains(&font) {
                continue;
            }
            known_fonts.push(font);
            for (column, code) in table.locales.iter().enumerate() {
                self.try_styles(scene, Some(code));
                for row in &table.rows {
                    let text = table.translation(row, column);
                    let text = text.unwrap_or_else(|| table.source_text(row, project.locale.as_deref()));
                    template.set_text(with_all_branches(text, project), Some(code));
                    self.lay_out_for_host(&template, Some(code));
                }
            }
            for source in table
                .rows
                .iter()
                .flat_map(|row| row.source.iter().chain(&row.plural_source))
            {
                template.set_text(with_all_branches(source, project), None);
                self.lay_out_for_host(&template, None);
            }
        }
    }

    fn try_styles(&mut self, scene: &Scene, code: Option<&str>) {
        let mut text = SAMPLE.to_owned();
        for name in self.project.styles.keys() {
            let name = name.replace('&', "&amp;").replace('"', "&quot;");
            text += &format!("<span style=\"{name}\">{SAMPLE}</>");
        }
        let mut template = bare_main_text(self.project, scene);
        template.set_text(text, code);
        self.lay_out(&template, code);
    }

    /// Only the lack of a font is the pack's concern. A check of the table tells of the rest.
    fn lay_out_for_host(&mut self, scene: &Scene, code: Option<&str>) {
        let warnings = self.lay_out(scene, code).into_iter();
        self.warnings
            .extend(warnings.filter(|warning| warning.kind() == ProblemKind::MissingFont));
    }

    fn lay_out(&mut self, scene: &Scene, code: Option<&str>) -> Vec<Problem> {
        if self.cancel.load(Ordering::Relaxed) {
            return Vec::new();
        }
        let options = BakeOptions {
            locale: code.map(str::to_owned),
            ..BakeOptions::default()
        };
        let output = self.baker.bake_near(self.project, scene, &options, Some(0.0));
        output.map(|output| output.warnings).unwrap_or_default()
    }
}

/// A scene's main text alone, with no motion.
fn bare_main_text(project: &Project, scene: &Scene) -> Scene {
    let mut alone = match scene.main_item() {
        Some(index) => project.item_as_scene(scene, &scene.items[index]),
        None => scene.surroundings(),
    };
    alone.markup = true;
    alone.effects.clear();
    alone.anchors.clear();
    alone.reveal = None;
    alone
}

fn with_every_branch(project: &Project, scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    for item in (0..scene.items.len()).map(Some).chain([None]) {
        scene.edit_text_of(item, |text| {
            if text.markup {
                for source in text.translations.values_mut().chain([&mut text.text]) {
                    *source = with_all_branches(source, project);
                }
            }
        });
    }
    scene
}
