//! The prover of a [`Sumcheck`] plan.
//!
//! ```
//! # use gftune::{Context, operations::Sumcheck};
//! # let context = Context::builder().device("host").database(":memory:").open()?;
//! # let stream = context.stream()?;
//! let mut prover = Sumcheck::builder().expr("a*b").build(&context)?.prover::<u128>(&stream)?;
//! let mut tables = stream.upload(&[1u128, 2, 3, 4, 5, 6, 7, 8])?;
//! let (mut a, mut b) = tables.split_at_mut(4);
//! let mut run = prover.begin(vec![&mut a, &mut b], &[])?;
//! for challenge in [1, 0] {
//!     let coefficients = run.round()?;
//!     assert_eq!(coefficients.len(), 3);
//!     run.bind(challenge)?;
//! }
//! assert_eq!(run.finish()?, [3, 7]);
//! # Ok::<(), gftune::Error>(())
//! ```
//!
//! A run borrows its tables until it ends:
//!
//! ```compile_fail,E0505
//! # fn misuse(mut prover: gftune::sumcheck::Prover<u128>, mut table: gftune::Buffer<u128>) {
//! let run = prover.begin(vec![&mut table], &[]);
//! drop(table);
//! # }
//! ```

use crate::buffer::Scratch;
use crate::context::library;
use crate::error::{call, count_units, expect_bytes};
use crate::memory::zeroed;
use crate::operations::Sumcheck;
use crate::{Error, Memory, MemoryMut, Plain, Result, Stream, sys};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

impl Sumcheck {
    /// Makes a prover whose elements are of the type `E`. That is slow, so keep it for the next run.
    pub fn prover<E: Plain>(&self, stream: &Stream) -> Result<Prover<E>> {
        self.check(stream)?;
        self.expect_element::<E>()?;
        let mut raw = ptr::null_mut();
        // SAFETY: the prover keeps the plan alive.
        call(|error| unsafe { (library().gft_sumcheck_create)(&mut raw, self.as_raw(), error) })?;
        let (plan, stream) = (self.clone(), stream.clone());
        Ok(Prover { raw, plan, stream, scratch: Scratch::default(), element: PhantomData })
    }
}

/// Does one run of the protocol at a time, on its stream.
#[derive(Debug)]
pub struct Prover<E> {
    raw: *mut sys::gft_sumcheck,
    plan: Sumcheck,
    stream: Stream,
    scratch: Scratch,
    element: PhantomData<E>,
}

// SAFETY: any thread may use a prover, one at a time.
unsafe impl<E> Send for Prover<E> {}

impl<E> Drop for Prover<E> {
    fn drop(&mut self) {
        if self.stream.synchronize().is_ok() {
            // SAFETY: nothing uses the prover any more.
            unsafe { (library().gft_sumcheck_free)(self.raw) }
        }
    }
}

/// The library takes null for a point that is not there.
fn point_parts<E>(point: &[E]) -> (*const c_void, u64) {
    (if point.is_empty() { ptr::null() } else { point.as_ptr().cast() }, point.len() as u64)
}

impl<E: Plain> Prover<E> {
    /// Gives the values of the plan's `scalars`, for every run that begins from now on.
    pub fn set_scalars(&mut self, values: &[E]) -> Result<()> {
        let (start, count) = (values.as_ptr().cast(), values.len() as u64);
        // SAFETY: there are that many elements.
        call(|error| unsafe { (library().gft_sumcheck_set_scalars)(self.raw, start, count, error) })
    }

