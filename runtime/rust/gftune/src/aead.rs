//! Sealing or opening many messages in one launch of a [`Gcm`] or [`GcmSiv`] plan.

use crate::context::library;
use crate::error::{call, expect_bytes};
use crate::operations::{Gcm, GcmSiv};
use crate::{Error, Memory, MemoryMut, Plain, Plan, Result, Stream, sys};
use std::ptr;

/// What sealing adds to a message's length.
pub const TAG_BYTES: usize = sys::GFT_TAG_BYTES;

/// One message of a batch. All its parts are in device memory.
pub struct Message<'a> {
    /// The ciphertext and its tag; or, when decrypting, the message.
    pub out: &'a mut dyn MemoryMut,
    /// The nonce, new for each message under a key: 12 bytes, or for GCM any number.
    pub iv: &'a dyn Memory,
    /// The additional authenticated data.
    pub aad: Option<&'a dyn Memory>,
    /// The message; or, when decrypting, the ciphertext and its tag.
    pub data: &'a dyn Memory,
}

impl Message<'_> {
    /// Checks the message's memory, and describes it to the kernel.
    fn describe(&self, stream: &Stream, decrypts: bool) -> Result<sys::gft_aead_message> {
        let parts = [&*self.out as &dyn Memory, self.iv, self.data];
        parts.into_iter().chain(self.aad).try_for_each(|each| each.check(stream))?;
        let bytes = self.data.bytes();
        let out_bytes = if decrypts { bytes.saturating_sub(TAG_BYTES) } else { bytes + TAG_BYTES };
        expect_bytes("out", self.out.bytes(), out_bytes)?;
        Ok(sys::gft_aead_message {
            out: self.out.address(),
            iv: self.iv.address(),
            iv_bytes: self.iv.bytes() as u64,
            aad: self.aad.map_or(ptr::null(), |aad| aad.address()),
            aad_bytes: self.aad.map_or(0, Memory::bytes) as u64,
            data: self.data.address(),
            bytes: bytes as u64,
        })
    }
}

fn verdict(status: sys::gft_status) -> Result<()> {
    let message = match status {
        sys::GFT_OK => return Ok(()),
        sys::GFT_ERROR_VERIFICATION => "the tag is wrong: check the key, the iv and the aad",
        _ => "the standard forbids the length of this message's iv, aad or data",
    };
    Err(Error::from_status(status, message.into()))
}

fn run_batch(
    plan: &Plan,
    stream: &Stream,
    key: &[u8],
    messages: &mut [Message],
) -> Result<Vec<Result<()>>> {
    plan.check(stream)?;
    let decrypts = plan.option(offset!(decrypt)) != 0;
    let describe = |(index, message): (usize, &Message)| {
        let named = |error| Error::argument(format!("message {index}: {error}"));
        message.describe(stream, decrypts).map_err(named)
    };
    let list = messages.iter().enumerate().map(describe).collect::<Result<Vec<_>>>()?;
    let mut statuses = vec![sys::GFT_OK; list.len()];
    let (list_bytes, status_bytes) = (size_of_val(&*list) as u64, size_of_val(&*statuses) as u64);

    // The stream's scratch holds the list, and then the statuses.
    let mut scratch = stream.scratch();
    let launch = &scratch.lend(stream, list_bytes + status_bytes)?;
    let (device_list, count) = (launch.scratch, list.len() as u64);
    let device_statuses = device_list.wrapping_byte_add(list_bytes as usize);
    let (context, handle) = (stream.context().as_raw(), stream.handle());
    // SAFETY: both ends have that many bytes, and the copy is complete on return.
    call(|error| unsafe {
        (library().gft_upload)(context, device_list, list.as_ptr() as _, list_bytes, handle, error)
    })?;
    let (key, key_bytes, batch) = (key.as_ptr().cast(), key.len() as u64, library().gft_aead_batch);
    let (plan, to, from) = (plan.as_raw(), device_statuses.cast(), device_list.cast());
    // SAFETY: every message has been checked, and its output is borrowed mutably.
    call(|error| unsafe { batch(plan, to, key, key_bytes, from, count, launch, error) })?;
    let to = statuses.as_mut_ptr().cast();
    // SAFETY: as for the upload.
    call(|error| unsafe {
        (library().gft_download)(context, to, device_statuses, status_bytes, handle, error)
    })?;
    Ok(statuses.into_iter().map(verdict).collect())
}

macro_rules! takes_batches {
    ($($plan:ty),*) => {$(
        impl $plan {
            /// Seals or opens messages under one key, waits, and gives a verdict on each. Read it
            /// before you use that message's `out`, which after a wrong tag holds zeros.
            pub fn run_batch(
                &self,
                stream: &Stream,
                key: &[impl Plain],
                messages: &mut [Message],
            ) -> Result<Vec<Result<()>>> {
                run_batch(self, stream, crate::as_bytes(key), messages)
            }
        }
    )*};
}

takes_batches!(Gcm, GcmSiv);
