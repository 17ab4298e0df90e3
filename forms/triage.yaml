# Vital signs are flagged where NEWS2 begins to score them.
label: Triage
timing: vital
fields:
  - id: esi
    label: ESI level
    timing: fixed
    help: Emergency Severity Index, from 1 (sickest) to 5. The level is always the nurse's.
    min: 1
    max: 5
    loinc: [75636-1]
    choices:
      - {id: "1", label: resuscitation, help: Needs a life-saving intervention now.}
      - {id: "2", label: emergent, help: "High risk, newly confused, or in severe distress."}
      - {id: "3", label: urgent, help: Likely to need two or more kinds of resource.}
      - {id: "4", label: less urgent, help: Likely to need one kind of resource.}
      - {id: "5", label: non-urgent, help: Likely to need no resource.}
  - id: resp_rate
    label: Respiratory rate
    help: Breaths counted over a full minute.
    units: [{unit: /min}]
    min: 0
    max: 150
    normal_low: 12
    normal_high: 20
    aliases: [rr, resp, resps, respirations, respiration rate]
    loinc: [9279-1]
  - id: spo2
    label: SpO2
    help: Pulse oximetry. Give the oxygen that the patient was on when it was read.
    units: [{unit: "%"}]
    min: 1
    max: 100
    normal_low: 96
    aliases: [sats, sat, o2sat, o2 sats, oxygen saturation, saturation, SpO₂]
    loinc: [59408-5, 2708-6]
  - id: oxygen
    label: Oxygen
    kind: choice
    help: The device in use when SpO2 was read. Changing it clears the flow and FiO2.
    aliases: [o2, device, oxygen device, oxygen delivery]
    clears: [oxygen_flow, fio2]
    same_set_as: spo2
    choices:
      - {id: air, spellings: [room air, ra, none]}
      - {id: cannula, spellings: [nasal cannula, nasal cannulae, nc, nasal prongs]}
      - {id: mask, spellings: [simple mask, face mask, simple face mask]}
      - {id: reservoir, spellings: [reservoir mask, non-rebreather, non-rebreathe mask, nrb]}
      - {id: venturi, label: Venturi, spellings: [venturi mask]}
      - {id: high_flow, label: high flow, spellings: [hfnc, hfno, high flow nasal cannula]}
      - {id: niv, label: NIV or CPAP, spellings: [cpap, bipap, non-invasive]}
      - id: invasive
        spellings: [imv, intubated, invasive ventilation, "26763009", "1258985005"] # SNOMED CT
  - id: oxygen_flow
    label: Oxygen flow
    help: The flow meter's reading. For a cannula or a mask it gives an estimate of FiO2.
    units: [{unit: L/min}]
    decimals: 1
    min: 0
    max: 80
    aliases: [flow, o2 flow]
    outdates: [fio2]
    same_set_as: spo2
    loinc: [3151-8]
  - id: fio2
    label: FiO2
    help: The set percentage, 21 to 100, or a fraction such as 0.4. Not the flow in L/min.
    hint: A flow of {} L/min goes in oxygen_flow.
    units:
      - {unit: "%"}
      - {unit: fraction, times: 100, decimals: 2, bare_below: 1}
    min: 21
    max: 100
    aliases: [inspired oxygen, FiO₂]
    same_set_as: spo2
    loinc: [3150-0, 19994-3, 19995-0, 19996-8]
  - id: pulse
    label: Pulse
    help: Beats a minute.
    units: [{unit: /min}]
    min: 0
    max: 300
    normal_low: 51
    normal_high: 90
    aliases: [hr, heart rate, pulse rate]
    loinc: [8867-4, 8889-8]
  - id: sbp
    label: Systolic BP
    help: The higher figure of the blood pressure.
    units: [{unit: mmHg}]
    min: 0
    max: 300
    normal_low: 111
    normal_high: 219
    aliases: [systolic, systolic blood pressure]
    loinc: [8480-6]
  - id: dbp
    label: Diastolic BP
    help: The lower figure of the blood pressure.
    units: [{unit: mmHg}]
    min: 0
    max: 300
    normal_low: 61
    normal_high: 109
    aliases: [diastolic, diastolic blood pressure]
    same_set_as: sbp
    loinc: [8462-4]
  - id: temperature
    label: Temperature
    help: Oral or tympanic. Type 101.1F or 38.4C to name the scale.
    units:
      - {unit: °C, system: si}
      - {unit: °F, system: us, offset: -32, divide: 1.8}
    decimals: 1
    min: 24
    max: 45
    normal_low: 36.1
    normal_high: 38
    aliases: [temp, body temperature]
    loinc: [8310-5, 8331-1, 8333-7, 8332-9, 8328-7]
  - id: acvpu
    label: Consciousness
    kind: choice
    help: Alert, newly confused, responds to voice, responds to pain, or unresponsive.
    aliases: [avpu]
    outdates: [gcs]
    loinc: [67775-7]
    choices:
      - {id: alert, spellings: [a]}
      - {id: confused, spellings: [c, confusion, new confusion]}
      - {id: voice, spellings: [v, verbal]}
      - {id: pain, spellings: [p, painful]}
      - {id: unresponsive, spellings: [u]}
  - id: gcs
    label: GCS
    help: Glasgow Coma Scale, 3 to 15. If blank, alert counts as 15 and the rest as under 15.
    whole: true
    min: 3
    max: 15
    normal_low: 15
    aliases: [glasgow coma scale, glasgow coma score]
    outdates: [acvpu]
    loinc: [9269-2]
  - id: spo2_scale
    label: SpO2 scale
    timing: fixed
    help: NEWS2's scale 2 is only for hypercapnic failure with a target of 88-92%.
    min: 1
    max: 2
    aliases: [scale]
    choices:
      - {id: "1", label: usual}
      - {id: "2", label: hypercapnic}
  - id: infiltrates
    label: Infiltrates
    kind: yes_no
    timing: fixed
    help: Seen on a chest X-ray or CT.
  - id: pressors
    label: Vasopressors
    kind: choice
    help: SOFA's circulation rows, for doses in mcg/kg/min given for an hour or more.
    choices:
      - {id: none, spellings: ["no", "n", "false", "0"]}
      - {id: low, help: "Dopamine up to 5, or any dobutamine."}
      - {id: medium, help: "Dopamine over 5, or adrenaline or noradrenaline up to 0.1."}
      - {id: high, help: "Dopamine over 15, or adrenaline or noradrenaline over 0.1."}
  - id: urine_output
    label: Urine output
    timing: lab
    help: Over the last 24 hours. SOFA uses it only if it is given.
    units: [{unit: mL/day}]
    min: 0
    max: 30000
    normal_low: 500
    aliases: [urine]
    loinc: [9192-6]
