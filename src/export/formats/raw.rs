//! Raw RGBA frames.

use std::io::Write;

use super::FormatInfo;
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::output::{Output, Target, standard_output};
use crate::export::run::ExportRun;

pub const FORMAT: FormatInfo = FormatInfo::new(
    "Raw frames",
    "RGBA bytes with straight alpha and no header.",
    &["rgba", "raw"],
    write,
);

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    if target.output != Output::Standard || target.holds_back {
        return target.write(|file| stream(run, file));
    }
    let mut output = standard_output().map_err(|error| target.explain(error.into()))?;
    stream(run, &mut output).map_err(|error| target.explain(error))
}

pub(super) fn stream(run: &ExportRun<'_>, output: &mut (impl Write + Send)) -> Result<(), FormatError> {
    run.each_picture(|_, pixels| Ok(output.write_all(pixels)?))
}
