//! What crosses between C and Rust: errors, strings and lists.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::slice;

use crate::runtime::{Problem, ProblemKind};

pub(super) const SUCCESS: c_int = 0;
pub(super) const FAILURE: c_int = -1;

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// A `const char *` that C has passed. Only C makes one, and the header asks for NULL or a string that ends in a zero and
/// lasts for the call.
#[repr(transparent)]
pub(super) struct CText(*const c_char);

/// The first of a list that C has passed. The header asks for as many as the count beside it says.
#[repr(transparent)]
pub(super) struct CList<T>(*const T);

/// What the last string that a handle gave points into.
#[derive(Default)]
pub(super) struct GivenText(CString);

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// Runs `call`. An error or a panic becomes the last error, and the result is then `failed`.
pub(super) fn guarded<T>(failed: T, call: impl FnOnce() -> Result<T, Problem>) -> T {
    let panicked = |_| {
        Err(Problem::error(
            ProblemKind::Unfinished,
            "Kinetype failed inside; free what was passed to this call",
        ))
    };
    match catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(panicked) {
        Ok(result) => result,
        Err(problem) => {
            // This fails only while the thread is ending, when nobody can read the error.
            let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&problem.to_string())));
            failed
        }
    }
}

/// The same for a call that gives nothing back.
pub(super) fn attempt(call: impl FnOnce() -> Result<(), Problem>) -> c_int {
    guarded(FAILURE, || call().map(|()| SUCCESS))
}

/// The same for a call that makes a handle.
pub(super) fn make<T>(call: impl FnOnce() -> Result<T, Problem>) -> Option<Box<T>> {
    guarded(None, || Ok(Some(Box::new(call()?))))
}

pub(super) fn bad_argument(message: impl Into<String>) -> Problem {
    Problem::error(ProblemKind::BadValue, message)
}

/// Refuses a NULL.
pub(super) fn given<T>(pointer: Option<T>, name: &str) -> Result<T, Problem> {
    pointer.ok_or_else(|| bad_argument(format!("`{name}` is NULL; pass a valid pointer")))
}

impl CText {
    pub fn optional(&self, name: &str) -> Result<Option<&str>, Problem> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: see the type.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        let text = text.map_err(|_| bad_argument(format!("`{name}` is not UTF-8; convert it")))?;
        Ok(Some(text))
    }

    pub fn required(&self, name: &str) -> Result<&str, Problem> {
        given(self.optional(name)?, name)
    }
}

impl<T> CList<T> {
    /// # Safety
    /// `count` must be the count that C passed with it.
    pub unsafe fn items(&self, count: usize, name: &str) -> Result<&[T], Problem> {
        let first = given(NonNull::new(self.0.cast_mut()), name)?;
        // SAFETY: see the type.
        Ok(unsafe { slice::from_raw_parts(first.as_ptr(), count) })
    }

    /// The same, where an empty list may be NULL.
    ///
    /// # Safety
    /// As for [`CList::items`].
    #[cfg(feature = "capi")]
    pub unsafe fn items_or_none(&self, count: usize, name: &str) -> Result<&[T], Problem> {
        // SAFETY: the caller vouches for the count.
        if count == 0 {
            Ok(&[])
        } else {
            unsafe { self.items(count, name) }
        }
    }
}

impl GivenText {
    pub fn give(&mut self, text: &str) -> *const c_char {
        self.0 = c_string(text);
        self.0.as_ptr()
    }
}

#[unsafe(no_mangle)]
extern "C" fn kt_last_error() -> *const c_char {
    LAST_ERROR
        .try_with(|last| last.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}
