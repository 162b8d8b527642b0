//! What builders share: one of the library's option structs, and the memory that it points to.

use crate::{Error, Plain, Result};
use std::ffi::{CString, OsStr};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

/// A struct that starts with its size, and whose members all take 8 bytes. They are set by offset.
/// It remembers its first error, so that a builder's caller checks once.
#[derive(Clone, Debug)]
pub(crate) struct Options<'a> {
    words: Vec<u64>,
    texts: Vec<Arc<CString>>,
    error: Option<Error>,
    borrowed: PhantomData<&'a [u8]>,
}

impl<'a> Options<'a> {
    pub fn new<Raw>() -> Self {
        let mut words = vec![0; size_of::<Raw>() / 8];
        words[0] = size_of::<Raw>() as u64;
        Self { words, texts: Vec::new(), error: None, borrowed: PhantomData }
    }

    pub fn number(&mut self, offset: usize, value: u64) {
        self.words[offset / 8] = value;
    }

    pub fn switch(&mut self, offset: usize, value: bool) {
        self.number(offset, value.into());
    }

    pub fn text(&mut self, offset: usize, value: impl AsRef<OsStr>) {
        let value = value.as_ref();
        match CString::new(value.as_bytes()) {
            Ok(text) => {
                let text = Arc::new(text);
                self.number(offset, text.as_ptr() as u64);
                self.texts.push(text);
            }
            Err(_) => self.fail(format!("{value:?} has a NUL in it: take that out")),
        }
    }

    /// Sets a pointer, and the length that follows it.
    pub fn bytes(&mut self, offset: usize, value: &'a [impl Plain]) {
        self.number(offset, value.as_ptr() as u64);
        self.number(offset + 8, size_of_val(value) as u64);
    }

    pub fn fail(&mut self, message: String) {
        self.error.get_or_insert(Error::argument(message));
    }

    /// The struct, which is valid for as long as this is.
    pub fn raw<Raw>(&self) -> Result<*const Raw> {
        self.error.clone().map_or(Ok(self.words.as_ptr().cast()), Err)
    }

    /// The numbers alone, for a plan to keep.
    pub fn numbers(&self) -> Vec<u64> {
        self.words.clone()
    }
}
