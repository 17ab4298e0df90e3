id: tongji
name: Tongji
label: Wuhan 2020
facts:
  - heading: Cohort
    text: >-
      Patients of Tongji Hospital, Wuhan, in January and February 2020 (Yan L et al., Nat Mach Intell
      2020;2:283; MIT licence). Nearly half died, which shows a selected sample: its risks are not
      for use on patients. The units were inferred from the values.
