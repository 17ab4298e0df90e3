#include "fit/recipe.h"

#include "fit/fields.h"
#include "form/expression.h"
#include "model/model_file.h"

#include <math.h>
#include <string.h>

static int read_sign(Yaml *yaml, YamlNode *map, const char *key)
{
    return yaml_word(yaml, map, key, direction_words, 1) - 1;
}

static Candidate read_candidate(const Recipe *recipe, Yaml *yaml, YamlNode *node)
{
    const Form *form = recipe->description->form;
    const char *id = yaml_text(yaml, node, "id");
    YamlNode *published = yaml_find(yaml, node, "published");
    Candidate candidate = {
        .input = {.field = form_field(form, id),
                  .required = yaml_flag(yaml, node, "required"),
                  .direction = read_sign(yaml, node, "direction"),
                  .min = yaml_number_or(yaml, node, "min", NAN),
                  .max = yaml_number_or(yaml, node, "max", NAN),
                  .log = yaml_find(yaml, node, "log_offset") != NULL,
                  .log_offset = yaml_number_or(yaml, node, "log_offset", 0),
                  .centre = published ? yaml_number(yaml, published, "mean") : 0,
                  .scale = published ? yaml_number(yaml, published, "sd") : 1},
        .paper_sign = read_sign(yaml, node, "in_paper"),
        .published = published ? yaml_number(yaml, published, "weight") : NAN,
    };
    const ModelInput *input = &candidate.input;
    candidate.keep = yaml_flag(yaml, node, "keep") || input->required;
    const Field *field = input->field == NO_FIELD ? NULL : &form->fields[input->field];
    if (!field || field->kind == FIELD_TEXT || field->kind == FIELD_DATE)
        yaml_fail(yaml, node, "'%s' is not a field that holds a number or a choice", id);
    else if (input->min >= input->max)
        yaml_fail(yaml, node, "min must be below max");
    else if (input->log && fmax(input->min, field->min) + input->log_offset <= 0)
        yaml_fail(yaml, node, "log_offset must bring the lowest possible value above 0");
    else if (published && (isnan(input->min) || isnan(input->max) || input->scale <= 0))
        yaml_fail(yaml, node, "a published weight needs a min, a max and an sd above 0");
    else if (candidate.published * input->direction < 0)
        yaml_fail(yaml, node, "the published weight goes against the direction");
    else if (!published && recipe->learner == &published_learner)
        yaml_fail(yaml, node, "the published learner needs every input's published weight");
    return candidate;
}

/* A direction would leak away through a second input that reads the same field and has none. */
static void check_pair(const Form *form, Yaml *yaml, const YamlNode *node, const ModelInput *input,
                       const ModelInput *other)
{
    if (input->field == other->field)
        yaml_fail(yaml, node, "'%s' is listed twice", form->fields[input->field].id);
    else if (!input->direction && other->direction && field_reads(form, input->field, other->field))
        yaml_fail(yaml, node, "'%s' needs a direction, since it is made from '%s', which has one",
                  form->fields[input->field].id, form->fields[other->field].id);
}

/* An input in a series becomes one for each step of the window, earliest first. */
static void add_lags(Recipe *recipe, Yaml *yaml, const Candidate *listed, const bool *in_series,
                     size_t count)
{
    const Series *series = &recipe->series;
    int steps = series->hours ? series->hours * 60 / series->step_minutes : 1;
    recipe->candidates = yaml_array(yaml, MODEL_INPUT_MAX, sizeof(Candidate));
    for (int step = steps - 1; step >= 0; step--) {
        for (size_t i = 0; i < count && !yaml->failed; i++) {
            if (step > 0 && !in_series[i])
                continue;
            if (recipe->candidate_count == MODEL_INPUT_MAX) {
                yaml_fail(yaml, NULL, "the window makes more than %d inputs", MODEL_INPUT_MAX);
                return;
            }
            Candidate *candidate = &recipe->candidates[recipe->candidate_count++];
            *candidate = listed[i];
            candidate->input.lag_minutes = step * series->step_minutes;
            candidate->input.required &= step == 0;
        }
    }
}

