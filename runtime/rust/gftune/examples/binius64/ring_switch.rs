//! Turns a claim on the witness's bits into one on its elements.

use crate::channel::{Channel, map_row};
use gftune::operations::{Colsums, Eq, Rowmap};
use gftune::{Buffer, Memory, Result, Stream};

pub struct RingSwitch {
    stream: Stream,
    column_sums: Colsums,
    eq: Eq,
    row_map: Rowmap,
    sums: Buffer<u128>,
    weights: Buffer<u128>,
    pub indicator: Buffer<u128>,
}

impl RingSwitch {
    pub fn new(stream: &Stream, variables: usize) -> Result<Self> {
        let (context, size) = (stream.context(), 1 << variables);
        Ok(Self {
            stream: stream.clone(),
            column_sums: Colsums::builder()
                .row_bits(128)
                .eq_weighted(true)
                .size(size)
                .build(context)?,
            eq: Eq::builder().size(128).build(context)?,
            row_map: Rowmap::builder().row_bits(128).eq_rows(true).size(size).build(context)?,
            sums: stream.zeros(128)?,
            weights: stream.zeros(128)?,
            indicator: stream.zeros(1 << variables)?,
        })
    }

    /// Queues the indicator, and returns the claim: its inner product with the table.
    pub fn prove(
        &mut self,
        table: &dyn Memory,
        point: &[u128],
        channel: &mut Channel,
    ) -> Result<u128> {
        self.column_sums.run_with_eq_weighted(&self.stream, &mut self.sums, table, point)?;
        let sums = self.sums.to_vec()?;
        channel.send(&sums);
        self.eq.run(&self.stream, &mut self.weights, &channel.elements(7))?;
        let weights = self.weights.to_vec()?;
        self.row_map.run_with_eq_rows(&self.stream, &mut self.indicator, &self.weights, point)?;
        let horner = |claim, &sum| Ok(self.eq.field_mul(claim, 2)? ^ map_row(sum, &weights));
        sums.iter().rev().try_fold(0, horner)
    }
}
