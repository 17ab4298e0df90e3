# Benchmarks, on the public cohorts. bedside-performance(7) has the results.

BENCHES := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/bench/*.c))
BENCH_COHORT := build/cohorts/divine.csv
# For bench-peers: one with shap, scikit-learn and PyYAML. By default micromamba makes one.
PEERS_PYTHON ?= build/peers/bin/python

.PHONY: bench bench-peers bench-programs

bench-programs:
	@scripts/need-packages $(FIT_PACKAGES) time
	@$(MAKE) -s -j$(JOBS) all $(BENCHES) $(BENCH_COHORT)

bench: bench-programs
	@for model in $(filter %:divine,$(FITTED_ON)); do \
		$(BUILD)/bench/scoring models/$${model%:*}.yaml $(BENCH_COHORT) || exit; done
	@$(BUILD)/bench/keystroke $(BUILD)/bedside $(BENCH_COHORT)
	@tests/bench/commands $(BUILD) $(BENCH_COHORT)
	@$(BUILD)/bench/history

bench-peers: bench-programs $(PEERS_PYTHON)
	@OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 NUMBA_NUM_THREADS=1 \
		$(PEERS_PYTHON) tests/bench/peers.py $(BUILD) $(BENCH_COHORT)

build/peers/bin/python:
	micromamba create -y -q -p $(abspath build/peers) -c conda-forge python=3.11 shap scikit-learn pyyaml

$(BUILD)/bench/%: $(BUILD)/obj/tests/bench/%.o $(BUILD)/libbedside.a
	@mkdir -p $(@D)
	@$(LINK) $^ $(CORE_LIBS) -o $@