static void read_candidates(Recipe *recipe, Yaml *yaml)
{
    Candidate listed[MODEL_FIELD_MAX];
    bool in_series[MODEL_FIELD_MAX];
    size_t total, count = 0;
    YamlNode *first = yaml_items(yaml, yaml->root, "inputs", MODEL_FIELD_MAX, &total);
    if (total == 0)
        yaml_fail(yaml, NULL, "'inputs' must list at least one field");
    for (YamlNode *node = first; node; node = node->next, count++) {
        listed[count] = read_candidate(recipe, yaml, node);
        in_series[count] = recipe->series.hours && yaml_flag(yaml, node, "series");
    }
    const YamlNode *node = first;
    for (size_t i = 0; node && i < count; i++, node = node->next)
        for (size_t j = 0; j < count && !yaml->failed; j++)
            if (i != j)
                check_pair(recipe->description->form, yaml, node, &listed[i].input,
                           &listed[j].input);
    add_lags(recipe, yaml, listed, in_series, count);
}

static const Learner *read_learner_kind(Yaml *yaml, YamlNode *map, const char *key)
{
    Error error;
    const Learner *learner = learner_find(yaml_text(yaml, map, key), &error);
    if (!learner)
        yaml_fail(yaml, map, "%s", error.message);
    return learner ? learner : &forest_learner;
}

/* Reads an optional run of numbers. Returns how many, or 0 if it is absent or wrong. */
static size_t read_run(Yaml *yaml, YamlNode *map, SettingKind kind, size_t limit, double *values)
{
    const YamlNode *node = yaml_find(yaml, map, kind.name);
    size_t count = 0;
    const double *numbers = node ? yaml_numbers(yaml, map, kind.name, &count) : NULL;
    if (node && (count == 0 || count > limit))
        yaml_fail(yaml, node, "%s takes from 1 to %zu numbers", kind.name, limit);
    for (size_t i = 0; i < count && !yaml->failed; i++) {
        values[i] = numbers[i];
        if (values[i] < kind.min || values[i] > kind.max)
            yaml_fail(yaml, node, "%s must be from %g to %g", kind.name, kind.min, kind.max);
    }
    return yaml->failed ? 0 : count;
}

static void read_layers(Settings *settings, Yaml *yaml, YamlNode *map)
{
    double widths[HIDDEN_LAYER_MAX];
    settings->hidden_layers = read_run(yaml, map, (SettingKind){"layers", 1, NETWORK_WIDTH_MAX},
                                       HIDDEN_LAYER_MAX, widths);
    for (size_t i = 0; i < settings->hidden_layers; i++)
        settings->widths[i] = (size_t)widths[i];
    size_t rates =
        read_run(yaml, map, (SettingKind){"dropout", 0, 0.9}, HIDDEN_LAYER_MAX, settings->dropout);
    if (settings->hidden_layers == 0 || (rates > 0 && rates != settings->hidden_layers))
        yaml_fail(yaml, map, "a network needs 'layers' and, if any, one dropout rate for each");
}

static void read_learner(Recipe *recipe, Yaml *yaml)
{
    YamlNode *map = yaml_need(yaml, yaml->root, "learner");
    recipe->learner = read_learner_kind(yaml, map, "kind");
    for (int i = 0; i < SETTING_COUNT; i++) {
        Choices *choices = &recipe->choices[i];
        if (recipe->learner->defaults[i].count > 0)
            choices->count = read_run(yaml, map, setting_kinds[i], CHOICE_MAX, choices->values);
        if (choices->count == 0)
            *choices = recipe->learner->defaults[i];
    }
    int seed = yaml_int_or(yaml, yaml->root, "seed", 0, INT32_MAX, 1);
    recipe->settings = learner_settings(recipe->choices, (uint64_t)seed);
    if (recipe->learner == &network_learner)
        read_layers(&recipe->settings, yaml, map);
    if (recipe->learner == &forest_learner)
        recipe->search_trees = yaml_int_or(yaml, map, "search_trees", 1, 5000, 0);
}

static void read_outcomes(Recipe *recipe, Yaml *yaml)
{
    const Model *model = recipe->description;
    recipe->outcomes[recipe->outcome_count++] = (Target){
        .column = yaml_text(yaml, yaml->root, "column"),
        .exclusions = model->exclusions,
        .exclusion_count = model->exclusion_count,
    };
    size_t count;
    for (YamlNode *node = yaml_items(yaml, yaml->root, "also_report", OUTCOME_MAX / 2 - 1, &count);
         node; node = node->next)
        recipe->outcomes[recipe->outcome_count++] = (Target){
            .column = yaml_text(yaml, node, "column"),
            .name = yaml_text(yaml, node, "name"),
            .first_event_only = recipe->series.hours && yaml_flag(yaml, node, "first_event_only"),
        };
}

