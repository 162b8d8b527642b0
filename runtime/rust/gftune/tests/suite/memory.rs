use crate::{assert_refused, open, start};
use gftune::operations::Mul;
use gftune::{Buffer, Context, Error, ErrorKind, ForeignStream, Memory, MemoryMut, Result, Stream};
use std::ffi::c_void;

#[test]
fn views_reach_only_their_own_values() -> Result<()> {
    let (_, stream) = start();
    let mut buffer = stream.upload(&[1u16, 2, 3, 4, 5, 6])?;
    let (low, mut high) = buffer.split_at_mut(3);
    stream.copy(&mut high.view_mut(1..), &low.view(..=1))?;
    stream.fill(&mut buffer.view_mut(..1).cast::<u8>().view_mut(1..), 0xAB)?;
    assert_eq!(buffer.to_vec()?, [0xAB01, 2, 3, 4, 1, 2]);
    assert_eq!(buffer.view(2..4).cast::<u32>().to_vec()?, [0x4_0003]);
    assert!(stream.zeros::<u8>(0)?.to_vec()?.is_empty());
    Ok(())
}

#[test]
#[should_panic(expected = "1..5 is not within 4 values")]
fn a_view_past_the_end_panics() {
    start().1.zeros::<u128>(4).unwrap().view(1..5);
}

#[test]
fn copies_of_unequal_lengths_and_huge_buffers_are_refused() -> Result<()> {
    let (_, stream) = start();
    let (mut short, long) = (stream.zeros::<u8>(3)?, stream.zeros::<u8>(4)?);
    assert_refused(stream.copy(&mut short, &long), "must have 4 bytes, not 3");
    assert_refused(stream.upload_to(&mut short, &[0u32]), "must have 4 bytes, not 3");
    assert_refused(stream.download(&mut [0u8; 3], &long), "must have 3 bytes, not 4");
    assert_eq!(stream.zeros::<u128>(usize::MAX / 2).unwrap_err().kind(), ErrorKind::Memory);
    Ok(())
}

#[test]
fn a_buffer_serves_another_stream_once_moved_or_shared() -> Result<()> {
    let (context, first) = start();
    let (mul, second) = (Mul::builder().build(&context)?, context.stream()?);
    let (mut out, a) = (first.zeros::<u128>(1)?, first.upload(&[3u128])?);
    assert_refused(second.fill(&mut out, 0), "another stream");
    out.move_to(&second)?;
    assert_refused(mul.run(&second, &mut out, &a, &a), "another stream");
    let a = a.share()?;
    mul.run(&second, &mut out, &a, &a)?;
    assert_eq!((out.to_vec()?, a.into_buffer()?.to_vec()?), (vec![5], vec![3]));
    Ok(())
}

#[test]
fn contexts_do_not_mix() -> Result<()> {
    let ((context, stream), other) = (start(), open().stream()?);
    let mul = Mul::builder().build(&context)?;
    let (mut ours, mut theirs) = (stream.zeros::<u128>(1)?, other.zeros::<u128>(1)?);
    let shared = other.zeros::<u128>(1)?.share()?;
    assert_refused(mul.run_in_place(&stream, &mut ours, &shared), "buffer belongs to another con");
    assert_refused(mul.run_in_place(&other, &mut theirs, &shared), "plan belongs to another con");
    assert_refused(ours.move_to(&other), "another context");
    Ok(())
}

/// These two stand for another library's types.
struct TheirStream(Stream);
struct TheirMemory(Buffer<u128>, Stream);

// SAFETY: it owns the stream.
unsafe impl ForeignStream for TheirStream {
    fn handle(&self) -> *mut c_void {
        self.0.handle()
    }
}

// SAFETY: it owns the memory, and only ever uses it on one stream.
unsafe impl Memory for TheirMemory {
    fn address(&self) -> *mut c_void {
        self.0.address()
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn check(&self, stream: &Stream) -> Result<()> {
        (stream.handle() == self.1.handle()).then_some(()).ok_or(Error::argument("not ours"))
    }
}

// SAFETY: likewise.
unsafe impl MemoryMut for TheirMemory {}

#[test]
fn takes_another_librarys_memory_and_stream() -> Result<()> {
    let (context, theirs) = start();
    let mut memory = TheirMemory(theirs.upload(&[3, 5])?, theirs.clone());
    // SAFETY: the stream is this context's.
    let stream = unsafe { Stream::adopt(&context, TheirStream(theirs)) };
    let factors = stream.upload(&[2u128, 2])?;
    Mul::builder().build(&context)?.run_in_place(&stream, &mut memory, &factors)?;
    assert_eq!(memory.0.to_vec()?, [6, 10]);
    Ok(())
}

#[test]
fn things_may_be_dropped_in_any_order() -> Result<()> {
    let context: Context = open();
    let (stream, mul) = (context.stream()?, Mul::builder().build(&context)?);
    let (mut a, b) = (stream.upload(&[3u128; 999])?, stream.upload(&[3u128; 999])?);
    mul.run_in_place(&stream, &mut a, &b)?;
    drop((context, stream, mul, b));
    assert_eq!(a.to_vec()?, [5; 999]);
    Ok(())
}
