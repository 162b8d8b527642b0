//! Shows that a AND b = c for three columns of words: a skip round, and then an MLE-check.

use crate::channel::{Channel, map_row};
use gftune::operations::{Rowmap, Skipround, Sumcheck};
use gftune::sumcheck::Prover;
use gftune::{Buffer, Memory, Result, Stream};

/// The image in gf128 of the AES field's x.
const EMBEDDED_X: u128 = 0x0DCB_3646_40A2_22FE_6B83_3048_3C2E_9849;

pub struct AndReduction {
    stream: Stream,
    variables: usize,
    skip_round: Skipround,
    row_map: Rowmap,
    check: Prover<u128>,
    message: Buffer<u128>,
    weights: Buffer<u128>,
    tables: [Buffer<u128>; 3],
    /// The images of the AES field's elements 0 to 63.
    nodes: [u128; 64],
    /// The nodes are a subspace, so every Lagrange polynomial has the same leading coefficient.
    scale: u128,
}

impl AndReduction {
    pub fn new(stream: &Stream, variables: usize) -> Result<Self> {
        let (context, size) = (stream.context(), 1 << variables);
        let skip_round = Skipround::builder().size(size).build(context)?;
        let check = Sumcheck::builder().expr("a*b+c").eq_weighted(true).size(size);
        let mut powers = [1; 6];
        for i in 1..powers.len() {
            powers[i] = skip_round.field_mul(powers[i - 1], EMBEDDED_X)?;
        }
        let nodes: [u128; 64] = std::array::from_fn(|byte| map_row(byte as u128, &powers));
        let product =
            nodes[1..].iter().try_fold(1, |all, &node| skip_round.field_mul(all, node))?;
        let table = || stream.zeros(1 << variables);
        Ok(Self {
            stream: stream.clone(),
            variables,
            scale: skip_round.field_inverse(product)?,
            skip_round,
            row_map: Rowmap::builder().row_bits(64).size(size).build(context)?,
            check: check.build(context)?.prover(stream)?,
            message: stream.zeros(128)?,
            weights: stream.zeros(64)?,
            tables: [table()?, table()?, table()?],
            nodes,
        })
    }

    /// Each node's Lagrange polynomial at `u`.
    fn lagrange(&self, u: u128) -> Result<[u128; 64]> {
        let (mut weights, mut before, mut after) = ([0; 64], self.scale, 1);
        for (weight, node) in weights.iter_mut().zip(self.nodes) {
            (*weight, before) = (before, self.skip_round.field_mul(before, u ^ node)?);
        }
        for (weight, node) in weights.iter_mut().zip(self.nodes).rev() {
            *weight = self.skip_round.field_mul(*weight, after)?;
            after = self.skip_round.field_mul(after, u ^ node)?;
        }
        Ok(weights)
    }

    /// Returns the point at which the columns end up evaluated.
    pub fn prove(&mut self, columns: [&dyn Memory; 3], channel: &mut Channel) -> Result<Vec<u128>> {
        let mut point = [2, 4, 16].map(|byte| self.nodes[byte]).to_vec();
        point.resize_with(self.variables, || channel.element());
        let [a, b, _] = columns;
        self.skip_round.run(&self.stream, &mut self.message, a, b, None, &point)?;
        let halves = self.message.to_vec()?;
        channel.send(&(0..64).map(|i| halves[i] ^ halves[64 + i]).collect::<Vec<_>>());

        let weights = self.lagrange(channel.element())?;
        self.stream.upload_to(&mut self.weights, &weights)?;
        for (table, column) in self.tables.iter_mut().zip(columns) {
            self.row_map.run(&self.stream, table, &self.weights, column)?;
        }
        let [a, b, c] = &mut self.tables;
        let mut run = self.check.begin(vec![a, b, c], &point)?;
        for coordinate in point.iter_mut().rev() {
            channel.send(&run.round()?[1..]);
            *coordinate = channel.element();
            run.bind(*coordinate)?;
        }
        channel.send(&run.finish()?);
        Ok(point)
    }
}
