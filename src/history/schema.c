#include "history/schema.h"

#include <stddef.h>

/* An entry supersedes those of the same field and observed_at in earlier revisions. */
#define ENTRY_COLUMNS                                                                              \
    " revision INTEGER NOT NULL, position INTEGER NOT NULL, field TEXT NOT NULL,"                  \
    " observed_at INTEGER, state TEXT NOT NULL, typed TEXT, unit TEXT, number REAL, text TEXT,"    \
    " bound TEXT, entered_at INTEGER NOT NULL, entered_by TEXT NOT NULL,"

/* bedside-history(1) describes each table. A change here needs a new SCHEMA_VERSION and a migration
 * from tests/history/version-1.sql. */
const char *const schema_statements[] = {
    "CREATE TABLE history (stamp INTEGER NOT NULL, cohort_stamp INTEGER NOT NULL,"
    " open_stays INTEGER NOT NULL, owed_vacuums INTEGER NOT NULL)",
    "INSERT INTO history VALUES (1, 1, 0, 0)",

    "CREATE TABLE stay (id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL,"
    " reference TEXT NOT NULL COLLATE NOCASE, name TEXT NOT NULL, admitted_at INTEGER NOT NULL,"
    " saved_at INTEGER NOT NULL, discharged_at INTEGER, died_at INTEGER, icu_at INTEGER,"
    " ventilated_at INTEGER)",
    "CREATE INDEX stay_by_reference ON stay (reference, admitted_at)",
    "CREATE INDEX stay_by_admission ON stay (admitted_at)",
    "CREATE INDEX stay_open ON stay (saved_at) WHERE coalesce(discharged_at, died_at) IS NULL",

    "CREATE TABLE search_term (term TEXT NOT NULL,"
    " stay INTEGER NOT NULL REFERENCES stay ON DELETE CASCADE,"
    " PRIMARY KEY (term, stay DESC)) WITHOUT ROWID",
    "CREATE INDEX search_term_by_stay ON search_term (stay)",

    "CREATE TABLE entry (stay INTEGER NOT NULL REFERENCES stay ON DELETE CASCADE," ENTRY_COLUMNS
    " PRIMARY KEY (stay, revision, position)) WITHOUT ROWID",

    "CREATE TABLE assessment (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " stay INTEGER NOT NULL REFERENCES stay ON DELETE CASCADE, revision INTEGER NOT NULL,"
    " saved_at INTEGER NOT NULL, saved_by TEXT NOT NULL, report TEXT NOT NULL)",
    "CREATE INDEX assessment_by_stay ON assessment (stay)",

    "CREATE TABLE draft (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " stay INTEGER REFERENCES stay ON DELETE CASCADE, revision INTEGER NOT NULL,"
    " admitted_at INTEGER, saved_admitted_at INTEGER, reference TEXT NOT NULL COLLATE NOCASE,"
    " name TEXT NOT NULL, user INTEGER NOT NULL, written_at INTEGER NOT NULL,"
    " written_by TEXT NOT NULL)",
    "CREATE TABLE draft_entry (draft INTEGER NOT NULL REFERENCES draft ON DELETE "
    "CASCADE," ENTRY_COLUMNS " PRIMARY KEY (draft, position)) WITHOUT ROWID",

    "CREATE TABLE verdict (model TEXT NOT NULL, version TEXT NOT NULL,"
    " cohort_stamp INTEGER NOT NULL, checked_at INTEGER NOT NULL, warning TEXT,"
    " PRIMARY KEY (model, version)) WITHOUT ROWID",
    NULL,
};
