//! Choosing what to play: the flags that most commands share.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{Arg, Args};

use super::console::{self, CommandError, CommandResult};
use super::values::{self, Assignment};
use crate::bake::{BakeOptions, BakeOutput, Baker, VariableOverride};
use crate::files;
use crate::project::{self, LoadedProject, Project, Scene};
use crate::runtime::format::is_baked_file;
use crate::runtime::{Baked, Problem, ProblemKind};
use crate::text::{self, Shaper};

/// The start of a file tells whether it is baked.
const PEEKED_BYTES: u64 = 1024;

#[derive(Args, Clone, Default, PartialEq)]
pub(super) struct SceneFlags {
    /// A project or a pack; `render`, `sample` and `info` take a baked file too
    file: Option<PathBuf>,
    /// The scene to play [default: the first]
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Markup to play in place of the scene's text; FILE is then optional
    #[arg(long, allow_hyphen_values = true, conflicts_with = "text_file")]
    text: Option<String>,
    /// A file of such markup; - is standard input
    #[arg(long, value_name = "PATH")]
    text_file: Option<PathBuf>,
    /// An entry, blueprint or preset, in place of the scene's effects; repeatable
    #[arg(long = "effect", value_name = "NAME")]
    effects: Vec<String>,
    /// Set a variable in each effect that has it; repeatable
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = values::assignment)]
    variables: Vec<Assignment>,
    /// Give {NAME} in the text a value; repeatable
    #[arg(long = "arg", value_name = "NAME=VALUE", value_parser = values::assignment)]
    arguments: Vec<Assignment>,
    /// Seconds between settling and the outro
    #[arg(long, value_name = "S", value_parser = values::duration, allow_negative_numbers = true)]
    hold: Option<f64>,
    /// Changes everything random
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// A language, such as pt-BR
    #[arg(long, value_name = "CODE")]
    locale: Option<String>,
    /// A font file to set the text in; any further ones are fallbacks
    #[arg(long = "font", value_name = "PATH")]
    fonts: Vec<PathBuf>,
}

/// A scene with the flags applied.
pub(super) struct ChosenScene {
    pub project: Project,
    pub scene: Scene,
    pub options: BakeOptions,
    pub shaper: Shaper,
    file: Option<PathBuf>,
}

/// A baker that shares the fonts of `shaper`.
pub(super) fn baker_with(shaper: &Shaper) -> Baker {
    Baker::new(Some(Box::new(shaper.clone())))
}

impl SceneFlags {
    pub fn reads_standard_input(&self) -> bool {
        self.text_file.as_deref() == Some(Path::new("-"))
    }

    fn gives_text(&self) -> bool {
        self.text.is_some() || self.text_file.is_some()
    }

    pub fn has_project(&self) -> bool {
        self.file.is_some()
    }

    pub fn gives_argument(&self, name: &str) -> bool {
        self.arguments.iter().any(|given| project::same_name(&given.name, name))
    }

