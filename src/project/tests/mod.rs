mod files;
mod paints;
mod records;
mod versions;

use std::path::Path;

use super::{LoadedProject, parse};

fn read(text: &str) -> LoadedProject {
    parse(text, Path::new("")).unwrap()
}
