/* bedside score on a CSV file: a row out for each row in, in constant memory. */
#include "base/text.h"
#include "cli/bedside/score.h"
#include "exchange/patients.h"
#include "exchange/sheet.h"

#include <math.h>

enum { DECIMALS = 10, NAME_SIZE = 256, REPORTED_MAX = 5 };

/* A model's columns: its number and, with --explain, one for each field or item. */
typedef struct {
    const Model *model;
    int fields[MODEL_FIELD_MAX]; /* of a fitted model */
    size_t part_count;
} ModelColumns;

typedef struct {
    const Scoring *scoring;
    Patients *patients;
    Sheet sheet;
    int id_column;
    const char *id_name;
    ModelColumns models[LIBRARY_MAX];
    size_t model_count;
    size_t row_count, bad_count;
} Job;

static void list_fields(ModelColumns *columns)
{
    bool listed[FIELD_MAX] = {false};
    for (size_t i = 0; i < columns->model->input_count; i++) {
        int field = columns->model->inputs[i].field;
        if (!listed[field])
            columns->fields[columns->part_count++] = field;
        listed[field] = true;
    }
}

static void add_model(Job *job, const Model *model)
{
    for (size_t i = 0; i < job->model_count; i++)
        if (job->models[i].model == model)
            return;
    ModelColumns *columns = &job->models[job->model_count++];
    columns->model = model;
    if (job->scoring->explain && model_is_fitted(model))
        list_fields(columns);
    else if (job->scoring->explain)
        columns->part_count = model->item_count;
}

static bool plan_columns(Job *job, Error *error)
{
    const Library *library = job->scoring->site.library;
    const CliList *asked = &job->scoring->models;
    for (size_t i = 0; i < asked->count; i++)
        add_model(job, library->models[library_find(library, asked->items[i])]);
    for (int i = 0; !asked->count && i < library->count; i++)
        add_model(job, library->models[i]);

    if (!table_find(&job->patients->table, "id", &job->id_column, error))
        return false;
    int patient = form_field(library->form, "patient");
    job->id_name = job->id_column == NO_COLUMN ? "patient" : "id";
    if (job->id_column == NO_COLUMN && patient != NO_FIELD)
        job->id_column = job->patients->column_of[patient];
    return true;
}

static void write_header(Job *job)
{
    const ModelColumns *end = job->models + job->model_count;
    if (job->id_column != NO_COLUMN)
        sheet_text(&job->sheet, job->id_name);
    for (const ModelColumns *at = job->models; at < end; at++)
        sheet_text(&job->sheet, at->model->id);
    for (const ModelColumns *at = job->models; at < end; at++) {
        const Model *model = at->model;
        for (size_t i = 0; i < at->part_count; i++) {
            char name[NAME_SIZE] = "";
            text_append(name, sizeof name, "%s:%s", model->id,
                        model_is_fitted(model) ? model->form->fields[at->fields[i]].id
                                               : model->items[i].id);
            sheet_text(&job->sheet, name);
        }
    }
    sheet_text(&job->sheet, "error");
    sheet_end_row(&job->sheet);
}

/* NAN for an input that is missing. */
static double part_points(const ModelColumns *columns, const Result *result, size_t part)
{
    if (!model_is_fitted(columns->model)) {
        Interval points = result->items[part];
        bool is_known = result->status != RESULT_NOT_APPLICABLE && points.low == points.high;
        return is_known ? points.low : NAN;
    }
    for (size_t i = 0; result->status == RESULT_OK && i < result->bar_count; i++)
        if (result->bars[i].field == columns->fields[part])
            return result->bars[i].points;
    return NAN;
}

