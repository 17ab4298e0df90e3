#include "base/files.h"
#include "base/text.h"
#include "cli/fit/commands.h"
#include "fit/analysis/bayes_cohort.h"
#include "fit/analysis/bayes_file.h"

#include <math.h>
#include <string.h>

static const char CAUTION[] =
    "These are associations in one cohort, not causes or effects of treatment.";

typedef struct {
    Site site;
    BayesNetwork network;
    Error error;
} Job;

/* Reads the network that `path` names, or for NULL the shipped one. */
static bool job_load(Job *job, const Cli *cli, const char *path)
{
    char shipped[PATH_MAX];
    return site_open(&job->site, &cli->site, &job->error) &&
           files_join(shipped, job->site.data, "models/networks/montefiore.yaml", &job->error) &&
           bayes_load(&job->network, path ? path : shipped, &job->error);
}

static int job_end(Job *job, bool ok)
{
    arena_free(&job->network.arena);
    site_close(&job->site);
    return ok ? EXIT_OK : cli_fail(&job->error);
}

static void print_source(const BayesNetwork *network)
{
    printf("\n%s\nLearnt from %d patients:\n", CAUTION, network->patients);
    text_wrap(stdout, 2, 2, network->cohort);
}

static void print_edges(const BayesNetwork *network)
{
    const BayesNode *nodes = network->nodes, *end = nodes + network->node_count;
    puts("Nodes and their states");
    for (const BayesNode *node = nodes; node < end; node++) {
        printf("  %-20s", node->name);
        for (int i = 0; i < node->state_count; i++)
            printf("%s%s", i ? ", " : " ", node->states[i]);
        printf("%s%s\n", *node->unit ? " " : "", node->unit);
    }
    printf("\nEdges, and how many of %d bootstraps found each\n", BAYES_BOOTSTRAPS);
    for (const BayesNode *node = nodes; node < end; node++)
        for (int i = 0; i < node->parent_count; i++)
            printf("  %2d  %s -> %s\n", node->votes[i], nodes[node->parents[i]].name, node->name);
    print_source(network);
}

static void print_graphviz(const BayesNetwork *network)
{
    const BayesNode *nodes = network->nodes;
    printf("digraph network {\n  label=\"%s\";\n", CAUTION);
    for (const BayesNode *node = nodes; node < nodes + network->node_count; node++) {
        bayes_write_quoted(stdout, "  ", node->name, ";\n");
        for (int i = 0; i < node->parent_count; i++) {
            bayes_write_quoted(stdout, "  ", nodes[node->parents[i]].name, " -> ");
            bayes_write_quoted(stdout, "", node->name, "");
            printf(" [label=\"%d/%d\"];\n", node->votes[i], BAYES_BOOTSTRAPS);
        }
    }
    puts("}");
}

static int edges_run(Cli *cli)
{
    const char *path = NULL;
    bool graphviz = false;
    const CliOption options[] = {
        {"network", "FILE", "a network of your own, in place of Montefiore's", .text = &path},
        {"graphviz", NULL, "write the dot language", .flag = &graphviz},
        {0},
    };
    if (!cli_parse(cli, options, 0, 0))
        return cli->status;
    Job job = {0};
    bool ok = job_load(&job, cli, path);
    if (ok)
        (graphviz ? print_graphviz : print_edges)(&job.network);
    return job_end(&job, ok);
}

static bool answer(Job *job, char **words, int count)
{
    const BayesNetwork *network = &job->network;
    uint8_t evidence[BAYES_NODE_MAX];
    double before[BAYES_STATE_MAX], after[BAYES_STATE_MAX];
    memset(evidence, BAYES_UNKNOWN, sizeof evidence);
    int target;
    bool ok = bayes_need(network, job->site.form, words[0], &target, &job->error) &&
              bayes_infer(network, evidence, target, before, &job->error);
    for (int i = 1; ok && i < count; i++)
        ok = bayes_read_evidence(network, job->site.form, &job->site.units, words[i], evidence,
                                 &job->error);
    if (!ok || !bayes_infer(network, evidence, target, after, &job->error))
        return false;

    for (int i = 0; i < network->node_count; i++) {
        const BayesNode *node = &network->nodes[i];
        if (evidence[i] != BAYES_UNKNOWN)
            printf("Given %s %s%s%s\n", node->name, node->states[evidence[i]],
                   *node->unit ? " " : "", node->unit);
    }
    const BayesNode *node = &network->nodes[target];
    int width = printf("%s%s%s", node->name, *node->unit ? ", " : "", node->unit);
    printf("%*s %11s %17s\n", width < 24 ? 24 - width : 0, "", "Probability", "With no evidence");
    for (int i = 0; i < node->state_count; i++)
        printf("  %-22s %10.1f%% %16.1f%%\n", node->states[i], 100 * after[i], 100 * before[i]);
    puts("This is not a validated risk: for a patient, use 'bedside score'.");
    print_source(network);
    return true;
}

