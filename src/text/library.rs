//! The fonts in use, and which of them each style and each glyph has been given.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use unicode_script::Script;

use super::bundled;
use super::faces::{self, Face, FaceStyle, REGULAR_WEIGHT};
use super::fallback::FaceSearch;
use super::font::Font;
use super::font_files::ProjectFonts;
use super::kept_paragraphs::KeptParagraphs;

use crate::project::{Axes, DEFAULT_FAMILY, ResolvedStyle};
use crate::runtime::{Problem, ProblemKind, suggestion_or};

/// Each value of an axis makes a font, so a slider would make them without end.
const MOST_VARIED_FONTS: usize = 128;

pub(super) struct FontLibrary {
    project: Arc<ProjectFonts>,
    pub fonts: Vec<Font>,
    pub paragraphs: KeptParagraphs,
    style_faces: Vec<StyleFace>,
    /// Indices into `style_faces`, by family, style and whether it gives axes.
    style_face_indices: HashMap<(Option<String>, FaceStyle, bool), usize>,
    choices: HashMap<ChoiceKey, FontChoice>,
    /// How many of the fonts have values for axes.
    varied_count: usize,
}

/// The face that a family, weight and slant lead to.
struct StyleFace {
    style: FaceStyle,
    face: Arc<Face>,
    /// Its index among the library's fonts.
    font: usize,
    /// Given where the family was not found.
    warning: Option<Problem>,
}

#[derive(PartialEq, Eq, Hash)]
struct ChoiceKey {
    style_face: usize,
    script: Script,
    han_locale: &'static str,
    text_hash: u64,
}

#[derive(Clone, Copy)]
pub(super) struct FontChoice {
    pub font: usize,
    /// The font that the style names, whether it has the glyph or not.
    pub primary: usize,
    /// A letter of the glyph that no font has.
    pub missing: Option<char>,
    /// A font that was asked for and lists the glyph, but cannot draw it.
    pub passed_over: Option<usize>,
}

impl FontLibrary {
    pub fn new(project: Arc<ProjectFonts>) -> Self {
        Self {
            project,
            fonts: Vec::new(),
            paragraphs: KeptParagraphs::default(),
            style_faces: Vec::new(),
            style_face_indices: HashMap::new(),
            choices: HashMap::new(),
            varied_count: 0,
        }
    }

    pub fn is_of(&self, project: &Arc<ProjectFonts>) -> bool {
        Arc::ptr_eq(&self.project, project)
    }

    /// Starts afresh if it has grown large. Call it between texts, since it changes every font's number.
    pub fn make_room(&mut self) {
        if self.varied_count > MOST_VARIED_FONTS {
            *self = Self::new(self.project.clone());
        }
    }

    /// Finds the face to try first for a style, and gives the number by which the other methods know it.
    pub fn face_for(&mut self, style: &ResolvedStyle) -> usize {
        let face_style = FaceStyle {
            weight: style.weight,
            italic: style.italic,
        };
        let gives_axes = !style.axes.0.is_empty();
        let key = (style.font.clone(), face_style, gives_axes);
        if let Some(&index) = self.style_face_indices.get(&key) {
            return index;
        }
        let family = style.font.as_deref().map(str::trim).filter(|family| !family.is_empty());
        let found = family.and_then(|family| self.find_family(family, face_style));
        let warning = match family {
            Some(family) if found.is_none() => Some(self.missing_family(family)),
            _ => None,
        };
        let mut face = found.unwrap_or_else(|| bundled::nearest(face_style));
        if gives_axes && let Some(variable) = self.variable_sibling(&face, face_style) {
            face = variable;
        }
        let font = self.font_index(&face, face_style);
        self.style_face_indices.insert(key, self.style_faces.len());
        self.style_faces.push(StyleFace {
            style: face_style,
            face,
            font,
            warning,
        });
        self.style_faces.len() - 1
    }

    /// The face that `face_for` would have found if the style had given axes.
    #[cfg(feature = "editor")]
    pub fn variable_face(&self, style_face: usize) -> Arc<Face> {
        let StyleFace { face, style, .. } = &self.style_faces[style_face];
        self.variable_sibling(face, *style).unwrap_or_else(|| face.clone())
    }

    /// The face of the family that the style names. None if another stands in for it.
    #[cfg(feature = "editor")]
    pub fn named_face(&self, style_face: usize) -> Option<Arc<Face>> {
        let StyleFace { face, warning, .. } = &self.style_faces[style_face];
        warning.is_none().then(|| face.clone())
    }

    /// What is wrong with the project's font files, and with the families that these styles ask for.
    pub fn warnings(&self, style_faces: &[usize]) -> Vec<Problem> {
        let of_styles = style_faces
            .iter()
            .filter_map(|&index| self.style_faces[index].warning.clone());
        Problem::distinct(self.project.warnings.iter().cloned().chain(of_styles).collect())
    }

