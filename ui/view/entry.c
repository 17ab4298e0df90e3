#include "ui/view/entry.h"

#include "base/text.h"
#include "ui/flow/training.h"
#include "ui/flow/typing.h"
#include "ui/view/fields.h"
#include "ui/view/results.h"
#include "ui/wording.h"

#include <ctype.h>
#include <string.h>

enum { NARROW_FORM = 38, WIDE_FORM = 46 };

static void draw(Ui *ui, void *state, Box body)
{
    int width = clamp_int(NARROW_FORM + (body.width - 80) / 10, NARROW_FORM, WIDE_FORM);
    fields_draw(ui, state, (Box){body.top, 0, body.height, width});
    for (Pen pen = pen_in((Box){body.top, width, body.height, 1}); pen.row < body.height;)
        pen_line(&pen, STYLE_FAINT, "│");
    results_draw(ui, (Box){body.top, width + 1, body.height, body.width - width - 1});
}

static const Field *focused(const Ui *ui)
{
    return &ui->form->fields[ui->patient->focus];
}

static void move_focus(Ui *ui, int step)
{
    int count = ui->form->typed_count;
    ui->patient->focus = (ui->patient->focus + step + count) % count;
}

static void turn_page(Ui *ui, int step)
{
    int count = ui->form->page_count;
    ui->patient->focus = ui->form->pages[(focused(ui)->page + step + count) % count].first;
}

/* Passes over what the answer has settled: there is no flow or FiO2 to give on air. */
static void go_on(Ui *ui)
{
    const int *cleared = focused(ui)->clears;
    const Facts *facts = patient_facts(ui->patient);
    move_focus(ui, 1);
    for (; *cleared == ui->patient->focus && facts->source[*cleared] == SOURCE_IMPLIED &&
           facts_known(facts, *cleared);
         cleared++)
        move_focus(ui, 1);
}

/* A refused value holds the focus, with its text, so that keys typed ahead cannot replace it with
 * the next field's number. */
static void accept(Ui *ui, FieldPane *pane)
{
    Refusal refusal;
    if (ui->patient->typing.is_active &&
        typing_refusal(ui->patient, ui->patient->focus, &refusal)) {
        pane->was_refused = true;
        beep();
    } else if (typing_confirm(ui)) {
        go_on(ui);
    }
}

static bool take_offer(Ui *ui, const FieldPane *pane, Key key)
{
    Refusal refusal;
    size_t offer = (size_t)key.code - 'a';
    if (offer >= OFFER_MAX || !fields_show_refusal(ui->patient, pane, &refusal) ||
        offer >= refusal.offer_count)
        return false;
    typing_answer(ui, ui->patient->focus, refusal.offers[offer]);
    go_on(ui);
    return true;
}

static const char *choice_of_key(const Field *field, int code)
{
    int key = tolower(code);
    if (field->kind == FIELD_YES_NO)
        return key == 'y' ? "yes" : key == 'n' ? "no" : NULL;
    for (size_t i = 0; i < field->choice_count; i++)
        if (field->choices[i].key == key)
            return field->choices[i].id;
    return NULL;
}

static void empty_field(Ui *ui)
{
    Patient *patient = ui->patient;
    typing_undo(ui);
    if (patient_value(patient, patient->focus)->state != VALUE_EMPTY &&
        typing_may_empty(ui, patient->focus))
        typing_answer(ui, patient->focus, "");
}

static void choose(Ui *ui, Key key)
{
    const char *choice = *key.text ? choice_of_key(focused(ui), key.code) : NULL;
    if (key.code == KEY_BACKSPACE) {
        empty_field(ui);
    } else if (!choice) {
        beep();
    } else if (typing_may_change(ui, ui->patient->focus)) {
        typing_answer(ui, ui->patient->focus, choice);
        go_on(ui);
    }
}

/* A character replaces the value, and erasing edits it. */
static void type(Ui *ui, FieldPane *pane, Key key)
{
    Patient *patient = ui->patient;
    char text[VALUE_TEXT_SIZE];
    if (!patient->typing.is_active) {
        if (!typing_may_change(ui, patient->focus))
            return;
        editor_set(&pane->editor, *key.text ? "" : fields_text(text, patient, patient->focus));
        typing_begin(ui);
    }
    if (strlen(pane->editor.text) + strlen(key.text) >= VALUE_TEXT_SIZE) {
        beep();
        return;
    }
    editor_key(&pane->editor, key);
    pane->was_refused = false;
    typing_update(ui, pane->editor.text);
}

