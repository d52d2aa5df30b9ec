#include "fray/backend/match_request.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/engine/model/limits.hpp"
#include "fray/host/lobby/planning.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::backend {
namespace {

using content::Fields;
using content::Node;
using protocol::Error;
namespace code = protocol::code;

// The host checks each range, in the words that it uses for players.
constexpr int any_number = std::numeric_limits<int>::max();

std::optional<protocol::Seed> read_seed(const Node& seed) {
  if (!seed) return {};
  if (seed.is_text()) return protocol::Seed{*seed.raw_text()};
  const nlohmann::json& number = *seed.value();
  if (number.is_number_integer()) return protocol::Seed{number.dump()};
  const auto whole = whole_number(number);
  if (!whole) seed.fail_expecting("text or a whole number");
  return protocol::Seed{std::to_string(whole.value_or(0))};
}

void read_timer(Fields& fields, protocol::Timer& timer) {
  timer.turn_ms = fields.required("turn_ms").number(0, any_number).value_or(0);
  timer.bank_ms = fields.optional("bank_ms").number(0, any_number);
  timer.on_expiry = fields.optional("on_expiry").raw_text();
}

void read_seat(Fields& fields, MatchRequest::Seat& seat) {
  const Node subject = fields.optional("subject");
  seat = {subject.raw_text(), fields.optional("bot").flag().value_or(false),
          fields.optional("open").flag().value_or(false)};
  if (seat.subject == "") subject.fail("a subject cannot be empty");
  if (int{seat.subject.has_value()} + int{seat.bot} + int{seat.open} > 1) {
    fields.object().fail(R"(a seat has only one of "subject", "bot" and "open")");
  }
}

void reserve(host::MatchMetadata& metadata, std::size_t index, const MatchRequest::Seat& wanted,
             const host::Admission& admission) {
  host::SeatHolder& seat = metadata.seats.at(index);
  seat.needs_ticket = !wanted.subject && !wanted.open;
  if (wanted.bot) seat.plan = host::SeatHolder::Plan::bot;
  if (!wanted.subject) return;
  if (!admission.takes_jwts()) throw Error(code::bad_request, "a seat for a subject needs a server with --jwt-key");
  std::string player = admission.tokens().player_id(*wanted.subject);
  if (std::ranges::count(metadata.seats, player, &host::SeatHolder::reserved_for) > 0) {
    throw Error(code::bad_request, fmt::format("the subject {} has two seats", quote(*wanted.subject)));
  }
  seat.reserved_for = std::move(player);
}

}  // namespace

void read_match_request(Fields& fields, MatchRequest& asked) {
  protocol::request::Create& create = asked.create;
  create.scenario = fields.required("scenario").raw_text().value_or("");
  if (const Node setup = fields.optional("setup")) create.setup = protocol::Setup{setup.json()};
  create.seed = read_seed(fields.optional("seed"));
  create.is_public = fields.optional("public").flag();
  create.pausable = fields.optional("pausable").flag();
  create.bot_kind = fields.optional("bot_kind").raw_text();
  create.turn_limit = fields.optional("turn_limit").number(0, any_number);
  fields.optional("timer").fields([&](Fields& timer) { read_timer(timer, create.timer.emplace()); });
  asked.classes = fields.optional("classes").flag().value_or(false);
  for (const Node& seat : fields.optional("seats").items(engine::limits::seats)) {
    seat.fields([&](Fields& parts) { read_seat(parts, asked.seats.emplace_back()); });
  }
}

host::NewMatch plan_requested_match(host::Host& host, const MatchRequest& asked) {
  host::NewMatch match = plan_match(host.library().find(asked.create.scenario), asked.create, {});
  host::MatchMetadata& metadata = match.metadata;
  if (asked.seats.size() > metadata.seats.size()) {
    throw Error(code::bad_request,
                fmt::format(R"("seats" lists {}, and this match has {})", asked.seats.size(), metadata.seats.size()));
  }
  for (std::size_t seat = 0; seat < metadata.seats.size(); ++seat) {
    reserve(metadata, seat, seat < asked.seats.size() ? asked.seats[seat] : MatchRequest::Seat{}, host.admission());
  }
  metadata.terms.classes = asked.classes;
  host.accounts().totals().check_room_for_a_match();
  return match;
}

}  // namespace fray::backend
