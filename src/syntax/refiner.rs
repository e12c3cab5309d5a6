//! A second look at every arc, in the light of the tree that the first look suggests. Its twin is
//! `Refiner` in training's `refiner.py`.
//!
//! In *rāmaḥ vanam phalam ca paśyati*, either accusative alone would make a good object. An arc that
//! sees its likely siblings can tell that the place is taken, and make *phalam* a conjunct.

use ndarray::{Array2, ArrayView2, Axis, s};

use super::network::{DISTANCES, distance};
use crate::features::Row;
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Linear, add_scaled, softmax};

const ROLES: usize = 7;
/// Two words are alike in a respect if all these columns agree: lemma, case, inflection, verbal form, number.
const LIKENESSES: [&[usize]; 5] = [&[0, 2, 3], &[4], &[11], &[7, 10], &[6]];
const FACTS: usize = 5 + LIKENESSES.len();

pub(super) struct Refiner {
    roles: Linear,
    /// `[FACTS, dim]`.
    facts: Array2<f32>,
    /// `[DISTANCES, dim]`, with the facts' bias.
    by_distance: Array2<f32>,
    pub label: Linear,
}

/// What the first look says of a sentence. The nodes are the root and the words.
pub(super) struct Draft {
    /// `[nodes, nodes]`: the probability of each node's having each other as its head, grandparent and sibling.
    arcs: Array2<f32>,
    grandparents: Array2<f32>,
    siblings: Array2<f32>,
    /// `[nodes + 1, nodes + 1]`: the expected number of arcs, either way, between two prefixes of the nodes.
    before: Array2<f32>,
    /// Each `[nodes, dim]`.
    as_word: Array2<f32>,
    as_head: Array2<f32>,
    as_nearer: Array2<f32>,
    as_sibling: Array2<f32>,
    query: Array2<f32>,
}

fn row(matrix: &Array2<f32>, index: usize) -> &[f32] {
    &matrix.as_slice().unwrap_or_default()[index * matrix.ncols()..][..matrix.ncols()]
}

/// `sums + weights · values`, in a fixed order of operations, which ndarray's product does not promise.
fn add_product(mut sums: Array2<f32>, weights: ArrayView2<f32>, values: &Array2<f32>) -> Array2<f32> {
    for (mut sum, weights) in sums.rows_mut().into_iter().zip(weights.rows()) {
        let sum = sum.as_slice_mut().unwrap_or_default();
        weights.iter().enumerate().for_each(|(index, &weight)| add_scaled(sum, weight, row(values, index)));
    }
    sums
}

fn real(matrix: &Matrix) -> Array2<f32> {
    let mut real = Array2::zeros((matrix.rows(), matrix.columns));
    for (index, mut row) in real.rows_mut().into_iter().enumerate() {
        matrix.add_row(index, row.as_slice_mut().unwrap_or_default());
    }
    real
}

impl Draft {
    /// How many arcs the one between two nodes is expected to cross.
    fn crossings(&self, a: usize, b: usize) -> f32 {
        let (low, high) = (a.min(b), a.max(b));
        let from_inside = |end: usize| self.before[[high, end]] - self.before[[low + 1, end]];
        (from_inside(low) + from_inside(self.arcs.nrows()) - from_inside(high + 1)).max(0.0)
    }
}

impl Refiner {
    pub fn load(weights: &mut Weights, inputs: usize, relations: usize) -> Option<Self> {
        let facts = weights.matrix("refiner.facts.weight").filter(|facts| facts.columns == FACTS)?;
        let dim = facts.rows();
        let by_distance = weights
            .matrix("refiner.distance_table.weight")
            .filter(|table| (table.rows(), table.columns) == (DISTANCES, dim))?;
        Some(Self {
            roles: Linear::load(weights, "refiner.roles", inputs).filter(|it| it.outputs() == ROLES * dim)?,
            facts: real(&facts).t().as_standard_layout().into_owned(),
            by_distance: real(&by_distance) + weights.vector("refiner.facts.bias", dim)?,
            label: Linear::load(weights, "refiner.label", dim).filter(|it| it.outputs() == relations)?,
        })
    }

    pub fn dim(&self) -> usize {
        self.facts.ncols()
    }

