# `make` builds and installs nothing. `make run` and `make test` first install what is missing.

VERSION := 0.1.0
BUILD ?= build
SHARED ?= ../shared
JOBS ?= $(shell nproc)
export SHARED

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wundef -Wwrite-strings
HARDENING ?= -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection
LANGUAGE := -std=c11 -D_GNU_SOURCE -DNCURSES_WIDECHAR=1 -DBEDSIDE_VERSION='"$(VERSION)"' -Isrc -I.
COMPILE = $(CC) $(LANGUAGE) $(HARDENING) -fPIE $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) -pie -Wl,-z,relro,-z,now,--as-needed $(LDFLAGS)

CORE_LIBS := -lyaml -lsqlite3 -ljansson -lcsv -lm
SCREEN_LIBS := -lncursesw -ltinfo
FIT_LIBS := -lxgboost -llinear -lgsl -lgslcblas

RUN_PACKAGES := gcc libc6-dev libncurses-dev libyaml-dev libsqlite3-dev libjansson-dev libcsv-dev
FIT_PACKAGES := $(RUN_PACKAGES) libxgboost-dev liblinear-dev libgsl-dev sqlite3
TEST_PACKAGES := $(FIT_PACKAGES) libcmocka-dev tmux

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
CORE_SOURCES := $(wildcard $(patsubst %,src/%/*.c,base form model history exchange stats site))
FIT_SOURCES := $(wildcard src/fit/*.c src/fit/*/*.c)
CLI_SOURCES := $(wildcard src/cli/*.c)
BEDSIDE_SOURCES := $(CLI_SOURCES) $(wildcard src/cli/bedside/*.c ui/*.c ui/*/*.c)
FITTER_SOURCES := $(CLI_SOURCES) $(wildcard src/cli/fit/*.c)
SOURCES := $(sort $(CORE_SOURCES) $(FIT_SOURCES) $(BEDSIDE_SOURCES) $(FITTER_SOURCES))

# bedside needs none of the fitting libraries, so it is built even where they are absent.
HAVE_FIT_LIBS := $(shell $(CC) $(CPPFLAGS) -M -include xgboost/c_api.h -include linear.h \
	-include gsl/gsl_cdf.h -x c /dev/null >/dev/null 2>&1 && echo yes)

.PHONY: all run clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/bedside $(if $(HAVE_FIT_LIBS),$(BUILD)/bedside-fit)
	@$(if $(HAVE_FIT_LIBS),:,echo "bedside-fit is not built: it needs libxgboost-dev, liblinear-dev and libgsl-dev")

run:
	@scripts/need-packages $(RUN_PACKAGES)
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/bedside
	@$(BUILD)/bedside

clean:
	rm -rf $(BUILD)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) $(if $(filter tests/%,$<),-Wall,$(WARNINGS)) -c $< -o $@

$(BUILD)/libbedside.a: $(call objects,$(CORE_SOURCES))
$(BUILD)/libfit.a: $(call objects,$(FIT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/bedside: $(call objects,$(BEDSIDE_SOURCES)) $(BUILD)/libbedside.a | data-links
	@$(LINK) $^ $(SCREEN_LIBS) $(CORE_LIBS) -o $@

$(BUILD)/bedside-fit: $(call objects,$(FITTER_SOURCES)) $(BUILD)/libfit.a $(BUILD)/libbedside.a | data-links
	@$(LINK) $^ $(FIT_LIBS) $(CORE_LIBS) -o $@

# A program finds its data in ../share/bedside or, as build/bedside does, in its parent folder.
# These links give the first to the variant builds in build/NAME/.
.PHONY: data-links
data-links:
ifneq ($(BUILD),build)
	@mkdir -p $(BUILD)/../share/bedside
	@ln -sfnr forms models $(BUILD)/../share/bedside/
endif

include $(wildcard scripts/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
