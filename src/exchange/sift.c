#include "exchange/sift.h"

#include "base/text.h"
#include "form/facts.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct {
    const Form *form;
    const Units *units;
    const Episode *episode;
    Arena *arena;
    bool out_of_memory;
    Verdict *verdicts;
    size_t count;
    Record record;
    Facts facts;
} Sieve;

static const char *keep_text(Sieve *sieve, const char *text)
{
    const char *kept = arena_text(sieve->arena, text);
    sieve->out_of_memory |= !kept;
    return kept ? kept : "";
}

/* A unit may say what is measured (FEU or DDU) in its text or in a UCUM annotation. */
static bool read_variant(const Field *field, const Finding *finding, FieldRef *ref, Error *error)
{
    for (size_t i = 0; i < field->unit_count; i++) {
        const char *variant = field->units[i].variant;
        if (!*variant ||
            (!strcasestr(finding->unit_code, variant) && !strcasestr(finding->unit_text, variant)))
            continue;
        if (*ref->variant && strcmp(ref->variant, variant) != 0)
            return error_set(error, "its code says %s and its unit %s", ref->variant, variant);
        ref->variant = variant;
    }
    return true;
}

/* UCUM's {annotations} carry no meaning, and 1 is its unit for a pure number. */
static bool read_spelling(const Sieve *sieve, const char *spelling, FieldRef *ref, Error *error)
{
    char bare[VALUE_TEXT_SIZE];
    size_t length = 0;
    for (bool in_note = false; *spelling && length + 1 < sizeof bare; spelling++) {
        if (!in_note && *spelling != '{')
            bare[length++] = *spelling;
        in_note = *spelling == '{' || (in_note && *spelling != '}');
    }
    bare[length] = '\0';
    if (!*bare || (strcmp(bare, "1") == 0 && !sieve->form->fields[ref->field].unit_count))
        return true;
    return form_lookup_unit(sieve->form, bare, sieve->units, ref, error);
}

static bool read_unit(const Sieve *sieve, const Finding *finding, FieldRef *ref, Error *error)
{
    const Field *field = &sieve->form->fields[ref->field];
    if (field->kind != FIELD_NUMBER)
        return true;
    if (!read_variant(field, finding, ref, error))
        return false;
    FieldRef worded = *ref;
    Error word_error;
    bool has_code = *finding->unit_code;
    bool words_known = read_spelling(sieve, finding->unit_text, &worded, &word_error);
    if (has_code && read_spelling(sieve, finding->unit_code, ref, error)) {
        if (ref->unit == NO_UNIT && words_known)
            *ref = worded;
        return !words_known || worded.unit == NO_UNIT || worded.unit == ref->unit ||
               error_set(error, "its unit is given as both %s and %s", finding->unit_code,
                         finding->unit_text);
    }
    if (has_code && (finding->unit_code_decides || !words_known || worded.unit == NO_UNIT))
        return false;
    *ref = worded;
    *error = word_error;
    return words_known;
}

/* Leaves the value in the sieve's record, or returns why there is none. */
static const char *read_value(Sieve *sieve, const Finding *finding)
{
    FieldRef ref = finding->ref;
    Refusal refusal;
    if (!finding->reading_count)
        return "it has no value";
    if (!read_unit(sieve, finding, &ref, &refusal.error))
        return keep_text(sieve, refusal.error.message);
    /* The first reading is the one that is shown, so its refusal is the one to keep. */
    const char *reason = NULL;
    for (size_t i = 0; i < finding->reading_count; i++) {
        if (record_enter(sieve->form, &sieve->record, ref, finding->readings[i],
                         &(Dialect){.units = sieve->units}, &refusal))
            return sieve->record.values[ref.field].state == VALUE_OK ? NULL : "it has no value";
        if (!reason)
            reason = keep_text(sieve, refusal.error.message);
    }
    return reason;
}

