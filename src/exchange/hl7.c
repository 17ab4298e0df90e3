/* HL7 v2 ORU messages: one or many, bare, in a batch or in MLLP frames. */
#include "exchange/segment.h"

#include <string.h>
#include <strings.h>

typedef struct {
    Findings *findings;
    Segment segment;
    /* Of the message: */
    const char *zone; /* for times that have none; NULL outside a message */
    Instant sent_at;
    Person *person;
    Visit *visit;
    /* Of the order: */
    const char *order, *order_status;
    const char *collected, *reported; /* times, or "" */
    Finding *earlier;                 /* the person's last result before it */
    bool in_specimen;
} Reader;

static const char *text(const Reader *reader, int field, int component)
{
    return segment_text(&reader->segment, field, component);
}

static const char *either(const char *first, const char *second)
{
    return *first ? first : second;
}

/* NO_TIME if it is absent or unreadable. */
static Instant read_time(const Reader *reader, const char *stamp, bool *has_time)
{
    Instant when;
    Error ignored;
    if (!*stamp)
        return NO_TIME;
    if (!strpbrk(stamp, "+-"))
        stamp = findings_text(reader->findings, "%s%s", stamp, reader->zone);
    return clock_parse(stamp, DATE_ORDER_UNKNOWN, &when, has_time, &ignored) ? when : NO_TIME;
}

static void start_order(Reader *reader)
{
    reader->order = reader->order_status = reader->collected = reader->reported = "";
    reader->earlier = reader->person ? reader->person->findings : NULL;
    reader->in_specimen = false;
}

static bool read_header(Reader *reader, Error *error)
{
    const char *type = text(reader, 9, 1);
    const char *sent = text(reader, 7, 1);
    reader->zone = sent + strcspn(sent, "+-");
    reader->sent_at = read_time(reader, sent, NULL);
    reader->person = NULL;
    reader->visit = NULL;
    start_order(reader);
    return strcmp(type, "ORU") == 0 ||
           error_set(error, "the message type is \"%s\"; only results (ORU^R01) are read", type);
}

/* The record number comes first. */
static Names patient_names(const Reader *reader, const char **issuer)
{
    const Segment *segment = &reader->segment;
    Names names = {0};
    for (int record_numbers = 1; record_numbers >= 0; record_numbers--) {
        for (int i = 0; i < NAMES_MAX; i++) {
            if ((strcmp(segment_repeated_text(segment, 3, i, 5), "MR") == 0) != record_numbers)
                continue;
            if (!names.count)
                *issuer = segment_repeated_text(segment, 3, i, 4);
            names_add(&names, segment_repeated_text(segment, 3, i, 1));
        }
    }
    names_add(&names, text(reader, 2, 1));
    return names;
}

static bool read_patient(Reader *reader, Error *error)
{
    Findings *findings = reader->findings;
    Person details = {.issuer = "",
                      .name =
                          findings_text(findings, "%s %s", text(reader, 5, 2), text(reader, 5, 1)),
                      .born = findings_text(findings, "%.8s", text(reader, 7, 1)),
                      .sex = text(reader, 8, 1),
                      .died_at = read_time(reader, text(reader, 29, 1), NULL)};
    Names names = patient_names(reader, &details.issuer);
    reader->person = findings_person(findings, &names);
    reader->visit = NULL;
    start_order(reader);
    return reader->person && findings_describe(findings, reader->person, &details, error);
}

static void read_visit(Reader *reader)
{
    Findings *findings = reader->findings;
    const char *number = text(reader, 19, 1);
    const char *admitted = text(reader, 44, 1);
    const char *class = text(reader, 2, 1);
    if (!reader->person || (!*number && !*admitted))
        return;
    const char *key =
        findings_text(findings, "%p %s", (void *)reader->person, either(number, admitted));
    Visit *visit = findings_recall(findings, "visit", key);
    if (!visit && !(visit = findings_visit(findings, reader->person)))
        return;
    findings_remember(findings, "visit", key, visit);
    reader->visit = visit;
    names_add(&visit->names, number);
    Setting setting = *class == 'I'   ? SETTING_INPATIENT
                      : *class == 'E' ? SETTING_EMERGENCY
                                      : SETTING_OTHER;
    if (setting > visit->setting)
        visit->setting = setting;
    bool has_time = true;
    bool start_has_time = true;
    Instant start = read_time(reader, admitted, &start_has_time);
    Instant end = read_time(reader, text(reader, 45, 1), &has_time);
    if (start && (!visit->start || start < visit->start)) {
        visit->start = start;
        visit->start_has_time = start_has_time;
    }
    if (end)
        visit->end = has_time ? end : end + DAY - 1;
    visit->died |= strcmp(text(reader, 36, 1), "20") == 0;
}

