//! Device memory that the crate owns.

use crate::context::library;
use crate::error::call;
use crate::memory::{Span, readable, writable};
use crate::{Context, Error, Memory, MemoryMut, Plain, Result, Stream, View, ViewMut};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;

/// Bytes that have not been initialised. Dropping them waits for every stream.
#[derive(Debug)]
pub(crate) struct Allocation {
    context: Context,
    address: usize,
    pub bytes: usize,
}

impl Allocation {
    pub fn new(context: &Context, bytes: usize) -> Result<Self> {
        let mut memory = ptr::null_mut();
        // SAFETY: the context is open.
        call(|error| unsafe {
            (library().gft_alloc)(context.as_raw(), &mut memory, bytes as u64, error)
        })?;
        Ok(Self { context: context.clone(), address: memory as usize, bytes })
    }

    pub fn address(&self) -> *mut c_void {
        self.address as *mut _
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        let context = self.context.as_raw();
        // SAFETY: no more work can be queued on the memory. It leaks if the device has faulted.
        unsafe { (library().gft_free_after_work)(context, self.address(), ptr::null_mut()) };
    }
}

/// An array in device memory, from [`Stream::zeros`] or [`Stream::upload`]. Only that stream may
/// use it. Making and dropping one are slow, and dropping waits for every stream, so keep buffers
/// for the next proof.
#[derive(Debug)]
pub struct Buffer<T> {
    allocation: Allocation,
    stream: Stream,
    values: PhantomData<T>,
}

readable!(Buffer<T>);
writable!(Buffer<T>);

impl<T: Plain> Buffer<T> {
    /// The caller fills it.
    pub(crate) fn new(stream: &Stream, count: usize) -> Result<Self> {
        const { assert!(size_of::<T>() > 0, "a buffer's values must have a size") };
        let allocation = Allocation::new(stream.context(), count.saturating_mul(size_of::<T>()))?;
        Ok(Self { allocation, stream: stream.clone(), values: PhantomData })
    }

    fn span(&self) -> Span<'_> {
        let Allocation { address, bytes, .. } = self.allocation;
        Span { address, bytes, stream: &self.stream, shared: false }
    }

    /// Waits for the buffer's stream, and gives the buffer to another of the same context.
    pub fn move_to(&mut self, stream: &Stream) -> Result<()> {
        if stream.context() != self.stream.context() {
            return Err(Error::argument(
                "a buffer cannot move to another context: upload it there",
            ));
        }
        self.stream.synchronize()?;
        self.stream = stream.clone();
        Ok(())
    }

    /// Waits for the buffer's stream. Every stream of the context may then read it, and none write.
    pub fn share(self) -> Result<Shared<T>> {
        self.stream.synchronize()?;
        Ok(Shared(self))
    }
}

/// A buffer that any stream of its context may read, from [`Buffer::share`].
#[derive(Debug)]
pub struct Shared<T>(Buffer<T>);

readable!(Shared<T>);

impl<T: Plain> Shared<T> {
    fn span(&self) -> Span<'_> {
        Span { shared: true, ..self.0.span() }
    }

    /// Waits for every stream, and gives the buffer back to its own.
    pub fn into_buffer(self) -> Result<Buffer<T>> {
        self.0.stream.context().synchronize()?;
        Ok(self.0)
    }
}

/// A launch's working memory, which grows as it is needed.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Option<Allocation>);

impl Scratch {
    /// Describes a launch on the stream, which is valid until the next call.
    pub fn lend(&mut self, stream: &Stream, bytes: u64) -> Result<crate::sys::gft_launch> {
        if bytes as usize > self.0.as_ref().map_or(0, |held| held.bytes) {
            self.0 = None;
            self.0 = Some(Allocation::new(stream.context(), bytes as usize)?);
        }
        let scratch = self.0.as_ref().map_or(ptr::null_mut(), Allocation::address);
        Ok(crate::sys::gft_launch { stream: stream.handle(), scratch, scratch_bytes: bytes })
    }
}