    /// The font for one glyph's text, in a run of `script`.
    pub fn choose(&mut self, style_face: usize, text: &str, script: Script, han_locale: &'static str) -> FontChoice {
        let key = ChoiceKey {
            style_face,
            script,
            han_locale,
            text_hash: cityhasher::hash(text),
        };
        if let Some(&choice) = self.choices.get(&key) {
            return choice;
        }
        let StyleFace {
            style,
            ref face,
            font: primary,
            ..
        } = self.style_faces[style_face];
        let found = FaceSearch {
            first: face,
            fonts: &self.project,
            style,
            script,
            han_locale,
        }
        .for_glyph(text);
        let choice = FontChoice {
            font: self.font_index(&found.face, style),
            primary,
            missing: found.missing,
            passed_over: found.passed_over.map(|face| self.font_index(&face, style)),
        };
        self.choices.insert(key, choice);
        choice
    }

    /// A font with those of `axes` that it has.
    pub fn varied(&mut self, font: usize, axes: &Axes) -> usize {
        let Font { face, asked_for, .. } = &self.fonts[font];
        let mut own = axes.clone();
        own.0.retain(|(tag, _)| face.axis(*tag).is_some());
        self.varied_index(&face.clone(), *asked_for, own)
    }

    /// The face of a static face's family that has axes. Families are often shipped in both forms.
    fn variable_sibling(&self, face: &Arc<Face>, style: FaceStyle) -> Option<Arc<Face>> {
        if face.is_variable() {
            return None;
        }
        let is_among = |faces: &[Arc<Face>]| faces.iter().any(|other| Arc::ptr_eq(other, face));
        let family = face.family();
        let variable_in = |all: &[Arc<Face>]| {
            let variable = faces::named(all, family).filter(|face| face.is_variable());
            faces::nearest(variable, style)
        };
        if is_among(&self.project.faces) || bundled::has(face) {
            variable_in(&self.project.faces)
        } else if is_among(&self.project.packed.faces) {
            variable_in(&self.project.packed.faces)
        } else {
            variable_in(self.project.system()?.family(family))
        }
    }

    /// The system is scanned only if nothing nearer has the name.
    fn find_family(&self, name: &str, style: FaceStyle) -> Option<Arc<Face>> {
        self.project.remote.ask_for_name(name);
        faces::in_family(&self.project.faces, name, style)
            .or_else(|| self.project.names.find(name, style))
            .or_else(|| bundled::find(name, style))
            .or_else(|| self.project.in_file_named(name))
            .or_else(|| self.project.packed.find(name, style))
            .or_else(|| self.find_installed(name, style))
    }

    fn find_installed(&self, name: &str, style: FaceStyle) -> Option<Arc<Face>> {
        let system = self.project.system()?;
        let families = system.families_for(name);
        let find = |style: FaceStyle| {
            let in_family = families
                .iter()
                .find_map(|family| faces::in_family(system.family(family), family, style));
            in_family.or_else(|| system.names().find(name, style))
        };
        let face = find(style)?;
        // In a pack, a name such as "DejaVu Sans Bold" leads to its italic only by way of the face that has the name.
        let plain = find(FaceStyle {
            weight: REGULAR_WEIGHT,
            italic: false,
        })?;
        let mut system_use = self.project.system_use();
        system_use.note(&plain);
        if families != [name] {
            let families = families.iter().map(|family| (*family).to_owned()).collect();
            system_use.choices.generic.insert(name.to_ascii_lowercase(), families);
        }
        Some(face)
    }

    fn missing_family(&self, name: &str) -> Problem {
        let system = self.project.system();
        let known = self
            .project
            .faces
            .iter()
            .chain(&self.project.packed.faces)
            .chain(system.into_iter().flat_map(|system| &system.faces))
            .map(|face| face.family())
            .chain([DEFAULT_FAMILY]);
        let others = self
            .project
            .names
            .offered
            .iter()
            .chain(system.into_iter().flat_map(|system| &system.names().offered));
        let mut known: Vec<&str> = known.chain(others.map(String::as_str)).collect();
        known.dedup();
        let usual_mend = match system {
            Some(_) => "add its file to \"fonts\" or install it",
            None => "add its file to \"fonts\"",
        };
        let mend = suggestion_or(name, known, usual_mend);
        Problem::warning(
            ProblemKind::MissingFont,
            format!("there is no font \"{name}\", so {DEFAULT_FAMILY} stands in{mend}"),
        )
    }

    fn font_index(&mut self, face: &Arc<Face>, style: FaceStyle) -> usize {
        self.varied_index(face, style, Axes::default())
    }

    fn varied_index(&mut self, face: &Arc<Face>, style: FaceStyle, axes: Axes) -> usize {
        if let Some(index) = self.fonts.iter().position(|font| font.is(face, style, &axes)) {
            return index;
        }
        self.project.system_use().note(face);
        self.varied_count += usize::from(!axes.0.is_empty());
        self.fonts.push(Font::new(face.clone(), style, axes));
        self.fonts.len() - 1
    }
}