static void read_selection(Recipe *recipe, Yaml *yaml)
{
    static const char *const metrics[] = {"auroc", "average_precision", NULL};
    YamlNode *map = yaml_find(yaml, yaml->root, "select");
    if (!map)
        return;
    Selection *selection = &recipe->selection;
    selection->ranker = read_learner_kind(yaml, map, "rank_by");
    if (selection->ranker->kind != MODEL_TREES)
        yaml_fail(yaml, map, "rank_by must be forest or boosted");
    selection->repeats = yaml_int_or(yaml, map, "repeats", 1, 100, 1);
    selection->count = (size_t)yaml_int_or(yaml, map, "count", 1, MODEL_INPUT_MAX, 0);
    if (selection->count == 0)
        selection->metric = (Metric)yaml_word(yaml, map, "forward", metrics, -1);

    size_t count;
    for (YamlNode *node = yaml_items(yaml, map, "outcomes", OUTCOME_MAX / 2, &count); node;
         node = node->next) {
        Target *outcome = &recipe->outcomes[recipe->outcome_count++];
        *outcome = (Target){.column = yaml_text(yaml, node, "column"), .ranks_inputs = true};
        outcome->exclusions = yaml_array(yaml, 1, sizeof(Condition));
        if (outcome->exclusions && yaml_find(yaml, node, "unless"))
            outcome->exclusions[outcome->exclusion_count++].test =
                expression_read(recipe->description->form, yaml, node, "unless");
    }
}

static void read_series(Recipe *recipe, Yaml *yaml)
{
    YamlNode *map = yaml_find(yaml, yaml->root, "series");
    if (!map)
        return;
    Series *series = &recipe->series;
    series->hours = yaml_int(yaml, map, "hours", 1, 168);
    series->step_minutes = yaml_int(yaml, map, "step_minutes", 1, 60 * series->hours);
    series->ahead_hours = yaml_int(yaml, map, "ahead_hours", 0, 720);
    if (recipe->description->reads != READS_WINDOW || recipe->description->every_hours < 1)
        yaml_fail(yaml, map, "a series needs 'reads: window' and 'every_hours'");
}

static void read_bands(Model *model, Yaml *yaml, YamlNode *map)
{
    YamlNode *node = yaml_items(yaml, map, "bands", 16, &model->band_count);
    model->bands = yaml_array(yaml, model->band_count, sizeof(Band));
    for (Band *band = model->bands; band && node; node = node->next, band++) {
        *band = (Band){.name = yaml_text(yaml, node, "name"), .up_to = INFINITY, .observed = NAN};
        if (!node->next)
            continue;
        bool youden = strcmp(yaml_text(yaml, node, "up_to"), "youden") == 0;
        band->up_to = youden ? NAN : yaml_number(yaml, node, "up_to");
        if (youden ? model->band_count != 2 : band > model->bands && band->up_to <= band[-1].up_to)
            yaml_fail(yaml, node, "bands must rise, and Youden's threshold makes just two");
    }
}

static void read_paper(Recipe *recipe, Yaml *yaml)
{
    YamlNode *map = yaml_find(yaml, yaml->root, "paper");
    if (!map)
        return;
    PaperOutput *paper = &recipe->description->paper;
    *paper = (PaperOutput){
        .link = (PaperLink)yaml_word(yaml, map, "link", paper_link_words, -1),
        .name = yaml_text(yaml, map, "name"),
        .offset = yaml_number_or(yaml, map, "offset", 0),
        .slope = yaml_number_or(yaml, map, "slope", 1),
        .decimals = yaml_int_or(yaml, map, "decimals", 0, 6, 2),
    };
    if (paper->link == PAPER_POSTERIOR && recipe->learner != &lasso_learner)
        yaml_fail(yaml, map, "a posterior needs the lasso learner");
    read_bands(recipe->description, yaml, map);
}

