# Worked out from other fields, and never typed. A formula may use the fields above it.
fields:
  - id: on_oxygen
    label: On oxygen
    kind: yes_no
    help: Any device other than air.
    formula: oxygen != air
  - id: sf_ratio
    label: SpO2/FiO2
    help: SpO2 in percent over FiO2 as a fraction.
    min: 1
    max: 477
    formula: 100 * spo2 / fio2
  - id: pf_ratio
    label: PaO2/FiO2
    help: PaO2 in mmHg over FiO2 as a fraction.
    min: 15
    max: 3572
    formula: 100 * pao2 / fio2
  - id: map
    label: Mean arterial BP
    help: The systolic plus twice the diastolic, over three.
    units: [{unit: mmHg}]
    min: 0
    max: 300
    formula: (sbp + 2 * dbp) / 3

  # A count of zero is a real result, so a divisor is held at the least that analysers report.
  - id: lymphocyte_pct
    label: Lymphocyte share
    help: Lymphocytes as a percentage of the white cells.
    units: [{unit: "%"}]
    decimals: 1
    min: 0
    max: 100
    formula: 100 * lymphocytes / max(wbc, 0.01)
  - id: neutrophil_pct
    label: Neutrophil share
    help: Neutrophils as a percentage of the white cells.
    units: [{unit: "%"}]
    decimals: 1
    min: 0
    max: 100
    formula: 100 * neutrophils / max(wbc, 0.01)
  - id: nlr
    label: Neut/lymph ratio
    help: Neutrophils over lymphocytes.
    decimals: 1
    min: 0
    max: 60000
    formula: neutrophils / max(lymphocytes, 0.01)
  - id: d_dimer_over_1000
    label: D-dimer over 1000
    kind: yes_no
    help: In ng/mL FEU.
    formula: d_dimer > 1000

  - id: lung_or_asthma
    label: Lung disease/asthma
    kind: yes_no
    help: Chronic lung disease of any kind, asthma included.
    formula: lung_disease or asthma
  - id: ever_smoked
    label: Ever smoked
    kind: yes_no
    help: A former or current smoker.
    formula: smoking != never
  - id: vaccinated
    label: Vaccinated
    kind: yes_no
    help: Partly or fully.
    formula: vaccination != none
  - id: cirrhosis
    label: Cirrhosis
    kind: yes_no
    help: Severe liver disease.
    formula: liver_disease == severe
  - id: any_kidney_disease
    label: Kidney disease
    kind: yes_no
    help: Mild or severe.
    formula: kidney_disease != no
  - id: severe_kidney_disease
    label: Severe CKD
    kind: yes_no
    help: An eGFR of 30 or less.
    formula: kidney_disease == severe

  # SOFA is here, and not in its model file alone, because SOFA+ takes the total as an input.
  - id: sofa_respiration
    label: SOFA respiration
    help: Only non-invasive and invasive ventilation count as support.
    min: 0
    max: 4
    formula: >-
      4 if pf_ratio < 100 and oxygen >= niv else 3 if pf_ratio < 200 and oxygen >= niv else
      2 if pf_ratio < 300 else 1 if pf_ratio < 400 else 0
  - id: sofa_coagulation
    label: SOFA coagulation
    help: From the platelets.
    min: 0
    max: 4
    formula: (platelets < 150) + (platelets < 100) + (platelets < 50) + (platelets < 20)
  - id: sofa_liver
    label: SOFA liver
    help: From the bilirubin in mg/dL.
    min: 0
    max: 4
    formula: (bilirubin >= 1.2) + (bilirubin >= 2) + (bilirubin >= 6) + (bilirubin >= 12)
  - id: sofa_circulation
    label: SOFA circulation
    help: From the vasopressors or, without any, the mean arterial pressure.
    min: 0
    max: 4
    formula: 4 if pressors == high else 3 if pressors == medium else 2 if pressors == low else map < 70
  - id: sofa_brain
    label: SOFA brain
    help: From the GCS.
    min: 0
    max: 4
    formula: (gcs < 15) + (gcs < 13) + (gcs < 10) + (gcs < 6)
  - id: sofa_kidney
    label: SOFA kidney
    help: From the creatinine in mg/dL, or the urine output if that is given and worse.
    min: 0
    max: 4
    formula: >-
      max((creatinine >= 1.2) + (creatinine >= 2) + (creatinine >= 3.5) + (creatinine >= 5),
      0 if not known(urine_output) else 4 if urine_output < 200 else
      3 if urine_output < 500 else 0)
  - id: sofa_total
    label: SOFA
    help: The six organ scores added up.
    min: 0
    max: 24
    formula: >-
      sofa_respiration + sofa_coagulation + sofa_liver + sofa_circulation + sofa_brain + sofa_kidney

  # The program supplies these.
  - id: hours_since_admission
    label: Time in hospital
    help: For models that read a window of the stay.
    units: [{unit: h}]
    min: 0
    max: 100000
  - id: total
    label: Total
    help: A published score's total, for its bands.
    min: -1000000
    max: 1000000
  - id: highest_item
    label: Highest item
    help: The most points on any one line of a published score, for its bands.
    min: -1000000
    max: 1000000
