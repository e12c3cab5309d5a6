//! Turns rows of feature ids into vectors.

use std::sync::Arc;

use super::weights::{Matrix, Weights};
use crate::features::Row;

pub(crate) struct Embedder {
    table: Matrix,
    lemma_vectors: Arc<Matrix>,
    /// This network's own corrections to the vectors of the commonest lemmas.
    lemma_table: Option<Matrix>,
}

impl Embedder {
    /// `table_size` is that of the rows which it will be given.
    pub fn load(
        weights: &mut Weights,
        name: &str,
        table_size: usize,
        lemma_vectors: &Arc<Matrix>,
    ) -> Option<Self> {
        let table =
            weights.matrix(&format!("{name}.table.weight")).filter(|table| table.rows() == table_size)?;
        let lemma_table = weights.matrix(&format!("{name}.lemma_table"));
        let fits = lemma_table.iter().all(|table| table.columns == lemma_vectors.columns && table.rows() > 0);
        fits.then(|| Self { table, lemma_vectors: Arc::clone(lemma_vectors), lemma_table })
    }

    pub fn dim(&self) -> usize {
        self.table.columns + self.lemma_vectors.columns
    }

    /// Adds a row's vector to `vector`: the sum of its features, then its lemma's vector.
    pub fn add(&self, row: &Row, vector: &mut [f32]) {
        let (sum, lemma) = vector.split_at_mut(self.table.columns);
        let id = row.ids[0].into();
        self.lemma_vectors.add_row(id, lemma);
        if let Some(table) = &self.lemma_table {
            table.add_row(if id < table.rows() { id } else { 0 }, lemma);
        }
        row.ids[1..].iter().for_each(|&id| self.table.add_row(id.into(), sum));
    }
}
