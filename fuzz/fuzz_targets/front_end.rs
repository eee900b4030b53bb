#![no_main]

use libfuzzer_sys::fuzz_target;
use naga_parity_campaign::libfuzzer::{self, FuzzTarget, Input};

fuzz_target!(init: libfuzzer::init(FuzzTarget::FrontEnd), |input: Input<'_>| libfuzzer::test(&input));
