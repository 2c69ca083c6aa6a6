#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| wherefore::cli::fuzzing::uci(input));
