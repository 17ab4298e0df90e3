#include "exchange/episode.h"

#include "exchange/extract.h"

#include <stdlib.h>

enum {
    TRANSFER_GAP = 6 * HOUR,
    RESULT_GAP = 7 * DAY,
    /* How long an encounter with no end is taken to last, in deciding whether the next joins it. */
    UNENDED_REACH = DAY,
    IN_PROGRESS_REACH = 60 * DAY,
};

/* An encounter or, where there are none, one result. */
typedef struct {
    Instant start, reach;
    const Visit *visit;
} Span;

/* From midnight, the window for admission values would close before most patients arrived. */
static Instant visit_start(const Visit *visit)
{
    Instant first = visit->first_result_at;
    bool on_that_day = first >= visit->start && first < visit->start + DAY;
    return !visit->start || (!visit->start_has_time && on_that_day) ? first : visit->start;
}

static Span visit_span(const Visit *visit)
{
    Instant start = visit_start(visit);
    Instant unended = start + (visit->in_progress ? IN_PROGRESS_REACH : UNENDED_REACH);
    return (Span){start, (visit->end ? visit->end : unended) + TRANSFER_GAP, visit};
}

static int by_start(const void *left, const void *right)
{
    const Span *a = left;
    const Span *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static size_t list_hospital_visits(const Person *person, Span *spans)
{
    size_t count = 0;
    for (const Visit *visit = person->visits; visit; visit = visit->next)
        if (visit->setting != SETTING_OTHER && visit_start(visit) &&
            visit_start(visit) <= clock_now())
            spans[count++] = visit_span(visit);
    return count;
}

static size_t list_results(const Person *person, Span *spans)
{
    size_t count = 0;
    for (const Finding *at = person->findings; at; at = at->next)
        if (at->ref.field != NO_FIELD && at->at && at->at <= clock_now() &&
            (at->standing == STANDING_FINAL || at->standing == STANDING_CORRECTED))
            spans[count++] = (Span){at->at, at->at + RESULT_GAP, NULL};
    return count;
}

static void add_visit(Episode *episode, const Visit *visit, bool reaches_furthest)
{
    if (visit->setting > episode->setting)
        episode->setting = visit->setting;
    episode->died |= visit->died;
    if (reaches_furthest) {
        episode->end = visit->end;
        /* From the emergency department a patient may have gone to a ward that the file omits. */
        episode->left_at = episode->setting == SETTING_INPATIENT || episode->died ? visit->end : 0;
    }
}

/* Joins the spans that touch the first, and returns how many they are. */
static size_t join_spans(const Span *spans, size_t count, Episode *episode)
{
    const Visit *first = spans[0].visit;
    *episode = (Episode){.start = spans[0].start,
                         .first = first,
                         .has_encounters = first != NULL,
                         .is_stated = first && first->start};
    Instant reach = spans[0].reach;
    size_t joined = 0;
    for (; joined < count && (!joined || spans[joined].start <= reach); joined++) {
        const Span *span = &spans[joined];
        if (span->visit)
            add_visit(episode, span->visit, span->reach >= reach);
        if (span->reach > reach)
            reach = span->reach;
    }
    if (!episode->end && joined < count)
        episode->end = reach;
    return joined;
}

/* Whether `wanted` is the name of one of the spans' encounters, or a date among them. */
static bool is_wanted(const Span *spans, size_t count, const Episode *episode, const char *wanted)
{
    for (size_t i = 0; i < count; i++)
        if (spans[i].visit && names_have(&spans[i].visit->names, wanted))
            return true;
    Instant when;
    bool has_time;
    Error ignored;
    if (!clock_parse(wanted, DATE_ORDER_UNKNOWN, &when, &has_time, &ignored))
        return false;
    Instant end = episode->end ? episode->end : spans[count - 1].reach;
    return episode->start < when + (has_time ? MINUTE : DAY) && when <= end;
}

static bool choose_among(Span *spans, size_t count, const char *wanted, Episode *chosen)
{
    bool found = false;
    size_t stays = 0;
    qsort(spans, count, sizeof *spans, by_start);
    for (size_t at = 0, joined; at < count; at += joined, stays++) {
        Episode episode;
        joined = join_spans(spans + at, count - at, &episode);
        if (!wanted || is_wanted(spans + at, joined, &episode, wanted)) {
            *chosen = episode;
            found = true;
        }
    }
    chosen->choice_count = stays;
    return found;
}

/* A visit that is no stay in hospital is read only when it is asked for. */
static bool choose_visit(const Person *person, const char *wanted, Episode *episode)
{
    for (const Visit *visit = person->visits; visit && wanted; visit = visit->next) {
        Span span = visit_span(visit);
        if (span.start && choose_among(&span, 1, wanted, episode))
            return true;
    }
    return false;
}

static bool refuse_choice(const Person *person, const char *wanted, Error *error)
{
    char date[CLOCK_TEXT_SIZE];
    Instant latest = NO_TIME;
    if (wanted)
        return error_set(error, "no stay or visit has the id or the date \"%s\"", wanted);
    for (const Visit *visit = person->visits; visit; visit = visit->next)
        if (!latest || visit_start(visit) > latest)
            latest = visit_start(visit);
    return error_set(error,
                     "there is no inpatient or emergency stay, and the models are for admitted "
                     "patients; to read the latest other visit, give --stay %s",
                     latest ? clock_date(date, latest) : "ID");
}

static void note_death(const Person *person, Episode *episode)
{
    if (!episode->is_stated || episode->setting == SETTING_OTHER ||
        person->died_at < episode->start)
        return;
    if (episode->end ? person->died_at <= episode->end + TRANSFER_GAP
                     : person->died_at <= episode->start + IN_PROGRESS_REACH) {
        episode->died = true;
        episode->left_at = person->died_at;
    }
}

bool episode_choose(const Findings *findings, const Person *person, const char *wanted,
                    Episode *episode, Error *error)
{
    *episode = (Episode){0};
    Span *spans = calloc(person->visit_count + person->finding_count + 1, sizeof *spans);
    if (!spans)
        return error_no_memory(error);
    size_t count = list_hospital_visits(person, spans);
    /* A bundle tells of every encounter; a laboratory's message often misnames the patient's. */
    bool by_results = !count && (!person->visits || findings->format == FORMAT_HL7);
    if (by_results)
        count = list_results(person, spans);
    bool found = choose_among(spans, count, wanted, episode) ||
                 choose_visit(person, wanted, episode) || (by_results && !wanted);
    free(spans);
    note_death(person, episode);
    return found || refuse_choice(person, wanted, error);
}

static bool holds_visit(const Episode *episode, const Visit *visit)
{
    return visit == episode->first ||
           (episode->setting != SETTING_OTHER && visit->setting != SETTING_OTHER &&
            visit_start(visit) >= episode->start &&
            (!episode->end || visit_start(visit) <= episode->end));
}

bool episode_holds(const Episode *episode, const Finding *finding)
{
    bool is_linked = episode->has_encounters && finding->visit;
    if (is_linked && !holds_visit(episode, finding->visit))
        return false;
    Instant latest = finding->has_time ? finding->at : finding->at + DAY - 1;
    Instant lead = is_linked || !episode->has_encounters ? ARRIVAL_LEAD : 0;
    if (finding->has_time)
        latest += lead;
    return latest >= episode->start && (!episode->end || finding->at <= episode->end);
}
