id: divine
name: DIVINE
label: Catalonia 2020-21
tested_on:
  - file: stony-brook.csv
    models: [clerking, admission-death, admission-ventilation, best-death, best-ventilation,
             labs-severity]
facts:
  - heading: Cohort
    text: >-
      Adults admitted with COVID-19 to five Catalan hospitals from March 2020 to August 2021: four
      fifths of DIVINE (Pallarès N, Tebé C, Abelenda-Alonso G, et al., Infect Dis Ther
      2023;12:273-289; GPL-3.0-or-later). Few were vaccinated, and mortality halved from the first
      wave to the last, so risks today are probably lower. Follow-up ended at discharge. The
      respiratory rate is worked back from the published ROX index.
  - heading: Ceilings of treatment
    models: [clerking, admission-death, best-death, labs-severity]
    text: >-
      Two thirds of the deaths were in patients who were not for invasive ventilation, so the risk
      is higher than it would be under full treatment. The ceiling is never an input. The figures
      have a row for patients with one and a row for those without.
  - heading: Ceilings of treatment
    models: [admission-ventilation, best-ventilation, intubation-72h]
    text: >-
      Only patients with no ceiling of treatment are included. The outcome is who was ventilated,
      which depended on beds and on practice as well as on need.
  - heading: Day of admission
    models: [intubation-72h]
    text: >-
      A third of the intubations were on the day of admission, when the decision may already have
      been made. The figures are given with and without them.
