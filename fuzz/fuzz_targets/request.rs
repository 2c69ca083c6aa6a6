#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| wherefore::cli::fuzzing::request(input));
