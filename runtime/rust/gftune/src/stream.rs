use crate::buffer::Scratch;
use crate::context::library;
use crate::error::{call, expect_bytes};
use crate::{Buffer, Context, Memory, MemoryMut, Plain, Result};
use std::ffi::c_void;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, ptr};

/// Another library's stream, for [`Stream::adopt`].
///
/// # Safety
/// The handle must be a `CUstream` that lives as long as the value, and that means the same stream
/// on every thread. Null is the default stream. No CUDA graph may be captured from it.
pub unsafe trait ForeignStream: Send + Sync + 'static {
    /// The `CUstream`.
    fn handle(&self) -> *mut c_void;
}

struct OwnStream {
    context: Context,
    handle: usize,
}

// SAFETY: the stream is freed only when this is dropped.
unsafe impl ForeignStream for OwnStream {
    fn handle(&self) -> *mut c_void {
        self.handle as *mut _
    }
}

impl Drop for OwnStream {
    fn drop(&mut self) {
        // SAFETY: the stream is this context's, and any work on it still runs.
        unsafe { (library().gft_stream_free)(self.context.as_raw(), self.handle()) }
    }
}

/// A queue of work for the device, with the scratch memory that its launches need. Clones are the
/// same stream.
#[derive(Clone)]
pub struct Stream(Arc<Queue>);

struct Queue {
    scratch: Mutex<Scratch>,
    owner: Box<dyn ForeignStream>,
    context: Context,
}

impl PartialEq for Stream {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Stream").field(&self.handle()).finish()
    }
}

impl Stream {
    pub(crate) fn new(context: &Context) -> Result<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: the context is open.
        call(|error| unsafe {
            (library().gft_stream_create)(context.as_raw(), &mut handle, error)
        })?;
        let owner = OwnStream { context: context.clone(), handle: handle as usize };
        // SAFETY: the stream was made in this context.
        Ok(unsafe { Self::adopt(context, owner) })
    }

    /// Queues work on another library's stream, which it keeps alive.
    ///
    /// # Safety
    /// The stream must belong to the CUDA context that `context` uses.
    pub unsafe fn adopt(context: &Context, stream: impl ForeignStream) -> Self {
        let (owner, context) = (Box::new(stream), context.clone());
        Self(Arc::new(Queue { scratch: Mutex::default(), owner, context }))
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    /// The `CUstream`.
    pub fn handle(&self) -> *mut c_void {
        self.0.owner.handle()
    }

    /// A launch holds this while it queues its kernels, so that no other's come between them.
    pub(crate) fn scratch(&self) -> MutexGuard<'_, Scratch> {
        self.0.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the stream's work, and reports a fault in it.
    pub fn synchronize(&self) -> Result<()> {
        let context = self.context().as_raw();
        // SAFETY: the context and the stream are alive.
        call(|error| unsafe { (library().gft_synchronize)(context, self.handle(), error) })
    }

    /// Makes a buffer of `count` zeros.
    pub fn zeros<T: Plain>(&self, count: usize) -> Result<Buffer<T>> {
        let mut buffer = Buffer::new(self, count)?;
        self.fill(&mut buffer, 0)?;
        Ok(buffer)
    }

    /// Makes a buffer with a copy of `values`.
    pub fn upload<T: Plain>(&self, values: &[T]) -> Result<Buffer<T>> {
        let mut buffer = Buffer::new(self, values.len())?;
        self.upload_to(&mut buffer, values)?;
        Ok(buffer)
    }

    /// Copies from the host after the stream's work, and waits. The lengths must be equal.
    pub fn upload_to(&self, to: &mut dyn MemoryMut, from: &[impl Plain]) -> Result<()> {
        let bytes = self.check_end("the destination", to, size_of_val(from))?;
        let (context, from) = (self.context().as_raw(), from.as_ptr().cast());
        // SAFETY: both ends have that many bytes, and the copy is complete on return.
        call(|error| unsafe {
            (library().gft_upload)(context, to.address(), from, bytes, self.handle(), error)
        })
    }

    /// Copies to the host after the stream's work, and waits. The lengths must be equal.
    pub fn download(&self, to: &mut [impl Plain], from: &dyn Memory) -> Result<()> {
        let bytes = self.check_end("the source", from, size_of_val(to))?;
        let (context, to) = (self.context().as_raw(), to.as_mut_ptr().cast());
        // SAFETY: both ends have that many bytes, and the copy is complete on return.
        call(|error| unsafe {
            (library().gft_download)(context, to, from.address(), bytes, self.handle(), error)
        })
    }

    /// Queues a copy within the device. The lengths must be equal.
    pub fn copy(&self, to: &mut dyn MemoryMut, from: &dyn Memory) -> Result<()> {
        from.check(self)?;
        let bytes = self.check_end("the destination", to, from.bytes())?;
        let (context, stream) = (self.context().as_raw(), self.handle());
        // SAFETY: both ends have that many bytes, and may be used on this stream.
        call(|error| unsafe {
            (library().gft_copy)(context, to.address(), from.address(), bytes, stream, error)
        })
    }

    /// Queues the setting of every byte to `value`.
    pub fn fill(&self, memory: &mut dyn MemoryMut, value: u8) -> Result<()> {
        memory.check(self)?;
        let (context, address, bytes) = (self.context().as_raw(), memory.address(), memory.bytes());
        // SAFETY: the memory may be written on this stream.
        call(|error| unsafe {
            (library().gft_fill)(context, address, value.into(), bytes as u64, self.handle(), error)
        })
    }

    fn check_end(&self, name: &str, memory: &dyn Memory, bytes: usize) -> Result<u64> {
        memory.check(self)?;
        expect_bytes(name, memory.bytes(), bytes)?;
        Ok(bytes as u64)
    }
}
