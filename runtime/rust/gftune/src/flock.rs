//! flock's R1CS proof, from libgftune-flock. Verifying needs no GPU.

use crate::error::{call, count_units, expect_bytes};
use crate::options::Options;
use crate::sys::{self, gft_flock_prove_options, gft_flock_statement_options};
use crate::{Error, Memory, Result, Stream};
use std::path::Path;
use std::ptr;
use std::sync::Arc;

macro_rules! member {
    ($name:ident) => {
        std::mem::offset_of!(gft_flock_statement_options, $name)
    };
}

fn library() -> &'static sys::FlockLibrary {
    sys::FlockLibrary::get().expect("a statement has been made")
}

/// The options of a [`Statement`]. Give one of `circuit`, `matrices` and `matrices_file`.
#[derive(Clone, Debug)]
#[must_use]
pub struct StatementBuilder<'a> {
    options: Options<'a>,
    log_bits: u64,
    matrices: Option<(&'a [u64], &'a [u32])>,
}

impl<'a> StatementBuilder<'a> {
    /// `blake3`, `sha256`, `keccak`, `keccak3` or `random:k:U:pinned`.
    pub fn circuit(mut self, name: &str) -> Self {
        self.options.text(member!(circuit), name);
        self
    }

    /// What a random circuit is drawn from.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.number(member!(seed), seed);
        self
    }

    /// The rows of A and then those of B. Row `i` sums the wires `terms[starts[i]..starts[i + 1]]`.
    pub fn matrices(mut self, starts: &'a [u64], terms: &'a [u32]) -> Self {
        if !starts.is_sorted() || starts.last() != Some(&(terms.len() as u64)) {
            self.options.fail(format!("starts must rise to the number of terms, {}", terms.len()));
        }
        self.matrices = Some((starts, terms));
        self
    }

    /// A `.r1cs` file with the matrices.
    pub fn matrices_file(mut self, path: impl AsRef<Path>) -> Self {
        self.options.text(member!(matrices_file), path.as_ref());
        self
    }

    /// With matrices: the wire that is 1 in every block.
    pub fn pin(mut self, wire: u64) -> Self {
        self.options.switch(member!(pinned), true);
        self.options.number(member!(pin), wire);
        self
    }

    /// `row`, the default, or `batch`.
    pub fn layout(mut self, name: &str) -> Self {
        self.options.text(member!(layout), name);
        self
    }

    /// `fast`, the default, `slim` or `secure`.
    pub fn profile(mut self, name: &str) -> Self {
        self.options.text(member!(profile), name);
        self
    }

    /// What the transcript starts with. The default is `flock-bench-v0`.
    pub fn domain(mut self, text: &str) -> Self {
        self.options.text(member!(domain), text);
        self
    }

    /// Loads the library, and makes the statement.
    pub fn build(&self) -> Result<Statement> {
        let library = sys::FlockLibrary::get()?;
        let network = self.matrices.map(|(starts, terms)| {
            let nodes = starts.len().saturating_sub(1) as u64;
            let (starts, terms) = (starts.as_ptr(), terms.as_ptr());
            sys::gft_network { inputs: nodes / 2, nodes, outputs: nodes, starts, terms }
        });
        let mut options = self.options.clone();
        options.number(member!(log_bits), self.log_bits);
        options
            .number(member!(matrices), network.as_ref().map_or(0, |it| ptr::from_ref(it) as u64));
        let (mut raw, given) = (ptr::null_mut(), options.raw()?);
        // SAFETY: the options outlive the call, and the rows lie within the terms.
        call(|error| unsafe { (library.gft_flock_statement_create)(&mut raw, given, error) })?;
        Ok(Statement(Arc::new(Made { raw, log_bits: self.log_bits })))
    }
}

/// A circuit that is repeated to fill a witness, with the settings that prover and verifier share.
#[derive(Clone, Debug)]
pub struct Statement(Arc<Made>);

#[derive(Debug)]
struct Made {
    raw: *mut sys::gft_flock_statement,
    log_bits: u64,
}

// SAFETY: a statement is immutable.
unsafe impl Send for Made {}
// SAFETY: likewise.
unsafe impl Sync for Made {}

impl Drop for Made {
    fn drop(&mut self) {
        // SAFETY: its provers have held clones of it.
        unsafe { (library().gft_flock_statement_free)(self.raw) }
    }
}

