//! A type and a builder for each operation.
// Do not edit it: `make generate` writes it.

use crate::{Memory, MemoryMut, Operand, Plain, Result, Stream};

plan_type! {
    /// Elementwise products.
    Mul, MulBuilder, c"mul"
}

impl MulBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Mul {
    /// Queues a launch.
    ///
    /// - `out`: the products
    /// - `a`: the first factors
    /// - `b`: the second factors
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
        b: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
            Operand::input(b),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch that writes its result over the start of `a`.
    ///
    /// - `a`: the first factors
    /// - `b`: the second factors
    pub fn run_in_place(
        &self,
        stream: &Stream,
        a: &mut dyn MemoryMut,
        b: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::ABSENT,
            Operand::output(a),
            Operand::input(b),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch_in_place(stream, operands, 0, 1) }
    }
}

plan_type! {
    /// The sum of elementwise products.
    Dot, DotBuilder, c"dot"
}

impl DotBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Dot {
    /// Queues a launch.
    ///
    /// - `out`: one element: the sum of the products
    /// - `a`: the first factors
    /// - `b`: the second factors
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
        b: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
            Operand::input(b),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Elementwise squares.
    Square, SquareBuilder, c"square"
}

impl SquareBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Square {
    /// Queues a launch.
    ///
    /// - `out`: the squares
    /// - `a`: the elements to square
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch that writes its result over the start of `a`.
    ///
    /// - `a`: the elements to square
    pub fn run_in_place(
        &self,
        stream: &Stream,
        a: &mut dyn MemoryMut,
    ) -> Result<()> {
        let operands = [
            Operand::ABSENT,
            Operand::output(a),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch_in_place(stream, operands, 0, 1) }
    }
}

plan_type! {
    /// Elementwise inverses.
    Inv, InvBuilder, c"inv"
}

impl InvBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Inv {
    /// Queues a launch.
    ///
    /// - `out`: the inverses, with zero for zero
    /// - `a`: the elements to invert
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch that writes its result over the start of `a`.
    ///
    /// - `a`: the elements to invert
    pub fn run_in_place(
        &self,
        stream: &Stream,
        a: &mut dyn MemoryMut,
    ) -> Result<()> {
        let operands = [
            Operand::ABSENT,
            Operand::output(a),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch_in_place(stream, operands, 0, 1) }
    }
}

plan_type! {
    /// An elementwise expression, in one pass.
    Map, MapBuilder, c"map"
}

impl MapBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// An expression of +, \*, ^, variables and constants, such as a\*b+c. It is required.
    pub fn expr(mut self, value: &str) -> Self {
        self.options.text(offset!(expr), value);
        self
    }

    /// The expression's names that are scalars, such as alpha,beta.
    pub fn scalars(mut self, value: &str) -> Self {
        self.options.text(offset!(scalars), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Map {
    /// Queues a launch.
    ///
    /// - `out`: the expression's values
    /// - `inputs`: one for each variable, in alphabetical order
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        inputs: &[&dyn Memory],
    ) -> Result<()> {
        let mut operands = vec![
            Operand::output(out),
            Operand::ABSENT,
        ];
        operands.extend(inputs.iter().map(|each| Operand::input(*each)));
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch of a plan that has `scalars`.
    ///
    /// - `out`: the expression's values
    /// - `scalars`: an element for each of the plan's scalars, in their order
    /// - `inputs`: one for each variable, in alphabetical order
    pub fn run_with_scalars(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        scalars: &[impl Plain],
        inputs: &[&dyn Memory],
    ) -> Result<()> {
        let mut operands = vec![
            Operand::output(out),
            Operand::host(scalars),
        ];
        operands.extend(inputs.iter().map(|each| Operand::input(*each)));
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// A slice, a transpose or a broadcast, made contiguous.
    Strided, StridedBuilder, c"strided"
}

impl StridedBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// How many elements the source usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Strided {
    /// Queues a launch.
    ///
    /// - `out`: the view's elements, in row-major order
    /// - `source`: the elements from the view's lowest on
    /// - `axes`: a length and a stride, of 64 bits each, for each axis
    /// - `count`: how many elements to take
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        source: &dyn Memory,
        axes: &[impl Plain],
        count: u64,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(source),
            Operand::host(axes),
            Operand::number(count),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// GHASH, the hash inside GCM.
    Ghash, GhashBuilder, c"ghash"
}

impl GhashBuilder<'_> {
    /// The blocks of 16 bytes in a message, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// How many messages a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Ghash {
    /// Queues a launch.
    ///
    /// - `out`: GCM's GHASH, length block included
    /// - `key`: the hash key H, of 16 bytes
    /// - `aad`: the additional authenticated data
    /// - `data`: the ciphertext
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        key: &[impl Plain],
        aad: Option<&dyn Memory>,
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(key),
            aad.map_or(Operand::ABSENT, Operand::input),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// POLYVAL, the hash inside AES-GCM-SIV.
    Polyval, PolyvalBuilder, c"polyval"
}

impl PolyvalBuilder<'_> {
    /// The blocks of 16 bytes in a message, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// How many messages a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Polyval {
    /// Queues a launch.
    ///
    /// - `out`: POLYVAL of the data
    /// - `key`: the hash key H, of 16 bytes
    /// - `data`: the message, in blocks of 16 bytes
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        key: &[impl Plain],
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(key),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Authenticated encryption by AES-GCM.
    Gcm, GcmBuilder, c"gcm"
}

