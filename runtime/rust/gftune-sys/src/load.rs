//! Finding the libraries. They stay loaded until the program ends.

use crate::{FlockLibrary, Library};
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fmt};

const RTLD_NOW: c_int = 2;

#[link(name = "dl")]
unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    safe fn dlerror() -> *const c_char;
}

/// A library is missing, or is older than these bindings.
#[derive(Clone, Debug)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}

pub(crate) struct Loaded {
    handle: *mut c_void,
    path: PathBuf,
}

impl Loaded {
    fn open(name: &str) -> Result<Self, LoadError> {
        let path = PathBuf::from(env::var_os("GFTUNE_LIBRARY_DIR").unwrap_or_default()).join(name);
        let text = CString::new(path.as_os_str().as_bytes()).expect("the environment has no NUL");
        // SAFETY: the path ends with a NUL.
        let handle = unsafe { dlopen(text.as_ptr(), RTLD_NOW) };
        if handle.is_null() {
            // SAFETY: dlopen has just failed on this thread, so there is a message.
            let cause = unsafe { CStr::from_ptr(dlerror()) }.to_string_lossy();
            return Err(LoadError(format!(
                "{cause}: install gftune, or set GFTUNE_LIBRARY_DIR to the folder that has {name}"
            )));
        }
        Ok(Self { handle, path })
    }

    pub(crate) fn symbol(&self, name: &str) -> Result<*mut c_void, LoadError> {
        let text = CString::new(name).expect("an identifier has no NUL");
        // SAFETY: the library is open, and the name ends with a NUL.
        let address = unsafe { dlsym(self.handle, text.as_ptr()) };
        if address.is_null() {
            let path = self.path.display();
            return Err(LoadError(format!("{path} lacks {name}: install a later gftune")));
        }
        Ok(address)
    }
}

impl Library {
    /// Loads libgftune from the folder `$GFTUNE_LIBRARY_DIR`, or else from where the system looks.
    #[cfg(not(feature = "link"))]
    pub fn get() -> Result<&'static Self, LoadError> {
        static LIBRARY: OnceLock<Result<Library, LoadError>> = OnceLock::new();
        let load = || Self::bind(&Loaded::open("libgftune.so.0")?);
        LIBRARY.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// The library that the program is linked to.
    #[cfg(feature = "link")]
    pub fn get() -> Result<&'static Self, LoadError> {
        Ok(&Self::LINKED)
    }
}

impl FlockLibrary {
    /// Loads libgftune-flock from the folder `$GFTUNE_LIBRARY_DIR`, or else from where the system
    /// looks. It shares the libgftune of [`Library::get`].
    pub fn get() -> Result<&'static Self, LoadError> {
        static LIBRARY: OnceLock<Result<FlockLibrary, LoadError>> = OnceLock::new();
        Library::get()?;
        let load = || Self::bind(&Loaded::open("libgftune-flock.so.0")?);
        LIBRARY.get_or_init(load).as_ref().map_err(Clone::clone)
    }
}
