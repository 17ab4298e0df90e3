#include "base/files.h"
#include "base/text.h"
#include "form/expression.h"
#include "model/engine.h"
#include "model/model_file.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LIST_MAX = 128, ID_MAX = 48, HOURS_MAX = 100000, DECIMALS_MAX = 12 };

const char *const model_kind_words[] = {"linear", "network", "trees", "points", "formula", NULL};
const char *const model_reads_words[] = {"admission", "latest", "window", NULL};
const char *const model_event_words[] = {"death", "icu", "ventilation", NULL};
const char *const paper_link_words[] = {"none", "score", "sigmoid", "posterior", NULL};
const char *const direction_words[] = {"down", "free", "up", NULL};

#define KEY(type, name)                                                                            \
    {                                                                                              \
#name, offsetof(type, name)                                                                \
    }
const NumberKey figure_keys[] = {KEY(ModelFigures, n),
                                 KEY(ModelFigures, events),
                                 KEY(ModelFigures, auroc),
                                 KEY(ModelFigures, auroc_low),
                                 KEY(ModelFigures, auroc_high),
                                 KEY(ModelFigures, observed_expected),
                                 KEY(ModelFigures, observed_expected_low),
                                 KEY(ModelFigures, observed_expected_high),
                                 KEY(ModelFigures, slope),
                                 KEY(ModelFigures, brier),
                                 {0}};
const NumberKey gaussian_keys[] = {
    KEY(PaperOutput, survivor_share), KEY(PaperOutput, survivor_mean),
    KEY(PaperOutput, survivor_sd),    KEY(PaperOutput, death_mean),
    KEY(PaperOutput, death_sd),       {0}};

const char *model_input_unit(char out[INPUT_UNIT_SIZE], const Field *field)
{
    text_copy(out, INPUT_UNIT_SIZE, field->unit_count ? field->units[0].name : "");
    for (size_t i = 0; field->kind != FIELD_NUMBER && i < field->choice_count; i++)
        text_append(out, INPUT_UNIT_SIZE, "%s%s", i ? "|" : "", field->choices[i].id);
    return out;
}

static void read_keyed_numbers(Yaml *yaml, YamlNode *map, const NumberKey *keys, void *target)
{
    for (; keys->key; keys++) {
        double number = yaml_number_or(yaml, map, keys->key, NAN);
        memcpy((char *)target + keys->offset, &number, sizeof number);
    }
}

static double *read_exactly(Yaml *yaml, YamlNode *map, const char *key, size_t wanted)
{
    size_t count;
    double *numbers = yaml_numbers(yaml, map, key, &count);
    if (numbers && count == wanted)
        return numbers;
    yaml_fail(yaml, yaml_find(yaml, map, key), "%s has %zu numbers, not %zu", key, count, wanted);
    return NULL;
}

static Condition *read_conditions(Yaml *yaml, const Form *form, const char *key, size_t *count)
{
    YamlNode *node = yaml_items(yaml, yaml->root, key, LIST_MAX, count);
    Condition *conditions = yaml_array(yaml, *count, sizeof *conditions);
    for (Condition *condition = conditions; condition && node; node = node->next, condition++) {
        condition->when = yaml_text(yaml, node, "when");
        condition->text = yaml_text(yaml, node, "text");
        condition->unanswered = yaml_text_or(yaml, node, "unanswered", "");
        condition->test = expression_read(form, yaml, node, "when");
    }
    return conditions;
}

static void read_categories(Yaml *yaml, Model *model)
{
    size_t count;
    YamlNode *first =
        yaml_items(yaml, yaml->root, "categories", COUNT_OF(model->categories), &count);
    size_t i = 0;
    for (YamlNode *node = first; node; node = node->next, i++) {
        double from = model->categories[i] = yaml_number(yaml, node, NULL);
        if (count != COUNT_OF(model->categories) || from >= 1 ||
            from <= (i ? model->categories[i - 1] : 0))
            yaml_fail(yaml, node, "categories are three rising risks between 0 and 1");
    }
}

