# For study: Levy's LASSO, free to choose among all that is known in the emergency department. It
# serves a cohort that lacks the BUN or ESI that nocos requires. No model of it is shipped.
id: lasso
name: LASSO
title: LASSO on the admission values, after Levy 2020
question: death
outcome: Death in hospital
horizon: in hospital
events: [death]
reads: admission
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death
events_needed: 100
folds: 10
inner_folds: 10
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65]
impute: mean
scale: standard
learner: {kind: lasso}

inputs:
  - {id: age, required: true, direction: up}
  - {id: sex}
  - {id: vaccination, direction: down}
  - {id: care_home}
  - {id: hypertension}
  - {id: diabetes}
  - {id: heart_failure}
  - {id: lung_or_asthma}
  - {id: kidney_disease}
  - {id: dementia}
  - {id: cancer}
  - {id: esi, direction: down}
  - {id: spo2, direction: down}
  - {id: fio2, direction: up}
  - {id: resp_rate, direction: up}
  - {id: pulse}
  - {id: sbp}
  - {id: dbp}
  - {id: temperature}
  - {id: crp, direction: up}
  - {id: d_dimer, direction: up, log_offset: 1}
  - {id: bun, direction: up}
  - {id: wbc, log_offset: 1}
  - {id: neutrophils, log_offset: 1}
  - {id: lymphocytes, log_offset: 0.1}
  - {id: haemoglobin}
  - {id: platelets}
  - {id: rdw}
  - {id: bicarbonate}
  - {id: glucose}

facts:
  - heading: Method
    text: >-
      Levy et al., 2020: a least-squares LASSO on z-scores with mean imputation, whose penalty
      chooses the inputs. The output is calibrated.
