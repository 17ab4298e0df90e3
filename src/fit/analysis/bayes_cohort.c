#include "fit/analysis/bayes_cohort.h"

#include "base/text.h"
#include "stats/sample.h"

#include <math.h>
#include <string.h>

/* With fewer patients a table would mean little, and might tell of one of them. */
enum { KNOWN_NEEDED = 50, NUMBERS_AS_STATES = 5, BANDS = 3 };

/* Why it cannot be a node, or NULL. */
static const char *refusal_of(const Variable *variable)
{
    if (variable->flaw)
        return variable->flaw;
    if (variable->level_count > BAYES_STATE_MAX)
        return "it has more than 8 different words";
    size_t known = 0;
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < variable->count; i++) {
        known += isnan(variable->values[i]) ? 0 : 1;
        least = fmin(least, variable->values[i]);
        most = fmax(most, variable->values[i]);
    }
    if (known < KNOWN_NEEDED)
        return "fewer than 50 patients have it";
    return least < most ? NULL : "it hardly varies";
}

static bool add_node(BayesNetwork *network, BayesData *data, const Variable *variable, Error *error)
{
    if (network->node_count == BAYES_NODE_MAX)
        return error_set(error, "a network has at most %d nodes: name the columns that are wanted",
                         BAYES_NODE_MAX);
    if (bayes_find(network, variable->name) >= 0)
        return error_set(error, "two columns are named '%s'", variable->name);
    uint8_t *states = arena_array(&network->arena, variable->count, sizeof *states);
    if (!states)
        return error_no_memory(error);
    for (size_t i = 0; i < variable->count; i++)
        states[i] = isnan(variable->values[i]) ? BAYES_UNKNOWN : (uint8_t)variable->values[i];
    data->states[network->node_count] = states;
    BayesNode *node = &network->nodes[network->node_count++];
    *node = (BayesNode){.name = variable->name,
                        .unit = variable_unit(variable),
                        .state_count = variable->level_count,
                        .cuts = variable->is_banded ? variable->cuts : NULL};
    memcpy(node->states, variable->levels, sizeof node->states);
    return true;
}

bool bayes_from_survey(BayesNetwork *network, Survey *survey, BayesMethod method,
                       const char **refusals, Error *error)
{
    BayesData data = {.patients = survey->rows};
    for (size_t i = 0; i < survey->variable_count; i++) {
        Variable *variable = &survey->variables[i];
        if (!variable_band_evenly(variable, NUMBERS_AS_STATES, BANDS, error))
            return false;
        refusals[i] = refusal_of(variable);
        if (!refusals[i] && !add_node(network, &data, variable, error))
            return false;
    }
    if (network->node_count < 2)
        return error_set(error, "a network needs at least two columns that can be nodes");
    return bayes_learn(network, &data, method, error);
}

bool bayes_need(const BayesNetwork *network, const Form *form, const char *name, int *node,
                Error *error)
{
    FieldRef ref;
    *node = bayes_find(network, name);
    if (*node < 0 && form_lookup(form, name, NULL, &ref, error) == LOOKUP_FOUND &&
        ref.second == NO_FIELD)
        *node = bayes_find(network, form->fields[ref.field].id);
    if (*node >= 0)
        return true;
    char names[sizeof error->message] = "";
    for (int i = 0; i < network->node_count; i++)
        text_append(names, sizeof names, "%s%s", i ? ", " : "", network->nodes[i].name);
    return error_set(error, "the network has no node '%s'; it has %s", name, names);
}

/* By the form's rules, so that a unit is never guessed. */
static bool read_field(const Form *form, const Units *units, FieldRef ref, const char *text,
                       double *number, Error *error)
{
    Value value;
    Refusal refusal;
    const Field *field = &form->fields[ref.field];
    if (!value_parse(form, ref, text, &(Dialect){.units = units}, &value, &refusal))
        return error_set(error, "%s", refusal.error.message);
    if (value.unit != NO_UNIT && field->units[value.unit].percent_of != NO_FIELD)
        return error_set(error, "give %s as a count, in %s", field->id, field->units[0].name);
    /* "<60" belongs below a cut at 60. */
    *number = value.bound == '<' ? nextafter(value.number, -INFINITY) : value.number;
    return true;
}

static bool read_named_state(const BayesNode *node, const char *text, int *state, Error *error)
{
    bool yes, said_yes;
    char names[sizeof error->message] = "";
    for (*state = 0; *state < node->state_count; ++*state) {
        const char *name = node->states[*state];
        if (strcasecmp(name, text) == 0 || (value_parse_yes_no(name, &yes) &&
                                            value_parse_yes_no(text, &said_yes) && yes == said_yes))
            return true;
        text_append(names, sizeof names, "%s'%s'", *state ? ", " : "", name);
    }
    return error_set(error, "%s is one of %s, not '%s'", node->name, names, text);
}

static bool read_state(const BayesNode *node, const Form *form, const Units *units,
                       const char *name, const char *text, int *state, Error *error)
{
    FieldRef ref;
    double number;
    if (form_lookup(form, name, units, &ref, error) == LOOKUP_FOUND) {
        const Field *field = &form->fields[ref.field];
        if (!read_field(form, units, ref, text, &number, error))
            return false;
        if (!node->cuts)
            return read_named_state(
                node, field->kind == FIELD_CHOICE ? field->choices[(int)number].id : text, state,
                error);
    } else if (!node->cuts || !value_parse_number(text, DECIMAL_UNKNOWN, &number, error)) {
        return read_named_state(node, text, state, error);
    }
    *state = sample_band(node->cuts, node->state_count - 1, number);
    return true;
}

bool bayes_read_evidence(const BayesNetwork *network, const Form *form, const Units *units,
                         const char *word, uint8_t *evidence, Error *error)
{
    char name[2 * VALUE_TEXT_SIZE];
    char *equals = text_copy(name, sizeof name, word) ? strchr(name, '=') : NULL;
    if (!equals || value_is_blank(equals + 1))
        return error_set(error, "evidence is written NODE=VALUE, not '%s'", word);
    *equals = '\0';
    int node, state;
    if (!bayes_need(network, form, name, &node, error) ||
        !read_state(&network->nodes[node], form, units, name, text_trim(equals + 1), &state, error))
        return false;
    if (evidence[node] != BAYES_UNKNOWN)
        return error_set(error, "%s is given twice", network->nodes[node].name);
    evidence[node] = (uint8_t)state;
    return true;
}
