label: Patient
fields:
  - id: patient
    label: Reference
    kind: text
    help: The hospital's number, or any local reference. It is how you find the stay again.
    aliases: [mrn, patient reference, patient ref, patient id, hospital number]
  - id: name
    label: Name
    kind: text
    help: Optional, for the banner only.
    aliases: [patient name]
  - id: birth_date
    label: Date of birth
    kind: date
    help: Optional, for the banner only, such as 14-Mar-1954. The models read the age.
    aliases: [dob]
    loinc: [21112-8]
  - id: age
    label: Age
    help: In years at admission. No model applies under 18.
    units: [{unit: years}]
    min: 0
    max: 120
    loinc: [30525-0]
  - id: sex
    label: Sex at birth
    kind: choice
    help: As recorded at birth.
    aliases: [gender]
    loinc: [76689-9, 46098-0]
    choices:
      - {id: male, spellings: [m, man]}
      - {id: female, spellings: [f, woman]}
  - id: pregnant
    label: Pregnant
    kind: yes_no
    help: No model accounts for pregnancy, and NEWS2 then gives no total.
    aliases: [pregnancy]
  - id: care_home
    label: Care home
    kind: yes_no
    help: Lives in a nursing or residential home.
    aliases: [nursing home]
  - id: hospital_acquired
    label: Hospital-acquired
    kind: yes_no
    help: Symptoms or the first positive test came more than 7 days after admission.
    aliases: [nosocomial]
  - id: treatment_ceiling
    label: Treatment ceiling
    kind: yes_no
    help: Yes if it has been decided that the patient is not for invasive ventilation.
    aliases: [ceiling]
