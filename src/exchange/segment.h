/* One line of an HL7 v2 message, cut at its delimiters. For hl7.c. */
#ifndef BEDSIDE_EXCHANGE_SEGMENT_H
#define BEDSIDE_EXCHANGE_SEGMENT_H

#include "exchange/findings.h"

enum { SEGMENT_FIELD_MAX = 48 };

typedef struct {
    char field, component, repetition, escape, subcomponent;
} Delimiters;

typedef struct {
    Findings *findings; /* owns the texts */
    Delimiters delimiters;
    const char *fields[SEGMENT_FIELD_MAX]; /* numbered as in the standard; 0 is the segment's id */
} Segment;

/* Cuts the line in place. An MSH sets the delimiters for the lines after it, and is refused if it
 * declares none. */
bool segment_split(Segment *segment, char *line, Error *error);

/* A component, numbered from 1, of a field's first repetition or of the one given (from 0): its
 * first subcomponent with escapes undone. It is "" when absent or null. */
const char *segment_text(const Segment *segment, int field, int component);
const char *segment_repeated_text(const Segment *segment, int field, int repetition, int component);

#endif
