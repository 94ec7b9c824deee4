//! One text, with all that is needed to know what its markup means.

use std::ops::Range;
use std::sync::Arc;

use crate::content::locale;
use crate::markup::Styling;
use crate::markup::written::{ReadingTerms, WrittenTag, WrittenText};
use crate::project::{Named, Project, ResolvedStyle, Scene, TAG_SIZES};
use crate::runtime::Problem;

pub(crate) struct Letters {
    pub written: WrittenText,
    pub project: Arc<Project>,
    /// What holds where no tag does.
    pub style: ResolvedStyle,
    pub reads_tags: bool,
    arguments: Named<String>,
    locale: Option<String>,
}

/// The source after an edit.
#[derive(Debug, PartialEq)]
pub(crate) struct Rewritten {
    pub source: String,
    /// Where the selection now is in it.
    pub selected: Range<usize>,
}

impl Letters {
    /// `scene` is a scene of one text, and `source` is that text or its translation into `locale`.
    pub fn new(project: Arc<Project>, scene: &Scene, source: &str, locale: Option<&str>) -> Result<Self, Problem> {
        let locale = locale.or(project.locale.as_deref()).map(locale::canonical);
        let mut letters = Self {
            written: WrittenText::default(),
            style: project.style_in(scene, locale.as_deref()),
            reads_tags: scene.markup,
            arguments: scene.arguments.clone(),
            locale,
            project,
        };
        letters.written = letters.read(source.to_owned())?;
        Ok(letters)
    }

    /// A text in which nothing stands for anything else, such as an argument's value.
    pub fn literal(project: Arc<Project>, text: &str) -> Result<Self, Problem> {
        let scene = Scene {
            markup: false,
            ..Scene::default()
        };
        Self::new(project, &scene, text, None)
    }

    /// Reads another source as this one was read.
    pub fn read(&self, source: String) -> Result<WrittenText, Problem> {
        let terms = ReadingTerms {
            names: &*self.project,
            arguments: &self.arguments,
            locale: self.locale.as_deref(),
            reads_tags: self.reads_tags,
        };
        WrittenText::read(source, terms)
    }

    /// What an opening tag would mean here.
    pub(super) fn read_tag(&self, opening: &str) -> Result<WrittenTag, Problem> {
        let tags = self.read(format!("{opening}x</>"))?.tags;
        Ok(tags.into_iter().next().unwrap_or_default())
    }

    /// The style inside tags, which are given from the outside in.
    pub(super) fn style_under<'a>(&self, stylings: impl Iterator<Item = &'a Styling>) -> ResolvedStyle {
        let mut style = self.style.clone();
        for styling in stylings {
            style.apply_tag(styling, &self.project.styles, |size| {
                size.clamp(*TAG_SIZES.start(), *TAG_SIZES.end())
            });
        }
        style
    }
}
