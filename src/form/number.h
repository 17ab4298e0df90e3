/* Numbers as people write them, the same in every locale: 38.5, 38,5, 1 200, 1,200.5, 1.2E+03. */
#ifndef BEDSIDE_FORM_NUMBER_H
#define BEDSIDE_FORM_NUMBER_H

#include "form/value.h"

typedef enum { NUMBER_OK, NUMBER_AMBIGUOUS, NUMBER_NONE } NumberStatus;

typedef struct {
    NumberStatus status;
    double number;    /* if ambiguous, reading the mark as a decimal one */
    const char *rest; /* what follows, without leading spaces */
} Number;

/* Reads the number at the start of the text. */
Number number_read(const char *text, DecimalMark decimal);

/* To six places, so that a converted value lands on the right side of a cut-off. */
double number_round(double number);

#endif
