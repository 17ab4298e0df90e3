#include "exchange/segment.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PART_SIZE = 256 };

static bool read_delimiters(const char *line, Delimiters *delimiters, Error *error)
{
    char marks[6] = "";
    for (size_t i = 0; i < 5 && ispunct((unsigned char)line[3 + i]) && !strchr(marks, line[3 + i]);
         i++)
        marks[i] = line[3 + i];
    *delimiters = (Delimiters){marks[0], marks[1], marks[2], marks[3], marks[4]};
    return delimiters->repetition ||
           error_set(error, "MSH does not begin with its delimiters, such as |^~\\&");
}

bool segment_split(Segment *segment, char *line, Error *error)
{
    bool is_header = strncmp(line, "MSH", 3) == 0;
    if (is_header && !read_delimiters(line, &segment->delimiters, error))
        return false;
    const char separator[] = {segment->delimiters.field, '\0'};
    for (int i = 0; i < SEGMENT_FIELD_MAX; i++) {
        /* MSH-1 is the separator itself. */
        const char *field = is_header && i == 1 ? NULL : strsep(&line, separator);
        segment->fields[i] = field ? field : "";
    }
    return true;
}

/* The text after `count` delimiters, if `stop` does not come first; else "". */
static const char *skip_parts(const char *text, int count, char delimiter, char stop)
{
    for (; count > 0 && *text && *text != stop; text++)
        count -= *text == delimiter;
    return count ? "" : text;
}

/* Writes what the code between two escape marks stands for, which is never longer than the code.
 * Highlighting and formatting codes stand for nothing. */
static char *unescape(const Delimiters *marks, const char *code, size_t length, char *out)
{
    static const char letters[] = "FSRET";
    const char meanings[] = {marks->field, marks->component, marks->repetition, marks->escape,
                             marks->subcomponent};
    if (length == 1 && strchr(letters, *code))
        *out++ = meanings[strchr(letters, *code) - letters];
    for (size_t i = 1; *code == 'X' && i + 1 < length; i += 2) {
        long byte = strtol((const char[]){code[i], code[i + 1], '\0'}, NULL, 16);
        *out++ = (char)(byte > 0 ? byte : '?');
    }
    if (*code == '.')
        *out++ = ' ';
    return out;
}

const char *segment_repeated_text(const Segment *segment, int field, int repetition, int component)
{
    const Delimiters *marks = &segment->delimiters;
    const char *at = skip_parts(segment->fields[field], repetition, marks->repetition, '\0');
    at = skip_parts(at, component - 1, marks->component, marks->repetition);
    size_t length =
        strcspn(at, (const char[]){marks->component, marks->repetition, marks->subcomponent, '\0'});
    const char *end = at + (length < PART_SIZE ? length : PART_SIZE - 1);
    char text[PART_SIZE];
    char *out = text;
    while (at < end) {
        const char *close =
            *at == marks->escape ? memchr(at + 1, marks->escape, (size_t)(end - at - 1)) : NULL;
        if (close)
            out = unescape(marks, at + 1, (size_t)(close - at - 1), out);
        else
            *out++ = *at;
        at = (close ? close : at) + 1;
    }
    *out = '\0';
    return strcmp(text, "\"\"") == 0 ? "" : findings_text(segment->findings, "%s", text);
}

const char *segment_text(const Segment *segment, int field, int component)
{
    return segment_repeated_text(segment, field, 0, component);
}
