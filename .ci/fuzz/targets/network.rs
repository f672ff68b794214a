//! A network that loads evaluates without an overflow, in vectors as in scalars.
#![no_main]

use ravelin::Position;
use ravelin::eval::{Evaluator, Network, NetworkError};

const HEADER: usize = 64;
/// Larger networks take longer and reach no other code.
const LARGEST: usize = 450_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Err(NetworkError::Truncated { expected, .. }) = Network::from_bytes(bytes) else { return };
    if bytes.len() <= HEADER || expected > LARGEST {
        return;
    }
    // No fuzzer guesses a length and a checksum, so the weights are repeated and the sum is set.
    let (header, weights) = bytes.split_at(HEADER);
    let mut file = [header, &weights.repeat(expected / weights.len())].concat();
    file.truncate(expected);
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
