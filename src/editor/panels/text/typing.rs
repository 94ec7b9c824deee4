//! The markup as a typist sees it.

use crate::editor::state::Studio;
use crate::editor::state::actions::{formatting, writing};
use crate::editor::widgets::{TextSelection, TypedText};
use crate::markup::Styling;

pub(super) struct TypedMarkup<'a>(pub &'a mut Studio);

impl TypedText for TypedMarkup<'_> {
    fn text(&self) -> &str {
        writing::shown_text(self.0)
    }

    fn selection(&self) -> TextSelection {
        let selection = &self.0.selection;
        TextSelection {
            anchor: self.text().floor_char_boundary(selection.anchor()),
            caret: self.text().floor_char_boundary(selection.caret()),
        }
    }

    fn select(&mut self, TextSelection { anchor, caret }: TextSelection) {
        writing::select(self.0, anchor, caret);
    }

    fn type_over_selection(&mut self, typed: &str) {
        writing::type_text(self.0, typed);
    }

    fn copy_selection(&mut self) {
        let selected = self.text()[self.selection().range()].to_owned();
        self.0.clipboard.copy(selected);
    }

    fn toggle(&mut self, styling: Styling) {
        formatting::toggle(self.0, styling);
    }
}
