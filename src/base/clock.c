#include "base/clock.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};
static const char *const WEEKDAYS[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};

/* A date and time as written, before it is checked against the calendar. */
typedef struct {
    int year, month, day, hour, minute, second;
    int offset;
    bool has_time, has_zone;
    bool day_may_be_month; /* 03/04/2021, read day first for now */
} Stamp;

Instant clock_now(void)
{
    return time(NULL);
}

static struct tm local_time(Instant when)
{
    struct tm local = {0};
    localtime_r(&(time_t){when}, &local);
    return local;
}

/* Each take_ function moves `*at` past what it reads. */

static size_t count_digits(const char *at)
{
    return strspn(at, "0123456789");
}

static bool take_digits(const char **at, size_t least, size_t most, int *number)
{
    size_t count = count_digits(*at);
    if (count < least)
        return false;
    *number = 0;
    for (size_t i = 0; i < count && i < most; i++)
        *number = *number * 10 + (*(*at)++ - '0');
    return true;
}

static bool take_word(const char **at, const char *word)
{
    bool found = strncasecmp(*at, word, strlen(word)) == 0;
    if (found)
        *at += strlen(word);
    return found;
}

static bool take_one_of(const char **at, const char *characters)
{
    bool found = **at && strchr(characters, **at);
    *at += found;
    return found;
}

/* Skips spaces, the no-break kinds included, and the given punctuation. */
static void skip(const char **at, const char *punctuation)
{
    while (take_one_of(at, " \t") || take_word(at, "\u00a0") || take_word(at, "\u202f") ||
           take_one_of(at, punctuation))
        continue;
}

/* The number, from 1, of the name that is written in full or cut to three letters or more. */
static int take_name(const char **at, const char *const *names, int count)
{
    size_t length = 0;
    while (isalpha((unsigned char)(*at)[length]))
        length++;
    for (int i = 0; length >= 3 && i < count; i++) {
        if (strncasecmp(*at, names[i], length) == 0) {
            *at += length;
            return i + 1;
        }
    }
    return 0;
}

static bool take_day(const char **at, int *day)
{
    if (!take_digits(at, 1, 2, day))
        return false;
    (void)(take_word(at, "st") || take_word(at, "nd") || take_word(at, "rd") ||
           take_word(at, "th"));
    return true;
}

/* Two digits are the latest such year up to next year. */
static bool take_year(const char **at, int *year)
{
    size_t digits = count_digits(*at);
    if ((digits != 2 && digits != 4) || !take_digits(at, digits, digits, year))
        return false;
    if (digits == 2) {
        int latest = local_time(clock_now()).tm_year + 1900 + 1;
        *year = latest - (latest - *year) % 100;
    }
    return true;
}

static bool take_year_first(const char **at, Stamp *stamp)
{
    size_t least = count_digits(*at) == 4 ? 1 : 2; /* 2021-4-3, or 20210403 */
    take_digits(at, 4, 4, &stamp->year);
    take_one_of(at, "-/. ");
    stamp->month = take_name(at, MONTHS, 12);
    if (!stamp->month && !take_digits(at, least, 2, &stamp->month))
        return false;
    take_one_of(at, "-/. ");
    return take_digits(at, least, 2, &stamp->day);
}

/* What follows the first number of 03/04/2021. */
static bool take_numeric_rest(const char **at, char separator, Stamp *stamp)
{
    if (!take_digits(at, 1, 2, &stamp->month) || !take_one_of(at, "-/."))
        return false;
    /* No country writes the month first with points; and 21-04-03 may begin with the year. */
    stamp->day_may_be_month = separator != '.';
    return (separator != '-' || count_digits(*at) == 4) && take_year(at, &stamp->year);
}

static bool take_date(const char **at, Stamp *stamp)
{
    if (take_name(at, WEEKDAYS, 7))
        skip(at, ",");
    if (count_digits(*at) >= 4)
        return take_year_first(at, stamp);
    stamp->month = take_name(at, MONTHS, 12);
    if (stamp->month)
        skip(at, "-/.");
    if (count_digits(*at) > 2 || !take_day(at, &stamp->day))
        return false;
    if (!stamp->month) {
        char separator = **at;
        skip(at, "-/.");
        stamp->month = take_name(at, MONTHS, 12);
        if (!stamp->month)
            return take_numeric_rest(at, separator, stamp);
    }
    skip(at, "-/.,");
    return take_year(at, &stamp->year);
}

