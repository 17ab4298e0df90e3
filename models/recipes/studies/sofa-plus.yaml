# No public cohort has all of SOFA's inputs, so no model of it is shipped.
id: sofa-plus
name: SOFA+
title: Linear regression on SOFA, age and D-dimer, after Levy 2020
question: death
outcome: Death in hospital
horizon: in hospital
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death
events_needed: 50
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [sofa, curb-65]
impute: mean
scale: standard
learner: {kind: lasso, penalty: 0}

inputs:
  - {id: sofa_total, required: true, direction: up}
  - {id: age, required: true, direction: up}
  - {id: d_dimer_over_1000, required: true, direction: up}

facts:
  - heading: Method
    text: >-
      Levy et al., 2020: least squares on the SOFA total, age, and whether D-dimer is over 1,000
      ng/mL. The output is calibrated. These are not the authors' weights.
