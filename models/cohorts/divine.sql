-- DIVINE: one row for each admission. Run by sqlite3 in the folder of the publisher's files.
.import --csv demographic.csv demographic
.import --csv comorbidities.csv comorbidities
.import --csv symptoms.csv symptoms
.import --csv vital_signs.csv vital_signs
.import --csv analytics.csv analytics
.import --csv scores.csv scores
.import --csv vaccine.csv vaccine
.import --csv icu.csv icu
.import --csv end_followup.csv end_followup

-- Adding 0 turns a text into a number.
CREATE TABLE admission AS
SELECT *,
    nullif(symptoms_days, 'NA') + 0 AS onset,
    nullif(syst_blood_press, 'NA') + 0 AS systolic,
    nullif(diast_blood_press, 'NA') + 0 AS diastolic,
    nullif(total_leukocytes, 'NA') + 0 AS white_count,
    nullif(total_lymphocytes, 'NA') + 0 AS lymphocyte_count,
    nullif(exitus_days, 'NA') + 0 AS died_on,
    nullif(vent_mec_start_days, 'NA') + 0 AS intubated_on
FROM demographic
JOIN comorbidities USING (record_id)
JOIN symptoms USING (record_id)
JOIN vital_signs USING (record_id)
JOIN analytics USING (record_id)
JOIN scores USING (record_id)
JOIN vaccine USING (record_id)
JOIN icu USING (record_id)
JOIN end_followup USING (record_id);

SELECT
    record_id AS id,
    center AS hospital,
    covid_wave AS wave,
    age,
    lower(sex) AS sex,
    CASE smoker WHEN 'No' THEN 'never' WHEN 'Yes' THEN 'current' ELSE 'former' END AS smoking,
    CASE complete_vaccine WHEN 'Complete' THEN 'full' WHEN 'Partial' THEN 'partial' ELSE 'none'
    END AS vaccination,
    CASE 'Yes' WHEN severe_liver_disease THEN 'severe' WHEN mild_liver_disease THEN 'mild' ELSE 'no'
    END AS liver_disease,
    CASE 'Yes' WHEN chronic_kidney_disease THEN 'severe' WHEN mild_kidney_disease THEN 'mild'
        ELSE 'no' END AS kidney_disease,
    -- One column covers both, so only its "No" tells of asthma.
    lower(chronic_lung_disease) AS lung_disease,
    iif(chronic_lung_disease = 'No', 'no', NULL) AS asthma,
    lower(hypertension) AS hypertension,
    lower(dm) AS diabetes,
    iif('Yes' IN (coronary_disease, myocardial_infarction), 'yes', 'no') AS coronary_disease,
    lower(heart_disease) AS heart_failure,
    lower(stroke_tia) AS stroke,
    lower(dementia) AS dementia,
    iif('Yes' IN (hematologic_neo, non_metastatic_neo, metastatic_neo), 'yes', 'no') AS cancer,
    lower(connective_tissue_disease) AS connective_tissue_disease,
    lower(hiv) AS hiv,
    iif(body_mass_index = 'NA', NULL, iif(body_mass_index + 0 >= 30, 'yes', 'no')) AS obesity,
    lower(residence_center) AS care_home,
    lower(ceiling_dico) AS treatment_ceiling,
    iif(onset BETWEEN -60 AND 0, -onset, NULL) AS symptom_days,
    lower(fever) AS fever,
    lower(cough) AS cough,
    lower(dyspnea) AS dyspnoea,
    lower(arthromyalgia) AS myalgia,
    lower(abdominal_pain) AS abdominal_pain,
    iif('Yes' IN (diarrhea, vomit), 'yes', 'no') AS diarrhoea_vomiting,
    lower(confusional_syndrome) AS confusion,
    iif('Yes' IN (anosmia, ageusia), 'yes', 'no') AS anosmia,
    -- The rate itself is not published, but the ROX index is.
    CAST(round(nullif(saturation_fio2, 'NA') * 1.0 / nullif(rox_index, 'NA')) AS INTEGER)
        AS resp_rate,
    nullif(saturation, 'NA') AS spo2,
    round(nullif(fio2_contributed, 'NA')) AS "fio2 (%)",
    nullif(cardiac_freq, 'NA') AS pulse,
    iif(diastolic >= systolic, NULL, systolic) AS sbp,
    iif(diastolic >= systolic, NULL, diastolic) AS dbp,
    nullif(temperature, 'NA') AS "temperature (C)",
    -- For the published scores only: consciousness is not recorded beyond confusion.
    iif(confusional_syndrome = 'Yes', 'confused', 'alert') AS acvpu,
    CASE normal_radio WHEN 'No' THEN 'yes' WHEN 'Yes' THEN 'no' END AS infiltrates,
    nullif(c_reactive_protein, 'NA') AS "crp (mg/L)",
    nullif(d_dimer, 'NA') AS "d_dimer (ng/mL FEU)",
    white_count AS "wbc (10^9/L)",
    iif(lymphocyte_count > white_count, NULL, lymphocyte_count) AS "lymphocytes (10^9/L)",
    nullif(hemoglobin, 'NA') AS "haemoglobin (g/dL)",
    lower(exitus) AS death,
    CASE WHEN exitus = 'No' OR died_on > 30 THEN 'no' WHEN died_on <= 30 THEN 'yes'
    END AS death_30d,
    lower(nullif(vent_mec, 'NA')) AS ventilation,
    CASE WHEN vent_mec = 'No' OR intubated_on > 3 THEN 'no' WHEN intubated_on <= 3 THEN 'yes'
    END AS ventilation_72h,
    CASE WHEN vent_mec = 'No' OR intubated_on > 3 THEN 'no' WHEN intubated_on > 0 THEN 'yes'
    END AS ventilation_days_1_to_3,
    lower(nullif(icu, 'NA')) AS icu,
    CASE WHEN 'Yes' IN (icu, vent_mec, vent_mec_no_inv, exitus) THEN 'yes'
        WHEN 'NA' NOT IN (icu, vent_mec, vent_mec_no_inv) THEN 'no' END AS severe,
    coalesce(died_on, nullif(discharge_days, 'NA')) AS days_to_outcome,
    died_on AS days_to_death,
    intubated_on AS days_to_ventilation
FROM admission
ORDER BY record_id + 0;
