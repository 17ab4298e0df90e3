/* What the reader and the writer of model files share, with each other and with recipes. */
#ifndef BEDSIDE_MODEL_MODEL_FILE_H
#define BEDSIDE_MODEL_MODEL_FILE_H

#include "base/yaml.h"
#include "model/model.h"

/* The words for ModelKind, ModelReads, the Event bits, PaperLink and direction + 1; NULL-ended. */
extern const char *const model_kind_words[],
    *const model_reads_words[], *const model_event_words[], *const paper_link_words[],
                                                                *const direction_words[];

/* The numbers of a ModelFigures and of a PaperOutput's Gaussians, each ending with {0}. */
typedef struct {
    const char *key;
    size_t offset;
} NumberKey;
extern const NumberKey figure_keys[], gaussian_keys[];

/* How a model file states an input's scale, so that it is never run against another: the canonical
 * unit, or the choices in order ("no|yes"). Returns `out`. */
enum { INPUT_UNIT_SIZE = 160 };
const char *model_input_unit(char out[INPUT_UNIT_SIZE], const Field *field);

/* Reads the top-level keys that say what a model is: id, name, title, question, outcome, horizon,
 * caveat, events, within_hours, reads, every_hours, categories, exclusions, cautions and facts.
 * model->form must be set. The results live in the Yaml's arena. */
void model_read_description(Yaml *yaml, Model *model);

#endif
