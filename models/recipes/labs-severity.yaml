id: labs-severity
name: bloods
title: Boosted trees on bloods and oxygenation, after Alle 2022
question: severity
outcome: Intensive care, any ventilation or death
horizon: in hospital
events: [death, icu, ventilation]
reads: latest
categories: [0.1, 0.3, 0.6]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == niv or oxygen == invasive, text: already ventilated}

column: severe
events_needed: 100
folds: 5
inner_folds: 5
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-deterioration, news2]
impute: median
select: {rank_by: boosted, forward: auroc}
scale: range
balance: smote
learner: {kind: boosted, trees: 200, depth: 1 2 3, features: 4, rate: 0.05, leaf: 10, penalty: 10}

inputs:
  - {id: age, required: true, direction: up}
  - {id: spo2, required: true, direction: down}
  - {id: fio2, required: true, direction: up}
  - {id: wbc, required: true}
  - {id: lymphocytes, required: true}
  - {id: neutrophils, keep: true}
  - {id: ldh, keep: true, direction: up}
  - {id: lymphocyte_pct, keep: true}
  - {id: neutrophil_pct, keep: true}
  - {id: diabetes, keep: true, direction: up}
  - {id: ferritin, keep: true, direction: up}
  - {id: inr, keep: true, direction: up}
  - {id: il6, keep: true, direction: up}
  - {id: eosinophils, keep: true}
  - {id: haematocrit, keep: true}
  - {id: haemoglobin}
  - {id: crp, direction: up}
  - {id: d_dimer, direction: up}

facts:
  - heading: Method
    text: >-
      Alle et al., 2022: XGBoost after median imputation, forward selection by importance,
      min-max scaling and SMOTE. These are not the authors' trees.
  - heading: Departures from the paper
    text: >-
      The paper calls any need for oxygen severe; this outcome is narrower. The paper scores every
      blood sample of a stay; this model was fitted on admission values. The paper's inputs are
      kept wherever the cohort has them, with age, FiO2 and the white and lymphocyte counts added.
      The selection decides on haemoglobin, CRP and D-dimer. The trees keep to clinical directions,
      and the output is calibrated, since SMOTE inflates it.
