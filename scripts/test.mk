# Tests and source checks. Each tests/FOLDER/test_*.c is one cmocka program.

TEST_SOURCES := $(wildcard tests/*/test_*.c)
# ONLY=word runs the test programs whose path holds that word.
TESTS := $(foreach t,$(TEST_SOURCES:%.c=$(BUILD)/%),$(if $(findstring $(or $(ONLY),/),$(t)),$(t)))
C_FILES = $(shell find src ui tests -name '*.[ch]')
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test check sanitize format check-format check-warnings check-tidy

test:
	@scripts/need-packages $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -j$(JOBS) check

check: $(BUILD)/bedside $(BUILD)/bedside-fit $(TESTS)
	@BUILD=$(BUILD) scripts/run-tests $(TESTS)

sanitize:
	@$(MAKE) --no-print-directory test BUILD=build/sanitize HARDENING= CFLAGS='-O1 -g $(SANITIZERS)'

$(BUILD)/libsupport.a: $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(addprefix $(BUILD)/,libsupport.a libfit.a libbedside.a) | data-links
	@mkdir -p $(@D)
	@$(LINK) $^ -lcmocka $(FIT_LIBS) $(CORE_LIBS) -o $@

format:
	clang-format -i $(or $(FILES),$(C_FILES))

check-format:
	@clang-format --dry-run --Werror $(or $(FILES),$(C_FILES))

check-warnings:
	@$(MAKE) --no-print-directory -j$(JOBS) BUILD=build/strict CFLAGS='-O2 -Werror' \
		$(SOURCES:%.c=build/strict/obj/%.o)

check-tidy:
	@printf '%s\n' $(filter %.c,$(or $(FILES),$(C_FILES))) | \
		xargs -P$(JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -fno-caret-diagnostics
