#include "history/verdict.h"

#include "base/budget.h"
#include "base/text.h"
#include "history/batch.h"
#include "history/cohort.h"
#include "model/result.h"
#include "stats/figures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LATEST_ADMISSIONS = 10000, /* the verdict is on the present, and its cost has a bound */
    STEP_MILLISECONDS = 2,
    LOOK_EVERY = 10, /* seconds */
    WARNING_SIZE = 41,
};

typedef enum { RESTING, SCORING, JUDGING, STORING } Phase;

typedef struct {
    double *risks;
    bool *outcomes;
    size_t count;
    char warning[WARNING_SIZE];
} Verdict;

struct Verdicts {
    History *history;
    const Library *library;
    Verdict models[LIBRARY_MAX];
    Instant looked_at, checked_at;
    int64_t cohort_stamp; /* that the check is of */

    Phase phase;
    Arena arena; /* holds the risks and outcomes during a check */
    Batch batch;
    size_t next, scored; /* the next stay of the batch or, when judging, the next model */
    Record record;
    Facts facts;
    Result result;
};

Verdicts *verdicts_new(History *history, const Library *library, Error *error)
{
    Verdicts *verdicts = calloc(1, sizeof *verdicts);
    if (!verdicts) {
        error_write(error, "out of memory");
        return NULL;
    }
    verdicts->history = history;
    verdicts->library = library;
    return verdicts;
}

void verdicts_free(Verdicts *verdicts)
{
    if (!verdicts)
        return;
    arena_free(&verdicts->arena);
    batch_free(&verdicts->batch);
    free(verdicts);
}

const char *verdicts_warning(const Verdicts *verdicts, int model)
{
    return *verdicts->models[model].warning ? verdicts->models[model].warning : NULL;
}

static bool gives_risk(const Model *model)
{
    return model->events && (model->kind != MODEL_POINTS || model->risk_at);
}

static void set_warning(Verdict *verdict, const char *warning, bool *changed)
{
    *changed |= strcmp(verdict->warning, warning) != 0;
    text_copy(verdict->warning, sizeof verdict->warning, warning);
}

/* Admissions come of age as the days pass, so a verdict lasts a day at most. */
static bool is_fresh(int64_t stamp, Instant checked_at, int64_t cohort_stamp, Instant now)
{
    return stamp == cohort_stamp && checked_at <= now && now < checked_at + DAY;
}

/* Takes up what any terminal has stored. Returns whether that leaves nothing to check. */
static bool read_stored(Verdicts *verdicts, int64_t cohort_stamp, Instant now, bool *changed)
{
    History *history = verdicts->history;
    bool all_fresh = true;
    for (int i = 0; i < verdicts->library->count; i++) {
        const Model *model = verdicts->library->models[i];
        Query *query = store_query(
            history,
            "SELECT cohort_stamp, checked_at, warning FROM verdict WHERE model = ? AND version = ?",
            WITH(TEXT(model->id), TEXT(model->version)));
        if (!store_next(history, query)) {
            all_fresh &= !gives_risk(model);
            continue;
        }
        char warning[WARNING_SIZE];
        store_copy_text(history, query, 2, warning, sizeof warning);
        set_warning(&verdicts->models[i], warning, changed);
        all_fresh &= is_fresh(store_integer(query, 0), store_integer(query, 1), cohort_stamp, now);
    }
    return all_fresh;
}

static void start_check(Verdicts *verdicts, Instant now)
{
    History *history = verdicts->history;
    Batch *batch = &verdicts->batch;
    batch->until = now - COHORT_FOLLOW_UP;
    Query *query = store_query(history,
                               "SELECT admitted_at, id FROM stay WHERE admitted_at <= ?"
                               " ORDER BY admitted_at DESC, id DESC LIMIT 1 OFFSET ?",
                               WITH(INTEGER(batch->until), INTEGER(LATEST_ADMISSIONS)));
    bool has_more = store_next(history, query);
    batch->from = has_more ? store_integer(query, 0) : INT64_MIN;
    batch->after = has_more ? store_integer(query, 1) : NO_STAY;
    batch->count = verdicts->next = verdicts->scored = 0;
    arena_free(&verdicts->arena);
    for (int i = 0; i < verdicts->library->count; i++) {
        Verdict *verdict = &verdicts->models[i];
        verdict->count = 0;
        verdict->risks = arena_array(&verdicts->arena, LATEST_ADMISSIONS, sizeof(double));
        verdict->outcomes = arena_array(&verdicts->arena, LATEST_ADMISSIONS, sizeof(bool));
        store_allocated(history, verdict->risks && verdict->outcomes);
    }
}