/* 9:40, 09.40, 9h40, 09:40:15.250, 0940, 094015, 9:40 pm, 9pm. */
static bool take_time(const char **at, Stamp *stamp)
{
    if (count_digits(*at) % 2 && count_digits(*at) > 1)
        return false;
    if (!take_digits(at, 1, 2, &stamp->hour))
        return false;
    take_one_of(at, ":.h");
    if (take_digits(at, 2, 2, &stamp->minute)) {
        take_one_of(at, ":.");
        if (take_digits(at, 2, 2, &stamp->second) && take_one_of(at, ".,"))
            *at += count_digits(*at);
    }
    skip(at, "");
    bool afternoon = take_word(at, "pm") || take_word(at, "p.m.");
    if (afternoon || take_word(at, "am") || take_word(at, "a.m.")) {
        if (stamp->hour < 1 || stamp->hour > 12)
            return false;
        stamp->hour = stamp->hour % 12 + (afternoon ? 12 : 0);
    }
    stamp->has_time = true;
    return true;
}

static bool take_zone(const char **at, Stamp *stamp)
{
    skip(at, "");
    stamp->has_zone = take_word(at, "Z") || take_word(at, "UTC") || take_word(at, "GMT");
    int sign = **at == '-' ? -1 : 1;
    int hours = 0;
    int minutes = 0;
    if (!take_one_of(at, "+-"))
        return true;
    if (!take_digits(at, 1, 2, &hours))
        return false;
    take_one_of(at, ":");
    take_digits(at, 2, 2, &minutes);
    stamp->offset = sign * (hours * HOUR + minutes * MINUTE);
    stamp->has_zone = true;
    return hours <= 14 && minutes < 60;
}

static bool at_end(const char *at)
{
    skip(&at, "");
    return *at == '\0';
}

static bool read_stamp(const char *at, Stamp *stamp)
{
    skip(&at, "");
    if (!take_date(&at, stamp))
        return false;
    skip(&at, ",:Tt");
    if (take_word(&at, "at "))
        skip(&at, "");
    if (count_digits(at) && !take_time(&at, stamp))
        return false;
    return take_zone(&at, stamp) && at_end(at);
}

static bool stamp_instant(const Stamp *stamp, Instant *out)
{
    struct tm parts = {
        .tm_year = stamp->year - 1900, .tm_mon = stamp->month - 1, .tm_mday = stamp->day};
    timegm(&parts); /* turns 30 February into March */
    bool day_end = stamp->hour == 24 && stamp->minute == 0 && stamp->second == 0;
    if (parts.tm_mon != stamp->month - 1 || stamp->year < 1880 || stamp->year > 2199 ||
        (stamp->hour > 23 && !day_end) || stamp->minute > 59 || stamp->second > 60)
        return false;
    parts.tm_hour = stamp->hour;
    parts.tm_min = stamp->minute;
    parts.tm_sec = stamp->second;
    parts.tm_isdst = -1;
    *out = stamp->has_zone && stamp->has_time ? timegm(&parts) - stamp->offset : mktime(&parts);
    return true;
}

static DateOrder stamp_order(const Stamp *stamp)
{
    if (!stamp->day_may_be_month || (stamp->day > 12) == (stamp->month > 12))
        return DATE_ORDER_UNKNOWN;
    return stamp->day > 12 ? DAY_FIRST : MONTH_FIRST;
}

DateOrder clock_order_shown(const char *text)
{
    Stamp stamp = {0};
    return read_stamp(text, &stamp) ? stamp_order(&stamp) : DATE_ORDER_UNKNOWN;
}

static bool settle_order(const char *text, DateOrder order, Stamp *stamp, Error *error)
{
    int first = stamp->day;
    int second = stamp->month;
    if (!stamp->day_may_be_month || first == second || (first > 12 && second > 12))
        return true;
    DateOrder shown = stamp_order(stamp);
    if (!order && !shown)
        return error_set(error,
                         "\"%s\" could have the day or the month first; write %04d-%02d-%02d or "
                         "%04d-%02d-%02d",
                         text, stamp->year, second, first, stamp->year, first, second);
    if (order && shown && order != shown)
        return error_set(error,
                         "\"%s\" does not have the %s first, as the other dates do; write "
                         "dates as 2021-03-25",
                         text, order == DAY_FIRST ? "day" : "month");
    if (order == MONTH_FIRST || shown == MONTH_FIRST) {
        stamp->day = second;
        stamp->month = first;
    }
    return true;
}

bool clock_parse(const char *text, DateOrder order, Instant *out, bool *has_time, Error *error)
{
    Stamp stamp = {0};
    if (!read_stamp(text, &stamp))
        return error_set(error, "\"%s\" is not a date; write 2021-03-25 09:40 or 25-Mar-2021 09:40",
                         text);
    if (!settle_order(text, order, &stamp, error))
        return false;
    if (!stamp_instant(&stamp, out))
        return error_set(error, "\"%s\" is not on the calendar or the clock", text);
    if (has_time)
        *has_time = stamp.has_time;
    return true;
}

