//! The calls that `tables.wasm` takes. It is a module of its own, since the names of languages and the old encodings are
//! large, and few pages read tables.

use super::call::{Call, mismatch};
use super::held::{Handles, Held};
use super::reply::Reply;
use crate::api::Table;
use crate::runtime::Problem;

pub(super) fn carry_out(call: &mut Call<'_>, handles: &mut Handles, reply: &mut Reply) -> Result<bool, Problem> {
    let made = match call.name {
        "table_from_bytes" => {
            let file = call.take_file();
            Table::from_bytes(call.text(0), &file)?
        }
        // It takes what a baker has given for `table_file`.
        "table_of_pack" => Table::of_file(postcard::from_bytes(&call.take_file()).map_err(|_| mismatch())?)?,
        _ => {
            let Ok(Held::Table(table)) = handles.get(call.handle) else {
                return Ok(false);
            };
            return Ok(ask_table(call, table, reply));
        }
    };
    reply.count(handles.add(Held::Table(made)));
    Ok(true)
}

fn ask_table(call: &Call<'_>, table: &Table, reply: &mut Reply) -> bool {
    match call.name {
        "line" => {
            let count = call.flag().then_some(call.numbers[1] as u64);
            reply.optional(table.line(call.text(0), call.optional_text(1), count), Reply::text);
        }
        "locales" => table.locales().for_each(|code| reply.text(code)),
        "warnings" => reply.problems(table.warnings()),
        _ => return false,
    }
    true
}
