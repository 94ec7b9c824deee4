//! A blueprint or a look that is kept for other projects. It is a small project, whose first scene has its title and shows it.

use std::path::PathBuf;
use std::sync::Arc;

use super::basic::shortened_for_tag;
use super::copying::{Origin, bring_definitions};
use super::{effects, free_name, paths};
use crate::markup::is_tag_name;
use crate::project::form::{FormGroup, FormRow, FormValue};
use crate::project::{
    Blueprint, BlueprintSlot, EffectKind, EffectUse, Project, ResolvedStyle, Scene, Style, StyleFill, looks,
};
use crate::runtime::{Color, Problem, ProblemKind};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Kept {
    /// Its first scene plays one of its own blueprints, or else has one of its own styles as a look.
    carrier: Project,
}

impl Kept {
    pub fn of_blueprint(title: &str, blueprint: Arc<Blueprint>) -> Self {
        let name = tag_name_from(title, "my_effect");
        let mut kept = Self::titled(title);
        kept.carrier
            .blueprints
            .set(&name, BlueprintSlot { file: None, blueprint });
        kept.carrier.scenes[0].effects.push(EffectUse::named(&name));
        kept
    }

    /// `look` is one that [`whole_look`] gave. It goes with the images of `project` that it names, and with `fonts`.
    pub fn of_look(title: &str, mut look: Style, project: &Project, fonts: Vec<String>) -> Self {
        // Under a bundled look's name it would change every text that has that one.
        let name = free_name(&tag_name_from(title, "my_look"), |name| {
            looks::all().find(name).is_some()
        });
        let mut kept = Self::titled(title);
        let carrier = &mut kept.carrier;
        for (_, fill) in look.fills_mut() {
            let image = fill
                .0
                .image
                .as_ref()
                .and_then(|name| project.images.find_with_name(name));
            if let Some((name, file)) = image {
                carrier.images.set(name, file.clone());
            }
        }
        carrier.fonts = fonts;
        carrier.folder = project.folder.clone();
        paths::make_whole(carrier);
        carrier.styles.set(&name, look);
        carrier.scenes[0].style.look = Some(name);
        kept
    }

    fn titled(title: &str) -> Self {
        let scene = Scene {
            name: title.to_owned(),
            text: "Big idea".to_owned(),
            ..Scene::default()
        };
        let carrier = Project {
            scenes: vec![scene],
            ..Project::default()
        };
        Self { carrier }
    }

    /// From the project that its file holds.
    pub fn read(mut carrier: Project) -> Result<Self, Problem> {
        paths::make_whole(&mut carrier);
        for slot in carrier.blueprints.values_mut() {
            slot.file = None;
        }
        let kept = Self { carrier };
        if kept.blueprint().is_none() && kept.look().is_none() {
            let message = "its first scene has none of this file's own blueprints or looks";
            return Err(Problem::error(ProblemKind::WrongFile, message));
        }
        Ok(kept)
    }

    pub fn to_text(&self) -> String {
        self.carrier.to_text()
    }

    /// Any text that the user gave it.
    pub fn title(&self) -> &str {
        match self.carrier.scenes[0].name.as_str() {
            "" => self.name(),
            title => title,
        }
    }

    pub fn set_title(&mut self, title: String) {
        self.carrier.scenes[0].name = title;
    }

    /// What tags call it, where that name is free.
    pub fn name(&self) -> &str {
        let scene = &self.carrier.scenes[0];
        match self.blueprint() {
            Some(_) => &scene.effects[0].0.blueprint,
            None => scene.style.look.as_deref().unwrap_or_default(),
        }
    }

    pub fn blueprint(&self) -> Option<&Arc<Blueprint>> {
        let EffectUse(effect) = self.carrier.scenes.first()?.effects.first()?;
        Some(&self.carrier.blueprints.find(&effect.blueprint)?.blueprint)
    }

    pub fn look(&self) -> Option<&Style> {
        if self.blueprint().is_some() {
            return None;
        }
        let name = self.carrier.scenes.first()?.style.look.as_ref()?;
        self.carrier.styles.find(name)
    }

