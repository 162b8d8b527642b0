# provers/flock/: the library libgftune-flock and the command gftune-flock. Both are clients of
# gftune's public header, and of libcrypto for SHA-256.

FLOCK_SOURCES := $(call files,provers/flock,*.c)
FLOCK_OBJECTS := $(call objects,$(filter-out provers/flock/command/%,$(FLOCK_SOURCES)))

LANGUAGE_FLAGS += -Iprovers/flock/include

.PHONY: lint-provers

all: $(FLOCK_OBJECTS)

$(BUILD)/objects/tests.a: $(FLOCK_OBJECTS)

lint: lint-provers

# A prover includes its own files, gftune.h and the system's headers, and nothing else of gftune's.
lint-provers:
	@! $(CC) $(LANGUAGE_FLAGS) -MM $(FLOCK_SOURCES) | tr ' ' '\n' | grep '\.[ch]$$' | \
	  xargs realpath --relative-to=. | sort -u | grep -v -e ^provers/flock/ -e ^runtime/include/ || \
	  { echo "provers/ may include only gftune's public header, and not those." >&2; exit 1; }
