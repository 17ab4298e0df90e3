format: 1
id: qcsi
version: "2020"
kind: points
name: qCSI
title: Quick COVID-19 Severity Index
outcome: Respiratory failure or death within 24 hours
horizon: 24 hours
cohort: USA 2020
events: [death, ventilation]
within_hours: 24
reads: latest
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen >= high_flow, text: already on high flow or ventilation}
  - {when: oxygen_flow > 6, text: on more than 6 L/min}
items:
  - {id: resp_rate, label: Respiratory rate, points: (resp_rate > 22) + (resp_rate > 28)}
  - {id: spo2, label: SpO2, points: 2 * (spo2 <= 92) + 3 * (spo2 <= 88)}
  - {id: oxygen_flow, label: Oxygen flow, points: 4 * (oxygen_flow > 2) + (oxygen_flow > 4)}
bands:
  - {when: total <= 3, name: low, observed: 0.04, reassures: true}
  - {when: total <= 6, name: low-intermediate, observed: 0.30}
  - {when: total <= 9, name: high-intermediate, observed: 0.44}
  - {when: total >= 10, name: high, observed: 0.57}
figures:
  - {patients: "The paper's", auroc: 0.81}
facts:
  - heading: Source
    text: Haimovich AD et al. Ann Emerg Med 2020;76:442.
  - heading: Reading it
    text: >-
      Respiratory failure is over 10 L/min of oxygen, high flow or any ventilation. The paper takes
      the lowest SpO2 of the first 4 hours, and this uses the latest. A flow between two bands takes
      the higher.