    /// The files that the flags themselves name.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.file.clone());
        if !self.reads_standard_input() {
            files.extend(self.text_file.clone());
        }
        files.extend_from_slice(&self.fonts);
        files
    }

    /// For commands whose text comes from elsewhere.
    pub fn refuse_text(&self, command: &str) -> CommandResult {
        if self.gives_text() {
            let message = format!("`{command}` takes its text from its own file; leave out --text and --text-file");
            return Err(CommandError::Usage(message));
        }
        Ok(())
    }

    /// The baked scene, from a project or a baked file, with the first cues of any captions. Adds every file that it
    /// reads to `inputs`.
    pub fn baked(&self, inputs: &mut Vec<PathBuf>) -> CommandResult<Baked> {
        match self.baked_file(inputs)? {
            Some(baked) => Ok(baked),
            None => Ok(self.choose(inputs)?.bake_near(Some(0.0))?.baked),
        }
    }

    /// None unless the file is a baked one.
    pub fn baked_file(&self, inputs: &mut Vec<PathBuf>) -> CommandResult<Option<Baked>> {
        let Some(file) = self.file.as_ref().filter(|file| is_baked(file)) else {
            return Ok(None);
        };
        let file_alone = Self {
            file: Some(file.clone()),
            ..Self::default()
        };
        if *self != file_alone {
            let fault = "is baked, so its scene, text and effects are fixed";
            let message = format!("{} {fault}; give its project, or leave those flags out", file.display());
            return Err(CommandError::Usage(message));
        }
        inputs.push(file.clone());
        Ok(Some(Baked::load(file)?))
    }

    pub fn choose(&self, inputs: &mut Vec<PathBuf>) -> CommandResult<ChosenScene> {
        if self.file.is_none() && !self.gives_text() {
            let message = "give a project FILE, or some text with --text or --text-file";
            return Err(CommandError::Usage(message.to_owned()));
        }
        let bare_project = || Project {
            scenes: vec![Scene::default()],
            ..Project::default()
        };
        self.choose_or(bare_project, inputs)
    }

    /// `fallback` makes the project to use when no file is given.
    pub fn choose_or(
        &self,
        fallback: impl FnOnce() -> Project,
        inputs: &mut Vec<PathBuf>,
    ) -> CommandResult<ChosenScene> {
        inputs.extend(self.named_files());
        let mut project = match &self.file {
            Some(file) => {
                let loaded = load_project(file)?;
                console::report(&loaded.warnings);
                loaded.project
            }
            None => fallback(),
        };
        inputs.extend(project.named_files());
        let index = project.scene_index(self.scene.as_deref());
        let index = index.map_err(|error| in_file(error, self.file.as_deref()))?;
        let mut scene = project.scenes[index].clone();
        self.change_scene(&mut scene)?;
        self.add_fonts(&mut project, &mut scene);
        Ok(ChosenScene {
            project,
            scene,
            options: self.bake_options(index),
            shaper: Shaper::new(),
            file: self.file.clone(),
        })
    }

    fn bake_options(&self, scene_index: usize) -> BakeOptions {
        let is_as_in_file = self.file.is_some() && !self.gives_text();
        let variables = self.variables.iter().map(|set| VariableOverride {
            entry: None,
            name: set.name.clone(),
            value: set.value.as_str().into(),
        });
        BakeOptions {
            scene_index: is_as_in_file.then_some(scene_index),
            locale: self.locale.clone(),
            variables: variables.collect(),
            has_replaced_text: self.gives_text(),
            ..BakeOptions::default()
        }
    }

    fn change_scene(&self, scene: &mut Scene) -> Result<(), Problem> {
        let text = match &self.text_file {
            Some(path) => Some(read_text(path)?),
            None => self.text.clone(),
        };
        if let Some(text) = text {
            scene.set_text(text, self.locale.as_deref());
        }
        if !self.effects.is_empty() {
            scene.set_effects(&self.effects);
        }
        for Assignment { name, value } in &self.arguments {
            scene.arguments.set(name, value.clone());
        }
        scene.hold = self.hold.or(scene.hold);
        scene.seed = self.seed.unwrap_or(scene.seed);
        Ok(())
    }

    /// Puts the flags' fonts before the project's, and sets the text in the first.
    fn add_fonts(&self, project: &mut Project, scene: &mut Scene) {
        // Absolute, since the project's own paths are relative to its folder.
        let absolute = |font: &PathBuf| std::path::absolute(font).unwrap_or_else(|_| font.clone());
        let fonts: Vec<PathBuf> = self.fonts.iter().map(absolute).collect();
        project.assets = project.assets.with_disk_files(&fonts);
        project
            .fonts
            .splice(0..0, fonts.iter().map(|font| font.to_string_lossy().into_owned()));
        // The bake warns of a font that cannot be read.
        let Some(Ok(family)) = fonts.first().map(|font| text::family_of(font)) else {
            return;
        };
        scene.style.font = Some(family);
        for locale in project.locales.values_mut() {
            locale.style.font = None;
        }
    }
}

