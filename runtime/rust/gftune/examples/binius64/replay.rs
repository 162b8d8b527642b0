//! Replays rows of answers from binius64 itself through each phase.

use super::*;
use gftune::sys::gft_shifted_term;
use gftune::{Plain, as_bytes};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

fn stream() -> Result<Stream> {
    static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
        let device = std::env::var("GFTUNE_TEST_DEVICE").unwrap_or("host".into());
        Context::builder().device(&device).database(":memory:").open().unwrap()
    });
    CONTEXT.stream()
}

/// Gives `check` the columns of each row of a file, as numbers (or zero) and as text.
fn replay(name: &str, check: impl Fn(&Stream, &[usize], &[&str]) -> Result<()>) -> Result<()> {
    let folder = std::env::var("GFTUNE_VECTORS").expect("GFTUNE_VECTORS names a folder");
    let path = format!("{folder}/../binius64/vectors/binius64_{name}.txt");
    let text = std::fs::read_to_string(&path).expect(&path);
    let rows: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let columns: Vec<_> = row.split(' ').collect();
        let numbers: Vec<_> = columns.iter().map(|each| each.parse().unwrap_or(0)).collect();
        check(&stream()?, &numbers, &columns)?;
    }
    Ok(())
}

fn hex(values: &[impl Plain]) -> String {
    as_bytes(values).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn sha256(values: &[impl Plain]) -> String {
    let mut command = Command::new("sha256sum");
    let mut hasher = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    hasher.stdin.take().unwrap().write_all(as_bytes(values)).unwrap();
    String::from_utf8_lossy(&hasher.wait_with_output().unwrap().stdout[..64]).into()
}

#[test]
#[ignore = "needs the published vectors"]
fn and_reduction() -> Result<()> {
    replay("and_reduction", |stream, numbers, columns| {
        let (rows, mut channel) = (numbers[0], Channel::new(numbers[1] as u64));
        let (a, b) = (channel.words(rows), channel.words(rows));
        let c = a.iter().zip(&b).map(|(a, b)| a & b).collect();
        let [a, b, c] = [a, b, c].map(|mut column| {
            column.resize(rows.next_power_of_two(), 0);
            stream.upload(&column).unwrap()
        });
        AndReduction::new(stream, a.len().ilog2() as usize)?.prove([&a, &b, &c], &mut channel)?;
        assert_eq!(hex(&channel.sent), [columns[2], columns[7]].concat());
        Ok(())
    })
}

#[test]
#[ignore = "needs the published vectors"]
fn shift_sums() -> Result<()> {
    replay("shift_sums", |stream, numbers, columns| {
        let [words, variables, slots, seed, ..] = *numbers else { panic!("a short row") };
        let mut channel = Channel::new(seed as u64);
        let witness = stream.upload(&channel.words(words))?;
        let mut rows = vec![Vec::new(); 3 << variables];
        for row in 0..rows.len() {
            let count = channel.word() as usize % 4;
            let term = |x: u64| gft_shifted_term {
                word: x as u32 % words as u32,
                slot: (x >> 32) as u32 % slots as u32,
            };
            rows[((row % 3) << variables) + row / 3] =
                channel.words(count).into_iter().map(term).collect();
        }
        let mut sums = ShiftSums::new(stream, &Circuit::new(words, slots as u8, &rows))?;
        let g = sums.sum(&witness, &channel.elements(variables), &mut channel)?;
        assert_eq!([sha256(&g), sha256(&sums.m.to_vec()?)], [columns[5], columns[7]]);
        Ok(())
    })
}

#[test]
#[ignore = "needs the published vectors"]
fn ring_switch() -> Result<()> {
    replay("ring_switch", |stream, numbers, columns| {
        let (variables, mut channel) = (numbers[0], Channel::new(numbers[1] as u64));
        let table = stream.upload(&channel.elements(1 << variables))?;
        let mut switch = RingSwitch::new(stream, variables)?;
        let claim = switch.prove(&table, &channel.elements(variables), &mut channel)?;
        let indicator = sha256(&switch.indicator.to_vec()?);
        assert_eq!([hex(&channel.sent), hex(&[claim]), indicator], columns[2..5]);
        Ok(())
    })
}

#[test]
#[ignore = "needs the published vectors"]
fn basefold() -> Result<()> {
    replay("basefold", |stream, numbers, columns| {
        let [log_dim, log_lanes, log_inv_rate, _, queries, seed, ..] = *numbers else {
            panic!("a short row")
        };
        let arities = columns[3].split(',').flat_map(str::parse).collect();
        let parameters = Parameters { log_dim, log_lanes, log_inv_rate, arities, queries };
        let (mut basefold, mut channel) =
            (BaseFold::new(stream, &parameters)?, Channel::new(seed as u64));
        let table = stream.upload(&channel.elements(1 << (log_dim + log_lanes)))?;
        basefold.commit(&table, &mut channel)?;
        basefold.open(&table, &channel.elements(log_dim + log_lanes), &mut channel)?;
        assert!(hex(&channel.sent).starts_with(columns[7]));
        assert_eq!(sha256(&channel.sent), columns[9]);
        Ok(())
    })
}

#[test]
fn the_phases_run_in_order_on_the_seeded_circuit() -> Result<()> {
    let (circuit, witness) = Circuit::like_keccak(595, &mut Channel::new(1));
    assert_eq!(circuit.terms.len(), 20_808);
    let mut prover = Prover::new(&stream()?, &circuit, &witness)?;
    let (mut first, mut second) = (Channel::new(2), Channel::new(2));
    prover.prove(&mut first)?;
    prover.prove(&mut second)?;
    assert!(prover.columns_are_satisfied()? && first.sent == second.sent);
    Ok(())
}
