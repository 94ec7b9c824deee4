//! Bytes that several owners use where they lie.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// All or part of a block of memory, which lives for as long as any part does. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct SharedBytes {
    block: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl SharedBytes {
    pub fn new(block: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self {
            range: 0..block.as_ref().len(),
            block: Arc::new(block),
        }
    }

    /// None if `range` does not lie within these bytes.
    pub fn part(&self, range: Range<usize>) -> Option<Self> {
        self.get(range.clone())?;
        Some(Self {
            block: self.block.clone(),
            range: self.range.start + range.start..self.range.start + range.end,
        })
    }
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.block).as_ref()[self.range.clone()]
    }
}

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
