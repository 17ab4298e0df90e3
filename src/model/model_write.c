/* The reference set is written last and in quotes, so a file that is cut short never loads. */
#include "base/files.h"
#include "base/text.h"
#include "model/model_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { LINE_WIDTH = 90 };

typedef struct {
    yaml_emitter_t emitter;
    yaml_event_t event;
    bool failed;
} Writer;

/* `made` is the result of initialising writer->event. */
static void emit(Writer *writer, int made)
{
    if (made && writer->failed)
        yaml_event_delete(&writer->event);
    else
        writer->failed = !made || !yaml_emitter_emit(&writer->emitter, &writer->event);
}

static void put_scalar(Writer *writer, const char *text, yaml_scalar_style_t style)
{
    emit(writer, yaml_scalar_event_initialize(&writer->event, NULL, NULL, (const yaml_char_t *)text,
                                              -1, true, true, style));
}

/* A NULL key, here and below, makes it an item of a list. */
static void put_key(Writer *writer, const char *key)
{
    if (key)
        put_scalar(writer, key, YAML_ANY_SCALAR_STYLE);
}

static void put_text(Writer *writer, const char *key, const char *text)
{
    put_key(writer, key);
    put_scalar(writer, text ? text : "", YAML_ANY_SCALAR_STYLE);
}

static void put_optional(Writer *writer, const char *key, const char *text)
{
    if (text && *text)
        put_text(writer, key, text);
}

static void open_map(Writer *writer, const char *key, bool in_line)
{
    put_key(writer, key);
    emit(writer, yaml_mapping_start_event_initialize(&writer->event, NULL, NULL, true,
                                                     in_line ? YAML_FLOW_MAPPING_STYLE
                                                             : YAML_BLOCK_MAPPING_STYLE));
}

static void close_map(Writer *writer)
{
    emit(writer, yaml_mapping_end_event_initialize(&writer->event));
}

static void open_list(Writer *writer, const char *key, bool in_line)
{
    put_key(writer, key);
    emit(writer, yaml_sequence_start_event_initialize(&writer->event, NULL, NULL, true,
                                                      in_line ? YAML_FLOW_SEQUENCE_STYLE
                                                              : YAML_BLOCK_SEQUENCE_STYLE));
}

static void close_list(Writer *writer)
{
    emit(writer, yaml_sequence_end_event_initialize(&writer->event));
}

/* The fewest digits that read back as the same number. */
static const char *shortest(char out[NUMBER_TEXT_SIZE], double number, bool is_float)
{
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(out, NUMBER_TEXT_SIZE, "%.*g", digits, number);
        double read = strtod(out, NULL);
        if ((is_float ? (float)read : read) == number)
            break;
    }
    return out;
}

/* Leaves out NAN and infinity, which the reader takes as the defaults where they are allowed. */
static void put_number(Writer *writer, const char *key, double number)
{
    char text[NUMBER_TEXT_SIZE];
    if (isfinite(number))
        put_text(writer, key, shortest(text, number, false));
}

static void put_numbers(Writer *writer, const char *key, const double *numbers, size_t count,
                        bool are_floats)
{
    char *text = calloc(count + 1, NUMBER_TEXT_SIZE), *end = text;
    writer->failed |= !text;
    for (size_t i = 0; text && i < count; i++) {
        if (i)
            *end++ = ' ';
        end += strlen(shortest(end, numbers[i], are_floats));
    }
    put_key(writer, key);
    put_scalar(writer, text ? text : "", YAML_SINGLE_QUOTED_SCALAR_STYLE);
    free(text);
}

static void put_keyed_numbers(Writer *writer, const NumberKey *keys, const void *source)
{
    for (; keys->key; keys++) {
        double number;
        memcpy(&number, (const char *)source + keys->offset, sizeof number);
        put_number(writer, keys->key, number);
    }
}

static void put_conditions(Writer *writer, const char *key, const Condition *conditions,
                           size_t count)
{
    open_list(writer, key, false);
    for (size_t i = 0; i < count; i++) {
        open_map(writer, NULL, true);
        put_text(writer, "when", conditions[i].when);
        put_text(writer, "text", conditions[i].text);
        put_optional(writer, "unanswered", conditions[i].unanswered);
        close_map(writer);
    }
    close_list(writer);
}

