/* The ward list's columns, and the lines about its selected patient. */
#ifndef BEDSIDE_UI_VIEW_WARD_TABLE_H
#define BEDSIDE_UI_VIEW_WARD_TABLE_H

#include "ui/ui.h"

void ward_table_header(const Ui *ui, Pen *pen);
/* `row` is NULL for a stay that is not on the ward. */
void ward_table_row(Ui *ui, const Stay *stay, const WardRow *row, bool is_selected, Pen *pen);

int ward_table_detail_rows(const Ui *ui);
void ward_table_detail(Ui *ui, const Stay *stay, const WardRow *row, Pen *pen);

#endif
