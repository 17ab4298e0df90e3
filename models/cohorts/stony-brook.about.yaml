id: stony-brook
name: Stony Brook
label: Long Island 2020
tested_on:
  - {file: montefiore.csv, models: [nocos, nocos-6]}
notes:
  - {field: esi, text: weight from levels reconstructed from vital signs}
facts:
  - heading: Cohort
    text: >-
      Adults admitted with COVID-19 to Stony Brook, Long Island, in 2020 (Saltz J, Saltz M, Prasanna
      P, et al., COVID-19-NY-SBU, The Cancer Imaging Archive, 2021, doi 10.7937/TCIA.BBAG-2923; CC
      BY 4.0). None was vaccinated, so risks today are probably lower. Age is published in three
      bands, taken as 47, 67 and 83, which is also what the rows of figures by age mean. Sex is
      missing for a sixth of those who died and few others, so both sexes seem to die less than
      expected. The units were inferred from the values.
  - heading: Reconstructed ESI
    models: [nocos]
    text: >-
      The cohort has no ESI, so this weight comes from levels reconstructed from the triage vital
      signs: 1 for SpO2 under 85%, systolic pressure under 80 or a respiratory rate of 40 or more;
      else 2 for a pulse over 100, a rate over 20 or SpO2 under 92%; else 3. Levels 4 and 5 score as
      3. A nurse's ESI may mean more, or less.
