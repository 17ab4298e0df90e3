/* A Bayesian network's YAML file: see bedside-analyses(7). */
#ifndef BEDSIDE_FIT_ANALYSIS_BAYES_FILE_H
#define BEDSIDE_FIT_ANALYSIS_BAYES_FILE_H

#include "fit/analysis/bayes.h"

#include <stdio.h>

/* Into an empty network, whose arena must be freed whether or not this succeeds. */
bool bayes_load(BayesNetwork *network, const char *path, Error *error);
bool bayes_save(const BayesNetwork *network, const char *path, Error *error);

/* Writes plain text in double quotes, as YAML and Graphviz both read it, between two other texts.
 */
void bayes_write_quoted(FILE *stream, const char *before, const char *text, const char *after);

#endif
