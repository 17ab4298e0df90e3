id: nocos-6
name: NOCOS-6
title: The six-input NOCOS, with its authors' weights
question: death
outcome: Death in hospital
horizon: in hospital
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}
  - {when: oxygen == invasive, text: invasively ventilated}

column: death
events_needed: 100
folds: 10
inner_folds: 2
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: mean
# The authors' score rises with survival. Every sign is turned here, so that it rises with the risk.
learner: {kind: published, intercept: -0.716001298}
paper:
  link: score
  name: Survival score
  slope: -1
  decimals: 6
  bands:
    - {name: up to 0.5, up_to: 0.5}
    - {name: over 0.5 to 0.8, up_to: 0.8}
    - {name: over 0.8}

inputs:
  - id: age
    required: true
    direction: up
    min: 18
    max: 110
    published: {mean: 64.89078221, sd: 16.10149918, weight: 0.102542519}
  - id: bun
    required: true
    direction: up
    min: 0
    max: 300
    published: {mean: 25.81933257, sd: 24.57408505, weight: 0.165746641}
  - id: spo2
    required: true
    direction: down
    min: 40
    max: 100
    published: {mean: 94.94204545, sd: 4.255712552, weight: -0.092246071}
  - id: rdw
    direction: up
    min: 10
    max: 30
    published: {mean: 14.01257162, sd: 1.86099237, weight: 0.069283309}
  - id: neutrophils
    direction: up
    min: 0
    max: 50
    published: {mean: 6.41331726, sd: 4.225100867, weight: 0.092572642}
  # Below 135, the term would reward hyponatraemia.
  - id: sodium
    direction: up
    min: 135
    max: 180
    published: {mean: 137.9635108, sd: 5.951644663, weight: 0.053596171}

facts:
  - heading: Method
    text: >-
      The linear score of Northwell's later NOCOS web calculator, which Levy et al. fitted on 11,095
      patients in New York in 2020. The weights are theirs, known through one re-implementation: Wu
      et al., JAMIA, doi 10.1093/jamia/ocaa295. The cohort named here only turns the score into a
      risk.
  - heading: Departures from the calculator
    text: >-
      The calculator's own curve climbs back to certain survival for the sickest patients, so it is
      not used. Sodium under 135 counts as 135. The score does not know whether SpO2 was read on
      oxygen.
