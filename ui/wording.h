/* Phrases and styles that several screens share. Those that take `out` return it. */
#ifndef BEDSIDE_UI_WORDING_H
#define BEDSIDE_UI_WORDING_H

#include "exchange/report.h"
#include "ui/ui.h"

enum { PHRASE_SIZE = 256 };

/* REPORT_DISCLAIMER in one line. */
extern const char DISCLAIMER_LINE[];

/* "urea and CRP"; beyond `limit` fields, "urea and 11 more". */
const char *word_fields(char out[PHRASE_SIZE], Patient *patient, const FieldList *list,
                        size_t limit);
/* "7", or "7" and "12" with `between` them. */
const char *word_interval(char out[PHRASE_SIZE], Interval interval, int decimals,
                          const char *between);
/* The risk, or a score's total; "" if there is neither. */
const char *word_figure(char out[PHRASE_SIZE], const Result *result);
/* A canonical number is shown in the form's unit, unless that is a percentage of another field. */
int unit_for_numbers(Patient *patient, int field);
double number_as_shown(Patient *patient, int field, double canonical);
const char *word_value(char out[VALUE_TEXT_SIZE], Patient *patient, int field, double canonical,
                       bool with_unit);
/* "09:40" today, and otherwise with the date. */
const char *word_time(char out[CLOCK_TEXT_SIZE], Instant when);
/* "Death, 30 days (admission)", without the horizon if that takes over `room` columns; or the name
 * of a score. */
const char *word_model(char out[PHRASE_SIZE], const Library *library, const Model *model, int room);
/* "0042817 Müller", from whichever of the two there is. */
const char *word_who(char out[PHRASE_SIZE], const char *reference, const char *name);
const char *word_patient(char out[PHRASE_SIZE], Patient *patient);

/* Whether its figure is a total of points, not a risk. */
bool is_points_score(const Model *model);

Style category_style(Category category);

#endif
