#include "fit/analysis/bayes_file.h"

#include "base/files.h"
#include "base/yaml.h"

#include <math.h>

enum { FORMAT = 1 };

static void read_states(Yaml *yaml, YamlNode *map, BayesNode *node)
{
    size_t count;
    node->name = yaml_text(yaml, map, "name");
    node->unit = yaml_text_or(yaml, map, "unit", "");
    for (YamlNode *item = yaml_items(yaml, map, "states", BAYES_STATE_MAX, &count); item;
         item = item->next)
        node->states[node->state_count++] = yaml_text(yaml, item, NULL);
    if (node->state_count < 2)
        yaml_fail(yaml, map, "a node needs at least two states");
    if (!yaml_find(yaml, map, "cuts"))
        return;
    node->cuts = yaml_numbers(yaml, map, "cuts", &count);
    bool sound = count + 1 == (size_t)node->state_count;
    for (size_t i = 1; i < count; i++)
        sound &= node->cuts[i] > node->cuts[i - 1];
    if (!sound)
        yaml_fail(yaml, map, "the cuts must rise, and be one fewer than the states");
}

static void read_parents(Yaml *yaml, YamlNode *map, BayesNetwork *network, int child)
{
    BayesNode *node = &network->nodes[child];
    size_t count;
    for (YamlNode *item = yaml_items(yaml, map, "parents", BAYES_PARENT_MAX, &count); item;
         item = item->next) {
        const char *name = yaml_text(yaml, item, "name");
        int parent = bayes_find(network, name);
        if (parent < 0 || !bayes_may_add_parent(network, child, parent)) {
            yaml_fail(yaml, item, "the parent '%s' %s", name,
                      parent < 0 ? "is not a node" : "is repeated or makes a cycle");
            return;
        }
        node->votes[node->parent_count] = yaml_int(yaml, item, "votes", 1, BAYES_BOOTSTRAPS);
        node->parents[node->parent_count++] = parent;
    }
}

static void read_table(Yaml *yaml, YamlNode *map, const BayesNetwork *network, BayesNode *node)
{
    size_t count, wanted = bayes_table_size(network, node), states = (size_t)node->state_count;
    node->table = yaml_numbers(yaml, map, "table", &count);
    if (count != wanted)
        yaml_fail(yaml, map, "the table has %zu numbers, not %zu", count, wanted);
    for (size_t row = 0; !yaml->failed && row < count; row += states) {
        double sum = 0;
        for (size_t i = row; i < row + states; i++)
            sum += node->table[i] < 0 ? INFINITY : node->table[i];
        if (fabs(sum - 1) > 1e-4)
            yaml_fail(yaml, map, "each row of the table must be probabilities that add up to 1");
    }
}

bool bayes_load(BayesNetwork *network, const char *path, Error *error)
{
    Yaml yaml;
    if (!yaml_load(&yaml, &network->arena, path, error))
        return false;
    if (yaml_int(&yaml, yaml.root, "network_format", 1, INT_MAX) > FORMAT)
        yaml_fail(&yaml, NULL, "this network needs a later release of bedside-fit");
    network->cohort = yaml_text(&yaml, yaml.root, "cohort");
    network->patients = yaml_int(&yaml, yaml.root, "patients", 1, INT_MAX);
    size_t count;
    YamlNode *first = yaml_items(&yaml, yaml.root, "nodes", BAYES_NODE_MAX, &count);
    if (!first)
        yaml_fail(&yaml, NULL, "the network has no nodes");
    for (YamlNode *map = first; map && !yaml.failed; map = map->next) {
        BayesNode *node = &network->nodes[network->node_count];
        read_states(&yaml, map, node);
        if (bayes_find(network, node->name) >= 0)
            yaml_fail(&yaml, map, "there are two nodes named '%s'", node->name);
        network->node_count++;
    }
    int child = 0;
    for (YamlNode *map = first; map && !yaml.failed; map = map->next, child++) {
        read_parents(&yaml, map, network, child);
        read_table(&yaml, map, network, &network->nodes[child]);
    }
    return yaml_finish(&yaml, error);
}

void bayes_write_quoted(FILE *stream, const char *before, const char *text, const char *after)
{
    fprintf(stream, "%s\"", before);
    for (; *text; text++)
        fprintf(stream, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    fprintf(stream, "\"%s", after);
}

static void write_node(FILE *stream, const BayesNetwork *network, const BayesNode *node)
{
    bayes_write_quoted(stream, "  - name: ", node->name, "\n");
    if (*node->unit)
        bayes_write_quoted(stream, "    unit: ", node->unit, "\n");
    for (int i = 0; i < node->state_count; i++)
        bayes_write_quoted(stream, i ? ", " : "    states: [", node->states[i],
                           i + 1 < node->state_count ? "" : "]\n");
    for (int i = 0; node->cuts && i < node->state_count - 1; i++)
        fprintf(stream, "%s %.15g%s", i ? "" : "    cuts:", node->cuts[i],
                i + 2 < node->state_count ? "" : "\n");
    for (int i = 0; i < node->parent_count; i++) {
        fputs(i ? "" : "    parents:\n", stream);
        bayes_write_quoted(stream, "      - {name: ", network->nodes[node->parents[i]].name, "");
        fprintf(stream, ", votes: %d}\n", node->votes[i]);
    }
    fputs("    table:", stream);
    for (size_t i = 0; i < bayes_table_size(network, node); i++)
        fprintf(stream, "%s%.6g", i % (size_t)node->state_count ? " " : "\n      ", node->table[i]);
    fputc('\n', stream);
}

bool bayes_save(const BayesNetwork *network, const char *path, Error *error)
{
    NewFile file;
    if (!new_file_open(&file, path, FILE_PUBLIC, error))
        return false;
    fprintf(file.stream,
            "# A Bayesian network of associations, written by bedside-fit: see "
            "bedside-analyses(7).\nnetwork_format: %d\n",
            FORMAT);
    bayes_write_quoted(file.stream, "cohort: ", network->cohort, "\n");
    fprintf(file.stream, "patients: %d\nnodes:\n", network->patients);
    for (int i = 0; i < network->node_count; i++)
        write_node(file.stream, network, &network->nodes[i]);
    return new_file_commit(&file, error);
}
