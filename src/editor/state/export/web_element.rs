//! Exporting the scene as a web element.

use std::sync::atomic::AtomicBool;

use super::choices::ExportKind;
use super::order::ExportOrder;
use super::packing::ReadyPack;
use crate::bake::{BakeOptions, BakeOutput};
use crate::export::{FileSize, WebElement};
use crate::runtime::{Baked, Problem, ProblemKind};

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
        let mut ready = match &order.pack {
            None => Self::of_baked_file(order, &output),
            Some(pack) => match pack.make(&order.project, cancel)? {
                Some(pack) => Self::of_pack(order, &output.baked, pack)?,
                None => return Ok(None),
            },
        };
        ready.warnings.extend(output.warnings);
        Ok(Some(ready))
    }

    fn of_baked_file(order: &'a ExportOrder, output: &BakeOutput) -> Self {
        let bytes = output.baked.to_ktb();
        Self {
            summary: format!("A baked file of {}, and its player", FileSize(bytes.len() as u64)),
            warnings: output.media.left_out_of_baked_file().into_iter().collect(),
            element: WebElement {
                folder: &order.path,
                file_name: file_name(order, ExportKind::Baked),
                bytes,
                is_live: false,
                scene: None,
                locale: None,
                loops: should_loop(&output.baked),
                text: output.baked.plain_text().to_owned(),
            },
        }
    }

    fn of_pack(order: &'a ExportOrder, baked: &Baked, pack: ReadyPack) -> Result<Self, Problem> {
        // What stands inside the tag replaces the scene's text, so it is there only if nothing is lost by that.
        let text = baked.plain_text();
        let loses_nothing = text == order.scene.main_text() && is_as_html_reads_it(text);
        Ok(Self {
            summary: format!("{}, and its player", pack.summary),
            warnings: pack.warnings,
            element: WebElement {
                folder: &order.path,
                file_name: file_name(order, ExportKind::Pack),
                bytes: pack.bytes,
                is_live: true,
                scene: scene_name(order)?,
                locale: order.locale.as_deref(),
                loops: should_loop(baked),
                text: if loses_nothing { text.to_owned() } else { String::new() },
            },
        })
    }
}

/// The file is named after its folder.
fn file_name(order: &ExportOrder, kind: ExportKind) -> String {
    kind.file_name(&order.path.file_name().unwrap_or_default().to_string_lossy())
}

/// A text that leaves would otherwise leave a hole in the page.
fn should_loop(baked: &Baked) -> bool {
    baked.motion.has_outro() && !baked.motion.play.wait
}

/// HTML drops empty lines and spare spaces.
fn is_as_html_reads_it(text: &str) -> bool {
    text.split(['\n', ' ']).all(|word| !word.is_empty())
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
