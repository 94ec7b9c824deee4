//! Runs `engine.rs`, which is compiled into the library to reach its private steps.

fn main() {
    kinetype::bench::main();
}