/* What rules a result out, whatever its value. */
static const char *find_obstacle(const Sieve *sieve, Verdict *verdict)
{
    const Finding *finding = verdict->finding;
    verdict->is_unrelated = true;
    if (verdict->field == NO_FIELD)
        return "no field for this test";
    if (finding->at && finding->at <= clock_now() && !episode_holds(sieve->episode, finding))
        return "outside this stay";
    verdict->is_unrelated = false;
    if (finding->standing == STANDING_PENDING || finding->standing >= STANDING_WITHDRAWN)
        return finding->status;
    if (!finding->at)
        return "it has no time that can be read";
    /* Clocks differ by a few minutes. */
    if (finding->at > clock_now() + (Instant)5 * MINUTE)
        return "its time is in the future";
    return finding->problem;
}

/* With no value to match, a withdrawal removes whatever has its field and time. A cancelled test
 * must not: it is often the duplicate of one that has a result. */
static bool withdraws(const Finding *finding, bool has_value)
{
    return finding->standing == STANDING_WITHDRAWN ||
           finding->standing == (has_value ? STANDING_CANCELLED : STANDING_CORRECTED);
}

static void judge(Sieve *sieve, const Finding *finding, size_t position)
{
    Verdict verdict = {.finding = finding, .position = position, .field = finding->ref.field};
    verdict.reason = find_obstacle(sieve, &verdict);
    const char *fault = verdict.is_unrelated ? verdict.reason : read_value(sieve, finding);
    if (!verdict.reason)
        verdict.reason = fault;
    verdict.withdraws = !verdict.is_unrelated && finding->at && withdraws(finding, !fault);
    /* A result that has only a date is no earlier than that day's admission. */
    bool at_admission = !finding->has_time && finding->at && !verdict.is_unrelated &&
                        finding->at < sieve->episode->start;
    const int fields[] = {finding->ref.field, fault ? NO_FIELD : finding->ref.second};
    for (size_t i = 0; i == 0 || (i == 1 && fields[1] != NO_FIELD); i++) {
        verdict.field = fields[i];
        if (!fault)
            verdict.value = sieve->record.values[fields[i]];
        verdict.value.observed_at = at_admission ? sieve->episode->start : finding->at;
        sieve->verdicts[sieve->count++] = verdict;
    }
}

static int by_issue(const Verdict *a, const Verdict *b)
{
    int order = COMPARE(a->finding->issued_at, b->finding->issued_at);
    return order ? order : COMPARE(a->position, b->position);
}

static int by_result(const Verdict *a, const Verdict *b)
{
    int order = strcmp(a->finding->identity, b->finding->identity);
    return order ? order : COMPARE(a->field, b->field);
}

static int by_result_then_issue(const void *left, const void *right)
{
    int order = by_result(left, right);
    return order ? order : by_issue(left, right);
}

static void leave_out(Verdict *verdict, const char *reason)
{
    if (!verdict->reason)
        verdict->reason = reason;
}

/* Of the versions of one result the last stands, unless it is a repeat of an earlier stage. */
static void drop_old_versions(Sieve *sieve)
{
    qsort(sieve->verdicts, sieve->count, sizeof *sieve->verdicts, by_result_then_issue);
    Verdict *standing = sieve->verdicts;
    for (Verdict *at = sieve->verdicts + 1; at < sieve->verdicts + sieve->count; at++) {
        Standing was = standing->finding->standing;
        Standing is = at->finding->standing;
        if (!*at->finding->identity || by_result(standing, at) != 0) {
            standing = at;
        } else if (is == STANDING_PENDING || (is == STANDING_FINAL && was == STANDING_CORRECTED)) {
            leave_out(at, "superseded by a correction");
        } else {
            standing->withdraws |= !standing->reason;
            leave_out(standing, is >= STANDING_WITHDRAWN ? "withdrawn later in the file"
                                                         : "superseded by a later version");
            standing = at;
        }
    }
}

