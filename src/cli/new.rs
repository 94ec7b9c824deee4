//! `kinetype new`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, CommandResult};
use crate::files;
use crate::project::templates::{self, Template};
use crate::project::{self, bundled_files};
use crate::runtime::{Problem, ProblemKind, suggestion};

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype new guest.kinetype.json --template name_card")]
pub(super) struct NewCommand {
    /// Its name, such as title.kinetype.json
    file: PathBuf,
    /// Start from this template, and write its fonts and logo beside the project
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
}

impl NewCommand {
    pub fn run(self) -> CommandResult {
        if self.file.symlink_metadata().is_ok() {
            let message = "this exists already, and `new` never overwrites; choose another name";
            return Err(Problem::error(ProblemKind::Unwritable, message)
                .in_file(&self.file)
                .into());
        }
        let project = match &self.template {
            Some(name) => template_named(name)?.without_files(),
            None => project::starter(),
        };
        let folder = self.file.parent().unwrap_or(Path::new(""));
        // Where the folder is missing, the project's own write says so, and none is made for the fonts.
        if Path::new(".").join(folder).is_dir() {
            bundled_files::write_files_of(&project, folder)?;
        }
        files::write(&self.file, project.to_text().as_bytes())?;

        let name = self.file.display();
        let arguments = project.scenes.iter().flat_map(|scene| scene.arguments.keys());
        let arguments: Vec<&str> = arguments.map(String::as_str).collect();
        console::print(|out| {
            writeln!(out, "wrote {name}; open it with: kinetype {name}")?;
            if !arguments.is_empty() {
                writeln!(out, "--arg NAME=VALUE sets its words: {}", arguments.join(", "))?;
            }
            Ok(())
        })
    }
}

fn template_named(name: &str) -> Result<&'static Template, Problem> {
    templates::find(name).ok_or_else(|| {
        let hint = suggestion(name, templates::ALL.iter().map(|template| template.name));
        let message = format!("`kinetype templates` lists no template named \"{name}\"{hint}");
        Problem::error(ProblemKind::UnknownName, message)
    })
}