/* "-2h", "-30 min", "-1d". */
static bool read_ago(const char *at, Instant now, Instant *out)
{
    int count = 0;
    if (!take_word(&at, "-") || !take_digits(&at, 1, 5, &count))
        return false;
    skip(&at, "");
    Instant unit = take_word(&at, "min") || take_word(&at, "m") ? MINUTE
                   : take_word(&at, "h")                        ? HOUR
                   : take_word(&at, "d")                        ? DAY
                                                                : 0;
    *out = now - count * unit;
    return unit && at_end(at);
}

/* "09:40", "today 09:40", "yesterday". A lone number is too easily a slip to be an hour. */
static bool read_recent(const char *at, Instant now, Stamp *stamp)
{
    struct tm day = local_time(now);
    bool yesterday = take_word(&at, "yesterday");
    bool named = yesterday || take_word(&at, "today");
    day.tm_mday -= yesterday;
    timegm(&day);
    *stamp = (Stamp){.year = day.tm_year + 1900, .month = day.tm_mon + 1, .day = day.tm_mday};
    skip(&at, "");
    if (at_end(at))
        return named;
    size_t digits = count_digits(at);
    if (digits > 4 || (digits < 4 && at_end(at + digits)) || strchr(at, '.') != strrchr(at, '.'))
        return false;
    return take_time(&at, stamp) && at_end(at);
}

bool clock_parse_typed(const char *text, Instant now, Instant *out, bool *has_time, Error *error)
{
    skip(&text, "");
    const char *rest = text;
    Stamp stamp = {.has_time = true};
    if (take_word(&rest, "now") && at_end(rest))
        *out = now;
    else if (!read_ago(text, now, out) &&
             !(read_recent(text, now, &stamp) && stamp_instant(&stamp, out)))
        return clock_parse(text, DATE_ORDER_UNKNOWN, out, has_time, error);
    if (has_time)
        *has_time = stamp.has_time;
    return true;
}

static const char *terminated(char out[CLOCK_TEXT_SIZE], size_t written)
{
    out[written] = '\0';
    return out;
}

/* The month's name is English because LC_TIME is never taken from the environment. */
const char *clock_date(char out[CLOCK_TEXT_SIZE], Instant when)
{
    struct tm local = local_time(when);
    return terminated(out, strftime(out, CLOCK_TEXT_SIZE, "%d-%b-%Y", &local));
}

const char *clock_time(char out[CLOCK_TEXT_SIZE], Instant when)
{
    struct tm local = local_time(when);
    return terminated(out, strftime(out, CLOCK_TEXT_SIZE, "%H:%M", &local));
}

const char *clock_date_time(char out[CLOCK_TEXT_SIZE], Instant when)
{
    struct tm local = local_time(when);
    return terminated(out, strftime(out, CLOCK_TEXT_SIZE, "%d-%b-%Y %H:%M", &local));
}

const char *clock_iso(char out[CLOCK_TEXT_SIZE], Instant when)
{
    /* Old zones are offset by odd seconds, which RFC 3339 cannot write. */
    int minutes = (int)(local_time(when).tm_gmtoff / MINUTE);
    struct tm shifted = {0};
    gmtime_r(&(time_t){when + (Instant)minutes * MINUTE}, &shifted);
    size_t length = strftime(out, CLOCK_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", &shifted);
    snprintf(out + length, CLOCK_TEXT_SIZE - length, "%c%02d:%02d", minutes < 0 ? '-' : '+',
             abs(minutes) / 60, abs(minutes) % 60);
    return out;
}

const char *clock_span(char out[CLOCK_TEXT_SIZE], int64_t seconds)
{
    long long size = llabs(seconds);
    if (size < HOUR)
        snprintf(out, CLOCK_TEXT_SIZE, "%lld min", size / MINUTE);
    else if (size < 2LL * DAY)
        snprintf(out, CLOCK_TEXT_SIZE, "%lld h", size / HOUR);
    else
        snprintf(out, CLOCK_TEXT_SIZE, "%lld d", size / DAY);
    return out;
}

int clock_age(Instant born, Instant when)
{
    struct tm birth = local_time(born);
    struct tm then = local_time(when);
    bool before_birthday =
        then.tm_mon < birth.tm_mon || (then.tm_mon == birth.tm_mon && then.tm_mday < birth.tm_mday);
    return then.tm_year - birth.tm_year - before_birthday;
}
