# For study: what can be told before any blood result. No model of it is shipped.
id: vitals-severity
name: vitals
title: Random forest on vital signs and comorbidities, after Alle 2022
question: severity
outcome: Intensive care, any ventilation or death
horizon: in hospital
caveat: ignores the bloods
events: [death, icu, ventilation]
reads: admission
categories: [0.1, 0.3, 0.6]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == niv or oxygen == invasive, text: already ventilated}

column: severe
events_needed: 100
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [news2]
impute: median
select: {rank_by: boosted, forward: auroc}
scale: range
balance: smote
learner: {kind: forest}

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
      Alle et al., 2022: the method of labs-severity without the bloods, and with the learner that
      the paper found best for this outcome. The paper's treatments are left out, since they follow
      the prognosis.
