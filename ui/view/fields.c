#include "ui/view/fields.h"

#include "base/text.h"
#include "ui/flow/typing.h"
#include "ui/wording.h"

#include <string.h>

enum {
    LABEL_COLUMNS = 17,
    NUMBER_COLUMNS = 6,
    UNIT_COLUMNS = 8,
    LEAST_FIELD_ROWS = 8,
    FOOT_ROWS = 4
};

bool fields_has_choices(const Field *field)
{
    return field->kind == FIELD_YES_NO || field->choice_count > 0;
}

static bool is_percentage(const Field *field, int unit)
{
    return unit != NO_UNIT && field->units[unit].percent_of != NO_FIELD;
}

/* A percentage of another field stays as it was typed, whatever the switch says. */
static int unit_in_use(Patient *patient, int index)
{
    const Field *field = &patient->form->fields[index];
    const Value *value = patient_value(patient, index);
    int unit = patient_units(patient).unit[index];
    if (value->state != VALUE_EMPTY &&
        (is_percentage(field, unit) || is_percentage(field, value->unit)))
        return value->unit;
    if (index == patient->focus && patient->typing.is_active)
        unit = value->state == VALUE_OK ? value->unit : patient->typing.unit;
    return unit != NO_UNIT || field->confusable || field->unit_count == 0 ? unit : 0;
}

const char *fields_text(char out[VALUE_TEXT_SIZE], Patient *patient, int field)
{
    const Field *definition = &patient->form->fields[field];
    const Value *value = patient_value(patient, field);
    int unit = unit_in_use(patient, field);
    char number[VALUE_TEXT_SIZE];
    text_copy(out, VALUE_TEXT_SIZE, value->state == VALUE_REFUSED ? value->typed : "");
    if (value->state == VALUE_OK && value->unit != NO_UNIT &&
        (unit != value->unit || definition->units[unit].bare_below > 0))
        text_append(out, VALUE_TEXT_SIZE, "%.1s%s", &value->bound,
                    value_format_number(number, definition, value->number, unit, false));
    else if (value->state == VALUE_OK)
        value_format(out, definition, value, false);
    return out;
}

bool fields_show_refusal(Patient *patient, const FieldPane *pane, Refusal *refusal)
{
    return (!patient->typing.is_active || pane->was_refused) &&
           typing_refusal(patient, patient->focus, refusal);
}

static void draw_tabs(Patient *patient, Pen *pen)
{
    const Form *form = patient->form;
    const Facts *facts = patient_facts(patient);
    int current = form->fields[patient->focus].page, first = current, width = 0;
    while (first >= 0 && (width += text_columns(form->pages[first].label) + 1) < pen_room(pen))
        first--;
    for (int index = min_int(first + 1, current); index < form->page_count; index++) {
        bool has_gap = index != current + 1;
        const Page *page = &form->pages[index];
        bool has_refusal = memchr(facts->source + page->first, SOURCE_REFUSED, (size_t)page->count);
        if (index == current)
            pen_text(pen, STYLE_FOCUS, "[%s]", page->label);
        else
            pen_text(pen, has_refusal ? STYLE_DANGER : STYLE_PLAIN, "%s%s",
                     has_refusal ? "!"
                     : has_gap   ? " "
                                 : "",
                     page->label);
    }
    pen_newline(pen);
}

/* The time of the newest of the page's vitals or labs. False if it has no such fields. */
static bool page_time(Patient *patient, const Page *page, Instant *newest)
{
    bool is_timed = false;
    *newest = NO_TIME;
    for (int field = page->first; field < page->first + page->count; field++) {
        const Value *value = patient_value(patient, field);
        if (patient->form->fields[field].timing == TIMING_FIXED)
            continue;
        is_timed = true;
        if (value->state != VALUE_EMPTY && value->observed_at > *newest)
            *newest = value->observed_at;
    }
    return is_timed;
}

static void draw_caption(Patient *patient, const Page *page, Pen *pen)
{
    char time[CLOCK_TEXT_SIZE];
    Instant newest;
    pen->column++;
    if (patient->kind == PATIENT_WHAT_IF) {
        pen_line(pen, STYLE_FAINT, "Try any value. F8 plots its effect.");
    } else if (!page_time(patient, page, &newest)) {
        bool is_first = page == patient->form->pages && patient->kind == PATIENT_REAL;
        pen_line(pen, STYLE_FAINT,
                 is_first ? "← → pages · Ctrl-A admission time"
                          : "Ctrl-R: no to the rest of the page");
    } else if (patient->set_at) {
        bool is_saved = timeline_next_time(patient->form, &patient->file.saved,
                                           patient->set_at - 1) == patient->set_at;
        pen_line(pen, STYLE_WARNING, "%s %s", is_saved ? "Correcting" : "New set at",
                 word_time(time, patient->set_at));
    } else {
        pen_text(pen, STYLE_FAINT, "%s%s", newest ? "Observed " : "None yet",
                 newest ? word_time(time, newest) : "");
        pen_line(pen, STYLE_FAINT, " · F7 %s", pen_room(pen) > 12 ? "new set" : "new");
    }
}

