//! Opening the trees that [`Merkle`] and [`Commit`] make.

use crate::context::library;
use crate::error::{call, count_units, expect_bytes};
use crate::operations::{Commit, Merkle};
use crate::{Error, Memory, MemoryMut, Plain, Plan, Result, Stream, sys};
use std::ffi::c_void;

/// A node of a tree. A tree is its leaves' digests, then each level upward, and the root last.
pub type Digest = [u8; sys::GFT_DIGEST_BYTES];

type Gather = unsafe extern "C" fn(
    *const sys::gft_plan,
    *mut c_void,
    *const c_void,
    *const c_void,
    u64,
    *const u64,
    u64,
    *const sys::gft_launch,
    *mut sys::gft_error,
) -> sys::gft_status;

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
        expect_bytes("the openings", out.bytes(), bytes)?;
        self.gather(library().gft_merkle_open, stream, out, positions)
    }

    /// The length of a multiproof, or zero unless the positions are sorted, distinct and in range.
    pub fn multiproof_bytes(&self, positions: &[u64]) -> usize {
        let (plan, start, count) = (self.plan.as_raw(), positions.as_ptr(), positions.len() as u64);
        // SAFETY: there are that many positions.
        unsafe { (library().gft_merkle_multiproof_bytes)(plan, self.leaf_count, start, count) as _ }
    }

    /// Queues the gathering of flock's multiproof: the leaves, then each digest that they need.
    pub fn multiproof(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        positions: &[u64],
    ) -> Result<()> {
        let bytes = self.multiproof_bytes(positions);
        if bytes > 0 || positions.is_empty() {
            expect_bytes("the multiproof", out.bytes(), bytes)?;
        } // Otherwise the library says what is wrong with the positions.
        self.gather(library().gft_merkle_multiproof, stream, out, positions)
    }

    fn gather(
        &self,
        function: Gather,
        stream: &Stream,
        out: &dyn Memory,
        positions: &[u64],
    ) -> Result<()> {
        self.plan.check(stream)?;
        [out, self.nodes, self.leaves].iter().try_for_each(|each| each.check(stream))?;
        let launch = sys::gft_launch { stream: stream.handle(), ..Default::default() };
        let (plan, nodes, leaves) =
            (self.plan.as_raw(), self.nodes.address(), self.leaves.address());
        let (out, start, count) = (out.address(), positions.as_ptr(), positions.len() as u64);
        // SAFETY: every length has been checked, and the library checks the positions.
        call(|error| unsafe {
            function(plan, out, nodes, leaves, self.leaf_count, start, count, &launch, error)
        })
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
