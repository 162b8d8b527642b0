//! The public headers' declarations. Do not edit it: `make generate` writes it.

use std::ffi::{c_char, c_int, c_uint, c_void};

pub type gft_gate_kind = c_uint;
pub type gft_origin = c_uint;
pub type gft_shift_kind = c_uint;
pub type gft_status = c_uint;
pub type gft_flock_plan_visitor = Option<unsafe extern "C" fn(user: *mut c_void, operation: *const c_char, options: *const gft_plan_options, error: *mut gft_error) -> gft_status>;

constants! {
    GFT_TAG_BYTES: usize = 16;
    GFT_GRIND_STATE_BYTES: usize = 32;
    GFT_HASH_BYTES: usize = 16;
    GFT_HASH_STATE_MEMORY: usize = 64;
    GFT_DIGEST_BYTES: usize = 32;
    GFT_GATE_INPUT: gft_gate_kind = 0;
    GFT_GATE_CONSTANT: gft_gate_kind = 1;
    GFT_GATE_XOR: gft_gate_kind = 2;
    GFT_GATE_SHIFT: gft_gate_kind = 3;
    GFT_GATE_AND: gft_gate_kind = 4;
    GFT_GATE_ADD: gft_gate_kind = 5;
    GFT_GATE_PIN: gft_gate_kind = 6;
    GFT_ORIGIN_TUNED: gft_origin = 0;
    GFT_ORIGIN_NEAREST: gft_origin = 1;
    GFT_ORIGIN_SHIPPED: gft_origin = 2;
    GFT_ORIGIN_MODEL: gft_origin = 3;
    GFT_ORIGIN_REQUESTED: gft_origin = 4;
    GFT_SHIFT_LEFT: gft_shift_kind = 0;
    GFT_SHIFT_RIGHT: gft_shift_kind = 1;
    GFT_SHIFT_SIGNED: gft_shift_kind = 2;
    GFT_SHIFT_ROTATE: gft_shift_kind = 3;
    GFT_SHIFT_HALVES: gft_shift_kind = 4;
    GFT_OK: gft_status = 0;
    GFT_ERROR_ARGUMENT: gft_status = 1;
    GFT_ERROR_STATE: gft_status = 2;
    GFT_ERROR_UNSUPPORTED: gft_status = 3;
    GFT_ERROR_MEMORY: gft_status = 4;
    GFT_ERROR_DEVICE: gft_status = 5;
    GFT_ERROR_COMPILER: gft_status = 6;
    GFT_ERROR_DATABASE: gft_status = 7;
    GFT_ERROR_IO: gft_status = 8;
    GFT_ERROR_VERIFICATION: gft_status = 9;
    GFT_ERROR_INTERNAL: gft_status = 10;
}

opaque! {
    gft_context;
    gft_pipeline;
    gft_plan;
    gft_sumcheck;
    gft_flock_statement;
    gft_flock_prover;
}

