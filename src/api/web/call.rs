//! What a page passes with a call.

use crate::runtime::{Problem, ProblemKind};

/// Its name is that of the Rust method that it stands for, where there is one.
pub(super) struct Call<'a> {
    pub name: &'a str,
    /// The player, project or table that it is for.
    pub handle: usize,
    pub numbers: [f64; 5],
    /// Texts in UTF-8, and files. One that may be missing goes last.
    pub parts: Vec<Vec<u8>>,
}

impl Call<'_> {
    pub fn number(&self) -> f64 {
        self.numbers[0]
    }

    pub fn index(&self) -> usize {
        self.numbers[0] as usize
    }

    pub fn flag(&self) -> bool {
        self.numbers[0] != 0.0
    }

    pub fn size(&self) -> [u32; 2] {
        [self.numbers[0] as u32, self.numbers[1] as u32]
    }

    pub fn point(&self) -> [f32; 2] {
        [self.numbers[0] as f32, self.numbers[1] as f32]
    }

    pub fn optional_text(&self, index: usize) -> Option<&str> {
        std::str::from_utf8(self.parts.get(index)?).ok()
    }

    pub fn text(&self, index: usize) -> &str {
        self.optional_text(index).unwrap_or_default()
    }

    /// Its last part.
    pub fn take_file(&mut self) -> Vec<u8> {
        self.parts.pop().unwrap_or_default()
    }
}

/// For a call or a handle that the page's script should never have given.
pub(super) fn mismatch() -> Problem {
    let message = "the script and its .wasm file are of different versions; copy all of Kinetype's files again";
    Problem::error(ProblemKind::WrongFile, message)
}
