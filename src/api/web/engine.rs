//! Takes a page's calls, for any number of players and projects.

use super::call::{Call, mismatch};
use super::held::Handles;
use super::reply::Reply;
use crate::runtime::Problem;

/// The first number of a reply. After a failure comes its message.
const DONE: u8 = 0;
const FAILED: u8 = 1;
/// What a bake lacks follows. The page supplies that, and calls again.
#[cfg(feature = "web-baker")]
const WAITING: u8 = 2;

/// Gives false for a call that is not its own.
type CallHandler = fn(&mut Call<'_>, &mut Handles, &mut Reply) -> Result<bool, Problem>;

/// Those that this module is built with.
const HANDLERS: &[CallHandler] = &[
    #[cfg(feature = "web-tables")]
    super::tables::carry_out,
    #[cfg(feature = "web-baker")]
    super::baking::carry_out,
    #[cfg(any(feature = "web-player", test))]
    super::playing::carry_out,
];

#[derive(Default)]
pub(super) struct Engine {
    handles: Handles,
    reply: Reply,
}

impl Engine {
    /// The reply lasts until the next call.
    pub fn answer(&mut self, mut call: Call<'_>) -> &[f64] {
        self.reply.start(DONE);
        if let Err(problem) = self.carry_out(&mut call) {
            self.reply.start(FAILED);
            self.reply.text(&problem.to_string());
        }
        #[cfg(feature = "web-baker")]
        if crate::files::on_demand::is_waiting() {
            self.reply.start(WAITING);
            super::baking::write_needs(&mut self.reply);
        }
        self.reply.finish()
    }

    fn carry_out(&mut self, call: &mut Call<'_>) -> Result<(), Problem> {
        let Self { handles, reply } = self;
        if call.name == "free" {
            handles.free(call.handle);
            return Ok(());
        }
        for carry_out in HANDLERS {
            if carry_out(call, handles, reply)? {
                return Ok(());
            }
        }
        Err(mismatch())
    }
}
