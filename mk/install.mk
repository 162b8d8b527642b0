# Installing, and the two things to hand to others: a tarball of the source, and a Python wheel.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man

PUBLIC_HEADERS := $(patsubst runtime/include/%,%,$(call files,runtime/include,*.h))
LIBRARY_NAMES := libgftune.a libgftune.so libgftune.so.$(VERSION) $(SONAME)
NVRTC_FOLDER := $(DESTDIR)$(PREFIX)/lib/gftune
DIST := gftune-$(VERSION)

.PHONY: install uninstall dist wheel

all: $(BUILD)/gftune.1

$(BUILD)/gftune.1: mk/manual.lua tuner/gftune.1.in $(BUILD)/gftune
	@$(LUA) $^ $(VERSION) >$@

# NVRTC goes along if it was fetched, since the installed programs would otherwise find none.
install: $(BUILD)/gftune $(BUILD)/libgftune.a $(BUILD)/libgftune.so $(BUILD)/gftune.1
	install -D $(BUILD)/gftune "$(DESTDIR)$(BINDIR)/gftune"
	install -D -m 644 $(BUILD)/gftune.1 "$(DESTDIR)$(MANDIR)/man1/gftune.1"
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libgftune.a $(BUILD)/libgftune.so.$(VERSION)
	ln -sf libgftune.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libgftune.so"
	@for header in $(PUBLIC_HEADERS); do \
	  install -D -m 644 runtime/include/$$header "$(DESTDIR)$(INCLUDEDIR)/$$header" || exit; \
	done
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' \
	  'Name: gftune' 'Description: Tuned GPU kernels for finite fields' 'Version: $(VERSION)' \
	  'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lgftune' \
	  'Libs.private: $(SHARED_LIBRARIES) -pthread' | \
	  install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/gftune.pc"
	@test ! -d $(BUILD)/nvrtc || install -v -D -m 644 -t "$(NVRTC_FOLDER)" $(BUILD)/nvrtc/libnvrtc*
	@test -n "$(DESTDIR)" || test ! -w /etc/ld.so.cache || ldconfig || true

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/gftune" "$(DESTDIR)$(MANDIR)/man1/gftune.1"
	rm -f $(foreach name,$(LIBRARY_NAMES) pkgconfig/gftune.pc,"$(DESTDIR)$(LIBDIR)/$(name)")
	rm -f $(foreach name,$(PUBLIC_HEADERS),"$(DESTDIR)$(INCLUDEDIR)/$(name)")
	rm -f "$(NVRTC_FOLDER)"/libnvrtc*
	@rmdir "$(DESTDIR)$(INCLUDEDIR)/gftune" "$(NVRTC_FOLDER)" 2>/dev/null || true

dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --owner=0 --group=0 --transform 's,^,$(DIST)/,' \
	  --file $(BUILD)/$(DIST).tar.gz $(SOURCE_FILES)
	@echo $(BUILD)/$(DIST).tar.gz

# auditwheel adds the libraries that not every Linux has, and names the oldest glibc that serves.
wheel:
	@mk/packages.sh $(BUILD_PACKAGES) $(PYTHON_PACKAGES)
	@$(MAKE) --no-print-directory --silent $(VENV)/installed
	@rm -rf $(BUILD)/bare-wheel $(BUILD)/$(DIST)-*.whl
	$(VENV)/bin/hatchling build --target wheel --directory $(BUILD)/bare-wheel
	PATH="$(abspath $(VENV))/bin:$$PATH" auditwheel repair --wheel-dir $(BUILD) $(BUILD)/bare-wheel/*
	$(VENV)/bin/twine check --strict $(BUILD)/$(DIST)-*.whl
	@ls $(BUILD)/$(DIST)-*.whl
