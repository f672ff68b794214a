//! Compares the fast integer kernels with a plain floating-point network.

use super::backward::{Backward, Rates};
use super::checkpoint;
use super::forward::Forward;
use super::model::Model;
use super::quantised::Quantised;
use super::reshape::{reshape, reshape_network};
use super::run::State;
use crate::board::Position;
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::*;
use crate::random::{Draw, stream};
use crate::train::data::sample::{Sample, placement};
use crate::train::data::stream::Stream;
use crate::train::datagen::openings;

fn shape() -> Shape {
    let king_buckets = std::array::from_fn(|place| [0, 0, 1, 1].get(place).copied().unwrap_or(2));
    Shape { width: 256, king_buckets, output_buckets: 4, has_relations: true, men: MenRange::ALL }
}

/// The total loss and the logits.
fn run(model: &Model, samples: &[Sample]) -> (f64, Vec<f32>) {
    let mut forward = Forward::new(&model.shape, samples.len());
    (forward.run(&Quantised::new(model), samples), forward.logits)
}

/// Takes a step on `samples` at each rate.
fn train(model: &mut Model, samples: &[Sample], rates: impl IntoIterator<Item = f32>) {
    let (mut network, len) = (Quantised::new(model), samples.len());
    let (mut forward, mut backward) =
        (Forward::new(&model.shape, len), Backward::new(&model.shape, len));
    for rate in rates {
        forward.run(&network, samples);
        forward.find_slopes();
        let rates = Rates { own: rate, shared: rate, relations: rate, l1: rate, dense: rate };
        backward.run(model, &mut network, &forward, rates);
    }
    assert_eq!(forward.run(&network, samples), run(model, samples).0, "the integers keep up");
}

/// Positions of all kinds, labelled by their material.
fn examples(count: usize) -> (Vec<Position>, Vec<Sample>) {
    let mut random = stream(7, 0);
    let positions: Vec<_> = (0..count).map(|_| openings::mixed(&mut random)).collect();
    let label = |position| {
        let placement = placement(position);
        let lead = |role: usize| {
            placement[role].count_ones() as f32 - placement[role + 6].count_ones() as f32
        };
        Sample::new(
            &placement,
            0.3 + (0..5).map(|role| [0.5, 1.5, 1.5, 2.5, 4.5][role] * lead(role)).sum::<f32>(),
        )
    };
    let samples = positions.iter().map(label).collect();
    (positions, samples)
}

/// A model in which every weight matters, and many neurons are clipped at either end.
fn busy_model() -> Model {
    let mut random = stream(3, 0);
    let mut model = Model::zeroed(shape());
    for (tensor, size) in model.tensors_mut().into_iter().zip([0.1, 0.2, 0.3, 0.4, 0.4, 0.05]) {
        tensor.weights.fill_with(|| size * random.signed_unit());
    }
    model
}

/// The network as its description reads, sharing no code with the kernels or with `Sample`.
fn plain_logit(model: &Model, position: &Position) -> f64 {
    plain_dense(model, position, plain_l1(model, position, |product| product))
}

/// What rounding the products to seven bits adds to each sum of L1.
fn rounding_errors(model: &Model, position: &Position) -> [f64; L1_SIZE] {
    plain_l1(model, position, |product| (product * 128.0).round() / 128.0 - product)
}