/* For an empty field: what follows from the others or, in a new set, its last value. */
static void word_blank(char out[PHRASE_SIZE], Patient *patient, int index, const char **remark)
{
    const Facts *facts = patient_facts(patient);
    const Value *last = &patient_assessment(patient)->latest.record.values[index];
    *out = '\0';
    if (facts_known(facts, index)) {
        word_value(out, patient, index, facts_number(facts, index), false);
        *remark = facts->source[index] == SOURCE_ESTIMATED ? "est." : "auto";
    } else if (patient->set_at && last->state == VALUE_OK && last->observed_at < patient->set_at &&
               facts_known(&patient_assessment(patient)->latest.facts, index)) {
        word_value(out, patient, index,
                   facts_number(&patient_assessment(patient)->latest.facts, index), false);
        *remark = "last";
    }
}

/* What stands after a typed value: why it is not in force, or how it compares with normal. */
static Style word_remark(char out[CLOCK_TEXT_SIZE], Patient *patient, int index)
{
    const Field *field = &patient->form->fields[index];
    const Value *value = patient_value(patient, index);
    const Facts *facts = patient_facts(patient);
    *out = '\0';
    if (facts->source[index] == SOURCE_REFUSED) {
        text_copy(out, CLOCK_TEXT_SIZE, "!");
        return STYLE_DANGER;
    }
    if (!patient->set_at && timeline_is_stale(field, value, clock_now())) {
        clock_span(out, clock_now() - value->observed_at);
        return STYLE_FAINT;
    }
    Flag flag =
        facts_known(facts, index) ? value_flag(field, facts_number(facts, index)) : FLAG_NONE;
    text_copy(out, CLOCK_TEXT_SIZE, flag == FLAG_HIGH ? "high" : flag == FLAG_LOW ? "low" : "");
    return flag == FLAG_NONE ? STYLE_STRONG : STYLE_WARNING;
}

static const char *word_unit(Patient *patient, int index)
{
    const Field *field = &patient->form->fields[index];
    const Facts *facts = patient_facts(patient);
    int unit = unit_in_use(patient, index);
    if (field->kind == FIELD_NUMBER && field->choice_count > 0 && facts_known(facts, index))
        return field->choices[(int)(facts_number(facts, index) - field->min)].label;
    return unit != NO_UNIT ? field->units[unit].name : field->confusable ? "unit?" : "";
}

static void draw_field(Patient *patient, const FieldPane *pane, int index, Pen *pen)
{
    const Field *field = &patient->form->fields[index];
    bool is_focus = index == patient->focus, is_typing = is_focus && patient->typing.is_active;
    char text[PHRASE_SIZE], flag[CLOCK_TEXT_SIZE];
    const char *remark = flag, *unit = word_unit(patient, index);
    Units units = patient_units(patient);
    Style style = word_remark(flag, patient, index);
    if (!*fields_text(text, patient, index) && !is_typing) {
        word_blank(text, patient, index, &remark);
        style = STYLE_FAINT;
    } else if (style == STYLE_DANGER) {
        remark = is_typing && !pane->was_refused ? "" : "refused";
    }

    const char *label = form_label(patient->form, &units, index);
    bool is_number = field->kind == FIELD_NUMBER;
    int needed = text_columns(is_typing ? pane->editor.text : text) + is_typing;
    int tail = text_columns(unit) + 1 + text_columns(remark) + (*unit && *remark);
    int start = max_int(LABEL_COLUMNS, text_columns(label) + 1) + 1;
    int width = is_number ? max_int(NUMBER_COLUMNS - (start - LABEL_COLUMNS - 1), needed)
                          : pen_room(pen) - start - tail;
    start = clamp_int(pen_room(pen) - width - tail, NUMBER_COLUMNS + 2, start);
    width = min_int(width, pen_room(pen) - start - tail);
    pen_text(pen, STYLE_KEY, "%s", is_focus ? ">" : " ");
    pen_cell(pen, start - 1, is_focus ? STYLE_STRONG : STYLE_PLAIN, "%s", label);
    if (is_typing)
        editor_draw(&pane->editor, pen, width, STYLE_FOCUS);
    else
        pen_cell(pen, is_number ? -width : width, is_focus ? STYLE_FOCUS : style, "%s", text);
    if (*unit)
        pen_text(pen, STYLE_PLAIN, " %s", unit);
    pen_cell(pen, -min_int(pen_room(pen), 2 * UNIT_COLUMNS - text_columns(unit)), style, "%s",
             remark);
    pen_newline(pen);
}

