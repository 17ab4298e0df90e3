#include "history/ward.h"

#include "base/budget.h"
#include "history/entries.h"
#include "history/rows.h"
#include "history/ward_row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCORING_MILLISECONDS = 8, UNWELL_OUTRANKS = 1000 };

static double model_key(const Ward *ward, const WardRow *row, int index)
{
    if (index < 0 || index >= ward->library->count)
        return -INFINITY;
    const Model *model = ward->library->models[index];
    const WardResult *result = &row->results[index];
    if (result->status == RESULT_NOT_APPLICABLE ||
        (index == ward->library->news2 && !row->has_news2))
        return -INFINITY;
    if (model->kind != MODEL_POINTS)
        return isnan(result->risk) ? -INFINITY : result->risk;
    /* An incomplete total counts for what is certain. */
    return model->lower_is_worse ? -result->total.high : result->total.low;
}

/* The greatest comes first. */
static double sort_key(const Ward *ward, const WardRow *row)
{
    if (ward->order == WARD_BY_ADMISSION)
        return (double)row->stay.admitted_at;
    if (ward->order == WARD_BY_REFERENCE)
        return *row->stay.reference ? 0 : -INFINITY;
    if (!row->is_scored)
        return -INFINITY;
    if (ward->order == WARD_BY_OBSERVATIONS)
        return -(double)(row->vitals_at ? row->vitals_at : row->stay.admitted_at);
    if (ward->order == WARD_BY_URGENCY)
        return row->unwell.is_unwell * UNWELL_OUTRANKS +
               fmax(model_key(ward, row, ward->library->news2), -1);
    return model_key(ward, row,
                     ward->order == WARD_BY_MODEL ? ward->index : row->leads[ward->index]);
}

static int compare_ids(const void *left, const void *right)
{
    StayId a = (*(WardRow *const *)left)->stay.id, b = (*(WardRow *const *)right)->stay.id;
    return (a > b) - (a < b);
}

static int compare_rows(const void *left, const void *right, void *ward)
{
    const WardRow *a = *(WardRow *const *)left, *b = *(WardRow *const *)right;
    double first = sort_key(ward, a), second = sort_key(ward, b);
    if (first != second)
        return first > second ? -1 : 1;
    int order = strverscmp(a->stay.reference, b->stay.reference);
    return order ? order : compare_ids(left, right);
}

void ward_sort(Ward *ward, WardOrder order, int index)
{
    ward->order = order;
    ward->index = index;
    if (ward->count)
        qsort_r(ward->rows, ward->count, sizeof(WardRow *), compare_rows, ward);
}

static void free_rows(WardRow **rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(rows[i]);
    free(rows);
}

/* A new row for the stay, with the old one's scores if the stay has not been saved since. The
 * ward's rows are in order of id. */
static WardRow *make_row(const Ward *ward, const Stay *stay)
{
    WardRow *row = calloc(1, sizeof *row);
    if (!row)
        return NULL;
    row->stay = *stay;
    WardRow **old =
        ward->count ? bsearch(&row, ward->rows, ward->count, sizeof(WardRow *), compare_ids) : NULL;
    if (old && (*old)->stay.revision == stay->revision)
        *row = **old;
    return row;
}

static void read_rows(Ward *ward, History *history, int64_t stamp)
{
    WardRow **rows = calloc(WARD_MAX, sizeof(WardRow *));
    store_allocated(history, rows);
    if (!rows)
        return;
    if (ward->count)
        qsort(ward->rows, ward->count, sizeof(WardRow *), compare_ids);
    size_t count = 0;
    Stay stay;
    Query *query = store_query(
        history, SELECT_STAYS " WHERE" STAY_IS_OPEN " ORDER BY saved_at DESC, id DESC", NULL);
    while (count < WARD_MAX && rows_next_stay(history, query, &stay)) {
        rows[count] = make_row(ward, &stay);
        store_allocated(history, rows[count++]);
    }
    int64_t open_count = store_run(history, "SELECT open_stays FROM history", NULL);
    if (history->failed) {
        free_rows(rows, count);
        return;
    }
    free_rows(ward->rows, ward->count);
    ward->rows = rows;
    ward->count = count;
    ward->open_count = (size_t)open_count;
    ward->stamp = stamp;
}

/* A row whose values have gone stale is not shown as it was, even if it cannot be read again. */
static bool expire_rows(Ward *ward, const Library *library, Instant now)
{
    bool any = false;
    for (size_t i = 0; i < ward->count; i++) {
        WardRow *row = ward->rows[i];
        if (row->is_scored &&
            (library != ward->library || now < row->scored_at || now >= row->good_until)) {
            row->is_scored = false;
            any = true;
        }
    }
    ward->library = library;
    return any;
}

static bool score_rows(Ward *ward, History *history, Instant now)
{
    Budget budget = budget_of(SCORING_MILLISECONDS);
    Timeline timeline = {0};
    bool any = false;
    for (size_t i = 0; i < ward->count && !history->failed; i++) {
        WardRow *row = ward->rows[i];
        if (row->is_scored)
            continue;
        if (any && budget_is_spent(budget)) {
            ward->waiting++;
            continue;
        }
        entries_read(history, &row->stay, &timeline);
        if (!history->failed)
            ward_row_score(row, ward->assessment, ward->library, &timeline, now);
        any = true;
    }
    timeline_free(&timeline);
    return any;
}

bool ward_refresh(Ward *ward, History *history, const Library *library, Instant now, bool *changed,
                  Error *error)
{
    *changed = expire_rows(ward, library, now);
    ward->waiting = 0;
    store_begin(history, ACCESS_GLANCE);
    if (!ward->assessment)
        ward->assessment = calloc(1, sizeof *ward->assessment);
    store_allocated(history, ward->assessment);
    int64_t stamp = store_run(history, "SELECT stamp FROM history", NULL);
    if (!history->failed && stamp != ward->stamp) {
        read_rows(ward, history, stamp);
        *changed = true;
    }
    *changed |= score_rows(ward, history, now);
    bool ok = store_end(history, error);
    if (*changed)
        ward_sort(ward, ward->order, ward->index);
    return ok;
}

void ward_free(Ward *ward)
{
    free_rows(ward->rows, ward->count);
    free(ward->assessment);
    *ward = (Ward){0};
}
