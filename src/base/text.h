/* Text is UTF-8 throughout. Only LC_CTYPE is ever taken from the environment, so numbers read and
 * print alike in every locale. */
#ifndef BEDSIDE_BASE_TEXT_H
#define BEDSIDE_BASE_TEXT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Copy and append cut at a character boundary, and return false if they had to cut. */
bool text_copy(char *out, size_t size, const char *text);
bool text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* Appends a label in mid-sentence: "Pulse" loses its capital, but "SpO2" and "D-dimer" do not. */
void text_append_label(char *out, size_t size, const char *label);

/* Strips spaces, tabs, line ends and no-break spaces from both ends, in place. */
char *text_trim(char *text);

/* Reads one character and returns its bytes: 0 at the end or where the text is not UTF-8. */
size_t text_decode(const char *text, uint32_t *character);
/* Writes one character as a text, or "" if there is no such character. Returns `out`. */
enum { CHARACTER_SIZE = 5 };
const char *text_encode(char out[CHARACTER_SIZE], uint32_t character);

/* Copies the text in lower case, in any script. */
void text_fold(char *out, size_t size, const char *text);

/* Whether the text is UTF-8 with no control or direction-changing character. */
bool text_is_plain(const char *text);
/* Overwrites with '?' each byte that keeps the text from being plain. */
void text_make_plain(char *text);

/* Whether two names match apart from ASCII letter case, spaces, '_' and '-'. */
bool text_same_name(const char *a, const char *b);

/* Writes at most `decimals` places, without trailing zeros, and returns `out`. */
enum { NUMBER_TEXT_SIZE = 32 };
const char *text_number(char out[NUMBER_TEXT_SIZE], double number, int decimals);

/* Writes a paragraph in lines of at most TEXT_WIDTH, the first indented by `indent` and the rest
 * by `hang`. */
enum { TEXT_WIDTH = 78 };
void text_wrap(FILE *stream, int indent, int hang, const char *text);

#endif
