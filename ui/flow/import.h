/* Results from a FHIR or HL7 file, shown for confirmation before anything is stored. */
#ifndef BEDSIDE_UI_FLOW_IMPORT_H
#define BEDSIDE_UI_FLOW_IMPORT_H

#include "ui/ui.h"

void import_file(Ui *ui);

#endif