structs! {
    gft_aead_message {
        out: *mut c_void,
        iv: *const c_void,
        iv_bytes: u64,
        aad: *const c_void,
        aad_bytes: u64,
        data: *const c_void,
        bytes: u64,
    }
    gft_gate {
        kind: u32,
        x: u32,
        y: u32,
        at: u32,
    }
    gft_network {
        inputs: u64,
        nodes: u64,
        outputs: u64,
        starts: *const u64,
        terms: *const u32,
    }
    gft_context_options {
        struct_size: usize,
        device: *const c_char,
        database: *const c_char,
        nvrtc: *const c_char,
        cuda_context: *mut c_void,
    }
    gft_axis {
        length: u64,
        stride: i64,
    }
    gft_stripes {
        shards: *const *mut c_void,
        shard_bytes: u64,
        count: u64,
        stride: u64,
    }
    gft_operand {
        memory: *mut c_void,
        bytes: u64,
        number: u64,
    }
    gft_hash_message {
        key: [u8; GFT_HASH_BYTES],
        aad: *const c_void,
        aad_bytes: u64,
        data: *const c_void,
        bytes: u64,
    }
    gft_hash_state {
        opaque: [u64; 16],
    }
    gft_pipeline_options {
        struct_size: usize,
        chunk_bytes: u64,
        copy_threads: u64,
    }
    gft_source {
        memory: *const c_void,
        bytes: u64,
        read: Option<unsafe extern "C" fn(user: *mut c_void, buffer: *mut c_void, capacity: u64, count: *mut u64, error: *mut gft_error) -> gft_status>,
        user: *mut c_void,
    }
    gft_sink {
        memory: *mut c_void,
        bytes: u64,
        write: Option<unsafe extern "C" fn(user: *mut c_void, buffer: *const c_void, count: u64, error: *mut gft_error) -> gft_status>,
        user: *mut c_void,
    }
    gft_plan_options {
        struct_size: usize,
        field: *const c_char,
        variant: *const c_char,
        size: u64,
        batch: u64,
        expr: *const c_char,
        bind: *const c_char,
        eq_weighted: u64,
        keep_tables: u64,
        basis: *const c_char,
        basis_elements: *const c_void,
        basis_bytes: u64,
        log_domain: u64,
        skip: u64,
        inverse: u64,
        lanes: u64,
        second_buffer: u64,
        preset: *const c_char,
        log_inv_rate: u64,
        suite: *const c_char,
        leaf_bytes: u64,
        gates: *const c_void,
        gates_bytes: u64,
        log_wires: u64,
        layout: *const c_char,
        starts: *const c_void,
        starts_bytes: u64,
        terms: *const c_void,
        terms_bytes: u64,
        outputs: u64,
        row_bits: u64,
        eq_rows: u64,
        matrices: u64,
        slots: u64,
        scalars: *const c_char,
        transposed: u64,
        known_sums: u64,
        order: *const c_char,
        coset: u64,
        shifts: *const c_void,
        shifts_bytes: u64,
        inputs: u64,
        matrix: *const c_void,
        matrix_bytes: u64,
        code: *const c_char,
        shards: *const c_char,
        symbol_bits: u64,
        key_bytes: u64,
        decrypt: u64,
        kept: *const c_char,
        zero_tails: u64,
    }
    gft_launch {
        stream: *mut c_void,
        scratch: *mut c_void,
        scratch_bytes: u64,
    }
    gft_shift_pair {
        inner_kind: u8,
        inner_amount: u8,
        outer_kind: u8,
        outer_amount: u8,
    }
    gft_shifted_term {
        word: u32,
        slot: u32,
    }
    gft_shifted_circuit {
        words: u64,
        rows: u64,
        slots: u64,
        starts: *const u64,
        terms: *const gft_shifted_term,
        shifts: *const gft_shift_pair,
    }
    gft_error {
        status: gft_status,
        message: [c_char; 1020],
    }
    gft_flock_statement_options {
        struct_size: usize,
        circuit: *const c_char,
        seed: u64,
        matrices: *const gft_network,
        matrices_file: *const c_char,
        pinned: u64,
        pin: u64,
        log_bits: u64,
        layout: *const c_char,
        profile: *const c_char,
        domain: *const c_char,
    }
    gft_flock_prover_options {
        struct_size: usize,
        stream: *mut c_void,
    }
    gft_flock_prove_options {
        struct_size: usize,
        inputs: *const c_void,
        count: u64,
        witness: *const c_void,
        time_stages: u64,
    }
    gft_flock_stage {
        name: *const c_char,
        seconds: f64,
        floor_seconds: f64,
    }
}

