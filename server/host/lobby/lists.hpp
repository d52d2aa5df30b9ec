#pragma once

#include <functional>
#include <span>

#include "fray/host/match/library.hpp"
#include "fray/host/match/match_record.hpp"
#include "fray/protocol/error.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/store/journal.hpp"
#include "fray/support/json_writer.hpp"

// Lists of scenarios and matches, a page at a time. What is asked wrongly is thrown as a protocol::Error.
namespace fray::host {

struct MatchPage {
  // Each summary is a JSON object.
  std::vector<store::Listed> matches;
  // The cursor of the next page; empty on the last.
  std::string next;
  std::optional<protocol::Error> failure;
};

// Among the public matches, or with `mine` the player's own.
store::Query read_query(const protocol::request::Matches& request, const Library& library, const std::string& player);
// Of the stored matches, loaded or not. Calls back on `loop`.
void read_page(store::Journal& journal, const store::Query& query, Loop& loop,
               std::function<void(const MatchPage&)> done);

// Each of these writes fields into an open object.
void write_matches(JsonWriter& out, const MatchPage& page, const store::Query& query);
// Lists the match only if the player could take a new seat in it, and so would learn as much by joining.
void write_if_open(JsonWriter& out, const MatchRecord& record, const std::string& player);
void write_scenarios(JsonWriter& out, std::span<const OfferedScenario> offered_scenarios,
                     const protocol::request::Scenarios& request);

int page_size(std::optional<int> limit);
// 0 if there is none.
std::int64_t read_cursor(const std::optional<std::string>& after);

}  // namespace fray::host
