format: 1
id: curb-65
version: "2003"
kind: points
name: CURB-65
title: CURB-65 pneumonia severity score
outcome: Death within 30 days
horizon: 30 days
cohort: Pneumonia before COVID-19
caveat: made for other pneumonias, not COVID-19
events: [death]
within_hours: 720
reads: latest
exclusions:
  - {when: age < 18, text: under 18}
items:
  - id: confusion
    label: New confusion
    points: confusion or (known(acvpu) and acvpu == confused)
  - {id: bun, label: Urea, points: bun > 19.6} # 7 mmol/L
  - {id: resp_rate, label: Respiratory rate, points: resp_rate >= 30}
  - {id: blood_pressure, label: Blood pressure, points: sbp < 90 or dbp <= 60}
  - {id: age, label: Age, points: age >= 65}
bands:
  - {when: total <= 1, name: low, observed: 0.015, reassures: true}
  - {when: total == 2, name: intermediate, observed: 0.092}
  - {when: total >= 3, name: high, observed: 0.22}
facts:
  - heading: Source
    text: Lim WS et al. Thorax 2003;58:377. The bands' death rates are from that study.
  - heading: Choices
    text: >-
      Urea scores above 7 mmol/L, which is BUN above 19.6 mg/dL. A diastolic pressure of exactly 60
      and a respiratory rate of exactly 30 both score.
