# `make studies` repeats the papers' experiments, and puts the results in bedside-studies(7).

study = $(1) models/recipes/$(2).yaml build/cohorts/$(3).csv
WUHAN := $(call study,learners,studies/wuhan,tongji) --learner network --learner logistic

STUDY_eicu := $(call study,,intubation-grid,eicu) -o build/studies/intubation-grid.yaml
STUDY_waves := $(call study,periods,studies/lasso,divine) --by wave
STUDY_labs-death := $(call study,learners,labs-death,montefiore)
STUDY_labs-severity := $(call study,learners,labs-severity,divine)
STUDY_vitals-death := $(call study,learners,studies/vitals-death,divine)
STUDY_vitals-severity := $(call study,learners,studies/vitals-severity,divine)
STUDY_plain-death := $(call study,learners,admission-death,divine) --learner forest --learner logistic
STUDY_plain-clerking := $(call study,learners,clerking,divine) --learner network --learner logistic
STUDY_wuhan := $(WUHAN) --by days_to_outcome
STUDY_carried := $(WUHAN) --test build/cohorts/stony-brook.csv
STUDIES := $(patsubst STUDY_%,%,$(filter STUDY_%,$(.VARIABLES)))

.PHONY: studies
studies:
	@scripts/need-packages $(FIT_PACKAGES)
	@$(MAKE) -s -j$(JOBS) -Otarget $(STUDIES:%=build/studies/%.txt)
	@for name in $(filter-out eicu,$(STUDIES)); do \
		scripts/paste-figures man/bedside-studies.7 $$name <build/studies/$$name.txt || exit; done
	@sed -n '2,/^Sex/{/^Sex/!p}' build/studies/eicu.txt | scripts/paste-figures man/bedside-studies.7 eicu

build/studies/%.txt: $(BUILD)/bedside-fit $(FIT_INPUTS) $(shell find models/recipes -type f)
	@mkdir -p $(@D)
	@echo "bedside-fit $(strip $(STUDY_$*))"
	@$(BUILD)/bedside-fit $(STUDY_$*) >$@