library!(Library linking "gftune" {
    fn gft_gcm(plan: *const gft_plan, out: *mut c_void, key: *const c_void, key_bytes: u64, iv: *const c_void, iv_bytes: u64, aad: *const c_void, aad_bytes: u64, data: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_gcm_siv(plan: *const gft_plan, out: *mut c_void, key: *const c_void, key_bytes: u64, iv: *const c_void, iv_bytes: u64, aad: *const c_void, aad_bytes: u64, data: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_aead_batch(plan: *const gft_plan, statuses: *mut u32, key: *const c_void, key_bytes: u64, messages: *const gft_aead_message, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_rowmap(plan: *const gft_plan, out: *mut c_void, weights: *const c_void, row_bits: u64, rows: *const c_void, row_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_rowmap_eq(plan: *const gft_plan, out: *mut c_void, weights: *const c_void, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_colsums(plan: *const gft_plan, out: *mut c_void, weights: *const c_void, rows: *const c_void, row_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_colsums_eq(plan: *const gft_plan, out: *mut c_void, rows: *const c_void, row_count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_skipround(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, c: *const c_void, sums: *const c_void, row_count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_transpose(plan: *const gft_plan, out: *mut c_void, rows: *const c_void, row_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_witness(plan: *const gft_plan, z: *mut c_void, a: *mut c_void, b: *mut c_void, inputs: *const c_void, input_words: u64, blocks: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_sparse(plan: *const gft_plan, out: *mut c_void, rows: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_commit(plan: *const gft_plan, codeword: *mut c_void, tree: *mut c_void, message: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_context_open(context: *mut *mut gft_context, options: *const gft_context_options, error: *mut gft_error) -> gft_status;
    fn gft_context_close(context: *mut gft_context);
    fn gft_context_device_name(context: *const gft_context) -> *const c_char;
    fn gft_alloc(context: *mut gft_context, memory: *mut *mut c_void, bytes: u64, error: *mut gft_error) -> gft_status;
    fn gft_free(context: *mut gft_context, memory: *mut c_void);
    fn gft_alloc_pinned(context: *mut gft_context, memory: *mut *mut c_void, bytes: u64, error: *mut gft_error) -> gft_status;
    fn gft_free_pinned(context: *mut gft_context, memory: *mut c_void);
    fn gft_upload(context: *mut gft_context, device_memory: *mut c_void, host_memory: *const c_void, bytes: u64, stream: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_download(context: *mut gft_context, host_memory: *mut c_void, device_memory: *const c_void, bytes: u64, stream: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_copy(context: *mut gft_context, destination: *mut c_void, source: *const c_void, bytes: u64, stream: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_fill(context: *mut gft_context, device_memory: *mut c_void, value: c_int, bytes: u64, stream: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_stream_create(context: *mut gft_context, stream: *mut *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_stream_free(context: *mut gft_context, stream: *mut c_void);
    fn gft_synchronize(context: *mut gft_context, stream: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_synchronize_all(context: *mut gft_context, error: *mut gft_error) -> gft_status;
    fn gft_free_after_work(context: *mut gft_context, memory: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_mul(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_square(plan: *const gft_plan, out: *mut c_void, a: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_inv(plan: *const gft_plan, out: *mut c_void, a: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_map(plan: *const gft_plan, out: *mut c_void, inputs: *const *const c_void, input_count: usize, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_map_with_scalars(plan: *const gft_plan, out: *mut c_void, inputs: *const *const c_void, input_count: usize, scalars: *const c_void, scalar_count: usize, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_dot(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_strided(plan: *const gft_plan, out: *mut c_void, source: *const c_void, source_count: u64, axes: *const gft_axis, axis_count: u64, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_erasure(plan: *const gft_plan, parity: *mut c_void, data: *const c_void, shard_bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_reconstruct(plan: *const gft_plan, shards: *mut c_void, shard_bytes: u64, lost: *const u32, lost_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_stripes_scratch_bytes(plan: *const gft_plan, stripes: *const gft_stripes) -> u64;
    fn gft_stripes_verify_scratch_bytes(plan: *const gft_plan, stripes: *const gft_stripes) -> u64;
    fn gft_stripes_encode(plan: *const gft_plan, stripes: *const gft_stripes, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_stripes_verify(plan: *const gft_plan, wrong: *mut u32, stripes: *const gft_stripes, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_stripes_update(plan: *const gft_plan, stripes: *const gft_stripes, index: u64, old: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_stripes_reconstruct(plan: *const gft_plan, stripes: *const gft_stripes, lost: *const u32, lost_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_pipeline_erasure(pipeline: *mut gft_pipeline, plan: *const gft_plan, stripes: *const gft_stripes, error: *mut gft_error) -> gft_status;
    fn gft_pipeline_reconstruct(pipeline: *mut gft_pipeline, plan: *const gft_plan, stripes: *const gft_stripes, lost: *const u32, lost_count: u64, error: *mut gft_error) -> gft_status;
    fn gft_field_prime(plan: *const gft_plan) -> u64;
    fn gft_field_add(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_field_sub(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_field_mul(plan: *const gft_plan, out: *mut c_void, a: *const c_void, b: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_field_inverse(plan: *const gft_plan, out: *mut c_void, a: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_field_note(field: *const c_char, note: *mut c_char, capacity: usize) -> usize;
    fn gft_expr_note(expr: *const c_char, field: *const c_char, note: *mut c_char, capacity: usize) -> usize;
    fn gft_frifold(plan: *const gft_plan, out: *mut c_void, word: *const c_void, count: u64, challenges: *const c_void, challenge_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_plan_operand_name(plan: *const gft_plan, index: usize) -> *const c_char;
    fn gft_plan_measure(plan: *const gft_plan, operands: *mut gft_operand, operand_count: usize, scratch_bytes: *mut u64, error: *mut gft_error) -> gft_status;
    fn gft_plan_launch(plan: *const gft_plan, operands: *const gft_operand, operand_count: usize, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_grind(plan: *const gft_plan, nonce: *mut u64, state: *const c_void, bits: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_ghash(plan: *const gft_plan, out: *mut c_void, key: *const c_void, aad: *const c_void, aad_bytes: u64, data: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_polyval(plan: *const gft_plan, out: *mut c_void, key: *const c_void, data: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_hash_batch(plan: *const gft_plan, out: *mut c_void, messages: *const gft_hash_message, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_hash_begin(state: *mut gft_hash_state, plan: *const gft_plan, key: *const c_void, memory: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_hash_update_aad(state: *mut gft_hash_state, aad: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_hash_update(state: *mut gft_hash_state, data: *const c_void, bytes: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_hash_finish(state: *mut gft_hash_state, out: *mut c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_kernel(plan: *const gft_plan, buffers: *const *mut c_void, buffer_count: usize, numbers: *const u64, number_count: usize, size: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_matmul(plan: *const gft_plan, out: *mut c_void, coefficients: *const c_void, rows: *const c_void, length: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_merkle_tree_bytes(leaf_count: u64) -> u64;
    fn gft_merkle(plan: *const gft_plan, tree: *mut c_void, leaves: *const c_void, leaf_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_merkle_opening_bytes(plan: *const gft_plan, leaf_count: u64) -> u64;
    fn gft_merkle_open(plan: *const gft_plan, openings: *mut c_void, tree: *const c_void, leaves: *const c_void, leaf_count: u64, positions: *const u64, position_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_merkle_capped_bytes(plan: *const gft_plan, leaf_count: u64, log_cap: u64, position_count: u64) -> u64;
    fn gft_merkle_open_capped(plan: *const gft_plan, proof: *mut c_void, tree: *const c_void, leaves: *const c_void, leaf_count: u64, log_cap: u64, positions: *const u64, position_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_merkle_multiproof_bytes(plan: *const gft_plan, leaf_count: u64, positions: *const u64, position_count: u64) -> u64;
    fn gft_merkle_multiproof(plan: *const gft_plan, proof: *mut c_void, tree: *const c_void, leaves: *const c_void, leaf_count: u64, positions: *const u64, position_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_merkle_verify(plan: *const gft_plan, root: *const c_void, opening: *const c_void, leaf_count: u64, position: u64, error: *mut gft_error) -> gft_status;
    fn gft_ntt(plan: *const gft_plan, out: *mut c_void, r#in: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_encode(plan: *const gft_plan, codeword: *mut c_void, message: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_encode_transposed(plan: *const gft_plan, out: *mut c_void, word: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_pipeline_create(pipeline: *mut *mut gft_pipeline, context: *mut gft_context, options: *const gft_pipeline_options, error: *mut gft_error) -> gft_status;
    fn gft_pipeline_free(pipeline: *mut gft_pipeline);
    fn gft_pipeline_run(pipeline: *mut gft_pipeline, plan: *const gft_plan, out: *const gft_sink, inputs: *const gft_source, input_count: usize, error: *mut gft_error) -> gft_status;
    fn gft_pipeline_hash(pipeline: *mut gft_pipeline, plan: *const gft_plan, out: *mut c_void, key: *const c_void, aad: *const gft_source, data: *const gft_source, error: *mut gft_error) -> gft_status;
    fn gft_plan_create(plan: *mut *mut gft_plan, context: *mut gft_context, operation: *const c_char, options: *const gft_plan_options, error: *mut gft_error) -> gft_status;
    fn gft_plan_free(plan: *mut gft_plan);
    fn gft_plan_origin(plan: *const gft_plan) -> gft_origin;
    fn gft_origin_name(origin: gft_origin) -> *const c_char;
    fn gft_plan_variant(plan: *const gft_plan) -> *const c_char;
    fn gft_plan_field(plan: *const gft_plan) -> *const c_char;
    fn gft_plan_variable_name(plan: *const gft_plan, index: usize) -> *const c_char;
    fn gft_plan_element_bytes(plan: *const gft_plan) -> u64;
    fn gft_plan_scratch_bytes(plan: *const gft_plan, size: u64) -> u64;
    fn gft_scatter(plan: *const gft_plan, out: *mut c_void, indices: *const u32, values: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_operands(plan: *const gft_plan, out: *mut c_void, words: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_slotsums(plan: *const gft_plan, out: *mut c_void, words: *const c_void, weights: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_wordsums(plan: *const gft_plan, out: *mut c_void, factors: *const c_void, weights: *const c_void, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_version() -> *const c_char;
    fn gft_eq(plan: *const gft_plan, out: *mut c_void, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_eq_extend(plan: *const gft_plan, table: *mut c_void, count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_fold(plan: *const gft_plan, out: *mut c_void, table: *const c_void, count: u64, challenges: *const c_void, challenge_count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_evaluate(plan: *const gft_plan, out: *mut c_void, table: *const c_void, count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_create(sumcheck: *mut *mut gft_sumcheck, plan: *const gft_plan, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_free(sumcheck: *mut gft_sumcheck);
    fn gft_sumcheck_degree(sumcheck: *const gft_sumcheck) -> u64;
    fn gft_sumcheck_table_count(sumcheck: *const gft_sumcheck) -> u64;
    fn gft_sumcheck_begin(sumcheck: *mut gft_sumcheck, tables: *const *mut c_void, table_count: u64, count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_begin_short(sumcheck: *mut gft_sumcheck, tables: *const *const c_void, lengths: *const u64, table_count: u64, count: u64, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_begin_bits(sumcheck: *mut gft_sumcheck, rows: *const *const c_void, table_count: u64, count: u64, weights: *const c_void, point: *const c_void, variables: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_set_scalars(sumcheck: *mut gft_sumcheck, scalars: *const c_void, scalar_count: u64, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_ready(sumcheck: *mut gft_sumcheck, ready: *mut c_int, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_wait(sumcheck: *mut gft_sumcheck, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_round(sumcheck: *mut gft_sumcheck, coefficients: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_bind(sumcheck: *mut gft_sumcheck, challenge: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_finish(sumcheck: *mut gft_sumcheck, values: *mut c_void, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_copy_tables(sumcheck: *mut gft_sumcheck, outs: *const *mut c_void, table_count: u64, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_add(sumcheck: *mut gft_sumcheck, table: u64, scalar: *const c_void, addend: *const c_void, error: *mut gft_error) -> gft_status;
    fn gft_sumcheck_abandon(sumcheck: *mut gft_sumcheck, error: *mut gft_error) -> gft_status;
    fn gft_prodtree(plan: *const gft_plan, layers: *mut c_void, leaves: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
    fn gft_fractree(plan: *const gft_plan, numerator_layers: *mut c_void, denominator_layers: *mut c_void, numerators: *const c_void, denominators: *const c_void, count: u64, launch: *const gft_launch, error: *mut gft_error) -> gft_status;
});

library!(FlockLibrary {
    fn gft_flock_statement_create(statement: *mut *mut gft_flock_statement, options: *const gft_flock_statement_options, error: *mut gft_error) -> gft_status;
    fn gft_flock_statement_free(statement: *mut gft_flock_statement);
    fn gft_flock_instances(statement: *const gft_flock_statement) -> u64;
    fn gft_flock_input_bytes(statement: *const gft_flock_statement) -> u64;
    fn gft_flock_proof_capacity(statement: *const gft_flock_statement) -> u64;
    fn gft_flock_verify(statement: *const gft_flock_statement, proof: *const c_void, proof_bytes: u64, error: *mut gft_error) -> gft_status;
    fn gft_flock_prover_create(prover: *mut *mut gft_flock_prover, context: *mut gft_context, statement: *const gft_flock_statement, options: *const gft_flock_prover_options, error: *mut gft_error) -> gft_status;
    fn gft_flock_prover_free(prover: *mut gft_flock_prover);
    fn gft_flock_prover_device_bytes(prover: *const gft_flock_prover) -> u64;
    fn gft_flock_prove(prover: *mut gft_flock_prover, options: *const gft_flock_prove_options, proof: *mut c_void, capacity: u64, proof_bytes: *mut u64, error: *mut gft_error) -> gft_status;
    fn gft_flock_prover_stage(prover: *const gft_flock_prover, index: usize) -> *const gft_flock_stage;
    fn gft_flock_visit_plans(statement: *const gft_flock_statement, visit: gft_flock_plan_visitor, user: *mut c_void, error: *mut gft_error) -> gft_status;
});
