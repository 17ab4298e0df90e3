# `make refit` rebuilds every fitted model in models/ from the public cohorts in $(SHARED)/cohorts.

# The cohort that each recipe is fitted on. The slowest come first, to keep every core busy.
FITTED_ON := admission-death:divine admission-ventilation:divine best-death:divine clerking:divine \
	best-ventilation:divine labs-severity:divine intubation-72h:divine labs-death:montefiore \
	nocos:stony-brook nocos-6:stony-brook
FITTED := $(foreach pair,$(FITTED_ON),$(firstword $(subst :, ,$(pair))))

COHORT_FILES := $(patsubst models/cohorts/%.sql,build/cohorts/%.csv,$(wildcard models/cohorts/*.sql)) \
	$(patsubst models/%,build/%,$(wildcard models/cohorts/*.about.yaml)) build/cohorts/tongji-first.csv

.PHONY: cohorts refit refit-eicu $(FITTED:%=refit-%)

refit:
	@scripts/need-packages $(FIT_PACKAGES)
	@$(MAKE) --no-print-directory -j$(JOBS) -Otarget $(FITTED:%=refit-%)

# Each model's report and out-of-fold risks are left in build/out-of-fold/.
$(FITTED:%=refit-%): refit-%: $(BUILD)/bedside-fit cohorts
	@mkdir -p build/out-of-fold
	@$(BUILD)/bedside-fit models/recipes/$*.yaml \
		build/cohorts/$(patsubst $*:%,%,$(filter $*:%,$(FITTED_ON))).csv \
		-o models/$*.yaml --risks build/out-of-fold/$*.csv >build/out-of-fold/$*.txt
	@sed 3q build/out-of-fold/$*.txt

# Not COVID-19, so it is never put in models/.
refit-eicu: $(BUILD)/bedside-fit cohorts
	@$(BUILD)/bedside-fit models/recipes/intubation-grid.yaml build/cohorts/eicu.csv \
		-o build/intubation-grid.yaml

cohorts: $(COHORT_FILES)

build/cohorts/%.csv: models/cohorts/%.sql
	@test -d $(SHARED)/cohorts/$* || \
		{ echo "There is no $(SHARED)/cohorts/$*: see COHORTS in man/bedside-fit.1" >&2; exit 1; }
	@mkdir -p $(@D)
	@echo "SQL $<"
	@(cd $(SHARED)/cohorts/$* && sqlite3 -init /dev/null -bail -csv -header) <$< >$@

build/cohorts/%.about.yaml: models/cohorts/%.about.yaml
	@mkdir -p $(@D)
	@cp $< $@

# Tongji's patients as they were on their first day of tests.
build/cohorts/tongji-first.csv: build/cohorts/tongji.csv
	@awk -F, 'NR == 1 || $$3 == 1' $< >$@
