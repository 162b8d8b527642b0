//! Multiplies two pairs of elements of GF(2^128). Usage: multiply [DEVICE]

use gftune::{Context, operations::Mul};

fn main() -> gftune::Result<()> {
    let device = std::env::args().nth(1).unwrap_or("cuda:0".into());
    let context = Context::builder().device(&device).open()?;
    let stream = context.stream()?;
    let mul = Mul::builder().field("gf128").build(&context)?;

    let a = stream.upload(&[2u128, 1 << 127])?;
    let b = stream.upload(&[3u128, 2])?;
    let mut products = stream.zeros::<u128>(2)?;
    mul.run(&stream, &mut products, &a, &b)?;
    println!("{:x?}", products.to_vec()?);
    Ok(())
}