static void read_method(Recipe *recipe, Yaml *yaml)
{
    static const char *const imputers[] = {"mean", "median", "neighbours", NULL};
    static const char *const scalers[] = {"none", "standard", "range", NULL};
    static const char *const balances[] = {"none", "weights", "smote", NULL};
    YamlNode *root = yaml->root;
    recipe->events_needed = (size_t)yaml_int(yaml, root, "events_needed", 40, 1000000);
    recipe->for_triage = yaml_flag(yaml, root, "for_triage");
    recipe->folds = yaml_int_or(yaml, root, "folds", 2, FOLD_MAX, 5);
    recipe->inner_folds = yaml_int_or(yaml, root, "inner_folds", 2, FOLD_MAX, 5);
    recipe->imputer = (Imputer)yaml_word(yaml, root, "impute", imputers, IMPUTE_MEDIAN);
    recipe->scaler = (Scaler)yaml_word(yaml, root, "scale", scalers, SCALE_NONE);
    recipe->balance = (Balance)yaml_word(yaml, root, "balance", balances, BALANCE_NONE);
    size_t count;
    for (YamlNode *node = yaml_items(yaml, root, "subgroups", SUBGROUP_MAX, &count); node;
         node = node->next)
        recipe->subgroups[recipe->subgroup_count++] = yaml_text(yaml, node, NULL);
    recipe->most_levels = SUBGROUP_LEVELS;
    const char **id = recipe->rival_ids;
    for (YamlNode *node = yaml_items(yaml, root, "beside", RIVAL_MAX, &count); node;
         node = node->next)
        *id++ = yaml_text(yaml, node, NULL);
}

static bool read_recipe(Recipe *recipe, Yaml *yaml, Error *error)
{
    model_read_description(yaml, recipe->description);
    read_series(recipe, yaml);
    read_outcomes(recipe, yaml);
    read_learner(recipe, yaml);
    read_method(recipe, yaml);
    read_candidates(recipe, yaml);
    read_selection(recipe, yaml);
    read_paper(recipe, yaml);
    return yaml_finish(yaml, error);
}

bool recipe_load(Recipe *recipe, const Form *form, const char *path, Error *error)
{
    Yaml yaml;
    *recipe = (Recipe){.description = model_new(form, error)};
    return recipe->description && yaml_load(&yaml, &recipe->description->arena, path, error) &&
           read_recipe(recipe, &yaml, error);
}

bool recipe_load_text(Recipe *recipe, const Form *form, const char *name, const char *text,
                      size_t size, Error *error)
{
    Yaml yaml;
    *recipe = (Recipe){.description = model_new(form, error)};
    return recipe->description &&
           yaml_load_text(&yaml, &recipe->description->arena, name, text, size, error) &&
           read_recipe(recipe, &yaml, error);
}

bool recipe_load_rivals(Recipe *recipe, const char *folder, Error *error)
{
    for (const char *const *id = recipe->rival_ids; *id; id++) {
        const char *path = arena_format(&recipe->description->arena, "%s/%s.yaml", folder, *id);
        if (!path)
            return error_no_memory(error);
        Model *rival = model_load(recipe->description->form, path, error);
        if (!rival)
            return error_prefix(error, "the recipe's 'beside'");
        recipe->rivals[recipe->rival_count++] = rival;
        if (model_is_fitted(rival))
            return error_set(error, "the recipe's 'beside': %s is not a published score", *id);
    }
    return true;
}

void recipe_free(Recipe *recipe)
{
    for (size_t i = 0; i < recipe->rival_count; i++)
        model_free(recipe->rivals[i]);
    model_free(recipe->description);
    *recipe = (Recipe){0};
}

bool recipe_use_learner(Recipe *recipe, const char *name, Error *error)
{
    const Learner *learner = learner_find(name, error);
    if (!learner || learner == recipe->learner)
        return learner != NULL;
    if (learner == &published_learner)
        return error_set(error, "only a recipe can give published weights");
    recipe->learner = learner;
    memcpy(recipe->choices, learner->defaults, sizeof recipe->choices);
    recipe->settings = learner_settings(recipe->choices, recipe->settings.seed);
    recipe->settings.hidden_layers = 1;
    recipe->settings.widths[0] = 8;
    recipe->search_trees = 0;
    if (recipe->scaler == SCALE_NONE && learner->kind != MODEL_TREES)
        recipe->scaler = SCALE_STANDARD;
    recipe->description->paper = (PaperOutput){0};
    recipe->description->band_count = 0;
    return true;
}