    /// Starts a run that may overwrite any table that the plan has not `kept`. There is one for each
    /// of the plan's [`variables`](crate::Plan::variables).
    ///
    /// `point` is empty unless the plan is `eq_weighted`.
    pub fn begin<'a>(
        &'a mut self,
        tables: Vec<&'a mut dyn MemoryMut>,
        point: &[E],
    ) -> Result<Run<'a, E>> {
        let tables: Vec<_> = tables.iter().map(|table| &**table as &dyn Memory).collect();
        self.start(&tables, None, point)
    }

    /// Starts a run of a plan that has `keep_tables`.
    pub fn begin_keeping<'a>(
        &'a mut self,
        tables: &[&'a dyn Memory],
        point: &[E],
    ) -> Result<Run<'a, E>> {
        if self.plan.option(offset!(keep_tables)) == 0 {
            return Err(Error::argument(
                "this plan overwrites its tables: build it with keep_tables, or call begin",
            ));
        }
        self.start(tables, None, point)
    }

    /// Starts a run of a plan that has `row_bits`. Each table is rows of 64 bits, which are left as
    /// they are, and a row's element is the sum of the weights of its set bits.
    pub fn begin_bits<'a>(
        &'a mut self,
        rows: &[&'a dyn Memory],
        weights: &[E; 64],
        point: &[E],
    ) -> Result<Run<'a, E>> {
        self.start(rows, Some(weights), point)
    }

    /// Starts a run of a plan that has `zero_tails`. Each table stands for `count` elements, and may
    /// end early if the rest are zeros. The tables are left as they are.
    pub fn begin_short<'a>(
        &'a mut self,
        tables: &[&'a dyn Memory],
        count: u64,
        point: &[E],
    ) -> Result<Run<'a, E>> {
        let lengths =
            tables.iter().map(|table| count_units("a table", table.bytes(), size_of::<E>()));
        let lengths = lengths.collect::<Result<Vec<_>>>()?;
        let (addresses, launch) = self.prepare(tables, count)?;
        let (start, tables) = (addresses.as_ptr().cast(), addresses.len() as u64);
        let (begin, (point, variables)) = (library().gft_sumcheck_begin_short, point_parts(point));
        // SAFETY: each table has its length, and the run borrows them and the scratch.
        call(|error| unsafe {
            begin(
                self.raw,
                start,
                lengths.as_ptr(),
                tables,
                count,
                point,
                variables,
                &launch,
                error,
            )
        })?;
        Ok(Run { prover: self, rounds_left: count.ilog2() })
    }

    /// The tables' addresses, and a launch with scratch for `count` elements in each.
    fn prepare(
        &mut self,
        tables: &[&dyn Memory],
        count: u64,
    ) -> Result<(Vec<*mut c_void>, sys::gft_launch)> {
        tables.iter().try_for_each(|table| table.check(&self.stream))?;
        // SAFETY: the plan is alive.
        let bytes = unsafe { (library().gft_plan_scratch_bytes)(self.plan.as_raw(), count) };
        let addresses = tables.iter().map(|table| table.address()).collect();
        Ok((addresses, self.scratch.lend(&self.stream, bytes)?))
    }

    fn start(
        &mut self,
        tables: &[&dyn Memory],
        weights: Option<&[E; 64]>,
        point: &[E],
    ) -> Result<Run<'_, E>> {
        let bytes = tables.first().map_or(0, |table| table.bytes());
        for table in tables {
            expect_bytes("each table, like the first,", table.bytes(), bytes)?;
        }
        let unit = if weights.is_some() { size_of::<u64>() } else { size_of::<E>() };
        let count = count_units("each table", bytes, unit)?;
        let (addresses, ref launch) = self.prepare(tables, count)?;
        let (raw, start, tables) = (self.raw, addresses.as_ptr(), addresses.len() as u64);
        let (point, variables) = point_parts(point);
        let (begin, begin_bits) = (library().gft_sumcheck_begin, library().gft_sumcheck_begin_bits);
        // SAFETY: each table has `count` units, and the run borrows them and the scratch.
        call(|error| unsafe {
            let Some(weights) = weights else {
                return begin(raw, start, tables, count, point, variables, launch, error);
            };
            let (rows, weights) = (start.cast(), weights.as_ptr().cast());
            begin_bits(raw, rows, tables, count, weights, point, variables, launch, error)
        })?;
        Ok(Run { prover: self, rounds_left: count.ilog2() })
    }
}

/// A run of the protocol: [`round`](Self::round) and [`bind`](Self::bind) for each variable, then
/// [`finish`](Self::finish). Dropping it abandons the run.
#[derive(Debug)]
pub struct Run<'a, E> {
    prover: &'a mut Prover<E>,
    rounds_left: u32,
}

