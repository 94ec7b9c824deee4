//! A field that narrows a list down, in which the arrow keys light a row and Enter picks it.

use egui::{Key, Modifiers, Ui};

use super::fields;

#[derive(Default)]
pub(crate) struct SearchField {
    query: String,
    lit: usize,
}

pub(crate) struct SearchMatches<T> {
    pub matches: Vec<T>,
    pub lit: usize,
    /// Whether the keyboard has just changed which row is lit.
    pub lit_moved: bool,
    enter_pressed: bool,
}

impl<T> SearchMatches<T> {
    /// The match that Enter has just picked.
    pub fn entered(&self) -> Option<&T> {
        if self.enter_pressed {
            self.matches.get(self.lit)
        } else {
            None
        }
    }
}

impl SearchField {
    pub fn with_row_lit(lit: usize) -> Self {
        Self {
            query: String::new(),
            lit,
        }
    }

    /// Shows the field, which keeps the keyboard. The caller shows the rows that `find` gives for the query.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        hint: &str,
        find: impl FnOnce(&str) -> Vec<T>,
    ) -> SearchMatches<T> {
        let take_key = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let up = take_key(Key::ArrowUp);
        let down = take_key(Key::ArrowDown);
        let enter_pressed = take_key(Key::Enter);
        let field = fields::text(ui, name, &mut self.query, hint);
        field.request_focus();
        let matches = find(&self.query);
        if down {
            self.lit += 1;
        }
        if up {
            self.lit = self.lit.saturating_sub(1);
        }
        if field.changed() {
            self.lit = 0;
        }
        self.lit = self.lit.min(matches.len().saturating_sub(1));
        SearchMatches {
            matches,
            lit: self.lit,
            lit_moved: up || down || field.changed(),
            enter_pressed,
        }
    }
}
