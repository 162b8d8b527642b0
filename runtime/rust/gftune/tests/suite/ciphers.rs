use crate::{assert_refused, start};
use gftune::aead::Message;
use gftune::operations::{Gcm, GcmSiv};
use gftune::{ErrorKind, Memory, MemoryMut, Result};

const KEY: [u8; 16] = [0; 16];

/// Test case 2 of GCM's specification: a block of zeros, under a key and an IV of zeros.
const SEALED: [[u8; 16]; 2] = [
    0x0388dace60b6a392f328c2b971b2fe78_u128.to_be_bytes(),
    0xab6e47d42cec13bdf53a67b21257bddf_u128.to_be_bytes(),
];

fn message<'a>(
    out: &'a mut dyn MemoryMut,
    iv: &'a dyn Memory,
    data: &'a dyn Memory,
) -> Message<'a> {
    Message { out, iv, aad: None, data }
}

#[test]
fn a_batch_seals_as_single_messages_do() -> Result<()> {
    let (context, stream) = start();
    let (gcm, siv) = (Gcm::builder().build(&context)?, GcmSiv::builder().build(&context)?);
    let (iv, data) = (stream.zeros::<u8>(12)?, stream.zeros::<u8>(16)?);
    let (mut single, mut batched) = (stream.zeros::<[u8; 16]>(2)?, stream.zeros::<[u8; 16]>(2)?);
    gcm.run(&stream, &mut single, &KEY, &[0u8; 12], None, &data)?;
    gcm.run_batch(&stream, &KEY, &mut [message(&mut batched, &iv, &data)])?.remove(0)?;
    assert_eq!([single.to_vec()?, batched.to_vec()?], [SEALED; 2]);

    siv.run(&stream, &mut single, &KEY, &[0u8; 12], Some(&iv), &data)?;
    let with_aad = Message { aad: Some(&iv), ..message(&mut batched, &iv, &data) };
    siv.run_batch(&stream, &KEY, &mut [with_aad])?.remove(0)?;
    assert_eq!(single.to_vec()?, batched.to_vec()?);

    assert!(gcm.run_batch(&stream, &KEY, &mut [])?.is_empty());
    assert_refused(gcm.run_batch(&stream, &KEY[1..], &mut []), "key");
    let too_long = gcm.run_batch(&stream, &KEY, &mut [message(&mut batched, &iv, &iv)]);
    assert_refused(too_long, "message 0: out must have 28 bytes, not 32");
    let foreign = context.stream()?.zeros::<u8>(12)?;
    let with_foreign = Message { aad: Some(&foreign), ..message(&mut batched, &iv, &data) };
    assert_refused(gcm.run_batch(&stream, &KEY, &mut [with_foreign]), "another stream");
    Ok(())
}

#[test]
fn each_opened_message_gets_its_own_verdict() -> Result<()> {
    let (context, stream) = start();
    let gcm = Gcm::builder().decrypt(true).build(&context)?;
    let (iv, sealed) = (stream.zeros::<u8>(12)?, stream.upload(&SEALED)?);
    let (forged, mut outs) = (stream.upload(&[1u128; 2])?, stream.upload(&[7u128; 2])?);
    let ((mut first, mut second), mut nothing) = (outs.split_at_mut(1), stream.zeros::<u8>(0)?);
    let mut messages = [
        message(&mut first, &iv, &sealed),
        message(&mut second, &iv, &forged),
        message(&mut nothing, &iv, &iv), // shorter than a tag
    ];
    let verdicts = gcm.run_batch(&stream, &KEY, &mut messages)?;
    let kinds: Vec<_> = verdicts.into_iter().map(|each| Some(each.err()?.kind())).collect();
    assert_eq!(kinds, [None, Some(ErrorKind::Verification), Some(ErrorKind::Argument)]);
    assert_eq!(outs.to_vec()?, [0; 2]);
    Ok(())
}
