format: 1
id: rox
version: "2019"
kind: points
name: ROX
title: ROX index
outcome: Intubation after high-flow oxygen
cohort: Pneumonia before COVID-19
caveat: lower is worse
events: [ventilation]
reads: latest
decimals: 2
lower_is_worse: true
exclusions:
  - {when: age < 18, text: under 18}
cautions:
  - {when: oxygen != high_flow, text: ROX has bands only for patients on high flow.}
inputs:
  - {id: resp_rate, unit: /min, min: 1, max: 150}
items:
  - {id: rox, label: SpO2/FiO2 over rate, points: 100 * spo2 / fio2 / resp_rate}
bands:
  - when: oxygen == high_flow and total >= 4.88
    name: lower risk
    reassures: true
    note: 4.88 or more after 2, 6 or 12 hours of high flow.
  - when: oxygen == high_flow and total >= 3.85
    name: indeterminate
  - when: oxygen == high_flow and total >= 3.47
    name: failure from 12 h
    note: Under 3.85 predicts failure after 12 hours of high flow; earlier it is indeterminate.
  - when: oxygen == high_flow and total >= 2.85
    name: failure from 6 h
    note: Under 3.47 predicts failure after 6 hours of high flow; earlier it is indeterminate.
  - when: oxygen == high_flow
    name: failure from 2 h
    note: Under 2.85 predicts failure after 2 hours of high flow.
facts:
  - heading: Source
    text: >-
      Roca O et al. Am J Respir Crit Care Med 2019. In 191 patients with pneumonia on high flow, of
      whom 35.6% were intubated, its AUROC was 0.68, 0.70 and 0.76 after 2, 6 and 12 hours.
