/* Recursive descent, loosest first: "a if c else b", or, and, not, comparisons, + -, * /. */
#include "form/expression.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_SIZE = 48 };

typedef struct {
    const Form *form;
    Arena *arena;
    const char *at;
    int depth, term_count;
    int compared; /* the field whose choices a bare word may name, or NO_FIELD */
    bool named[FIELD_MAX];
    bool failed;
    Error *error;
} Parser;

/* Stands in after a failure, so that no caller need check. */
static const Term no_term;

static const Term *parse_choice(Parser *parser);

static const Term *fail(Parser *parser, const char *reason, const char *where)
{
    if (!parser->failed)
        error_write(parser->error, *where ? "%s '%.30s'" : "%s the end", reason, where);
    parser->failed = true;
    parser->at = "";
    return &no_term;
}

static const Term *make(Parser *parser, Term term)
{
    if (++parser->term_count > EXPRESSION_TERM_MAX)
        return fail(parser, "the expression is too long at", parser->at);
    const Term *copy = arena_copy(parser->arena, &term, 1, sizeof term);
    return copy ? copy : fail(parser, "out of memory at", parser->at);
}

static const Term *apply(Parser *parser, Operation operation, const Term *a, const Term *b)
{
    return make(parser, (Term){operation, .a = a, .b = b});
}

