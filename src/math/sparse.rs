//! The pattern of a sparse matrix, in compressed rows.

use super::Matrix;
use std::ops::Range;
use wide::f32x4;

/// Rows gathered from more memory than this miss the processor's caches of data and of addresses.
const STRIP_BYTES: usize = 6 << 20;

/// Values, where there are any, live in a separate slice with one number an entry.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sparse {
    pub offsets: Vec<u32>,
    pub columns: Vec<u32>,
}

impl Sparse {
    /// From `[row, column]` entries. Each row keeps its entries in the order given.
    pub fn from_entries(rows: usize, entries: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let mut offsets = vec![0; rows + 1];
        entries.clone().for_each(|[i, _]| offsets[i as usize + 1] += 1);
        (0..rows).for_each(|i| offsets[i + 1] += offsets[i]);
        let mut next = offsets.clone();
        let mut columns = vec![0; offsets[rows] as usize];
        entries.for_each(|[i, j]| {
            columns[next[i as usize] as usize] = j;
            next[i as usize] += 1;
        });
        Self { offsets, columns }
    }

    /// The same pattern with each row's own index put first in it.
    pub fn with_diagonal(&self) -> Self {
        let mut columns = Vec::with_capacity(self.columns.len() + self.rows());
        for i in 0..self.rows() {
            columns.push(i as u32);
            columns.extend_from_slice(self.row(i));
        }
        let offsets = self.offsets.iter().zip(0..).map(|(offset, i)| offset + i).collect();
        Self { offsets, columns }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Where row i's entries are.
    #[inline(always)]
    pub fn span(&self, i: usize) -> Range<usize> {
        self.offsets[i] as usize..self.offsets[i + 1] as usize
    }

    #[inline(always)]
    pub fn row(&self, i: usize) -> &[u32] {
        &self.columns[self.span(i)]
    }

    /// out += P dense, where P has a 1 at each entry.
    pub fn add_sums(&self, dense: &Matrix, out: &mut Matrix) {
        self.in_strips(dense, out, |row, span| {
            dense.add_rows(row, self.columns[span].iter().map(|&j| (j as usize, 1.0)));
        });
    }

    /// out += V dense, where V has `values` at the entries.
    pub fn add_product(&self, values: &[f32], dense: &Matrix, out: &mut Matrix) {
        self.in_strips(dense, out, |row, span| {
            let entries = self.columns[span.clone()].iter().zip(&values[span]);
            dense.add_rows(row, entries.map(|(&j, &value)| (j as usize, value)));
        });
    }

    /// Gives `add` each row of `out` with its entries in order, a strip of `dense` at a time.
    #[inline(always)]
    fn in_strips(
        &self,
        dense: &Matrix,
        out: &mut Matrix,
        add: impl Fn(&mut [f32x4], Range<usize>),
    ) {
        let strips = (size_of_val(dense.vectors()) / STRIP_BYTES).max(1);
        // A strip that holds too few of a row's entries does not repay its pass over the rows.
        let strips = strips.min(1 + self.columns.len() / (2 * self.rows()).max(1));
        let mut reached = if strips > 1 { self.offsets.clone() } else { Vec::new() };
        for strip in 1..=strips {
            let end = (dense.rows() * strip).div_ceil(strips) as u32;
            for (i, row) in out.each_row_mut().enumerate() {
                let mut span = self.span(i);
                if let Some(reached) = reached.get_mut(i) {
                    let rest = &self.columns[*reached as usize..span.end];
                    span.start = *reached as usize;
                    span.end = span.start + rest.iter().take_while(|&&j| j < end).count();
                    *reached = span.end as u32;
                }
                add(row, span);
            }
        }
    }

    /// out += V' dense
    pub fn add_transposed_product(&self, values: &[f32], dense: &Matrix, out: &mut Matrix) {
        for (i, row) in dense.each_row().enumerate() {
            for (&j, &value) in self.row(i).iter().zip(&values[self.span(i)]) {
                super::lanes::add_scaled(out.row_mut(j as usize), value, row);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_in_strips_is_the_plain_one() {
        let (rows, columns) = (300, STRIP_BYTES / 4);
        let dense = Matrix::from_fn(columns, 3, |j, k| (j % 97 + k) as f32);
        // Even rows are in order, and odd ones are not.
        let column = |i: usize, at: usize| (i + at * (columns / 9) * (1 + i % 2 * 4)) % columns;
        let entries = (0..rows * 9).map(|at| [at / 9, column(at / 9, at % 9)].map(|n| n as u32));
        let mut product = Matrix::zeros(rows, 3);
        Sparse::from_entries(rows, entries).add_sums(&dense, &mut product);
        let by_hand = |i, k| (0..9).map(|at| dense[(column(i, at), k)]).sum();
        assert_eq!(product, Matrix::from_fn(rows, 3, by_hand));
    }
}
