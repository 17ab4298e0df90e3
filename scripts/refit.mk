# `make refit` rebuilds every fitted model in models/ from the public cohorts in $(SHARED)/cohorts.
# `make validate` measures them, for the table in bedside-evidence(7).

# The cohort that each recipe is fitted on, in the order of that table.
FITTED_ON := best-death:divine admission-death:divine labs-death:montefiore nocos-6:stony-brook \
	nocos:stony-brook clerking:divine best-ventilation:divine admission-ventilation:divine \
	intubation-72h:divine labs-severity:divine
FITTED := $(foreach pair,$(FITTED_ON),$(firstword $(subst :, ,$(pair))))

COHORT_FILES := $(patsubst models/cohorts/%.sql,build/cohorts/%.csv,$(wildcard models/cohorts/*.sql)) \
	$(patsubst models/%,build/%,$(wildcard models/cohorts/*.about.yaml))

FIT_INPUTS := $(COHORT_FILES) $(filter-out $(FITTED:%=models/%.yaml),$(wildcard forms/* models/*.yaml))

.PHONY: cohorts fitted refit validate

refit: fitted
	@cp $(FITTED:%=build/fitted/%.yaml) models/

# Out-of-fold figures come only from fitting again, so check that this gave the shipped models.
validate: fitted
	@for id in $(FITTED); do cmp -s build/fitted/$$id.yaml models/$$id.yaml || \
		{ echo "models/$$id.yaml is not what its recipe gives here: run 'make refit'" >&2; exit 1; }; done
	@for id in $(FITTED); do awk '{ print } !NF { exit }' build/fitted/$$id.txt; done | \
		awk '/^(Age|Sex) / { skip = $$0 !~ / [0-9]+ +[0-9]+ /; next } !skip; { skip = 0 }' \
		>build/fitted/table
	@scripts/paste-figures man/bedside-evidence.7 table <build/fitted/table
	@cat build/fitted/table

fitted:
	@scripts/need-packages $(FIT_PACKAGES)
	@$(MAKE) -s -j$(JOBS) -Otarget $(FITTED:%=build/fitted/%.yaml)

# Each model's report and out-of-fold risks are left beside it.
build/fitted/%.yaml: models/recipes/%.yaml $(BUILD)/bedside-fit $(FIT_INPUTS)
	@mkdir -p $(@D)
	@echo "FIT $*"
	@$(BUILD)/bedside-fit $< build/cohorts/$(patsubst $*:%,%,$(filter $*:%,$(FITTED_ON))).csv \
		-o $@ --risks $(@:.yaml=.csv) >$(@:.yaml=.txt)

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
