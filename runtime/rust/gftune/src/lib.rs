//! Tuned GPU kernels for finite fields. Open a [`Context`], make a plan, and run it on a [`Stream`].
//!
//! ```
//! use gftune::{Context, operations::Mul};
//!
//! // `Context::open()` takes the first GPU. The device `host` runs the same kernels on the CPU.
//! let context = Context::builder().device("host").database(":memory:").open()?;
//! let stream = context.stream()?;
//! let mul = Mul::builder().field("gf128").build(&context)?;
//!
//! let a = stream.upload(&[2u128, 1 << 127])?;
//! let b = stream.upload(&[3u128, 2])?;
//! let mut products = stream.zeros::<u128>(2)?;
//! mul.run(&stream, &mut products, &a, &b)?;
//! assert_eq!(products.to_vec()?, [6, 0x87]);
//! # Ok::<(), gftune::Error>(())
//! ```
//!
//! A launch only queues its work, and yet safe code can neither race with it nor free what it uses.
//! A [`Buffer`] belongs to one stream, which orders all the work on it, and dropping a buffer or a
//! plan waits for the device.

#[macro_use]
mod plan;
pub mod aead;
mod buffer;
mod context;
mod error;
pub mod flock;
mod launch;
mod memory;
pub mod merkle;
#[allow(clippy::too_many_arguments, clippy::should_implement_trait)] // the declarations decide
#[rustfmt::skip]
pub mod operations;
mod options;
mod stream;
pub mod sumcheck;

pub use buffer::{Buffer, Shared};
pub use context::{Context, ContextBuilder};
pub use error::{Error, ErrorKind, Result};
pub use gftune_sys as sys;
pub use launch::Operand;
pub use memory::{Memory, MemoryMut, Plain, View, ViewMut, as_bytes};
pub use plan::Plan;
pub use stream::{ForeignStream, Stream};
