/* What the two halves of `bedside score` share: score.c has one patient, score_table.c a cohort. */
#ifndef BEDSIDE_CLI_BEDSIDE_SCORE_H
#define BEDSIDE_CLI_BEDSIDE_SCORE_H

#include "cli/cli.h"
#include "exchange/source.h"
#include "model/assessment.h"

#include <jansson.h>

enum { SCORE_JSON_DIGITS = 15 };

typedef struct {
    Site site;
    CliList models; /* as asked for; none is all */
    bool json, fhir, explain, list_all;
    const char *patient, *stay, *at;
    Assessment *assessment;
} Scoring;

/* The report of scoring->assessment, or NULL when out of memory. */
json_t *score_report(const Scoring *scoring, bool with_bars);

/* These return the exit status. */
int score_table(const Scoring *scoring, const SourceFile *source);
int score_template(const Site *site);

#endif
