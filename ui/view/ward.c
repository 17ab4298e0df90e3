#include "ui/view/ward.h"

#include "base/text.h"
#include "ui/dialog.h"
#include "ui/flow/stays.h"
#include "ui/view/ward_table.h"
#include "ui/wording.h"

#include <string.h>

enum { FOUND_MAX = 200, SORT_MAX = LIBRARY_MAX + QUESTION_MAX + 4 };

typedef struct {
    Editor search;
    bool shows_all;
    Stay found[FOUND_MAX];
    size_t found_count;
    int64_t found_stamp;
    StayId selected; /* NO_STAY for the first row, until the user has seen the list whole */
    int scroll, height;
} WardView;

typedef struct {
    WardOrder order;
    int index;
} Sort;

static bool is_searching(const WardView *view)
{
    return view->shows_all || *view->search.text;
}

static int row_count(const Ui *ui, const WardView *view)
{
    return (int)(is_searching(view) ? view->found_count : ui->ward.count);
}

static const Stay *stay_at(const Ui *ui, const WardView *view, int place)
{
    return is_searching(view) ? &view->found[place] : &ui->ward.rows[place]->stay;
}

static const WardRow *ward_row(const Ui *ui, StayId id)
{
    for (size_t i = 0; i < ui->ward.count; i++)
        if (ui->ward.rows[i]->stay.id == id)
            return ui->ward.rows[i];
    return NULL;
}

static int selected_place(const Ui *ui, const WardView *view)
{
    for (int place = 0; place < row_count(ui, view); place++)
        if (stay_at(ui, view, place)->id == view->selected)
            return place;
    return 0;
}

static void select_place(const Ui *ui, WardView *view, int place)
{
    int count = row_count(ui, view);
    view->selected = count ? stay_at(ui, view, clamp_int(place, 0, count - 1))->id : NO_STAY;
}

static int list_sorts(const Library *library, Sort sorts[SORT_MAX])
{
    int count = 0;
    sorts[count++] = (Sort){WARD_BY_URGENCY, 0};
    sorts[count++] = (Sort){WARD_BY_MODEL, library->news2};
    for (int question = 0; question < library->question_count; question++)
        sorts[count++] = (Sort){WARD_BY_QUESTION, question};
    sorts[count++] = (Sort){WARD_BY_OBSERVATIONS, 0};
    sorts[count++] = (Sort){WARD_BY_ADMISSION, 0};
    for (int model = 0; model < library->count; model++)
        if (model != library->news2)
            sorts[count++] = (Sort){WARD_BY_MODEL, model};
    sorts[count++] = (Sort){WARD_BY_REFERENCE, 0};
    return count;
}

static const char *word_sort(char out[PHRASE_SIZE], const Library *library, Sort sort)
{
    static const char *const names[] = {[WARD_BY_URGENCY] = "Acutely unwell, then NEWS2",
                                        [WARD_BY_OBSERVATIONS] = "Longest without vitals",
                                        [WARD_BY_ADMISSION] = "Latest admission",
                                        [WARD_BY_REFERENCE] = "Reference"};
    if (sort.order == WARD_BY_MODEL)
        return word_model(out, library, library->models[sort.index], PHRASE_SIZE);
    return sort.order == WARD_BY_QUESTION ? library->questions[sort.index].label
                                          : names[sort.order];
}

static void change_sort(Ui *ui, WardView *view, Verb verb)
{
    Sort sorts[SORT_MAX];
    char name[PHRASE_SIZE];
    int count = list_sorts(ui->library, sorts);
    Dialog dialog = {.title = "Sort by"};
    for (int i = 0; i < count; i++) {
        dialog_offer(&dialog, 0, "%s", word_sort(name, ui->library, sorts[i]));
        if (sorts[i].order == ui->ward.order && sorts[i].index == ui->ward.index)
            dialog.chosen = i;
    }
    int chosen = verb == DO_SORT ? dialog_choose(ui, &dialog)
                                 : (dialog.chosen + (verb == DO_LEFT ? count - 1 : 1)) % count;
    if (chosen != NO_ANSWER) {
        ward_sort(&ui->ward, sorts[chosen].order, sorts[chosen].index);
        view->selected = NO_STAY;
    }
}