static void draw_key(Pen *pen, char key, const char *label)
{
    if (text_columns(label) + 2 > pen_room(pen))
        pen_newline(pen);
    pen_text(pen, STYLE_KEY, "%c", key);
    pen_text(pen, STYLE_PLAIN, " %s", label);
    pen->column += 2;
}

static void draw_choices(const Field *field, Pen *pen)
{
    if (field->kind == FIELD_YES_NO) {
        draw_key(pen, 'y', "yes");
        draw_key(pen, 'n', "no");
    }
    for (size_t i = 0; field->kind != FIELD_YES_NO && i < field->choice_count; i++) {
        const Choice *choice = &field->choices[i];
        if (!*choice->help) {
            draw_key(pen, choice->key, choice->label);
            continue;
        }
        if (pen->column > 0)
            pen_newline(pen);
        pen_text(pen, STYLE_KEY, "%c ", choice->key);
        pen_wrap(pen, STYLE_PLAIN, "%s: %s", choice->label, choice->help);
    }
    if (pen->column > 0)
        pen_newline(pen);
}

static void draw_help(Patient *patient, const FieldPane *pane, Pen *pen)
{
    const Field *field = &patient->form->fields[patient->focus];
    Refusal refusal;
    if (fields_show_refusal(patient, pane, &refusal)) {
        pen_wrap(pen, STYLE_DANGER, "%s", refusal.error.message);
        for (size_t i = 0; i < refusal.offer_count; i++) {
            pen_text(pen, STYLE_PLAIN, "Press ");
            pen_text(pen, STYLE_KEY, "%c", (char)('a' + i));
            pen_line(pen, STYLE_PLAIN, " for %s", refusal.offers[i]);
        }
        return;
    }
    draw_choices(field, pen);
    pen_wrap(pen, STYLE_FAINT, "%s%s", field->help,
             field->unit_count > 1 ? " Ctrl-U switches the unit." : "");
}

/* Those about this page come first. */
static void draw_notices(Patient *patient, Pen *pen)
{
    const Assessment *assessment = patient_assessment(patient);
    const Field *fields = patient->form->fields;
    for (int elsewhere = 0; elsewhere < 2; elsewhere++) {
        for (size_t i = 0; i < assessment->notice_count; i++) {
            const Notice *notice = &assessment->notices[i];
            if ((fields[notice->field].page != fields[patient->focus].page) == elsewhere) {
                pen_text(pen, STYLE_WARNING, "! ");
                pen_wrap(pen, STYLE_WARNING, "%s", notice->text);
            }
        }
    }
}

static void draw_foot(Patient *patient, const FieldPane *pane, Pen *pen)
{
    Refusal refusal;
    bool is_refused = fields_show_refusal(patient, pane, &refusal);
    if (!is_refused)
        draw_notices(patient, pen);
    draw_help(patient, pane, pen);
    if (is_refused)
        draw_notices(patient, pen);
}

void fields_draw(Ui *ui, FieldPane *pane, Box box)
{
    Patient *patient = ui->patient;
    const Page *page = &ui->form->pages[ui->form->fields[patient->focus].page];
    Pen pen = pen_in(box), foot = pen_measuring(box.width - 1);
    draw_tabs(patient, &pen);
    draw_caption(patient, page, &pen);
    draw_foot(patient, pane, &foot);

    int room = box.height - pen.row - 1;
    int rows = clamp_int(room - max_int(foot.row, FOOT_ROWS), LEAST_FIELD_ROWS, page->count);
    rows = min_int(rows, page->count);
    int place = patient->focus - page->first;
    pane->scroll =
        scroll_to_show(pane->scroll, min_int(place + 1, page->count - 1), page->count, rows);
    pane->scroll = scroll_to_show(pane->scroll, max_int(place - 1, 0), page->count, rows);
    pen.box.width--;
    for (int row = 0; row < rows; row++)
        draw_field(patient, pane, page->first + pane->scroll + row, &pen);
    pen.box.width++;

    char more[PHRASE_SIZE] = "";
    if (pane->scroll > 0)
        text_append(more, sizeof more, "↑ %d more ", pane->scroll);
    if (pane->scroll + rows < page->count)
        text_append(more, sizeof more, "↓ %d more", page->count - pane->scroll - rows);
    pen_rule(&pen, STYLE_FAINT, text_trim(more));
    foot = pen_in((Box){box.top + pen.row, box.left + 1, box.height - pen.row, box.width - 1});
    draw_foot(patient, pane, &foot);
}
