/* A file of patients, opened by name and told apart by its first bytes, never by its extension. */
#ifndef BEDSIDE_EXCHANGE_SOURCE_H
#define BEDSIDE_EXCHANGE_SOURCE_H

#include "base/error.h"

#include <stdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef enum { FORMAT_CSV, FORMAT_FHIR, FORMAT_HL7 } FileFormat;

typedef struct {
    FILE *stream;     /* at its start */
    const char *name; /* for messages */
    FileFormat format;
} SourceFile;

/* "-" is standard input. XML is refused, and whatever is not JSON or HL7 is taken for CSV. */
bool source_open(SourceFile *source, const char *path, Error *error);
/* Harmless after a failure to open, and on all zeros. */
void source_close(SourceFile *source);

/* The text after its byte-order mark, if it has one. */
char *source_skip_mark(char *text);

#endif
