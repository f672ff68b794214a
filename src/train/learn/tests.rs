//! The fast kernels against a plain floating-point network.

use super::kernels::BLOCK;
use super::{Backward, Checkpoint, Forward, Model, Rates};
use crate::board::Position;
use crate::eval::Network;
use crate::eval::network::{FEATURES, HEAD_LEN, Head, MIXED, PRODUCTS, SCORE_SCALE, Shape};
use crate::train::openings;
use crate::train::random::{Draw, stream};
use crate::train::sample::{Sample, placement};
use crate::types::{Color, Square};

const STILL: Rates = Rates { own: 0.0, shared: 0.0, mixer: 0.0, head: 0.0 };

fn shape() -> Shape {
    let king_buckets = std::array::from_fn(|place| [0, 0, 1, 1].get(place).copied().unwrap_or(2));
    Shape { width: 256, king_buckets, output_buckets: 4 }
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
    for (tensor, size) in model.tensors_mut().into_iter().zip([0.1, 0.2, 0.3, 0.4, 0.4]) {
        tensor.weights.fill_with(|| size * random.signed_unit());
    }
    model
}

/// The network as its description reads, sharing no code with the kernels or with `Sample`.
fn plain_logit(model: &Model, position: &Position) -> f64 {
    plain_head(model, position, plain_mixer(model, position, |product| product))
}

/// What rounding the products to seven bits adds to each mixed value.
fn rounding_errors(model: &Model, position: &Position) -> [f64; MIXED] {
    plain_mixer(model, position, |product| (product * 128.0).round() / 128.0 - product)
}

/// The weighted sums of `input(product)`, without their biases.
fn plain_mixer(model: &Model, position: &Position, input: fn(f64) -> f64) -> [f64; MIXED] {
    let shape = model.shape();
    let bucket = shape.output_bucket(position.occupied().count());
    let mut mixed = [0.0; MIXED];
    let mover = position.side_to_move();
    for (side, color) in [mover, !mover].into_iter().enumerate() {
        let (king_bucket, features) = plain_features(shape, position, color);
        let activation = |block: usize, lane: usize| {
            let own =
                &model.own.rows()[(block * shape.king_bucket_count() + king_bucket) * FEATURES..];
            let shared = &model.shared.rows()[block * FEATURES..];
            let weights =
                features.iter().map(|&at| f64::from(own[at][lane]) + f64::from(shared[at][lane]));
            let sum = f64::from(model.biases.weights[block * BLOCK + lane]) + weights.sum::<f64>();
            sum.clamp(0.0, 255.0 / 256.0)
        };
        for (block, at) in (0..shape.width / 2).map(|at| (at / PRODUCTS, at % PRODUCTS)) {
            let product = activation(block, at) * activation(block, at + PRODUCTS);
            for (sum, weights) in mixed.iter_mut().zip(&model.mixers_of(block)[2 * bucket + side]) {
                *sum += input(product) * f64::from(weights[at]);
            }
        }
    }
    mixed
}

fn plus(left: [f64; MIXED], right: [f64; MIXED]) -> [f64; MIXED] {
    std::array::from_fn(|at| left[at] + right[at])
}

fn plain_head(model: &Model, position: &Position, sums: [f64; MIXED]) -> f64 {
    let bucket = model.shape().output_bucket(position.occupied().count());
    let weights = &model.heads.weights[bucket * HEAD_LEN..];
    let head = Head::from_numbers(weights.iter().map(|&weight| f64::from(weight)));
    let mixed = plus(sums, head.mixer_biases);
    let inputs = mixed.map(|value| [1, 2].map(|power| value.clamp(0.0, 1.0).powi(power)));
    let mut logit = head.output_bias;
    for (neuron, weight) in head.output_weights.iter().enumerate() {
        let terms = inputs.as_flattened().iter().zip(&head.hidden_weights);
        let sum: f64 = terms.map(|(input, weights)| input * weights[neuron]).sum();
        logit += weight * (sum + head.hidden_biases[neuron]).clamp(0.0, 1.0);
    }
    let skips = mixed.iter().zip(&head.skip_weights);
    logit + skips.map(|(value, weight)| value.clamp(-8.0, 8.0) * weight).sum::<f64>()
}

fn plain_features(shape: &Shape, position: &Position, color: Color) -> (usize, Vec<usize>) {
    let is_mirrored = position.king(color).file() >= 4;
    let orient =
        |square: Square| if is_mirrored { square.mirror() } else { square }.relative_to(color);
    let king = orient(position.king(color));
    let features = Square::all().filter_map(|square| {
        let piece = position.piece_on(square)?;
        Some(
            384 * usize::from(piece.color != color)
                + 64 * piece.role.index()
                + orient(square).index(),
        )
    });
    (shape.king_buckets[usize::from(4 * king.rank() + king.file())].into(), features.collect())
}

