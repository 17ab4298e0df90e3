/* What the FHIR and HL7 fuzzers share: each patient's stay is taken, and its account checked. */
#ifndef BEDSIDE_TESTS_FUZZ_FINDINGS_H
#define BEDSIDE_TESTS_FUZZ_FINDINGS_H

#include "exchange/extract.h"
#include "exchange/findings.h"
#include "tests/fuzz/fuzz.h"

static void check_extract(const Findings *findings, const ExtractChoice *choice)
{
    Extract extract;
    Error error;
    if (extract_choose(&extract, findings, choice, &error)) {
        for (size_t i = 0; i < extract.line_count; i++)
            fuzz_expect(text_is_plain(extract.lines[i].test) &&
                        text_is_plain(extract.lines[i].value));
        for (size_t i = 0; i < extract.timeline.count; i++)
            fuzz_expect(extract.timeline.items[i].value.state == VALUE_OK);
    }
    extract_free(&extract);
}

static int fuzz_findings(FileFormat format, const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    Findings findings;
    Error error;
    SourceFile source = {.name = "input", .format = format};
    if (findings_parse(&findings, fuzz_form(), &source, text, strlen(text), &error)) {
        check_extract(&findings, &(ExtractChoice){.stay = "2021-03-01"});
        for (const Person *at = findings.people; at; at = at->next)
            check_extract(&findings, &(ExtractChoice){.patient = at->names.items[0]});
    }
    findings_free(&findings);
    free(text);
    return 0;
}

#endif
