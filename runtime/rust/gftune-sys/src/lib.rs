//! Raw bindings to libgftune and libgftune-flock. Their C headers give each function's contract,
//! and the crate `gftune` is the safe interface.
//!
//! The functions are the members of [`Library`] and [`FlockLibrary`]. Each library is loaded on
//! first use, so a program builds and starts without it. The feature `link` links libgftune instead.
//!
//! ```
//! let library = gftune_sys::Library::get()?;
//! // SAFETY: the function takes nothing, and returns static text.
//! let version = unsafe { std::ffi::CStr::from_ptr((library.gft_version)()) };
//! println!("{version:?}");
//! # Ok::<(), gftune_sys::LoadError>(())
//! ```

#[macro_use]
mod declare;
#[allow(missing_docs, non_camel_case_types)]
#[rustfmt::skip]
mod bindings;
#[cfg(test)]
mod header_test;
mod load;

pub use bindings::*;
pub use load::LoadError;
