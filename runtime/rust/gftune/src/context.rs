use crate::error::{call, text};
use crate::options::Options;
use crate::sys::{self, gft_context_options};
use crate::{Result, Stream};
use std::ffi::c_void;
use std::mem::offset_of;
use std::path::Path;
use std::ptr;
use std::sync::Arc;

/// One device and one tuning database. Clones share them, and whatever is made from a context
/// keeps it open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context(Arc<Opened>);

#[derive(Debug, PartialEq, Eq)]
struct Opened(*mut sys::gft_context);

// SAFETY: any number of threads may share a context.
unsafe impl Send for Opened {}
// SAFETY: likewise.
unsafe impl Sync for Opened {}

impl Drop for Opened {
    fn drop(&mut self) {
        // SAFETY: everything that was made from the context has held a clone of it.
        unsafe { (library().gft_context_close)(self.0) }
    }
}

/// For whatever has a context, since opening one has loaded the library.
pub(crate) fn library() -> &'static sys::Library {
    sys::Library::get().expect("a context is open")
}

impl Context {
    /// Opens `cuda:0` with the usual database. It fails where the library, the driver or a GPU is
    /// missing, which is the time to fall back to the CPU.
    pub fn open() -> Result<Self> {
        Self::builder().open()
    }

    /// Starts to describe another context.
    pub fn builder() -> ContextBuilder {
        ContextBuilder(Options::new::<gft_context_options>())
    }

    /// The device's model, such as "NVIDIA H200".
    pub fn device_name(&self) -> String {
        // SAFETY: the context is open, and owns the text.
        unsafe { text((library().gft_context_device_name)(self.as_raw())) }
    }

    /// Makes a stream, whose work is not ordered with any other's.
    pub fn stream(&self) -> Result<Stream> {
        Stream::new(self)
    }

    /// Waits for every stream, and reports a fault in their work.
    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the context is open.
        call(|error| unsafe { (library().gft_synchronize_all)(self.as_raw(), error) })
    }

    /// The handle, for the functions of [`sys`].
    pub fn as_raw(&self) -> *mut sys::gft_context {
        self.0.0
    }
}

/// The options of a [`Context`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ContextBuilder(Options<'static>);

impl ContextBuilder {
    /// `cuda:N` or `host`. The default is `cuda:0`.
    pub fn device(mut self, name: &str) -> Self {
        self.0.text(offset_of!(gft_context_options, device), name);
        self
    }

    /// A path, or `:memory:`. The default is `$GFTUNE_DB`, or else in the XDG data directory.
    pub fn database(mut self, path: impl AsRef<Path>) -> Self {
        self.0.text(offset_of!(gft_context_options, database), path.as_ref());
        self
    }

    /// An NVRTC library or its folder. The default is `$GFTUNE_NVRTC`, or else a search.
    pub fn nvrtc(mut self, path: impl AsRef<Path>) -> Self {
        self.0.text(offset_of!(gft_context_options, nvrtc), path.as_ref());
        self
    }

    /// A CUDA context to use instead of the device's primary one, which cudarc and cudart share.
    ///
    /// # Safety
    /// It must be a `CUcontext` on the device, and outlive this context and all that is made from it.
    pub unsafe fn cuda_context(mut self, handle: *mut c_void) -> Self {
        self.0.number(offset_of!(gft_context_options, cuda_context), handle as u64);
        self
    }

    /// Loads the library, and opens the device and the database.
    pub fn open(&self) -> Result<Context> {
        let (library, options) = (sys::Library::get()?, self.0.raw()?);
        let mut raw = ptr::null_mut();
        // SAFETY: the options outlive the call.
        call(|error| unsafe { (library.gft_context_open)(&mut raw, options, error) })?;
        Ok(Context(Arc::new(Opened(raw))))
    }
}