static void read_order(Reader *reader)
{
    start_order(reader);
    reader->order = either(text(reader, 3, 1), text(reader, 2, 1));
    reader->collected = text(reader, 7, 1);
    reader->reported = text(reader, 22, 1);
    reader->order_status = text(reader, 25, 1);
}

/* A specimen follows its results, and times those that had no time of their own. */
static void read_specimen(Reader *reader)
{
    bool has_time = false;
    Instant collected = read_time(reader, text(reader, 17, 1), &has_time);
    if (collected && reader->person && !reader->in_specimen) {
        for (Finding *at = reader->person->findings; at != reader->earlier; at = at->next) {
            if (at->time_is_issue) {
                at->at = collected;
                at->has_time = has_time;
            }
        }
    }
    reader->in_specimen = true;
}

/* A code with no system is taken for LOINC, as is one whose "system" is the rest of a LOINC name
 * (1554-5^GLUCOSE^POST 12H CFST:MCNC:PT:SER/PLAS:QN), unless the other code is declared to be. */
static void read_code(const Reader *reader, Finding *finding)
{
    const Form *form = reader->findings->form;
    bool declared = false;
    for (int first = 1; first <= 4; first += 3) {
        const char *system = text(reader, 3, first + 2);
        if (strcasecmp(system, "LN") == 0 || strcasecmp(system, "LOINC") == 0) {
            declared = true;
            finding_offer_code(finding, form, text(reader, 3, first));
        }
    }
    for (int first = 1; first <= 4 && !declared; first += 3) {
        const char *system = text(reader, 3, first + 2);
        if (!*system || strchr(system, ':'))
            finding_offer_code(finding, form, text(reader, 3, first));
    }
    finding->test = either(text(reader, 3, 2), text(reader, 3, 1));
}

static void read_value(const Reader *reader, Finding *finding)
{
    const char *type = text(reader, 2, 1);
    const char *first = text(reader, 5, 1);
    const char *second = text(reader, 5, 2);
    if (strcmp(type, "CE") == 0 || strcmp(type, "CWE") == 0 || strcmp(type, "CNE") == 0) {
        finding_offer_reading(finding, second);
        if (!*second || strcmp(text(reader, 5, 3), "SCT") == 0)
            finding_offer_reading(finding, first);
    } else {
        /* A structured numeric is a comparator, a number, a separator and a second number. */
        bool is_structured = strcmp(type, "SN") == 0;
        finding_offer_reading(finding,
                              findings_text(reader->findings, "%s%s%s%s%s",
                                            is_structured && strcmp(first, "=") == 0 ? "" : first,
                                            *second && !is_structured ? "^" : "", second,
                                            text(reader, 5, 3), text(reader, 5, 4)));
    }
    if (*segment_repeated_text(&reader->segment, 5, 1, 1))
        finding->problem = "it is not a single value";
}

static void read_unit(const Reader *reader, Finding *finding)
{
    const char *code = text(reader, 6, 1);
    const char *words = text(reader, 6, 2);
    size_t length = strlen(code);
    /* Senders forget to escape the caret of 10^9/L. */
    if (length >= 2 && strcmp(code + length - 2, "10") == 0) {
        code = findings_text(reader->findings, "%s^%s", code, words);
        words = "";
    }
    finding->unit_code = code;
    finding->unit_text = words;
    finding->unit_code_decides = strcmp(text(reader, 6, 3), "UCUM") == 0;
}

