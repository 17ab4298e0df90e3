-- eICU: a row for each hour of a stay and for each charted airway state. Run by sqlite3 in the
-- folder of the extracts. CRP is left out: it is rare, and in mixed units.
.import --csv stays.csv stays
.import --csv history.csv history
.import --csv hourly.csv hourly
.import --csv airway.csv airway

CREATE TABLE stay AS
SELECT stay_id, uniquepid,
    iif(age LIKE '>%', 90, nullif(age, '')) AS age,
    lower(nullif(gender, '')) AS sex,
    ifnull(group_concat(condition), '') AS conditions
FROM stays LEFT JOIN history USING (stay_id)
WHERE stay_id IN (SELECT stay_id FROM hourly)
GROUP BY stay_id;

-- A monitor reads zero while it is disconnected.
CREATE TABLE vitals AS
SELECT *, nullif(sbp + 0, 0) AS systolic, nullif(dbp + 0, 0) AS diastolic FROM hourly;

CREATE TABLE event AS
SELECT stay_id, hour + 0 AS hour, hour * 60 AS minute, rowid AS line,
    iif(diastolic >= systolic, NULL, systolic) AS sbp,
    iif(diastolic >= systolic, NULL, diastolic) AS dbp,
    nullif(hr + 0, 0) AS pulse, nullif(resp + 0, 0) AS resp_rate, "temp" AS temperature,
    o2sat, fio2, ph, bicar, pco2, po2, plt, wbc, crea, NULL AS intubated
FROM vitals;

INSERT INTO event (stay_id, hour, minute, line, intubated)
SELECT stay_id, round(max(0, minute / 60.0), 2), minute + 0, rowid,
    iif(airway LIKE 'Intubated%', 'yes', 'no')
FROM airway;

SELECT
    stay_id AS id,
    uniquepid AS patient,
    hour,
    age,
    sex,
    iif(conditions LIKE '%Hypertension%', 'yes', 'no') AS hypertension,
    iif(conditions LIKE '%Diabetes%', 'yes', 'no') AS diabetes,
    iif(conditions LIKE '%COPD%', 'yes', 'no') AS lung_disease,
    iif(conditions LIKE '%Cirrhosis%', 'severe', 'no') AS liver_disease,
    CASE WHEN conditions LIKE '%Renal Failure%' THEN 'severe'
        WHEN conditions LIKE '%Renal Insufficiency%' THEN 'mild' ELSE 'no' END AS kidney_disease,
    round(sbp) AS sbp,
    round(dbp) AS dbp,
    round(pulse) AS pulse,
    round(resp_rate) AS resp_rate,
    nullif(temperature, '') AS "temperature (C)",
    round(nullif(o2sat, '')) AS spo2,
    round(nullif(fio2, '')) AS "fio2 (%)",
    nullif(ph, '') AS ph,
    nullif(bicar, '') AS "bicarbonate (mmol/L)",
    nullif(pco2, '') AS "paco2 (mmHg)",
    nullif(po2, '') AS "pao2 (mmHg)",
    nullif(plt, '') AS "platelets (10^9/L)",
    nullif(wbc, '') AS "wbc (10^9/L)",
    iif(crea + 0 > 0.11, crea, NULL) AS "creatinine (mg/dL)",
    intubated
FROM event JOIN stay USING (stay_id)
ORDER BY stay_id + 0, minute, line;
