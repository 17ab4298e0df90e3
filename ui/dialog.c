#include "ui/dialog.h"

#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { DIALOG_WIDTH = 68, FRAME_ROWS = 2, FRAME_COLUMNS = 4 };

typedef struct {
    Dialog *dialog;
    Editor *editor; /* or NULL, for a choice */
    const char *problem;
    int scroll;
} Asking;

void dialog_say(Dialog *dialog, const char *format, ...)
{
    char paragraph[sizeof dialog->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(paragraph, sizeof paragraph, format, arguments);
    va_end(arguments);
    text_append(dialog->text, sizeof dialog->text, "%s\n", paragraph);
}

void dialog_offer(Dialog *dialog, char key, const char *format, ...)
{
    static const char numbers[DIALOG_OPTION_MAX] = "123456789abcdefghijklmnopqrstuvwxyz";
    if (dialog->count == DIALOG_OPTION_MAX)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dialog->options[dialog->count].label, sizeof dialog->options->label, format,
              arguments);
    va_end(arguments);
    dialog->options[dialog->count].key = key ? key : numbers[dialog->count];
    dialog->count++;
}

static void draw_text(const Asking *asking, Pen *pen)
{
    for (const char *text = asking->dialog->text; *text;) {
        int length = (int)strcspn(text, "\n");
        pen_wrap(pen, STYLE_PLAIN, "%.*s", length, text);
        pen_newline(pen);
        text += length + (text[length] == '\n');
    }
    if (asking->editor) {
        editor_draw(asking->editor, pen, pen_room(pen), STYLE_FOCUS);
        pen_newline(pen);
        if (*asking->problem)
            pen_wrap(pen, STYLE_DANGER, "%s", asking->problem);
    }
}

static void draw(Ui *ui, void *state, Box body)
{
    (void)ui;
    Asking *asking = state;
    const Dialog *dialog = asking->dialog;
    Pen pen = pen_measuring(DIALOG_WIDTH - FRAME_COLUMNS);
    draw_text(asking, &pen);
    int height = min_int(pen.row + dialog->count + FRAME_ROWS, body.height);
    int room = height - FRAME_ROWS - pen.row;
    Box frame = {body.top + (body.height - height) * 2 / 3, (body.width - DIALOG_WIDTH) / 2, height,
                 DIALOG_WIDTH};

    pen = pen_in(box_frame(frame, dialog->title));
    draw_text(asking, &pen);
    asking->scroll = scroll_to_show(asking->scroll, dialog->chosen, dialog->count, room);
    for (int i = asking->scroll; i < dialog->count; i++) {
        bool is_chosen = i == dialog->chosen;
        bool has_more = i == asking->scroll + room - 1 && i < dialog->count - 1;
        char key = dialog->options[i].key;
        pen_text(&pen, STYLE_KEY, "%c%c ", is_chosen ? '>' : ' ', key ? key : ' ');
        pen_cell(&pen, pen_room(&pen) - 1, is_chosen ? STYLE_FOCUS : STYLE_PLAIN, " %s",
                 dialog->options[i].label);
        pen_line(&pen, STYLE_KEY, "%s", has_more ? "↓" : "");
    }
}

static bool choose(Ui *ui, void *state, Verb verb, Key key)
{
    (void)ui;
    Dialog *dialog = ((Asking *)state)->dialog;
    if (verb == DO_DOWN)
        dialog->chosen = (dialog->chosen + 1) % dialog->count;
    if (verb == DO_UP)
        dialog->chosen = (dialog->chosen > 0 ? dialog->chosen : dialog->count) - 1;
    for (int i = 0; i < dialog->count && *key.text; i++) {
        if (dialog->options[i].key == tolower(key.code)) {
            dialog->chosen = i;
            return false;
        }
    }
    return verb != DO_ACCEPT || dialog->chosen == NO_ANSWER;
}

static bool type(Ui *ui, void *state, Verb verb, Key key)
{
    (void)ui;
    Editor *editor = ((Asking *)state)->editor;
    if (key.code == CONTROL('U'))
        editor_set(editor, "");
    editor_key(editor, key);
    return verb != DO_ACCEPT;
}

/* For the questions that come before any patient. */
static void draw_heading(Ui *ui, void *state, Pen *pen)
{
    (void)ui, (void)state;
    pen_cell(pen, pen_room(pen), STYLE_BANNER, " bedside " BEDSIDE_VERSION);
    pen_newline(pen);
}

static bool ask(Ui *ui, Asking *asking)
{
    View view = {
        IN_DIALOG,         asking, draw, asking->editor ? type : choose, .heading = draw_heading,
        .is_overlay = true};
    return ui_run(ui, &view);
}

int dialog_choose(Ui *ui, Dialog *dialog)
{
    return ask(ui, &(Asking){.dialog = dialog}) ? dialog->chosen : NO_ANSWER;
}

bool dialog_type(Ui *ui, Dialog *dialog, const char *problem, Editor *editor)
{
    return ask(ui, &(Asking){.dialog = dialog, .editor = editor, .problem = problem});
}
