label: Symptoms
fields:
  - id: symptom_days
    label: Days of symptoms
    help: From the first symptom to admission; 0 if it was the same day.
    units: [{unit: days}]
    min: 0
    max: 365
    aliases: [days ill]
  - id: fever
    label: Fever
    kind: yes_no
    help: Felt or measured at any time in this illness.
  - id: cough
    label: Cough
    kind: yes_no
    help: New or worse, dry or productive.
  - id: dyspnoea
    label: Breathlessness
    kind: yes_no
    help: Dyspnoea that is new or worse in this illness.
    aliases: [dyspnea, sob, shortness of breath]
  - id: confusion
    label: New confusion
    kind: yes_no
    help: Confusion or delirium that is new in this illness.
    aliases: [delirium]
  - id: myalgia
    label: Myalgia
    kind: yes_no
    help: Aching muscles or joints.
  - id: anosmia
    label: Smell or taste loss
    kind: yes_no
    help: Anosmia, or loss of taste.
  - id: abdominal_pain
    label: Abdominal pain
    kind: yes_no
    help: At any time in this illness.
  - id: diarrhoea_vomiting
    label: Diarrhoea/vomiting
    kind: yes_no
    help: Either of them, at any time in this illness.
    aliases: [diarrhea_vomiting, d&v]
  - id: collapse
    label: Collapse
    kind: yes_no
    help: A faint or a fall as part of this illness.
    aliases: [syncope]
