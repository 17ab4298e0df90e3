#include "ui/actions.h"

#include "base/text.h"
#include "ui/flow/import.h"
#include "ui/flow/saving.h"
#include "ui/flow/settings.h"
#include "ui/flow/stays.h"
#include "ui/flow/times.h"
#include "ui/flow/training.h"
#include "ui/view/documents.h"
#include "ui/view/explanation.h"
#include "ui/view/help.h"
#include "ui/view/quick_entry.h"
#include "ui/view/results.h"
#include "ui/view/sweep.h"
#include "ui/view/timeline.h"
#include "ui/view/ward.h"

enum {
    OBSERVED = IN_FORM | IN_TEACHING,
    PRETEND = IN_WHAT_IF | IN_TEACHING,
    FORMS = IN_FORM | PRETEND,
    PAGERS = IN_EXPLANATION | IN_NOTE | IN_IMPORT | IN_TEXT | IN_HELP,
    SCREENS = PAGERS | IN_TIMELINE | IN_SWEEP | IN_WARD,
    MODELS = FORMS | IN_EXPLANATION | IN_SWEEP,
};

#define F(number, letter) KEY_F(number), CONTROL(letter)

/* clang-format off */
static const Action actions[] = {
    {FORMS | (SCREENS & ~IN_HELP) | IN_QUICK_ENTRY, {F(1, 'G')}, "Help", "Help",
     .run = show_help, .keeps_typing = true},
    {IN_FORM, {F(2, 'S')}, "Save", "Save", save_action, .letter = 's'},
    {PRETEND, {F(2, 'S')}, NULL, "Nothing here can be saved", .run = refuse_to_save},
    {FORMS, {F(3, 'E')}, "Quick", "Quick entry: rr=28 spo2=91", show_quick_entry, .letter = 'q'},
    {IN_FORM, {F(4, 'P')}, "Patients", "Ward list and search", show_ward, .letter = 'p'},
    {FORMS, {F(5, 'X')}, "Explain", "Explain the result in full", show_explanation, .letter = 'x'},
    {OBSERVED, {F(6, 'W')}, "What if", "What if: try other values", try_what_if, .letter = 'w'},
    {OBSERVED, {F(7, 'O')}, "New obs", "New set of observations", start_new_set, .letter = 'o'},
    {OBSERVED, {F(8, 'T')}, "Timeline", "Timeline of the stay", show_timeline, .letter = 't'},
    {IN_WHAT_IF, {F(8, 'T')}, "Plot", "Plot risk across an input", show_sweep, .letter = 't'},
    {IN_FORM, {CONTROL('N')}, NULL, "New patient", new_patient_action, .letter = 'n'},
    {IN_FORM, {CONTROL('A')}, NULL, "Change the admission time", change_admission, .letter = 'a'},
    {IN_FORM, {CONTROL('D')}, NULL, "Discharge or other outcome", outcome_action, .letter = 'd'},
    {OBSERVED, {CONTROL('Y')}, NULL, "Note for pasting", show_note, .letter = 'y'},
    {FORMS | IN_EXPLANATION, {CONTROL('F')}, NULL, "The model's facts", show_facts, .letter = 'f'},
    {IN_FORM, {0}, NULL, "Saved assessments and entries", show_saved, .letter = 'v'},
    {IN_FORM, {0}, NULL, "Import a FHIR or HL7 file", import_file, .letter = 'i'},
    {IN_FORM, {0}, NULL, "Teaching cases", choose_teaching_case, .letter = 'c'},
    {IN_TEACHING, {0}, NULL, "Read the case again", tell_teaching_case, .letter = 'c'},
    {IN_FORM, {0}, NULL, "Recover a draft", recover_action, .letter = 'r'},
    {IN_FORM, {0}, NULL, "Set my initials", ask_initials, .letter = 'm'},
    {IN_FORM, {0}, NULL, "The laboratory's units", ask_units, .letter = 'u'},
    {IN_FORM, {0}, NULL, "Hide the screen now", ui_hide, .letter = 'h'},
    {IN_FORM, {0}, NULL, "Delete this stay", delete_action, .letter = 'z'},

    {FORMS, {KEY_RETURN, KEY_TAB}, NULL, "Confirm and go on", .verb = DO_ACCEPT},
    {FORMS, {KEY_DOWN}, NULL, "Next field", .verb = DO_DOWN},
    {FORMS, {KEY_UP, KEY_BTAB}, NULL, "Previous field", .verb = DO_UP},
    {FORMS, {KEY_NPAGE, KEY_RIGHT}, NULL, "Next page", .verb = DO_PAGE_DOWN},
    {FORMS, {KEY_PPAGE, KEY_LEFT}, NULL, "Previous page", .verb = DO_PAGE_UP},
    {FORMS, {KEY_HOME}, NULL, "Top of the page", .verb = DO_FIRST},
    {FORMS, {KEY_END}, NULL, "Foot of the page", .verb = DO_LAST},
    {FORMS, {KEY_DC}, NULL, "Empty the field", .verb = DO_REMOVE, .keeps_typing = true},
    {FORMS, {CONTROL('U')}, NULL, "Switch the field's unit",
     .verb = DO_UNIT, .keeps_typing = true},
    {FORMS, {CONTROL('R')}, NULL, "Answer no to the rest of the page", .verb = DO_REST_NO},
    {IN_FORM, {KEY_ESCAPE}, NULL, "Undo the typing, or show the latest values again",
     .verb = DO_BACK, .keeps_typing = true},
    {MODELS, {']', KEY_SF}, NULL, "Next model",
     .run = select_next_model, .keeps_typing = true},
    {MODELS, {'[', KEY_SR}, NULL, "Previous model",
     .run = select_previous_model, .keeps_typing = true},

    {IN_QUICK_ENTRY, {KEY_RETURN}, "Apply", "Apply the line", .verb = DO_ACCEPT},
    {IN_QUICK_ENTRY, {KEY_TAB}, "Complete", "Complete a name or a choice", .verb = DO_COMPLETE},
    {IN_QUICK_ENTRY, {F(2, 'S')}, "Save", "Apply the line and save", .verb = DO_SAVE},
    {IN_QUICK_ENTRY, {CONTROL('U')}, "Clear", "Empty the line", .verb = DO_REMOVE},

    {IN_WARD, {KEY_RETURN}, "Open", "Open the patient", .verb = DO_ACCEPT},
    {IN_WARD, {KEY_RIGHT}, "Sort", "Sort by the next column or model", .verb = DO_RIGHT},
    {IN_WARD, {KEY_LEFT}, NULL, "Sort by the one before", .verb = DO_LEFT},
    {IN_WARD, {CONTROL('R')}, NULL, "Choose what to sort by", .verb = DO_SORT},
    {IN_WARD, {KEY_TAB}, "All stays", "Current patients or all stays", .verb = DO_CLOSED_STAYS},
    {IN_WARD, {CONTROL('D')}, "Outcome", "Discharge or other outcome", .verb = DO_OUTCOME},
    {IN_WARD, {KEY_DC}, "Delete", "Delete the stay", .verb = DO_REMOVE},
    {IN_WARD, {F(3, 'E')}, NULL, "Open, for quick entry", .verb = DO_OPEN_AND_PASS_ON},
    {IN_WARD, {F(5, 'X')}, NULL, "Open, and explain", .verb = DO_OPEN_AND_PASS_ON},
    {IN_WARD, {F(6, 'W')}, NULL, "Open, for a what-if", .verb = DO_OPEN_AND_PASS_ON},
    {IN_WARD, {F(7, 'O')}, NULL, "Open, for new observations", .verb = DO_OPEN_AND_PASS_ON},
    {IN_WARD, {F(8, 'T')}, NULL, "Open at the timeline", .verb = DO_OPEN_AND_PASS_ON},

    {IN_TIMELINE, {KEY_UP, '['}, NULL, "Plot the row above", .verb = DO_UP},
    {IN_TIMELINE, {KEY_DOWN, ']'}, "Row to plot", "Plot the row below", .verb = DO_DOWN},
    {IN_TIMELINE, {KEY_LEFT}, "Earlier", "Earlier set", .verb = DO_LEFT},
    {IN_TIMELINE, {KEY_RIGHT}, "Later", "Later set", .verb = DO_RIGHT},
    {IN_TIMELINE, {KEY_RETURN}, "Correct", "Correct this set's values", .verb = DO_ACCEPT},
    {IN_TIMELINE, {'t'}, "Time", "Correct this set's time", .verb = DO_RETIME},

    {IN_SWEEP, {KEY_DOWN}, "Next input", "Next input", .verb = DO_DOWN},
    {IN_SWEEP, {KEY_UP}, NULL, "Previous input", .verb = DO_UP},
    {IN_EXPLANATION | IN_SWEEP, {KEY_RIGHT}, "Next model", "Next model",
     .run = select_next_model},
    {IN_EXPLANATION | IN_SWEEP, {KEY_LEFT}, NULL, "Previous model",
     .run = select_previous_model},

    {IN_NOTE, {'c'}, "Copy all", "Copy to the terminal's clipboard", .verb = DO_COPY},
    {IN_IMPORT, {KEY_RETURN}, "Import these", "Import these values", .verb = DO_ACCEPT},
    {IN_IMPORT, {'s'}, "Another stay", "Name another stay in the file", .verb = DO_OTHER_STAY},
    {IN_DIALOG, {KEY_RETURN}, "Accept", "Accept", .verb = DO_ACCEPT},

    {PAGERS | IN_WARD | IN_DIALOG, {KEY_UP}, NULL, "Up", .verb = DO_UP},
    {PAGERS | IN_WARD | IN_DIALOG, {KEY_DOWN}, NULL, "Down", .verb = DO_DOWN},
    {PAGERS, {KEY_NPAGE, ' '}, "Read on", "Page down", .verb = DO_PAGE_DOWN},
    {IN_WARD | IN_TIMELINE, {KEY_NPAGE}, NULL, "Page down", .verb = DO_PAGE_DOWN},
    {PAGERS | IN_WARD | IN_TIMELINE, {KEY_PPAGE}, NULL, "Page up", .verb = DO_PAGE_UP},
    {PAGERS | IN_WARD | IN_TIMELINE, {KEY_HOME}, NULL, "To the start", .verb = DO_FIRST},
    {PAGERS | IN_WARD | IN_TIMELINE, {KEY_END}, NULL, "To the end", .verb = DO_LAST},
    {SCREENS | PRETEND | IN_QUICK_ENTRY | IN_DIALOG, {KEY_ESCAPE}, "Back", "Go back",
     .verb = DO_BACK, .keeps_typing = true},

    {FORMS | SCREENS | IN_QUICK_ENTRY | IN_DIALOG, {CONTROL('L')}, NULL, "Redraw the screen",
     .run = ui_redraw, .keeps_typing = true},
    {FORMS, {F(9, 'K')}, "More", "Menu of everything else", .run = show_menu},
    {IN_FORM, {F(10, 'Q'), CONTROL('C')}, "Quit", "Quit", .run = quit_action},
};

