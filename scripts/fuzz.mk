# `make fuzz` runs each parser under libFuzzer and the sanitisers. `make fuzz-csv` runs one.

FUZZ_SECONDS ?= 600
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_FLAGS = -O1 -g -fsanitize=fuzzer-no-link,float-cast-overflow $(SANITIZERS)

# What each starts from, beside its folder in tests/fuzz/seeds.
SEEDS_form := forms/*.yaml
SEEDS_model := models/*.yaml
SEEDS_recipe := models/recipes/*.yaml
SEEDS_fhir := $(SHARED)/exchange/fhir/us_core/*.json
SEEDS_hl7 := $(SHARED)/exchange/hl7v2/*.hl7

.PHONY: fuzz fuzzers
fuzz: $(FUZZERS:%=fuzz-%)

fuzzers:
	@scripts/need-packages $(FIT_PACKAGES) clang libclang-rt-dev
	@$(MAKE) --no-print-directory -j$(JOBS) BUILD=build/fuzz CC=clang HARDENING= WARNINGS= \
		CFLAGS='$(FUZZ_FLAGS)' $(FUZZERS:%=build/fuzz/fuzzers/%)

fuzz-%: fuzzers
	@mkdir -p build/fuzz/corpus/$*
	@for seed in $(wildcard $(SEEDS_$*) tests/fuzz/seeds/$*/*); do install -m 644 $$seed build/fuzz/corpus/$*; done
	build/fuzz/fuzzers/$* -max_total_time=$(FUZZ_SECONDS) -max_len=32768 -timeout=20 -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=build/fuzz/$*- build/fuzz/corpus/$*

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/libfit.a $(BUILD)/libbedside.a
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer $^ $(FIT_LIBS) $(CORE_LIBS) -o $@
