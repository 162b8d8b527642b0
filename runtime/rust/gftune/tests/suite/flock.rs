use crate::{assert_refused, start, vectors};
use gftune::flock::Statement;
use gftune::{ErrorKind, Result};
use std::process::Command;

#[test]
fn bad_statements_and_proofs_are_refused() -> Result<()> {
    assert_refused(Statement::builder(22).matrices(&[0, 2, 9], &[0, 1]).build(), "must rise");
    assert_refused(Statement::builder(22).circuit("md5").build(), "md5");
    let (starts, terms): (Vec<u64>, Vec<u32>) =
        ((0..=512).collect(), (0..256).chain(0..256).collect());
    let statement = Statement::builder(22).matrices(&starts, &terms).pin(0).build()?;
    assert_eq!((statement.instances(), statement.input_bytes()), (1 << 14, 0));
    assert_eq!(statement.verify(&[]).unwrap_err().kind(), ErrorKind::Verification);
    Ok(())
}

#[test]
#[ignore = "needs the published vectors"]
fn proves_flocks_own_witness_with_flocks_bytes() -> Result<()> {
    let (_, stream) = start();
    let packed = vectors("flock", "flock_blake3_m22.witness.xz");
    let witness =
        stream.upload(&Command::new("xz").arg("-dc").arg(packed).output().unwrap().stdout)?;
    let statement = Statement::builder(22).circuit("blake3").build()?;
    let mut prover = statement.prover(&stream)?;
    assert_refused(prover.prove(&witness.view(16..)), "must have 524288 bytes");
    assert_refused(prover.prove_inputs(&witness.view(..113)), "whole number");
    let proof = prover.prove(&witness)?;
    assert!(proof == std::fs::read(vectors("flock", "flock_blake3_m22.proof")).unwrap());
    statement.verify(&proof)
}
