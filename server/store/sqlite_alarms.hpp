#pragma once

#include "fray/store/sqlite.hpp"

// SQLite's side of `Store::beat` and `alarms`.
namespace fray::store {

std::chrono::milliseconds read_outages(sqlite::Database& database);
// False while no alarm is set, so that an idle server writes nothing.
bool needs_beat(sqlite::Database& database);
std::vector<Alarm> find_alarms(sqlite::Database& database, Date until, const Alarm& after, int most);

// The caller of these holds a write transaction.
void write_beat(sqlite::Database& database, Date now, std::chrono::milliseconds longest_gap,
                std::chrono::milliseconds grace);
// What the column `alarm` is to hold for the entry. The first alarm also counts as a beat.
std::int64_t arm(sqlite::Database& database, const Entry& entry);

}  // namespace fray::store
