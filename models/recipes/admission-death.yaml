id: admission-death
name: admission
title: Random forest on the admission values, after Raman 2023
question: death
outcome: Death within 30 days
horizon: 30 days
events: [death]
within_hours: 720
reads: admission
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death_30d
events_needed: 100
for_triage: true
folds: 10
inner_folds: 3
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: neighbours
# admission-death and admission-ventilation come to one list of inputs, as in the paper, so long as
# they have the same seed, selection and candidates.
select:
  rank_by: forest
  repeats: 3
  count: 25
  outcomes:
    - {column: death_30d, unless: age < 18}
    - {column: ventilation, unless: age < 18 or treatment_ceiling or oxygen == invasive}
balance: weights
learner:
  kind: forest
  trees: 192
  depth: 3 4 5 6 7
  features: 1 2 3 4 5
  emphasis: 5
  leaf: 20
  search_trees: 32
paper:
  link: score
  name: Weighted forest score
  bands:
    - {name: insignificant, up_to: 0.49}
    - {name: low, up_to: 0.65}
    - {name: moderate, up_to: 0.80}
    - {name: high}

inputs:
  - {id: age, required: true, direction: up}
  - {id: spo2, required: true, direction: down}
  - {id: fio2, required: true, direction: up}
  - {id: resp_rate, required: true, direction: up}
  - {id: sf_ratio, direction: down}
  - {id: vaccination, keep: true, direction: down}
  - {id: sex}
  - {id: smoking}
  - {id: care_home, direction: up}
  - {id: hypertension, direction: up}
  - {id: diabetes, direction: up}
  - {id: obesity}
  - {id: coronary_disease, direction: up}
  - {id: heart_failure, direction: up}
  - {id: lung_or_asthma, direction: up}
  - {id: kidney_disease, direction: up}
  - {id: liver_disease, direction: up}
  - {id: stroke, direction: up}
  - {id: dementia, direction: up}
  - {id: cancer, direction: up}
  - {id: connective_tissue_disease}
  - {id: hiv}
  - {id: symptom_days}
  - {id: fever}
  - {id: cough}
  - {id: dyspnoea, direction: up}
  - {id: myalgia}
  - {id: abdominal_pain}
  - {id: diarrhoea_vomiting}
  - {id: confusion, direction: up}
  - {id: anosmia}
  - {id: pulse}
  - {id: sbp}
  - {id: dbp}
  - {id: temperature}
  - {id: infiltrates, direction: up}
  - {id: crp, direction: up}
  - {id: d_dimer, direction: up, log_offset: 1}
  - {id: wbc, log_offset: 1}
  - {id: lymphocytes, log_offset: 0.1}
  - {id: lymphocyte_pct}
  - {id: haemoglobin}
  - {id: platelets}
  - {id: ipf, keep: true}
  - {id: neutrophils, log_offset: 1}
  - {id: bun, direction: up, log_offset: 1}
  - {id: creatinine, direction: up, log_offset: 0.1}
  - {id: ldh, direction: up, log_offset: 1}
  - {id: ferritin, direction: up, log_offset: 1}
  - {id: troponin, direction: up, log_offset: 1}

facts:
  - heading: Method
    text: >-
      Raman et al., 2023: a class-weighted random forest of 192 trees. It shares its 25 inputs with
      the model of ventilation; they are those that matter most on average over repeated forests
      for both outcomes. These are not the authors' trees.
  - heading: A plainer alternative
    text: On DIVINE, logistic regression on the same inputs ranks patients better, as does best-death.
  - heading: Departures from the paper
    text: >-
      The paper's list of inputs was not available, so they are chosen from what is known at
      admission, with vaccination and respiratory state always kept. Depth is searched up to 7, not
      9, on smaller forests; the numbers of trees and inputs are fixed, and every tree counts
      alike. The 50-neighbour imputer, which the paper uses for the immature platelet fraction,
      fills every gap in the fitting rows. The trees keep to clinical directions, and try the
      required inputs five times as often as the others, which keeps the risk right at triage. The
      paper's score and its bands are not probabilities, so the risk is a calibration of that score.
