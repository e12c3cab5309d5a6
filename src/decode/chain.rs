//! Forward-backward on a linear-chain conditional random field.

use std::array::from_fn;

use crate::nn::softmax;

/// Each label's probability at each step, from its scores there and `transitions[from][to]`.
pub(crate) fn marginals<const N: usize>(scores: &[[f32; N]], transitions: &[[f32; N]; N]) -> Vec<[f32; N]> {
    let transitions = transitions.map(|row| row.map(libm::expf));
    let rescaled = |weights: [f32; N]| weights.map(|weight| weight / weights.iter().sum::<f32>());
    let mut emissions = scores.to_vec();
    emissions.iter_mut().for_each(|step| softmax(step));

    let mut marginals = Vec::with_capacity(scores.len());
    let mut arriving = [1.0; N];
    for emission in &emissions {
        let forward = rescaled(from_fn(|label| arriving[label] * emission[label]));
        arriving = from_fn(|to| (0..N).map(|from| forward[from] * transitions[from][to]).sum());
        marginals.push(forward);
    }
    let mut backward = [1.0; N];
    for (marginal, emission) in marginals.iter_mut().zip(&emissions).rev() {
        *marginal = rescaled(from_fn(|label| marginal[label] * backward[label]));
        backward = rescaled(from_fn(|from| {
            (0..N).map(|to| transitions[from][to] * emission[to] * backward[to]).sum()
        }));
    }
    marginals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decode::{sequences, test_scores};

    #[test]
    fn marginals_equal_brute_force() {
        let mut score = test_scores(3);
        let scores: [[f32; 3]; 5] = from_fn(|_| from_fn(|_| score()));
        let transitions = from_fn(|_| from_fn(|_| score()));
        let weight = |labels: &Vec<usize>| {
            let moves: f32 = labels.windows(2).map(|pair| transitions[pair[0]][pair[1]]).sum();
            (moves + labels.iter().zip(&scores).map(|(&label, step)| step[label]).sum::<f32>()).exp()
        };
        let found = marginals(&scores, &transitions);
        let total: f32 = sequences(3, 5).map(|labels| weight(&labels)).sum();
        for (step, label) in (0..5).flat_map(|step| (0..3).map(move |label| (step, label))) {
            let share: f32 =
                sequences(3, 5).filter(|labels| labels[step] == label).map(|labels| weight(&labels)).sum();
            assert!((found[step][label] - share / total).abs() < 1e-4);
        }
    }
}
