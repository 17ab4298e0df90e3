#include "exchange/timed.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const ID_NAMES[] = {"id", NULL};
static const char *const ADMITTED_NAMES[] = {"admitted_at",    "admitted",       "admission",
                                             "admission_time", "admission_date", NULL};
static const char *const TIME_NAMES[] = {"time",      "observed_at", "datetime",
                                         "date/time", "timestamp",   NULL};
static const char *const DATE_NAMES[] = {"date", NULL};

static void list_other_columns(Timed *timed)
{
    const char *const *const lists[] = {ID_NAMES, ADMITTED_NAMES, TIME_NAMES, DATE_NAMES};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *name = lists[i]; *name; name++)
            timed->others[count++] = *name;
    for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        timed->others[count++] = outcome_column((Outcome)outcome);
    timed->others[count] = "stay"; /* the history's own number, in its export */
}

static bool find_column(const Table *table, const char *const *names, int *column, Error *error)
{
    *column = NO_COLUMN;
    for (int found; *names; names++) {
        if (!table_find(table, *names, &found, error))
            return false;
        if (found != NO_COLUMN && *column != NO_COLUMN)
            return error_set(error, "%s: columns %d (%s) and %d (%s) give the same time; keep one",
                             table->name, *column + 1, table->header[*column], found + 1,
                             table->header[found]);
        if (found != NO_COLUMN)
            *column = found;
    }
    return true;
}

static bool find_columns(Timed *timed, Error *error)
{
    const Table *table = &timed->patients->table;
    int patient = form_field(timed->patients->form, "patient");
    if (patient == NO_FIELD)
        return error_set(error, "the form has no field for the patient's reference");
    timed->reference = timed->patients->column_of[patient];
    if ((timed->reference == NO_COLUMN &&
         !find_column(table, ID_NAMES, &timed->reference, error)) ||
        !find_column(table, ADMITTED_NAMES, &timed->admitted, error) ||
        !find_column(table, TIME_NAMES, &timed->time, error) ||
        !find_column(table, DATE_NAMES, &timed->date, error))
        return false;
    for (int i = 0; i < OUTCOME_COUNT; i++)
        if (!table_find(table, outcome_column((Outcome)i), &timed->outcomes[i], error))
            return false;
    if (timed->reference == NO_COLUMN)
        return error_set(error, "%s: no column is named \"patient\" or \"id\"", table->name);
    return timed->time != NO_COLUMN || timed->date != NO_COLUMN || timed->admitted != NO_COLUMN ||
           error_set(error, "%s: no column is named \"time\" or \"admitted_at\"", table->name);
}

bool timed_open(Timed *timed, const Form *form, FILE *stream, const char *name, const Units *units,
                Error *error)
{
    *timed = (Timed){.index = json_object()};
    list_other_columns(timed);
    timed->patients = patients_open_stream(form, stream, name, units, timed->others, error);
    return timed->patients && find_columns(timed, error);
}

void timed_close(Timed *timed)
{
    for (size_t i = 0; i < timed->count; i++)
        timeline_free(&timed->stays[i].timeline);
    free(timed->stays);
    json_decref(timed->index);
    patients_close(timed->patients);
}

/* A time as a row gives it. */
typedef struct {
    Instant at; /* or NO_TIME */
    bool has_time;
} Moment;

typedef struct {
    Moment admitted, observed, outcomes[OUTCOME_COUNT];
} RowTimes;

static bool read_moment(const Table *table, int column, Moment *moment, Error *error)
{
    *moment = (Moment){0};
    return column == NO_COLUMN || table_time(table, column, &moment->at, &moment->has_time, error);
}

/* The date and the time of day may each have a column. */
static bool read_observed(const Timed *timed, Moment *moment, Error *error)
{
    const Table *table = &timed->patients->table;
    if (timed->time == NO_COLUMN || value_is_blank(table->cells[timed->time]))
        return read_moment(table, timed->date, moment, error);
    if (timed->date == NO_COLUMN || value_is_blank(table->cells[timed->date]))
        return read_moment(table, timed->time, moment, error);
    char both[2 * VALUE_TEXT_SIZE] = "";
    text_append(both, sizeof both, "%s %s", table->cells[timed->date], table->cells[timed->time]);
    return clock_parse(both, table->dialect.date_order, &moment->at, &moment->has_time, error) ||
           table_blame(table, timed->date, error);
}

static bool read_times(const Timed *timed, RowTimes *times, Error *error)
{
    const Table *table = &timed->patients->table;
    for (int i = 0; i < OUTCOME_COUNT; i++)
        if (!read_moment(table, timed->outcomes[i], &times->outcomes[i], error))
            return false;
    return read_moment(table, timed->admitted, &times->admitted, error) &&
           read_observed(timed, &times->observed, error);
}

static TimedStay *look_up(const Timed *timed, const char *key)
{
    json_t *number = json_object_get(timed->index, key);
    return number ? &timed->stays[json_integer_value(number)] : NULL;
}

static bool file_under(Timed *timed, const char *key, const TimedStay *stay)
{
    return json_object_set_new_nocheck(timed->index, key, json_integer(stay - timed->stays)) == 0;
}

