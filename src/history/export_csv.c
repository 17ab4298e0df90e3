#include "history/export.h"

#include "base/text.h"
#include "exchange/sheet.h"
#include "history/batch.h"
#include "history/entries.h"
#include "history/rows.h"

#include <math.h>

enum { DECIMALS = 6 };

typedef struct {
    History *history;
    Sheet sheet;
    bool anonymous;
    Instant now;
    int fields[FIELD_MAX]; /* those that have a column */
    int field_count;
    int64_t stay_count;
    json_t *pseudonyms; /* the number of each reference's first stay */
} Export;

static Export export_start(History *history, FILE *stream, bool anonymous, bool with_identity)
{
    const Form *form = history->form;
    Export export = {history, {.stream = stream}, anonymous, .pseudonyms = json_object()};
    for (int i = 0; i < form->typed_count; i++) {
        bool identifies = form->fields[i].kind == FIELD_TEXT || form->fields[i].kind == FIELD_DATE;
        if (i != form_field(form, "patient") && (with_identity || !identifies))
            export.fields[export.field_count++] = i;
    }
    return export;
}

/* False for a cell count, which may be held as a percentage: each of its cells names its unit. */
static bool has_unit_in_header(const Field *field)
{
    for (size_t i = 0; i < field->unit_count; i++)
        if (field->units[i].percent_of != NO_FIELD)
            return false;
    return true;
}

static void write_field_names(Export *export)
{
    for (int i = 0; i < export->field_count; i++) {
        const Field *field = &export->history->form->fields[export->fields[i]];
        char name[2 * VALUE_TEXT_SIZE] = "";
        text_append(name, sizeof name, "%s", field->id);
        if (field->unit_count && has_unit_in_header(field))
            text_append(name, sizeof name, " (%s)", field->units[0].name);
        sheet_text(&export->sheet, name);
    }
}

static void write_value(Sheet *sheet, const Field *field, const Value *value)
{
    char text[VALUE_TEXT_SIZE] = "", number[NUMBER_TEXT_SIZE];
    if (!value || value->state != VALUE_OK) {
        sheet_text(sheet, NULL);
    } else if (field->kind != FIELD_NUMBER) {
        sheet_text(sheet, entries_word(text, field, value));
    } else if (!value->bound && has_unit_in_header(field)) {
        sheet_number(sheet, value->number, DECIMALS);
    } else {
        text_append(text, sizeof text, "%.1s%s", &value->bound,
                    text_number(number, value->number, DECIMALS));
        int unit = value_is_percentage(field, value) ? value->unit : 0;
        if (!has_unit_in_header(field))
            text_append(text, sizeof text, " %s", field->units[unit].name);
        sheet_text(sheet, text);
    }
}

static void write_time(Export *export, const Stay *stay, Instant when)
{
    char text[CLOCK_TEXT_SIZE];
    if (when == NO_TIME)
        sheet_text(&export->sheet, NULL);
    else if (export->anonymous)
        sheet_number(&export->sheet, (double)(when - stay->admitted_at) / HOUR, 2);
    else
        sheet_text(&export->sheet, clock_iso(text, when));
}

/* Counts the stay, and gives what its `patient` column holds. */
static bool name_patient(Export *export, const Stay *stay, char name[TERM_SIZE], Error *error)
{
    int64_t number = ++export->stay_count;
    if (*stay->reference && !export->anonymous)
        return text_copy(name, TERM_SIZE, stay->reference);
    if (*stay->reference) {
        text_fold(name, TERM_SIZE, stay->reference);
        if (!json_object_get(export->pseudonyms, name) &&
            json_object_set_new(export->pseudonyms, name, json_integer(number)) != 0)
            return error_no_memory(error);
        number = json_integer_value(json_object_get(export->pseudonyms, name));
    }
    snprintf(name, TERM_SIZE, export->anonymous ? "patient-%lld" : "stay-%lld",
             (long long)(export->anonymous ? number : stay->id));
    return true;
}

/* One row in the making. */
typedef struct {
    const Stay *stay;
    char patient[TERM_SIZE];
    Instant at;
    const Value *values[FIELD_MAX];
    bool is_first;
} TimedRow;

static void write_timed_row(Export *export, TimedRow *row)
{
    Sheet *sheet = &export->sheet;
    sheet_text(sheet, row->patient);
    if (export->anonymous)
        sheet_number(sheet, (double)export->stay_count, 0);
    else
        write_time(export, row->stay, row->stay->admitted_at);
    write_time(export, row->stay, row->at);
    for (Outcome i = 0; i < OUTCOME_COUNT; i++)
        write_time(export, row->stay, row->is_first ? row->stay->outcomes[i] : NO_TIME);
    for (int i = 0; i < export->field_count; i++) {
        int field = export->fields[i];
        write_value(sheet, &export->history->form->fields[field], row->values[field]);
        row->values[field] = NULL;
    }
    sheet_end_row(sheet);
    row->is_first = false;
}

