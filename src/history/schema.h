/* Private to this folder: the layout of the file. */
#ifndef BEDSIDE_HISTORY_SCHEMA_H
#define BEDSIDE_HISTORY_SCHEMA_H

/* The file's user_version and application_id ("Beds"). */
enum { SCHEMA_VERSION = 1, SCHEMA_APPLICATION = 0x42656473 };

/* The statements that make an empty history, NULL-ended. */
extern const char *const schema_statements[];

#endif