static bool look(Verdicts *verdicts, Instant now, bool *changed)
{
    History *history = verdicts->history;
    if (llabs(now - verdicts->looked_at) < LOOK_EVERY)
        return false;
    store_begin(history, ACCESS_GLANCE);
    int64_t stamp = store_run(history, "SELECT cohort_stamp FROM history", NULL);
    bool is_due = !is_fresh(verdicts->cohort_stamp, verdicts->checked_at, stamp, now) &&
                  !read_stored(verdicts, stamp, now, changed);
    if (is_due)
        start_check(verdicts, now);
    if (!store_end(history, &(Error){0}))
        return false;
    verdicts->looked_at = now;
    if (is_due) {
        verdicts->cohort_stamp = stamp;
        verdicts->checked_at = now;
        verdicts->phase = SCORING;
    }
    return is_due;
}

static void score_stay(Verdicts *verdicts, const Stay *stay, const Timeline *timeline)
{
    const Library *library = verdicts->library;
    timeline_admission(library->form, timeline, &verdicts->record);
    facts_resolve(library->form, &verdicts->record, &verdicts->facts);
    for (int i = 0; i < library->count; i++) {
        const Model *model = library->models[i];
        if (!gives_risk(model))
            continue;
        if (model->kind == MODEL_POINTS)
            result_compute(model, &verdicts->facts, NULL, &verdicts->result);
        double risk = model->kind == MODEL_POINTS ? verdicts->result.risk
                                                  : result_number(model, &verdicts->facts);
        if (isnan(risk))
            continue;
        Verdict *verdict = &verdicts->models[i];
        verdict->risks[verdict->count] = risk;
        verdict->outcomes[verdict->count++] =
            cohort_follow_up(stay, model->events, model->within_hours, verdicts->checked_at)
                .happened;
    }
}

static bool score_next(Verdicts *verdicts)
{
    Batch *batch = &verdicts->batch;
    if (verdicts->next == batch->count) {
        verdicts->next = 0;
        if (!batch_next(verdicts->history, batch, ACCESS_GLANCE, &(Error){0}))
            return false;
    }
    if (batch->count == 0 || verdicts->scored == LATEST_ADMISSIONS) {
        verdicts->phase = JUDGING;
        verdicts->next = 0;
        return true;
    }
    score_stay(verdicts, &batch->stays[verdicts->next], &batch->timelines[verdicts->next]);
    verdicts->next++;
    verdicts->scored++;
    return true;
}

static void judge_next(Verdicts *verdicts, bool *changed)
{
    Verdict *verdict = &verdicts->models[verdicts->next++];
    Cases cases = {verdict->risks, verdict->outcomes, verdict->count};
    size_t events = cases_events(cases);
    Reliability reliability = reliability_measure(cases);
    Misfit misfit = figures_misfit(&reliability, events);
    char warning[WARNING_SIZE] = "";
    if (misfit == MISFIT_OVERSTATES || misfit == MISFIT_UNDERSTATES)
        text_append(warning, sizeof warning, "%s here: %zu events, %.0f due",
                    misfit == MISFIT_OVERSTATES ? "Overstates" : "Understates", events,
                    reliability.expected);
    else if (misfit != MISFIT_NONE)
        text_append(warning, sizeof warning, "Miscalibrated here: risks too %s",
                    misfit == MISFIT_TOO_EXTREME ? "extreme" : "alike");
    set_warning(verdict, warning, changed);
    if (verdicts->next == (size_t)verdicts->library->count)
        verdicts->phase = STORING;
}

/* The stored verdicts only save time, so it does no harm if they cannot be written. */
static void store_verdicts(Verdicts *verdicts)
{
    History *history = verdicts->history;
    store_begin(history, ACCESS_JOT);
    if (!verdicts->scored && store_run(history, "SELECT count(*) FROM verdict", NULL))
        store_run(history, "DELETE FROM verdict", NULL);
    for (int i = 0; verdicts->scored && i < verdicts->library->count; i++) {
        const Model *model = verdicts->library->models[i];
        if (gives_risk(model))
            store_run(history, "INSERT OR REPLACE INTO verdict VALUES (?, ?, ?, ?, ?)",
                      WITH(TEXT(model->id), TEXT(model->version), INTEGER(verdicts->cohort_stamp),
                           INTEGER(verdicts->checked_at),
                           TEXT_OR_NULL(verdicts->models[i].warning)));
    }
    store_end(history, &(Error){0});
    arena_free(&verdicts->arena);
    verdicts->phase = RESTING;
}

bool verdicts_step(Verdicts *verdicts, Instant now, bool *changed)
{
    *changed = false;
    if (verdicts->phase == RESTING)
        return look(verdicts, now, changed);
    Budget budget = budget_of(STEP_MILLISECONDS);
    do {
        if (verdicts->phase == JUDGING)
            judge_next(verdicts, changed);
        else if (verdicts->phase == STORING)
            store_verdicts(verdicts);
        else if (!score_next(verdicts))
            return false;
    } while (verdicts->phase != RESTING && !budget_is_spent(budget));
    return verdicts->phase != RESTING;
}
