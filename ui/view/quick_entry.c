#include "ui/view/quick_entry.h"

#include "base/text.h"
#include "ui/flow/saving.h"
#include "ui/flow/typing.h"
#include "ui/widget/editor.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { CANDIDATE_MAX = 64, PANE_ROWS = 4, SUMMARY_SIZE = 1024 };

typedef struct {
    Editor editor;
    Refusal refusal;
    bool is_refused; /* Enter has been pressed on this line, in vain */
} QuickEntry;

/* The ways to finish the word at the cursor. */
typedef struct {
    char start[VALUE_TEXT_SIZE];
    const char *words[CANDIDATE_MAX];
    size_t count;
    const char *ending; /* follows a finished word */
} Candidates;

static void consider(Candidates *candidates, const char *word)
{
    if (candidates->count < CANDIDATE_MAX && !strchr(word, ' ') &&
        strncasecmp(word, candidates->start, strlen(candidates->start)) == 0)
        candidates->words[candidates->count++] = word;
}

/* One name for each field: its id, or failing that an alias. */
static void consider_names(const Form *form, Candidates *candidates)
{
    for (const Field *field = form->fields; field < form->fields + form->typed_count; field++) {
        size_t before = candidates->count;
        consider(candidates, field->id);
        for (size_t i = 0; i < field->name_count && candidates->count == before; i++)
            consider(candidates, field->names[i].text);
    }
}

static void consider_values(const Form *form, const char *name, Candidates *candidates)
{
    FieldRef ref;
    Error unknown;
    if (form_lookup(form, name, NULL, &ref, &unknown) != LOOKUP_FOUND)
        return;
    const Field *field = &form->fields[ref.field];
    if (field->kind == FIELD_YES_NO) {
        consider(candidates, "yes");
        consider(candidates, "no");
    }
    for (size_t i = 0; field->kind == FIELD_CHOICE && i < field->choice_count; i++)
        consider(candidates, field->choices[i].id);
}

static Candidates find_candidates(const Form *form, const Editor *editor)
{
    Candidates candidates = {.ending = "="};
    char line[EDITOR_SIZE];
    text_copy(line, editor->cursor + 1, editor->text);
    char *word = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line;
    char *equals = strchr(word, '=');
    text_copy(candidates.start, sizeof candidates.start, equals ? equals + 1 : word);
    if (equals) {
        *equals = '\0';
        candidates.ending = " ";
        consider_values(form, word, &candidates);
    } else if (*word) {
        consider_names(form, &candidates);
    }
    return candidates;
}

static void complete(const Form *form, Editor *editor)
{
    Candidates candidates = find_candidates(form, editor);
    if (candidates.count == 0)
        return;
    char common[VALUE_TEXT_SIZE];
    text_copy(common, sizeof common, candidates.words[0]);
    for (size_t i = 1; i < candidates.count; i++) {
        size_t same = 0;
        while (common[same] && tolower(common[same]) == tolower(candidates.words[i][same]))
            same++;
        common[same] = '\0';
    }
    editor_insert(editor, common + strlen(candidates.start));
    if (candidates.count == 1)
        editor_insert(editor, candidates.ending);
}

/* In the site's units and those switched: never in one that only an earlier value was typed in. */
static bool read_line(Ui *ui, QuickEntry *entry, Record *record, Refusal *refusal)
{
    Units units = ui->site->units;
    for (int field = 0; field < ui->form->typed_count; field++)
        if (ui->patient->switched.unit[field] != NO_UNIT)
            units.unit[field] = ui->patient->switched.unit[field];
    record_clear(ui->form, record);
    return record_enter_words(ui->form, record, entry->editor.text, &(Dialect){.units = &units},
                              refusal);
}

/* How the line has been understood so far, with each value's unit. */
static void draw_reading(Ui *ui, QuickEntry *entry, Pen *pen)
{
    char summary[SUMMARY_SIZE] = "", text[VALUE_TEXT_SIZE];
    Record record;
    Refusal refusal;
    read_line(ui, entry, &record, &refusal);
    for (int index = 0; index < ui->form->typed_count; index++) {
        const Field *field = &ui->form->fields[index];
        const Value *value = &record.values[index];
        if (value->state == VALUE_OK)
            text_append(summary, sizeof summary, "%s%s %s", *summary ? " · " : "",
                        value->unit == NO_UNIT ? field->label : field->units[value->unit].label,
                        value_format(text, field, value, true));
    }
    pen_wrap(pen, STYLE_FAINT, "%s",
             *summary ? summary
                      : "Such as: age=72 sex=m rr=28 spo2=91 o2=air bp=128/74 crp=12mg/dL");
}

