#include "ui/view/banner.h"

#include "base/text.h"
#include "ui/wording.h"

#include <string.h>

static const char NOT_SAVED[] = "not saved";

static const char *word_state(char out[PHRASE_SIZE], const Ui *ui)
{
    const Patient *patient = ui->patient;
    const Stay *stay = &patient->file.stay;
    char time[CLOCK_TEXT_SIZE];
    if (patient->kind != PATIENT_REAL)
        return patient->kind == PATIENT_WHAT_IF ? "Never saved" : "Invented";
    if (case_file_is_changed(ui->form, &patient->file))
        return patient->draft == DRAFT_FAILED ? NOT_SAVED : "Draft";
    if (stay->id == NO_STAY)
        return "";
    bool is_recent = clock_now() - stay->saved_at < DAY / 2;
    snprintf(out, PHRASE_SIZE, "Saved %s",
             (is_recent ? clock_time : clock_date)(time, stay->saved_at));
    return out;
}

static void append_value(char out[PHRASE_SIZE], Patient *patient, const char *id,
                         const char *format)
{
    char text[VALUE_TEXT_SIZE];
    int field = form_field(patient->form, id);
    if (field == NO_FIELD || patient_value(patient, field)->state != VALUE_OK)
        return;
    value_format(text, &patient->form->fields[field], patient_value(patient, field), false);
    text_append(out, PHRASE_SIZE, "  %s%s", text, format);
}

static void draw_identity(Ui *ui, Pen *pen)
{
    static const char *const prefixes[] = {"", "WHAT IF  ", "TEACHING CASE  "};
    Patient *patient = ui->patient;
    const Timeline *timeline = &patient->file.timeline;
    const char *reference = patient_text(patient, "patient"), *name = patient_text(patient, "name");
    char who[PHRASE_SIZE], details[PHRASE_SIZE] = "", born[PHRASE_SIZE] = "  born";
    char state_text[PHRASE_SIZE], time[CLOCK_TEXT_SIZE];
    const char *state = word_state(state_text, ui);
    snprintf(who, sizeof who, "%s", prefixes[patient->kind]);
    text_append(who, sizeof who, "%s", patient->teaching ? patient->teaching->title : reference);
    text_append(who, sizeof who, "%s%s", *reference && *name ? "  " : "", name);
    append_value(details, patient, "age", " y");
    append_value(details, patient, "sex", "");
    append_value(born, patient, "birth_date", "");
    if (patient->kind == PATIENT_REAL && (timeline->count > 0 || patient->is_admission_typed))
        text_append(details, sizeof details, "  Admitted %s",
                    clock_date_time(time, timeline->admitted_at));

    Style style = patient->kind == PATIENT_REAL ? STYLE_BANNER : STYLE_PRETEND;
    int room = pen_room(pen) - text_columns(details) - text_columns(state) - 3;
    if (strcmp(born, "  born") != 0 && text_columns(who) + text_columns(born) <= room)
        text_append(who, sizeof who, "  born %s", born + strlen("  born  "));
    const char *shown = *who ? who : "New patient";
    pen_cell(pen, 1 + min_int(text_columns(shown), room), style, " %s", shown);
    pen_text(pen, style, "%s", details);
    pen_repeat(pen, pen_room(pen) - text_columns(state) - 2, style, " ");
    pen_text(pen, state == NOT_SAVED ? STYLE_ALARM : style, " %s ", state);
    pen_newline(pen);
}

static void draw_outcomes(const Stay *stay, Pen *pen)
{
    char time[CLOCK_TEXT_SIZE];
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (stay->outcomes[outcome])
            pen_text(pen, STYLE_WARNING, " %s %s ", outcome_label(outcome),
                     clock_date(time, stay->outcomes[outcome]));
    if (pen->column > 0)
        pen_newline(pen);
}

static void draw_unwell(const Unwell *unwell, Pen *pen)
{
    char time[CLOCK_TEXT_SIZE];
    pen_text(pen, STYLE_ALARM, " ACUTELY UNWELL ");
    if (unwell->is_stale)
        pen_text(pen, STYLE_ALARM, "as of %s ", word_time(time, unwell->observed_at));
    pen->column++;
    pen_wrap(pen, STYLE_DANGER, "%s", unwell->reason);
}

static void draw_trend(const Assessment *assessment, Pen *pen)
{
    const Result *news2 = &assessment->results[assessment->library->news2];
    Interval now = news2->total, before = assessment->previous_news2;
    char total[PHRASE_SIZE], time[CLOCK_TEXT_SIZE], span[CLOCK_TEXT_SIZE];
    clock_span(span, assessment->at - assessment->latest_vitals_at);
    if (assessment->at - assessment->latest_vitals_at > VITAL_CURRENT_FOR) {
        pen_line(pen, STYLE_WARNING, " No current NEWS2: the last vital signs are %s old", span);
        return;
    }
    if (news2->status == RESULT_NOT_APPLICABLE) {
        pen_line(pen, STYLE_WARNING, " No NEWS2: %s", news2->reason);
        return;
    }
    bool is_up = now.low > before.high, is_down = now.high < before.low;
    bool is_same = now.low == before.high && now.high == before.low;
    Style style = is_up ? STYLE_DANGER : is_down ? STYLE_GOOD : STYLE_STRONG;
    pen_text(pen, style, " NEWS2 %s %s", word_interval(total, now, 0, " to "),
             is_up     ? "↑ rising from"
             : is_down ? "↓ falling from"
             : is_same ? "= unchanged from"
                       : "after");
    pen_text(pen, style, " %s", word_interval(total, before, 0, " to "));
    pen_text(pen, STYLE_PLAIN, " at %s", word_time(time, assessment->previous_vitals_at));
    pen_line(pen, STYLE_PLAIN, " · vitals %s old", span);
}

void banner_draw(Ui *ui, Pen *pen)
{
    const Assessment *assessment = patient_assessment(ui->patient);
    draw_identity(ui, pen);
    draw_outcomes(&ui->patient->file.stay, pen);
    if (assessment->previous_vitals_at)
        draw_trend(assessment, pen);
    if (assessment->unwell.is_unwell)
        draw_unwell(&assessment->unwell, pen);
    else if (assessment->unwell_at_admission.is_unwell)
        pen_line(pen, STYLE_WARNING, " Acutely unwell at admission: %s",
                 assessment->unwell_at_admission.reason);
    if (pen->row == 1)
        pen_line(pen, STYLE_FAINT, " %s", DISCLAIMER_LINE);
}
