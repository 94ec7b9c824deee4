//! Taking a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What each lock guards is whole between any two statements, so a panic elsewhere leaves it usable. That also lets the
/// editor write its recovery copy after one.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
