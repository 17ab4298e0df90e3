/* Recipes. One that is refused must say where, in text that is safe to print. */
#include "tests/fuzz/fuzz.h"

#include "fit/recipe.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Recipe recipe;
    Error error;
    if (recipe_load_text(&recipe, fuzz_form(), "fuzz", (const char *)data, size, &error))
        fuzz_expect(recipe.candidate_count > 0 && recipe.outcome_count <= OUTCOME_MAX);
    else
        fuzz_expect(strncmp(error.message, "fuzz:", 5) == 0 && text_is_plain(error.message));
    recipe_free(&recipe);
    return 0;
}
