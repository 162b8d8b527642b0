use crate::sys;
use std::ffi::{CStr, c_char};
use std::fmt;

/// What the crate's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. Its text names the cause and, where there is one, the cure.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The library is missing, or is older than this crate.
    Library,
    /// An argument, an option or the input data is invalid.
    Argument,
    /// Calls came out of order.
    State,
    /// The request is valid, but this device or compiler cannot do it.
    Unsupported,
    /// Host or device memory ran out.
    Memory,
    /// There is no driver or no such device, or the device faulted.
    Device,
    /// NVRTC or the C compiler is missing, or failed.
    Compiler,
    /// The tuning database is unreadable, unwritable, foreign or damaged.
    Database,
    /// A file could not be read or written.
    Io,
    /// A kernel gave wrong bytes, or an opening or a proof does not hold.
    Verification,
    /// A fault in gftune itself, or a kind that only a later library knows.
    Internal,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A refusal of an argument, such as [`Memory::check`](crate::Memory::check) returns.
    pub fn argument(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Argument, message: message.into() }
    }

    pub(crate) fn from_status(status: sys::gft_status, message: String) -> Self {
        let kind = match status {
            sys::GFT_ERROR_ARGUMENT => ErrorKind::Argument,
            sys::GFT_ERROR_STATE => ErrorKind::State,
            sys::GFT_ERROR_UNSUPPORTED => ErrorKind::Unsupported,
            sys::GFT_ERROR_MEMORY => ErrorKind::Memory,
            sys::GFT_ERROR_DEVICE => ErrorKind::Device,
            sys::GFT_ERROR_COMPILER => ErrorKind::Compiler,
            sys::GFT_ERROR_DATABASE => ErrorKind::Database,
            sys::GFT_ERROR_IO => ErrorKind::Io,
            sys::GFT_ERROR_VERIFICATION => ErrorKind::Verification,
            _ => ErrorKind::Internal,
        };
        Self { kind, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<sys::LoadError> for Error {
    fn from(error: sys::LoadError) -> Self {
        Self { kind: ErrorKind::Library, message: error.to_string() }
    }
}

/// Calls a function of the library, giving it the place for its error.
pub(crate) fn call(function: impl FnOnce(*mut sys::gft_error) -> sys::gft_status) -> Result<()> {
    let mut error = sys::gft_error::default();
    match function(&mut error) {
        sys::GFT_OK => Ok(()),
        // SAFETY: the library ends its message with a NUL.
        status => Err(Error::from_status(status, unsafe { text(error.message.as_ptr()) })),
    }
}

/// Copies text, which must end with a NUL.
pub(crate) unsafe fn text(start: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}

pub(crate) fn expect_bytes(name: &str, bytes: usize, expected: usize) -> Result<()> {
    if bytes != expected {
        return Err(Error::argument(format!("{name} must have {expected} bytes, not {bytes}")));
    }
    Ok(())
}

/// How many units make up an array, which must have no bytes left over.
pub(crate) fn count_units(name: &str, bytes: usize, unit: usize) -> Result<u64> {
    if bytes.checked_rem(unit) != Some(0) {
        return Err(Error::argument(format!(
            "{name} has {bytes} bytes, which is not a whole number of units of {unit} bytes"
        )));
    }
    Ok((bytes / unit) as u64)
}
