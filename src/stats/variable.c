#include "stats/variable.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NAMES_LIKE_NUMBERS_MAX = 12 };

Variable variable_of_column(Arena *arena, const char *name, int column)
{
    return (Variable){.arena = arena, .name = name, .source = column};
}

static void name_yes_and_no(Variable *variable)
{
    variable->levels[0] = "no";
    variable->levels[1] = "yes";
    variable->level_count = 2;
}

Variable variable_of_field(Arena *arena, const Form *form, int field)
{
    Variable variable = variable_of_column(arena, form->fields[field].id, field);
    variable.field = &form->fields[field];
    if (variable.field->kind == FIELD_TEXT || variable.field->kind == FIELD_DATE)
        variable.flaw = "it identifies patients";
    if (variable.field->kind == FIELD_YES_NO)
        name_yes_and_no(&variable);
    if (variable.field->kind == FIELD_CHOICE)
        for (size_t i = 0; i < variable.field->choice_count && i < LEVEL_MAX; i++)
            variable.levels[variable.level_count++] = variable.field->choices[i].id;
    return variable;
}

bool variable_find(Arena *arena, const Form *form, const Table *table, const char *name,
                   Variable *variable, Error *error)
{
    int column = NO_COLUMN, field = form_field(form, name);
    FieldRef ref;
    if (field == NO_FIELD && form_lookup(form, name, NULL, &ref, error) == LOOKUP_FOUND)
        field = ref.field;
    if (field == NO_FIELD && table && !table_find(table, name, &column, error))
        return false;
    if (field == NO_FIELD && column == NO_COLUMN && text_same_name(name, "age band"))
        field = form_field(form, "age");
    if (field != NO_FIELD) {
        *variable = variable_of_field(arena, form, field);
        return true;
    }
    if (!table)
        return error_set(error, "there is no field '%s'", name);
    bool found = table_need(table, name, &column, error);
    *variable = variable_of_column(arena, name, column);
    return found;
}

void variable_free(Variable *variable)
{
    free(variable->values);
    free(variable->words);
    variable->values = variable->words = NULL;
}

const char *variable_unit(const Variable *variable)
{
    return variable->field && variable->field->unit_count ? variable->field->units[0].name : "";
}

static bool store(double **items, size_t *capacity, size_t at, double item, Error *error)
{
    double *grown = array_reserve(*items, capacity, at + 1, sizeof item);
    if (!grown)
        return error_no_memory(error);
    grown[at] = item;
    *items = grown;
    return true;
}

bool variable_add_number(Variable *variable, double number, Error *error)
{
    return store(&variable->values, &variable->value_capacity, variable->count++, number, error);
}

/* `word` is NULL for a blank. */
static bool add_word(Variable *variable, const char *word, double number, Error *error)
{
    int level = 0;
    bool wanted = word && !variable->has_too_many_words;
    while (wanted && level < variable->level_count &&
           strcasecmp(variable->levels[level], word) != 0)
        level++;
    if (wanted && level == LEVEL_MAX) {
        variable->has_too_many_words = true;
    } else if (wanted && level == variable->level_count) {
        const char *copy = arena_text(variable->arena, word);
        if (!copy)
            return error_no_memory(error);
        variable->levels[variable->level_count++] = copy;
    }
    return store(&variable->words, &variable->word_capacity, variable->count,
                 word ? (double)level : NAN, error) &&
           variable_add_number(variable, number, error);
}

bool variable_add_time(Variable *variable, Instant when, Error *error)
{
    struct tm local = {0};
    char quarter[CLOCK_TEXT_SIZE];
    localtime_r(&(time_t){when}, &local);
    snprintf(quarter, sizeof quarter, "%d Q%d", local.tm_year + 1900, local.tm_mon / 3 + 1);
    variable->word_cells++;
    variable->has_other_than_yes_no = true;
    return add_word(variable, quarter, NAN, error);
}

bool variable_add_text(Variable *variable, const char *text, const Dialect *dialect, Error *error)
{
    char word[VALUE_TEXT_SIZE];
    text_copy(word, sizeof word, text);
    text_make_plain(word);
    double number;
    Instant when;
    bool yes;
    Error ignored;
    if (value_is_blank(text))
        return add_word(variable, NULL, NAN, error);
    bool is_yes_no = value_parse_yes_no(text, &yes);
    bool is_bound = *text == '<' || *text == '>';
    if (value_parse_number(text + is_bound, dialect->decimal, &number, &ignored)) {
        variable->number_cells++;
    } else if (clock_parse(text, dialect->date_order, &when, NULL, &ignored)) {
        return variable_add_time(variable, when, error);
    } else {
        variable->word_cells++;
        number = is_yes_no ? (double)yes : NAN;
        if (!variable->first_word && !(variable->first_word = arena_text(variable->arena, word)))
            return error_no_memory(error);
    }
    variable->has_bound |= is_bound;
    variable->has_other_than_yes_no |= !is_yes_no;
    return add_word(variable, word, number, error);
}

bool variable_add_row(Variable *variable, const Patients *patients, Error *error)
{
    if (variable->field)
        return variable_add_number(variable, facts_number(&patients->facts, variable->source),
                                   error);
    const char *cell = variable->source == NO_COLUMN ? "" : patients->table.cells[variable->source];
    return variable_add_text(variable, cell, &patients->table.dialect, error);
}

static int natural_order(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* The levels were numbered as they were met. */
static void take_words(Variable *variable)
{
    const char *as_met[LEVEL_MAX];
    double place[LEVEL_MAX] = {0};
    memcpy(as_met, variable->levels, sizeof as_met);
    qsort(variable->levels, (size_t)variable->level_count, sizeof(char *), natural_order);
    for (int met = 0; met < variable->level_count; met++)
        for (int sorted = 0; sorted < variable->level_count; sorted++)
            if (variable->levels[sorted] == as_met[met])
                place[met] = sorted;
    for (size_t i = 0; i < variable->count; i++)
        variable->values[i] = isnan(variable->words[i]) ? NAN : place[(int)variable->words[i]];
}

bool variable_settle(Variable *variable, Error *error)
{
    if (!variable->words)
        return true;
    /* A few different cells may be names, such as "<60" and ">60", or "1", "2" and "3a". */
    bool is_measured = variable->level_count > NAMES_LIKE_NUMBERS_MAX &&
                       variable->number_cells > variable->word_cells;
    if (!variable->has_other_than_yes_no) {
        name_yes_and_no(variable);
    } else if (variable->word_cells == 0 && (is_measured || !variable->has_bound)) {
        variable->level_count = 0;
    } else if (is_measured && variable->first_word) {
        variable->flaw = arena_format(
            variable->arena, "'%s' among its numbers cannot be read as one", variable->first_word);
        if (!variable->flaw)
            return error_no_memory(error);
    } else if (variable->has_too_many_words) {
        variable->flaw = "it has over 100 different words";
    } else {
        take_words(variable);
    }
    free(variable->words);
    variable->words = NULL;
    return true;
}