    /// From the encoder's output, `[nodes, inputs]`, and the first scores, `[words, nodes]`.
    pub fn draft(&self, encoded: ArrayView2<f32>, scores: ArrayView2<f32>) -> Draft {
        let nodes = encoded.nrows();
        let mut arcs = Array2::zeros((nodes, nodes));
        arcs.slice_mut(s![1.., ..]).assign(&scores);
        arcs.rows_mut().into_iter().skip(1).for_each(|row| softmax(row.into_slice().unwrap_or_default()));
        let reversed = arcs.t().as_standard_layout().into_owned();
        let mut before = Array2::zeros((nodes + 1, nodes + 1));
        before.slice_mut(s![1.., 1..]).assign(&(&arcs + &reversed));
        for axis in 0..2 {
            before.accumulate_axis_inplace(Axis(axis), |earlier, sum| *sum += earlier);
        }
        let roles = self.roles.forward(encoded);
        let [word, head, as_nearer, as_sibling, grandparent, child, query] = std::array::from_fn(|role| {
            roles.slice(s![.., role * self.dim()..(role + 1) * self.dim()]).as_standard_layout().into_owned()
        });
        Draft {
            grandparents: add_product(Array2::zeros(arcs.dim()), arcs.view(), &arcs),
            siblings: add_product(Array2::zeros(arcs.dim()), arcs.view(), &reversed),
            as_word: add_product(word, reversed.view(), &child),
            as_head: add_product(add_product(head, arcs.view(), &grandparent), reversed.view(), &as_sibling),
            arcs,
            before,
            as_nearer,
            as_sibling,
            query,
        }
    }

    /// Writes an arc's vector to `pair`, which comes with the sum of the head's nearer dependents.
    fn finish_pair(&self, draft: &Draft, words: &[Row], node: usize, head: usize, pair: &mut [f32]) {
        let alike = LIKENESSES.map(|columns| {
            head > 0
                && columns.iter().all(|&column| words[node - 1].ids[column] == words[head - 1].ids[column])
        });
        let of_tree = [
            draft.arcs[[node, head]],
            draft.arcs[[head, node]],
            draft.grandparents[[node, head]],
            draft.siblings[[node, head]],
            libm::log1pf(draft.crossings(node, head)),
        ];
        for (fact, value) in of_tree.into_iter().chain(alike.map(f32::from)).enumerate() {
            add_scaled(pair, value, row(&self.facts, fact));
        }
        add_scaled(pair, 1.0, row(&draft.as_word, node));
        add_scaled(pair, 1.0, row(&draft.as_head, head));
        add_scaled(pair, -draft.arcs[[node, head]], row(&draft.as_sibling, node));
        add_scaled(pair, 1.0, row(&self.by_distance, distance(node - 1, head)));
        pair.iter_mut().for_each(|value| *value = value.max(0.0));
    }

    /// Corrects the first scores, `[words, nodes]`.
    pub fn refine(&self, draft: &Draft, words: &[Row], scores: &mut Array2<f32>) {
        let (mut nearer, mut pair) = (vec![0.0; self.dim()], vec![0.0; self.dim()]);
        let scale = (self.dim() as f32).sqrt();
        for head in 0..=words.len() {
            let (mut left, mut right) = ((1..head).rev(), head + 1..=words.len());
            for outwards in [&mut left as &mut dyn Iterator<Item = usize>, &mut right] {
                nearer.fill(0.0);
                for node in outwards {
                    pair.copy_from_slice(&nearer);
                    self.finish_pair(draft, words, node, head, &mut pair);
                    scores[[node - 1, head]] += ndarray::aview1(&pair).dot(&draft.query.row(node)) / scale;
                    add_scaled(&mut nearer, draft.arcs[[node, head]], row(&draft.as_nearer, node));
                }
            }
        }
    }

    /// The vector of each arc from a word to a head: `[arcs, dim]`.
    pub fn pairs(&self, draft: &Draft, words: &[Row], arcs: &[(usize, usize)]) -> Array2<f32> {
        let mut pairs = Array2::zeros((arcs.len(), self.dim()));
        for (pair, &(word, head)) in pairs.rows_mut().into_iter().zip(arcs) {
            let (node, pair) = (word + 1, pair.into_slice().unwrap_or_default());
            for between in node.min(head) + 1..node.max(head) {
                add_scaled(pair, draft.arcs[[between, head]], row(&draft.as_nearer, between));
            }
            self.finish_pair(draft, words, node, head, pair);
        }
        pairs
    }
}
