id: admission-ventilation
name: admission
title: Random forest on the admission values, after Raman 2023
question: ventilation
outcome: Invasive ventilation in this admission
horizon: in hospital
events: [ventilation]
reads: admission
categories: [0.05, 0.15, 0.4]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == invasive, text: already ventilated}
  - {when: treatment_ceiling, text: not for invasive ventilation, unanswered: if for full escalation}

column: ventilation
events_needed: 100
for_triage: true
folds: 10
inner_folds: 3
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [rox, qcsi, news2]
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
  trees: 64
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
  - {id: age, required: true}
  - {id: spo2, required: true, direction: down}
  - {id: fio2, required: true, direction: up}
  - {id: resp_rate, required: true, direction: up}
  - {id: sf_ratio, direction: down}
  - {id: vaccination, keep: true, direction: down}
  - {id: sex}
  - {id: smoking}
  - {id: care_home}
  - {id: hypertension, direction: up}
  - {id: diabetes, direction: up}
  - {id: obesity, direction: up}
  - {id: coronary_disease, direction: up}
  - {id: heart_failure}
  - {id: lung_or_asthma, direction: up}
  - {id: kidney_disease, direction: up}
  - {id: liver_disease, direction: up}
  - {id: stroke}
  - {id: dementia}
  - {id: cancer}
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
      Raman et al., 2023: a class-weighted random forest of 64 trees. It shares its 25 inputs with
      the model of death; they are those that matter most on average over repeated forests
      for both outcomes. These are not the authors' trees.
  - heading: Departures from the paper
    text: >-
      The paper's list of inputs was not available, so they are chosen from what is known at
      admission, with vaccination and respiratory state always kept. Depth is searched up to 7, not
      9, on smaller forests; the numbers of trees and inputs are fixed, and every tree counts
      alike. The 50-neighbour imputer, which the paper uses for the immature platelet fraction,
      fills every gap in the fitting rows. The trees keep to clinical directions, and try the
      required inputs five times as often as the others, which keeps the risk right at triage. The
      paper's score and its bands are not probabilities, so the risk is a calibration of that score.
