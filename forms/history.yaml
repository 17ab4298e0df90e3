label: History
fields:
  - id: smoking
    label: Smoking
    kind: choice
    help: Tobacco smoking, now or in the past.
    aliases: [smoker, smoking status]
    loinc: [72166-2]
    choices:
      - {id: never, spellings: [never smoker, never smoked, never smoked tobacco, "266919005"]}
      - {id: former, spellings: [ex, ex-smoker, former smoker, "8517006"]}
      - id: current
        spellings: [current smoker, current every day smoker, current some day smoker, "77176002",
                    "449868002", "428041000124106", "428071000124103", "428061000124105"]
  - id: vaccination
    label: Vaccination
    kind: choice
    help: Against COVID-19. Full is a complete first course, with or without boosters.
    aliases: [vaccine, vax]
    choices:
      - {id: none, spellings: ["no", "n", "false", "0", unvaccinated]}
      - {id: partial}
      - {id: full, spellings: [complete, fully vaccinated]}
  - id: hypertension
    label: Hypertension
    kind: yes_no
    help: Diagnosed, whether or not it is treated.
    aliases: [htn]
  - id: diabetes
    label: Diabetes
    kind: yes_no
    help: Of any type and on any treatment, including diet alone.
    aliases: [dm]
  - id: obesity
    label: Obesity
    kind: yes_no
    help: As the clinician judges it, or a body mass index of 30 or more.
    aliases: [obese]
  - id: coronary_disease
    label: Coronary disease
    kind: yes_no
    help: Angina, a past heart attack, stents or a bypass.
    aliases: [cad, ihd]
  - id: heart_failure
    label: Heart failure
    kind: yes_no
    help: Chronic heart failure of any cause.
    aliases: [hf, chf]
  - id: lung_disease
    label: Lung disease
    kind: yes_no
    help: Chronic, such as COPD, fibrosis or bronchiectasis. Asthma has its own line.
    aliases: [copd]
  - id: asthma
    label: Asthma
    kind: yes_no
    help: Diagnosed by a doctor.
  - id: kidney_disease
    label: Kidney disease
    kind: choice
    help: Chronic. Severe is an eGFR of 30 or less, or dialysis.
    aliases: [ckd]
    choices:
      - {id: "no", spellings: [none, "n", "false", "0"]}
      - {id: mild}
      - {id: severe}
  - id: liver_disease
    label: Liver disease
    kind: choice
    help: Chronic. Severe is cirrhosis.
    choices:
      - {id: "no", spellings: [none, "n", "false", "0"]}
      - {id: mild}
      - {id: severe, spellings: [cirrhosis]}
  - id: stroke
    label: Stroke or TIA
    kind: yes_no
    help: A past stroke or transient ischaemic attack.
    aliases: [cva]
  - id: dementia
    label: Dementia
    kind: yes_no
    help: Of any cause.
  - id: neurological_disease
    label: Neurological
    kind: yes_no
    help: A chronic neurological disease, such as Parkinson's, MS or lasting stroke damage.
    aliases: [neuro]
  - id: cancer
    label: Cancer
    kind: yes_no
    help: A solid or blood malignancy.
    aliases: [malignancy]
  - id: connective_tissue_disease
    label: Connective tissue
    kind: yes_no
    help: A connective tissue disease, such as rheumatoid arthritis or lupus.
    aliases: [ctd]
  - id: hiv
    label: HIV
    kind: yes_no
    help: HIV infection or AIDS.
  - id: immunosuppressed
    label: Immunosuppressed
    kind: yes_no
    help: By drugs, a transplant or disease. No model accounts for it.
    aliases: [immunosuppression, immunocompromised]