/* Table 0085, or the order's status where the result has none. */
static void read_status(const Reader *reader, Finding *finding)
{
    const char *code = either(text(reader, 11, 1), either(reader->order_status, "F"));
    if (strcmp(reader->order_status, "X") == 0)
        code = "X";
    finding->standing = strchr("FUVB", *code) ? STANDING_FINAL
                        : strchr("CA", *code) ? STANDING_CORRECTED
                        : strchr("DW", *code) ? STANDING_WITHDRAWN
                        : strchr("X", *code)  ? STANDING_CANCELLED
                                              : STANDING_PENDING;
    const char *meaning = finding->standing == STANDING_CANCELLED   ? "cancelled"
                          : finding->standing == STANDING_WITHDRAWN ? "entered in error"
                                                                    : "not yet final";
    finding->status = findings_text(reader->findings, "its status is %s, %s", code, meaning);
}

/* The versions of a result share an order, a code and a time. A correction that has a new time
 * stands for the order's last result of that code. */
static void identify(const Reader *reader, Finding *finding)
{
    Findings *findings = reader->findings;
    const char *test = findings_text(findings, "%p %s|%s|%s", (void *)reader->person, reader->order,
                                     text(reader, 3, 1), text(reader, 4, 1));
    const char *identity = findings_text(findings, "%lld %s", (long long)finding->at, test);
    const char *last = findings_recall(findings, "test", test);
    if (last && *reader->order && finding->standing >= STANDING_CORRECTED &&
        !findings_recall(findings, "result", identity))
        identity = last;
    findings_remember(findings, "result", identity, identity);
    findings_remember(findings, "test", test,
                      finding->standing < STANDING_CORRECTED ? identity : 0);
    finding->identity = identity;
}

static void read_result(Reader *reader)
{
    if (!reader->person)
        reader->person = findings_person(reader->findings, &(Names){0});
    Finding finding = finding_blank();
    const char *observed = either(text(reader, 14, 1), reader->collected);
    const char *issued = either(text(reader, 19, 1), reader->reported);
    finding.time_is_issue = !*observed;
    finding.has_time = true;
    finding.at = *either(observed, issued)
                     ? read_time(reader, either(observed, issued), &finding.has_time)
                     : reader->sent_at;
    finding.issued_at = reader->sent_at;
    read_code(reader, &finding);
    read_value(reader, &finding);
    read_unit(reader, &finding);
    read_status(reader, &finding);
    if (finding.ref.field != NO_FIELD)
        identify(reader, &finding);
    if (reader->in_specimen)
        finding.problem = "it describes the specimen";
    findings_add(reader->findings, reader->person, reader->visit, &finding);
}

static bool read_segment(Reader *reader, char *line, Error *error)
{
    if (strncmp(line, "FHS", 3) == 0 || strncmp(line, "BHS", 3) == 0)
        return true;
    if (!segment_split(&reader->segment, line, error))
        return false;
    const char *id = reader->segment.fields[0];
    if (strcmp(id, "MSH") == 0)
        return read_header(reader, error);
    if (!reader->zone || strlen(id) != 3)
        return error_set(error,
                         "\"%.20s\" does not begin a segment of a message; is a line broken?", id);
    if (strcmp(id, "PID") == 0)
        return read_patient(reader, error);
    if (strcmp(id, "PV1") == 0)
        read_visit(reader);
    else if (strcmp(id, "OBR") == 0)
        read_order(reader);
    else if (strcmp(id, "SPM") == 0)
        read_specimen(reader);
    else if (strcmp(id, "OBX") == 0)
        read_result(reader);
    return true;
}

bool hl7_read(Findings *findings, char *text, Error *error)
{
    Reader reader = {.findings = findings, .segment.findings = findings};
    size_t number = 0;
    /* MLLP frames a message with VT and FS; joined files keep their byte-order marks. */
    for (char *line; (line = strsep(&text, "\r\n\v\x1c"));) {
        line = source_skip_mark(line);
        line += strspn(line, " \t");
        number += *line != '\0';
        if (*line && !(read_segment(&reader, line, error) && findings_check_size(findings, error)))
            return error_prefix(error, "segment %zu", number);
    }
    return true;
}
