#include "stats/variable.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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
    variable.is_free_text =
        variable.field->kind == FIELD_TEXT || variable.field->kind == FIELD_DATE;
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
    bool wanted = word && !variable->is_free_text;
    while (wanted && level < variable->level_count &&
           strcasecmp(variable->levels[level], word) != 0)
        level++;
    if (wanted && level == LEVEL_MAX) {
        variable->is_free_text = true;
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
    variable->has_word = variable->has_other_than_yes_no = true;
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
    if (!value_parse_number(text, dialect->decimal, &number, &ignored)) {
        if (clock_parse(text, dialect->date_order, &when, NULL, &ignored))
            return variable_add_time(variable, when, error);
        variable->has_word = true;
        number = is_yes_no ? (double)yes : NAN;
    }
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

void variable_settle(Variable *variable)
{
    if (!variable->words)
        return;
    variable->is_free_text &= variable->has_word;
    if (!variable->has_other_than_yes_no)
        name_yes_and_no(variable);
    else if (variable->has_word && !variable->is_free_text)
        take_words(variable);
    else
        variable->level_count = 0;
    free(variable->words);
    variable->words = NULL;
}
