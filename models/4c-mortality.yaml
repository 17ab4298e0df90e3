format: 1
id: 4c-mortality
version: "2020"
kind: points
name: 4C
title: ISARIC 4C Mortality Score
outcome: Death in hospital
horizon: in hospital
cohort: UK 2020
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}
cautions:
  - when: on_oxygen and spo2 >= 92
    text: 4C expects SpO2 on air. This one was read on oxygen, so the risk may be understated.
items:
  - id: age
    label: Age
    points: 2 * (age >= 50) + 2 * (age >= 60) + 2 * (age >= 70) + (age >= 80)
  - {id: sex, label: Sex at birth, points: sex == male}
  - id: comorbidities
    label: Comorbidities
    points: >-
      min(2, (coronary_disease or heart_failure) + lung_disease + (kidney_disease == severe) +
      (liver_disease != no) + dementia + neurological_disease + connective_tissue_disease +
      diabetes + hiv + cancer + obesity)
  - {id: resp_rate, label: Respiratory rate, points: (resp_rate >= 20) + (resp_rate >= 30)}
  - {id: spo2, label: SpO2, points: 2 * (spo2 < 92)}
  - {id: gcs, label: GCS, points: 2 * (gcs < 15)}
  - {id: bun, label: Urea, points: (bun >= 19.6) + 2 * (bun > 39.2)} # 7 and 14 mmol/L
  - {id: crp, label: CRP, points: (crp >= 50) + (crp >= 100)}
risk_at: >-
  0.000 0.003 0.008 0.023 0.048 0.075 0.078 0.117 0.144 0.192 0.229
  0.269 0.329 0.401 0.446 0.516 0.591 0.661 0.758 0.774 0.829 0.875
bands:
  - {when: total <= 3, name: low, observed: 0.012, reassures: true}
  - {when: total <= 8, name: intermediate, observed: 0.099}
  - {when: total <= 14, name: high, observed: 0.314}
  - {when: total >= 15, name: very high, observed: 0.615}
figures:
  - {patients: "The paper's derivation", n: 35463, auroc: 0.79}
  - {patients: "The paper's validation", n: 22361, auroc: 0.77}
facts:
  - heading: Source
    text: Knight SR et al. BMJ 2020;370:m3339.
  - heading: Population
    text: >-
      Adults admitted with COVID-19 in the UK from February to June 2020, of whom about three in
      ten died. The risk is the share who died at each total, and rests on few patients at the ends.
  - heading: Choices
    text: >-
      Urea of exactly 7 or 14 mmol/L scores 1. Coronary disease and heart failure count once, as
      heart disease. Hypertension, asthma and mild kidney disease do not count, and a stroke counts
      only if it is entered as a neurological disease.
