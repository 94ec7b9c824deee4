//! What each type of node computes. `project::node_types` describes them.

mod arithmetic;
mod color;
mod group;
mod group_bands;
mod layers;
mod mask;
mod random;
mod run;
mod sources;
mod timing;
mod tweaks;

pub(super) use run::{Computation, NodeRun};

pub(super) fn all() -> impl Iterator<Item = &'static Computation> {
    let families = [
        layers::COMPUTATIONS,
        timing::COMPUTATIONS,
        tweaks::COMPUTATIONS,
        group::COMPUTATIONS,
        mask::COMPUTATIONS,
        sources::COMPUTATIONS,
        random::COMPUTATIONS,
        arithmetic::COMPUTATIONS,
        color::COMPUTATIONS,
    ];
    families.into_iter().flatten()
}

pub(super) fn computation_of(type_name: &str) -> Option<&'static Computation> {
    all().find(|computation| computation.type_name == type_name)
}