/// The weighted sums of `input(product)`, without their biases.
fn plain_l1(model: &Model, position: &Position, input: fn(f64) -> f64) -> [f64; L1_SIZE] {
    let (shape, mover) = (&model.shape, position.side_to_move());
    let bucket = shape.output_bucket(position.occupied().count());
    let mut sums = [0.0; L1_SIZE];
    for (side, color) in [mover, !mover].into_iter().enumerate() {
        let [pieces, relations] = described::inputs(shape, position, color);
        for tile in 0..shape.tiles() {
            let own = &model.own.rows()[tile * shape.king_bucket_count() * PIECE_INPUTS..];
            let shared = &model.shared.rows()[tile * PIECE_INPUTS..];
            let by_relation = &model.relations.rows()[tile * shape.relation_inputs()..];
            let rows =
                pieces.iter().flat_map(|&input| [&own[input], &shared[input % PIECE_INPUTS]]);
            let mut lanes = model.biases.rows()[tile].map(f64::from);
            for row in rows.chain(relations.iter().map(|&input| &by_relation[input])) {
                lanes.iter_mut().zip(row).for_each(|(lane, &weight)| *lane += f64::from(weight));
            }
            let activations = lanes.map(|lane| lane.clamp(0.0, 255.0 / 256.0));
            for at in 0..PRODUCTS {
                let product = input(activations[at] * activations[at + PRODUCTS]);
                for (sum, weights) in sums.iter_mut().zip(&model.l1_of(tile)[2 * bucket + side]) {
                    *sum += product * f64::from(weights[at]);
                }
            }
        }
    }
    sums
}

fn plus(left: [f64; L1_SIZE], right: [f64; L1_SIZE]) -> [f64; L1_SIZE] {
    std::array::from_fn(|at| left[at] + right[at])
}

fn plain_dense(model: &Model, position: &Position, sums: [f64; L1_SIZE]) -> f64 {
    let bucket = model.shape.output_bucket(position.occupied().count());
    let weights = &model.dense.weights[bucket * DENSE_LEN..];
    let dense = Dense::from_numbers(weights.iter().map(|&weight| f64::from(weight)));
    let l1 = plus(sums, dense.l1_biases);
    let inputs = l1.map(|value| [1, 2].map(|power| value.clamp(0.0, 1.0).powi(power)));
    let mut logit = dense.l3_bias;
    for (neuron, weight) in dense.l3_weights.iter().enumerate() {
        let terms = inputs.as_flattened().iter().zip(&dense.l2_weights);
        let sum: f64 = terms.map(|(input, weights)| input * weights[neuron]).sum();
        logit += weight * (sum + dense.l2_biases[neuron]).clamp(0.0, 1.0);
    }
    let skips = l1.iter().zip(&dense.skip_weights);
    logit + skips.map(|(value, weight)| value.clamp(-8.0, 8.0) * weight).sum::<f64>()
}

fn plain_loss(model: &Model, position: &Position, sample: &Sample, shift: [f64; L1_SIZE]) -> f64 {
    let squash = |logit: f64| logit / (2.0 + logit.abs());
    let sums = plus(plain_l1(model, position, |product| product), shift);
    (squash(plain_dense(model, position, sums)) - squash(sample.logit().into())).powi(2)
}

fn trained(samples: &[Sample], steps: usize) -> Model {
    let mut model = Model::random(shape(), 1);
    train(&mut model, samples, (0..steps).map(|step| 0.004 * (1.0 - step as f32 / steps as f32)));
    model
}

#[test]
fn gradients_match_finite_differences() {
    const NUDGE: f32 = 1.0 / 4096.0;
    let (positions, samples) = examples(24);
    // The weights are rounded first, so that quantising them again changes none.
    let mut model = Model::from_parameters(&busy_model().quantise());
    // Enough copies for several chunks, and for sums that would overflow 16 bits.
    const COPIES: usize = 100;
    train(&mut model, &samples.repeat(COPIES), [0.0]);
    // Rounding can carry a neuron across its clipping point, so the plain network must share it.
    let shifts: Vec<_> =
        positions.iter().map(|position| rounding_errors(&model, position)).collect();
    let loss = |model: &Model| -> f64 {
        (0..samples.len())
            .map(|at| plain_loss(model, &positions[at], &samples[at], shifts[at]))
            .sum()
    };

    let mut random = stream(5, 0);
    for tensor in 0..model.tensors().len() {
        // After one step, Adam's mean is a tenth of the gradient.
        let moments = model.tensors()[tensor].moments.iter();
        let gradients: Vec<_> = moments
            .map(|bits| 10.0 * f64::from(f32::from_bits(bits & !0xffff)) / COPIES as f64)
            .collect();
        // Most gradients are zero, so half of the weights are drawn from the others.
        let live: Vec<_> = (0..gradients.len()).filter(|&at| gradients[at].abs() > 1e-9).collect();
        let (mut error, mut size) = (0.0, 0.0);
        for draw in 0..200 {
            let at = if draw % 2 == 0 {
                live[random.below(live.len())]
            } else {
                random.below(gradients.len())
            };
            let weight = model.tensors()[tensor].weights[at];
            let [above, below, here] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                model.tensors_mut()[tensor].weights[at] = weight + nudge;
                loss(&model)
            });
            // A neuron that sits on a clipping point has two slopes, and either is right.
            let [left, right] = [here - below, above - here].map(|rise| rise / f64::from(NUDGE));
            let expected = gradients[at].clamp(left.min(right), left.max(right));
            error += (gradients[at] - expected).abs();
            size += expected.abs();
        }
        // The kernels round their gradients to seven bits.
        assert!(error < 0.05 * size, "tensor {tensor}: off by {error} in {size}");
    }
}

