//! A second look at every arc, in the light of the tree that the first look suggests. Its twin is
//! `Refiner` in training's `refiner.py`.
//!
//! In *rāmaḥ vanam phalam ca paśyati*, either accusative alone would make a good object. An arc that
//! sees its likely siblings can tell that the place is taken, and make *phalam* a conjunct.

use ndarray::Array2;

use super::network::{DISTANCES, distance};
use crate::features::Row;
use crate::nn::lanes::{add_scaled, dot, relu};
use crate::nn::weights::{Matrix, Weights};
use crate::nn::{Linear, flat, flat_mut, row, row_mut, softmax};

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

/// Most arcs are all but impossible, and a term with a lesser weight than this is not worth adding.
const NEGLIGIBLE: f32 = 1e-4;

fn add_term(sum: &mut [f32], weight: f32, values: &[f32]) {
    if weight.abs() >= NEGLIGIBLE {
        add_scaled(sum, weight, values);
    }
}

/// `sums + weights · values`, in a fixed order of operations, which ndarray's product does not promise.
fn add_product(mut sums: Array2<f32>, weights: &Array2<f32>, values: &Array2<f32>) -> Array2<f32> {
    for node in 0..sums.nrows() {
        let sum = row_mut(&mut sums, node);
        row(weights, node)
            .iter()
            .enumerate()
            .for_each(|(at, &weight)| add_term(sum, weight, row(values, at)));
    }
    sums
}

fn real(matrix: &Matrix) -> Array2<f32> {
    let mut real = Array2::zeros((matrix.rows(), matrix.columns));
    (0..matrix.rows()).for_each(|index| matrix.add_row(index, row_mut(&mut real, index)));
    real
}

fn transposed(matrix: &Array2<f32>) -> Array2<f32> {
    Array2::from_shape_fn((matrix.ncols(), matrix.nrows()), |(a, b)| matrix[[b, a]])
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
        let (mut by_distance, bias) = (real(&by_distance), weights.vector("refiner.facts.bias", dim)?);
        (0..DISTANCES).for_each(|at| add_scaled(row_mut(&mut by_distance, at), 1.0, &bias));
        Some(Self {
            roles: Linear::load(weights, "refiner.roles", inputs).filter(|it| it.outputs() == ROLES * dim)?,
            facts: transposed(&real(&facts)),
            by_distance,
            label: Linear::load(weights, "refiner.label", dim).filter(|it| it.outputs() == relations)?,
        })
    }

    pub fn dim(&self) -> usize {
        self.facts.ncols()
    }

    /// From the encoder's output, `[nodes, inputs]`, and the first scores, `[words, nodes]`.
    pub fn draft(&self, encoded: &Array2<f32>, scores: &Array2<f32>) -> Draft {
        let nodes = encoded.nrows();
        let mut arcs = Array2::zeros((nodes, nodes));
        flat_mut(&mut arcs)[nodes..].copy_from_slice(flat(scores));
        (1..nodes).for_each(|node| softmax(row_mut(&mut arcs, node)));
        let reversed = transposed(&arcs);
        let mut before = Array2::zeros((nodes + 1, nodes + 1));
        for a in 0..nodes {
            let mut along = 0.0;
            for b in 0..nodes {
                along += arcs[[a, b]] + reversed[[a, b]];
                before[[a + 1, b + 1]] = before[[a, b + 1]] + along;
            }
        }
        let (roles, dim) = (self.roles.forward(encoded), self.dim());
        let [word, head, as_nearer, as_sibling, grandparent, child, query] = std::array::from_fn(|role| {
            let mut own = Array2::zeros((nodes, dim));
            for node in 0..nodes {
                row_mut(&mut own, node).copy_from_slice(&row(&roles, node)[role * dim..][..dim]);
            }
            own
        });
        Draft {
            grandparents: add_product(Array2::zeros(arcs.dim()), &arcs, &arcs),
            siblings: add_product(Array2::zeros(arcs.dim()), &arcs, &reversed),
            as_word: add_product(word, &reversed, &child),
            as_head: add_product(add_product(head, &arcs, &grandparent), &reversed, &as_sibling),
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
            add_term(pair, value, row(&self.facts, fact));
        }
        add_scaled(pair, 1.0, row(&draft.as_word, node));
        add_scaled(pair, 1.0, row(&draft.as_head, head));
        add_term(pair, -draft.arcs[[node, head]], row(&draft.as_sibling, node));
        add_scaled(pair, 1.0, row(&self.by_distance, distance(node - 1, head)));
        relu(pair);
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
                    scores[[node - 1, head]] += dot(&pair, row(&draft.query, node)) / scale;
                    add_term(&mut nearer, draft.arcs[[node, head]], row(&draft.as_nearer, node));
                }
            }
        }
    }

    /// The vector of each arc from a word to a head: `[arcs, dim]`.
    pub fn pairs(&self, draft: &Draft, words: &[Row], arcs: &[(usize, usize)]) -> Array2<f32> {
        let mut pairs = Array2::zeros((arcs.len(), self.dim()));
        for (at, &(word, head)) in arcs.iter().enumerate() {
            let (node, pair) = (word + 1, row_mut(&mut pairs, at));
            for between in node.min(head) + 1..node.max(head) {
                add_term(pair, draft.arcs[[between, head]], row(&draft.as_nearer, between));
            }
            self.finish_pair(draft, words, node, head, pair);
        }
        pairs
    }
}
