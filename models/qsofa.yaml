format: 1
id: qsofa
version: "2016"
kind: points
name: qSOFA
title: Quick SOFA
outcome: Poor outcome from infection
cohort: Infection before COVID-19
reads: latest
exclusions:
  - {when: age < 18, text: under 18}
items:
  - {id: resp_rate, label: Respiratory rate, points: resp_rate >= 22}
  - {id: sbp, label: Systolic BP, points: sbp <= 100}
  - {id: gcs, label: GCS, points: gcs < 15}
bands:
  - {when: total >= 2, name: positive}
  - {when: total < 2, name: negative, reassures: true, note: This does not rule out sepsis.}
facts:
  - heading: Source
    text: Sepsis-3, 2016.
  - heading: Choices
    text: Any GCS under 15 scores, although the score was derived with 13 or less.
