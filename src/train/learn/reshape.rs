//! Converts a trained network to another shape, keeping as much as possible of what it has learnt.

use std::cmp::Reverse;

use super::model::{FIRST_BIAS, FIRST_WEIGHT};
use super::scales::{FEATURE_SCALE, round};
use super::shapes::nearest;
use crate::eval::nnue::features::PIECE_INPUTS;
use crate::eval::nnue::{
    L1_SIZE, NetworkFile, PRODUCTS, Parameters, Shape, TILE, TrainingProgress,
};
use crate::random::Draw;

/// The network with `shapes` that is most like `old`. Its training progress starts at zero.
pub(super) fn reshape_network(
    old: &NetworkFile,
    shapes: &[Shape],
    random: &mut impl Draw,
) -> NetworkFile {
    let old_shapes = old.shapes();
    let subnet =
        |&shape: &Shape| reshape(&old.subnets[nearest(&old_shapes, shape.men)], shape, random);
    NetworkFile {
        subnets: shapes.iter().map(subnet).collect(),
        progress: TrainingProgress::default(),
    }
}

/// The subnet of `shape` that is most like `old`. New relations start at zero, and new lanes at
/// random with nothing reading them, so growing changes no score. A new bucket starts as the old
/// one that held its first king square or number of men.
pub(super) fn reshape(old: &Parameters, shape: Shape, random: &mut impl Draw) -> Parameters {
    let (kept, old_width) = (kept_products(old, shape.width / 2), old.shape.width);
    let lanes: Vec<_> = (0..shape.width)
        .map(|lane| {
            let product = kept.get(lane / TILE * PRODUCTS + lane % PRODUCTS)?;
            Some(product / PRODUCTS * TILE + product % PRODUCTS + lane % TILE / PRODUCTS * PRODUCTS)
        })
        .collect();

    let mut draw = || round(FIRST_WEIGHT * FEATURE_SCALE * random.signed_unit());
    let fresh: Vec<_> = (0..PIECE_INPUTS * shape.width).map(|_| draw()).collect();
    let mut piece_weights = Vec::new();
    for bucket in 0..shape.king_bucket_count() {
        let place = shape.king_buckets.iter().position(|&of| usize::from(of) == bucket);
        let source = place.map_or(bucket, |place| old.shape.king_buckets[place].into());
        let rows = old.piece_weights.chunks(old_width).skip(source * PIECE_INPUTS);
        for (row, fresh) in rows.zip(fresh.chunks(shape.width)) {
            let weights = lanes.iter().zip(fresh);
            piece_weights
                .extend(weights.map(|(lane, &fresh)| lane.map_or(fresh, |lane| row[lane])));
        }
    }
    let mut relation_weights = vec![0; shape.relation_inputs() * shape.width];
    for (new, row) in
        relation_weights.chunks_mut(shape.width).zip(old.relation_weights.chunks(old_width))
    {
        new.iter_mut().zip(&lanes).for_each(|(new, lane)| *new = lane.map_or(0, |lane| row[lane]));
    }
    let first_bias = round(FIRST_BIAS * FEATURE_SCALE);
    let biases =
        lanes.iter().map(|lane| lane.map_or(first_bias, |lane| old.biases[lane])).collect();

    let (mut l1_weights, mut dense) = (Vec::new(), Vec::new());
    for bucket in 0..shape.output_buckets {
        let (fewest, most) = (u32::from(shape.men.fewest), u32::from(shape.men.most));
        let men = (fewest..most).find(|&men| shape.output_bucket(men) >= bucket).unwrap_or(most);
        let source =
            if (shape.output_buckets, shape.men) == (old.shape.output_buckets, old.shape.men) {
                bucket
            } else {
                old.shape.output_bucket(men)
            };
        dense.push(old.dense[source]);
        for half in old.l1_weights.as_chunks().0.chunks(old_width / 2).skip(2 * source).take(2) {
            let weights = |at| kept.get(at).map_or([0; L1_SIZE], |&product| half[product]);
            l1_weights.extend((0..shape.width / 2).flat_map(weights));
        }
    }
    let piece_weights = piece_weights[..].into();
    Parameters { shape, piece_weights, biases, relation_weights, l1_weights, dense }
}

/// The indices of the `count` products to which L1 gives the most weight, in ascending order. If
/// there are fewer, it is all of them.
fn kept_products(old: &Parameters, count: usize) -> Vec<usize> {
    let products = old.shape.width / 2;
    let weight = |product: usize| -> u32 {
        let rows = old.l1_weights.chunks(L1_SIZE).skip(product).step_by(products);
        rows.flatten().map(|weight| u32::from(weight.unsigned_abs())).sum()
    };
    let mut kept: Vec<_> = (0..products).collect();
    kept.sort_by_cached_key(|&product| Reverse(weight(product)));
    kept.truncate(count);
    kept.sort_unstable();
    kept
}
