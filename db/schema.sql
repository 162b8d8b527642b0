-- Format 1 of the tuning database. Files of this format exist, so this text never changes: a later
-- format is another script, listed after it in db/connection.c.
--
-- Every statement names its columns, so a later release may add tables, indexes and columns with
-- defaults without a new format. Times ending in _at are microseconds since 1970. Hashes are SHA-256
-- in hexadecimal. Problems, shapes and variants are "name=value,..." in their writers' order.

-- What measurements are about: a problem on a model of device.
CREATE TABLE subjects (
  id INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  capability INTEGER NOT NULL, -- 90 for sm_90; 0 for `host`
  sm_count INTEGER NOT NULL,
  operation TEXT NOT NULL,
  problem TEXT NOT NULL,
  UNIQUE (model, capability, sm_count, operation, problem)
);

-- Every measurement, failures included. Winners are a query over these.
CREATE TABLE results (
  subject INTEGER NOT NULL REFERENCES subjects (id),
  variant TEXT NOT NULL,
  shape TEXT NOT NULL,
  source TEXT NOT NULL,   -- the hash of the generated source
  compiler TEXT NOT NULL, -- its exact build
  recipe TEXT NOT NULL,   -- the hash of the generator and template that last gave this source
  outcome TEXT NOT NULL,  -- ok, unbuilt, wrong, fault or hang; any other word is a failure too
  detail TEXT NOT NULL,
  seconds REAL NOT NULL,  -- the median
  spread REAL NOT NULL,   -- the interquartile range over the median
  samples INTEGER NOT NULL,
  registers INTEGER NOT NULL,
  spill_bytes INTEGER NOT NULL,
  sm_mhz INTEGER NOT NULL,
  memory_mhz INTEGER NOT NULL,
  throttle_reasons INTEGER NOT NULL, -- NVML's bits
  measured_at INTEGER NOT NULL,
  pinned INTEGER NOT NULL,           -- 1 if only searches confined by pins have saved it
  final_at INTEGER NOT NULL,         -- the latest final that it reached, or 0
  open_final_at INTEGER NOT NULL,    -- likewise, among the finals of searches without pins
  saved_at INTEGER NOT NULL,         -- of two rows for one variant, the later speaks for it
  PRIMARY KEY (subject, variant, shape, source, compiler)
);

CREATE INDEX open_results ON results (subject, shape, open_final_at DESC, seconds) WHERE pinned = 0;
CREATE INDEX finalists ON results (subject, shape, seconds) WHERE final_at > 0;

-- Searches that ran to their end, so that they need not run again.
CREATE TABLE searches (
  subject INTEGER NOT NULL REFERENCES subjects (id),
  shape TEXT NOT NULL,
  pins TEXT NOT NULL,
  recipe TEXT NOT NULL,
  compiler TEXT NOT NULL,
  budget_seconds REAL NOT NULL, -- infinite if it measured every variant
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (subject, shape, pins, recipe, compiler)
);

-- Cubins, and shared objects for `host`.
CREATE TABLE code (
  hash TEXT NOT NULL PRIMARY KEY, -- of the bytes
  bytes BLOB NOT NULL
);

-- Which code a variant compiled to.
CREATE TABLE builds (
  operation TEXT NOT NULL,
  problem TEXT NOT NULL,
  variant TEXT NOT NULL,
  architecture TEXT NOT NULL,
  recipe TEXT NOT NULL,
  source TEXT NOT NULL,
  compiler TEXT NOT NULL,
  code TEXT NOT NULL REFERENCES code (hash),
  entries TEXT NOT NULL,  -- a line for each kernel: name, block, shared bytes, registers, spill bytes
  checksum TEXT NOT NULL, -- the hash of the nine columns above, each followed by a newline
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (operation, problem, variant, architecture)
);

-- Users' own kernels, as their latest tune saw them. runtime/ops/own/own.h describes a definition.
CREATE TABLE kernels (
  name TEXT NOT NULL PRIMARY KEY, -- the operation: "kernel:" and the file's name
  definition TEXT NOT NULL,
  checksum TEXT NOT NULL,         -- the hash of the definition
  saved_at INTEGER NOT NULL
);
