format: 1
id: 4c-deterioration
version: "2020-10"
kind: formula
name: 4C
title: ISARIC 4C Deterioration model
question: severity
outcome: Ventilatory support, critical care or death
horizon: in hospital
cohort: UK 2020
events: [death, icu, ventilation]
reads: latest
categories: [0.1, 0.3, 0.6]
decimals: 2
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen >= niv, text: already ventilated}
inputs:
  - {id: age, unit: years, min: 18, max: 110}
  - {id: resp_rate, unit: /min, min: 0, max: 150}
  - {id: spo2, unit: "%", min: 50, max: 100}
  - {id: bun, unit: mg/dL, min: 0, max: 280}
  - {id: crp, unit: mg/L, min: 0, max: 750}
  - {id: lymphocytes, unit: 10^9/L, min: 0, max: 100}
intercept: 3.9477675
items:
  - {id: hospital_acquired, label: Hospital-acquired, points: 0.30264598 * hospital_acquired}
  - {id: sex, label: Sex at birth, points: 0.23828712 * (sex == male)}
  - {id: infiltrates, label: Infiltrates, points: 0.31847127 * infiltrates}
  - {id: on_oxygen, label: On oxygen, points: 0.7445508 * on_oxygen}
  - {id: gcs, label: GCS, points: 0.60850246 * (gcs < 15)}
  - id: age
    label: Age
    points: >-
      0.015879049 * age
      - 4.4564722e-6 * cube(max(age - 38.512329, 0))
      + 4.28408e-5 * cube(max(age - 67.709726, 0))
      - 7.1088239e-5 * cube(max(age - 81.136986, 0))
      + 3.2703912e-5 * cube(max(age - 92.917808, 0))
  - id: resp_rate
    label: Respiratory rate
    points: >-
      -0.014521958 * resp_rate
      + 0.0013714322 * cube(max(resp_rate - 16, 0))
      - 0.0024680963 * cube(max(resp_rate - 19, 0))
      + 0.0012019736 * cube(max(resp_rate - 24, 0))
      - 0.00010530953 * cube(max(resp_rate - 37, 0))
  - id: spo2
    label: SpO2
    points: >-
      -0.069756781 * spo2
      - 9.7878243e-5 * cube(max(spo2 - 84, 0))
      + 0.0039440211 * cube(max(spo2 - 94, 0))
      - 0.0055245187 * cube(max(spo2 - 96, 0))
      + 0.0016783758 * cube(max(spo2 - 100, 0))
  - id: bun
    label: Urea
    points: >-
      0.053063087 * bun / 2.8
      + 0.00085886997 * cube(max(bun / 2.8 - 2.9, 0))
      - 0.0020481614 * cube(max(bun / 2.8 - 5.7, 0))
      + 0.0012904492 * cube(max(bun / 2.8 - 9.1, 0))
      - 0.00010115771 * cube(max(bun / 2.8 - 25.3, 0))
  - id: crp
    label: CRP
    points: >-
      0.0097987358 * crp
      - 4.6646557e-7 * cube(max(crp - 5, 0))
      + 6.9431888e-7 * cube(max(crp - 45, 0))
      - 2.0921347e-7 * cube(max(crp - 112, 0))
      - 1.8639842e-8 * cube(max(crp - 294, 0))
  - id: lymphocytes
    label: Lymphocytes
    points: >-
      -0.47068824 * lymphocytes
      + 0.20729218 * cube(max(lymphocytes - 0.3, 0))
      - 0.27907857 * cube(max(lymphocytes - 0.7, 0))
      + 0.03009229 * cube(max(lymphocytes - 1.1, 0))
      + 0.041694093 * cube(max(lymphocytes - 2.4, 0))
figures:
  - {patients: "The preprint's London hold-out", auroc: 0.77, auroc_low: 0.75, auroc_high: 0.78}
facts:
  - heading: Source
    text: >-
      Gupta RK et al. Lancet Respir Med 2021. This is the spline equation of the October 2020
      preprint (75,016 adults), not the later points tables.
  - heading: Reading it
    text: >-
      The items are log-odds, and the total adds the intercept. The published curves turn back at
      the extremes and are left so. The categories are this program's, as for severe illness.
