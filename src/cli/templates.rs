//! `kinetype templates`.

use super::console::{self, CommandResult};
use crate::project::templates;

pub(super) fn list_templates() -> CommandResult {
    console::print(|out| {
        for template in templates::ALL {
            let used_for = template.used_for.title();
            writeln!(out, "{:<14} {used_for:<10} {}", template.name, template.about)?;
        }
        Ok(())
    })
}
