# Arvind's whole time grid. It takes a cohort with many rows a stay, and no model of it is shipped.
id: intubation-grid
name: series
title: Random forest on 24 hours of vital signs and bloods, after Arvind 2020
question: ventilation
outcome: Being intubated 72 hours from now
horizon: in 72 h
events: [ventilation]
reads: window
every_hours: 12
categories: [0.02, 0.05, 0.15]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == invasive, text: already ventilated}
  - {when: treatment_ceiling, text: not for invasive ventilation, unanswered: if for full escalation}

series: {hours: 24, step_minutes: 30, ahead_hours: 72}
column: intubated
also_report:
  - {column: intubated, name: Not yet intubated, first_event_only: true}
events_needed: 100
folds: 5
inner_folds: 3
subgroups: [sex, age]
beside: [rox, qcsi, news2]
impute: mean
balance: weights
learner: {kind: forest, trees: 100, depth: 4 7, features: 26, leaf: 20, search_trees: 32}
paper:
  link: score
  name: Forest score
  bands:
    - {name: no alert, up_to: youden}
    - {name: alert}

inputs:
  - {id: spo2, series: true, required: true, direction: down}
  - {id: resp_rate, series: true, required: true, direction: up}
  - {id: pulse, series: true}
  - {id: sbp, series: true}
  - {id: dbp, series: true}
  - {id: temperature, series: true}
  - {id: ph, series: true}
  - {id: bicarbonate, series: true}
  - {id: paco2, series: true}
  - {id: pao2, series: true}
  - {id: platelets, series: true}
  - {id: wbc, series: true}
  - {id: creatinine, series: true}
  - {id: crp, series: true, direction: up}
  - {id: d_dimer, series: true, direction: up}
  - {id: hours_since_admission}
  - {id: hypertension}
  - {id: diabetes}
  - {id: lung_disease}
  - {id: liver_disease}
  - {id: kidney_disease}

facts:
  - heading: Method
    text: >-
      Arvind et al., 2020: a class-balanced random forest on 24 hours of vital signs and bloods,
      carried forward onto a 30-minute grid, with a prediction every 12 hours and an alert at
      Youden's threshold. These are not the authors' trees.
  - heading: Reading the figures
    text: >-
      As in the paper, a patient who is intubated and stays so has the outcome, and is easy to pick
      out. The row for patients not yet intubated is the one that describes a forecast. The figures
      count windows, so their intervals are too narrow.
  - heading: Departures from the paper
    text: >-
      Complications of hypertension and of diabetes are not told apart. The trees keep to clinical
      directions, and the score is calibrated.
