//! Hashing for fingerprints and cache keys.

use serde::Serialize;

use crate::project::Named;

/// CityHash64 of a value's compact serial form.
pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    // Most values are small, and are written several times as fast into room that is there already.
    let mut room = [0; 1024];
    match postcard::to_slice(value, &mut room) {
        Ok(bytes) => cityhasher::hash(bytes),
        Err(_) => cityhasher::hash(postcard::to_stdvec(value).expect("hashed data has lists of known length")),
    }
}

/// What `content` gives for each item and its index, in a form that the order and the case of the names do not change.
pub(super) fn sorted_by_name<'a, T, U>(named: &'a Named<T>, content: impl Fn(usize, &'a T) -> U) -> Vec<(String, U)> {
    let mut items = Vec::with_capacity(named.len());
    for (index, (name, item)) in named.iter().enumerate() {
        items.push((name.to_lowercase(), content(index, item)));
    }
    items.sort_by(|(a, _), (b, _)| a.cmp(b));
    items
}