impl GcmBuilder<'_> {
    /// The bytes in a message, such as 2^30 or 16K.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// How many messages a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// The length of key to tune for; a plan takes any.
    pub fn key_bytes(mut self, value: u64) -> Self {
        self.options.number(offset!(key_bytes), value);
        self
    }

    /// Check the tag and decrypt.
    pub fn decrypt(mut self, value: bool) -> Self {
        self.options.switch(offset!(decrypt), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Gcm {
    /// Queues a launch.
    ///
    /// - `out`: the ciphertext and its tag of 16 bytes; or, when decrypting, the message
    /// - `key`: the AES key, of 16 or 32 bytes, or for GCM 24
    /// - `iv`: the nonce, new for each message under a key: 12 bytes, or for GCM any number
    /// - `aad`: the additional authenticated data
    /// - `data`: the message; or, when decrypting, the ciphertext and its tag
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        key: &[impl Plain],
        iv: &[impl Plain],
        aad: Option<&dyn Memory>,
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(key),
            Operand::host(iv),
            aad.map_or(Operand::ABSENT, Operand::input),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Authenticated encryption by AES-GCM-SIV.
    GcmSiv, GcmSivBuilder, c"gcm-siv"
}

impl GcmSivBuilder<'_> {
    /// The bytes in a message, such as 2^30 or 16K.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// How many messages a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// The length of key to tune for; a plan takes any.
    pub fn key_bytes(mut self, value: u64) -> Self {
        self.options.number(offset!(key_bytes), value);
        self
    }

    /// Check the tag and decrypt.
    pub fn decrypt(mut self, value: bool) -> Self {
        self.options.switch(offset!(decrypt), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl GcmSiv {
    /// Queues a launch.
    ///
    /// - `out`: the ciphertext and its tag of 16 bytes; or, when decrypting, the message
    /// - `key`: the AES key, of 16 or 32 bytes, or for GCM 24
    /// - `iv`: the nonce, new for each message under a key: 12 bytes, or for GCM any number
    /// - `aad`: the additional authenticated data
    /// - `data`: the message; or, when decrypting, the ciphertext and its tag
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        key: &[impl Plain],
        iv: &[impl Plain],
        aad: Option<&dyn Memory>,
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(key),
            Operand::host(iv),
            aad.map_or(Operand::ABSENT, Operand::input),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The sumcheck protocol over an expression of tables.
    Sumcheck, SumcheckBuilder, c"sumcheck"
}

impl SumcheckBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// An expression of +, \*, ^, variables and constants, such as a\*b+c. It is required.
    pub fn expr(mut self, value: &str) -> Self {
        self.options.text(offset!(expr), value);
        self
    }

    /// The index bit that is bound first. It is one of `top`, `low`.
    pub fn bind(mut self, value: &str) -> Self {
        self.options.text(offset!(bind), value);
        self
    }

    /// Weight each round by eq.
    pub fn eq_weighted(mut self, value: bool) -> Self {
        self.options.switch(offset!(eq_weighted), value);
        self
    }

    /// Leave the tables as they were.
    pub fn keep_tables(mut self, value: bool) -> Self {
        self.options.switch(offset!(keep_tables), value);
        self
    }

    /// The expression's names that are scalars, such as alpha,beta.
    pub fn scalars(mut self, value: &str) -> Self {
        self.options.text(offset!(scalars), value);
        self
    }

    /// 64 if the tables are rows of that many packed bits.
    pub fn row_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(row_bits), value);
        self
    }

    /// The tables to leave as they were, such as a,c.
    pub fn kept(mut self, value: &str) -> Self {
        self.options.text(offset!(kept), value);
        self
    }

    /// Tables may end early, and are zeros from there.
    pub fn zero_tails(mut self, value: bool) -> Self {
        self.options.switch(offset!(zero_tails), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

plan_type! {
    /// A point's table of eq.
    Eq, EqBuilder, c"eq"
}

impl EqBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Eq {
    /// Queues a launch.
    ///
    /// - `out`: the point's table
    /// - `point`: an element for each bit of the index, lowest first
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// A table with variables bound to challenges.
    Fold, FoldBuilder, c"fold"
}

impl FoldBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The index bit that is bound first. It is one of `top`, `low`.
    pub fn bind(mut self, value: &str) -> Self {
        self.options.text(offset!(bind), value);
        self
    }

    /// How many challenges a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Fold {
    /// Queues a launch.
    ///
    /// - `out`: the table, folded by each challenge in turn
    /// - `table`: a power of two of elements
    /// - `challenges`: an element for each variable to bind
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        table: &dyn Memory,
        challenges: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(table),
            Operand::host(challenges),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch that writes its result over the start of `table`.
    ///
    /// - `table`: a power of two of elements
    /// - `challenges`: an element for each variable to bind
    pub fn run_in_place(
        &self,
        stream: &Stream,
        table: &mut dyn MemoryMut,
        challenges: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::ABSENT,
            Operand::output(table),
            Operand::host(challenges),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch_in_place(stream, operands, 0, 1) }
    }
}

plan_type! {
    /// A table's multilinear at a point.
    Evaluate, EvaluateBuilder, c"evaluate"
}

impl EvaluateBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Evaluate {
    /// Queues a launch.
    ///
    /// - `out`: one element: the table's multilinear at the point
    /// - `table`: a power of two of elements
    /// - `point`: an element for each bit of the index, lowest first
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        table: &dyn Memory,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(table),
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The NTT, forward or inverse; in a binary field, the additive one.
    Ntt, NttBuilder, c"ntt"
}

impl<'a> NttBuilder<'a> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// Interleaved transforms.
    pub fn lanes(mut self, value: u64) -> Self {
        self.options.number(offset!(lanes), value);
        self
    }

    /// Allow scratch memory of the output's size.
    pub fn second_buffer(mut self, value: bool) -> Self {
        self.options.switch(offset!(second_buffer), value);
        self
    }

    /// The basis of the domain. It is one of `standard`, `gao-mateer`.
    pub fn basis(mut self, value: &str) -> Self {
        self.options.text(offset!(basis), value);
        self
    }

    /// The elements of a basis of your own.
    pub fn basis_elements(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(basis_elements), value);
        self
    }

    /// The log of the domain; the default is the data's own.
    pub fn log_domain(mut self, value: u64) -> Self {
        self.options.number(offset!(log_domain), value);
        self
    }

    /// How many of the first layers to leave out.
    pub fn skip(mut self, value: u64) -> Self {
        self.options.number(offset!(skip), value);
        self
    }

    /// The inverse transform.
    pub fn inverse(mut self, value: bool) -> Self {
        self.options.switch(offset!(inverse), value);
        self
    }

    /// In a prime field, the order of the evaluations. It is one of `natural`, `reversed`.
    pub fn order(mut self, value: &str) -> Self {
        self.options.text(offset!(order), value);
        self
    }

    /// In a prime field, the G of the points G w^i; the default is 1.
    pub fn coset(mut self, value: u64) -> Self {
        self.options.number(offset!(coset), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Ntt {
    /// Queues a launch.
    ///
    /// - `out`: the transformed data
    /// - `data`: the lanes times a power of two of elements
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch that writes its result over the start of `data`.
    ///
    /// - `data`: the lanes times a power of two of elements
    pub fn run_in_place(
        &self,
        stream: &Stream,
        data: &mut dyn MemoryMut,
    ) -> Result<()> {
        let operands = [
            Operand::ABSENT,
            Operand::output(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch_in_place(stream, operands, 0, 1) }
    }
}

plan_type! {
    /// Reed-Solomon encoding, as binius64, flock or Plonky3 does it.
    Encode, EncodeBuilder, c"encode"
}

impl EncodeBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// Whose encoding to match. It is one of `binius64`, `flock`, `plonky3`. It is required.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// Interleaved transforms.
    pub fn lanes(mut self, value: u64) -> Self {
        self.options.number(offset!(lanes), value);
        self
    }

    /// Allow scratch memory of the output's size.
    pub fn second_buffer(mut self, value: bool) -> Self {
        self.options.switch(offset!(second_buffer), value);
        self
    }

    /// R, for the rate 2^-R. It is required.
    pub fn log_inv_rate(mut self, value: u64) -> Self {
        self.options.number(offset!(log_inv_rate), value);
        self
    }

    /// The transpose, from a codeword's length to a message's.
    pub fn transposed(mut self, value: bool) -> Self {
        self.options.switch(offset!(transposed), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Encode {
    /// Queues a launch.
    ///
    /// - `codeword`: the codeword; if transposed, as long as a message
    /// - `message`: the lanes times a power of two of elements; if transposed, as long as a
    ///   codeword
    pub fn run(
        &self,
        stream: &Stream,
        codeword: &mut dyn MemoryMut,
        message: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(codeword),
            Operand::input(message),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// A Merkle tree, with SHA-256 or BLAKE3.
    Merkle, MerkleBuilder, c"merkle"
}

impl MerkleBuilder<'_> {
    /// The hash suite. It is one of `flock-sha256`, `b64-sha256`, `b64-blake3`, `flock-blake3`. It
    /// is required.
    pub fn suite(mut self, value: &str) -> Self {
        self.options.text(offset!(suite), value);
        self
    }

    /// The length of a leaf. It is required.
    pub fn leaf_bytes(mut self, value: u64) -> Self {
        self.options.number(offset!(leaf_bytes), value);
        self
    }

    /// How many leaves, such as 2^20.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Merkle {
    /// Queues a launch.
    ///
    /// - `tree`: the flat tree: the leaves' digests, then each level upward
    /// - `leaves`: a power of two of leaves, end to end
    pub fn run(
        &self,
        stream: &Stream,
        tree: &mut dyn MemoryMut,
        leaves: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(tree),
            Operand::input(leaves),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Reed-Solomon encoding, and the Merkle tree over the codeword.
    Commit, CommitBuilder, c"commit"
}

impl CommitBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// Whose encoding to match. It is one of `binius64`, `flock`. It is required.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// Interleaved transforms.
    pub fn lanes(mut self, value: u64) -> Self {
        self.options.number(offset!(lanes), value);
        self
    }

    /// Allow scratch memory of the output's size.
    pub fn second_buffer(mut self, value: bool) -> Self {
        self.options.switch(offset!(second_buffer), value);
        self
    }

    /// R, for the rate 2^-R. It is required.
    pub fn log_inv_rate(mut self, value: u64) -> Self {
        self.options.number(offset!(log_inv_rate), value);
        self
    }

    /// The hash suite. It is one of `flock-sha256`, `b64-sha256`, `b64-blake3`, `flock-blake3`. It
    /// is required.
    pub fn suite(mut self, value: &str) -> Self {
        self.options.text(offset!(suite), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Commit {
    /// Queues a launch.
    ///
    /// - `codeword`: the codeword
    /// - `tree`: the flat tree: the leaves' digests, then each level upward
    /// - `message`: the lanes times a power of two of elements
    pub fn run(
        &self,
        stream: &Stream,
        codeword: &mut dyn MemoryMut,
        tree: &mut dyn MemoryMut,
        message: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(codeword),
            Operand::output(tree),
            Operand::input(message),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The wires of a circuit of gates on words, with their factors.
    Witness, WitnessBuilder, c"witness"
}

impl<'a> WitnessBuilder<'a> {
    /// The gates, each as four 32-bit numbers: kind, x, y and at. It is required.
    pub fn gates(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(gates), value);
        self
    }

    /// The log of the wires in a block. It is required.
    pub fn log_wires(mut self, value: u64) -> Self {
        self.options.number(offset!(log_wires), value);
        self
    }

    /// Each block's wires lie together, or each 128 of them for all blocks. It is one of `row`,
    /// `batch`.
    pub fn layout(mut self, value: &str) -> Self {
        self.options.text(offset!(layout), value);
        self
    }

    /// How many blocks, such as 2^18.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Witness {
    /// Queues a launch.
    ///
    /// - `z`: the wires
    /// - `a`: their first factors
    /// - `b`: their second factors
    /// - `inputs`: each block's input words of 32 bits, end to end; any that are left out are zero
    /// - `blocks`: how many blocks
    pub fn run(
        &self,
        stream: &Stream,
        z: &mut dyn MemoryMut,
        a: &mut dyn MemoryMut,
        b: &mut dyn MemoryMut,
        inputs: &dyn Memory,
        blocks: u64,
    ) -> Result<()> {
        let operands = [
            Operand::output(z),
            Operand::output(a),
            Operand::output(b),
            Operand::input(inputs),
            Operand::number(blocks),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Sums of rows over a 0/1 matrix, or a network of sums.
    Sparse, SparseBuilder, c"sparse"
}

impl<'a> SparseBuilder<'a> {
    /// A binary field's name or modulus; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The elements in a row.
    pub fn lanes(mut self, value: u64) -> Self {
        self.options.number(offset!(lanes), value);
        self
    }

    /// Where each node's terms start, and the last one's end, as 64-bit numbers.
    pub fn starts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(starts), value);
        self
    }

    /// The inputs and earlier nodes that each node adds up, as 32-bit numbers.
    pub fn terms(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(terms), value);
        self
    }

    /// How many of the last nodes are the result; the default is all of them.
    pub fn outputs(mut self, value: u64) -> Self {
        self.options.number(offset!(outputs), value);
        self
    }

    /// Where no starts are given, a sample to time: chains or skewed.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// The input's elements: its rows times the lanes. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Sparse {
    /// Queues a launch.
    ///
    /// - `out`: a row for each output
    /// - `rows`: a row for each input
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(rows),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// For each row of bits, the sum of the weights of its set bits.
    Rowmap, RowmapBuilder, c"rowmap"
}

impl RowmapBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The bits in a row.
    pub fn row_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(row_bits), value);
        self
    }

    /// The rows are the entries of a point's eq, and are never stored.
    pub fn eq_rows(mut self, value: bool) -> Self {
        self.options.switch(offset!(eq_rows), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Rowmap {
    /// Queues a launch.
    ///
    /// - `out`: an element for each row
    /// - `weights`: an element for each bit of a row
    /// - `rows`: rows with a bit for each weight
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        weights: &dyn Memory,
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(weights),
            Operand::input(rows),
            Operand::ABSENT,
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch of a plan that has `eq_rows`.
    ///
    /// - `out`: an element for each row
    /// - `weights`: an element for each bit of a row
    /// - `point`: the point whose table of eq is the rows
    pub fn run_with_eq_rows(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        weights: &dyn Memory,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(weights),
            Operand::ABSENT,
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// For each column of bits, the sum of the weights of the rows that have it set.
    Colsums, ColsumsBuilder, c"colsums"
}

impl ColsumsBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The bits in a row. It is required.
    pub fn row_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(row_bits), value);
        self
    }

    /// The weights are a point's eq, and are never stored.
    pub fn eq_weighted(mut self, value: bool) -> Self {
        self.options.switch(offset!(eq_weighted), value);
        self
    }

    /// With eq, how many matrices of equal height the rows make; each has its own sums.
    pub fn matrices(mut self, value: u64) -> Self {
        self.options.number(offset!(matrices), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Colsums {
    /// Queues a launch.
    ///
    /// - `out`: an element for each column
    /// - `weights`: an element for each row
    /// - `rows`: rows of bits
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        weights: &dyn Memory,
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(weights),
            Operand::input(rows),
            Operand::ABSENT,
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch of a plan that has `eq_weighted`.
    ///
    /// - `out`: an element for each column
    /// - `rows`: rows of bits
    /// - `point`: an element for each bit of a row's index, lowest first
    pub fn run_with_eq_weighted(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        rows: &dyn Memory,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::ABSENT,
            Operand::input(rows),
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The univariate-skip round of a zerocheck on packed bits.
    Skipround, SkiproundBuilder, c"skipround"
}

impl SkiproundBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The caller has the column sums of a AND b, which saves a pass.
    pub fn known_sums(mut self, value: bool) -> Self {
        self.options.switch(offset!(known_sums), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Skipround {
    /// Queues a launch.
    ///
    /// - `out`: the 64 values of P_ab, then those of P_c
    /// - `a`: rows of 64 bits
    /// - `b`: as many rows
    /// - `c`: as many rows; without them, a AND b
    /// - `point`: an element for each bit of a row's index, lowest first
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
        b: &dyn Memory,
        c: Option<&dyn Memory>,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
            Operand::input(b),
            c.map_or(Operand::ABSENT, Operand::input),
            Operand::ABSENT,
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch of a plan that has `known_sums`.
    ///
    /// - `out`: the 64 values of P_ab, then those of P_c
    /// - `a`: rows of 64 bits
    /// - `b`: as many rows
    /// - `c`: as many rows; without them, a AND b
    /// - `sums`: the 64 column sums of a AND b, weighted by the point's eq
    /// - `point`: an element for each bit of a row's index, lowest first
    pub fn run_with_known_sums(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        a: &dyn Memory,
        b: &dyn Memory,
        c: Option<&dyn Memory>,
        sums: &dyn Memory,
        point: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(a),
            Operand::input(b),
            c.map_or(Operand::ABSENT, Operand::input),
            Operand::input(sums),
            Operand::host(point),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Matrices of bits, transposed.
    Transpose, TransposeBuilder, c"transpose"
}

impl TransposeBuilder<'_> {
    /// The bits in a row. It is required.
    pub fn row_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(row_bits), value);
        self
    }

    /// How many matrices of equal height the rows make.
    pub fn matrices(mut self, value: u64) -> Self {
        self.options.number(offset!(matrices), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Transpose {
    /// Queues a launch.
    ///
    /// - `out`: each matrix's columns, as rows of bits
    /// - `rows`: the rows of each matrix in turn
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(rows),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The smallest nonce that gives SHA-256 leading zero bits.
    Grind, GrindBuilder, c"grind"
}

impl GrindBuilder<'_> {
    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Grind {
    /// Queues a launch.
    ///
    /// - `nonce`: the smallest nonce, in 8 little-endian bytes
    /// - `state`: the state that the nonce is hashed after
    /// - `bits`: how many zero bits the hash must start with
    pub fn run(
        &self,
        stream: &Stream,
        nonce: &mut dyn MemoryMut,
        state: &[impl Plain],
        bits: u64,
    ) -> Result<()> {
        let operands = [
            Operand::output(nonce),
            Operand::host(state),
            Operand::number(bits),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Values added into slots by their indices.
    Scatter, ScatterBuilder, c"scatter"
}

impl ScatterBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// How many sums there are. It is required.
    pub fn slots(mut self, value: u64) -> Self {
        self.options.number(offset!(slots), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Scatter {
    /// Queues a launch.
    ///
    /// - `out`: for each slot, the sum of its values
    /// - `indices`: each value's slot, in 32 bits
    /// - `values`: an element for each index
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        indices: &dyn Memory,
        values: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(indices),
            Operand::input(values),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// A codeword of gf128, folded as in binius64's FRI.
    Frifold, FrifoldBuilder, c"frifold"
}

impl FrifoldBuilder<'_> {
    /// How many challenges a launch usually has.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Frifold {
    /// Queues a launch.
    ///
    /// - `out`: the word, halved by each challenge
    /// - `word`: a power of two of elements
    /// - `challenges`: as many elements as the arity, in the order drawn
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        word: &dyn Memory,
        challenges: &[impl Plain],
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(word),
            Operand::host(challenges),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Every layer of a tree of products.
    Prodtree, ProdtreeBuilder, c"prodtree"
}

impl ProdtreeBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The length of the last layer.
    pub fn outputs(mut self, value: u64) -> Self {
        self.options.number(offset!(outputs), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Prodtree {
    /// Queues a launch.
    ///
    /// - `layers`: every layer above the leaves, lowest first
    /// - `leaves`: the outputs times a power of two of elements
    pub fn run(
        &self,
        stream: &Stream,
        layers: &mut dyn MemoryMut,
        leaves: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(layers),
            Operand::input(leaves),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// Every layer of a tree of sums of fractions.
    Fractree, FractreeBuilder, c"fractree"
}

impl FractreeBuilder<'_> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// The length of the last layer.
    pub fn outputs(mut self, value: u64) -> Self {
        self.options.number(offset!(outputs), value);
        self
    }

    /// One input's elements, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Fractree {
    /// Queues a launch.
    ///
    /// - `numerator_layers`: the numerators of every layer above the leaves, lowest first
    /// - `denominator_layers`: their denominators
    /// - `numerators`: the outputs times a power of two of elements
    /// - `denominators`: as many
    pub fn run(
        &self,
        stream: &Stream,
        numerator_layers: &mut dyn MemoryMut,
        denominator_layers: &mut dyn MemoryMut,
        numerators: &dyn Memory,
        denominators: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(numerator_layers),
            Operand::output(denominator_layers),
            Operand::input(numerators),
            Operand::input(denominators),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// For each row of a circuit, the XOR of its shifted words.
    Operands, OperandsBuilder, c"operands"
}

impl<'a> OperandsBuilder<'a> {
    /// Where each row's terms start, and the last one's end, as 64-bit numbers.
    pub fn starts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(starts), value);
        self
    }

    /// Each term's word and then its slot, as 32-bit numbers.
    pub fn terms(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(terms), value);
        self
    }

    /// Four bytes for each slot: the inner shift's kind and amount, then the outer's.
    pub fn shifts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(shifts), value);
        self
    }

    /// Where no circuit is given, a sample to time: keccak.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// The circuit's number of words. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Operands {
    /// Queues a launch.
    ///
    /// - `out`: a word for each row
    /// - `words`: the witness, as 64-bit words
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        words: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(words),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// For each shift of a circuit, weighted column sums of its words.
    Slotsums, SlotsumsBuilder, c"slotsums"
}

impl<'a> SlotsumsBuilder<'a> {
    /// Where each row's terms start, and the last one's end, as 64-bit numbers.
    pub fn starts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(starts), value);
        self
    }

    /// Each term's word and then its slot, as 32-bit numbers.
    pub fn terms(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(terms), value);
        self
    }

    /// Four bytes for each slot: the inner shift's kind and amount, then the outer's.
    pub fn shifts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(shifts), value);
        self
    }

    /// Where no circuit is given, a sample to time: keccak.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// The circuit's number of words. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Slotsums {
    /// Queues a launch.
    ///
    /// - `out`: 64 elements for each slot
    /// - `words`: the witness, as 64-bit words
    /// - `weights`: an element for each row
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        words: &dyn Memory,
        weights: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(words),
            Operand::input(weights),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// For each word of a circuit, the weighted sum of its shifts' factors.
    Wordsums, WordsumsBuilder, c"wordsums"
}

impl<'a> WordsumsBuilder<'a> {
    /// Where each row's terms start, and the last one's end, as 64-bit numbers.
    pub fn starts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(starts), value);
        self
    }

    /// Each term's word and then its slot, as 32-bit numbers.
    pub fn terms(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(terms), value);
        self
    }

    /// Four bytes for each slot: the inner shift's kind and amount, then the outer's.
    pub fn shifts(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(shifts), value);
        self
    }

    /// Where no circuit is given, a sample to time: keccak.
    pub fn preset(mut self, value: &str) -> Self {
        self.options.text(offset!(preset), value);
        self
    }

    /// The circuit's number of words. It is required.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Wordsums {
    /// Queues a launch.
    ///
    /// - `out`: an element for each word
    /// - `factors`: an element for each slot
    /// - `weights`: an element for each row
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        factors: &dyn Memory,
        weights: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::input(factors),
            Operand::input(weights),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// A small matrix times long rows.
    Matmul, MatmulBuilder, c"matmul"
}

impl<'a> MatmulBuilder<'a> {
    /// A field's name, its modulus or prime:P; the default is gf128.
    pub fn field(mut self, value: &str) -> Self {
        self.options.text(offset!(field), value);
        self
    }

    /// How many rows are multiplied. It is required.
    pub fn inputs(mut self, value: u64) -> Self {
        self.options.number(offset!(inputs), value);
        self
    }

    /// How many rows result. It is required.
    pub fn outputs(mut self, value: u64) -> Self {
        self.options.number(offset!(outputs), value);
        self
    }

    /// Coefficients that are fixed, and may be compiled into the kernel.
    pub fn matrix(mut self, value: &'a [impl Plain]) -> Self {
        self.options.bytes(offset!(matrix), value);
        self
    }

    /// The elements of all the input rows, such as 2^24 or 16M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Matmul {
    /// Queues a launch.
    ///
    /// - `out`: the rows that result, end to end
    /// - `coefficients`: for each output, an element for each input
    /// - `rows`: the input rows, end to end
    pub fn run(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        coefficients: &[impl Plain],
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::host(coefficients),
            Operand::input(rows),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }

    /// Queues a launch of a plan that has `matrix`.
    ///
    /// - `out`: the rows that result, end to end
    /// - `rows`: the input rows, end to end
    pub fn run_with_matrix(
        &self,
        stream: &Stream,
        out: &mut dyn MemoryMut,
        rows: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(out),
            Operand::ABSENT,
            Operand::input(rows),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// The parity shards of an erasure code.
    Erasure, ErasureBuilder, c"erasure"
}

impl ErasureBuilder<'_> {
    /// The library whose parity it is; rs and cauchy are ISA-L's. It is one of `rs`, `cauchy`,
    /// `klauspost`, `leopard`. It is required.
    pub fn code(mut self, value: &str) -> Self {
        self.options.text(offset!(code), value);
        self
    }

    /// The counts of data and parity shards, such as 10+4. It is required.
    pub fn shards(mut self, value: &str) -> Self {
        self.options.text(offset!(shards), value);
        self
    }

    /// 8, or for leopard 16; the default is the least that fits.
    pub fn symbol_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(symbol_bits), value);
        self
    }

    /// How many stripes lie end to end.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// One shard's bytes, such as 2^20 or 1M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Erasure {
    /// Queues a launch.
    ///
    /// - `parity`: the parity shards, end to end
    /// - `data`: the data shards, end to end
    pub fn run(
        &self,
        stream: &Stream,
        parity: &mut dyn MemoryMut,
        data: &dyn Memory,
    ) -> Result<()> {
        let operands = [
            Operand::output(parity),
            Operand::input(data),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}

plan_type! {
    /// An erasure code's lost shards, from the others.
    Reconstruct, ReconstructBuilder, c"reconstruct"
}

impl ReconstructBuilder<'_> {
    /// The library whose parity it is; rs and cauchy are ISA-L's. It is one of `rs`, `cauchy`,
    /// `klauspost`, `leopard`. It is required.
    pub fn code(mut self, value: &str) -> Self {
        self.options.text(offset!(code), value);
        self
    }

    /// The counts of data and parity shards, such as 10+4. It is required.
    pub fn shards(mut self, value: &str) -> Self {
        self.options.text(offset!(shards), value);
        self
    }

    /// 8, or for leopard 16; the default is the least that fits.
    pub fn symbol_bits(mut self, value: u64) -> Self {
        self.options.number(offset!(symbol_bits), value);
        self
    }

    /// How many stripes lie end to end.
    pub fn batch(mut self, value: u64) -> Self {
        self.options.number(offset!(batch), value);
        self
    }

    /// One shard's bytes, such as 2^20 or 1M.
    pub fn size(mut self, value: u64) -> Self {
        self.options.number(offset!(size), value);
        self
    }

    /// Axis=value,...; other axes take the best known value.
    pub fn variant(mut self, value: &str) -> Self {
        self.options.text(offset!(variant), value);
        self
    }
}

impl Reconstruct {
    /// Queues a launch.
    ///
    /// - `shards`: the data and then the parity, end to end; what the lost shards hold is ignored
    /// - `lost`: the numbers of the lost shards, from zero
    pub fn run(
        &self,
        stream: &Stream,
        shards: &mut dyn MemoryMut,
        lost: &[u32],
    ) -> Result<()> {
        let operands = [
            Operand::output(shards),
            Operand::host(lost),
        ];
        // SAFETY: each operand has its declared role and place.
        unsafe { self.0.launch(stream, &operands) }
    }
}
