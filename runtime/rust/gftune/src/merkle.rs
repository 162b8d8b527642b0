//! Opening the trees that [`Merkle`] and [`Commit`] make.

use crate::context::library;
use crate::error::{call, count_units, expect_bytes};
use crate::operations::{Commit, Merkle};
use crate::{Error, Memory, MemoryMut, Plain, Plan, Result, Stream, sys};
use std::ffi::c_void;

/// A node of a tree. A tree is its leaves' digests, then each level upward, and the root last.
pub type Digest = [u8; sys::GFT_DIGEST_BYTES];

/// A tree with its leaves, which for a commitment are the codeword.
pub struct Tree<'a> {
    plan: &'a Plan,
    nodes: &'a dyn Memory,
    leaves: &'a dyn Memory,
    leaf_count: u64,
}

fn opening_bytes(plan: &Plan, leaf_count: u64) -> Result<usize> {
    // SAFETY: the plan is alive.
    match unsafe { (library().gft_merkle_opening_bytes)(plan.as_raw(), leaf_count) } {
        0 => Err(Error::argument(format!("no tree has {leaf_count} leaves: use a power of two"))),
        bytes => Ok(bytes as usize),
    }
}

impl<'a> Tree<'a> {
    fn new(plan: &'a Plan, nodes: &'a dyn Memory, leaves: &'a dyn Memory) -> Result<Self> {
        let leaf_count = count_units("the leaves", leaves.bytes(), opening_bytes(plan, 1)?)?;
        opening_bytes(plan, leaf_count)?;
        let tree_bytes = (2 * leaf_count as usize - 1) * size_of::<Digest>();
        expect_bytes("the tree", nodes.bytes(), tree_bytes)?;
        Ok(Self { plan, nodes, leaves, leaf_count })
    }

    /// The length of one opening: a leaf, then its sibling's digest at each level upward.
    pub fn opening_bytes(&self) -> Result<usize> {
        opening_bytes(self.plan, self.leaf_count)
    }

    /// Queues the gathering of an opening for each position, one after another.
    pub fn open(&self, stream: &Stream, out: &mut dyn MemoryMut, positions: &[u64]) -> Result<()> {
        let bytes = self.opening_bytes()?.saturating_mul(positions.len());
        let launch = &self.launch(stream, out, bytes)?;
        let (plan, nodes, leaves, leaf_count) = self.raw();
        let (out, start, count) = (out.address(), positions.as_ptr(), positions.len() as u64);
        let open = library().gft_merkle_open;
        // SAFETY: every length has been checked, and the library checks the positions.
        call(|error| unsafe {
            open(plan, out, nodes, leaves, leaf_count, start, count, launch, error)
        })
    }

    /// The length of a cap of 2^`log_cap` digests, with so many openings that stop below it.
    pub fn capped_bytes(&self, log_cap: u32, openings: usize) -> Result<usize> {
        let (plan, .., leaf_count) = self.raw();
        let measure = library().gft_merkle_capped_bytes;
        // SAFETY: the plan is alive.
        match unsafe { measure(plan, leaf_count, log_cap.into(), openings as u64) } {
            0 => Err(Error::argument(format!(
                "{leaf_count} leaves cannot have a cap of 2^{log_cap} and {openings} openings: lower one"
            ))),
            bytes => Ok(bytes as usize),
        }
    }

    /// Queues the gathering of what binius64 sends: the cap, and then those openings.
    pub fn open_capped(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        log_cap: u32,
        positions: &[u64],
    ) -> Result<()> {
        let launch = &self.launch(stream, out, self.capped_bytes(log_cap, positions.len())?)?;
        let (plan, nodes, leaves, leaf_count) = self.raw();
        let (out, start, count) = (out.address(), positions.as_ptr(), positions.len() as u64);
        let open = library().gft_merkle_open_capped;
        // SAFETY: every length has been checked, and the library checks the positions.
        call(|error| unsafe {
            open(plan, out, nodes, leaves, leaf_count, log_cap.into(), start, count, launch, error)
        })
    }

    /// The length of a multiproof of some positions.
    pub fn multiproof_bytes(&self, positions: &[u64]) -> Result<usize> {
        let (plan, .., leaf_count) = self.raw();
        let (start, count) = (positions.as_ptr(), positions.len() as u64);
        // SAFETY: there are that many positions.
        match unsafe { (library().gft_merkle_multiproof_bytes)(plan, leaf_count, start, count) } {
            0 if count > 0 => Err(Error::argument(format!(
                "positions must be below {leaf_count}, and rise: sort them, and drop any repeats"
            ))),
            bytes => Ok(bytes as usize),
        }
    }

    /// Queues the gathering of flock's multiproof: the leaves, then each digest that they need.
    pub fn multiproof(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        positions: &[u64],
    ) -> Result<()> {
        let launch = &self.launch(stream, out, self.multiproof_bytes(positions)?)?;
        let (plan, nodes, leaves, leaf_count) = self.raw();
        let (out, start, count) = (out.address(), positions.as_ptr(), positions.len() as u64);
        let open = library().gft_merkle_multiproof;
        // SAFETY: every length has been checked, and so have the positions.
        call(|error| unsafe {
            open(plan, out, nodes, leaves, leaf_count, start, count, launch, error)
        })
    }

    fn raw(&self) -> (*const sys::gft_plan, *mut c_void, *mut c_void, u64) {
        (self.plan.as_raw(), self.nodes.address(), self.leaves.address(), self.leaf_count)
    }

    /// Checks a launch that gathers `bytes` into `out`, and describes it.
    fn launch(&self, stream: &Stream, out: &dyn Memory, bytes: usize) -> Result<sys::gft_launch> {
        self.plan.check(stream)?;
        [out, self.nodes, self.leaves].iter().try_for_each(|each| each.check(stream))?;
        expect_bytes("out", out.bytes(), bytes)?;
        Ok(sys::gft_launch { stream: stream.handle(), ..Default::default() })
    }
}

macro_rules! makes_trees {
    ($($plan:ty),*) => {$(
        impl $plan {
            /// Joins a tree that this plan has made to its leaves, to be opened.
            pub fn tree<'a>(
                &'a self,
                nodes: &'a dyn Memory,
                leaves: &'a dyn Memory,
            ) -> Result<Tree<'a>> {
                Tree::new(self, nodes, leaves)
            }

            /// Checks one opening against a root, on the CPU. Never take `leaf_count` from the prover.
            pub fn verify(
                &self,
                root: &Digest,
                opening: &[impl Plain],
                leaf_count: u64,
                position: u64,
            ) -> Result<()> {
                expect_bytes("the opening", size_of_val(opening), opening_bytes(self, leaf_count)?)?;
                let (plan, root, opening) = (self.as_raw(), root.as_ptr(), opening.as_ptr());
                let verify = library().gft_merkle_verify;
                // SAFETY: the root and the opening have their lengths.
                call(|error| unsafe {
                    verify(plan, root.cast(), opening.cast(), leaf_count, position, error)
                })
            }
        }
    )*};
}

makes_trees!(Merkle, Commit);
