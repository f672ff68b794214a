//! Files of every version come back whole, and damage to them is named.

use super::*;
use crate::eval::nnue::tests::{random_parameters, random_subnets};

/// A file of version 1 or 2, as the releases that had them wrote it.
fn old_file(parameters: &Parameters) -> Vec<u8> {
    let mut body = Vec::new();
    write_shape(&parameters.shape, &mut body);
    let words = parameters.piece_weights.iter().chain(&parameters.biases);
    body.extend(words.flat_map(|word| word.to_le_bytes()));
    body.extend_from_slice(bytemuck::must_cast_slice(&parameters.relation_weights));
    unpacked::write_layers(parameters, &mut body);
    let version = 1 + u32::from(parameters.shape.has_relations);
    [&MAGIC[..], &version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

fn cause(bytes: &[u8]) -> String {
    NetworkFile::from_bytes(bytes).map(drop).expect_err("the file is refused").to_string()
}

fn changed(bytes: &[u8], at: usize, bits: u8) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    changed[at] ^= bits;
    changed
}

#[test]
fn a_file_of_any_version_comes_back_whole_and_damage_is_named() {
    let [first, second] = [false, true].map(|relations| random_parameters(128, relations));
    let files = [
        (old_file(&first), first.into(), 16),
        (old_file(&second), second.into(), 16),
        (random_subnets().to_bytes(), random_subnets(), 36),
    ];
    for (version, (bytes, file, shape_at)) in (1..).zip(files) {
        assert!(bytes[8] == version && NetworkFile::from_bytes(&bytes).unwrap() == file);

        assert!(cause(b"").contains("not a Ravelin network"));
        for len in [10, 20, 60, 1000, bytes.len() - 1] {
            assert!(cause(&bytes[..len]).contains("truncated"));
        }
        assert!(cause(&[&bytes[..], b"x"].concat()).contains("longer"));
        assert!(cause(&changed(&bytes, 8, version ^ 4)).contains("version 4"));
        for (at, word) in [
            (shape_at, "width"),
            (shape_at + 8, "L1 neurons"),
            (shape_at + 10, "L2 neurons"),
            (shape_at + 12, if version == 1 { "checksum" } else { "threat inputs" }),
            (shape_at + 14, if version == 1 { "checksum" } else { "pawn pair inputs" }),
            (shape_at + 24, "king buckets"),
            (1000, "checksum"),
            (bytes.len() - 600, "checksum"),
        ] {
            assert!(
                cause(&changed(&bytes, at, 0x42)).contains(word),
                "byte {at} of version {version}"
            );
        }
    }
}

#[test]
fn damage_to_the_fields_of_version_3_is_named() {
    let bytes = random_subnets().to_bytes();
    for (at, word) in [
        (31, "percentage of training"),
        (32, "number of subnets"),
        (84, "fewest number of men"),
        (85, "greatest number of men"),
        (138, "fewest number of men"),
    ] {
        assert!(cause(&changed(&bytes, at, 0x42)).contains(word), "byte {at}");
    }
}

#[test]
fn a_stream_that_does_not_fit_its_shape_is_refused() {
    let parameters = random_parameters(128, false);
    let (shape, stream) =
        (parameters.shape, packed::write(&parameters, &Steps::exact(&parameters.shape)));
    for (shape, stream) in [
        (shape, &stream[..stream.len() - 1]),
        (shape, &[&stream[..], &[0]].concat()),
        (shape, &[0xff; 100]),
        (Shape { output_buckets: 7, ..shape }, &stream),
        (Shape { output_buckets: 9, ..shape }, &stream),
        (Shape { has_relations: true, ..shape }, &stream),
    ] {
        assert!(matches!(packed::read(shape, stream), Err(NetworkError::Packing)));
    }
}

#[test]
fn packing_keeps_weights_of_any_size() {
    let mut parameters = random_parameters(128, true);
    let sizes = [i16::MIN, i16::MAX, -129, -128, 127, 128, 0];
    for (weight, size) in parameters.piece_weights.iter_mut().step_by(97).zip(sizes.iter().cycle())
    {
        *weight = *size;
    }
    parameters.relation_weights[..5 * 128].fill(0);
    let stream = packed::write(&parameters, &Steps::exact(&parameters.shape));
    assert!(packed::read(parameters.shape, &stream).unwrap() == parameters);
}

#[test]
fn a_larger_step_gives_a_smaller_file_with_the_nearest_weights_in_the_same_range() {
    let file = NetworkFile::from(random_parameters(128, true));
    let (exact, mut steps) = (&file.subnets[0], Steps::exact(&file.subnets[0].shape));
    steps.pieces.fill(9);
    steps.relations.fill(6);
    let bytes = file.to_rounded_bytes(&[steps]);
    assert!(3 * bytes.len() < 2 * file.to_bytes().len());

    let rounded = NetworkFile::from_bytes(&bytes).unwrap().subnets.remove(0);
    let pieces = [exact, &rounded].map(|it| it.piece_weights.to_vec());
    let relations = [exact, &rounded]
        .map(|it| it.relation_weights.iter().map(|&weight| i16::from(weight)).collect());
    for ([exact, rounded], step) in [(pieces, 9), (relations, 6)] {
        let range = *exact.iter().min().unwrap()..=*exact.iter().max().unwrap();
        for (&exact, &rounded) in exact.iter().zip(&rounded) {
            let other = rounded + step * (exact - rounded).signum();
            assert!(range.contains(&rounded), "{exact} became {rounded}");
            assert!((exact - rounded).abs() < step);
            assert!((exact - rounded).abs() <= step / 2 || !range.contains(&other));
        }
    }
}
