//! Projects, packs and string tables.

use std::ffi::{c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::path::Path;
use std::sync::Mutex;
use std::{io, ptr, slice};

use super::boundary::{CList, CText, GivenText, attempt, bad_argument, c_string, given, guarded, make};
use crate::api::{Project, Table};
use crate::runtime::{Problem, locked};

pub(super) struct KtProject {
    pub project: Project,
    answer: GivenText,
    /// What the last `kt_project_file` points into.
    file: Vec<u8>,
}

struct KtTable {
    table: Table,
    answer: GivenText,
}

#[repr(C)]
pub(super) struct KtPair {
    name: CText,
    value: CText,
}

type FileReader = unsafe extern "C" fn(*mut c_void, *const c_char, *mut usize) -> *const u8;

struct HostReader {
    read: FileReader,
    user: *mut c_void,
}

// SAFETY: the header says that the reader is called on whichever thread bakes, one call at a time.
unsafe impl Send for HostReader {}

impl HostReader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = c_string(&path.to_string_lossy());
        let mut length = 0;
        // SAFETY: the header asks for a function that gives NULL, or `length` bytes that last until its next call.
        let bytes = unsafe { (self.read)(self.user, path.as_ptr(), &mut length) };
        if bytes.is_null() {
            return Err(io::ErrorKind::NotFound.into());
        }
        // SAFETY: as above.
        Ok(unsafe { slice::from_raw_parts(bytes, length) }.to_vec())
    }
}

/// # Safety
/// `count` must be the count that C passed with `pairs`.
pub(super) unsafe fn arguments_of(pairs: &CList<KtPair>, count: usize) -> Result<Vec<(&str, &str)>, Problem> {
    let mut arguments = Vec::new();
    // SAFETY: the caller vouches for the count.
    for pair in unsafe { pairs.items_or_none(count, "arguments") }? {
        arguments.push((pair.name.required("name")?, pair.value.required("value")?));
    }
    Ok(arguments)
}

/// The warning at `index` in words. Past the last, it is empty.
pub(super) fn warning_at(warnings: &[Problem], index: usize) -> String {
    warnings.get(index).map(Problem::to_string).unwrap_or_default()
}

fn new_project(load: impl FnOnce() -> Result<Project, Problem>) -> Option<Box<KtProject>> {
    make(|| {
        Ok(KtProject {
            project: load()?,
            answer: GivenText::default(),
            file: Vec::new(),
        })
    })
}

fn ask_project(handle: Option<&mut KtProject>, ask: impl FnOnce(&Project) -> Result<String, Problem>) -> *const c_char {
    guarded(ptr::null(), || {
        let handle = given(handle, "project")?;
        Ok(handle.answer.give(&ask(&handle.project)?))
    })
}

fn new_table(load: impl FnOnce() -> Result<Table, Problem>) -> Option<Box<KtTable>> {
    make(|| {
        Ok(KtTable {
            table: load()?,
            answer: GivenText::default(),
        })
    })
}

fn ask_table(handle: Option<&mut KtTable>, ask: impl FnOnce(&Table) -> Result<String, Problem>) -> *const c_char {
    guarded(ptr::null(), || {
        let handle = given(handle, "table")?;
        Ok(handle.answer.give(&ask(&handle.table)?))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_load(path: CText) -> Option<Box<KtProject>> {
    new_project(|| Project::load(path.required("path")?))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_project_from_pack(bytes: CList<u8>, length: usize) -> Option<Box<KtProject>> {
    // SAFETY: the two were passed together.
    new_project(|| Project::from_pack(unsafe { bytes.items(length, "bytes") }?.to_vec()))
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_from_json_with(
    json: CText,
    read: Option<FileReader>,
    user: *mut c_void,
) -> Option<Box<KtProject>> {
    new_project(|| {
        let read = given(read, "read")?;
        let reader = Mutex::new(HostReader { read, user });
        Project::from_json_with(json.required("json")?, move |path| locked(&reader).read(path))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_without_system_fonts(project: Option<&mut KtProject>) -> c_int {
    attempt(|| {
        let handle = given(project, "project")?;
        handle.project = handle.project.clone().without_system_fonts();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_free(project: Option<Box<KtProject>>) {
    drop(project);
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_warning(project: Option<&mut KtProject>, index: usize) -> *const c_char {
    ask_project(project, |project| Ok(warning_at(project.warnings(), index)))
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_scene_name(project: Option<&mut KtProject>, index: usize) -> *const c_char {
    ask_project(project, |project| {
        let name = project.scene_names().nth(index).map(str::to_owned);
        name.ok_or_else(|| bad_argument("there is no such scene; count from 0"))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_file(
    project: Option<&mut KtProject>,
    name: CText,
    length: Option<&mut MaybeUninit<usize>>,
) -> *const u8 {
    guarded(ptr::null(), || {
        let handle = given(project, "project")?;
        handle.file = handle.project.file(name.required("name")?)?;
        given(length, "length")?.write(handle.file.len());
        Ok(handle.file.as_ptr())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_project_parse(
    project: Option<&mut KtProject>,
    markup: CText,
    locale: CText,
    arguments: CList<KtPair>,
    count: usize,
    prefix: i64,
) -> *const c_char {
    ask_project(project, |project| {
        // SAFETY: the two were passed together.
        let arguments = unsafe { arguments_of(&arguments, count) }?;
        let parsed = project.parse(markup.required("markup")?, locale.optional("locale")?, &arguments)?;
        Ok(parsed.to_json(usize::try_from(prefix).ok()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_project_table(project: Option<&KtProject>, name: CText) -> Option<Box<KtTable>> {
    new_table(|| given(project, "project")?.project.table(name.required("name")?))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kt_table_from_bytes(name: CText, bytes: CList<u8>, length: usize) -> Option<Box<KtTable>> {
    // SAFETY: the two were passed together.
    new_table(|| Table::from_bytes(name.required("name")?, unsafe { bytes.items(length, "bytes") }?))
}

#[unsafe(no_mangle)]
extern "C" fn kt_table_free(table: Option<Box<KtTable>>) {
    drop(table);
}

#[unsafe(no_mangle)]
extern "C" fn kt_table_line(table: Option<&mut KtTable>, key: CText, locale: CText, count: i64) -> *const c_char {
    ask_table(table, |table| {
        let key = key.required("key")?;
        let line = table.line(key, locale.optional("locale")?, u64::try_from(count).ok());
        let missing = || bad_argument(format!("the table has no key \"{key}\"; add a row for it"));
        line.map(str::to_owned).ok_or_else(missing)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_table_locale(table: Option<&mut KtTable>, index: usize) -> *const c_char {
    ask_table(table, |table| {
        Ok(table.locales().nth(index).unwrap_or_default().to_owned())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kt_table_warning(table: Option<&mut KtTable>, index: usize) -> *const c_char {
    ask_table(table, |table| Ok(warning_at(table.warnings(), index)))
}
