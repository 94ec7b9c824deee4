//! The console on Windows.

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Closes the console that Windows before 11 24H2 opens for a double click. One that a shell shares stays.
pub(crate) fn close_own_console() {
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as it is said to have.
    let sharer_count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    if sharer_count != 1 {
        return;
    }
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // The console's handles go with it. A file could get the same number, and then whatever is printed.
    for (stream, is_console) in streams {
        if is_console {
            // SAFETY: a null handle means that the process has no such stream.
            unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
        }
    }
    // SAFETY: nothing holds a handle of the console.
    unsafe { FreeConsole() };
}

/// False where the process has no standard error.
pub(crate) fn shows_printed_errors() -> bool {
    !io::stderr().as_raw_handle().is_null()
}
