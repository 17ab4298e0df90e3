# The organs' cut-offs are in forms/derived.yaml.
format: 1
id: sofa
version: "1996"
kind: points
name: SOFA
title: Sequential Organ Failure Assessment
outcome: Organ dysfunction
cohort: Intensive care before COVID-19
reads: latest
exclusions:
  - {when: age < 18, text: under 18}
cautions:
  - when: oxygen == high_flow and pf_ratio < 200
    text: High flow is not counted as respiratory support, so respiration scores at most 2.
items:
  - {id: respiration, label: Respiration, points: sofa_respiration}
  - {id: coagulation, label: Coagulation, points: sofa_coagulation}
  - {id: liver, label: Liver, points: sofa_liver}
  - {id: circulation, label: Circulation, points: sofa_circulation}
  - {id: brain, label: Brain, points: sofa_brain}
  - {id: kidney, label: Kidney, points: sofa_kidney}
bands:
  - when: total >= 2
    name: organ dysfunction
    note: With infection, a rise of 2 or more over the patient's usual score defines sepsis.
  - {when: total < 2, name: under 2, reassures: true}
facts:
  - heading: Source
    text: Vincent JL et al., 1996, as printed in Sepsis-3. It is not SOFA-2.
  - heading: Reading it
    text: >-
      The score is defined on each organ's worst value in 24 hours. This uses the latest values.
  - heading: Choices
    text: >-
      Non-invasive and invasive ventilation count as respiratory support, and high flow does not.
      Bilirubin and creatinine are scored on the mg/dL scale, which differs a little from the
      printed umol/L one; 12.0 and 5.0 mg/dL score 4. Urine output counts only when it is given.
