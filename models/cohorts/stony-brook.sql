-- Stony Brook: one row for each inpatient. Run by sqlite3 in the folder of the publisher's file.
.import --csv patients.csv patients

-- Adding 0 turns a text into a number.
CREATE TABLE inpatient AS
SELECT *,
    nullif("59408-5_Oxygen saturation in Arterial blood by Pulse oximetry", 'NA') + 0 AS spo2,
    nullif("9279-1_Respiratory rate", 'NA') + 0 AS resp_rate,
    nullif("76282-3_Heart rate.beat-to-beat by EKG", 'NA') + 0 AS pulse,
    nullif("8480-6_Systolic blood pressure", 'NA') + 0 AS sbp,
    nullif("33256-9_Leukocytes [#/volume] corrected for nucleated erythrocytes in Blood by Automated count",
        'NA') + 0 AS wbc,
    nullif("751-8_Neutrophils [#/volume] in Blood by Automated count", 'NA') + 0 AS neutrophils,
    nullif("731-0_Lymphocytes [#/volume] in Blood by Automated count", 'NA') + 0 AS lymphocytes,
    nullif("39156-5_Body mass index (BMI) [Ratio]", 'NA') + 0 AS bmi,
    "last.status" = 'deceased' AS died
FROM patients
WHERE visit_concept_name = 'Inpatient Visit';

SELECT
    to_patient_id AS id,
    CASE "age.splits" WHEN '[18,59]' THEN 47 WHEN '(59,74]' THEN 67 ELSE 83 END AS age,
    lower(nullif(gender_concept_name, 'NA')) AS sex,
    lower(nullif(smoking_status_v, 'NA')) AS smoking,
    -- Its severity is not recorded, so only its absence can be stated.
    iif(ckd_v = 'No', 'no', NULL) AS kidney_disease,
    -- "Other lung disease" includes asthma.
    CASE WHEN 'Yes' IN (copd_v, other_lung_disease_v) THEN 'yes' WHEN copd_v = 'No' THEN 'no'
    END AS lung_disease,
    iif(other_lung_disease_v = 'No', 'no', NULL) AS asthma,
    lower(nullif(htn_v, 'NA')) AS hypertension,
    lower(nullif(dm_v, 'NA')) AS diabetes,
    lower(nullif(cad_v, 'NA')) AS coronary_disease,
    CASE WHEN hf_ef_v LIKE 'HF%' THEN 'yes' WHEN hf_ef_v = 'No' THEN 'no' END AS heart_failure,
    lower(nullif(malignancies_v, 'NA')) AS cancer,
    CASE WHEN bmi >= 30 THEN 'yes' WHEN bmi < 30 THEN 'no' END AS obesity,
    'none' AS vaccination,
    nullif(days_prior_sx, 'NA') AS symptom_days,
    lower(nullif(fever_v, 'NA')) AS fever,
    lower(nullif(cough_v, 'NA')) AS cough,
    lower(nullif(dyspnea_admission_v, 'NA')) AS dyspnoea,
    lower(nullif(abdominal_pain_v, 'NA')) AS abdominal_pain,
    CASE WHEN 'Yes' IN (diarrhea_v, vomiting_v) THEN 'yes'
        WHEN diarrhea_v = 'No' AND vomiting_v = 'No' THEN 'no' END AS diarrhoea_vomiting,
    -- Not recorded: reconstructed from the triage vital signs.
    CASE WHEN spo2 < 85 OR sbp < 80 OR resp_rate >= 40 THEN 1
        WHEN pulse > 100 OR resp_rate > 20 OR spo2 < 92 THEN 2 ELSE 3 END AS esi,
    resp_rate,
    spo2,
    pulse,
    sbp,
    nullif("8331-1_Oral temperature", 'NA') AS "temperature (C)",
    nullif("3094-0_Urea nitrogen [Mass/volume] in Serum or Plasma", 'NA') AS "bun (mg/dL)",
    nullif("2160-0_Creatinine [Mass/volume] in Serum or Plasma", 'NA') AS "creatinine (mg/dL)",
    nullif("2345-7_Glucose [Mass/volume] in Serum or Plasma", 'NA') AS "glucose (mg/dL)",
    nullif("2951-2_Sodium [Moles/volume] in Serum or Plasma", 'NA') AS "sodium (mmol/L)",
    nullif("1963-8_Bicarbonate [Moles/volume] in Serum or Plasma", 'NA') AS "bicarbonate (mmol/L)",
    nullif("1988-5_C reactive protein [Mass/volume] in Serum or Plasma", 'NA') * 10 AS "crp (mg/L)",
    nullif("48058-2_Fibrin D-dimer DDU [Mass/volume] in Platelet poor plasma by Immunoassay", 'NA')
        * 2 AS "d_dimer (ng/mL FEU)",
    nullif("6598-7_Troponin T.cardiac [Mass/volume] in Serum or Plasma", 'NA') * 1000
        AS "troponin (ng/L)",
    nullif("2276-4_Ferritin [Mass/volume] in Serum or Plasma", 'NA') AS "ferritin (ng/mL)",
    -- The white count and the differential may come from different samples.
    iif(wbc < max(neutrophils, lymphocytes), NULL, wbc) AS "wbc (10^9/L)",
    neutrophils AS "neutrophils (10^9/L)",
    lymphocytes AS "lymphocytes (10^9/L)",
    iif(died, 'yes', 'no') AS death,
    iif(died AND length_of_stay + 0 <= 30, 'yes', 'no') AS death_30d,
    lower(was_ventilated) AS ventilation,
    iif(is_icu = 'TRUE', 'yes', 'no') AS icu,
    iif(died OR is_icu = 'TRUE' OR was_ventilated = 'Yes', 'yes', 'no') AS severe,
    length_of_stay AS days_to_outcome,
    iif(died, length_of_stay, NULL) AS days_to_death
FROM inpatient
ORDER BY to_patient_id;
