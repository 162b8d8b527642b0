//! What stands in for the Fiat-Shamir transcript.

use gftune::{Plain, as_bytes};

/// SplitMix64 gives the inputs and the challenges, whatever is sent.
pub struct Channel {
    state: u64,
    pub sent: Vec<u8>,
}

impl Channel {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, sent: Vec::new() }
    }

    pub fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    }

    pub fn words(&mut self, count: usize) -> Vec<u64> {
        (0..count).map(|_| self.word()).collect()
    }

    pub fn element(&mut self) -> u128 {
        u128::from(self.word()) | u128::from(self.word()) << 64
    }

    pub fn elements(&mut self, count: usize) -> Vec<u128> {
        (0..count).map(|_| self.element()).collect()
    }

    /// Each is the low bits of the next four bytes.
    pub fn indices(&mut self, count: usize, bits: usize) -> Vec<u64> {
        let halves = self.words(count.div_ceil(2)).into_iter().flat_map(|word| [word, word >> 32]);
        halves.take(count).map(|half| half % (1 << bits)).collect()
    }

    pub fn send(&mut self, values: &[impl Plain]) {
        self.sent.extend(as_bytes(values));
    }
}

/// The sum of the weights of a row's set bits.
pub fn map_row(row: u128, weights: &[u128]) -> u128 {
    weights.iter().zip(0..).fold(0, |sum, (weight, bit)| sum ^ (weight * (row >> bit & 1)))
}
