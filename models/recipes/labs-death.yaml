id: labs-death
name: bloods
title: Logistic regression on bloods, after Alle 2022
question: death
outcome: Death in hospital
horizon: in hospital
caveat: ignores the vital signs
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death
events_needed: 100
folds: 5
inner_folds: 5
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: median
select: {rank_by: boosted, forward: average_precision}
scale: range
balance: smote
learner: {kind: logistic, cost: 0.1 1 10}

inputs:
  - {id: age, required: true, direction: up}
  - {id: wbc, required: true, log_offset: 1}
  - {id: lymphocytes, required: true, direction: down, log_offset: 0.1}
  - {id: d_dimer, required: true, direction: up, log_offset: 1}
  - {id: ferritin, keep: true, direction: up, log_offset: 1}
  - {id: lymphocyte_pct, keep: true, direction: down, log_offset: 1}
  - {id: nlr, keep: true, direction: up, log_offset: 1}
  - {id: troponin, keep: true, direction: up, log_offset: 1}
  - {id: inr, keep: true, direction: up, log_offset: 0.1}
  - {id: il6, keep: true, direction: up, log_offset: 1}
  - {id: ldh, keep: true, direction: up, log_offset: 1}
  - {id: crp, direction: up, log_offset: 10}
  - {id: bun, direction: up, log_offset: 1}
  - {id: creatinine, direction: up, log_offset: 0.1}
  - {id: platelets, direction: down, log_offset: 50}
  - {id: glucose, direction: up, log_offset: 1, min: 70}
  # Below these, a straight line would reward hypoglycaemia and hyponatraemia.
  - {id: sodium, direction: up, min: 135}

facts:
  - heading: Method
    text: >-
      Alle et al., 2022: logistic regression after median imputation, forward selection by
      XGBoost's importance, min-max scaling and SMOTE. These are not the authors' weights.
  - heading: Departures from the paper
    text: >-
      The paper scores every blood sample up to the day of death, which is easier; this model was
      fitted on admission values. The paper's inputs are kept wherever the cohort has them, with age
      and the lymphocyte count added, and the selection decides on six routine bloods. Skewed
      results enter as logarithms. A weight that would go against its clinical direction is zero.
      The output is calibrated, since SMOTE inflates it.
