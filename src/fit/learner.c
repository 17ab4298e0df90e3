#include "fit/learner.h"

#include "base/text.h"

#include <string.h>

const SettingKind setting_kinds[SETTING_COUNT] = {
    [SETTING_TREES] = {"trees", 1, 5000},
    [SETTING_DEPTH] = {"depth", 1, TREE_DEPTH_MAX},
    [SETTING_FEATURES] = {"features", 1, MODEL_INPUT_MAX},
    [SETTING_EMPHASIS] = {"emphasis", 1, 100},
    [SETTING_LEAF] = {"leaf", 0, 1e6},
    [SETTING_RATE] = {"rate", 1e-6, 1},
    [SETTING_PENALTY] = {"penalty", 0, 1e6},
    [SETTING_COST] = {"cost", 1e-6, 1e6},
    [SETTING_EPOCHS] = {"epochs", 1, 10000},
    [SETTING_INTERCEPT] = {"intercept", -1e6, 1e6},
};

const Learner *learner_find(const char *name, Error *error)
{
    const Learner *const learners[] = {&forest_learner,   &boosted_learner, &logistic_learner,
                                       &svm_learner,      &lasso_learner,   &network_learner,
                                       &published_learner};
    char names[128] = "";
    for (size_t i = 0; i < COUNT_OF(learners); i++) {
        if (strcmp(learners[i]->name, name) == 0)
            return learners[i];
        text_append(names, sizeof names, "%s%s", i ? ", " : "", learners[i]->name);
    }
    error_write(error, "there is no learner \"%s\": choose from %s", name, names);
    return NULL;
}

Settings learner_settings(const Choices choices[SETTING_COUNT], uint64_t seed)
{
    Settings settings = {.seed = seed};
    for (int i = 0; i < SETTING_COUNT; i++)
        settings.value[i] = choices[i].values[0];
    return settings;
}