fn plain_loss(model: &Model, position: &Position, sample: &Sample, shift: [f64; MIXED]) -> f64 {
    let squash = |logit: f64| logit / (2.0 + logit.abs());
    let sums = plus(plain_mixer(model, position, |product| product), shift);
    (squash(plain_head(model, position, sums)) - squash(sample.logit().into())).powi(2)
}

fn trained(samples: &[Sample], steps: usize, threads: usize) -> Model {
    let mut model = Model::random(shape(), 1);
    let (mut forward, mut backward) = (Forward::new(threads), Backward::new(&model, threads));
    for step in 0..steps {
        let rate = 0.004 * (1.0 - step as f32 / steps as f32);
        forward.run(&model, samples);
        backward.run(
            &mut model,
            &forward,
            Rates { own: rate, shared: rate, mixer: rate, head: rate },
        );
    }
    model
}

#[test]
fn gradients_match_finite_differences() {
    const NUDGE: f32 = 1.0 / 4096.0;
    let (positions, samples) = examples(24);
    // On the grid, so that quantisation changes no weight.
    let mut model = Model::from_parameters(&busy_model().quantise());
    // Enough copies for several chunks, and for sums that would overflow 16 bits.
    const COPIES: usize = 100;
    let mut forward = Forward::new(1);
    forward.run(&model, &samples.repeat(COPIES));
    Backward::new(&model, 1).run(&mut model, &forward, STILL);
    // Rounding can carry a neuron across its clipping point, so the plain network must share it.
    let shifts: Vec<_> =
        positions.iter().map(|position| rounding_errors(&model, position)).collect();
    let loss = |model: &Model| -> f64 {
        (0..samples.len())
            .map(|at| plain_loss(model, &positions[at], &samples[at], shifts[at]))
            .sum()
    };

    let mut random = stream(5, 0);
    for tensor in 0..5 {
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
            let [above, below, _] = [NUDGE, -NUDGE, 0.0].map(|nudge| {
                model.tensors_mut()[tensor].weights[at] = weight + nudge;
                loss(&model)
            });
            let expected = (above - below) / f64::from(2.0 * NUDGE);
            error += (gradients[at] - expected).abs();
            size += expected.abs();
        }
        // The kernels also round their gradients, and some neurons sit on a clipping point.
        assert!(error < 0.04 * size, "tensor {tensor}: off by {error} in {size}");
    }
}

#[test]
fn the_kernels_and_the_engine_compute_the_described_network() {
    let (positions, samples) = examples(200);
    let model = Model::from_parameters(&busy_model().quantise());
    let mut forward = Forward::new(2);
    forward.run(&model, &samples);
    let engine = Network::new(&model.quantise()).unwrap();
    for (position, &logit) in positions.iter().zip(&forward.logits) {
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
    let (positions, samples) = examples(1000);
    let mut forward = Forward::new(1);
    let before = forward.run(&Model::random(shape(), 1), &samples);
    let model = trained(&samples, 100, 1);
    let after = forward.run(&model, &samples);
    assert!(after < before / 20.0, "from {before} to {after}");

    let gap = |(position, &logit)| (plain_logit(&model, position) - f64::from(logit)).abs();
    let mean_gap =
        positions.iter().zip(&forward.logits).map(gap).sum::<f64>() / positions.len() as f64;
    assert!(mean_gap < 0.03, "{mean_gap}");
}

#[test]
fn the_thread_count_does_not_change_the_result() {
    let (_, samples) = examples(300);
    let [alone, shared] = [1, 3].map(|threads| trained(&samples, 4, threads));
    for (alone, shared) in alone.tensors().into_iter().zip(shared.tensors()) {
        assert!(*alone.weights == *shared.weights);
    }
}

#[test]
fn a_network_survives_being_taken_up_again() {
    let parameters = busy_model().quantise();
    assert!(Model::from_parameters(&parameters).quantise().to_bytes() == parameters.to_bytes());
}

#[test]
fn the_engine_accepts_the_largest_weights_that_training_can_reach() {
    let mut model = Model::zeroed(shape());
    model.tensors_mut().into_iter().for_each(|tensor| tensor.weights.fill(100.0));
    let mut forward = Forward::new(1);
    forward.run(&Model::zeroed(shape()), &examples(10).1);
    Backward::new(&model, 1).run(&mut model, &forward, STILL);
    Network::new(&model.quantise()).unwrap();
}

#[test]
fn a_checkpoint_restores_everything() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let mut saved = Checkpoint::new(trained(&examples(50).1, 2, 1));
    (saved.steps, saved.samples, saved.done, saved.stream.distinct) = (2, 100, 0.1, 50);
    saved.stream.files = vec![("a".into(), 70), ("b".into(), 30)];
    saved.save(&path).unwrap();

    let loaded = Checkpoint::load(&path).unwrap();
    assert_eq!((loaded.steps, loaded.samples, loaded.done), (2, 100, 0.1));
    assert_eq!(loaded.stream, saved.stream);
    for (loaded, saved) in loaded.model.tensors().into_iter().zip(saved.model.tensors()) {
        assert!(*loaded.weights == *saved.weights && *loaded.moments == *saved.moments);
    }
}