/* The fixed fields come first in a stored timeline, and so join the first set. */
static bool write_timed_stay(void *context, const Stay *stay, const Timeline *timeline,
                             Error *error)
{
    Export *export = context;
    TimedRow row = {stay, .is_first = true};
    if (!name_patient(export, stay, row.patient, error))
        return false;
    for (size_t i = 0; i < timeline->count; i++) {
        const Observation *item = &timeline->items[i];
        if ((row.at != NO_TIME && item->value.observed_at != row.at) || row.values[item->field])
            write_timed_row(export, &row);
        row.at = item->value.observed_at;
        row.values[item->field] = &item->value;
    }
    write_timed_row(export, &row);
    return true;
}

bool history_export_csv(History *history, FILE *stream, bool anonymous, Error *error)
{
    if (!store_is_readable(history, error))
        return false;
    Export export = export_start(history, stream, anonymous, !anonymous);
    sheet_text(&export.sheet, "patient");
    sheet_text(&export.sheet, anonymous ? "stay" : "admitted_at");
    sheet_text(&export.sheet, anonymous ? "hours" : "time");
    for (Outcome i = 0; i < OUTCOME_COUNT; i++) {
        char hours[VALUE_TEXT_SIZE];
        snprintf(hours, sizeof hours, "hours_to_%s", outcome_id(i));
        sheet_text(&export.sheet, anonymous ? hours : outcome_column(i));
    }
    write_field_names(&export);
    sheet_end_row(&export.sheet);
    bool ok = batch_visit(history, INT64_MAX, write_timed_stay, &export, error);
    json_decref(export.pseudonyms);
    return ok;
}

static void write_days_to(Sheet *sheet, const Stay *stay, Instant when)
{
    sheet_number(sheet, when ? fmax(0, (double)(when - stay->admitted_at) / DAY) : NAN, 2);
}

static bool write_cohort_row(void *context, const Admission *admission, Error *error)
{
    Export *export = context;
    const Stay *stay = admission->stay;
    Sheet *sheet = &export->sheet;
    char patient[TERM_SIZE];
    if (!name_patient(export, stay, patient, error))
        return false;
    sheet_number(sheet, (double)(export->anonymous ? export->stay_count : stay->id), 0);
    sheet_text(sheet, patient);
    if (!export->anonymous)
        write_time(export, stay, stay->admitted_at);
    for (int i = 0; i < export->field_count; i++) {
        int field = export->fields[i];
        /* Values that are impossible together would get the whole row refused when it is read. */
        bool is_left_out = admission->facts->source[field] != SOURCE_TYPED;
        write_value(sheet, &export->history->form->fields[field],
                    is_left_out ? NULL : &admission->record->values[field]);
    }
    for (const CohortOutcome *outcome = cohort_outcomes; outcome->name; outcome++) {
        FollowUp seen = cohort_follow_up(stay, outcome->events, outcome->within_hours, export->now);
        sheet_number(sheet, seen.happened, 0);
    }
    Instant ended = stay_ended_at(stay);
    sheet_number(sheet, ended == NO_TIME, 0);
    /* The days up to today would give the date of admission away. */
    Instant followed = export->anonymous ? stay->admitted_at + COHORT_FOLLOW_UP : export->now;
    write_days_to(sheet, stay, ended ? ended : followed);
    write_days_to(sheet, stay, stay->outcomes[OUTCOME_DEATH]);
    write_days_to(sheet, stay, stay->outcomes[OUTCOME_VENTILATION]);
    sheet_end_row(sheet);
    return true;
}

bool history_export_cohort(History *history, FILE *stream, bool anonymous, Instant now,
                           CohortCounts *counts, Error *error)
{
    static const char *const follow_up[] = {"still_open", "days_to_outcome", "days_to_death",
                                            "days_to_ventilation"};
    if (!store_is_readable(history, error))
        return false;
    Export export = export_start(history, stream, anonymous, false);
    export.now = now;
    sheet_text(&export.sheet, "id");
    sheet_text(&export.sheet, "patient");
    if (!anonymous)
        sheet_text(&export.sheet, "admitted_at");
    write_field_names(&export);
    for (const CohortOutcome *outcome = cohort_outcomes; outcome->name; outcome++)
        sheet_text(&export.sheet, outcome->name);
    for (size_t i = 0; i < COUNT_OF(follow_up); i++)
        sheet_text(&export.sheet, follow_up[i]);
    sheet_end_row(&export.sheet);
    bool ok = history_cohort(history, now, write_cohort_row, &export, counts, error);
    json_decref(export.pseudonyms);
    return ok;
}
