# The public cohorts, reshaped by models/cohorts/*.sql.

COHORTS := $(patsubst models/cohorts/%.sql,build/cohorts/%.csv,$(wildcard models/cohorts/*.sql))

.PHONY: cohorts
cohorts: $(COHORTS)

build/cohorts/%.csv: models/cohorts/%.sql
	@mkdir -p $(@D)
	@echo "SQL $<"
	@(cd $(SHARED)/cohorts/$* && sqlite3 -init /dev/null -bail -csv -header) <$< >$@

# Tongji's patients as they were on the first day of tests.
cohorts: build/cohorts/tongji-first.csv
build/cohorts/tongji-first.csv: build/cohorts/tongji.csv
	@awk -F, 'NR == 1 || $$3 == 1' $< >$@