static void put_description(Writer *writer, const Model *model)
{
    put_number(writer, "format", MODEL_FORMAT);
    put_text(writer, "id", model->id);
    put_text(writer, "version", model->version);
    put_text(writer, "kind", model_kind_words[model->kind]);
    put_text(writer, "name", model->name);
    put_text(writer, "title", model->title);
    put_optional(writer, "question", model->question);
    put_text(writer, "outcome", model->outcome);
    put_optional(writer, "horizon", model->horizon);
    put_text(writer, "cohort", model->cohort);
    put_optional(writer, "caveat", model->caveat);
    open_list(writer, "events", true);
    for (size_t i = 0; model_event_words[i]; i++)
        if (model->events >> i & 1)
            put_text(writer, NULL, model_event_words[i]);
    close_list(writer);
    if (model->within_hours)
        put_number(writer, "within_hours", model->within_hours);
    put_text(writer, "reads", model_reads_words[model->reads]);
    if (model->reads == READS_WINDOW)
        put_number(writer, "every_hours", model->every_hours);
    open_list(writer, "categories", true);
    for (size_t i = 0; model->categories[0] > 0 && i < COUNT_OF(model->categories); i++)
        put_number(writer, NULL, model->categories[i]);
    close_list(writer);
    put_conditions(writer, "exclusions", model->exclusions, model->exclusion_count);
    put_conditions(writer, "cautions", model->cautions, model->caution_count);
}

static void put_evidence(Writer *writer, const Model *model)
{
    open_list(writer, "facts", false);
    for (size_t i = 0; i < model->fact_count; i++) {
        open_map(writer, NULL, false);
        put_text(writer, "heading", model->facts[i].heading);
        put_text(writer, "text", model->facts[i].text);
        close_map(writer);
    }
    close_list(writer);
    open_list(writer, "figures", false);
    for (size_t i = 0; i < model->figure_count; i++) {
        open_map(writer, NULL, true);
        put_text(writer, "patients", model->figures[i].patients);
        put_keyed_numbers(writer, figure_keys, &model->figures[i]);
        close_map(writer);
    }
    close_list(writer);
}

static void put_input(Writer *writer, const Field *field, const ModelInput *input)
{
    char unit[INPUT_UNIT_SIZE];
    open_map(writer, NULL, true);
    put_text(writer, "id", field->id);
    put_optional(writer, "unit", model_input_unit(unit, field));
    if (input->lag_minutes)
        put_number(writer, "lag_minutes", input->lag_minutes);
    if (input->required)
        put_text(writer, "required", "true");
    if (input->direction)
        put_text(writer, "direction", direction_words[input->direction + 1]);
    put_number(writer, "min", input->min);
    put_number(writer, "max", input->max);
    if (input->log)
        put_number(writer, "log_offset", input->log_offset);
    if (input->centre != 0 || input->scale != 1) {
        put_number(writer, "centre", input->centre);
        put_number(writer, "scale", input->scale);
    }
    put_optional(writer, "note", input->note);
    close_map(writer);
}

static void put_paper(Writer *writer, const Model *model)
{
    const PaperOutput *paper = &model->paper;
    open_map(writer, "paper", false);
    put_text(writer, "name", paper->name);
    put_text(writer, "link", paper_link_words[paper->link]);
    put_number(writer, "offset", paper->offset);
    put_number(writer, "slope", paper->slope);
    put_number(writer, "decimals", paper->decimals);
    if (paper->link == PAPER_POSTERIOR)
        put_keyed_numbers(writer, gaussian_keys, paper);
    close_map(writer);
    open_list(writer, "bands", false);
    for (size_t i = 0; i < model->band_count; i++) {
        open_map(writer, NULL, true);
        put_text(writer, "name", model->bands[i].name);
        put_number(writer, "up_to", model->bands[i].up_to);
        put_number(writer, "observed", model->bands[i].observed);
        put_optional(writer, "note", model->bands[i].note);
        close_map(writer);
    }
    close_list(writer);
}

