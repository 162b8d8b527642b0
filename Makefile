# make               builds the command, the libraries and the examples
# make setup         gets what is missing, NVRTC included, and builds
# make tune          does that, tunes, and prints the winners beside the baselines
# make test          gets what is missing and runs every test
# make test-quick    runs the tests that take under a minute in all
# make lint          checks formatting, lints and type-checks
# make install       under PREFIX and DESTDIR; `make uninstall` undoes it
# make dist          a tarball of the source; `make wheel` builds the Python package
# make sanitize-gpu  compute-sanitizer over every kernel family
# make pack-tests    the C tests, for a GPU machine that cannot build them

BUILD ?= build

SOURCE_FOLDERS := $(wildcard .ci base db docs examples gen mk provers runtime templates tests tuner)
SOURCE_FILES = $(wildcard Makefile README.md LICENSE-* pyproject.toml .busted .clang-* .gitignore) \
  $(wildcard .lua*) $(sort $(shell find $(SOURCE_FOLDERS) -type f -not -path '*/__pycache__/*'))

.DELETE_ON_ERROR:
.PHONY: all clean

all:

FIRST_FRAGMENTS := mk/build.mk mk/setup.mk mk/test.mk
include $(FIRST_FRAGMENTS)
include $(filter-out $(FIRST_FRAGMENTS),$(sort $(wildcard mk/*.mk)))

clean:
	rm -rf $(BUILD)
