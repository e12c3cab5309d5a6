//! Hands arrays to PyTorch, as safetensors.

use std::path::Path;

use anvaya::internals::Row;
use anyhow::Result;
use safetensors::Dtype;
use safetensors::tensor::TensorView;

pub trait Element: bytemuck::Pod {
    const DTYPE: Dtype;
}

impl Element for u8 {
    const DTYPE: Dtype = Dtype::U8;
}

impl Element for u16 {
    const DTYPE: Dtype = Dtype::U16;
}

impl Element for i32 {
    const DTYPE: Dtype = Dtype::I32;
}

impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;
}

pub fn array<T: Element>(values: &[T]) -> Result<TensorView<'_>> {
    Ok(TensorView::new(T::DTYPE, vec![values.len()], bytemuck::cast_slice(values))?)
}

/// Rows of feature ids, one after another.
#[derive(Default)]
pub struct Rows {
    ids: Vec<u16>,
    width: usize,
    table_size: [i32; 1],
}

impl Rows {
    pub fn extend(&mut self, rows: impl IntoIterator<Item = Row>) {
        for row in rows {
            (self.width, self.table_size) = (row.ids.len(), [row.table_size as i32]);
            self.ids.extend(row.ids);
        }
    }

    pub fn array(&self) -> Result<TensorView<'_>> {
        let shape = vec![self.ids.len() / self.width.max(1), self.width];
        Ok(TensorView::new(Dtype::U16, shape, bytemuck::cast_slice(&self.ids))?)
    }

    pub fn table_size(&self) -> Result<TensorView<'_>> {
        array(&self.table_size)
    }
}

/// The file appears whole or not at all, so that an interrupted step is run again.
pub fn save<'a>(path: &Path, arrays: impl IntoIterator<Item = (&'a str, TensorView<'a>)>) -> Result<()> {
    let unfinished = path.with_extension("part");
    safetensors::serialize_to_file(arrays, None, &unfinished)?;
    Ok(std::fs::rename(unfinished, path)?)
}
