/* What becomes of an extract: its account for the user, and its request to the history. */
#ifndef BEDSIDE_EXCHANGE_ACCOUNT_H
#define BEDSIDE_EXCHANGE_ACCOUNT_H

#include "exchange/extract.h"
#include "history/import.h"

#include <stdio.h>

/* The patient and the stay, what was taken, and what was left out and why, as plain lines. Unless
 * `in_full`, a long run of results is counted by test, as are those that are unrelated. */
void account_write(FILE *stream, const Extract *extract, bool in_full);

/* For history_import. It points into the extract. */
StayImport account_import(const Extract *extract);

#endif
