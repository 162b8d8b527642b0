use crate::{assert_refused, start};
use gftune::operations::Sumcheck;
use gftune::{ErrorKind, Result};

#[test]
fn misuse_is_refused() -> Result<()> {
    let (context, stream) = start();
    let plan = Sumcheck::builder().expr("a*b").build(&context)?;
    assert_refused(plan.prover::<u64>(&stream), "the type of an element");
    let mut prover = plan.prover::<u128>(&stream)?;
    let (mut a, mut b) = (stream.zeros::<u128>(4)?, stream.zeros::<u128>(4)?);
    assert_refused(prover.begin(vec![&mut a], &[]), "one table for each variable");
    assert_refused(prover.begin(vec![&mut a, &mut b.view_mut(..2)], &[]), "64 bytes, not 32");
    assert_refused(prover.begin_keeping(&[&a, &b], &[]), "keep_tables");
    assert_refused(prover.begin_bits(&[&a, &b], &[0; 64], &[]), "row_bits");
    assert_refused(prover.begin_short(&[&a, &b], 4, &[]), "zero_tails");
    let mut run = prover.begin(vec![&mut a, &mut b], &[])?;
    assert_eq!(run.bind(1).unwrap_err().kind(), ErrorKind::State);
    assert_refused(run.add(0, 1, &stream.zeros::<u128>(2)?), "64 bytes, not 32");
    Ok(())
}

#[test]
fn a_run_is_abandoned_polled_copied_and_added_to() -> Result<()> {
    let (context, stream) = start();
    let mut prover = Sumcheck::builder().expr("a*b").build(&context)?.prover::<u128>(&stream)?;
    let (mut a, mut b) = (stream.zeros::<u128>(1 << 12)?, stream.zeros::<u128>(1 << 12)?);
    drop(prover.begin(vec![&mut a, &mut b], &[])?);

    (a, b) = (stream.upload(&[1, 2, 3, 4])?, stream.upload(&[5, 6, 7, 8])?);
    let mut folded = stream.zeros::<u128>(2)?;
    let mut run = prover.begin(vec![&mut a, &mut b], &[])?;
    run.wait()?;
    assert!(run.is_ready()?);
    run.round()?;
    run.bind(1)?;
    run.copy_tables(&mut [Some(&mut folded), None])?;
    run.add(1, 2, &folded)?;
    run.round()?;
    run.bind(0)?;
    assert_eq!((folded.to_vec()?, run.finish()?), (vec![3, 4], vec![3, 7 ^ 6]));
    Ok(())
}

#[test]
fn a_run_starts_from_packed_bits() -> Result<()> {
    let (context, stream) = start();
    let plan = Sumcheck::builder().expr("a*b").bind("low").row_bits(64).build(&context)?;
    let (mut prover, rows) = (plan.prover::<u128>(&stream)?, stream.upload(&[1u64, 6])?);
    let weights = std::array::from_fn(|bit| 1 << (bit + 8));
    let mut run = prover.begin_bits(&[&rows, &rows], &weights, &[])?;
    run.round()?;
    run.bind(1)?;
    assert_eq!(run.finish()?, [0x600; 2]);
    Ok(())
}

#[test]
fn a_table_may_end_early() -> Result<()> {
    let (context, stream) = start();
    let plan = Sumcheck::builder().expr("a*b").zero_tails(true).build(&context)?;
    let (mut prover, table) = (plan.prover::<u128>(&stream)?, stream.upload(&[3u128, 5])?);
    let short = table.view(..1);
    assert_refused(prover.begin_short(&[&table, &short], 1, &[]), "more than the count");
    let mut run = prover.begin_short(&[&table, &short], 2, &[])?;
    run.round()?;
    run.bind(1)?;
    assert_eq!(run.finish()?, [5, 0]);
    Ok(())
}
