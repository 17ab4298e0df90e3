/* All that a FHIR or HL7 file says, in one shape for both, before anything is chosen or checked.
 * fhir.c and hl7.c fill it, and extract.h takes one stay from it. */
#ifndef BEDSIDE_EXCHANGE_FINDINGS_H
#define BEDSIDE_EXCHANGE_FINDINGS_H

#include "base/clock.h"
#include "exchange/source.h"
#include "form/form.h"

#include <jansson.h>

enum { FINDINGS_MAX_BYTES = 64 << 20, FINDINGS_MAX_RESULTS = 500000, FINDINGS_MAX_PEOPLE = 20000 };
enum { NAMES_MAX = 8, READINGS_MAX = 4 };

/* Identifiers of one thing. The first is the one to show; a few are enough to find it by. */
typedef struct {
    const char *items[NAMES_MAX];
    size_t count;
} Names;

typedef enum { SETTING_OTHER, SETTING_EMERGENCY, SETTING_INPATIENT } Setting;

typedef struct Visit {
    struct Visit *next;
    Names names;
    Setting setting;
    Instant start, end; /* or NO_TIME */
    bool start_has_time, in_progress, died;
    Instant first_result_at; /* or NO_TIME */
} Visit;

typedef enum {
    STANDING_PENDING,
    STANDING_FINAL,
    STANDING_CORRECTED,
    STANDING_WITHDRAWN, /* entered in error */
    STANDING_CANCELLED,
} Standing;

/* One result. Texts are plain and never NULL, unless said. */
typedef struct Finding {
    struct Finding *next;
    const Visit *visit; /* or NULL */
    const char *test;
    FieldRef ref;       /* NO_FIELD for a test that the form lacks */
    bool is_laboratory; /* so that, for a vital sign, a bedside reading is better */
    size_t rank;        /* of its code among the field's, the best first */
    /* Ways to read the value, tried in turn: a coded one has codes and words. The first is shown.
     */
    const char *readings[READINGS_MAX];
    size_t reading_count;
    const char *unit_code, *unit_text;
    bool unit_code_decides; /* it is declared to be UCUM, so the text is only for show */
    Instant at;             /* or NO_TIME */
    bool has_time;          /* else `at` is the start of a day */
    bool time_is_issue;     /* HL7: `at` is when it was reported, for want of a better time */
    Standing standing;
    const char *status;   /* in words, when pending or withdrawn */
    const char *identity; /* shared by the versions of one result; "" if it has none */
    Instant issued_at;    /* of this version, or NO_TIME */
    const char *problem;  /* why it cannot be used, or NULL */
} Finding;

typedef struct Person {
    struct Person *next;
    Names names;        /* none if the file names nobody */
    const char *issuer; /* of the first name; these four are "" when not given */
    const char *name, *born, *sex;
    Instant died_at;
    bool is_described; /* else the file only refers to them */
    Visit *visits;     /* both lists run from the end of the file to its start */
    Finding *findings;
    size_t visit_count, finding_count;
} Person;

typedef struct Findings {
    Arena arena;
    const Form *form;
    const char *name; /* of the file */
    FileFormat format;
    Person *people, *last_person;
    size_t person_count, described_count, finding_count;
    json_t *index;
    bool out_of_memory;
} Findings;

/* Call findings_free whether or not these succeed. findings_parse alters the NUL-ended text. */
bool findings_read(Findings *findings, const Form *form, const SourceFile *source, Error *error);
bool findings_parse(Findings *findings, const Form *form, const SourceFile *source, char *text,
                    size_t size, Error *error);
void findings_free(Findings *findings);

/* Whether the file is about this person, rather than holding a stray result of theirs. */
bool findings_is_about(const Findings *findings, const Person *person);

/* In any letter case. */
bool names_have(const Names *names, const char *name);

/* The rest is for the two readers. When memory runs out these return NULL, or "" for a text, and
 * findings_parse fails at the end. */

bool fhir_read(Findings *findings, const char *text, size_t size, Error *error);
bool hl7_read(Findings *findings, char *text, Error *error);

/* False once the file has passed a limit. */
bool findings_check_size(const Findings *findings, Error *error);

/* A trimmed and plain copy, cut to a length that no real identifier or value reaches. */
const char *findings_text(Findings *findings, const char *format, ...) PRINTF_LIKE(2, 3);

/* A table of anything by its kind and key. */
void findings_remember(Findings *findings, const char *kind, const char *key, const void *thing);
void *findings_recall(const Findings *findings, const char *kind, const char *key);

/* Ignores an empty name. */
void names_add(Names *names, const char *name);

/* The person of that first name, who is added if new. */
Person *findings_person(Findings *findings, const Names *names);
/* Adds the details to what is known. False if they are plainly another person's. */
bool findings_describe(Findings *findings, Person *person, const Person *details, Error *error);
Visit *findings_visit(Findings *findings, Person *person);

/* A result with no field, value or time yet. */
Finding finding_blank(void);
/* Gives the result this LOINC code's field, unless it has a better code already. */
void finding_offer_code(Finding *finding, const Form *form, const char *code);
/* Ignores an empty reading. */
void finding_offer_reading(Finding *finding, const char *reading);
void findings_add(Findings *findings, Person *person, Visit *visit, const Finding *finding);

#endif
