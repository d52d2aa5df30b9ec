#pragma once

#include "fray/store/postgres/database.hpp"
#include "fray/store/store.hpp"
#include "fray/support/text.hpp"

// PostgreSQL's side of `Store::list` and `unlist`.
namespace fray::store::postgres {

std::vector<Listed> find_listings(Database& database, const Query& query);
// Gives those of version 1 their outcomes and their terms.
void upgrade_listings(Database& database);
int hide_abandoned(Database& database, std::chrono::seconds age, int most);

// For `string_to_array` to split at each line end.
std::string as_lines(const auto& texts) {
  std::string lines;
  for (const std::string& text : texts) lines += (lines.empty() ? "" : "\n") + printable(text);
  return lines;
}

// The statement that `find_listings` runs for a query without terms or times.
extern const char* const finder;

}  // namespace fray::store::postgres
