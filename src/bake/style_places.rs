//! Finds where in a project a style's bad value is written.

use std::collections::BTreeSet;

use super::{BakeOptions, StyleFault, StyledText};
use crate::project::{Project, ResolvedStyle, Scene, Style, looks};
use crate::runtime::{FieldPath, Problem, ProblemKind, suggestion_or};

/// All that may have given a text's styles their values.
pub(super) struct StyleLevels<'a> {
    pub project: &'a Project,
    /// A scene of one text.
    pub scene: &'a Scene,
    pub options: &'a BakeOptions,
    pub text: &'a StyledText<'a>,
}

impl<'a> StyleLevels<'a> {
    /// The fault's problem, at the nearest level that has its value.
    pub fn placed(&self, fault: &StyleFault) -> Problem {
        let resolved = &self.text.styles[fault.style];
        let mut levels = self.nearest_first();
        let found = levels.find(|(_, style)| gives(style, fault.field, resolved));
        let level = found.map_or_else(|| self.options.path_of("style"), |(path, _)| path);
        let mut path = level.field(fault.field);
        path.0.push(fault.step.clone());
        fault.problem.clone().at(path)
    }

    /// A warning for each look and each image of a fill that the text's styles name, and the project lacks.
    pub fn unknown_names(&self) -> Vec<Problem> {
        let Project { styles, images, .. } = self.project;
        let is_lost_look = |name: &&str| looks::find(styles, name).is_none();
        let is_lost_image = |name: &&str| images.find(name).is_none();
        let resolved = &self.text.styles;
        let lost_looks: BTreeSet<&str> = resolved
            .iter()
            .filter_map(|style| style.look.as_deref())
            .filter(is_lost_look)
            .collect();
        let lost_images: BTreeSet<&str> = self.text.fill_image_names().filter(is_lost_image).collect();
        let mut warnings = Vec::new();
        if lost_looks.is_empty() && lost_images.is_empty() {
            return warnings;
        }
        for (path, style) in self.nearest_first() {
            if let Some(name) = style.look.as_deref().filter(|name| lost_looks.contains(name)) {
                let message = looks::unknown_look(name, styles.keys().map(String::as_str));
                warnings.push(Problem::warning(ProblemKind::UnknownName, message).at(path.clone().field("look")));
            }
            for (way, fill) in style.clone().fills_mut() {
                if let Some(name) = fill.0.image.as_deref().filter(|name| lost_images.contains(name)) {
                    let mend = suggestion_or(name, images.keys(), "add its file to \"images\"");
                    let message = format!("no image is named \"{name}\", so the colour shows{mend}");
                    let place = FieldPath([path.0.clone(), way.0].concat()).field("image");
                    warnings.push(Problem::warning(ProblemKind::UnknownName, message).at(place));
                }
            }
        }
        warnings
    }

    /// Named styles are last, since a value that the whole text has too does not come from them.
    fn nearest_first(&self) -> impl Iterator<Item = (FieldPath, &'a Style)> {
        let Self { project, options, .. } = *self;
        let locales = self
            .text
            .locale
            .iter()
            .flat_map(|code| project.locales.for_locale(code));
        let of_locales = locales.map(|(name, locale)| (FieldPath::of("locales").field(name), &locale.style));
        let around_item = options.scene_index.and_then(|index| {
            let path = BakeOptions::for_scene(index).path_of("style");
            Some((path, &project.scenes.get(index)?.style))
        });
        let named = project.styles.iter();
        of_locales
            .chain([(options.path_of("style"), &self.scene.style)])
            .chain(around_item)
            .chain([(FieldPath::of("style"), &project.style)])
            .chain(named.map(|(name, style)| (FieldPath::of("styles").field(name), style)))
    }
}

/// Whether `style` sets the field, to what `resolved` has.
fn gives(style: &Style, field: &str, resolved: &ResolvedStyle) -> bool {
    match field {
        // A tag that sets the weight takes that axis out.
        "axes" => style
            .axes
            .as_ref()
            .is_some_and(|own| resolved.axes.0.iter().all(|axis| own.0.contains(axis))),
        "features" => style.features.as_ref() == Some(&resolved.features),
        "path" => style.path.as_ref() == Some(&resolved.path),
        _ => false,
    }
}
