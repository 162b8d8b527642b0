//! Commits to one table, and opens it at a point: an MLE-check that shares its challenges with FRI.

use crate::channel::Channel;
use gftune::merkle::{Digest, Tree};
use gftune::operations::{Commit, Fold, Frifold, Merkle, Sumcheck};
use gftune::sumcheck::Prover;
use gftune::{Buffer, Memory, Result, Stream};

const SUITE: &str = "b64-sha256";

pub struct Parameters {
    pub log_dim: usize,
    pub log_lanes: usize,
    pub log_inv_rate: usize,
    pub arities: Vec<usize>,
    pub queries: usize,
}

/// A word with its tree.
struct Oracle {
    word: Buffer<u128>,
    nodes: Buffer<Digest>,
}

impl Oracle {
    fn new(stream: &Stream, log_leaves: usize, log_leaf: usize) -> Result<Self> {
        let word = stream.zeros(1 << (log_leaves + log_leaf))?;
        Ok(Self { word, nodes: stream.zeros((2 << log_leaves) - 1)? })
    }

    fn send_root(&self, channel: &mut Channel) -> Result<()> {
        channel.send(&self.nodes.view(self.nodes.len() - 1..).to_vec()?);
        Ok(())
    }

    fn depth(&self) -> usize {
        self.nodes.len().ilog2() as usize
    }
}

/// The words that the codeword is folded into, one after another.
struct Fri {
    stream: Stream,
    fold_lanes: Fold,
    fold: Frifold,
    /// For each fold: how many challenges it takes, and the plan for the tree of its word.
    steps: Vec<(usize, Merkle)>,
    /// The codeword, and then each fold's word.
    oracles: Vec<Oracle>,
}

impl Fri {
    fn new(stream: &Stream, parameters: &Parameters) -> Result<Self> {
        let Parameters { log_dim, log_lanes, log_inv_rate, ref arities, .. } = *parameters;
        let (context, mut bits) = (stream.context(), log_dim + log_inv_rate);
        let fold_lanes = Fold::builder().bind("low").batch(log_lanes as u64);
        let mut fri = Self {
            stream: stream.clone(),
            fold_lanes: fold_lanes.size(1 << (bits + log_lanes)).build(context)?,
            fold: Frifold::builder().size(1 << bits).build(context)?,
            steps: Vec::new(),
            oracles: vec![Oracle::new(stream, bits, log_lanes)?],
        };
        // A leaf holds what the next fold makes one element of.
        let mut arity = log_lanes;
        for &next in arities.iter().chain([&(log_dim - arities.iter().sum::<usize>())]) {
            bits -= next;
            let merkle = Merkle::builder().suite(SUITE).leaf_bytes(16 << next).size(1 << bits);
            fri.steps.push((arity, merkle.build(context)?));
            fri.oracles.push(Oracle::new(stream, bits, next)?);
            arity = next;
        }
        Ok(fri)
    }

    /// If the latest challenge completes a fold, does that fold and sends its root.
    fn fold_if_due(&mut self, challenges: &[u128], channel: &mut Channel) -> Result<()> {
        let mut end = 0;
        for (step, (arity, merkle)) in self.steps.iter().enumerate() {
            end += arity;
            if end == challenges.len() {
                let [from, to] = &mut self.oracles[step..step + 2] else { unreachable!() };
                let latest = &challenges[end - arity..];
                match step {
                    0 => self.fold_lanes.run(&self.stream, &mut to.word, &from.word, latest)?,
                    _ => self.fold.run(&self.stream, &mut to.word, &from.word, latest)?,
                }
                merkle.run(&self.stream, &mut to.nodes, &to.word)?;
                to.send_root(channel)?;
            }
        }
        Ok(())
    }
}

pub struct BaseFold {
    commit: Commit,
    check: Prover<u128>,
    fri: Fri,
    queries: usize,
    openings: Buffer<u8>,
}

impl BaseFold {
    pub fn new(stream: &Stream, parameters: &Parameters) -> Result<Self> {
        let Parameters { log_dim, log_lanes, log_inv_rate, queries, .. } = *parameters;
        let (context, size) = (stream.context(), 1 << (log_dim + log_lanes));
        let commit = Commit::builder().preset("binius64").suite(SUITE).size(size);
        let commit =
            commit.lanes(1 << log_lanes).log_inv_rate(log_inv_rate as u64).build(context)?;
        let check = Sumcheck::builder().expr("a").eq_weighted(true).keep_tables(true).size(size);
        let (check, fri) = (check.build(context)?.prover(stream)?, Fri::new(stream, parameters)?);
        let mut bytes = 0;
        for (tree, depth) in trees(&commit, &fri)? {
            bytes += tree.capped_bytes(log_cap(queries, depth), queries)?;
        }
        Ok(Self { commit, check, fri, queries, openings: stream.zeros(bytes)? })
    }

    pub fn commit(&mut self, table: &dyn Memory, channel: &mut Channel) -> Result<()> {
        let codeword = &mut self.fri.oracles[0];
        self.commit.run(&self.fri.stream, &mut codeword.word, &mut codeword.nodes, table)?;
        codeword.send_root(channel)
    }

    pub fn open(
        &mut self,
        table: &dyn Memory,
        point: &[u128],
        channel: &mut Channel,
    ) -> Result<()> {
        let mut run = self.check.begin_keeping(&[table], point)?;
        let mut challenges = Vec::new();
        while run.rounds_left() > 0 {
            channel.send(&run.round()?[1..]);
            self.fri.fold_if_due(&challenges, channel)?;
            challenges.push(channel.element());
            run.bind(challenges[challenges.len() - 1])?;
        }
        drop(run);
        self.fri.fold_if_due(&challenges, channel)?;
        self.answer_queries(channel)?;
        channel.send(&self.fri.oracles[self.fri.steps.len()].word.to_vec()?);
        Ok(())
    }

    fn answer_queries(&mut self, channel: &mut Channel) -> Result<()> {
        let bits = self.fri.oracles[0].depth();
        let indices = channel.indices(self.queries, bits);
        let mut end = 0;
        for (tree, depth) in trees(&self.commit, &self.fri)? {
            let positions: Vec<_> = indices.iter().map(|index| index >> (bits - depth)).collect();
            let (start, log_cap) = (end, log_cap(self.queries, depth));
            end += tree.capped_bytes(log_cap, self.queries)?;
            let out = &mut self.openings.view_mut(start..end);
            tree.open_capped(&self.fri.stream, out, log_cap, &positions)?;
        }
        channel.send(&self.openings.to_vec()?);
        Ok(())
    }
}

fn log_cap(queries: usize, depth: usize) -> u32 {
    queries.next_power_of_two().ilog2().min(depth as u32)
}

/// Every tree that is opened, with its depth. The last word is sent whole instead.
fn trees<'a>(commit: &'a Commit, fri: &'a Fri) -> Result<Vec<(Tree<'a>, usize)>> {
    let (codeword, words) = (&fri.oracles[0], &fri.oracles[1..fri.steps.len()]);
    let mut trees = vec![(commit.tree(&codeword.nodes, &codeword.word)?, codeword.depth())];
    for ((_, merkle), oracle) in fri.steps.iter().zip(words) {
        trees.push((merkle.tree(&oracle.nodes, &oracle.word)?, oracle.depth()));
    }
    Ok(trees)
}
