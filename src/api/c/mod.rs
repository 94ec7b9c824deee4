//! The C functions. `include/kinetype.h` is their documentation and states what each pointer must be.

#[cfg(feature = "capi")]
mod animator;
mod boundary;
mod drawing;
mod events;
mod handle;
mod measuring;
mod pace;
mod player;
#[cfg(feature = "capi")]
mod project;
