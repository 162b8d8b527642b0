use crate::{assert_refused, start};
use gftune::merkle::Digest;
use gftune::operations::{Dot, Erasure, Fold, Map, Merkle, Mul, Ntt, Reconstruct};
use gftune::{Context, ErrorKind, Operand, Result};

#[test]
fn bad_options_name_their_cause() {
    let (context, _) = start();
    assert_refused(Mul::builder().field("gf\0").build(&context), "has a NUL");
    assert_refused(Fold::builder().bind("sideways").build(&context), "sideways");
    assert_refused(Map::builder().build(&context), "expr");
    let error: Box<dyn std::error::Error + Send + Sync> =
        Context::builder().device("abacus").open().unwrap_err().into();
    assert!(error.to_string().contains("abacus"));
}

#[test]
fn every_length_is_checked() -> Result<()> {
    let (context, stream) = start();
    let mul = Mul::builder().build(&context)?;
    let (mut out, a) = (stream.zeros::<u128>(4)?, stream.upload(&[1u128; 4])?);
    assert_refused(mul.run(&stream, &mut out, &a, &a.view(1..)), "equal length");
    assert_refused(mul.run(&stream, &mut out.view_mut(1..), &a, &a), "64 bytes, not 48");
    assert_refused(mul.run(&stream, &mut out.view_mut(..0), &a, &a), "64 bytes, not 0");
    let bytes = a.view(..).cast::<u8>();
    assert_refused(mul.run(&stream, &mut out, &bytes.view(1..), &a), "whole number");
    assert_refused(
        mul.run_in_place(&stream, &mut out.view_mut(..1), &bytes.view(1..17)),
        "aligned",
    );
    assert_eq!(out.to_vec()?, [0; 4]);
    mul.run(&stream, &mut out.view_mut(..0), &a.view(..0), &a.view(..0))
}

#[test]
fn a_fold_is_measured_and_done_in_place() -> Result<()> {
    let (context, stream) = start();
    let fold = Fold::builder().build(&context)?;
    let (mut table, challenges) = (stream.upload(&[1u128, 2, 3, 4])?, [1u128]);
    let operands = [Operand::ABSENT, Operand::input(&table), Operand::host(&challenges)];
    assert_eq!(fold.measure(&operands)?, [32, 64, 16]);
    fold.run_in_place(&stream, &mut table, &challenges)?;
    assert_eq!(table.view(..2).to_vec()?, [3, 4]);
    Ok(())
}

#[test]
fn a_map_takes_its_variables_and_scalars() -> Result<()> {
    let (context, stream) = start();
    let map = Map::builder().field("gf8").expr("k*y+x").scalars("k").build(&context)?;
    assert_eq!(map.variables(), ["x", "y"]);
    let (mut out, both) = (stream.zeros::<u8>(2)?, stream.upload(&[1u8, 2, 4, 8])?);
    let (x, y) = (both.view(..2), both.view(2..));
    map.run_with_scalars(&stream, &mut out, &[2u8], &[&x, &y])?;
    assert_eq!(out.to_vec()?, [9, 18]);
    assert_refused(map.run(&stream, &mut out, &[&x, &y]), "scalars");
    assert_refused(map.run_with_scalars(&stream, &mut out, &[2u8], &[&x]), "operands");
    assert_eq!(map.field_mul(map.field_inverse(7u8)?, 7)?, 1);
    assert_refused(map.field_add(1u16, 1), "the type of an element");
    Ok(())
}

#[test]
fn a_prime_fields_transform_is_done_in_place() -> Result<()> {
    let (context, stream) = start();
    let ntt = Ntt::builder().field("prime:17").size(4).coset(2).build(&context)?;
    let mut data = stream.upload(&[0u32, 1, 0, 0])?;
    ntt.run_in_place(&stream, &mut data)?;
    assert_eq!(data.to_vec()?, [2, 9, 15, 8]);
    Ok(())
}

#[test]
fn lost_shards_are_rebuilt() -> Result<()> {
    let (context, stream) = start();
    let erasure = Erasure::builder().code("rs").shards("2+1").build(&context)?;
    let reconstruct = Reconstruct::builder().code("rs").shards("2+1").build(&context)?;
    let mut shards = stream.upload(&[5u64, 6, 0])?;
    let (data, mut parity) = shards.split_at_mut(2);
    erasure.run(&stream, &mut parity, &data)?;
    stream.fill(&mut shards.view_mut(..1), 0xff)?;
    assert_refused(reconstruct.run(&stream, &mut shards, &[3]), "3");
    reconstruct.run(&stream, &mut shards, &[0])?;
    assert_eq!(shards.to_vec()?, [5, 6, 5 ^ 6]);
    Ok(())
}

#[test]
fn threads_share_a_plan_and_a_streams_scratch() -> Result<()> {
    let (context, stream) = start();
    let dot = Dot::builder().build(&context)?;
    let sum = |value: u128| {
        let count = 1000 * value as usize + 1;
        let (a, ones) = (stream.upload(&vec![value; count])?, stream.upload(&vec![1u128; count])?);
        let mut out = stream.zeros::<u128>(1)?;
        dot.run(&stream, &mut out, &a, &ones)?;
        out.to_vec()
    };
    std::thread::scope(|scope| {
        let threads = [1, 2, 3, 4].map(|value| (value, scope.spawn(move || sum(value))));
        for (value, thread) in threads {
            assert_eq!(thread.join().unwrap()?, [value]);
        }
        Ok(())
    })
}

#[test]
fn openings_lead_to_the_root() -> Result<()> {
    let (context, stream) = start();
    let merkle = Merkle::builder().suite("b64-sha256").leaf_bytes(16).build(&context)?;
    let (leaves, mut nodes) = (stream.upload(&[1u128, 2, 3, 4])?, stream.zeros::<Digest>(7)?);
    merkle.run(&stream, &mut nodes, &leaves)?;
    let (tree, digests) = (merkle.tree(&nodes, &leaves)?, nodes.to_vec()?);
    let mut out = stream.zeros::<u8>(tree.opening_bytes()?)?;
    tree.open(&stream, &mut out, &[2])?;
    let opening = out.to_vec()?;
    merkle.verify(&digests[6], &opening, 4, 2)?;
    let wrong = merkle.verify(&digests[6], &opening, 4, 3);
    assert_eq!(wrong.unwrap_err().kind(), ErrorKind::Verification);
    tree.multiproof(&stream, &mut out, &[2])?;
    assert_eq!(out.to_vec()?, opening);

    assert_refused(merkle.verify(&digests[6], &opening[1..], 4, 2), "80 bytes, not 79");
    assert_refused(merkle.tree(&nodes.view(1..), &leaves), "the tree must have 224 bytes");
    assert_refused(merkle.tree(&nodes, &leaves.view(1..)), "power of two");
    assert_refused(tree.open(&stream, &mut out, &[0, 1]), "160 bytes, not 80");
    assert_refused(tree.multiproof(&stream, &mut out, &[0, 2]), "96 bytes, not 80");
    assert_refused(tree.multiproof(&stream, &mut out, &[2, 0]), "sort them");
    assert_refused(tree.open_capped(&stream, &mut out, 1, &[2]), "112 bytes, not 80");
    assert_refused(tree.open_capped(&stream, &mut out, 3, &[2]), "a cap of 2^3");
    Ok(())
}
