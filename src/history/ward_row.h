/* Private to this folder: one line of the ward list. */
#ifndef BEDSIDE_HISTORY_WARD_ROW_H
#define BEDSIDE_HISTORY_WARD_ROW_H

#include "history/ward.h"

/* Fills all but row->stay. `assessment` is room to work in. */
void ward_row_score(WardRow *row, Assessment *assessment, const Library *library,
                    const Timeline *timeline, Instant now);

#endif
