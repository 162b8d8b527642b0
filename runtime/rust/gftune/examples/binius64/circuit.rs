//! A circuit of AND constraints on sums of shifted words, and a seeded one with Keccak's shape.

use crate::channel::Channel;
use gftune::sys::{GFT_SHIFT_ROTATE, gft_shift_pair, gft_shifted_term};

/// A row is one operand of one constraint. The rows lie column by column: every a, every b, and
/// then every c.
pub struct Circuit {
    pub words: usize,
    pub starts: Vec<u64>,
    pub terms: Vec<gft_shifted_term>,
    pub shifts: Vec<gft_shift_pair>,
}

/// Makes a plan for one of the three operations that hold a circuit.
macro_rules! plan_for {
    ($operation:ty, $circuit:expr, $context:expr) => {
        <$operation>::builder()
            .size($circuit.words as u64)
            .starts(&$circuit.starts)
            .terms(&$circuit.terms)
            .shifts(&$circuit.shifts)
            .build($context)
    };
}

impl Circuit {
    /// Slot s is a rotation by s.
    pub fn new(words: usize, slots: u8, rows: &[Vec<gft_shifted_term>]) -> Self {
        let mut starts = vec![0];
        for row in rows {
            starts.push(starts[starts.len() - 1] + row.len() as u64);
        }
        let rotation = |amount| gft_shift_pair {
            inner_kind: GFT_SHIFT_ROTATE as u8,
            inner_amount: amount,
            ..Default::default()
        };
        Self { words, starts, terms: rows.concat(), shifts: (0..slots).map(rotation).collect() }
    }

    /// The length of a column.
    pub fn constraints(&self) -> usize {
        (self.starts.len() - 1) / 3
    }

    /// A circuit and a witness that satisfies it. Each constraint makes one word from word 0 and 34
    /// recent ones, and a word occurs in 12 of the 40 slots. At 595,000 words, that is the shape of
    /// Keccak-256 of 128 KiB: 578,000 constraints, and 20.8 million terms.
    pub fn like_keccak(words: usize, channel: &mut Channel) -> (Self, Vec<u64>) {
        let inputs = words.div_ceil(35);
        let mut witness = channel.words(inputs);
        let padded = (words - inputs).next_power_of_two();
        let mut rows = vec![Vec::new(); 3 * padded];
        for constraint in 0..words - inputs {
            let mut recent = || {
                let word = (constraint as u64 + channel.word() % inputs as u64) as u32;
                gft_shifted_term { word, slot: (word + (channel.word() % 12) as u32) % 40 }
            };
            let [mut a, b] = [17; 2].map(|count| (0..count).map(|_| recent()).collect::<Vec<_>>());
            a.push(gft_shifted_term { word: 0, slot: 0 });
            let c = vec![gft_shifted_term { word: witness.len() as u32, slot: 0 }];
            let value = |row: &[gft_shifted_term]| {
                row.iter().fold(0, |sum, it| sum ^ witness[it.word as usize].rotate_right(it.slot))
            };
            witness.push(value(&a) & value(&b));
            for (column, row) in [a, b, c].into_iter().enumerate() {
                rows[column * padded + constraint] = row;
            }
        }
        (Self::new(words, 40, &rows), witness)
    }
}
