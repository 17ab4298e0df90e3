-- Tongji: one row for each day on which a patient had a test, with earlier results carried forward.
-- `sample` numbers those days from 1. Run by sqlite3 in the folder of the publisher's file.
.import --csv samples.csv published

-- The patient's number is on the first of their rows only.
CREATE TABLE sample AS
SELECT *, max(nullif(PATIENT_ID, '') + 0) OVER (ORDER BY rowid) AS patient, rowid AS line
FROM published;

-- Urine shares its columns with blood for the white count and pH. A blood count is told by its
-- differential, and pH is left out. A platelet count of -1 and a haemoglobin in g/dL are errors.
CREATE TABLE result AS
SELECT patient, line, RE_DATE AS taken, key AS test, value + 0 AS value
FROM sample, json_each(json_object(
    'urea', Urea,
    'creatinine', creatinine,
    'glucose', glucose,
    'bilirubin', "Total bilirubin",
    'sodium', "serum sodium",
    'bicarbonate', "HCO3-",
    'crp', "High sensitivity C-reactive protein",
    'd_dimer', "D-D dimer",
    'troponin', "Hypersensitive cardiac troponinI",
    'ferritin', ferritin,
    'ldh', "Lactate dehydrogenase",
    'il6', "Interleukin 6",
    'inr', "International standard ratio",
    'wbc', iif("neutrophils count" = '', '', "White blood cell count"),
    'neutrophils', "neutrophils count",
    'lymphocytes', "lymphocyte count",
    'eosinophils', "Eosinophil count",
    'platelets', nullif("Platelet count", '-1'),
    'haemoglobin', iif(hemoglobin + 0 < 20, '', hemoglobin),
    'haematocrit', hematocrit,
    'rdw', "Red blood cell distribution width "))
WHERE value <> '' AND RE_DATE <> '';

CREATE INDEX result_by_patient ON result (patient);

CREATE TABLE day AS
SELECT patient, date(RE_DATE) AS day, age, gender, outcome,
    date("Discharge time") AS ended
FROM sample
WHERE line IN (SELECT line FROM result)
GROUP BY patient, date(RE_DATE);

-- Beside max(), sqlite3 takes the other columns from the row that has the maximum.
CREATE TABLE carried AS
SELECT patient, day, json_group_object(test, value) AS labs
FROM (SELECT patient, day, test, value, max(taken || printf('%05d', line))
    FROM day JOIN result USING (patient)
    WHERE date(taken) <= day
    GROUP BY patient, day, test)
GROUP BY patient, day;

SELECT
    patient || '-' || row_number() OVER stay AS id,
    patient,
    row_number() OVER stay AS sample,
    age,
    iif(gender = '1', 'male', 'female') AS sex,
    labs ->> 'urea' AS "urea (mmol/L)",
    labs ->> 'creatinine' AS "creatinine (umol/L)",
    labs ->> 'glucose' AS "glucose (mmol/L)",
    labs ->> 'bilirubin' AS "bilirubin (umol/L)",
    labs ->> 'sodium' AS "sodium (mmol/L)",
    labs ->> 'bicarbonate' AS "bicarbonate (mmol/L)",
    labs ->> 'crp' AS "crp (mg/L)",
    labs ->> 'd_dimer' AS "d_dimer (ug/mL FEU)",
    labs ->> 'troponin' AS "troponin (ng/L)",
    labs ->> 'ferritin' AS "ferritin (ng/mL)",
    labs ->> 'ldh' AS "ldh (U/L)",
    labs ->> 'il6' AS "il6 (pg/mL)",
    labs ->> 'inr' AS inr,
    iif(labs ->> 'wbc' < max(labs ->> 'neutrophils', labs ->> 'lymphocytes'), NULL, labs ->> 'wbc')
        AS "wbc (10^9/L)",
    labs ->> 'neutrophils' AS "neutrophils (10^9/L)",
    labs ->> 'lymphocytes' AS "lymphocytes (10^9/L)",
    labs ->> 'eosinophils' AS "eosinophils (10^9/L)",
    labs ->> 'platelets' AS "platelets (10^9/L)",
    labs ->> 'haemoglobin' AS "haemoglobin (g/L)",
    labs ->> 'haematocrit' AS "haematocrit (%)",
    labs ->> 'rdw' AS "rdw (%)",
    iif(outcome = '1', 'yes', 'no') AS death,
    max(0, CAST(julianday(ended) - julianday(day) AS INTEGER)) AS days_to_outcome
FROM day JOIN carried USING (patient, day)
WINDOW stay AS (PARTITION BY patient ORDER BY day)
ORDER BY patient, day;
