//! The crate's tests, on the device that `$GFTUNE_TEST_DEVICE` names, or else on `host`.

mod ciphers;
mod flock;
mod launches;
mod memory;
mod sumcheck;

use gftune::{Context, ErrorKind, Result, Stream};
use std::path::PathBuf;
use std::sync::LazyLock;

fn open() -> Context {
    let device = std::env::var("GFTUNE_TEST_DEVICE").unwrap_or("host".into());
    Context::builder().device(&device).database(":memory:").open().unwrap()
}

/// The tests share a context, so that each plan is compiled once.
fn start() -> (Context, Stream) {
    static CONTEXT: LazyLock<Context> = LazyLock::new(open);
    (CONTEXT.clone(), CONTEXT.stream().unwrap())
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().expect("it is refused");
    assert_eq!(error.kind(), ErrorKind::Argument, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

fn vectors(project: &str, name: &str) -> PathBuf {
    let folder = std::env::var("GFTUNE_VECTORS").expect("GFTUNE_VECTORS names a folder");
    [&folder, "..", project, "vectors", name].iter().collect()
}