static void switch_unit(Ui *ui, FieldPane *pane)
{
    Patient *patient = ui->patient;
    const Field *field = focused(ui);
    const Value *value = patient_value(patient, patient->focus);
    if (field->unit_count < 2) {
        ui_say(ui, STYLE_FOCUS, "%s has no other unit.", field->label);
        return;
    }
    if (value->state == VALUE_REFUSED && !patient->typing.is_active) {
        editor_set(&pane->editor, value->typed);
        typing_begin(ui);
    }
    Units units = patient_units(patient);
    int unit = units.unit[patient->focus];
    unit = (unit == NO_UNIT && !field->confusable ? 1 : unit + 1) % (int)field->unit_count;
    patient->switched.unit[patient->focus] = unit;
    if (patient->typing.is_active) {
        patient->typing.unit = unit;
        pane->was_refused = false;
        typing_update(ui, pane->editor.text);
    } else if (value->state == VALUE_OK) {
        ui_say(ui, STYLE_FOCUS, "The result is unchanged. A number typed now is in %s.",
               field->units[unit].name);
    }
}

static void answer_rest_no(Ui *ui)
{
    const Page *page = &ui->form->pages[focused(ui)->page];
    for (int index = page->first; index < page->first + page->count; index++) {
        const Field *field = &ui->form->fields[index];
        bool takes_no = field->kind == FIELD_YES_NO ||
                        (field->kind == FIELD_CHOICE && strcmp(field->choices[0].id, "no") == 0);
        if (takes_no && patient_facts(ui->patient)->source[index] == SOURCE_MISSING)
            typing_answer(ui, index, "no");
    }
}

/* While a field is being typed, it has the first claim on editing keys; any action that leaves the
 * field, Save among them, confirms it. */
static bool intercept(Ui *ui, void *state, const Action *action, Key key)
{
    FieldPane *pane = state;
    Patient *patient = ui->patient;
    bool is_text = focused(ui)->kind == FIELD_TEXT && *key.text;
    if (!patient->typing.is_active || !action || action->verb == DO_ACCEPT)
        return false;
    if (action->verb == DO_BACK) {
        typing_undo(ui);
        return true;
    }
    bool is_inside = pane->editor.text[pane->editor.cursor];
    if (is_text || key.code == KEY_LEFT || key.code == KEY_HOME ||
        (is_inside && (key.code == KEY_RIGHT || key.code == KEY_END || key.code == KEY_DC))) {
        type(ui, pane, key);
        return true;
    }
    return !action->keeps_typing && !typing_confirm(ui);
}

/* As in 128/74. */
static bool starts_second_of_pair(const Ui *ui, const FieldPane *pane, Key key)
{
    const Patient *patient = ui->patient;
    const Field *next = focused(ui) + 1;
    return key.code == '/' && patient->typing.is_active && *pane->editor.text &&
           patient->focus + 1 < ui->form->typed_count && next->same_set_as == patient->focus &&
           next->kind == FIELD_NUMBER;
}

static void take_key(Ui *ui, FieldPane *pane, Key key)
{
    if ((!*key.text && key.code != KEY_BACKSPACE) || take_offer(ui, pane, key))
        return;
    if (fields_has_choices(focused(ui)))
        choose(ui, key);
    else if (starts_second_of_pair(ui, pane, key))
        accept(ui, pane);
    else if (key.code != ' ' || ui->patient->typing.is_active)
        type(ui, pane, key);
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    const Page *page = &ui->form->pages[focused(ui)->page];
    switch (verb) {
    case DO_ACCEPT:
        accept(ui, state);
        break;
    case DO_UP:
    case DO_DOWN:
        move_focus(ui, verb == DO_UP ? -1 : 1);
        break;
    case DO_PAGE_UP:
    case DO_PAGE_DOWN:
        turn_page(ui, verb == DO_PAGE_UP ? -1 : 1);
        break;
    case DO_FIRST:
    case DO_LAST:
        ui->patient->focus = page->first + (verb == DO_FIRST ? 0 : page->count - 1);
        break;
    case DO_REMOVE:
        empty_field(ui);
        break;
    case DO_UNIT:
        switch_unit(ui, state);
        break;
    case DO_REST_NO:
        answer_rest_no(ui);
        break;
    case DO_BACK:
        patient_show_set(ui->patient, NO_TIME);
        break;
    default:
        take_key(ui, state, key);
    }
    return true;
}

void show_entry(Ui *ui)
{
    static const Scope scopes[] = {
        [PATIENT_REAL] = IN_FORM, [PATIENT_WHAT_IF] = IN_WHAT_IF, [PATIENT_TEACHING] = IN_TEACHING};
    FieldPane pane = {0};
    View view = {scopes[ui->patient->kind], &pane, draw, handle, .intercept = intercept};
    view.opener = ui->patient->kind == PATIENT_WHAT_IF ? try_what_if : NULL;
    view.start = ui->patient->kind == PATIENT_TEACHING ? tell_teaching_case : NULL;
    ui_run(ui, &view);
}
