#include "fray/host/lobby/lists.hpp"

#include <charconv>

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/lobby/match_entries.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/host/match/listing.hpp"
#include "fray/host/match/vacancies.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

void write_scenario(JsonWriter& out, const OfferedScenario& offered) {
  const engine::Scenario& scenario = *offered.scenario;
  out.object([&] {
    out.field("name", offered.full_name());
    out.field("title", scenario.title);
    out.field("description", scenario.description);
    out.field("seats", scenario.seats);
    out.field("min_seats", scenario.min_seats);
    out.field("late_join", scenario.late_join);
    out.key("classes").array(scenario.classes, [&](const engine::ActorKind* kind) {
      out.object([&] {
        out.field("name", kind->name);
        out.field("title", kind->title);
        out.field("description", kind->description);
      });
    });
    out.field("pack_title", offered.pack->rules->title);
  });
}

MatchPage find_page(store::Store& store, store::Query query) {
  MatchPage page;
  try {
    // One more tells whether another page follows.
    ++query.limit;
    page.matches = store.list(query);
    if (std::ssize(page.matches) == query.limit) {
      page.matches.pop_back();
      page.next = std::to_string(page.matches.at(query.limit - 2).number);
    }
  } catch (const std::exception& fault) {
    spdlog::error("cannot list matches: {}", printable(fault.what()));
    page.failure.emplace(unreadable_store());
  }
  return page;
}

}  // namespace

store::Query read_query(const protocol::request::Matches& request, const Library& library, const std::string& player) {
  using enum store::Query::Among;
  store::Query query{.among = request.mine.value_or(false) ? players_own : lobby,
                     .player = player,
                     .status = request.status.value_or(""),
                     .limit = page_size(request.limit)};
  if (request.scenario) query.scenario = library.find(*request.scenario).full_name();
  if (request.status && !engine::from_name<engine::Phase>(*request.status)) {
    throw Error(code::bad_request, unknown_name("status", *request.status, names_of(engine::Phase{})));
  }
  if (const std::int64_t cursor = read_cursor(request.after); cursor > 0) query.before = cursor;
  return query;
}

void read_page(store::Journal& journal, const store::Query& query, Loop& loop,
               std::function<void(const MatchPage&)> done) {
  journal.read([query, &loop, done = std::move(done)](store::Store& store) mutable {
    loop.post([page = find_page(store, query), done = std::move(done)] { done(page); });
  });
}

void write_matches(JsonWriter& out, const MatchPage& page, const store::Query& query) {
  out.key("matches").array(page.matches, [&](const store::Listed& match) {
    if (query.among == store::Query::Among::all) return out.raw(operators_entry(match));
    out.raw(query.among == store::Query::Among::players_own ? own_entry(match, query.player) : public_entry(match));
  });
  if (!page.next.empty()) out.field("next", page.next);
}

void write_if_open(JsonWriter& out, const MatchRecord& record, const std::string& player) {
  std::vector<std::string> summaries;
  if (!record.metadata().seat_of(player) && !free_seats(record, player).empty()) {
    summaries.push_back(listing_of(record).summary);
  }
  out.key("matches").array(summaries, [&](const std::string& summary) { out.raw(summary); });
}

void write_scenarios(JsonWriter& out, std::span<const OfferedScenario> offered_scenarios,
                     const protocol::request::Scenarios& request) {
  const std::size_t first = std::min<std::size_t>(read_cursor(request.after), offered_scenarios.size());
  const std::size_t end = std::min(first + page_size(request.limit), offered_scenarios.size());
  out.key("scenarios").array(offered_scenarios.subspan(first, end - first), [&](const OfferedScenario& offered) {
    write_scenario(out, offered);
  });
  if (end < offered_scenarios.size()) out.field("next", std::to_string(end));
}

int page_size(std::optional<int> limit) {
  if (limit == 0) throw Error(code::bad_request, R"("limit" must be 1 or more)");
  return std::min(limit.value_or(limits::page), limits::page);
}

std::int64_t read_cursor(const std::optional<std::string>& after) {
  if (!after || after->empty()) return 0;
  std::int64_t cursor = 0;
  const char* end = after->data() + after->size();
  if (std::from_chars(after->data(), end, cursor).ptr != end || cursor <= 0) {
    throw Error(code::bad_request, R"("after" must be the "next" of an earlier answer)");
  }
  return cursor;
}

}  // namespace fray::host
