//! Carries over to a new bake which markers the host has had, so that none is lost or sent twice.

use crate::runtime::timeline::{Delivery, TimedEvent};
use crate::runtime::{Event, EventKind, Motion};

fn is_marker(event: &Event<'_>) -> bool {
    matches!(event.kind, EventKind::Marker(_))
}

/// The markers of this pass that the host has had, the last first. `behind` events lie behind the clock.
pub(super) fn markers_sent<'a>(events: &[TimedEvent], motion: &'a Motion, behind: usize) -> Vec<Event<'a>> {
    let mut markers = Vec::new();
    for (index, event) in events.iter().enumerate().rev() {
        let is_sent = match event.delivery {
            Delivery::Usual => index < behind,
            Delivery::Early => true,
            Delivery::Owed => false,
        };
        let event = event.for_host(motion);
        if is_sent && is_marker(&event) {
            markers.push(event);
        }
    }
    markers
}

/// Marks those of the new `events` that match one of `sent` as sent, and the other markers behind the clock as owed.
pub(super) fn carry_over(mut sent: Vec<Event<'_>>, events: &mut [TimedEvent], motion: &Motion, behind: usize) {
    // A translation may change the order of markers, or their attributes. So whole matches go before those by name.
    for needs_same_attributes in [true, false] {
        for event in events.iter_mut().filter(|event| event.delivery == Delivery::Usual) {
            let new = event.for_host(motion);
            let is_match = |old: &Event<'_>| {
                old.kind == new.kind && (!needs_same_attributes || old.attributes().eq(new.attributes()))
            };
            if is_marker(&new)
                && let Some(index) = sent.iter().rposition(is_match)
            {
                sent.remove(index);
                event.delivery = Delivery::Early;
            }
        }
    }
    for event in &mut events[..behind] {
        if event.delivery == Delivery::Usual && is_marker(&event.for_host(motion)) {
            event.delivery = Delivery::Owed;
        }
    }
}
