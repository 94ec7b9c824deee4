#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kinetype::fuzzing::pack(bytes));
