//! What a page fetches or decodes only once a bake needs it: fonts, dictionaries and pictures.
//!
//! A bake cannot wait for the network. It notes what it lacks and goes on without it, and its result is thrown away. The
//! page then supplies those things and bakes again.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::SharedBytes;
use crate::runtime::Rect;

/// Anywhere else, all that a bake needs is built in or in its project, and nothing is ever asked for.
pub(crate) const IN_BROWSER: bool = cfg!(all(feature = "web-baker", target_arch = "wasm32"));

/// The baker that most pages load has no code for captions, colour fonts or WOFF. A pack's index tells a page when to load
/// the full one.
pub(crate) const IS_SMALL_BAKER: bool = IN_BROWSER && !cfg!(feature = "web-full-baker");

#[cfg_attr(not(feature = "web-baker"), allow(dead_code))]
pub(crate) enum Need {
    /// A file of the web package, whose path there is the need's key.
    OwnFile,
    /// A font that was left on the server when the rest of its pack was read.
    PartOfPack { start: u64, length: u64, crc32: u32 },
    /// The pixels of a file. An SVG comes with the size of the picture to make, and its place in that.
    Picture {
        file: Vec<u8>,
        placing: Option<([u32; 2], Rect)>,
    },
}

thread_local! {
    /// Each with its key.
    static NEEDS: RefCell<Vec<(String, Need)>> = const { RefCell::new(Vec::new()) };
    /// Each is held by the project that asked for it, and so goes when that does.
    static SUPPLIES: RefCell<Vec<(String, Weak<Vec<u8>>)>> = const { RefCell::new(Vec::new()) };
}

struct Supply(Arc<Vec<u8>>);

impl AsRef<[u8]> for Supply {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// What the page has supplied under this key, if anything.
pub(crate) fn supplied(key: &str) -> Option<SharedBytes> {
    let found = SUPPLIES.with_borrow(|supplies| supplies.iter().rfind(|(known, _)| known == key)?.1.upgrade());
    found.map(|bytes| SharedBytes::new(Supply(bytes)))
}

/// The same, but what is not there is asked for.
pub(crate) fn require(key: &str, need: impl FnOnce() -> Need) -> Option<SharedBytes> {
    let found = supplied(key);
    if found.is_none() {
        NEEDS.with_borrow_mut(|needs| {
            if needs.iter().all(|(known, _)| known != key) {
                needs.push((key.to_owned(), need()));
            }
        });
    }
    found
}

/// Whether the work in hand has gone without something that it needs.
pub(crate) fn is_waiting() -> bool {
    IN_BROWSER && NEEDS.with_borrow(|needs| !needs.is_empty())
}

#[cfg(feature = "web-baker")]
pub(crate) fn take_needs() -> Vec<(String, Need)> {
    NEEDS.take()
}

/// It is there for as long as someone holds `bytes`.
#[cfg(feature = "web-baker")]
pub(crate) fn supply(key: &str, bytes: &Arc<Vec<u8>>) {
    SUPPLIES.with_borrow_mut(|supplies| {
        supplies.retain(|(_, known)| known.strong_count() > 0);
        supplies.push((key.to_owned(), Arc::downgrade(bytes)));
    });
}
