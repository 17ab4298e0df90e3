# The shipped Bayesian network. Length of stay is left out: it is no measurement at admission.

NETWORK_COLUMNS := age spo2 temperature bun creatinine glucose sodium crp d_dimer troponin ferritin \
	il6 inr wbc lymphocytes platelets death
NETWORK_COHORT := Montefiore, the Bronx, spring 2020 (Altschul et al., Sci Rep 2020;10:16726; \
	licence believed to be CC0, but not confirmed)

.PHONY: networks
refit: networks
networks: $(BUILD)/bedside-fit build/cohorts/montefiore.csv
	@$(BUILD)/bedside-fit bayes learn build/cohorts/montefiore.csv --cohort '$(NETWORK_COHORT)' \
		$(NETWORK_COLUMNS:%=--column %) -o models/networks/montefiore.yaml >/dev/null
