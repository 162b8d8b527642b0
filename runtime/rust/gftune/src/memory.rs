//! What a launch takes as an array in device memory, and views of parts of buffers.

use crate::{Error, Result, Stream, sys};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// A type that is only its bytes, as `u128` is for an element of `gf128`.
///
/// # Safety
/// It must have no padding, and any bytes must be a valid value.
pub unsafe trait Plain: Copy + Send + Sync + 'static {}

macro_rules! plain {
    ($($kind:ty),*) => {$(
        // SAFETY: it is made of integers, without padding.
        unsafe impl Plain for $kind {}
    )*};
}

plain!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
plain!(sys::gft_axis, sys::gft_gate, sys::gft_shift_pair, sys::gft_shifted_term);

// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The bytes of some values, as they lie in memory.
pub fn as_bytes<T: Plain>(values: &[T]) -> &[u8] {
    // SAFETY: plain values have no padding.
    unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

pub(crate) fn zeroed<T: Plain>(count: usize) -> Vec<T> {
    // SAFETY: any bytes are a plain value.
    vec![unsafe { std::mem::zeroed() }; count]
}

/// Device memory that a launch may read. Implement it to use another library's memory.
///
/// # Safety
/// On any stream that [`check`](Self::check) accepts, `address` must be that of `bytes` initialised
/// bytes on the stream's device, and neither may change while the value is borrowed. Queued work
/// outlasts the borrow, so whatever writes or frees the memory must be ordered with that work, as
/// it is if it uses the same stream.
pub unsafe trait Memory {
    /// Where it starts.
    fn address(&self) -> *mut c_void;

    /// Its length.
    fn bytes(&self) -> usize;

    /// Refuses a stream on which the memory may not be used.
    fn check(&self, stream: &Stream) -> Result<()>;
}

/// Device memory that a launch may write.
///
/// # Safety
/// While it is borrowed mutably, nothing else may give access to its bytes. Whatever reads them
/// must be ordered with the queued work too.
pub unsafe trait MemoryMut: Memory {}

/// Some bytes of a buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    pub address: usize,
    pub bytes: usize,
    pub stream: &'a Stream,
    /// Whether every stream of that one's context may read it.
    pub shared: bool,
}

impl Span<'_> {
    fn slice<T>(self, range: impl RangeBounds<usize>) -> Self {
        let length = self.bytes / size_of::<T>();
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => length,
        };
        assert!(start <= end && end <= length, "{start}..{end} is not within {length} values");
        let (offset, bytes) = (start * size_of::<T>(), (end - start) * size_of::<T>());
        Self { address: self.address + offset, bytes, ..self }
    }

    fn cast<T>(self) -> Self {
        let (bytes, size) = (self.bytes, size_of::<T>());
        assert!(bytes % size == 0, "{bytes} bytes are not a whole number of values of {size}");
        self
    }

    pub fn check(self, stream: &Stream) -> Result<()> {
        if self.stream.context() != stream.context() {
            return Err(Error::argument(
                "a buffer belongs to another context: upload it to this one",
            ));
        }
        if !self.shared && self.stream != stream {
            return Err(Error::argument(
                "a buffer belongs to another stream: call its move_to, or share it to be read",
            ));
        }
        Ok(())
    }
}

/// Implements [`Memory`] and the methods that only read, for a type with a method `span`.
macro_rules! readable {
    ($kind:ty) => {
        // SAFETY: a span lies in an allocation that waits before it is freed. It is used on one
        // stream, or else is only read.
        unsafe impl<T: Plain> Memory for $kind {
            fn address(&self) -> *mut std::ffi::c_void {
                self.span().address as *mut _
            }

            fn bytes(&self) -> usize {
                self.span().bytes
            }

            fn check(&self, stream: &Stream) -> Result<()> {
                self.span().check(stream)
            }
        }

        impl<T: Plain> $kind {
            /// How many values it has.
            pub fn len(&self) -> usize {
                self.span().bytes / size_of::<T>()
            }

            /// Whether it has none.
            pub fn is_empty(&self) -> bool {
                self.span().bytes == 0
            }

            /// Some of its values. It panics if the range is out of bounds, as a slice's index does.
            pub fn view(&self, range: impl std::ops::RangeBounds<usize>) -> View<'_, T> {
                View::new(self.span(), range)
            }

            /// Copies it to the host, after the work on its stream.
            pub fn to_vec(&self) -> Result<Vec<T>> {
                let mut values = crate::memory::zeroed(self.len());
                self.span().stream.download(&mut values, self)?;
                Ok(values)
            }
        }
    };
}

/// Implements [`MemoryMut`] and the methods that write.
macro_rules! writable {
    ($kind:ty) => {
        // SAFETY: every other view of these bytes borrows from this value, or this one from it.
        unsafe impl<T: Plain> MemoryMut for $kind {}

        impl<T: Plain> $kind {
            /// Some of its values, to be written. It panics if the range is out of bounds.
            pub fn view_mut(&mut self, range: impl std::ops::RangeBounds<usize>) -> ViewMut<'_, T> {
                ViewMut::new(self.span(), range)
            }

            /// The values before `middle`, and the rest. It panics if that is out of bounds.
            pub fn split_at_mut(&mut self, middle: usize) -> (ViewMut<'_, T>, ViewMut<'_, T>) {
                (ViewMut::new(self.span(), ..middle), ViewMut::new(self.span(), middle..))
            }
        }
    };
}

pub(crate) use {readable, writable};

/// A part of a buffer, to be read.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T>(Span<'a>, PhantomData<&'a [T]>);

/// A part of a buffer, to be written.
#[derive(Debug)]
pub struct ViewMut<'a, T>(Span<'a>, PhantomData<&'a mut [T]>);

readable!(View<'_, T>);
readable!(ViewMut<'_, T>);
writable!(ViewMut<'_, T>);

impl<'a, T: Plain> View<'a, T> {
    pub(crate) fn new(span: Span<'a>, range: impl RangeBounds<usize>) -> Self {
        Self(span.slice::<T>(range), PhantomData)
    }

    fn span(&self) -> Span<'a> {
        self.0
    }

    /// The same bytes as another type. It panics if some would be left over.
    pub fn cast<U: Plain>(self) -> View<'a, U> {
        View(self.0.cast::<U>(), PhantomData)
    }
}

impl<'a, T: Plain> ViewMut<'a, T> {
    pub(crate) fn new(span: Span<'a>, range: impl RangeBounds<usize>) -> Self {
        Self(span.slice::<T>(range), PhantomData)
    }

    fn span(&self) -> Span<'_> {
        self.0
    }

    /// The same bytes as another type. It panics if some would be left over.
    pub fn cast<U: Plain>(self) -> ViewMut<'a, U> {
        ViewMut(self.0.cast::<U>(), PhantomData)
    }
}
