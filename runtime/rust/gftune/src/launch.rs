//! Launching any plan from a list of operands, whose lengths the library checks.

use crate::context::library;
use crate::error::call;
use crate::sys::gft_operand;
use crate::{Error, Memory, MemoryMut, Plain, Plan, Result, Stream};
use std::ffi::c_void;
use std::ptr;

/// One argument of [`Plan::measure`] or [`Plan::launch`].
pub struct Operand<'a> {
    raw: gft_operand,
    on_device: Option<&'a dyn Memory>,
}

impl<'a> Operand<'a> {
    /// One that is left out, or whose length is to be measured.
    pub const ABSENT: Self = Self::number(0);

    /// A number.
    pub const fn number(number: u64) -> Self {
        Self { raw: gft_operand { memory: ptr::null_mut(), bytes: 0, number }, on_device: None }
    }

    fn array(memory: *mut c_void, bytes: usize) -> Self {
        Self { raw: gft_operand { memory, bytes: bytes as u64, number: 0 }, on_device: None }
    }

    /// Device memory that is read.
    pub fn input(memory: &'a dyn Memory) -> Self {
        Self { on_device: Some(memory), ..Self::array(memory.address(), memory.bytes()) }
    }

    /// Device memory that is written.
    pub fn output(memory: &'a mut dyn MemoryMut) -> Self {
        Self::input(memory)
    }

    /// Host memory that is read.
    pub fn host(values: &'a [impl Plain]) -> Self {
        Self::array(values.as_ptr().cast_mut().cast(), size_of_val(values))
    }

    /// Host memory that is written.
    pub fn host_output(values: &'a mut [impl Plain]) -> Self {
        Self::array(values.as_mut_ptr().cast(), size_of_val(values))
    }
}

impl Plan {
    /// The length in bytes of each operand, such as an output that is given as [`Operand::ABSENT`].
    /// They are in the order that `gftune describe` lists.
    pub fn measure(&self, operands: &[Operand]) -> Result<Vec<usize>> {
        let (measured, _) = self.measure_raw(operands)?;
        Ok(measured.iter().map(|each| each.bytes as usize).collect())
    }

    /// The operands with their lengths, and the bytes of scratch.
    fn measure_raw(&self, operands: &[Operand]) -> Result<(Vec<gft_operand>, u64)> {
        let mut raw: Vec<_> = operands.iter().map(|each| each.raw).collect();
        let (start, count, mut scratch) = (raw.as_mut_ptr(), raw.len(), 0);
        // SAFETY: it reads none of the operands' memory.
        call(|error| unsafe {
            (library().gft_plan_measure)(self.as_raw(), start, count, &mut scratch, error)
        })?;
        Ok((raw, scratch))
    }

    /// Queues a launch, after checking every length. An operation's `run` is the safe way.
    ///
    /// # Safety
    /// Each operand must be in the memory that the plan declares for it, the device's or the host's,
    /// and be an output if it is written. A kernel of your own must stay within its buffers.
    pub unsafe fn launch(&self, stream: &Stream, operands: &[Operand]) -> Result<()> {
        self.check(stream)?;
        operands
            .iter()
            .filter_map(|each| each.on_device)
            .try_for_each(|each| each.check(stream))?;
        let (mut raw, scratch_bytes) = self.measure_raw(operands)?;
        for (measured, given) in raw.iter_mut().zip(operands) {
            *measured = given.raw;
        }
        let mut scratch = stream.scratch();
        let launch = scratch.lend(stream, scratch_bytes)?;
        // SAFETY: the memory may be used on this stream, and the library checks its lengths.
        call(|error| unsafe {
            (library().gft_plan_launch)(self.as_raw(), raw.as_ptr(), raw.len(), &launch, error)
        })
    }

    /// As `launch`, with the absent output `out` at the start of the writable operand `over`.
    pub(crate) unsafe fn launch_in_place<const N: usize>(
        &self,
        stream: &Stream,
        mut operands: [Operand; N],
        out: usize,
        over: usize,
    ) -> Result<()> {
        let (bytes, room) = (self.measure(&operands)?[out], operands[over].raw);
        if bytes as u64 > room.bytes {
            return Err(Error::argument(
                "the result is longer than the input: give it its own memory",
            ));
        }
        operands[out] = Operand::array(room.memory, bytes);
        // SAFETY: the output lies within writable memory, and the rest is the caller's promise.
        unsafe { self.launch(stream, &operands) }
    }
}
