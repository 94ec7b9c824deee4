//! The scene with one text at rest, so that its letters can be seen whatever the playhead or its intro.

use std::ops::Range;
use std::sync::Arc;

use crate::runtime::{Baked, BakedItem, Channel, Frame, ItemClip, ItemGlyphs, ItemTiming, Items, Motion, Page};

/// The channels of an item's keys that place it. The others could hide it.
const POSE: [Channel; 9] = [
    Channel::Rotation,
    Channel::TranslationX,
    Channel::TranslationY,
    Channel::ScaleX,
    Channel::ScaleY,
    Channel::ShearX,
    Channel::ShearY,
    Channel::PivotX,
    Channel::PivotY,
];

#[derive(Clone, PartialEq)]
pub(super) struct StillRequest {
    /// Among the scene's own baked items. None for a text that is the whole scene, or that lies over its items.
    pub item: Option<usize>,
    pub page: Range<usize>,
    /// Whether the item stands where its keys have it, or else in its box.
    pub is_posed: bool,
    /// In scene time.
    pub time: f64,
}

/// It keeps its last result, so that the picture is not drawn again for each frame.
#[derive(Default)]
pub(super) struct StillText {
    made: Option<StillItems>,
}

struct StillItems {
    from: Arc<Items>,
    request: StillRequest,
    items: Arc<Items>,
}

impl StillText {
    /// The scene to draw. `frame` is that of the playhead, and is put at rest if the text is the main one.
    pub fn scene(&mut self, baked: &Baked, frame: &mut Frame, request: StillRequest) -> Baked {
        let found = baked.items.as_ref().zip(request.item);
        if found.is_none_or(|(items, index)| items.all[index].glyphs.is_none()) {
            let clock = frame.clock;
            frame.reset(request.page.clone());
            frame.clock = clock;
        }
        let Some((from, index)) = found else {
            return baked.clone();
        };
        self.made
            .take_if(|made| !Arc::ptr_eq(&made.from, from) || made.request != request);
        let made = self.made.get_or_insert_with(|| {
            let mut items = Items::clone(from);
            put_at_rest(&mut items.all[index], &request);
            StillItems {
                from: from.clone(),
                request,
                items: Arc::new(items),
            }
        });
        Baked {
            items: Some(made.items.clone()),
            ..baked.clone()
        }
    }
}

fn put_at_rest(item: &mut BakedItem, request: &StillRequest) {
    item.hidden = false;
    item.clip = ItemClip::Nothing;
    item.timing = ItemTiming {
        start: item.timing.start.min(request.time),
        ..ItemTiming::default()
    };
    if let Some(keys) = &mut item.keys {
        let curves = &mut Arc::make_mut(keys).curves;
        curves.retain(|(channel, _)| request.is_posed && POSE.contains(channel));
    }
    if let Some(glyphs) = &mut item.glyphs {
        let page = Page {
            glyphs: request.page.start as u32..request.page.end as u32,
            ..Page::default()
        };
        let motion = Motion {
            glyphs: glyphs.motion.glyphs.clone(),
            pages: vec![page],
            ..Motion::default()
        };
        *glyphs = Arc::new(ItemGlyphs {
            motion: Arc::new(motion),
            ..ItemGlyphs::clone(glyphs)
        });
    }
}