static void draw(Ui *ui, void *state, Box body)
{
    QuickEntry *entry = state;
    Box box = {body.top + body.height - PANE_ROWS, 0, PANE_ROWS, body.width};
    box_fill(box, STYLE_PLAIN);
    Pen pen = pen_in(box);
    pen_rule(&pen, STYLE_HEADING, "Quick entry");
    pen_text(&pen, STYLE_KEY, ">");
    editor_draw(&entry->editor, &pen, pen_room(&pen), STYLE_STRONG);

    pen = pen_in((Box){box.top + 2, 1, PANE_ROWS - 2, box.width - 2});
    Candidates candidates = find_candidates(ui->form, &entry->editor);
    char words[SUMMARY_SIZE] = "";
    for (size_t i = 0; i < candidates.count; i++)
        text_append(words, sizeof words, "%s  ", candidates.words[i]);
    if (entry->is_refused)
        pen_wrap(&pen, STYLE_DANGER, "%s", entry->refusal.error.message);
    else if (*words)
        pen_wrap(&pen, STYLE_KEY, "%s", words);
    else
        draw_reading(ui, entry, &pen);
}

static bool is_given(const Record *record, int field, bool refused_only)
{
    ValueState state = record->values[field].state;
    return refused_only ? state == VALUE_REFUSED : state != VALUE_EMPTY;
}

/* Each question is put once for the whole line. */
static bool permit(Ui *ui, const Record *record, bool refused_only)
{
    Patient *patient = ui->patient;
    int reference = form_field(ui->form, "patient");
    if (reference != NO_FIELD && is_given(record, reference, refused_only) &&
        strcmp(record->values[reference].typed, patient_text(patient, "patient")) != 0 &&
        !typing_may_change(ui, reference))
        return false;
    for (int field = 0; field < ui->form->typed_count; field++)
        if (is_given(record, field, refused_only) && patient_is_settled(patient, field))
            return typing_may_change(ui, field);
    return true;
}

static bool put_values(Ui *ui, Record *record, bool refused_only)
{
    Patient *patient = ui->patient;
    Error error;
    draft_is_due(patient);
    for (int field = 0; field < ui->form->typed_count; field++) {
        if (!is_given(record, field, refused_only))
            continue;
        record->values[field].observed_at = patient_time_for(patient, field);
        if (!patient_put(patient, field, &record->values[field], &error))
            return ui_fail(ui, &error);
        patient->focus = field;
        if (!typing_settle_unit(ui, field)) {
            typing_answer(ui, field, "");
            return false;
        }
    }
    return true;
}

/* Of a line that fails, only the refused value goes in, so that the one before it is not left in
 * force. True when the whole line has been applied. */
static bool apply(Ui *ui, QuickEntry *entry)
{
    Record record;
    entry->is_refused = !read_line(ui, entry, &record, &entry->refusal);
    if (!permit(ui, &record, entry->is_refused))
        return false;
    if (!put_values(ui, &record, entry->is_refused) || entry->is_refused)
        return false;
    for (int field = ui->form->typed_count; field-- > 0;)
        if (patient_facts(ui->patient)->source[field] == SOURCE_REFUSED)
            ui->patient->focus = field;
    return true;
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    QuickEntry *entry = state;
    if (verb == DO_ACCEPT)
        return !apply(ui, entry);
    if (verb == DO_SAVE) {
        if (!apply(ui, entry))
            return true;
        ui->passed_on = key;
        return false;
    }
    entry->is_refused = false;
    if (verb == DO_COMPLETE)
        complete(ui->form, &entry->editor);
    else if (verb == DO_REMOVE)
        editor_set(&entry->editor, "");
    else
        editor_key(&entry->editor, key);
    return true;
}

void show_quick_entry(Ui *ui)
{
    QuickEntry entry = {0};
    View view = {IN_QUICK_ENTRY, &entry, draw, handle, .is_overlay = true};
    ui_run(ui, &view);
}
