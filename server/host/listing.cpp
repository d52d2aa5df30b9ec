#include "fray/host/listing.hpp"

#include <charconv>

#include <spdlog/spdlog.h>

#include "fray/host/failures.hpp"
#include "fray/host/limits.hpp"
#include "fray/host/lines.hpp"
#include "fray/host/seating.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

int page_size(std::optional<int> limit) {
  if (limit == 0) throw Error(code::bad_request, R"("limit" must be 1 or more)");
  return std::min(limit.value_or(limits::page), limits::page);
}

void write_scenario(JsonWriter& out, const Offer& offer) {
  const engine::Scenario& scenario = *offer.scenario;
  out.object([&] {
    out.field("name", offer.full_name());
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
  });
}

}  // namespace

bool is_in_lobby(const Game& game) {
  return game.roster().terms.is_public && game.world().phase != engine::Phase::finished;
}

store::Listing listing_of(const Game& game) {
  const Roster& roster = game.roster();
  const engine::World& world = game.world();
  store::Listing listing{.scenario = Offer{game.origin().pack, &world.scenario()}.full_name(),
                         .status = std::string(name_of(world.phase)),
                         .in_lobby = is_in_lobby(game),
                         .in_quick_pool = jobs::is_in_quick_pool(game)};
  for (const SeatHolder& seat : roster.seats) {
    const std::string& player = seat.taken() ? seat.player.id : seat.reserved_for;
    if (!player.empty() && std::ranges::count(listing.players, player) == 0) listing.players.push_back(player);
  }
  JsonWriter out(listing.summary);
  out.object([&] {
    out.field("match", game.id());
    out.field("scenario", listing.scenario);
    out.field("title", world.scenario().title);
    out.field("status", listing.status);
    out.field("seats", roster.seats.size());
    out.field("free_seats", jobs::free_seats(game, "").size());
    write_players(out.key("players"), roster);
  });
  return listing;
}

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

void write_matches(JsonWriter& out, const MatchPage& page) {
  out.key("matches").array(page.matches, [&](const store::Listed& match) { out.raw(match.summary); });
  if (!page.next.empty()) out.field("next", page.next);
}

void write_if_open(JsonWriter& out, const Game& game, const std::string& player) {
  std::vector<std::string> summaries;
  if (!game.roster().seat_of(player) && !jobs::free_seats(game, player).empty()) {
    summaries.push_back(listing_of(game).summary);
  }
  out.key("matches").array(summaries, [&](const std::string& summary) { out.raw(summary); });
}

void write_scenarios(JsonWriter& out, std::span<const Offer> offers, const protocol::request::Scenarios& request) {
  const std::size_t first = std::min<std::size_t>(read_cursor(request.after), offers.size());
  const std::size_t end = std::min(first + page_size(request.limit), offers.size());
  out.key("scenarios").array(offers.subspan(first, end - first), [&](const Offer& offer) {
    write_scenario(out, offer);
  });
  if (end < offers.size()) out.field("next", std::to_string(end));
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
