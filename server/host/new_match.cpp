#include "fray/host/new_match.hpp"

#include <fmt/core.h>

#include "fray/host/limits.hpp"
#include "fray/host/random.hpp"
#include "fray/protocol/error.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

constexpr std::size_t match_id_letters = 8;
// 130 bits.
constexpr std::size_t seed_letters = 26;

int within(std::string_view field, int value, int least, int most) {
  if (value >= least && value <= most) return value;
  throw Error(code::bad_request, fmt::format("{} must be from {} to {}, not {}", quote(field), least, most, value));
}

TimerTerms timer_of(const engine::Scenario& scenario, const std::optional<protocol::Timer>& asked) {
  if (!asked) return {};
  std::ignore = scenario;
  constexpr std::array<std::string_view, 2> outcomes{"wait", "bot"};
  const std::string on_expiry = asked->on_expiry.value_or("wait");
  if (std::ranges::count(outcomes, on_expiry) == 0) {
    throw Error(code::bad_request, unknown_name("on_expiry", on_expiry, outcomes));
  }
  return {within("turn_ms", asked->turn_ms, limits::shortest_turn_ms, limits::longest_timer_ms),
          within("bank_ms", asked->bank_ms.value_or(0), 0, limits::longest_timer_ms), on_expiry == "bot"};
}

}  // namespace

std::string new_match_id() { return random_code(match_id_letters); }

NewMatch plan_match(const Offer& offer, const protocol::request::Create& request, const Player& creator) {
  const engine::Scenario& scenario = *offer.scenario;
  if (request.seed && request.seed->text.size() > limits::seed_bytes) {
    throw Error(code::bad_request, fmt::format("a seed has at most {} bytes", limits::seed_bytes));
  }
  NewMatch match{{offer.pack, scenario.name, request.seed ? request.seed->text : random_code(seed_letters),
                  request.seed.has_value()}};
  match.roster.terms = {creator.id, request.is_public.value_or(false), request.pausable.value_or(true),
                        timer_of(scenario, request.timer)};
  match.roster.seats.resize(scenario.seats - within("bots", request.bots.value_or(0), 0, scenario.seats));
  match.roster.seats.resize(scenario.seats, {.plan = SeatHolder::Plan::bot});
  return match;
}

NewMatch plan_rematch(const replay::Origin& origin, const Roster& roster, const Player& creator) {
  NewMatch match{origin, {roster.terms}};
  match.origin.seed = random_code(seed_letters);
  match.origin.seeded = false;
  match.roster.terms.creator = creator.id;
  match.roster.terms.is_public = false;
  for (const SeatHolder& seat : roster.seats) {
    match.roster.seats.push_back(
        {.plan = seat.taken() ? SeatHolder::Plan::player : seat.plan, .reserved_for = seat.player.id});
  }
  return match;
}

}  // namespace fray::host
