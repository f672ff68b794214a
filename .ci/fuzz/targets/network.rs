//! A network that loads evaluates without an overflow, in vectors as in scalars.
#![no_main]

use ravelin::Position;
use ravelin::internals::{Evaluator, Network, NetworkError};

const HEADER: usize = 64;
/// Larger networks take longer and reach no other code.
const LARGEST: usize = 450_000;

/// No fuzzer guesses the length of an unpacked file, so its weights are repeated to fill it.
fn filled(bytes: &[u8]) -> Vec<u8> {
    match Network::from_bytes(bytes) {
        Err(NetworkError::Truncated { expected, .. })
            if bytes.len() > HEADER && expected <= LARGEST =>
        {
            let (header, weights) = bytes.split_at(HEADER);
            header.iter().chain(weights.iter().cycle()).take(expected).copied().collect()
        }
        _ => bytes.to_vec(),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = filled(bytes);
    if file.len() < HEADER {
        return;
    }
    // No fuzzer guesses a checksum either.
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    if let Ok(network) = Network::from_bytes(&file) {
        let start = Position::start();
        let expected = network.evaluate(&start);
        let mut evaluator = Evaluator::new(network.into()).unwrap();
        let found = ravelin::with_simd!(|simd| {
            evaluator.reset(simd, &start);
            evaluator.evaluate(simd, &start)
        });
        assert_eq!(found, expected);
    }
});
