# provers/flock/: the library libgftune-flock and the command gftune-flock. Both are clients of
# gftune's public header, and of libcrypto for SHA-256.

FLOCK_SOURCES := $(call files,provers/flock,*.c)
FLOCK_OBJECTS := $(call objects,$(filter-out provers/flock/command/%,$(FLOCK_SOURCES)))
FLOCK_COMMAND_OBJECTS := $(call objects,$(filter provers/flock/command/%,$(FLOCK_SOURCES)))
FLOCK_LIBRARY := $(BUILD)/libgftune-flock
FLOCK_PRODUCTS := $(BUILD)/gftune-flock $(FLOCK_LIBRARY).a $(FLOCK_LIBRARY).so
FLOCK_INSTALLED := $(addprefix libgftune-flock.,a so so.0 so.$(VERSION)) pkgconfig/gftune-flock.pc

LANGUAGE_FLAGS += -Iprovers/flock/include

.PHONY: install-flock uninstall-flock lint-provers

all: $(FLOCK_PRODUCTS)

# gftune's archive has only the public names, so linking to it shows that no other is used.
$(BUILD)/gftune-flock: $(FLOCK_COMMAND_OBJECTS) $(FLOCK_OBJECTS) $(BUILD)/libgftune.a
	@$(CC) $(ALL_LDFLAGS) $^ $(LIBRARIES) -lcrypto -o $@

$(FLOCK_LIBRARY).a: $(FLOCK_OBJECTS) $(BUILD)/sources
	@$(LD) -r $(FLOCK_OBJECTS) -o $(BUILD)/objects/libgftune-flock.o
	objcopy --localize-hidden $(BUILD)/objects/libgftune-flock.o
	$(AR) rcs $@ $(BUILD)/objects/libgftune-flock.o

$(FLOCK_LIBRARY).so: $(FLOCK_OBJECTS) $(BUILD)/libgftune.so
	@$(CC) -shared -Wl,-soname,$(@F).0 -Wl,-rpath,'$$ORIGIN' $(ALL_LDFLAGS) $^ -lcrypto -lm \
	  -o $@.$(VERSION)
	ln -sf $(@F).$(VERSION) $@.0
	ln -sf $(@F).0 $@

install: install-flock
install-flock: $(FLOCK_PRODUCTS)
	install -D $(BUILD)/gftune-flock "$(DESTDIR)$(BINDIR)/gftune-flock"
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" provers/flock/include/gftune_flock.h
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(FLOCK_LIBRARY).a $(FLOCK_LIBRARY).so.$(VERSION)
	cp -Pf -t "$(DESTDIR)$(LIBDIR)" $(FLOCK_LIBRARY).so $(FLOCK_LIBRARY).so.0
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: gftune-flock' \
	  'Description: A GPU prover and a verifier for flock' 'Version: $(VERSION)' \
	  'Requires: gftune' 'Libs: -L"$${libdir}" -lgftune-flock' 'Libs.private: -lcrypto' | \
	  install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/gftune-flock.pc"

uninstall: uninstall-flock
uninstall-flock:
	rm -f "$(DESTDIR)$(BINDIR)/gftune-flock" "$(DESTDIR)$(INCLUDEDIR)/gftune_flock.h"
	rm -f $(foreach name,$(FLOCK_INSTALLED),"$(DESTDIR)$(LIBDIR)/$(name)")

$(BUILD)/objects/tests.a: $(FLOCK_OBJECTS)
$(BUILD)/fuzzer $(BUILD)/tests/fuzz/test_seeds: private LIBRARIES += -lcrypto

# A prover includes its own files, gftune.h and the system's headers, and nothing else of gftune's.
lint: lint-provers
lint-provers:
	@! $(CC) $(LANGUAGE_FLAGS) -MM $(FLOCK_SOURCES) | tr ' ' '\n' | grep '\.[ch]$$' | \
	  xargs realpath --relative-to=. | sort -u | grep -v -e ^provers/flock/ -e ^runtime/include/ || \
	  { echo "provers/ may include only gftune's public header, and not those." >&2; exit 1; }
