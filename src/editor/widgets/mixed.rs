//! Controls that stand for several values which differ. They read "Mixed", and hold the first of the values.

use egui::{Context, Id, Ui};

pub(crate) const MIXED: &str = "Mixed";

/// It is in egui's memory while such a control is being drawn.
#[derive(Clone, Copy, Default)]
struct MixedControl {
    was_given: bool,
}

/// Draws `control`. Returns whether the user has just given it a value, which may be the one that it holds.
pub(crate) fn mixed_if(ui: &mut Ui, is_mixed: bool, control: impl FnOnce(&mut Ui)) -> bool {
    if is_mixed {
        ui.data_mut(|data| data.insert_temp(Id::NULL, MixedControl::default()));
    }
    control(ui);
    let drawn = ui.data_mut(|data| data.remove_temp::<MixedControl>(Id::NULL));
    drawn.is_some_and(|drawn| drawn.was_given)
}

pub(super) fn is_mixed(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<MixedControl>(Id::NULL)).is_some()
}

/// What a control shows for its value.
pub(super) fn shown<'a>(ui: &Ui, value: &'a str) -> &'a str {
    if is_mixed(ui) { MIXED } else { value }
}

/// Notes that the user has typed or picked a value.
pub(super) fn note_given(ctx: &Context) {
    if is_mixed(ctx) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, MixedControl { was_given: true }));
    }
}
