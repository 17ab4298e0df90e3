/* The tables of figures that fitting prints. Each fits in 80 columns. */
#ifndef BEDSIDE_CLI_FIT_TABLES_H
#define BEDSIDE_CLI_FIT_TABLES_H

#include "fit/experiment/contest.h"

/* A row for each of the figures. `rivals`, one for each row, may be NULL. */
void tables_print_figures(const Recipe *recipe, const ModelFigures *rows, const Rivals *rivals,
                          size_t count);
/* What the marks beside the published scores mean, if the recipe has any. */
void tables_print_marks(const Recipe *recipe);

void tables_print_contest_heading(const Contest *contest);
/* Measures the contest on some rows, and prints a line for each contender and published score. */
bool tables_print_contest(const Contest *contest, const char *title, Rows rows, Error *error);

#endif
