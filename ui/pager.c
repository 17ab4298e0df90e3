#include "ui/pager.h"

#include <string.h>

static void write_content(Ui *ui, const Pager *pager, Pen *pen)
{
    if (pager->write) {
        pager->write(ui, pager->context, pen);
        return;
    }
    for (const char *line = pager->text; *line;) {
        int length = (int)strcspn(line, "\n");
        pen_wrap(pen, STYLE_PLAIN, "%.*s", length, line);
        line += length + (line[length] == '\n');
    }
}

static void draw(Ui *ui, void *state, Box body)
{
    Pager *pager = state;
    Box inside = {body.top + 1, 1, body.height - 1, body.width - 2};
    Pen pen = pen_measuring(inside.width);
    write_content(ui, pager, &pen);
    int rows = pen.row;
    pager->height = inside.height;
    pager->scroll = clamp_int(pager->scroll, 0, rows - inside.height);
    pen = pen_in(inside);
    pen.scroll = pager->scroll;
    write_content(ui, pager, &pen);

    pen = pen_in(body);
    pen_rule(&pen, STYLE_HEADING, pager->is_about_another ? "" : pager->title);
    if (rows > inside.height) {
        char place[48];
        int last = pager->scroll + inside.height;
        snprintf(place, sizeof place, " %d–%d of %d %s ", pager->scroll + 1, last, rows,
                 last < rows ? "↓" : "↑");
        pen = pen_in(body);
        pen.column = body.width - text_columns(place) - 1;
        pen_text(&pen, STYLE_KEY, "%s", place);
    }
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    (void)ui, (void)key;
    Pager *pager = state;
    if (!verb_moves(verb, &pager->scroll, pager->height - 1))
        pager->verb = verb;
    return pager->verb == DO_NOTHING;
}

static void draw_heading(Ui *ui, void *state, Pen *pen)
{
    (void)ui;
    pen_cell(pen, pen_room(pen), STYLE_BANNER, " %s", ((Pager *)state)->title);
    pen_newline(pen);
}

Verb pager_show(Ui *ui, Pager *pager)
{
    View view = {pager->scope,
                 pager,
                 draw,
                 handle,
                 .opener = pager->opener,
                 .heading = pager->is_about_another ? draw_heading : NULL};
    pager->verb = DO_NOTHING;
    return ui_run(ui, &view) ? pager->verb : DO_BACK;
}

static bool say_no_memory(Ui *ui)
{
    ui_say(ui, STYLE_ALARM, "Out of memory.");
    return false;
}

bool document_open(Ui *ui, Document *document)
{
    *document = (Document){0};
    document->stream = open_memstream(&document->text, &document->size);
    return document->stream || say_no_memory(ui);
}

bool document_close(Ui *ui, Document *document)
{
    bool failed = ferror(document->stream);
    return (fclose(document->stream) == 0 && !failed && document->text) || say_no_memory(ui);
}