/* A row with no admission time continues the patient's last stay. NULL when out of memory. */
static TimedStay *find_stay(Timed *timed, const char *reference, Instant admitted_at)
{
    char patient[VALUE_TEXT_SIZE];
    char admission[VALUE_TEXT_SIZE + NUMBER_TEXT_SIZE] = "";
    text_copy(patient, sizeof patient, reference);
    for (char *at = patient; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    text_append(admission, sizeof admission, "%s\n%lld", patient, (long long)admitted_at);
    TimedStay *stay = look_up(timed, patient);
    if (stay && admitted_at && stay->timeline.admitted_at)
        stay = look_up(timed, admission);
    if (!stay) {
        TimedStay *moved =
            array_reserve(timed->stays, &timed->capacity, timed->count + 1, sizeof *moved);
        if (!moved)
            return NULL;
        timed->stays = moved;
        stay = &moved[timed->count++];
        *stay = (TimedStay){0};
    }
    if (admitted_at)
        stay->timeline.admitted_at = admitted_at;
    return file_under(timed, patient, stay) && (!admitted_at || file_under(timed, admission, stay))
               ? stay
               : NULL;
}

/* The value that an earlier row gave for the same field and time, or NULL. */
static const Value *find_earlier(const Timeline *timeline, int field, Instant when)
{
    size_t low = 0;
    for (size_t high = timeline->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (timeline->items[middle].value.observed_at < when)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < timeline->count && timeline->items[low].value.observed_at == when; low++)
        if (timeline->items[low].field == field)
            return &timeline->items[low].value;
    return NULL;
}

static bool check_value(const Field *field, const Value *value, const Value *earlier, Error *error)
{
    bool is_fixed = field->timing == TIMING_FIXED;
    if (!is_fixed && !value->observed_at)
        return error_set(error, "the row has no time for this value");
    if (!earlier || value_same(field, earlier, value))
        return true;
    return error_set(error, "an earlier row gives %s for the same %s; keep one", earlier->typed,
                     is_fixed ? "stay" : "time");
}

static RowStatus add_values(Timed *timed, Timeline *timeline, Instant when, Error *error)
{
    const Patients *patients = timed->patients;
    for (int field = 0; field < patients->form->typed_count; field++) {
        const Field *about = &patients->form->fields[field];
        Value value = patients->record.values[field];
        if (value.state != VALUE_OK)
            continue;
        value.observed_at = about->timing == TIMING_FIXED ? NO_TIME : when;
        const Value *earlier = find_earlier(timeline, field, value.observed_at);
        if (!check_value(about, &value, earlier, error)) {
            table_blame(&patients->table, patients->column_of[field], error);
            return ROW_BAD;
        }
        if (!earlier && ++timed->value_count > TIMED_MAX_VALUES) {
            error_write(error, "more values than the limit of %d; split the file",
                        TIMED_MAX_VALUES);
            return ROW_FAILED;
        }
        if (!earlier && !timeline_add(timeline, field, &value, error))
            return ROW_FAILED;
    }
    return ROW_OK;
}

static bool add_outcomes(const Timed *timed, TimedStay *stay, const RowTimes *times, Error *error)
{
    for (int i = 0; i < OUTCOME_COUNT; i++) {
        Instant when = times->outcomes[i].at;
        if (!when)
            continue;
        if (!times->outcomes[i].has_time)
            when = stay_time_on_date(stay->timeline.admitted_at, when, clock_now());
        if (stay->outcomes[i] && llabs(stay->outcomes[i] - when) > MINUTE) {
            error_write(error, "an earlier row gives another time for the same stay; keep one");
            return table_blame(&timed->patients->table, timed->outcomes[i], error);
        }
        stay->outcomes[i] = when;
    }
    return true;
}

/* A date alone is no earlier than that day's admission; a row with no time is the admission's. */
static Instant observed_at(const RowTimes *times, Instant admitted_at)
{
    Moment observed = times->observed;
    if (!observed.at)
        return times->admitted.at;
    bool on_that_day = admitted_at > observed.at && admitted_at < observed.at + DAY;
    return !observed.has_time && on_that_day ? admitted_at : observed.at;
}

static const Value *read_reference(const Timed *timed, Error *error)
{
    Patients *patients = timed->patients;
    int field = form_field(patients->form, "patient");
    const Value *reference = &patients->record.values[field];
    if (!table_enter(&patients->table, timed->reference, patients->form, form_ref(field),
                     &patients->record, error))
        return NULL;
    if (!value_is_blank(reference->typed))
        return reference;
    error_write(error, "every row needs the patient's reference");
    table_blame(&patients->table, timed->reference, error);
    return NULL;
}

RowStatus timed_next(Timed *timed, Error *error)
{
    RowStatus status = patients_next(timed->patients, error);
    if (status != ROW_OK)
        return status;
    RowTimes times;
    const Value *reference = read_reference(timed, error);
    if (!reference || !read_times(timed, &times, error))
        return ROW_BAD;
    TimedStay *stay = find_stay(timed, reference->typed, times.admitted.at);
    if (!stay) {
        (void)error_no_memory(error);
        return ROW_FAILED;
    }
    stay->admission_is_date |= times.admitted.at && !times.admitted.has_time;
    if (!add_outcomes(timed, stay, &times, error))
        return ROW_BAD;
    return add_values(timed, &stay->timeline, observed_at(&times, stay->timeline.admitted_at),
                      error);
}