void model_read_description(Yaml *yaml, Model *model)
{
    YamlNode *root = yaml->root;
    const char *id = model->id = yaml_text(yaml, root, "id");
    if (!*id || strlen(id) > ID_MAX || *id == '-' ||
        id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        yaml_fail(yaml, yaml_find(yaml, root, "id"),
                  "an id is up to %d lower-case letters, digits and '-'", ID_MAX);
    model->name = yaml_text(yaml, root, "name");
    model->title = yaml_text(yaml, root, "title");
    model->question = yaml_text_or(yaml, root, "question", "");
    model->outcome = yaml_text(yaml, root, "outcome");
    model->horizon = yaml_text_or(yaml, root, "horizon", "");
    model->caveat = yaml_text_or(yaml, root, "caveat", "");
    size_t count;
    for (YamlNode *node = yaml_items(yaml, root, "events", LIST_MAX, &count); node;
         node = node->next)
        model->events |= 1U << yaml_word(yaml, node, NULL, model_event_words, -1);
    model->within_hours = yaml_int_or(yaml, root, "within_hours", 0, HOURS_MAX, 0);
    model->reads = (ModelReads)yaml_word(yaml, root, "reads", model_reads_words, -1);
    if (model->reads == READS_WINDOW)
        model->every_hours = yaml_int(yaml, root, "every_hours", 1, HOURS_MAX);
    read_categories(yaml, model);
    model->exclusions = read_conditions(yaml, model->form, "exclusions", &model->exclusion_count);
    model->cautions = read_conditions(yaml, model->form, "cautions", &model->caution_count);

    YamlNode *node = yaml_items(yaml, root, "facts", LIST_MAX, &model->fact_count);
    model->facts = yaml_array(yaml, model->fact_count, sizeof *model->facts);
    for (ModelFact *fact = model->facts; fact && node; node = node->next, fact++)
        *fact = (ModelFact){yaml_text(yaml, node, "heading"), yaml_text(yaml, node, "text")};
}

static void read_input(Yaml *yaml, YamlNode *node, const Form *form, ModelInput *input)
{
    const char *id = yaml_text(yaml, node, "id"), *unit = yaml_text_or(yaml, node, "unit", "");
    input->field = form_field(form, id);
    if (input->field == NO_FIELD || form->fields[input->field].kind >= FIELD_TEXT) {
        yaml_fail(yaml, node, "the form has no number or choice '%s'", id);
        return;
    }
    char expected[INPUT_UNIT_SIZE];
    if (strcmp(unit, model_input_unit(expected, &form->fields[input->field])) != 0)
        yaml_fail(yaml, node, "%s is in '%s' here, but in '%s' in the form", id, unit, expected);
    input->lag_minutes = yaml_int_or(yaml, node, "lag_minutes", 0, HOURS_MAX, 0);
    input->required = yaml_flag(yaml, node, "required");
    input->direction = yaml_word(yaml, node, "direction", direction_words, 1) - 1;
    input->min = yaml_number(yaml, node, "min");
    input->max = yaml_number(yaml, node, "max");
    input->log = yaml_find(yaml, node, "log_offset") != NULL;
    input->log_offset = yaml_number_or(yaml, node, "log_offset", 0);
    input->centre = yaml_number_or(yaml, node, "centre", 0);
    input->scale = yaml_number_or(yaml, node, "scale", 1);
    input->note = yaml_text_or(yaml, node, "note", "");
}

static void read_lists(Yaml *yaml, Model *model)
{
    YamlNode *node = yaml_items(yaml, yaml->root, "inputs", MODEL_INPUT_MAX, &model->input_count);
    model->inputs = yaml_array(yaml, model->input_count, sizeof *model->inputs);
    for (ModelInput *input = model->inputs; input && node; node = node->next)
        read_input(yaml, node, model->form, input++);

    node = yaml_items(yaml, yaml->root, "figures", LIST_MAX, &model->figure_count);
    model->figures = yaml_array(yaml, model->figure_count, sizeof *model->figures);
    for (ModelFigures *figures = model->figures; figures && node; node = node->next, figures++) {
        figures->patients = yaml_text(yaml, node, "patients");
        read_keyed_numbers(yaml, node, figure_keys, figures);
    }

    node = yaml_items(yaml, yaml->root, "bands", LIST_MAX, &model->band_count);
    model->bands = yaml_array(yaml, model->band_count, sizeof *model->bands);
    for (Band *band = model->bands; band && node; node = node->next, band++) {
        band->name = yaml_text(yaml, node, "name");
        band->note = yaml_text_or(yaml, node, "note", "");
        band->observed = yaml_number_or(yaml, node, "observed", NAN);
        if (band->observed < 0 || band->observed > 1)
            yaml_fail(yaml, node, "observed is a share from 0 to 1");
        if (model_is_fitted(model)) {
            band->up_to = yaml_number_or(yaml, node, "up_to", INFINITY);
        } else {
            band->when = expression_read(model->form, yaml, node, "when");
            band->reassures = yaml_flag(yaml, node, "reassures");
        }
    }
}

static void read_network(Yaml *yaml, YamlNode *list, Model *model)
{
    Network *network = &model->network;
    size_t width = model->input_count;
    YamlNode *node = yaml_items(yaml, list, NULL, NETWORK_LAYER_MAX, &network->layer_count);
    for (Layer *layer = network->layers; node; node = node->next, layer++) {
        layer->inputs = width;
        layer->biases = yaml_numbers(yaml, node, "biases", &layer->outputs);
        layer->weights = read_exactly(yaml, node, "weights", layer->inputs * layer->outputs);
        width = layer->outputs;
    }
}

static void read_trees(Yaml *yaml, YamlNode *map, Trees *trees)
{
    trees->base = yaml_number(yaml, map, "base");
    const double *inputs = yaml_numbers(yaml, map, "inputs", &trees->node_count);
    const double *values = read_exactly(yaml, map, "values", trees->node_count);
    trees->nodes = yaml_array(yaml, trees->node_count, sizeof *trees->nodes);
    for (size_t i = 0; inputs && values && trees->nodes && i < trees->node_count; i++) {
        if (fabs(inputs[i]) > MODEL_INPUT_MAX || inputs[i] != (int)inputs[i] ||
            fabs(values[i]) > FLT_MAX) {
            yaml_fail(yaml, map, "node %zu has an unknown input or too large a value", i + 1);
            return;
        }
        trees->nodes[i] = (TreeNode){(int)inputs[i], (float)values[i]};
    }
}

static void read_calibration(Yaml *yaml, Calibration *calibration)
{
    YamlNode *map = yaml_need(yaml, yaml->root, "calibration");
    const double *raw = yaml_numbers(yaml, map, "raw", &calibration->count);
    const double *log_odds = read_exactly(yaml, map, "log_odds", calibration->count);
    if (raw && log_odds && calibration->count <= KNOT_MAX) {
        memcpy(calibration->raw, raw, calibration->count * sizeof *raw);
        memcpy(calibration->log_odds, log_odds, calibration->count * sizeof *raw);
    }
}

static void read_paper(Yaml *yaml, YamlNode *map, PaperOutput *paper)
{
    paper->name = yaml_text(yaml, map, "name");
    paper->link = (PaperLink)yaml_word(yaml, map, "link", paper_link_words, -1);
    paper->offset = yaml_number(yaml, map, "offset");
    paper->slope = yaml_number(yaml, map, "slope");
    paper->decimals = yaml_int(yaml, map, "decimals", 0, DECIMALS_MAX);
    if (paper->link != PAPER_POSTERIOR)
        return;
    read_keyed_numbers(yaml, map, gaussian_keys, paper);
    if (!(paper->survivor_share > 0 && paper->survivor_share < 1 && paper->survivor_sd > 0 &&
          paper->death_sd > 0 && isfinite(paper->survivor_mean + paper->death_mean)))
        yaml_fail(yaml, map, "a posterior needs a share of survivors, and two means and SDs");
}

static void read_fitted(Yaml *yaml, Model *model)
{
    YamlNode *root = yaml->root, *parameters = yaml_need(yaml, root, model_kind_words[model->kind]);
    if (model->kind == MODEL_LINEAR)
        model->linear = (Linear){yaml_number(yaml, parameters, "intercept"),
                                 read_exactly(yaml, parameters, "weights", model->input_count)};
    else if (model->kind == MODEL_NETWORK)
        read_network(yaml, parameters, model);
    else
        read_trees(yaml, parameters, &model->trees);
    read_calibration(yaml, &model->calibration);
    if (yaml_find(yaml, root, "paper"))
        read_paper(yaml, yaml_find(yaml, root, "paper"), &model->paper);
    if (yaml_find(yaml, root, "importance"))
        model->importance = read_exactly(yaml, root, "importance", model->input_count);
    YamlNode *reference = yaml_need(yaml, root, "reference");
    model->reference_count = (size_t)yaml_int(yaml, reference, "rows", 1, REFERENCE_MAX);
    model->reference =
        read_exactly(yaml, reference, "values", model->reference_count * model->input_count);
}

static void read_published(Yaml *yaml, Model *model)
{
    YamlNode *root = yaml->root;
    YamlNode *node =
        yaml_items(yaml, yaml_need(yaml, root, "items"), NULL, MODEL_FIELD_MAX, &model->item_count);
    model->items = yaml_array(yaml, model->item_count, sizeof *model->items);
    for (ScoreItem *item = model->items; item && node; node = node->next, item++) {
        item->id = yaml_text(yaml, node, "id");
        item->label = yaml_text(yaml, node, "label");
        item->points = expression_read(model->form, yaml, node, "points");
    }
    /* The facts come last, so a file that is cut short among its items lacks them. */
    yaml_need(yaml, root, "facts");
    model->decimals = yaml_int_or(yaml, root, "decimals", 0, DECIMALS_MAX, 0);
    model->lower_is_worse = yaml_flag(yaml, root, "lower_is_worse");
    if (model->kind == MODEL_FORMULA)
        model->intercept = yaml_number(yaml, root, "intercept");
    else if ((node = yaml_find(yaml, root, "risk_at")))
        model->risk_at = yaml_numbers(yaml, node, NULL, &model->risk_count);
    for (size_t i = 0; model->risk_at && i < model->risk_count; i++)
        if (model->risk_at[i] < 0 || model->risk_at[i] > 1)
            yaml_fail(yaml, node, "a risk is from 0 to 1");
}

static bool read_model(Yaml *yaml, Model *model, Error *error)
{
    YamlNode *root = yaml->root;
    int format = yaml_int(yaml, root, "format", 1, INT_MAX);
    if (format > MODEL_FORMAT)
        yaml_fail(yaml, yaml_find(yaml, root, "format"), "format %d needs a newer bedside", format);
    model->path = yaml->name;
    model->version = yaml_text(yaml, root, "version");
    model->cohort = yaml_text(yaml, root, "cohort");
    model->kind = (ModelKind)yaml_word(yaml, root, "kind", model_kind_words, -1);
    model_read_description(yaml, model);
    read_lists(yaml, model);
    if (model_is_fitted(model))
        read_fitted(yaml, model);
    else
        read_published(yaml, model);
    const char *key;
    if (!yaml->failed && !engine_build(model, &key, error))
        yaml_fail(yaml, yaml_find(yaml, root, key), "%s", error->message);
    return yaml_finish(yaml, error);
}

Model *model_load_text(const Form *form, const char *name, const char *text, size_t size,
                       Error *error)
{
    Model *model = model_new(form, error);
    Yaml yaml;
    if (model && yaml_load_text(&yaml, &model->arena, name, text, size, error) &&
        read_model(&yaml, model, error))
        return model;
    model_free(model);
    return NULL;
}

Model *model_load(const Form *form, const char *path, Error *error)
{
    size_t size;
    char *text = files_read(path, YAML_MAX_BYTES, &size, error);
    Model *model = text ? model_load_text(form, path, text, size, error) : NULL;
    free(text);
    return model;
}
