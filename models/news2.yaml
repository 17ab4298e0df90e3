format: 1
id: news2
version: "2017"
kind: points
name: NEWS2
title: National Early Warning Score 2
outcome: Acute deterioration
cohort: UK hospitals
reads: latest
exclusions:
  - {when: age < 18, text: under 18}
  - {when: pregnant, text: not for use in pregnancy}
cautions:
  - {when: spo2_scale == 2, text: "SpO2 is scored on scale 2, for a target of 88-92%."}
items:
  - id: resp_rate
    label: Respiratory rate
    points: >-
      3 if resp_rate <= 8 else 1 if resp_rate <= 11 else 0 if resp_rate <= 20 else
      2 if resp_rate <= 24 else 3
  - id: spo2
    label: SpO2
    points: >-
      (spo2 <= 91) + (spo2 <= 93) + (spo2 <= 95) if spo2_scale == 1 else
      (spo2 <= 83) + (spo2 <= 85) + (spo2 <= 87) if spo2 <= 92 else
      1 + (spo2 > 94) + (spo2 > 96) if on_oxygen else 0
  - id: on_oxygen
    label: On oxygen
    points: 2 * on_oxygen
  - id: sbp
    label: Systolic BP
    points: 3 if sbp > 219 else (sbp <= 90) + (sbp <= 100) + (sbp <= 110)
  - id: pulse
    label: Pulse
    points: 3 if pulse <= 40 else 1 if pulse <= 50 else (pulse > 90) + (pulse > 110) + (pulse > 130)
  - id: acvpu
    label: Consciousness
    points: 3 * (acvpu != alert)
  - id: temperature
    label: Temperature
    points: >-
      3 if round(temperature, 1) <= 35 else 1 if round(temperature, 1) <= 36 else
      (round(temperature, 1) > 38) + (round(temperature, 1) > 39)
bands:
  - {when: total >= 7, name: high, note: Emergency assessment and continuous monitoring.}
  - {when: total >= 5, name: medium, note: Urgent review and hourly observations.}
  - when: highest_item >= 3
    name: low-medium
    note: One parameter scores 3. Urgent ward review and hourly observations.
  - {when: total >= 1, name: low, reassures: true, note: Observations every 4 to 6 hours.}
  - {when: total == 0, name: low, reassures: true, note: Observations at least every 12 hours.}
facts:
  - heading: Source
    text: >-
      Royal College of Physicians. National Early Warning Score (NEWS) 2. London, 2017. The College
      holds the copyright.
  - heading: Population
    text: Adults in hospital with any illness. It is unreliable after spinal cord injury.
  - heading: Choices
    text: >-
      Temperature is rounded to 0.1 °C before it is scored. Scale 2 is used only when chosen, never
      because of lung disease. With consciousness blank, a GCS under 15 scores 3.