static int query_run(Cli *cli)
{
    const char *path = NULL;
    const CliOption options[] = {
        {"network", "FILE", "a network of your own, in place of Montefiore's", .text = &path},
        {0},
    };
    if (!cli_parse(cli, options, 1, BAYES_NODE_MAX + 1))
        return cli->status;
    if (strchr(cli->words[0], '='))
        return cli_usage_error(cli, "name the node to ask about before the evidence");
    Job job = {0};
    return job_end(&job, job_load(&job, cli, path) && answer(&job, cli->words, cli->word_count));
}

static bool learn(Job *job, const char *path, const char *const *columns, BayesMethod method,
                  const char *output)
{
    if (files_same(path, output))
        return error_set(&job->error, "%s holds the patients: write the network to another file",
                         output);
    const SurveyPlan plan = {job->site.form, &job->site.units, {path}, columns, NULL};
    const char *refusals[SURVEY_MAX] = {0};
    Survey survey;
    bool ok = survey_read(&survey, &plan, &job->error) &&
              bayes_from_survey(&job->network, &survey, method, refusals, &job->error);
    for (size_t i = 0; i < survey.variable_count; i++)
        if (refusals[i])
            cli_say("%s is left out: %s", survey.variables[i].name, refusals[i]);
    ok = ok && bayes_save(&job->network, output, &job->error);
    if (ok)
        print_edges(&job->network);
    survey_free(&survey);
    return ok;
}

static int learn_run(Cli *cli)
{
    Job job = {.network.cohort = "local patients"};
    CliList columns = {0};
    const char *output = NULL, *seed_text = "1";
    bool bic = false;
    const CliOption options[] = {
        {"column", "NAME", "use only this field or column; repeatable", .list = &columns},
        {"cohort", "TEXT", "who the patients are, with any credit", .text = &job.network.cohort},
        {"bic", NULL, "climb on BIC, which keeps fewer edges than AIC", .flag = &bic},
        {"seed", "NUMBER", "for the bootstrap samples (1)", .text = &seed_text},
        {"output", "FILE", "where to write the network", .text = &output, .letter = 'o'},
        {0},
    };
    if (!cli_parse(cli, options, 1, 1))
        return cli->status;
    double seed;
    if (!output)
        return cli_usage_error(cli, "name the file to write with -o NETWORK.yaml");
    if (!value_parse_number(seed_text, DECIMAL_POINT, &seed, &job.error) || seed < 0 ||
        seed > INT_MAX || seed != floor(seed))
        return cli_usage_error(cli, "--seed takes a whole number, not '%s'", seed_text);
    if (!*job.network.cohort || !text_is_plain(job.network.cohort))
        return cli_usage_error(cli, "--cohort takes a few words of plain text");
    return job_end(&job, site_open(&job.site, &cli->site, &job.error) &&
                             learn(&job, cli->words[0], columns.items,
                                   (BayesMethod){(uint64_t)seed, bic}, output));
}

const CliCommand bayes_commands[] = {
    {"bayes learn", "COHORT.csv -o NETWORK.yaml",
     "Learn a Bayesian network of the associations in a cohort.", learn_run},
    {"bayes edges", "[--network FILE] [--graphviz]", "Print a network's nodes and edges.",
     edges_run},
    {"bayes query", "[--network FILE] NODE [NODE=VALUE]...",
     "Give a node's exact distribution, given evidence about others.", query_run},
    {0},
};
