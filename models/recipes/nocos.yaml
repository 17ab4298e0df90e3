id: nocos
name: NOCOS
title: LASSO on age, ESI and bloods, after Levy 2020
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
inner_folds: 10
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: mean
scale: standard
learner: {kind: lasso, penalty: 0.0001 0.0003 0.001 0.003 0.01}
# The paper regresses survival, which is 1 less the regression of death.
paper:
  link: posterior
  name: Posterior probability of survival
  offset: 1
  slope: -1
  bands:
    - {name: up to 0.50, up_to: 0.5}
    - {name: 0.51 to 0.90, up_to: 0.9}
    - {name: over 0.90}

inputs:
  - {id: age, required: true, direction: up, in_paper: up, min: 18, max: 100}
  - {id: bun, required: true, direction: up, in_paper: up}
  - {id: esi, required: true, direction: down, in_paper: down}
  - id: rdw
    direction: up
    in_paper: up
    min: 10
    max: 30
    published: {mean: 14.01257162, sd: 1.86099237, weight: 0.069283309}
  - {id: neutrophils, direction: up, in_paper: up, max: 40}
  - {id: bicarbonate, in_paper: up}
  - {id: glucose, in_paper: down}

facts:
  - heading: Method
    text: >-
      Levy et al., 2020, the Northwell COVID-19 Survival calculator: a least-squares LASSO on
      z-scores with mean imputation. Its leave-one-out predictions give one Gaussian for survivors
      and one for deaths, and Bayes' rule gives a probability of survival. These are not the
      authors' weights.
  - heading: Departures from the paper
    text: >-
      The inputs are the paper's final seven, and the required ones carry no penalty. The paper's
      posterior is far too sure of itself for the sickest, and turns back for the healthiest. So it
      is held flat beyond its turning point and shown only in the detail view, and the risk is a
      calibration of the regression itself. A cohort without RDW takes that term from nocos-6.
