//! Runs the heavy phases of binius64's prover in order, on a seeded circuit, and times them.
//!
//! Usage: binius64 [DEVICE [WORDS]]. The defaults are cuda:0 and 595000.
//!
//! Each phase gives binius64's bytes, but together they are not a proof. The transcript's hash and
//! the sumchecks between the phases are left out, so the last two phases draw their points.

#[macro_use]
mod circuit;
mod and_reduction;
mod basefold;
mod channel;
#[cfg(test)]
mod replay;
mod ring_switch;
mod shift_sums;

use and_reduction::AndReduction;
use basefold::{BaseFold, Parameters};
use channel::Channel;
use circuit::Circuit;
use gftune::{Buffer, Context, Result, Stream, operations::Operands};
use ring_switch::RingSwitch;
use shift_sums::ShiftSums;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const STAGES: [&str; 6] = [
    "commitment",
    "operand columns",
    "AND reduction",
    "shift sums",
    "ring switch",
    "BaseFold opening",
];
const WORDS: std::ops::RangeInclusive<usize> = 32..=1 << 24;
const RUNS: usize = 21;

/// Every plan and buffer, made once for any number of proofs.
struct Prover {
    stream: Stream,
    words: usize,
    /// Two words to an element, padded with zeros.
    witness: Buffer<u128>,
    operands: Operands,
    columns: Buffer<u64>,
    and_reduction: AndReduction,
    shift_sums: ShiftSums,
    ring_switch: RingSwitch,
    basefold: BaseFold,
}

impl Prover {
    fn new(stream: &Stream, circuit: &Circuit, words: &[u64]) -> Result<Self> {
        let mut witness = stream.zeros(words.len().next_power_of_two() / 2)?;
        stream.upload_to(&mut witness.view_mut(..).cast::<u64>().view_mut(..words.len()), words)?;
        let variables = witness.len().ilog2() as usize;
        let log_dim = variables - 4;
        let arities = vec![3; log_dim.saturating_sub(9).div_ceil(3)];
        let parameters =
            Parameters { log_dim, log_lanes: 4, log_inv_rate: 1, arities, queries: 232 };
        Ok(Self {
            stream: stream.clone(),
            words: words.len(),
            witness,
            operands: plan_for!(Operands, circuit, stream.context())?,
            columns: stream.zeros(3 * circuit.constraints())?,
            and_reduction: AndReduction::new(stream, circuit.constraints().ilog2() as usize)?,
            shift_sums: ShiftSums::new(stream, circuit)?,
            ring_switch: RingSwitch::new(stream, variables)?,
            basefold: BaseFold::new(stream, &parameters)?,
        })
    }

    /// Returns the time of each of the `STAGES`.
    fn prove(&mut self, channel: &mut Channel) -> Result<Vec<Duration>> {
        let (mut times, mut start) = (Vec::new(), Instant::now());
        let mut end_stage = || {
            self.stream.synchronize()?;
            times.push(std::mem::replace(&mut start, Instant::now()).elapsed());
            Result::<()>::Ok(())
        };
        let (witness, variables) = (&self.witness, self.witness.len().ilog2() as usize);
        let padded_words = witness.view(..).cast::<u64>();
        let (words, length) = (padded_words.view(..self.words), self.columns.len() / 3);

        self.basefold.commit(witness, channel)?;
        end_stage()?;
        self.operands.run(&self.stream, &mut self.columns, &words)?;
        end_stage()?;
        let [a, b, c] = [0, 1, 2].map(|i| self.columns.view(i * length..(i + 1) * length));
        let point = self.and_reduction.prove([&a, &b, &c], channel)?;
        end_stage()?;
        self.shift_sums.sum(&words, &point, channel)?;
        end_stage()?;
        self.ring_switch.prove(witness, &channel.elements(variables), channel)?;
        end_stage()?;
        self.basefold.open(witness, &channel.elements(variables), channel)?;
        end_stage()?;
        Ok(times)
    }

    fn columns_are_satisfied(&self) -> Result<bool> {
        let (all, length) = (self.columns.to_vec()?, self.columns.len() / 3);
        Ok((0..length).all(|i| all[i] & all[length + i] == all[2 * length + i]))
    }
}

fn report(name: &str, times: impl Iterator<Item = Duration>) {
    let mut times: Vec<_> = times.collect();
    times.sort();
    println!("{name:<20}{:>10.3} ms", 1e3 * times[times.len() / 2].as_secs_f64());
}

fn time(device: &str, words: usize) -> Result<()> {
    let context = Context::builder().device(device).open()?;
    let (circuit, witness) = Circuit::like_keccak(words, &mut Channel::new(1));
    let mut prover = Prover::new(&context.stream()?, &circuit, &witness)?;
    let mut first = Channel::new(2);
    prover.prove(&mut first)?;
    assert!(prover.columns_are_satisfied()?, "the operand columns are wrong");

    let mut runs = Vec::new();
    for mut channel in (0..RUNS).map(|_| Channel::new(2)) {
        runs.push(prover.prove(&mut channel)?);
        assert!(channel.sent == first.sent, "two runs sent different bytes");
    }
    let (name, terms, sent) = (context.device_name(), circuit.terms.len(), first.sent.len());
    println!("{name}: {words} words, {terms} terms, {sent} bytes sent; medians of {RUNS} runs");
    for (stage, name) in STAGES.iter().enumerate() {
        report(name, runs.iter().map(|run| run[stage]));
    }
    report("the last four", runs.iter().map(|run| run[2..].iter().sum()));
    report("all six", runs.iter().map(|run| run.iter().sum()));
    Ok(())
}

fn main() -> ExitCode {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let Some(words) = argument(2, "595000").parse().ok().filter(|it| WORDS.contains(it)) else {
        eprintln!("usage: binius64 [DEVICE [WORDS]], with WORDS in {WORDS:?}");
        return ExitCode::FAILURE;
    };
    if let Err(error) = time(&argument(1, "cuda:0"), words) {
        eprintln!("binius64: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
