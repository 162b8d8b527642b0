//! The shift reduction's two sparse sums: G, by slot and bit, and M, by word.

use crate::channel::Channel;
use crate::circuit::Circuit;
use gftune::operations::{Eq, Map, Slotsums, Wordsums};
use gftune::{Buffer, Memory, Result, Stream};

/// The variables of the table whose entries from 1 on are the slots' factors.
const SLOT_VARIABLES: usize = 6;

pub struct ShiftSums {
    stream: Stream,
    eq: Eq,
    scale: Map,
    slot_sums: Slotsums,
    word_sums: Wordsums,
    constraint_weights: Buffer<u128>,
    row_weights: Buffer<u128>,
    factors: Buffer<u128>,
    g: Buffer<[u128; 64]>,
    pub m: Buffer<u128>,
}

impl ShiftSums {
    pub fn new(stream: &Stream, circuit: &Circuit) -> Result<Self> {
        let (context, constraints) = (stream.context(), circuit.constraints());
        Ok(Self {
            stream: stream.clone(),
            eq: Eq::builder().size(constraints as u64).build(context)?,
            scale: Map::builder()
                .expr("k*a")
                .scalars("k")
                .size(constraints as u64)
                .build(context)?,
            slot_sums: plan_for!(Slotsums, circuit, context)?,
            word_sums: plan_for!(Wordsums, circuit, context)?,
            constraint_weights: stream.zeros(constraints)?,
            row_weights: stream.zeros(3 * constraints)?,
            factors: stream.zeros(1 << SLOT_VARIABLES)?,
            g: stream.zeros(circuit.shifts.len())?,
            m: stream.zeros(circuit.words)?,
        })
    }

    /// Operand o of constraint c has the weight lambda^(o+1) eq(point)[c].
    fn weigh_rows(&mut self, point: &[u128], lambda: u128) -> Result<()> {
        self.eq.run(&self.stream, &mut self.constraint_weights, point)?;
        let (length, mut power) = (self.constraint_weights.len(), 1);
        for start in (0..3).map(|column| column * length) {
            power = self.scale.field_mul(power, lambda)?;
            let out = &mut self.row_weights.view_mut(start..start + length);
            self.scale.run_with_scalars(
                &self.stream,
                out,
                &[power],
                &[&self.constraint_weights],
            )?;
        }
        Ok(())
    }

    /// Returns G, which the CPU's small sumchecks need before the factors are drawn, and queues M.
    pub fn sum(
        &mut self,
        words: &dyn Memory,
        point: &[u128],
        channel: &mut Channel,
    ) -> Result<Vec<[u128; 64]>> {
        self.weigh_rows(point, channel.element())?;
        self.slot_sums.run(&self.stream, &mut self.g, words, &self.row_weights)?;
        let g = self.g.to_vec()?;
        self.eq.run(&self.stream, &mut self.factors, &channel.elements(SLOT_VARIABLES))?;
        let factors = self.factors.view(1..=g.len());
        self.word_sums.run(&self.stream, &mut self.m, &factors, &self.row_weights)?;
        Ok(g)
    }
}
