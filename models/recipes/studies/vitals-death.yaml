# For study: what can be told before any blood result. No model of it is shipped.
id: vitals-death
name: vitals
title: Linear SVM on vital signs and comorbidities, after Alle 2022
question: death
outcome: Death in hospital
horizon: in hospital
caveat: ignores the bloods
events: [death]
reads: admission
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death
events_needed: 100
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [news2]
impute: median
select: {rank_by: boosted, forward: average_precision}
scale: range
balance: smote
learner: {kind: svm}

inputs:
  - {id: age, required: true, direction: up}
  - {id: spo2, required: true, direction: down}
  - {id: fio2, direction: up}
  - {id: resp_rate, direction: up}
  - {id: pulse}
  - {id: sbp}
  - {id: dbp}
  - {id: temperature}
  - {id: sex}
  - {id: obesity}
  - {id: diabetes, direction: up}
  - {id: hypertension, direction: up}
  - {id: heart_failure, direction: up}
  - {id: lung_or_asthma, direction: up}
  - {id: kidney_disease, direction: up}
  - {id: liver_disease, direction: up}
  - {id: cancer, direction: up}

facts:
  - heading: Method
    text: >-
      Alle et al., 2022: the method of labs-death without the bloods, and with the learner that
      the paper found best for this outcome. The paper's treatments are left out, since they follow
      the prognosis.
