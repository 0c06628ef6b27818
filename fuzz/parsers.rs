//! Fuzzes the parser that `PARSER` names.
#![no_main]

use battlesim::fuzzing::PARSERS;
use std::sync::LazyLock;

static PARSE: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("PARSER").expect("PARSER is set");
    PARSERS.iter().find(|(own, _)| *own == name).expect("PARSER names a parser").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSE(bytes));