static void draw_heading(Ui *ui, void *state, Pen *pen)
{
    const WardView *view = state;
    const Ward *ward = &ui->ward;
    char name[PHRASE_SIZE];
    if (is_searching(view))
        pen_text(pen, STYLE_BANNER, " All stays: %s%zu found",
                 view->found_count == FOUND_MAX ? "the first " : "", view->found_count);
    else if (ward->open_count > ward->count)
        pen_text(pen, STYLE_BANNER, " Current patients: the %zu last saved of %zu", ward->count,
                 ward->open_count);
    else
        pen_text(pen, STYLE_BANNER, " Current patients: %zu", ward->count);
    if (!is_searching(view))
        pen_cell(pen, -pen_room(pen), STYLE_BANNER, "Sorted by: %s ",
                 word_sort(name, ui->library, (Sort){ward->order, ward->index}));
    pen_repeat(pen, pen_room(pen), STYLE_BANNER, " ");
    pen_newline(pen);
    pen_text(pen, STYLE_PLAIN, " Search: ");
    editor_draw(&view->search, pen, 24, STYLE_STRONG);
    pen_line(pen, STYLE_FAINT, "Type the start of a reference or a name");
}

static void draw(Ui *ui, void *state, Box body)
{
    WardView *view = state;
    int count = row_count(ui, view), selected = selected_place(ui, view);
    Pen pen = pen_in(body);
    view->height = body.height - 1 - ward_table_detail_rows(ui);
    view->scroll = scroll_to_show(view->scroll, selected, count, view->height);
    if (count == 0) {
        pen_newline(&pen);
        pen_line(&pen, STYLE_STRONG, " %s",
                 is_searching(view) ? "No stay found."
                                    : "No current patients. Tab shows all stays.");
        return;
    }
    ward_table_header(ui, &pen);
    for (int place = view->scroll; place < min_int(count, view->scroll + view->height); place++) {
        const Stay *stay = stay_at(ui, view, place);
        ward_table_row(ui, stay, ward_row(ui, stay->id), place == selected, &pen);
    }
    const Stay *stay = stay_at(ui, view, selected);
    pen.row = 1 + view->height;
    ward_table_detail(ui, stay, ward_row(ui, stay->id), &pen);
}

static void search(Ui *ui, WardView *view)
{
    Error error;
    view->found_count = 0;
    if (is_searching(view) && !history_search(ui->history, view->search.text, view->found,
                                              FOUND_MAX, &view->found_count, &error))
        ui_fail(ui, &error);
}

/* Once the list has been shown whole, the selection stays with its patient however rows move. */
static bool refresh_list(Ui *ui, void *state)
{
    WardView *view = state;
    bool changed = false;
    Error error;
    if (ui->ward.waiting == 0)
        select_place(ui, view, selected_place(ui, view));
    if (!ward_refresh(&ui->ward, ui->history, ui->library, clock_now(), &changed, &error)) {
        if (history_failure(ui->history) != HISTORY_BUSY)
            ui_fail(ui, &error);
        return false;
    }
    if (view->found_stamp != ui->ward.stamp) {
        view->found_stamp = ui->ward.stamp;
        search(ui, view);
        changed = true;
    }
    return changed || ui->ward.waiting > 0;
}

/* False once the stay is open. */
static bool act_on_stay(Ui *ui, WardView *view, Verb verb)
{
    if (row_count(ui, view) == 0)
        return true;
    Stay stay = *stay_at(ui, view, selected_place(ui, view));
    if (verb == DO_OUTCOME)
        record_outcome(ui, stay.id);
    else if (verb == DO_REMOVE)
        delete_stay(ui, &stay);
    else
        return !open_stay(ui, stay.id);
    refresh_list(ui, view);
    return true;
}

static bool handle(Ui *ui, void *state, Verb verb, Key key)
{
    WardView *view = state;
    int place = selected_place(ui, view);
    if (verb_moves(verb, &place, view->height)) {
        select_place(ui, view, place);
    } else if (verb == DO_LEFT || verb == DO_RIGHT || verb == DO_SORT) {
        change_sort(ui, view, verb);
    } else if (verb == DO_OPEN_AND_PASS_ON && row_count(ui, view) > 0) {
        bool stays = act_on_stay(ui, view, verb);
        ui->passed_on = stays ? ui->passed_on : key;
        return stays;
    } else if (verb == DO_ACCEPT || verb == DO_OUTCOME || verb == DO_REMOVE) {
        return act_on_stay(ui, view, verb);
    } else if (verb == DO_CLOSED_STAYS || editor_key(&view->search, key)) {
        view->shows_all ^= verb == DO_CLOSED_STAYS;
        view->selected = NO_STAY;
        search(ui, view);
    }
    return true;
}

void show_ward(Ui *ui)
{
    WardView state = {0};
    View view = {IN_WARD,
                 &state,
                 draw,
                 handle,
                 .work = refresh_list,
                 .heading = draw_heading,
                 .opener = show_ward};
    refresh_list(ui, &state);
    state.selected = ui->patient->file.stay.id;
    ui_run(ui, &view);
}
