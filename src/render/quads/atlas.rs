//! One square texture, and the sprites that have a place in it.

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;

use crate::runtime::Bounds;

/// A sprite that has not been drawn for this many frames is among the first to go.
const STALE_FRAMES: u64 = 120;
/// Past this many, the areas that a host has not taken become one.
const MOST_CHANGES: usize = 256;
/// Coarse sprites get finer again once a frame needs less than this share of the atlas.
const ROOMY_SHARE: u64 = 8;
const MOST_COARSENESS: u32 = 16;

pub(super) struct Atlas {
    side: u32,
    texels: Vec<[u8; 4]>,
    allocator: AtlasAllocator,
    sprites: HashMap<SpriteKey, KeptSprite>,
    /// Each is `[x, y, width, height]`.
    changes: Vec<[u32; 4]>,
    frame: u64,
    /// The texels of the sprites that this frame has drawn.
    texels_in_use: u64,
    /// Whether this frame's sprites have not all had room.
    is_overfull: bool,
    /// By how many steps sprites are made less fine, so that a frame's fit.
    coarseness: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SpriteKey {
    pub content: u64,
    /// The bits of its scale.
    pub scale: [u32; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Sprite {
    /// In its own coordinates.
    pub covered: Bounds,
    /// The same in the atlas, from 0 to 1.
    pub uv: Bounds,
}

/// Room for a sprite.
pub(super) struct Slot {
    id: AllocId,
    corner: [u32; 2],
    size: [u32; 2],
}

struct KeptSprite {
    sprite: Sprite,
    slot: Slot,
    first_frame: u64,
    last_frame: u64,
}

impl Slot {
    fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }
}

impl Atlas {
    pub fn new(side: u32) -> Self {
        Self {
            side,
            texels: vec![[0; 4]; side as usize * side as usize],
            allocator: AtlasAllocator::new(size2(side as i32, side as i32)),
            sprites: HashMap::default(),
            changes: Vec::with_capacity(MOST_CHANGES),
            frame: 0,
            texels_in_use: 0,
            is_overfull: false,
            coarseness: 0,
        }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn rgba(&self) -> &[u8] {
        self.texels.as_flattened()
    }

    pub fn coarseness(&self) -> u32 {
        self.coarseness
    }

    pub fn is_crowded(&self) -> bool {
        self.is_overfull || self.coarseness > 0
    }

    pub fn take_change(&mut self) -> Option<[u32; 4]> {
        self.changes.pop()
    }

    /// From here on, the sprites of earlier frames may be dropped.
    pub fn start_frame(&mut self) {
        let last_coarseness = self.coarseness;
        if self.is_overfull {
            self.coarseness = (self.coarseness + 1).min(MOST_COARSENESS);
        } else if self.texels_in_use * ROOMY_SHARE < self.texels.len() as u64 {
            self.coarseness = self.coarseness.saturating_sub(1);
        }
        if self.coarseness != last_coarseness {
            self.sprites.clear();
            self.allocator.clear();
        }
        self.frame += 1;
        self.texels_in_use = 0;
        self.is_overfull = false;
    }

    /// The sprite stays where it is for the rest of the frame.
    #[inline(always)]
    pub fn find(&mut self, key: SpriteKey) -> Option<Sprite> {
        let kept = self.sprites.get_mut(&key)?;
        if kept.last_frame != self.frame {
            kept.last_frame = self.frame;
            self.texels_in_use += kept.slot.area();
        }
        Some(kept.sprite)
    }

    /// Whether a sprite of this size leaves room for others.
    pub fn admits(&self, [width, height]: [u32; 2]) -> bool {
        width.max(height) <= self.side && 3 * u64::from(width) * u64::from(height) <= self.texels.len() as u64
    }

    /// Drops sprites if it must: first those that came and went, and then all that this frame has not drawn.
    pub fn make_room(&mut self, size: [u32; 2]) -> Option<Slot> {
        let now = self.frame;
        let is_passing =
            |kept: &KeptSprite| kept.first_frame == kept.last_frame || kept.last_frame + STALE_FRAMES < now;
        let mut slot = self.allocate(size);
        if slot.is_none() && !self.is_overfull {
            self.drop_sprites(is_passing);
            slot = self.allocate(size);
        }
        if slot.is_none() && !self.is_overfull {
            self.drop_sprites(|_| true);
            slot = self.allocate(size);
        }
        self.is_overfull |= slot.is_none();
        slot
    }

    fn allocate(&mut self, size: [u32; 2]) -> Option<Slot> {
        let allocation = self.allocator.allocate(size2(size[0] as i32, size[1] as i32))?;
        let corner = allocation.rectangle.min;
        Some(Slot {
            id: allocation.id,
            corner: [corner.x as u32, corner.y as u32],
            size,
        })
    }

    fn drop_sprites(&mut self, may_go: impl Fn(&KeptSprite) -> bool) {
        let now = self.frame;
        for (_, kept) in self
            .sprites
            .extract_if(|_, kept| kept.last_frame != now && may_go(kept))
        {
            self.allocator.deallocate(kept.slot.id);
        }
    }

    /// `covered` is where the middles of its outermost texels lie in its own coordinates. No sample reaches past those.
    pub fn insert(&mut self, key: SpriteKey, slot: Slot, texels: &[[u8; 4]], covered: Bounds) -> Sprite {
        let [x, y] = slot.corner;
        let [width, height] = slot.size;
        let rows = self.texels.chunks_exact_mut(self.side as usize).skip(y as usize);
        for (row, own) in rows.zip(texels.chunks_exact(width as usize)) {
            row[x as usize..][..own.len()].copy_from_slice(own);
        }
        self.note_change([x, y, width, height]);
        let middle = |texel: u32| (texel as f32 + 0.5) / self.side as f32;
        let uv = Bounds {
            left: middle(x),
            top: middle(y),
            right: middle(x + width - 1),
            bottom: middle(y + height - 1),
        };
        let sprite = Sprite { covered, uv };
        self.texels_in_use += slot.area();
        let kept = KeptSprite {
            sprite,
            slot,
            first_frame: self.frame,
            last_frame: self.frame,
        };
        self.sprites.insert(key, kept);
        sprite
    }

    fn note_change(&mut self, area: [u32; 4]) {
        if self.changes.len() == MOST_CHANGES {
            let bottom = self.changes.drain(..).map(|[_, y, _, height]| y + height).max();
            self.changes.push([0, 0, self.side, bottom.unwrap_or(0)]);
        }
        self.changes.push(area);
    }
}
