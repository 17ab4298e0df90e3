/* An assessment as a FHIR R4 RiskAssessment. */
#ifndef BEDSIDE_EXCHANGE_RISK_ASSESSMENT_H
#define BEDSIDE_EXCHANGE_RISK_ASSESSMENT_H

#include <jansson.h>

/* From report_json's object, fresh or saved: one prediction for each result that has a risk, and a
 * note for each of the rest. `patient` is the patient's reference, or NULL to leave the subject
 * unnamed. The caller releases it; NULL when out of memory. */
json_t *risk_assessment_json(json_t *report, const char *patient);

#endif
