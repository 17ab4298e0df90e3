# Values that cannot both be true. The named field is refused.
refusals:
  - {field: dbp, when: dbp > sbp, text: it cannot be above the systolic pressure}
  - {field: neutrophils, when: neutrophils > wbc, text: they cannot exceed the white cell count}
  - {field: lymphocytes, when: lymphocytes > wbc, text: they cannot exceed the white cell count}
  - {field: eosinophils, when: eosinophils > wbc, text: they cannot exceed the white cell count}
  - field: fio2
    when: oxygen == air and fio2 > 21
    text: it is 21% on air; change the oxygen device or the FiO2
  - field: oxygen_flow
    when: oxygen == air and oxygen_flow > 0
    text: there is none on air; change the oxygen device or the flow

# What a blank field is taken to be, tried in this order. A choice counts from 0.
implications:
  - {field: oxygen, when: fio2 > 21 or oxygen_flow > 0, from: 1, to: 7} # any device but air
  - {field: oxygen, when: fio2 == 21 or oxygen_flow == 0, is: 0}
  - {field: fio2, when: oxygen == air, is: 21}
  - {field: oxygen_flow, when: oxygen == air, is: 0}
  # Rules of thumb. Other devices and flows need the set percentage.
  - field: fio2
    when: oxygen == cannula and oxygen_flow <= 6
    is: max(21, 20 + 4 * oxygen_flow)
    estimate: true
  - field: fio2
    when: oxygen == mask and known(oxygen_flow) and oxygen_flow >= 5
    is: 40 if oxygen_flow <= 6 else 50 if oxygen_flow <= 8 else 60
    estimate: true
  - {field: fio2, when: oxygen == reservoir, is: 80, estimate: true}
  - {field: spo2_scale, when: "1", is: 1}
  - {field: confusion, when: acvpu == confused, is: 1}
  - {field: gcs, when: acvpu == alert, is: 15}
  - {field: gcs, when: acvpu != alert, from: 3, to: 14}
  - {field: acvpu, when: gcs < 15, from: 1, to: 4} # anything but alert

# Pointed out, without blocking anything.
notices:
  - field: age
    when: age < 18
    text: Under 18. No model or score here applies, and normal ranges are an adult's.
  - field: pregnant
    when: pregnant
    text: No model accounts for pregnancy.
  - field: immunosuppressed
    when: immunosuppressed
    text: No model accounts for immunosuppression, so the risks may be too low.
  - field: esi
    at_admission: true
    when: esi >= 3 and pulse > 100
    text: A pulse over 100 is in ESI's danger zone. Consider level 2.
  - field: esi
    at_admission: true
    when: esi >= 3 and resp_rate > 20
    text: A respiratory rate over 20 is in ESI's danger zone. Consider level 2.
  - field: esi
    at_admission: true
    when: esi >= 3 and spo2 < 92
    text: SpO2 under 92% is in ESI's danger zone. Consider level 2.
  - field: fever
    at_admission: true
    when: not fever and temperature >= 38
    text: Fever is "no", but the temperature is 38 °C (100.4 °F) or more.
  - field: confusion
    at_admission: true
    when: not confusion and acvpu == confused
    text: New confusion is "no", but consciousness is "confused".
  - field: confusion
    at_admission: true
    when: confusion and acvpu == alert
    text: New confusion is "yes", but consciousness is "alert", which NEWS2 scores as 0.
  - field: gcs
    when: acvpu == alert and gcs < 15
    text: Consciousness is "alert", but the GCS is under 15.
  - field: gcs
    when: acvpu != alert and gcs == 15
    text: The GCS is 15, but consciousness is not "alert".
  - field: fio2
    when: oxygen != air and fio2 == 21
    text: FiO2 is 21%, which is air, but the patient is on oxygen.
  - field: oxygen_flow
    when: oxygen != air and oxygen_flow == 0
    text: The flow is 0, but an oxygen device is given.
  - field: treatment_ceiling
    when: treatment_ceiling and oxygen == invasive
    text: There is a ceiling of treatment, but the patient is invasively ventilated.
  - field: pregnant
    when: pregnant and sex == male
    text: Pregnant is "yes", but sex at birth is male.
  - field: neutrophils
    when: neutrophils + lymphocytes + eosinophils > 1.05 * wbc
    text: The differential counts add up to more than the white cell count.
