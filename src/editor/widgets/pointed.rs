//! The font or look that the pointer is on in an open list, for the viewport to preview.

use egui::{Context, Id};

use crate::markup::Styling;

fn id() -> Id {
    Id::new("pointed styling")
}

pub(super) fn point_at(ctx: &Context, styling: Styling) {
    ctx.data_mut(|data| data.insert_temp(id(), Some(styling)));
}

/// What a list has pointed at since this was last called.
pub(crate) fn take_pointed(ctx: &Context) -> Option<Styling> {
    ctx.data_mut(|data| data.remove_temp::<Option<Styling>>(id())).flatten()
}