#[test]
fn the_kernels_and_the_engine_compute_the_described_network() {
    let (positions, samples) = examples(200);
    let model = Model::from_parameters(&busy_model().quantise());
    let (_, logits) = run(&model, &samples);
    let engine = Network::new(model.quantise().into()).unwrap();
    for (position, &logit) in positions.iter().zip(&logits) {
        let score = engine.evaluate(position).get();
        assert!((score as f32 - SCORE_SCALE as f32 * logit).abs() < 1.01, "{}", position.to_fen());
        assert!(
            (plain_logit(&model, position) - f64::from(logit)).abs() < 0.04,
            "{}",
            position.to_fen()
        );
    }
}

#[test]
fn training_learns_and_quantised_is_close_to_float() {
    let (positions, samples) = examples(500);
    let (before, _) = run(&Model::random(shape(), 1), &samples);
    let model = trained(&samples, 100);
    let (after, logits) = run(&model, &samples);
    assert!(after < before / 20.0, "from {before} to {after}");

    let gap = |(position, &logit)| (plain_logit(&model, position) - f64::from(logit)).abs();
    let mean_gap = positions.iter().zip(&logits).map(gap).sum::<f64>() / positions.len() as f64;
    assert!(mean_gap < 0.03, "{mean_gap}");
}

#[test]
fn the_thread_count_does_not_change_the_result() {
    let samples = examples(300).1.repeat(10);
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trained(&samples, 4))
    });
    for (alone, shared) in alone.tensors().into_iter().zip(shared.tensors()) {
        assert!(*alone.weights == *shared.weights);
    }
}

#[test]
fn a_network_survives_being_taken_up_again() {
    let parameters = busy_model().quantise();
    assert!(Model::from_parameters(&parameters).quantise() == parameters);
}

#[test]
fn the_engine_accepts_the_largest_weights_that_training_can_reach() {
    let mut model = Model::zeroed(shape());
    model.tensors_mut().into_iter().for_each(|tensor| tensor.weights.fill(100.0));
    model.relations.weights.fill(127.0 / 256.0);
    let (empty, samples) = (&mut Quantised::new(&Model::zeroed(shape())), examples(10).1);
    let mut forward = Forward::new(&shape(), samples.len());
    forward.run(empty, &samples);
    forward.find_slopes();
    let still = Rates { own: 0.0, shared: 0.0, relations: 0.0, l1: 0.0, dense: 0.0 };
    Backward::new(&shape(), samples.len()).run(&mut model, empty, &forward, still);
    Network::new(model.quantise().into()).unwrap();
}

#[test]
fn a_checkpoint_restores_everything() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let ending = Shape { men: MenRange { fewest: 1, most: 16 }, width: 128, ..shape() };
    let mut models = vec![Model::random(ending, 1), trained(&examples(50).1, 2)];
    models[1].shape.men.fewest = 17;
    let saved = State { models, progress: TrainingProgress { samples: 100, done: 0.1 }, steps: 2 };
    let mut stream = Stream::default();
    (stream.files, stream.distinct) = (vec![("a".into(), 70), ("b".into(), 30)], 50);
    checkpoint::save(&path, &saved, &stream).unwrap();

    let (loaded, loaded_stream) = checkpoint::load(&path).unwrap();
    assert!(loaded.steps == 2 && loaded.to_file() == saved.to_file());
    assert_eq!((loaded_stream.files, loaded_stream.distinct), (stream.files, 50));
    let [loaded, saved] =
        [&loaded, &saved].map(|state| state.models.iter().flat_map(Model::tensors));
    for (loaded, saved) in loaded.zip(saved) {
        assert!(*loaded.weights == *saved.weights && *loaded.moments == *saved.moments);
    }
}