    /// None for a look.
    pub fn kind(&self) -> Option<EffectKind> {
        self.blueprint().map(|blueprint| effects::kind_of(blueprint))
    }

    /// Whether the two differ in no more than their titles.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name() == other.name()
            && self.blueprint() == other.blueprint()
            && self.look() == other.look()
            && self.files() == other.files()
    }

    /// The fonts and images that it needs.
    pub fn files(&self) -> Vec<PathBuf> {
        self.carrier.named_files()
    }

    /// Makes it do without some of its files: with the text's own font, and with white in place of an image.
    pub fn do_without(&mut self, lost: &[PathBuf]) {
        let whole = self.carrier.clone();
        let is_lost = |file: &String| lost.contains(&whole.resolve(file));
        self.carrier.fonts.retain(|file| !is_lost(file));
        self.carrier.images.retain(|_, file| !is_lost(file));
        for style in self.carrier.styles.values_mut() {
            if self.carrier.fonts.is_empty() && !whole.fonts.is_empty() {
                style.font = None;
            }
            for (_, fill) in style.fills_mut() {
                let file = fill.0.image.as_ref().and_then(|name| whole.images.find(name));
                if file.is_some_and(is_lost) {
                    *fill = StyleFill::between(Color::WHITE, Color::WHITE);
                }
            }
        }
    }

    /// Copies it into a project that has none like it, and gives its name there. What has that name already stays.
    pub fn copy_into(&self, project: &mut Project) -> String {
        let mut copy = self.clone();
        bring_definitions(project, &mut copy.carrier, Origin::Elsewhere);
        copy.name().to_owned()
    }

    /// The name of its copy in a project, if that has one.
    pub fn name_in(&self, project: &Project) -> Option<String> {
        let mut definitions = Project {
            styles: project.styles.clone(),
            images: project.images.clone(),
            blueprints: project.blueprints.clone(),
            entries: project.entries.clone(),
            folder: project.folder.clone(),
            ..Project::default()
        };
        let name = self.copy_into(&mut definitions);
        (project.blueprints.find(&name).is_some() || project.styles.find(&name).is_some()).then_some(name)
    }
}

fn tag_name_from(title: &str, otherwise: &str) -> String {
    let title = title.trim();
    if is_tag_name(title) {
        return title.to_owned();
    }
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name = shortened_for_tag(&words.join("_"));
    if is_tag_name(&name) { name } else { otherwise.to_owned() }
}

/// A style that gives `shown` and leans on no other look. It has what `own` sets, and all else that is not plain.
///
/// It leaves the paragraph alone, and the size too unless `own` sets that.
pub(crate) fn whole_look(own: &Style, shown: &ResolvedStyle) -> Style {
    let plain_rows = Style::default().form(&ResolvedStyle::default());
    let mut rows = Style::default().form(shown);
    for ((row, own), plain) in rows.iter_mut().zip(own.form(shown)).zip(plain_rows) {
        if row.group != FormGroup::Paragraph && (own.own.is_some() || row.inherited != plain.inherited) {
            set_as_shown(row);
        }
    }
    let mut look = Style::default();
    look.set_form(&rows);
    look.look = None;
    look.size = own.size;
    look
}

fn set_as_shown(row: &mut FormRow) {
    row.own = row.inherited.clone();
    if let Some(FormValue::Parts(parts)) = &mut row.own {
        parts.iter_mut().for_each(set_as_shown);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Named;

    #[test]
    fn each_bundled_look_is_the_same_when_it_is_written_out_whole() {
        for name in looks::all().keys() {
            let own = Style {
                look: Some(name.clone()),
                ..Style::default()
            };
            let mut shown = ResolvedStyle::default().with_style(&own, &Named::default());
            let kept = Kept::of_look(name, whole_look(&own, &shown), &Project::default(), Vec::new());
            let read = crate::project::parse(&kept.to_text(), "".as_ref()).unwrap();
            assert!(read.warnings.is_empty(), "{:?}", read.warnings);
            let kept = Kept::read(read.project).unwrap();
            assert_eq!(kept.name(), format!("{name}_2"));
            shown.look = None;
            assert_eq!(ResolvedStyle::default().with(kept.look().unwrap()), shown, "{name}");
        }
    }
}
