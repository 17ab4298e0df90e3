id: eicu
name: eICU
label: US ICUs 2014-15, not COVID-19
facts:
  - heading: Cohort
    text: >-
      The open demonstration set of the eICU database (Pollard TJ et al., Sci Data 2018, doi
      10.1038/sdata.2018.178; ODbL 1.0), as the YAIB project's hourly table. These patients were in
      intensive care and did not have COVID-19, so the model only shows that the method works. It is
      not for use on patients. Nothing is seen after they leave the unit, so the last charted airway
      stands.
