//! Where each item's box is, from `box`, `fit` and `after`.

use super::links::ItemLinks;
use crate::project::{FURTHEST_BOX, Item, ItemBox, Side};
use crate::runtime::Bounds;

/// An item's box, and what it holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PlacedBox {
    pub area: ItemBox,
    /// A text's cells, or another item's box. None for an empty text, and for what is fitted only to those.
    pub held: Option<ItemBox>,
}

impl PlacedBox {
    /// `placed` has the boxes of all that the item depends on.
    pub fn new(item: &Item, links: &ItemLinks, placed: &[Self], canvas: ItemBox) -> Self {
        let mut own = match links.fit.first() {
            Some(first) => fitted(item, links, placed).unwrap_or(Self {
                area: ItemBox {
                    width: 0.0,
                    height: 0.0,
                    ..placed[*first].area
                },
                held: None,
            }),
            None => Self::holding(item.area.unwrap_or(canvas)),
        };
        if let (Some(beside), Some(other)) = (&item.after, links.beside) {
            own.area = moved_beside(own.area, placed[other], beside.side, beside.gap);
        }
        own.area = bounded(own.area);
        own.held = own.held.map(|_| own.area);
        own
    }

    pub fn holding(area: ItemBox) -> Self {
        Self { area, held: Some(area) }
    }

    /// For a text, whose `cells` count from the corner of the box.
    pub fn hold_cells(&mut self, cells: Option<Bounds>) {
        self.held = cells.map(|cells| ItemBox {
            x: self.area.x + f64::from(cells.left),
            y: self.area.y + f64::from(cells.top),
            width: cells.width().into(),
            height: cells.height().into(),
        });
    }
}

/// None where there is nothing to fit around.
fn fitted(item: &Item, links: &ItemLinks, placed: &[PlacedBox]) -> Option<PlacedBox> {
    let held = links.fit.iter().filter_map(|other| placed[*other].held);
    let inner = held.reduce(ItemBox::union)?;
    let padding = item.padding;
    Some(PlacedBox::holding(ItemBox {
        x: inner.x - padding.left,
        y: inner.y - padding.top,
        width: inner.width + padding.left + padding.right,
        height: inner.height + padding.top + padding.bottom,
    }))
}

/// Where the other item holds nothing, the box takes its place.
fn moved_beside(mut area: ItemBox, other: PlacedBox, side: Side, gap: f64) -> ItemBox {
    match (side, other.held) {
        (Side::Right, Some(held)) => area.x = held.right() + gap,
        (Side::Left, Some(held)) => area.x = held.x - gap - area.width,
        (Side::Bottom, Some(held)) => area.y = held.bottom() + gap,
        (Side::Top, Some(held)) => area.y = held.y - gap - area.height,
        (Side::Right, None) => area.x = other.area.x,
        (Side::Left, None) => area.x = other.area.right() - area.width,
        (Side::Bottom, None) => area.y = other.area.y,
        (Side::Top, None) => area.y = other.area.bottom() - area.height,
    }
    area
}

/// A long chain of `fit` or `after` could otherwise go anywhere.
fn bounded(area: ItemBox) -> ItemBox {
    ItemBox {
        x: area.x.clamp(-FURTHEST_BOX, FURTHEST_BOX),
        y: area.y.clamp(-FURTHEST_BOX, FURTHEST_BOX),
        width: area.width.clamp(0.0, FURTHEST_BOX),
        height: area.height.clamp(0.0, FURTHEST_BOX),
    }
}
