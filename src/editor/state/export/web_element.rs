//! Exporting the scene as a web element.

use std::sync::atomic::AtomicBool;

use super::choices::ExportKind;
use super::order::ExportOrder;
use crate::bake::BakeOptions;
use crate::export::{FileSize, WebElement};
use crate::runtime::{Problem, ProblemKind};

pub(super) struct ReadyElement<'a> {
    pub element: WebElement<'a>,
    pub summary: String,
    pub warnings: Vec<Problem>,
}

impl<'a> ReadyElement<'a> {
    /// It has a pack if the order has. None once it is cancelled.
    pub fn of(order: &'a ExportOrder, cancel: &AtomicBool) -> Result<Option<Self>, Problem> {
        let options = BakeOptions {
            locale: order.locale.clone(),
            ..BakeOptions::for_scene(order.scene_index)
        };
        let output = order.fonts.baker().bake(&order.project, &order.scene, &options)?;
        let motion = &output.baked.motion;
        let stem = order.path.file_name().unwrap_or_default().to_string_lossy();
        let bytes = output.baked.to_ktb();
        let mut ready = Self {
            summary: format!("A baked file of {}, and its player", FileSize(bytes.len() as u64)),
            warnings: output.media.left_out_of_baked_file().into_iter().collect(),
            element: WebElement {
                folder: &order.path,
                file_name: ExportKind::Baked.file_name(&stem),
                bytes,
                is_live: false,
                scene: None,
                locale: None,
                // A text that leaves would otherwise leave a hole in the page.
                loops: motion.has_outro() && !motion.play.wait,
                text: output.baked.plain_text().to_owned(),
            },
        };
        if let Some(pack) = &order.pack {
            let Some(pack) = pack.make(&order.project, cancel)? else {
                return Ok(None);
            };
            ready.summary = format!("{}, and its player", pack.summary);
            ready.warnings = pack.warnings;
            let element = &mut ready.element;
            element.file_name = ExportKind::Pack.file_name(&stem);
            element.bytes = pack.bytes;
            element.is_live = true;
            element.scene = scene_name(order)?;
            element.locale = order.locale.as_deref();
            // What stands inside the tag replaces the scene's text, so it is there only if nothing is lost by that.
            let is_as_html_reads_it = element
                .text
                .split('\n')
                .all(|line| line.split(' ').all(|word| !word.is_empty()));
            if element.text != order.scene.main_text() || !is_as_html_reads_it {
                element.text.clear();
            }
        }
        ready.warnings.extend(output.warnings);
        Ok(Some(ready))
    }
}

/// None for the first scene, if that has no name.
fn scene_name(order: &ExportOrder) -> Result<Option<&str>, Problem> {
    let name = Some(order.project.scenes[order.scene_index].name.as_str()).filter(|name| !name.is_empty());
    if order.project.scene_index(name)? != order.scene_index {
        let message = "a page finds a scene by its name, so give this scene a name of its own";
        return Err(Problem::error(ProblemKind::MissingValue, message));
    }
    Ok(name)
}
