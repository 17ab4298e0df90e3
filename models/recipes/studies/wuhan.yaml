# For study: Tongji's patients are a selected sample, so no model of it is shipped.
id: wuhan
name: Wuhan
title: Neural network on age and four bloods, after Alle 2022
question: death
outcome: Death in hospital
horizon: in hospital
events: [death]
reads: latest
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}
  - when: >-
      known(age) + known(ldh) + known(crp) + known(neutrophil_pct) + known(lymphocyte_pct) < 3
    text: fewer than three of its five inputs

column: death
events_needed: 100
subgroups: [days_to_outcome, sex, age]
impute: neighbours
scale: standard
learner: {kind: network, layers: 16 8, dropout: 0.1 0.1}

inputs:
  - {id: age, required: true, direction: up}
  - {id: ldh, direction: up, log_offset: 1}
  - {id: crp, direction: up, log_offset: 10}
  - {id: neutrophil_pct}
  - {id: lymphocyte_pct}

facts:
  - heading: Method
    text: >-
      The Wuhan network that Alle et al., 2022, carried to Delhi: five inputs, of which three must
      be present, with gaps in the fitting rows filled from the nearest neighbours.
  - heading: Departures from the paper
    text: >-
      The paper does not give the layers, so these are not the authors'. A gap at scoring is
      averaged over the reference set, as for every model.
