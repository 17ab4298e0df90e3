-- Montefiore: one row for each admission. Run by sqlite3 in the folder of the publisher's file.
-- Zero stands for a missing value. Mean arterial pressure is left out: it seems to have been taken
-- later in the stay.
.import --csv patients.csv patients

SELECT
    "row" AS id,
    "Age.1" AS age,
    nullif(OsSats + 0, 0) AS spo2,
    -- 0 F, converted, is -17.8.
    iif(Temp + 0 BETWEEN 24 AND 45, round(Temp, 1), NULL) AS "temperature (C)",
    nullif(BUN + 0, 0) AS "bun (mg/dL)",
    nullif(Creatinine + 0, 0) AS "creatinine (mg/dL)",
    nullif(Glucose + 0, 0) AS "glucose (mg/dL)",
    nullif(Sodium + 0, 0) AS "sodium (mmol/L)",
    nullif(round(CrctProtein * 10), 0) AS "crp (mg/L)",
    nullif(round(Ddimer * 1000), 0) AS "d_dimer (ng/mL FEU)",
    nullif(round(Troponin * 1000), 0) AS "troponin (ng/L)",
    nullif(Ferritin + 0, 0) AS "ferritin (ng/mL)",
    nullif(IL6 + 0, 0) AS "il6 (pg/mL)",
    nullif(round(INR, 2), 0) AS inr,
    nullif(WBC + 0, 0) AS "wbc (10^9/L)",
    nullif(Lympho + 0, 0) AS "lymphocytes (10^9/L)",
    nullif(Plts + 0, 0) AS "platelets (10^9/L)",
    iif(Death = '1', 'yes', 'no') AS death,
    iif(Death = '1' AND LOS + 0 <= 30, 'yes', 'no') AS death_30d,
    LOS AS days_to_outcome,
    iif(Death = '1', LOS, NULL) AS days_to_death
FROM patients
WHERE LOS + 0 > 0
ORDER BY "row" + 0;
