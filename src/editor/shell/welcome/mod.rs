//! What the window shows in place of the panels, until a project is open.

mod own_words;
mod shelves;
mod template_page;
mod view;

pub(super) use view::WelcomeView;
