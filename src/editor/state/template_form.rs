//! A template that the user has chosen, with the words, colours and logo that are being filled in.

use std::path::{Path, PathBuf};

use crate::project::edits::paths;
use crate::project::templates::{LOGO, Template};
use crate::project::{Named, Project};
use crate::runtime::Color;

#[derive(Clone)]
pub(crate) struct TemplateForm {
    pub template: &'static Template,
    pub values: TemplateValues,
}

#[derive(Clone, PartialEq)]
pub(crate) struct TemplateValues {
    /// By the names of the scene's arguments.
    pub words: Named<String>,
    /// One for each of the template's colours.
    pub colors: Vec<Color>,
    /// None for a template that has no place for one.
    pub logo: Option<Logo>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Logo {
    Placeholder,
    File(PathBuf),
    Hidden,
}

impl TemplateForm {
    pub fn new(template: &'static Template) -> Self {
        let project = template.without_files();
        let values = TemplateValues {
            words: project.scenes[0].arguments.clone(),
            colors: template.own_colors(),
            logo: project.images.find(LOGO).map(|_| Logo::Placeholder),
        };
        Self { template, values }
    }

    /// The project as it is filled in, and not yet saved. The path of the user's logo starts from `folder`.
    pub fn project(&self, folder: &Path) -> Project {
        let mut project = paths::unsaved_in(self.template.project_in(&self.values.colors), folder);
        let scene = &mut project.scenes[0];
        scene.arguments.clone_from(&self.values.words);
        match &self.values.logo {
            None | Some(Logo::Placeholder) => {}
            Some(Logo::File(path)) => project.images.set(LOGO, paths::relative(path, folder)),
            Some(Logo::Hidden) => {
                for item in scene.items.iter_mut().filter(|item| item.name.starts_with(LOGO)) {
                    item.hidden = true;
                }
            }
        }
        project
    }
}
