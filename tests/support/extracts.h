/* For the tests of FHIR and HL7 files. */
#ifndef BEDSIDE_TESTS_EXTRACTS_H
#define BEDSIDE_TESTS_EXTRACTS_H

#include "tests/support/support.h"

#include "exchange/extract.h"

/* What is taken from the file, in UTC: "FIELD=CANONICAL " for a fixed field and
 * "FIELD=CANONICAL@DD-Mon-YYYY HH:MM " for the others, then "-FIELD " for each that is withdrawn,
 * then the full account. Or "refused: " and the message. `choice` may be NULL. */
const char *test_extract(const char *path, const ExtractChoice *choice);

#endif