static const struct {
    int code;
    const char *name;
} key_names[] = {
    {KEY_RETURN, "Enter"}, {KEY_TAB, "Tab"},    {KEY_BTAB, "Shift-Tab"}, {KEY_ESCAPE, "Esc"},
    {KEY_UP, "↑"},         {KEY_DOWN, "↓"},     {KEY_LEFT, "←"},         {KEY_RIGHT, "→"},
    {KEY_SR, "Shift-↑"},   {KEY_SF, "Shift-↓"}, {KEY_PPAGE, "PgUp"},     {KEY_NPAGE, "PgDn"},
    {KEY_HOME, "Home"},    {KEY_END, "End"},    {KEY_DC, "Del"},         {' ', "Space"},
};
/* clang-format on */

const Action *action_next(const Action *previous, Scope scope)
{
    const Action *action = previous ? previous + 1 : actions;
    for (; action < actions + COUNT_OF(actions); action++)
        if (action->scopes & scope)
            return action;
    return NULL;
}

const Action *action_of_key(int code, Scope scope)
{
    for (const Action *action = NULL; (action = action_next(action, scope));)
        for (size_t i = 0; i < COUNT_OF(action->keys) && action->keys[i]; i++)
            if (action->keys[i] == code)
                return action;
    return NULL;
}