static void put_network(Writer *writer, const Network *network)
{
    open_list(writer, "network", false);
    for (const Layer *layer = network->layers; layer < network->layers + network->layer_count;
         layer++) {
        open_map(writer, NULL, false);
        put_numbers(writer, "biases", layer->biases, layer->outputs, false);
        put_numbers(writer, "weights", layer->weights, layer->inputs * layer->outputs, false);
        close_map(writer);
    }
    close_list(writer);
}

static void put_trees(Writer *writer, const Trees *trees)
{
    double *numbers = calloc(trees->node_count + 1, sizeof *numbers);
    if (!numbers) {
        writer->failed = true;
        return;
    }
    open_map(writer, "trees", false);
    put_number(writer, "base", trees->base);
    for (size_t i = 0; i < trees->node_count; i++)
        numbers[i] = trees->nodes[i].input;
    put_numbers(writer, "inputs", numbers, trees->node_count, true);
    for (size_t i = 0; i < trees->node_count; i++)
        numbers[i] = trees->nodes[i].value;
    put_numbers(writer, "values", numbers, trees->node_count, true);
    close_map(writer);
    free(numbers);
}

static void put_parameters(Writer *writer, const Model *model)
{
    if (model->kind == MODEL_NETWORK) {
        put_network(writer, &model->network);
    } else if (model->kind == MODEL_TREES) {
        put_trees(writer, &model->trees);
    } else {
        open_map(writer, "linear", false);
        put_number(writer, "intercept", model->linear.intercept);
        put_numbers(writer, "weights", model->linear.weights, model->input_count, false);
        close_map(writer);
    }
    const Calibration *calibration = &model->calibration;
    open_map(writer, "calibration", false);
    put_numbers(writer, "raw", calibration->raw, calibration->count, false);
    put_numbers(writer, "log_odds", calibration->log_odds, calibration->count, false);
    close_map(writer);
    open_map(writer, "reference", false);
    put_number(writer, "rows", (double)model->reference_count);
    put_numbers(writer, "values", model->reference, model->reference_count * model->input_count,
                false);
    close_map(writer);
}

bool model_write(const Model *model, FILE *stream, Error *error)
{
    Writer writer = {0};
    if (!model_is_fitted(model))
        return error_set(error, "%s is a published score, which is not written out", model->id);
    if (!yaml_emitter_initialize(&writer.emitter))
        return error_no_memory(error);
    yaml_emitter_set_output_file(&writer.emitter, stream);
    yaml_emitter_set_unicode(&writer.emitter, true);
    yaml_emitter_set_width(&writer.emitter, LINE_WIDTH);
    emit(&writer, yaml_stream_start_event_initialize(&writer.event, YAML_UTF8_ENCODING));
    emit(&writer, yaml_document_start_event_initialize(&writer.event, NULL, NULL, NULL, true));
    open_map(&writer, NULL, false);
    put_description(&writer, model);
    put_evidence(&writer, model);
    open_list(&writer, "inputs", false);
    for (size_t i = 0; i < model->input_count; i++)
        put_input(&writer, &model->form->fields[model->inputs[i].field], &model->inputs[i]);
    close_list(&writer);
    if (model->importance)
        put_numbers(&writer, "importance", model->importance, model->input_count, false);
    if (model->paper.link != PAPER_NONE)
        put_paper(&writer, model);
    put_parameters(&writer, model);
    close_map(&writer);
    emit(&writer, yaml_document_end_event_initialize(&writer.event, true));
    emit(&writer, yaml_stream_end_event_initialize(&writer.event));
    if (writer.failed)
        error_write(error, "cannot write the model: %s",
                    writer.emitter.problem ? writer.emitter.problem : "out of memory");
    yaml_emitter_delete(&writer.emitter);
    return !writer.failed;
}

bool model_save(const Model *model, const char *path, Error *error)
{
    NewFile file;
    if (!new_file_open(&file, path, FILE_PUBLIC, error))
        return false;
    if (model_write(model, file.stream, error))
        return new_file_commit(&file, error);
    new_file_abandon(&file);
    return false;
}
