id: intubation-72h
name: forecast
title: Random forest on the latest vital signs and bloods, after Arvind 2020
question: ventilation
outcome: Intubation within 72 hours
horizon: within 72 h
events: [ventilation]
within_hours: 72
reads: window
every_hours: 12
categories: [0.02, 0.05, 0.15]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == invasive, text: already ventilated}
  - {when: treatment_ceiling, text: not for invasive ventilation, unanswered: if for full escalation}

column: ventilation_72h
also_report:
  - {column: ventilation_days_1_to_3, name: Without intubations on day 0}
events_needed: 100
for_triage: true
folds: 10
inner_folds: 3
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [rox, qcsi, news2]
impute: mean
balance: weights
learner:
  kind: forest
  trees: 150
  depth: 3 5 7
  features: 2
  emphasis: 4
  leaf: 60
paper:
  link: score
  name: Forest score
  bands:
    - {name: no alert, up_to: youden}
    - {name: alert}

inputs:
  - {id: age, required: true}
  - {id: spo2, required: true, direction: down}
  - {id: fio2, required: true, direction: up}
  - {id: resp_rate, required: true, direction: up}
  - {id: sf_ratio, direction: down}
  - {id: pulse}
  - {id: sbp}
  - {id: dbp}
  - {id: temperature}
  - {id: ph}
  - {id: bicarbonate}
  - {id: paco2}
  - {id: pao2, direction: down}
  - {id: platelets}
  - {id: wbc}
  - {id: creatinine, direction: up}
  - {id: crp, direction: up}
  - {id: d_dimer, direction: up}
  - {id: hypertension, direction: up}
  - {id: diabetes, direction: up}
  - {id: lung_or_asthma, direction: up}
  - {id: liver_disease, direction: up}
  - {id: kidney_disease, direction: up}

facts:
  - heading: Method
    text: >-
      Arvind et al., 2020: a class-balanced random forest on vital signs, bloods and comorbidities,
      carried forward to each 12-hourly prediction, with an alert at Youden's threshold. These are
      not the authors' trees.
  - heading: Departures from the paper
    text: >-
      The paper reads a 24-hour series and predicts being intubated 72 hours later. This model was
      fitted on one set of values at admission, and predicts a first intubation by day 3. So it
      reads only the window's latest values, has no use for the time since admission, and is
      untested later in a stay. Age, FiO2 and SpO2/FiO2 are added. Complications of hypertension and
      of diabetes are not told apart. The trees keep to clinical directions and favour the required
      inputs, and the score is calibrated. The recipe intubation-grid has the whole series, for a
      hospital that records one.
