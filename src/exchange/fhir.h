/* Between the two halves of the FHIR reader, fhir.c and fhir_result.c. */
#ifndef BEDSIDE_EXCHANGE_FHIR_H
#define BEDSIDE_EXCHANGE_FHIR_H

#include "exchange/bundle.h"

void fhir_read_observation(const Bundle *bundle, const Resource *observation);
/* Ventilation is recorded as a procedure, whose code the form lists among the oxygen devices. */
void fhir_read_procedure(const Bundle *bundle, const Resource *procedure);

/* Files the finding under the resource's patient and encounter. */
void fhir_add_finding(const Bundle *bundle, const Resource *resource, const Finding *finding);

#endif