#[test]
fn checkpoints_of_versions_1_and_2_resume() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    for version in [1u32, 2] {
        let model = Model::random(Shape { has_relations: version == 2, ..shape() }, 1);
        let relations = (version == 2).then_some(model.shape.relation_inputs() as u64);
        // The width, the output buckets and the relations. Then the number of files, the steps, the
        // samples, the share done and the distinct samples. Then one file's draws and name.
        let numbers =
            [256, 4].into_iter().chain(relations).chain([1, 7, 900, 0.5f64.to_bits(), 800, 30, 1]);
        let mut body = model.shape.king_buckets.to_vec();
        body.extend(numbers.flat_map(u64::to_le_bytes).chain(*b"a"));
        for tensor in model.tensors() {
            body.extend(tensor.weights.iter().flat_map(|weight| weight.to_le_bytes()));
            body.extend(tensor.moments.iter().flat_map(|moments| moments.to_le_bytes()));
        }
        let (checksum, len) =
            (crc32fast::hash(&body).to_le_bytes(), (body.len() as u64).to_le_bytes());
        let file = [&b"RAVLCKPT"[..], &version.to_le_bytes(), &checksum, &len, &body];
        std::fs::write(&path, file.concat()).unwrap();

        let (loaded, stream) = checkpoint::load(&path).unwrap();
        let progress = TrainingProgress { samples: 900, done: 0.5 };
        assert!(loaded.to_file() == NetworkFile { subnets: vec![model.quantise()], progress });
        assert_eq!((loaded.steps, stream.distinct, stream.files), (7, 800, vec![("a".into(), 30)]));
    }
}

#[test]
fn splitting_into_subnets_between_output_buckets_changes_no_score() {
    let old = NetworkFile::from(busy_model().quantise());
    let half =
        |fewest, most| Shape { men: MenRange { fewest, most }, output_buckets: 2, ..shape() };
    let finer = std::array::from_fn(|place| place as u8);
    let shapes =
        [Shape { king_buckets: finer, ..half(2, 17) }, Shape { width: 384, ..half(18, 32) }];
    let new = reshape_network(&old, &shapes, &mut stream(1, 0));
    let [old, new] = [old, new].map(|file| Network::new(file).unwrap());
    for position in examples(200).0 {
        assert_eq!(new.evaluate(&position), old.evaluate(&position), "{}", position.to_fen());
    }
}

#[test]
fn growing_changes_no_score_and_shrinking_back_gives_the_old_network() {
    let (mut random, samples) = (stream(1, 0), examples(100).1);
    let small = Shape { has_relations: false, king_buckets: [0; 32], output_buckets: 1, ..shape() };
    let scores = |parameters: &Parameters| run(&Model::from_parameters(parameters), &samples).1;
    for old in [reshape(&busy_model().quantise(), small, &mut random), busy_model().quantise()] {
        let grown = reshape(&old, Shape { width: 512, ..shape() }, &mut random);
        assert_eq!(scores(&grown), scores(&old));
        assert!(reshape(&grown, old.shape, &mut random) == old);
    }
}

#[test]
fn shrinking_keeps_the_products_that_count() {
    let (mut old, samples) = (busy_model().quantise(), examples(100).1);
    old.l1_weights.chunks_mut(L1_SIZE).step_by(2).for_each(|weights| weights.fill(0));
    let shrunk = reshape(&old, Shape { width: 128, ..shape() }, &mut stream(1, 0));
    let scores = |parameters| run(&Model::from_parameters(parameters), &samples).1;
    assert_eq!(scores(&shrunk), scores(&old));
}
