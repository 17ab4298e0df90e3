#include "base/text.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <uchar.h>
#include <wctype.h>

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Removes a character that was cut short at the end of the text. */
static void drop_partial_character(char *text)
{
    size_t start = strlen(text);
    while (start > 0 && is_continuation(text[start - 1]))
        start--;
    uint32_t character;
    if (start > 0 && !text_decode(text + start - 1, &character))
        text[start - 1] = '\0';
}

bool text_copy(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    bool whole = text[length] == '\0';
    memmove(out, text, length);
    out[length] = '\0';
    if (!whole)
        drop_partial_character(out);
    return whole;
}

bool text_append(char *out, size_t size, const char *format, ...)
{
    size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < size - used)
        return true;
    drop_partial_character(out);
    return false;
}

void text_append_label(char *out, size_t size, const char *label)
{
    size_t lower = *label ? strspn(label + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
    if (lower && *label >= 'A' && *label <= 'Z' && strchr(" -,/", label[1 + lower]))
        text_append(out, size, "%c%s", *label - 'A' + 'a', label + 1);
    else
        text_append(out, size, "%s", label);
}

static size_t space_length(const char *text)
{
    if (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n')
        return 1;
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

char *text_trim(char *text)
{
    while (space_length(text))
        text += space_length(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t space = space_length(at);
        at += space ? space : 1;
        if (!space)
            end = at;
    }
    *end = '\0';
    return text;
}

/* Files and the history are UTF-8 whatever the terminal's locale. */
static locale_t utf8_locale(void)
{
    static locale_t locale;
    return locale ? locale : (locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

size_t text_decode(const char *text, uint32_t *character)
{
    *character = (unsigned char)*text;
    if (*character < 0x80)
        return *character != 0;
    locale_t callers = uselocale(utf8_locale());
    size_t length = mbrtoc32(character, text, strnlen(text, CHARACTER_SIZE - 1), &(mbstate_t){0});
    uselocale(callers);
    return length < CHARACTER_SIZE && *character <= 0x10FFFF ? length : 0;
}

const char *text_encode(char out[CHARACTER_SIZE], uint32_t character)
{
    char bytes[MB_LEN_MAX];
    locale_t callers = uselocale(utf8_locale());
    size_t length = c32rtomb(bytes, character, &(mbstate_t){0});
    uselocale(callers);
    snprintf(out, CHARACTER_SIZE, "%.*s", length < CHARACTER_SIZE ? (int)length : 0, bytes);
    return out;
}

void text_fold(char *out, size_t size, const char *text)
{
    char lower[CHARACTER_SIZE];
    uint32_t character;
    locale_t callers = uselocale(utf8_locale());
    *out = '\0';
    for (size_t length; (length = text_decode(text, &character)); text += length)
        if (!text_append(out, size, "%s", text_encode(lower, towlower(character))))
            break;
    uselocale(callers);
}

/* The bytes of the text's first character if that is plain, else 0. */
static size_t plain_length(const char *text)
{
    uint32_t c;
    size_t length = text_decode(text, &c);
    bool is_control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
    bool changes_direction = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return is_control || changes_direction ? 0 : length;
}

bool text_is_plain(const char *text)
{
    for (size_t length; (length = plain_length(text));)
        text += length;
    return *text == '\0';
}

void text_make_plain(char *text)
{
    while (*text) {
        size_t length = plain_length(text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}

static int next_name_letter(const char **text)
{
    while (**text == '_' || **text == '-' || space_length(*text))
        *text += **text == '\xC2' ? 2 : 1;
    int letter = (unsigned char)*(*text)++;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same_name(const char *a, const char *b)
{
    for (;;) {
        int letter = next_name_letter(&a);
        if (letter != next_name_letter(&b))
            return false;
        if (!letter)
            return true;
    }
}

/* By hand, since printf takes longer than scoring the patient does. */
const char *text_number(char out[NUMBER_TEXT_SIZE], double number, int decimals)
{
    double scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    double scaled = fabs(number) * scale + 0.5;
    if (!(scaled < 0x1p63) || scale > 1e18) {
        snprintf(out, NUMBER_TEXT_SIZE, "%.15g", number);
        return out;
    }
    uint64_t digits = (uint64_t)scaled;
    bool is_negative = number < 0 && digits > 0;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char backwards[NUMBER_TEXT_SIZE], *start = backwards + sizeof backwards;
    *--start = '\0';
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place && place == decimals)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (is_negative)
        *--start = '-';
    return memcpy(out, start, (size_t)(backwards + sizeof backwards - start));
}

void text_wrap(FILE *stream, int indent, int hang, const char *text)
{
    int column = fprintf(stream, "%*s", indent, "");
    for (bool is_first = true; *(text += strspn(text, " ")); is_first = false) {
        int length = (int)strcspn(text, " "), width = 0;
        for (int i = 0; i < length; i++)
            width += !is_continuation(text[i]);
        if (!is_first && column + 1 + width > TEXT_WIDTH)
            column = fprintf(stream, "\n%*s", hang, "") - 1;
        else if (!is_first)
            column += fprintf(stream, " ");
        fprintf(stream, "%.*s", length, text);
        column += width;
        text += length;
    }
    fputc('\n', stream);
}