impl<E> Drop for Run<'_, E> {
    fn drop(&mut self) {
        // SAFETY: the prover is alive. A fault shows again at the stream's next wait.
        unsafe { (library().gft_sumcheck_abandon)(self.prover.raw, ptr::null_mut()) };
    }
}

impl<E: Plain> Run<'_, E> {
    /// How many variables have yet to be bound.
    pub fn rounds_left(&self) -> u32 {
        self.rounds_left
    }

    /// Whether `round` or `finish` would return without waiting.
    pub fn is_ready(&mut self) -> Result<bool> {
        let mut ready = 0;
        // SAFETY: the prover is alive.
        call(|error| unsafe {
            (library().gft_sumcheck_ready)(self.prover.raw, &mut ready, error)
        })?;
        Ok(ready != 0)
    }

    /// Sleeps until that is so. Those two spin instead, which answers sooner but takes a core.
    pub fn wait(&mut self) -> Result<()> {
        // SAFETY: the prover is alive.
        call(|error| unsafe { (library().gft_sumcheck_wait)(self.prover.raw, error) })
    }

    /// The coefficients of the round's polynomial, the constant first.
    pub fn round(&mut self) -> Result<Vec<E>> {
        let raw = self.prover.raw;
        // SAFETY: the prover is alive.
        let mut out = zeroed(unsafe { (library().gft_sumcheck_degree)(raw) } as usize + 1);
        // SAFETY: there is room for each coefficient.
        call(|error| unsafe { (library().gft_sumcheck_round)(raw, out.as_mut_ptr() as _, error) })?;
        Ok(out)
    }

    /// Binds the round's variable, and queues the next pass if one is due.
    pub fn bind(&mut self, challenge: E) -> Result<()> {
        let challenge = (&raw const challenge).cast();
        // SAFETY: it is one element.
        call(|error| unsafe { (library().gft_sumcheck_bind)(self.prover.raw, challenge, error) })?;
        self.rounds_left -= 1;
        Ok(())
    }

    /// Each table's value at the challenges.
    pub fn finish(self) -> Result<Vec<E>> {
        let raw = self.prover.raw;
        // SAFETY: the prover is alive.
        let mut out = zeroed(unsafe { (library().gft_sumcheck_table_count)(raw) } as usize);
        // SAFETY: there is room for each table's value.
        call(|error| unsafe {
            (library().gft_sumcheck_finish)(raw, out.as_mut_ptr() as _, error)
        })?;
        Ok(out)
    }

    /// The address of memory that is as long as a table now is.
    fn as_table(&self, name: &str, memory: &dyn Memory) -> Result<*mut c_void> {
        memory.check(&self.prover.stream)?;
        expect_bytes(name, memory.bytes(), size_of::<E>() << self.rounds_left)?;
        Ok(memory.address())
    }

    /// Queues a copy of each table that has a place in `outs`, as the challenges have folded it.
    pub fn copy_tables(&mut self, outs: &mut [Option<&mut dyn MemoryMut>]) -> Result<()> {
        let address = |out: &Option<&mut dyn MemoryMut>| {
            out.as_deref().map_or(Ok(ptr::null_mut()), |out| self.as_table("a table's copy", out))
        };
        let outs = outs.iter().map(address).collect::<Result<Vec<_>>>()?;
        let (raw, count) = (self.prover.raw, outs.len() as u64);
        // SAFETY: each place is as long as a table, and may be written on this stream.
        call(|error| unsafe {
            (library().gft_sumcheck_copy_tables)(raw, outs.as_ptr(), count, error)
        })
    }

    /// Adds `scalar` times `addend` to one table, and starts the round again.
    pub fn add(&mut self, table: usize, scalar: E, addend: &dyn Memory) -> Result<()> {
        let addend = self.as_table("the addend", addend)?;
        let (raw, scalar) = (self.prover.raw, (&raw const scalar).cast());
        // SAFETY: the addend is as long as a table. The library refuses to change a kept one.
        call(|error| unsafe {
            (library().gft_sumcheck_add)(raw, table as u64, scalar, addend, error)
        })
    }
}
