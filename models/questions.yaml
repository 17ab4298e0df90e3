# The questions that the models answer. The first model in a list that has its inputs leads.
questions:
  - id: death
    label: Death
    models: [best-death, admission-death, labs-death, nocos-6, nocos, clerking]
  - id: ventilation
    label: Ventilation
    models: [best-ventilation, admission-ventilation, intubation-72h]
  - id: severity
    label: Severe illness
    models: [labs-severity, 4c-deterioration]

# The order of the rest.
scores: [news2, 4c-mortality, curb-65, sofa, qsofa, qcsi, rox]
