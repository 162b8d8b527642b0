/* AES-GCM and AES-GCM-SIV: one message over the whole grid, and batches.
 *
 *                     the first pass                   the second, once the tag is known
 *     GCM, seal       encrypts, stores and hashes
 *     GCM, open       hashes                           decrypts and stores, if the tag is right
 *     GCM-SIV, seal   hashes                           encrypts and stores
 *     GCM-SIV, open   decrypts and hashes              decrypts and stores, if the tag is right
 *
 * So plaintext never leaves the registers before its tag has been checked. */

#include "templates/aead/counter.cu"
#include "templates/common/team.cu"

/* A thread's part of a message. The blocks of the additional data and of the data are numbered as
 * one run. A team has those from `start` up to `end`, and its members take them in turn. */
typedef struct Share {
  u64 start;
  u64 end;
  u32 member;
  u32 team;
} Share;

DEVICE u64 message_blocks(const AeadMessage *message, bool opens) {
  return blocks_holding(message->aad_bytes) + blocks_holding(text_bytes(message, opens));
}

/* The bytes that a team has of the data, or of the additional data. */
DEVICE Span shared_span(const Session *session, Share share, bool is_data) {
  const AeadMessage *message = session->message;
  u64 before = is_data ? blocks_holding(message->aad_bytes) : 0;
  u64 bytes = is_data ? session_bytes(session) : message->aad_bytes;
  u64 start = at_most((share.start - at_most(share.start, before)) * AES_BLOCK_BYTES, bytes);
  u64 end = at_most((share.end - at_most(share.end, before)) * AES_BLOCK_BYTES, bytes);
  return span_of((const u8 *)(is_data ? message->data : message->aad) + start, end - start, 0);
}

/* The tag that came with a message to be opened. */
DEVICE AesBlock given_tag(const Session *session) {
  const u8 *tag = (const u8 *)session->message->data + session_bytes(session);
  return load_padded(tag, session->opens ? AEAD_TAG_BYTES : 0);
}

/* The threads' results add up to the hash of all but the block of lengths. */
DEVICE Element first_pass(const Session *session, Share share) {
  const AeadMessage *message = session->message;
  bool crypts = session->opens == POLYVAL;
  Walk walk = {gf_prepare(power_of(session->hash_key, share.team)), gf_zero(), share.member,
               share.team};
  NO_UNROLL
  for (u32 is_data = message->aad_bytes == 0; is_data < (crypts ? 1 : 2); is_data++) {
    take_span(&walk, shared_span(session, share, is_data));
  }
  if (crypts) {
    Span span = shared_span(session, share, true);
    crypt_span(session, given_tag(session), span, &walk, !POLYVAL, true);
  }
  u64 later_blocks = message_blocks(message, session->opens) - share.end;
  return scale(walk.sum, session->hash_key, share.team - walk.index + later_blocks);
}

/* A forged message's output is zeros, unless it would replace the ciphertext. */
DEVICE void blank_output(const AeadMessage *message, Span span, Share share) {
  u8 *out = (u8 *)message->out + (span.data - (const u8 *)message->data);
  for (u64 place = share.member; place < span.bytes && out != span.data; place += share.team) {
    out[place] = 0;
  }
}

/* Takes the sum of the first pass. The one thread that `leads` writes the tag and the status. */
DEVICE void second_pass(const Session *session, Share share, Element sum, bool leads, u32 *status) {
  const AeadMessage *message = session->message;
  AesBlock tag = tag_of(session, sum);
  Bytes16 difference = bytes_of(aes_add(tag, given_tag(session)));
  bool is_forged = session->opens && (difference.low | difference.high) != 0;
  if (leads) {
    *status = is_forged ? AEAD_FORGED : AEAD_DONE;
    store_bytes((u8 *)message->out + session_bytes(session), tag,
                session->opens ? 0 : AEAD_TAG_BYTES);
  }
  Span span = shared_span(session, share, true);
  if (is_forged) {
    blank_output(message, span, share);
  } else if (POLYVAL || session->opens) {
    Walk walk;
    walk.sum = sum;
    walk.index = share.member;
    walk.team = share.team;
    crypt_span(session, tag, span, &walk, true, false);
  }
}

/* Each warp of the grid has one stretch of the message, so that its counters stay close. */
DEVICE Share warp_share(const AeadOneArguments *arguments) {
  u64 blocks = message_blocks(&arguments->message, arguments->opens);
  u64 threads = (u64)block_count() * BLOCK;
  u64 length = (blocks + threads - 1) / threads * WARP;
  u64 start = (block_index() * BLOCK + thread_index()) / WARP * length;
  Share share = {at_most(start, blocks), at_most(start + length, blocks), thread_index() % WARP,
                 WARP};
  return share;
}

DEVICE void aead_first(const AeadOneArguments *arguments) {
  aes_fill_tables();
  Share share = warp_share(arguments);
  if (share.start == share.end) {
    return;
  }
  Session session =
      session_of(&arguments->key, arguments->nonce, &arguments->message, arguments->opens);
  Element sum = team_sum(first_pass(&session, share), WARP);
  if (share.member == 0) {
    atomic_xor64(&arguments->sum[0], sum.word[0]);
    atomic_xor64(&arguments->sum[1], sum.word[1]);
  }
}

DEVICE void aead_second(const AeadOneArguments *arguments) {
  aes_fill_tables();
  Share share = warp_share(arguments);
  bool leads = block_index() == 0 && thread_index() == 0;
  if (leads || (share.start < share.end && (POLYVAL || arguments->opens))) {
    Session session =
        session_of(&arguments->key, arguments->nonce, &arguments->message, arguments->opens);
    Element sum = {{arguments->sum[0], arguments->sum[1]}};
    second_pass(&session, share, sum, leads, arguments->status);
  }
}

DEVICE Share team_share(const Session *session, u32 member, u32 team) {
  Share share = {0, message_blocks(session->message, session->opens), member, team};
  return share;
}

/* Both passes over one message. Every thread of the warp calls this, with a message or without. */
DEVICE void take_message(const AeadBatchArguments *arguments, u64 index, u32 member, u32 team) {
  const AeadMessage *message = &arguments->messages[at_most(index, arguments->count - 1)];
  bool is_taken = index < arguments->count && is_allowed(message, arguments->opens);
  AesBlock iv = load_padded(message->iv, is_taken ? message->iv_bytes : 0);
  Session session = session_of(&arguments->key, iv, message, arguments->opens);
  Element sum = gf_zero();
  if (is_taken) {
    session.nonce = POLYVAL ? iv : gcm_first_counter(&session);
    sum = first_pass(&session, team_share(&session, member, team));
  }
  sum = team_sum(sum, team);
  if (is_taken) {
    Share share = team_share(&session, member, team);
    second_pass(&session, share, sum, member == 0, &arguments->statuses[index]);
  } else if (index < arguments->count && member == 0) {
    arguments->statuses[index] = AEAD_REFUSED;
  }
}

/* The teams take the messages in turn. A small batch's warps are spread over the blocks. */
DEVICE void aead_batch(const AeadBatchArguments *arguments) {
  aes_fill_tables();
  u32 log_team = arguments->log_team;
  u32 lane = thread_index() % WARP;
  u32 warp = thread_index() / WARP * block_count() + block_index();
  u32 team = 1U << log_team;
  u64 teams = (u64)block_count() * BLOCK >> log_team;
  NO_UNROLL
  for (u64 first = 0; first < arguments->count; first += teams) {
    take_message(arguments, first + ((warp * WARP + lane) >> log_team), lane % team, team);
  }
}
