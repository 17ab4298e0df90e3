#include "exchange/sheet.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

bool sheet_is_formula(const char *text)
{
    text += strspn(text, " '");
    return *text && strchr("=+-@", *text);
}

static void start_cell(Sheet *sheet)
{
    if (sheet->cells++)
        putc_unlocked(',', sheet->stream);
}

static void write_character(FILE *stream, const char *bytes, size_t length)
{
    char character[5] = "";
    memcpy(character, bytes, length);
    text_make_plain(character);
    fputs_unlocked(*bytes == '"' ? "\"\"" : character, stream);
}

/* Where the separator is a semicolon, a spreadsheet starts a cell after one, quoted or not. */
static void write_guarded(FILE *stream, const char *text)
{
    for (bool starts_cell = true; *text;) {
        uint32_t ignored;
        size_t length = text_decode(text, &ignored);
        length += !length;
        if (starts_cell && sheet_is_formula(text))
            putc_unlocked('\'', stream);
        write_character(stream, text, length);
        starts_cell = *text == ';';
        text += length;
    }
}

void sheet_text(Sheet *sheet, const char *text)
{
    start_cell(sheet);
    if (!text)
        return;
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    fputs_unlocked(quote, sheet->stream);
    write_guarded(sheet->stream, text);
    fputs_unlocked(quote, sheet->stream);
}

void sheet_number(Sheet *sheet, double number, int decimals)
{
    char text[NUMBER_TEXT_SIZE];
    start_cell(sheet);
    if (!isnan(number))
        fputs_unlocked(text_number(text, number, decimals), sheet->stream);
}

void sheet_end_row(Sheet *sheet)
{
    putc_unlocked('\n', sheet->stream);
    sheet->cells = 0;
}
