id: montefiore
name: Montefiore
label: Bronx 2020
tested_on:
  - {file: stony-brook.csv, models: [labs-death]}
  - {file: divine.csv, models: [labs-death]}
facts:
  - heading: Cohort
    text: >-
      Adults admitted with COVID-19 to Montefiore in the Bronx in spring 2020: four fifths of the
      data of Altschul DJ et al., Sci Rep 2020;10:16726. Its licence is believed to be CC0, but that
      is unconfirmed. None was vaccinated and a quarter died, so risks today are probably lower. The
      units were inferred from the values. D-dimer is capped at 20,000 ng/mL, and troponin has a
      floor of 10 ng/L. Sex is not recorded.