/* `fault` is NULL for a good row. False when out of memory. */
static bool write_csv_row(Job *job, const char *id, const char *fault)
{
    const Facts *facts = &job->patients->facts;
    const ModelColumns *end = job->models + job->model_count;
    Result *result = job->scoring->assessment->results;
    if (id)
        sheet_text(&job->sheet, id);
    for (const ModelColumns *at = job->models; at < end; at++)
        sheet_number(&job->sheet, fault ? NAN : result_number(at->model, facts), DECIMALS);
    for (const ModelColumns *at = job->models; at < end && job->scoring->explain; at++) {
        if (!fault) {
            result_compute(at->model, facts, NULL, result);
            if (!result_explain(result, NULL))
                return false;
        }
        for (size_t i = 0; i < at->part_count; i++)
            sheet_number(&job->sheet, fault ? NAN : part_points(at, result, i), DECIMALS);
    }
    sheet_text(&job->sheet, fault);
    sheet_end_row(&job->sheet);
    return true;
}

static bool write_json_row(Job *job, const char *id, const char *fault)
{
    const Scoring *scoring = job->scoring;
    if (!fault)
        assessment_of_record(scoring->assessment, scoring->site.library, &job->patients->record);
    char plain[NAME_SIZE];
    text_copy(plain, sizeof plain, id ? id : "");
    text_make_plain(plain);
    json_t *row = json_pack("{s:s*, s:s*}", job->id_name, id ? plain : NULL, "error", fault);
    bool ok = fault ? row != NULL
                    : json_object_update_new(row, score_report(scoring, scoring->explain)) == 0;
    fputs(job->row_count ? ",\n" : "\n", stdout);
    json_dumpf(row, stdout, JSON_REAL_PRECISION(SCORE_JSON_DIGITS));
    json_decref(row);
    return ok;
}

static bool write_rows(Job *job, Error *error)
{
    const Table *table = &job->patients->table;
    RowStatus status;
    /* There is no use in reading on once the output has failed; cli_main reports that. */
    while ((status = patients_next(job->patients, error)) < ROW_END && !ferror_unlocked(stdout)) {
        const char *id = job->id_column == NO_COLUMN ? NULL : table->cells[job->id_column];
        const char *fault = status == ROW_BAD ? error->message : NULL;
        if (fault && job->bad_count++ < REPORTED_MAX)
            cli_say("%s: %s", table->name, fault);
        if (!(job->scoring->json ? write_json_row : write_csv_row)(job, id, fault))
            return error_no_memory(error);
        job->row_count++;
    }
    return status != ROW_FAILED || error_prefix(error, "%s", table->name);
}

static bool run_job(Job *job, Error *error)
{
    if (job->patients->ignored)
        cli_say("columns ignored: %s", job->patients->ignored);
    if (job->scoring->json)
        putchar('[');
    else
        write_header(job);
    bool ok = write_rows(job, error);
    if (job->scoring->json)
        puts("\n]");
    return ok && (!job->bad_count || error_set(error, "%zu of %zu rows could not be scored",
                                               job->bad_count, job->row_count));
}

int score_table(const Scoring *scoring, const SourceFile *source)
{
    static const char *const others[] = {"id", NULL};
    const Site *site = &scoring->site;
    Error error;
    Job job = {.scoring = scoring, .sheet = {stdout, 0}};
    job.patients = patients_open_stream(site->form, source->stream, source->name, &site->units,
                                        others, &error);
    bool ok = job.patients && plan_columns(&job, &error) && run_job(&job, &error);
    patients_close(job.patients);
    return ok ? EXIT_OK : cli_fail(&error);
}

int score_template(const Site *site)
{
    Sheet sheet = {stdout, 0};
    sheet_text(&sheet, "id");
    for (int i = 0; i < site->form->typed_count; i++) {
        const Field *field = &site->form->fields[i];
        int unit = form_shown_unit(site->form, &site->units, i);
        char name[NAME_SIZE] = "";
        if (field->kind == FIELD_TEXT || field->kind == FIELD_DATE)
            continue; /* no model reads these */
        text_copy(name, sizeof name, field->id);
        if (unit != NO_UNIT)
            text_append(name, sizeof name, " (%s)", field->units[unit].name);
        sheet_text(&sheet, name);
    }
    sheet_end_row(&sheet);
    return EXIT_OK;
}