static void append_key_name(char out[KEY_NAMES_SIZE], int code)
{
    for (size_t i = 0; i < COUNT_OF(key_names); i++) {
        if (key_names[i].code == code) {
            text_append(out, KEY_NAMES_SIZE, "%s", key_names[i].name);
            return;
        }
    }
    if (code > KEY_F0)
        text_append(out, KEY_NAMES_SIZE, "F%d", code - KEY_F0);
    else if (code < ' ')
        text_append(out, KEY_NAMES_SIZE, "Ctrl-%c", code + '@');
    else
        text_append(out, KEY_NAMES_SIZE, "%c", code);
}

const char *action_keys(char out[KEY_NAMES_SIZE], const Action *action, size_t limit)
{
    *out = '\0';
    for (size_t i = 0; i < limit && i < COUNT_OF(action->keys) && action->keys[i]; i++) {
        text_append(out, KEY_NAMES_SIZE, "%s", i ? ", " : "");
        append_key_name(out, action->keys[i]);
    }
    return out;
}

bool verb_moves(Verb verb, int *place, int page)
{
    if (verb == DO_UP || verb == DO_DOWN)
        *place += verb == DO_UP ? -1 : 1;
    else if (verb == DO_PAGE_UP || verb == DO_PAGE_DOWN)
        *place += verb == DO_PAGE_UP ? -page : page;
    else if (verb == DO_FIRST || verb == DO_LAST)
        *place = verb == DO_FIRST ? 0 : INT_MAX / 2;
    else
        return false;
    return true;
}

void actions_draw_bar(Pen *pen, Scope scope)
{
    enum { ALWAYS_SHOWN = 2 }; /* the last ones: the way out, and the way to the rest */
    const Action *shown[COUNT_OF(actions)];
    int widths[COUNT_OF(actions)], count = 0, width = 0;
    char name[KEY_NAMES_SIZE];
    for (const Action *action = NULL; (action = action_next(action, scope));) {
        if (action->label) {
            shown[count] = action;
            widths[count] =
                text_columns(action_keys(name, action, 1)) + text_columns(action->label);
            widths[count] += 2;
            width += widths[count++];
        }
    }
    int gap = width + count <= pen_room(pen) ? 2 : 1;
    for (int i = count - ALWAYS_SHOWN - 1; i > 0 && width > pen_room(pen); i--) {
        width -= widths[i];
        shown[i] = NULL;
    }
    pen->column++;
    for (int i = 0; i < count; i++) {
        if (shown[i]) {
            pen_text(pen, STYLE_KEY, "%s", action_keys(name, shown[i], 1));
            pen_text(pen, STYLE_PLAIN, " %s", shown[i]->label);
            pen->column += gap;
        }
    }
}
