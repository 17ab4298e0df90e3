#include "exchange/account.h"

#include <string.h>

enum { LISTED_MAX = 60, GROUP_MAX = 256 };

/* Lines of one test and one fate. */
typedef struct {
    const ExtractLine *first;
    size_t count;
} Group;

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool belongs(const Group *group, const ExtractLine *line)
{
    const ExtractLine *first = group->first;
    return same_text(first->reason, line->reason) && same_text(first->test, line->test);
}

static void write_line(FILE *stream, const ExtractLine *line, size_t more)
{
    char when[CLOCK_TEXT_SIZE];
    fprintf(stream, "  %-17s  %s", line->at ? clock_date_time(when, line->at) : "", line->test);
    fprintf(stream, "%s%s", *line->value ? " " : "", line->value);
    if (more)
        fprintf(stream, ", and %zu more", more);
    fprintf(stream, "%s%s\n", line->reason ? ": " : "", line->reason ? line->reason : "");
}

static void write_grouped(FILE *stream, const ExtractLine *lines, size_t count)
{
    Group groups[GROUP_MAX];
    size_t group_count = 0;
    size_t ungrouped = 0;
    for (const ExtractLine *line = lines; line < lines + count; line++) {
        if (line->is_unrelated)
            continue;
        size_t i = 0;
        while (i < group_count && !belongs(&groups[i], line))
            i++;
        if (i < group_count)
            groups[i].count++;
        else if (i < GROUP_MAX)
            groups[group_count++] = (Group){line, 1};
        else
            ungrouped++;
    }
    for (size_t i = 0; i < group_count; i++)
        write_line(stream, groups[i].first, groups[i].count - 1);
    if (ungrouped)
        fprintf(stream, "  and %zu others\n", ungrouped);
}

static void write_unrelated_counts(FILE *stream, const ExtractLine *lines, size_t count)
{
    size_t unknown = 0;
    size_t outside = 0;
    for (size_t i = 0; i < count; i++)
        if (lines[i].is_unrelated)
            ++*(lines[i].field == NO_FIELD ? &unknown : &outside);
    if (outside)
        fprintf(stream, "  %zu from outside this stay\n", outside);
    if (unknown)
        fprintf(stream, "  %zu of tests that have no field\n", unknown);
}

static void write_part(FILE *stream, const char *heading, const ExtractLine *lines, size_t count,
                       bool in_full)
{
    fprintf(stream, "%s: %zu\n", heading, count);
    if (in_full || count <= LISTED_MAX) {
        for (size_t i = 0; i < count; i++)
            write_line(stream, &lines[i], 0);
    } else {
        write_grouped(stream, lines, count);
        write_unrelated_counts(stream, lines, count);
    }
}

void account_write(FILE *stream, const Extract *extract, bool in_full)
{
    size_t taken = extract->taken_count;
    fprintf(stream, "Patient %s%s%s\n%s\n", *extract->reference ? extract->reference : "not named",
            *extract->name ? ", " : "", extract->name, extract->stay);
    write_part(stream, "Taken", extract->lines, taken, in_full);
    if (extract->line_count > taken)
        write_part(stream, "Left out", extract->lines + taken, extract->line_count - taken,
                   in_full);
}

StayImport account_import(const Extract *extract)
{
    StayImport patient = {.timeline = &extract->timeline, .withdrawn = &extract->withdrawn};
    patient.outcomes[extract->died ? OUTCOME_DEATH : OUTCOME_DISCHARGE] = extract->ended_at;
    patient.outcomes[OUTCOME_VENTILATION] = extract->ventilated_at;
    return patient;
}
