#include "fray/host/lobby/planning.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/bots/kind.hpp"
#include "fray/content/problems.hpp"
#include "fray/host/base/limits.hpp"
#include "fray/host/base/random.hpp"
#include "fray/host/lobby/player_setup.hpp"
#include "fray/protocol/error.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

// 130 bits.
constexpr std::size_t seed_letters = 26;

int within(std::string_view field, int value, int least, int most) {
  if (value >= least && value <= most) return value;
  throw Error(code::bad_request, fmt::format("{} must be from {} to {}, not {}", quote(field), least, most, value));
}

TimerTerms timer_of(const engine::Scenario& scenario, const std::optional<protocol::Timer>& asked) {
  if (!asked) return default_timer(scenario);
  if (scenario.tick_rate > 0) throw Error(code::bad_request, "a real-time match has no turn timer");
  constexpr std::array<std::string_view, 2> outcomes{"wait", "bot"};
  const std::string on_expiry = asked->on_expiry.value_or(default_timer(scenario).bot_on_expiry ? "bot" : "wait");
  if (std::ranges::count(outcomes, on_expiry) == 0) {
    throw Error(code::bad_request, unknown_name("on_expiry", on_expiry, outcomes));
  }
  return {within("turn_ms", asked->turn_ms, limits::shortest_turn_ms, limits::longest_timer_ms),
          within("bank_ms", asked->bank_ms.value_or(0), 0, limits::longest_timer_ms), on_expiry == "bot"};
}

// With sorted keys and no spaces, so that its hash does not depend on how it was written.
std::string setup_of(const protocol::request::Create& request) {
  if (!request.setup && !request.turn_limit) return {};
  nlohmann::json setup = request.setup ? nlohmann::json::parse(request.setup->json) : nlohmann::json::object();
  if (request.turn_limit && setup.is_object()) {
    setup["turn_limit"] = within("turn_limit", *request.turn_limit, 1, limits::turn_limit);
  }
  return setup.dump();
}

// Throws protocol::Error unless a player could give that setup today.
std::shared_ptr<const engine::Scenario> scenario_of_rematch(const replay::Origin& origin, const engine::Scenario& own) {
  if (origin.changes.empty()) return origin.setup().scenario;
  if (nlohmann::json::parse(origin.changes).contains("spawns")) require_player_setup(own);
  try {
    auto changed = origin.setup().scenario;
    check_setup_of_a_player(origin, *changed);
    return changed;
  } catch (const content::InvalidPack& setup) {
    throw Error(code::bad_request, fmt::format("the pack has changed, and the setup no longer fits: {}", setup.what()));
  }
}

}  // namespace

NewMatch plan_match(const OfferedScenario& offered, const protocol::request::Create& request, const Player& creator) {
  const bool by_player = !creator.id.empty();
  if (by_player && request.setup) require_player_setup(*offered.scenario);
  if (request.seed && request.seed->text.size() > limits::seed_bytes) {
    throw Error(code::bad_request, fmt::format("a seed has at most {} bytes", limits::seed_bytes));
  }
  NewMatch match{{offered.pack, offered.scenario->name, request.seed ? request.seed->text : random_code(seed_letters),
                  request.seed.has_value()}};
  match.origin.changes = setup_of(request);
  if (by_player && match.origin.changes.size() > limits::player_setup::bytes) {
    throw Error(code::bad_request, fmt::format("a player's setup has at most {} bytes", limits::player_setup::bytes));
  }
  const std::shared_ptr<const engine::Scenario> changed = match.origin.setup().scenario;
  const engine::Scenario& scenario = *changed;
  if (by_player && request.setup) check_setup_of_a_player(match.origin, scenario);
  match.metadata.terms = {creator.id, request.is_public.value_or(false), request.pausable.value_or(true),
                          timer_of(scenario, request.timer)};
  if (request.bot_kind && !bots::kind_named(*request.bot_kind))
    throw Error(code::bad_request, unknown_name("bot_kind", *request.bot_kind, names_of(bots::Kind{})));
  match.metadata.terms.bot_kind = request.bot_kind.value_or("");
  match.metadata.seats.resize(scenario.seats - within("bots", request.bots.value_or(0), 0, scenario.seats));
  match.metadata.seats.resize(scenario.seats, {.plan = SeatHolder::Plan::bot});
  return match;
}

NewMatch plan_rematch(const OfferedScenario& offered, const replay::Origin& origin, const MatchMetadata& metadata,
                      const Player& creator) {
  NewMatch match{origin, {metadata.terms}};
  match.origin.seed = random_code(seed_letters);
  match.origin.seeded = false;
  match.origin.pack = offered.pack;
  match.origin.facts.reset();
  match.metadata.terms.creator = creator.id;
  match.metadata.terms.is_public = false;
  for (const SeatHolder& seat : metadata.seats) {
    match.metadata.seats.push_back({.plan = seat.taken() ? SeatHolder::Plan::player : seat.plan,
                                    .reserved_for = seat.player.id,
                                    .reserved_name = seat.player.name});
  }
  if (offered.pack->hash == origin.pack->hash) return match;

  const auto scenario = scenario_of_rematch(match.origin, *offered.scenario);
  match.metadata.seats.resize(scenario->seats);
  const bool had_default_timer =
      metadata.terms.timer == default_timer(origin.pack->rules->scenarios.at(origin.scenario));
  if (scenario->tick_rate > 0 || had_default_timer) {
    match.metadata.terms.timer = default_timer(*scenario);
  }
  return match;
}

}  // namespace fray::host
