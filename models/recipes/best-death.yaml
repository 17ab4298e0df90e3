id: best-death
name: boosted
title: Boosted trees on the admission values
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
events_needed: 200
for_triage: true
folds: 10
inner_folds: 4
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: neighbours
select: {rank_by: boosted, repeats: 10, count: 30}
learner:
  kind: boosted
  trees: 300
  depth: 1 2 3
  features: 6
  emphasis: 10
  rate: 0.06
  leaf: 3
  penalty: 10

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
  - {id: ipf}
  - {id: neutrophils, log_offset: 1}
  - {id: bun, direction: up, log_offset: 1}
  - {id: creatinine, direction: up, log_offset: 0.1}
  - {id: ldh, direction: up, log_offset: 1}
  - {id: ferritin, direction: up, log_offset: 1}
  - {id: troponin, direction: up, log_offset: 1}

facts:
  - heading: Method
    text: >-
      No paper's method: 300 small boosted trees, on the 30 admission values that they find most
      useful. It has the required inputs and the directions of admission-death, and ranks patients
      better than that forest does under the same folds. Logistic regression on the forest's inputs
      does as well on DIVINE.