impl ChosenScene {
    /// Bakes it, and prints the warnings. With a `time`, only the cues near that are baked.
    pub fn bake_near(&self, time: Option<f64>) -> CommandResult<BakeOutput> {
        let output = self.bake_quietly(time)?;
        if let Some(unused) = output.unused_variables.first() {
            return Err(unused_variable(unused).into());
        }
        for warning in &output.warnings {
            console::report([&self.locate(warning.clone())]);
        }
        Ok(output)
    }

    fn bake_quietly(&self, time: Option<f64>) -> Result<BakeOutput, Problem> {
        let output = baker_with(&self.shaper).bake_near(&self.project, &self.scene, &self.options, time);
        output.map_err(|error| self.locate(error))
    }

    /// This scene with no text, as the template for rows or cues. A fault in it is reported once, here.
    pub fn into_template(mut self) -> CommandResult<Self> {
        self.scene.set_text(String::new(), None);
        self.options.scene_index = None;
        self.bake_quietly(Some(0.0))?;
        Ok(self)
    }

    /// Fails for a variable that was set, and that no effect has in this template or in any of its `scenes`.
    pub fn check_variables(&self, scenes: impl Iterator<Item = Scene> + Clone) -> Result<(), Problem> {
        let mut baker = Baker::new(None).without_history();
        for variable in &self.options.variables {
            let options = BakeOptions {
                variables: vec![variable.clone()],
                ..self.options.clone()
            };
            // A scene that cannot be baked is reported when its turn comes.
            let mut unused_in = |scene: &Scene| baker.bake(&self.project, scene, &options).ok()?.unused_variables.pop();
            if let Some(unused) = unused_in(&self.scene)
                && scenes.clone().all(|scene| unused_in(&scene).is_some())
            {
                return Err(unused_variable(&unused));
            }
        }
        Ok(())
    }

    /// Names the project's file in a problem.
    pub fn locate(&self, problem: Problem) -> Problem {
        in_file(problem, self.file.as_deref())
    }
}

fn unused_variable(warning: &Problem) -> Problem {
    Problem::error(warning.kind(), format!("--set: {warning}"))
}

/// Keeps `--text` and `--text-file` out of the help of a command that refuses them.
pub(super) fn hide_text_flag(flag: Arg) -> Arg {
    let gives_text = ["text", "text_file"].contains(&flag.get_id().as_str());
    if gives_text { flag.hide(true) } else { flag }
}

fn in_file(problem: Problem, file: Option<&Path>) -> Problem {
    match file {
        Some(file) => problem.in_file(file),
        None => problem,
    }
}

pub(super) fn load_project(file: &Path) -> Result<LoadedProject, Problem> {
    if is_baked(file) {
        let message = "this is a baked file; give the project that it was baked from";
        return Err(Problem::error(ProblemKind::WrongFile, message).in_file(file));
    }
    project::load(file)
}

fn is_baked(file: &Path) -> bool {
    if file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ktb"))
    {
        return true;
    }
    // A pipe can be read only once, so it is left for the project's loader.
    file.is_file() && head_of(file).is_some_and(|head| is_baked_file(&head))
}

fn head_of(file: &Path) -> Option<Vec<u8>> {
    let mut head = Vec::new();
    files::open(file).ok()?.take(PEEKED_BYTES).read_to_end(&mut head).ok()?;
    Some(head)
}

/// The line break that ends a file is not part of its text.
fn read_text(path: &Path) -> Result<String, Problem> {
    let mut text = if path == Path::new("-") {
        read_standard_input()?
    } else {
        files::read_unicode(path)?
    };
    if text.ends_with('\n') {
        text.pop();
    }
    Ok(text)
}

fn read_standard_input() -> Result<String, Problem> {
    let name = Path::new("standard input");
    let bytes = files::read_stream(std::io::stdin().lock(), name)?;
    files::decode_unicode(&bytes).map_err(|error| error.in_file(name))
}
