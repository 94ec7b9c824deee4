//! `kinetype sample`.

use clap::Args;
use serde_json::Value;

use super::console::{self, Outcome};
use super::source::{Source, seconds};
use crate::runtime::PROPERTIES;

#[derive(Args)]
#[command(after_help = "Example:\n  kinetype sample --text Hi --effect pop_in --time 0,0.1,0.2")]
pub(super) struct Sample {
    #[command(flatten)]
    source: Source,
    /// Seconds of scene time
    #[arg(long = "time", value_name = "T[,T...]", required = true, value_delimiter = ',', value_parser = seconds, allow_hyphen_values = true)]
    times: Vec<f64>,
}

impl Sample {
    pub fn run(self) -> Outcome {
        let baked = self.source.baked(&mut Vec::new())?;
        console::print(|out| {
            for time in self.times {
                write!(out, "{{\"time\":{time},\"glyphs\":[")?;
                for (glyph, state) in baked.states_at(time).iter().enumerate() {
                    write!(
                        out,
                        "{}{{\"text\":{}",
                        if glyph == 0 { "" } else { "," },
                        Value::from(baked.glyph_text(glyph))
                    )?;
                    for property in &PROPERTIES {
                        // Adding 0 turns -0 into 0.
                        let numbers: Vec<_> = state.channels()[property.span.clone()]
                            .iter()
                            .map(|value| (value + 0.0).to_string())
                            .collect();
                        let (open, close) = if numbers.len() == 1 { ("", "") } else { ("[", "]") };
                        write!(out, ",\"{}\":{open}{}{close}", property.name, numbers.join(","))?;
                    }
                    write!(out, "}}")?;
                }
                writeln!(out, "]}}")?;
            }
            Ok(())
        })
    }
}
