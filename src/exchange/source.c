#include "exchange/source.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { PEEK_SIZE = 64 };

char *source_skip_mark(char *text)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

/* A pipe cannot be rewound, so the bytes are pushed back. */
static bool peek(FILE *stream, char start[PEEK_SIZE + 1])
{
    size_t count = fread(start, 1, PEEK_SIZE, stream);
    start[count] = '\0';
    while (count > 0)
        if (ungetc((unsigned char)start[--count], stream) == EOF)
            return false;
    return !ferror(stream);
}

static bool starts_hl7(const char *start)
{
    return (strncmp(start, "MSH", 3) == 0 || strncmp(start, "FHS", 3) == 0 ||
            strncmp(start, "BHS", 3) == 0) &&
           ispunct((unsigned char)start[3]) && ispunct((unsigned char)start[4]);
}

static bool find_format(SourceFile *source, Error *error)
{
    char bytes[PEEK_SIZE + 1];
    if (!source->stream || !peek(source->stream, bytes))
        return error_set(error, "%s: %s", source->name, strerror(errno));
    const char *start = source_skip_mark(bytes);
    start += strspn(start, " \t\r\n\v");
    if (*start == '<')
        return error_set(error, "%s: XML is not read; give FHIR as JSON, or HL7 v2 with its bars",
                         source->name);
    source->format = *start == '{' ? FORMAT_FHIR : starts_hl7(start) ? FORMAT_HL7 : FORMAT_CSV;
    return true;
}

bool source_open(SourceFile *source, const char *path, Error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    source->name = is_standard ? "standard input" : path;
    source->stream = is_standard ? stdin : fopen(path, "re");
    if (find_format(source, error))
        return true;
    source_close(source);
    return false;
}

void source_close(SourceFile *source)
{
    if (source->stream && source->stream != stdin)
        fclose(source->stream);
    source->stream = NULL;
}