static bool is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool take(Parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " ");
    size_t length = strlen(token);
    if (strncmp(parser->at, token, length) != 0 ||
        (is_word_letter(*token) && is_word_letter(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

static void expect(Parser *parser, const char *token, const char *complaint)
{
    if (!take(parser, token))
        fail(parser, complaint, parser->at);
}

static const Term *parse_call(Parser *parser, const char *name)
{
    static const struct {
        const char *name;
        Operation operation;
        bool takes_two;
    } functions[] = {{"min", OP_MIN, true},     {"max", OP_MAX, true},
                     {"round", OP_ROUND, true}, {"cube", OP_CUBE, false},
                     {"ceil", OP_CEIL, false},  {"known", OP_KNOWN, false}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(functions[i].name, name) != 0)
            continue;
        const Term *a = parse_choice(parser), *b = NULL;
        if (functions[i].takes_two) {
            expect(parser, ",", "expected a comma at");
            b = parse_choice(parser);
        }
        expect(parser, ")", "expected ) at");
        if (functions[i].operation == OP_KNOWN && a->operation != OP_FIELD)
            return fail(parser, "expected a field in", name);
        return apply(parser, functions[i].operation, a, b);
    }
    return fail(parser, "unknown function", name);
}

static const Term *parse_word(Parser *parser)
{
    char word[WORD_SIZE] = "";
    for (size_t i = 0; i + 1 < sizeof word && is_word_letter(*parser->at); i++)
        word[i] = *parser->at++;
    if (!*word)
        return fail(parser, "expected a number or a field at", parser->at);
    if (take(parser, "("))
        return parse_call(parser, word);
    if (parser->compared != NO_FIELD) {
        const Field *field = &parser->form->fields[parser->compared];
        for (size_t i = 0; i < field->choice_count; i++)
            if (strcmp(field->choices[i].id, word) == 0)
                return make(parser, (Term){OP_NUMBER, .number = (double)i});
    }
    int field = form_field(parser->form, word);
    if (field == NO_FIELD)
        return fail(parser, "unknown field or choice", word);
    parser->named[field] = true;
    return make(parser, (Term){OP_FIELD, .field = field});
}

static const Term *parse_atom(Parser *parser)
{
    if (take(parser, "(")) {
        const Term *inner = parse_choice(parser);
        expect(parser, ")", "expected ) at");
        return inner;
    }
    if (!isdigit((unsigned char)parser->at[*parser->at == '-']))
        return parse_word(parser);
    char *end;
    double number = strtod(parser->at, &end);
    if (!isfinite(number))
        return fail(parser, "too large a number at", parser->at);
    parser->at = end;
    return make(parser, (Term){OP_NUMBER, .number = number});
}

/* One level of left-associative operators. `other` may be NULL. */
static const Term *parse_chain(Parser *parser, const Term *(*operand)(Parser *), const char *sign,
                               Operation operation, const char *other, Operation other_operation)
{
    const Term *left = operand(parser);
    for (bool first; (first = take(parser, sign)) || (other && take(parser, other));)
        left = apply(parser, first ? operation : other_operation, left, operand(parser));
    return left;
}

static const Term *parse_product(Parser *parser)
{
    return parse_chain(parser, parse_atom, "*", OP_MULTIPLY, "/", OP_DIVIDE);
}

static const Term *parse_sum(Parser *parser)
{
    return parse_chain(parser, parse_product, "+", OP_ADD, "-", OP_SUBTRACT);
}

static const Term *parse_comparison(Parser *parser)
{
    static const struct {
        const char *sign;
        Operation operation;
        bool swapped, negated;
    } comparisons[] = {{"<=", OP_LESS, true, true},    {">=", OP_LESS, false, true},
                       {"<", OP_LESS, false, false},   {">", OP_LESS, true, false},
                       {"==", OP_EQUAL, false, false}, {"!=", OP_EQUAL, false, true}};
    const Term *left = parse_sum(parser);
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (!take(parser, comparisons[i].sign))
            continue;
        parser->compared = left->operation == OP_FIELD ? left->field : NO_FIELD;
        const Term *right = parse_sum(parser);
        parser->compared = NO_FIELD;
        bool swapped = comparisons[i].swapped;
        const Term *test =
            apply(parser, comparisons[i].operation, swapped ? right : left, swapped ? left : right);
        return comparisons[i].negated ? apply(parser, OP_NOT, test, NULL) : test;
    }
    return left;
}

static const Term *parse_not(Parser *parser)
{
    if (take(parser, "not"))
        return apply(parser, OP_NOT, parse_comparison(parser), NULL);
    return parse_comparison(parser);
}

static const Term *parse_and(Parser *parser)
{
    return parse_chain(parser, parse_not, "and", OP_MIN, NULL, OP_MIN);
}

static const Term *parse_or(Parser *parser)
{
    return parse_chain(parser, parse_and, "or", OP_MAX, NULL, OP_MAX);
}

static const Term *parse_choice(Parser *parser)
{
    if (++parser->depth > EXPRESSION_DEPTH_MAX)
        return fail(parser, "the expression is nested too deeply at", parser->at);
    const Term *term = parse_or(parser);
    if (take(parser, "if")) {
        const Term *test = parse_or(parser);
        expect(parser, "else", "expected else at");
        term = make(parser, (Term){OP_IF, .a = test, .b = term, .c = parse_choice(parser)});
    }
    parser->depth--;
    return term;
}

Expression *expression_compile(const Form *form, Arena *arena, const char *text, Error *error)
{
    Parser parser = {form, arena, text, .compared = NO_FIELD, .error = error};
    Expression expression = {.root = parse_choice(&parser)};
    if (*parser.at)
        fail(&parser, "cannot read", parser.at);
    if (parser.failed)
        return NULL;
    int fields[FIELD_MAX + 1];
    size_t count = 0;
    for (int i = 0; i < form->field_count; i++)
        if (parser.named[i])
            fields[count++] = i;
    fields[count++] = NO_FIELD;
    expression.fields = arena_copy(arena, fields, count, sizeof *fields);
    Expression *copy = expression.fields ? arena_copy(arena, &expression, 1, sizeof *copy) : NULL;
    if (!copy)
        error_write(error, "out of memory");
    return copy;
}

Expression *expression_read(const Form *form, Yaml *yaml, YamlNode *map, const char *key)
{
    YamlNode *node = yaml_need(yaml, map, key);
    Error error;
    Expression *expression =
        expression_compile(form, yaml->arena, yaml_text(yaml, node, NULL), &error);
    if (!expression)
        yaml_fail(yaml, node, "%s", error.message);
    return expression;
}
