# Limits and normal ranges are in each field's first unit. Normal ranges are typical adult ones.
label: Labs
timing: lab
fields:
  - id: wbc
    label: White cells
    help: The total white cell count.
    units:
      - {unit: 10^9/L}
      - {unit: /uL, divide: 1000, decimals: 0}
    decimals: 2
    min: 0
    max: 600
    normal_low: 4
    normal_high: 11
    aliases: [wcc, white cell count, white blood cells, white blood cell count, leukocytes,
              leucocytes]
    loinc: [6690-2, 26464-8, 804-5, 33256-9, 11156-7]
  - id: neutrophils
    label: Neutrophils
    help: The count, or a percentage of the white cells, typed as 78%.
    confusable: true
    units:
      - {unit: 10^9/L, variant: count, system: both}
      - {unit: "%", variant: percent, percent_of: wbc, decimals: 1}
      - {unit: /uL, variant: count, divide: 1000, decimals: 0}
    decimals: 2
    min: 0
    max: 600
    normal_low: 2
    normal_high: 7.5
    aliases: [neutrophil, neut, neuts, anc: count, neutrophil count: count]
    loinc: [751-8: count, 26499-4: count, 753-4: count,
            770-8: percent, 26511-6: percent, 23761-0: percent]
  - id: lymphocytes
    label: Lymphocytes
    help: The count, or a percentage of the white cells, typed as 12%.
    confusable: true
    units:
      - {unit: 10^9/L, variant: count, system: both}
      - {unit: "%", variant: percent, percent_of: wbc, decimals: 1}
      - {unit: /uL, variant: count, divide: 1000, decimals: 0}
    decimals: 2
    min: 0
    max: 600
    normal_low: 1
    normal_high: 4
    ask_above: 5
    aliases: [lymphocyte, lymph, lymphs, alc: count, lymphocyte count: count]
    loinc: [731-0: count, 26474-7: count, 732-8: count,
            736-9: percent, 26478-8: percent, 737-7: percent]
  - id: eosinophils
    label: Eosinophils
    help: The count, or a percentage of the white cells, typed as 1%.
    confusable: true
    units:
      - {unit: 10^9/L, variant: count, system: both}
      - {unit: "%", variant: percent, percent_of: wbc, decimals: 1}
      - {unit: /uL, variant: count, divide: 1000, decimals: 0}
    decimals: 2
    min: 0
    max: 600
    normal_high: 0.5
    aliases: [eosinophil, eos, eosinophil count: count]
    loinc: [711-2: count, 26449-9: count, 712-0: count,
            713-8: percent, 26450-7: percent, 714-6: percent]
  - id: haemoglobin
    label: Haemoglobin
    help: From the full blood count.
    confusable: true
    units:
      - {unit: g/dL, system: us}
      - {unit: g/L, system: si, divide: 10, decimals: 0}
      - {unit: mmol/L, times: 1.611}
    decimals: 1
    min: 2
    max: 26
    normal_low: 12
    normal_high: 17.5
    aliases: [hb, hgb, hemoglobin]
    loinc: [718-7, 20509-6, 30313-1, 59260-0]
  - id: platelets
    label: Platelets
    help: From the full blood count.
    units:
      - {unit: 10^9/L}
      - {unit: /uL, divide: 1000}
      - {unit: lakh/uL, times: 100, decimals: 2}
    min: 0
    max: 4000
    normal_low: 150
    normal_high: 400
    aliases: [plt, plts, platelet, platelet count]
    loinc: [777-3, 26515-7, 778-1, 11125-2]
  - id: crp
    label: CRP
    help: C-reactive protein. 1 mg/dL is 10 mg/L.
    confusable: true
    units:
      - {unit: mg/L, system: si}
      - {unit: mg/dL, system: us, times: 10}
    decimals: 1
    min: 0
    max: 1000
    normal_high: 10
    aliases: [c-reactive protein, hs-crp]
    loinc: [1988-5, 30522-7, 76485-2]
  - id: d_dimer
    label: D-dimer
    help: Laboratories report FEU or DDU, and FEU is twice DDU. A limit such as >20 is kept.
    confusable: true
    units:
      - {unit: ng/mL, variant: FEU, name: ng/mL FEU, system: us}
      - {unit: ug/L, variant: FEU, name: ug/L FEU, system: si}
      - {unit: mg/L, variant: FEU, name: mg/L FEU, times: 1000, decimals: 2}
      - {unit: ug/mL, variant: FEU, name: ug/mL FEU, times: 1000, decimals: 2}
      - {unit: ng/mL, variant: DDU, name: ng/mL DDU, times: 2}
      - {unit: ug/L, variant: DDU, name: ug/L DDU, times: 2}
      - {unit: mg/L, variant: DDU, name: mg/L DDU, times: 2000, decimals: 2}
      - {unit: ug/mL, variant: DDU, name: ug/mL DDU, times: 2000, decimals: 2}
    min: 0
    least_nonzero: 25
    max: 200000
    normal_high: 500
    aliases: [dimer, d-dimer feu: FEU, d-dimer ddu: DDU]
    loinc: [48065-7: FEU, 48067-3: FEU, 48066-5: DDU, 48058-2: DDU, 7799-0, 30240-6]
  - id: bun
    label: BUN
    variant: BUN
    help: Urea, or urea nitrogen (BUN). Urea of 7 mmol/L is BUN of 19.6 mg/dL.
    confusable: true
    units:
      - {unit: mg/dL, variant: BUN, system: us}
      - {unit: mmol/L, label: Urea, system: si, times: 2.8}
      - {unit: mg/dL, variant: urea, name: mg/dL urea, label: Urea, times: 0.4662}
    decimals: 1
    min: 0
    max: 400
    normal_low: 7
    normal_high: 21
    aliases: [urea: urea, blood urea: urea, serum urea: urea, urea nitrogen: BUN,
              blood urea nitrogen: BUN]
    loinc: [3094-0: BUN, 6299-2: BUN, 14937-7: BUN, 22664-7: urea, 3091-6: urea]
  - id: creatinine
    label: Creatinine
    help: In serum or plasma. 1 mg/dL is 88.4 umol/L.
    confusable: true
    units:
      - {unit: mg/dL, system: us}
      - {unit: umol/L, system: si, divide: 88.4, decimals: 0}
    decimals: 2
    min: 0.113122 # 10 umol/L
    max: 40
    normal_low: 0.5
    normal_high: 1.2
    aliases: [cr, creat, serum creatinine]
    loinc: [2160-0, 38483-4, 14682-9, 59826-8]
  - id: sodium
    label: Sodium
    help: In serum or plasma.
    units: [{unit: mmol/L}, {unit: mEq/L}]
    min: 90
    max: 210
    normal_low: 135
    normal_high: 145
    aliases: [na, na+]
    loinc: [2951-2, 2947-0]
  - id: bicarbonate
    label: Bicarbonate
    help: Serum bicarbonate or total CO2, or the blood gas's figure.
    units: [{unit: mmol/L}, {unit: mEq/L}]
    decimals: 1
    min: 1
    max: 70
    normal_low: 22
    normal_high: 29
    aliases: [hco3, bicarb, total co2]
    loinc: [1963-8, 2028-9, 20565-8, 1960-4, 1959-6]
  - id: glucose
    label: Glucose
    help: Random or fasting. 1 mmol/L is 18 mg/dL.
    confusable: true
    units:
      - {unit: mg/dL, system: us}
      - {unit: mmol/L, system: si, times: 18, decimals: 1}
    min: 9
    max: 2200
    normal_low: 70
    normal_high: 140
    aliases: [glu, blood glucose]
    loinc: [2345-7, 2339-0, 14749-6, 15074-8, 1558-6, 1554-5, 41653-7, 14743-9]
  - id: bilirubin
    label: Bilirubin
    help: Total bilirubin. 1 mg/dL is 17.1 umol/L.
    confusable: true
    units:
      - {unit: mg/dL, system: us}
      - {unit: umol/L, system: si, divide: 17.1, decimals: 0}
    decimals: 2
    min: 0
    max: 80
    normal_high: 1.2
    aliases: [bili, total bilirubin]
    loinc: [1975-2, 14631-6, 42719-5]
  - id: troponin
    label: Troponin
    help: Troponin I or T. 1 ng/mL is 1000 ng/L. A limit such as <0.01 is kept.
    confusable: true
    units:
      - {unit: ng/L, system: si}
      - {unit: ng/mL, system: us, times: 1000, decimals: 3}
      - {unit: pg/mL}
      - {unit: ug/L, times: 1000, decimals: 3}
    decimals: 1
    min: 0
    max: 1000000
    normal_high: 14
    aliases: [trop, troponin i, troponin t, tni, tnt]
    loinc: [89579-7, 67151-1, 10839-9, 6598-7, 42757-5, 49563-0]
  - id: ferritin
    label: Ferritin
    help: In serum or plasma. ng/mL and ug/L are the same.
    units: [{unit: ng/mL, system: us}, {unit: ug/L, system: si}]
    min: 0
    max: 500000
    normal_low: 15
    normal_high: 400
    loinc: [2276-4]
  - id: ldh
    label: LDH
    help: Lactate dehydrogenase.
    units:
      - {unit: U/L}
      - {unit: ukat/L, times: 60, decimals: 1}
    min: 0
    least_nonzero: 20
    max: 50000
    normal_high: 250
    aliases: [lactate dehydrogenase]
    loinc: [2532-0, 14804-9, 14805-6]
  - id: inr
    label: INR
    help: The international normalised ratio of the prothrombin time.
    decimals: 2
    min: 0.5
    max: 25
    normal_high: 1.2
    loinc: [6301-6, 34714-6]
  - id: il6
    label: IL-6
    help: Interleukin 6. pg/mL and ng/L are the same.
    units: [{unit: pg/mL}, {unit: ng/L}]
    decimals: 1
    min: 0
    max: 1000000
    normal_high: 7
    aliases: [interleukin 6]
    loinc: [26881-3]
  - id: haematocrit
    label: Haematocrit
    help: The packed cell volume. 0.42 L/L is 42%.
    units:
      - {unit: "%"}
      - {unit: L/L, times: 100, decimals: 3}
    decimals: 1
    min: 5
    max: 80
    normal_low: 36
    normal_high: 52
    aliases: [hct, pcv, hematocrit]
    loinc: [4544-3, 20570-8, 4545-0]
  - id: rdw
    label: RDW
    help: Red cell distribution width as a percentage (RDW-CV), not in fL (RDW-SD).
    hint: RDW-SD, in fL, is another test.
    units: [{unit: "%"}]
    decimals: 1
    min: 8
    max: 36
    normal_high: 14.5
    aliases: [rdw-cv]
    loinc: [788-0, 30385-9]
  - id: ipf
    label: Immature platelets
    help: The immature platelet fraction (IPF).
    units: [{unit: "%"}]
    decimals: 1
    min: 0
    max: 100
    normal_high: 7
    aliases: [immature platelet fraction]
    loinc: [71693-6]
  - id: ph
    label: pH
    help: Of arterial blood.
    decimals: 2
    min: 6.3
    max: 8
    normal_low: 7.35
    normal_high: 7.45
    loinc: [2744-1, 33254-4]
  - id: pao2
    label: PaO2
    help: Arterial oxygen. 1 kPa is 7.5 mmHg.
    confusable: true
    units:
      - {unit: mmHg, system: us}
      - {unit: kPa, system: si, times: 7.50062, decimals: 1}
    min: 15
    max: 750
    normal_low: 80
    aliases: [po2]
    loinc: [2703-7]
  - id: paco2
    label: PaCO2
    help: Arterial carbon dioxide. 1 kPa is 7.5 mmHg.
    confusable: true
    units:
      - {unit: mmHg, system: us}
      - {unit: kPa, system: si, times: 7.50062, decimals: 1}
    min: 8
    max: 250
    normal_low: 35
    normal_high: 45
    aliases: [pco2]
    loinc: [2019-8]
