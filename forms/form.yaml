# The format is in bedside-form(5).

# In the order that the work is done. Each is a file in this folder.
pages: [patient, triage, history, symptoms, labs]

pairs:
  - {names: [bp, blood pressure, nibp, 85354-9, 55284-4], first: sbp, second: dbp}

# Other ways to write a unit. Letter case, spaces, a leading x and / _ ^ * ( ) [ ] { } never
# matter, and the micro sign is u.
spellings:
  years: [year, yrs, yr, y, a, yo]
  days: [day, d]
  /min: [bpm, rpm, beats/min, breaths/min, per min, per minute, /minute, beats/minute,
         breaths/minute, beats per minute, breaths per minute, min-1, 1/min]
  "%": [percent, pct, "%O2", "%CV"]
  L/min: [lpm, L, litres/min, liters/min, L/minute]
  °C: [Cel, degC, degrees C, Celsius, oC]
  °F: [degF, degrees F, Fahrenheit, oF]
  mmHg: [torr]
  mL/day: [mL/d, mL/24h, mL/(24.h), mL/24hr]
  mg/dL: [mg%]
  g/dL: [gm/dL, g%, gm%]
  mmol/L: [mmol]
  umol/L: [umol, micromol/L, mcmol/L]
  ug/L: [mcg/L, microgram/L]
  ug/mL: [mcg/mL, microgram/mL]
  U/L: [IU/L, units/L]
  10^9/L: [10^3/uL, K/uL, 10e9/L, 10e3/uL, 10^3/mm3, 10e3/mm3, K/mm3, 10^3/mcL, K/mcL, thou/uL,
           thou/mm3, thousand/uL, 1000/uL, /nL, giga/L, giga.L-1, Gpt/L]
  /uL: [/mm3, /mcL, /cumm, /cmm, cells/uL, cells/mm3, cells/mcL, cells/cumm]
  lakh/uL: [lakh, lakhs, lakhs/uL, lakh/mm3, lakh/cumm, lakhs/cumm]
  L/L: [fraction, ratio]

# What may stand as the unit of a number that has none.
unitless: [score, points, level, ratio, inr, ph, units, "1", 1-5, 3-15]