impl Statement {
    /// Starts to describe a statement whose witness has 2^`log_bits` bits.
    pub fn builder<'a>(log_bits: u64) -> StatementBuilder<'a> {
        let options = Options::new::<gft_flock_statement_options>();
        StatementBuilder { options, log_bits, matrices: None }
    }

    /// How many instances of the circuit the witness holds.
    pub fn instances(&self) -> u64 {
        // SAFETY: the statement is alive.
        unsafe { (library().gft_flock_instances)(self.0.raw) }
    }

    /// The length of one instance's input to a hash circuit. Zero for any other circuit.
    pub fn input_bytes(&self) -> usize {
        // SAFETY: the statement is alive.
        unsafe { (library().gft_flock_input_bytes)(self.0.raw) as usize }
    }

    /// The length of a witness.
    pub fn witness_bytes(&self) -> usize {
        (1 << self.0.log_bits) / 8
    }

    /// Checks a proof, whose bytes may be anything. The error names the check that failed.
    pub fn verify(&self, proof: &[u8]) -> Result<()> {
        let (start, bytes) = (proof.as_ptr().cast(), proof.len() as u64);
        // SAFETY: the proof has that many bytes.
        call(|error| unsafe { (library().gft_flock_verify)(self.0.raw, start, bytes, error) })
    }

    /// Makes every plan, and allocates all the device memory, that proofs on this stream need.
    pub fn prover(&self, stream: &Stream) -> Result<Prover> {
        let mut options = sys::gft_flock_prover_options::default();
        (options.struct_size, options.stream) = (size_of_val(&options), stream.handle());
        let (mut raw, context) = (ptr::null_mut(), stream.context().as_raw());
        // SAFETY: the prover keeps the statement, the stream and its context alive.
        call(|error| unsafe {
            (library().gft_flock_prover_create)(&mut raw, context, self.0.raw, &options, error)
        })?;
        Ok(Prover { raw, statement: self.clone(), stream: stream.clone() })
    }
}

/// Makes any number of proofs of one statement.
#[derive(Debug)]
pub struct Prover {
    raw: *mut sys::gft_flock_prover,
    statement: Statement,
    stream: Stream,
}

// SAFETY: any thread may use a prover, one at a time.
unsafe impl Send for Prover {}

impl Drop for Prover {
    fn drop(&mut self) {
        if self.stream.synchronize().is_ok() {
            // SAFETY: its work has finished.
            unsafe { (library().gft_flock_prover_free)(self.raw) }
        }
    }
}

impl Prover {
    /// Proves a witness in the statement's layout. One that breaks its constraints is refused.
    pub fn prove(&mut self, witness: &dyn Memory) -> Result<Vec<u8>> {
        witness.check(&self.stream)?;
        expect_bytes("the witness", witness.bytes(), self.statement.witness_bytes())?;
        self.run(gft_flock_prove_options { witness: witness.address(), ..Default::default() })
    }

    /// Proves a hash circuit from its instances' inputs, end to end. Any other instances take zeros.
    pub fn prove_inputs(&mut self, inputs: &dyn Memory) -> Result<Vec<u8>> {
        inputs.check(&self.stream)?;
        let count = match self.statement.input_bytes() {
            0 => return Err(Error::argument("only a hash circuit has inputs: give a witness")),
            each => count_units("the inputs", inputs.bytes(), each)?,
        };
        self.run(gft_flock_prove_options { inputs: inputs.address(), count, ..Default::default() })
    }

    fn run(&mut self, mut options: gft_flock_prove_options) -> Result<Vec<u8>> {
        options.struct_size = size_of_val(&options);
        // SAFETY: the statement is alive.
        let capacity = unsafe { (library().gft_flock_proof_capacity)(self.statement.0.raw) };
        let (mut proof, mut bytes) = (vec![0u8; capacity as usize], 0);
        let start = proof.as_mut_ptr().cast();
        // SAFETY: the proof has that capacity, and the device memory's length has been checked.
        call(|error| unsafe {
            (library().gft_flock_prove)(self.raw, &options, start, capacity, &mut bytes, error)
        })?;
        proof.truncate(bytes as usize);
        Ok(proof)
    }
}