static int by_time_then_field(const void *left, const void *right)
{
    const Verdict *a = left;
    const Verdict *b = right;
    int order = COMPARE(a->value.observed_at, b->value.observed_at);
    order = order ? order : COMPARE(a->field, b->field);
    return order ? order : by_issue(a, b);
}

/* Why `rival` is to be taken before `verdict`, for the same field and time; or NULL. */
static const char *beats(const Sieve *sieve, const Verdict *rival, const Verdict *verdict)
{
    const Field *field = &sieve->form->fields[verdict->field];
    int corrected = COMPARE(rival->finding->standing, verdict->finding->standing);
    int counted = COMPARE(value_is_percentage(field, &verdict->value),
                          value_is_percentage(field, &rival->value));
    int coded = COMPARE(verdict->finding->rank, rival->finding->rank);
    if (!coded && field->timing == TIMING_VITAL)
        coded = COMPARE(verdict->finding->is_laboratory, rival->finding->is_laboratory);
    if (corrected)
        return corrected > 0 ? "superseded by a correction" : NULL;
    if (counted)
        return counted > 0 ? "the count is taken instead" : NULL;
    if (coded)
        return coded > 0 ? "a better-suited test of the same time is taken" : NULL;
    return by_issue(rival, verdict) > 0 ? "a later result for the same time is taken" : NULL;
}

/* A correction that cannot be read still takes the value that it corrects out of force. */
static bool competes(const Verdict *verdict)
{
    return !verdict->reason || (verdict->finding->standing == STANDING_CORRECTED &&
                                !verdict->is_unrelated && verdict->value.state != VALUE_OK);
}

/* One set of observations: a value for each field at most, and none that the others rule out. */
static void settle_set(Sieve *sieve, Verdict *set, size_t count)
{
    Verdict *chosen[FIELD_MAX] = {0};
    for (Verdict *at = set; at < set + count; at++) {
        if (!competes(at))
            continue;
        Verdict *rival = chosen[at->field];
        const char *reason = rival ? beats(sieve, rival, at) : NULL;
        leave_out(at, reason);
        if (rival && !reason)
            leave_out(rival, beats(sieve, at, rival));
        if (!reason)
            chosen[at->field] = at;
    }
    record_clear(sieve->form, &sieve->record);
    for (Verdict *at = set; at < set + count; at++) {
        if (!at->reason)
            sieve->record.values[at->field] = at->value;
        else if (at->withdraws && chosen[at->field] && !chosen[at->field]->reason)
            at->withdraws = false;
    }
    facts_resolve(sieve->form, &sieve->record, &sieve->facts);
    for (Verdict *at = set; at < set + count; at++)
        if (!at->reason && sieve->facts.source[at->field] == SOURCE_REFUSED)
            leave_out(at, sieve->facts.conflict[at->field]);
}

static void settle_sets(Sieve *sieve)
{
    Verdict *verdicts = sieve->verdicts;
    qsort(verdicts, sieve->count, sizeof *verdicts, by_time_then_field);
    for (size_t first = 0, end = 0; first < sieve->count; first = end) {
        while (end < sieve->count &&
               verdicts[end].value.observed_at == verdicts[first].value.observed_at)
            end++;
        settle_set(sieve, verdicts + first, end - first);
    }
}

Verdict *sift(const Form *form, const Units *units, const Person *person, const Episode *episode,
              Arena *arena, size_t *count)
{
    Sieve sieve = {.form = form, .units = units, .episode = episode, .arena = arena};
    sieve.verdicts = calloc(2 * person->finding_count + 1, sizeof *sieve.verdicts);
    if (!sieve.verdicts)
        return NULL;
    size_t position = person->finding_count;
    for (const Finding *finding = person->findings; finding; finding = finding->next)
        judge(&sieve, finding, position--);
    drop_old_versions(&sieve);
    settle_sets(&sieve);
    *count = sieve.count;
    if (!sieve.out_of_memory)
        return sieve.verdicts;
    free(sieve.verdicts);
    return NULL;
}
