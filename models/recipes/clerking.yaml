id: clerking
name: clerking
title: Neural network on the history and symptoms, after Abdulaal 2020
question: death
outcome: Death in hospital
horizon: in hospital
caveat: ignores the vital signs
events: [death]
reads: admission
categories: [0.03, 0.15, 0.5]
exclusions:
  - {when: age < 18, text: under 18}

column: death
events_needed: 100
folds: 10
inner_folds: 3
subgroups: [treatment_ceiling, hospital, wave, sex, age]
beside: [4c-mortality, curb-65, news2]
impute: mean
scale: standard
learner:
  kind: network
  layers: 22 6 6
  dropout: 0.2 0.4 0.4
  rate: 0.003
  penalty: 0.002 0.005
  epochs: 30 60
paper:
  link: sigmoid
  name: Network output
  bands:
    - {name: not flagged, up_to: 0.5}
    - {name: flagged}

inputs:
  - {id: age, required: true, direction: up}
  - {id: sex, required: true}
  - {id: dyspnoea, required: true, direction: up}
  - {id: confusion, required: true, direction: up}
  - {id: ever_smoked}
  - {id: symptom_days}
  - {id: lung_or_asthma}
  - {id: hypertension}
  - {id: diabetes}
  - {id: coronary_disease}
  - {id: heart_failure}
  - {id: cirrhosis}
  - {id: any_kidney_disease}
  - {id: stroke}
  - {id: fever}
  - {id: cough}
  - {id: myalgia}
  - {id: abdominal_pain}
  - {id: diarrhoea_vomiting}
  - {id: anosmia}
  - {id: collapse}

facts:
  - heading: Method
    text: >-
      Abdulaal et al., 2020: three dense layers of 22, 6 and 6 units, with
      dropout and an L2 penalty, on what is learnt while clerking. It takes no vital sign or blood
      test, so it cannot tell that a patient is unwell now. These are not the authors' weights.
  - heading: A plainer alternative
    text: On DIVINE, logistic regression on the same inputs ranks patients slightly better.
  - heading: Departures from the paper
    text: >-
      The paper has 22 inputs but names 21, and those are used. Weights are bounded so that age,
      dyspnoea and confusion can only raise the risk. The network's output is calibrated; the
      paper's flag, an output over 0.5, is kept for the detail view.
