//! Compiled blueprints and baked instances, kept from one bake to the next.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::analysis::compile;
use super::memory::{HeldBytes, WARNING_BYTES};
use super::program::{NodeWarning, Program, ProgramOutput};
use crate::project::Blueprint;
use crate::runtime::{BakedStage, Column, CurveSet, Effect, Interval, Problem, locked};

/// What is kept beyond the last bake's own instances, in glyph layers, with [`ENTRY_WEIGHT`] more for each instance.
const SPARE_WEIGHT: usize = 200_000;
const ENTRY_WEIGHT: usize = 100;
const MOST_PROGRAMS: usize = 256;

/// An effect, with the times that scheduling needs.
pub(super) struct BakedEffect {
    pub effect: Arc<Effect>,
    pub warnings: Vec<NodeWarning>,
    /// From each glyph's cue to the end of its last finite layer, in the first stage.
    pub first_times: Column<Option<Interval>>,
    /// Of a default stage that follows an intro. As a first stage, its length depends on pacing.
    pub default_length: f64,
    pub outro_length: Option<f64>,
    /// Of an endless layer outside the outro.
    pub longest_period: f64,
}

impl HeldBytes for BakedEffect {
    fn held_bytes(&self) -> usize {
        let stages: usize = self.effect.stages().map(|(_, stage)| stage.held_bytes()).sum();
        let warnings = self.warnings.len() * WARNING_BYTES;
        size_of::<Self>() + size_of::<Effect>() + stages + self.first_times.held_bytes() + warnings
    }
}

impl BakedEffect {
    pub fn new(output: ProgramOutput, library: &[CurveSet], glyph_count: usize) -> Self {
        let ProgramOutput { effect, warnings } = output;
        let length = |stage: &BakedStage| {
            let times = (0..glyph_count).filter_map(|glyph| stage.finite_times(glyph));
            times.map(|times| times.end).fold(0.0, f64::max)
        };
        let first_times = match effect.first_stage() {
            Some(stage) => Column::from_fn(glyph_count, |glyph| stage.finite_times(glyph)),
            None => Column::Same(None),
        };
        Self {
            first_times,
            default_length: effect.stage_after_intro().map_or(0.0, length),
            outro_length: effect.outro.as_ref().map(length),
            longest_period: effect.periods(library).fold(0.0, f64::max),
            effect: Arc::new(effect),
            warnings,
        }
    }

    pub fn has_intro(&self) -> bool {
        self.effect.intro.is_some()
    }
}

#[derive(Default)]
pub(super) struct BakeCache {
    pub keeps_only_last_bake: bool,
    pub programs: SharedPrograms,
    effects: HashMap<u64, KeptEffect>,
    weight: usize,
    /// Counts the bakes.
    clock: u64,
}

/// Compiled blueprints, by name. Its clones share them, on any thread.
#[derive(Clone, Default)]
pub(crate) struct SharedPrograms(Arc<Mutex<HashMap<String, Arc<Program>>>>);

struct KeptEffect {
    effect: Arc<BakedEffect>,
    weight: usize,
    last_used: u64,
}

impl BakeCache {
    pub fn program(&mut self, name: &str, blueprint: &Arc<Blueprint>) -> Result<Arc<Program>, Problem> {
        let mut programs = locked(&self.programs.0);
        if let Some(program) = programs.get(name)
            && (Arc::ptr_eq(&program.blueprint, blueprint) || program.blueprint == *blueprint)
        {
            return Ok(program.clone());
        }
        let program = Arc::new(compile(name, blueprint)?);
        if programs.len() >= MOST_PROGRAMS {
            programs.clear();
        }
        programs.insert(name.to_owned(), program.clone());
        Ok(program)
    }

    /// The effect under `key`. If there is none, `bake` makes it.
    pub fn effect(
        &mut self,
        key: u64,
        glyph_layers: usize,
        bake: impl FnOnce() -> Result<BakedEffect, Problem>,
    ) -> Result<Arc<BakedEffect>, Problem> {
        let kept = match self.effects.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let effect = Arc::new(bake()?);
                let weight = glyph_layers + ENTRY_WEIGHT;
                self.weight += weight;
                place.insert(KeptEffect {
                    effect,
                    weight,
                    last_used: self.clock,
                })
            }
        };
        kept.last_used = self.clock;
        Ok(kept.effect.clone())
    }

    /// Once the cache is full, it keeps this bake's instances and the newest half of the rest.
    pub fn finish_bake(&mut self) {
        let budget = if self.keeps_only_last_bake { 0 } else { SPARE_WEIGHT };
        if self.weight > budget {
            self.forget_older_beyond(budget / 2);
        }
        self.clock += 1;
    }

    fn forget_older_beyond(&mut self, kept_weight: usize) {
        let mut older: Vec<(&u64, &KeptEffect)> = self
            .effects
            .iter()
            .filter(|(_, kept)| kept.last_used < self.clock)
            .collect();
        older.sort_unstable_by_key(|(key, kept)| Reverse((kept.last_used, **key)));
        let mut forgotten = Vec::new();
        let mut weight_so_far = 0;
        for (key, kept) in older {
            weight_so_far += kept.weight;
            if weight_so_far > kept_weight {
                forgotten.push(*key);
                self.weight -= kept.weight;
            }
        }
        for key in forgotten {
            self.effects.remove(&key);
        }
    }
}
