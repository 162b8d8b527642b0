# The command, the libraries and the examples. SANITIZE=address,undefined builds them with
# sanitizers, and STATIC=1 links Lua and SQLite statically, for a machine that lacks them.

VERSION := $(shell sed -n 's/^\#define GFT_VERSION "\(.*\)"/\1/p' runtime/include/gftune/status.h)
SONAME := libgftune.so.0

LUA ?= lua5.4
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
INCLUDES := -I. -Iruntime/include -isystem /usr/include/lua5.4
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
LANGUAGE_FLAGS := -std=c11 -D_GNU_SOURCE $(INCLUDES) $(WARNINGS)
ALL_CFLAGS = $(LANGUAGE_FLAGS) $(if $(SANITIZE),-DGFTUNE_SANITIZE='"$(SANITIZE)"') \
  -fPIC -fvisibility=hidden -pthread $(SANITIZER_FLAGS) $(CPPFLAGS) $(CFLAGS)
ALL_LDFLAGS = -pthread $(SANITIZER_FLAGS) $(LDFLAGS)
LIBRARIES := $(if $(STATIC),-l:liblua5.4.a -l:libsqlite3.a,-llua5.4 -lsqlite3) -ldl -lm
# The static archives are not position-independent, so the shared library never takes them.
SHARED_LIBRARIES := -llua5.4 -lsqlite3 -ldl -lm

files = $(sort $(shell find $1 -name '$2'))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$1)

EMBEDDED := $(call files,gen templates tuner,*.lua) $(call files,templates,*.cu) \
  $(call files,templates,*.h) $(call files,db,*.sql) $(call files,db,*.tsv) \
  $(call files,tuner,*.css)
RUNTIME_OBJECTS := $(call objects,$(call files,base gen db runtime,*.c))
LIBRARY_OBJECTS := $(RUNTIME_OBJECTS) $(BUILD)/objects/embedded.o
COMMAND_OBJECTS := $(call objects,$(call files,tuner,*.c)) $(RUNTIME_OBJECTS) \
  $(BUILD)/objects/embedded-command.o
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
C_SOURCES := $(filter %.c,$(SOURCE_FILES))

all: $(BUILD)/gftune $(BUILD)/libgftune.a $(BUILD)/libgftune.so $(EXAMPLES)

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

# Named, so that make does not take any for an intermediate file and delete it.
$(call objects,$(C_SOURCES)):

# A deleted file leaves nothing newer behind, so this list changes instead. Everything that is
# linked depends on it, through the embedded files.
ifneq ($(strip $(file <$(BUILD)/sources)),$(strip $(C_SOURCES) $(EMBEDDED)))
.PHONY: $(BUILD)/sources
endif
$(BUILD)/sources:
	@mkdir -p $(@D)
	@echo $(C_SOURCES) $(EMBEDDED) >$@

$(BUILD)/embedded.c: mk/embed.lua $(EMBEDDED) $(BUILD)/sources
	@$(LUA) $< $(EMBEDDED) >$@

# Only the command gets the files under tuner/.
$(BUILD)/objects/embedded-command.o: private ALL_CFLAGS += -DFOR_COMMAND
$(BUILD)/objects/embedded.o $(BUILD)/objects/embedded-command.o: $(BUILD)/embedded.c base/embedded.h
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/gftune: $(COMMAND_OBJECTS)
	@$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) -o $@

# One object with its hidden symbols made local, so that the archive too exports only gft_ names.
$(BUILD)/libgftune.a: $(LIBRARY_OBJECTS)
	@$(LD) -r $^ -o $(BUILD)/objects/libgftune.o
	objcopy --localize-hidden $(BUILD)/objects/libgftune.o
	$(AR) rcs $@ $(BUILD)/objects/libgftune.o

$(BUILD)/libgftune.so: $(LIBRARY_OBJECTS)
	@$(CC) -shared -Wl,-soname,$(SONAME) -Wl,--exclude-libs,ALL $(ALL_LDFLAGS) $^ \
	  $(SHARED_LIBRARIES) -o $@.$(VERSION)
	ln -sf libgftune.so.$(VERSION) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/examples/%: $(BUILD)/objects/examples/%.o $(BUILD)/libgftune.a
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) $(EXAMPLE_LIBRARIES) -o $@

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
