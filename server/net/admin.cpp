#include "fray/net/admin.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/random.hpp"
#include "fray/host/match/authors.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/net/admin_bans.hpp"
#include "fray/net/admin_search.hpp"
#include "fray/net/cluster/forwarding.hpp"
#include "fray/view/view.hpp"

namespace fray::net {
namespace {

using http::Reply;
using http::Request;
namespace code = protocol::code;

void write_seat(JsonWriter& out, const host::LiveMatch& live, engine::Seat seat) {
  const host::SeatHolder& holder = live.record().metadata()[seat];
  if (!holder.taken()) return;
  out.object([&] {
    out.field("seat", number_of(seat));
    out.field("player", holder.player.id);
    out.field("name", holder.player.name);
    out.field("connected", live.audience().count(seat) > 0);
    out.field("next_seq", holder.next_seq);
  });
}

host::Answer inspect(host::LiveMatch& live) {
  const host::MatchRecord& record = live.record();
  // A recorder would see sealed choices.
  const view::Viewer viewer = record.world().seals_choices() ? view::omniscient : view::recorder;
  return {http::json_response([&](JsonWriter& out) {
            out.field("match", record.id());
            out.field("steps", record.metadata().steps);
            out.field("paused", record.metadata().paused);
            out.field("spectators", live.audience().count({}));
            out.key("players").array(record.metadata().every_seat(),
                                     [&](engine::Seat seat) { write_seat(out, live, seat); });
            view::write_state(out.key("state"), record.battle(), viewer, record.origin().seeded);
          }).body};
}

// Replies with the lines of the work's answer, once all that it did is stored.
void submit(host::Host& host, const Request& request, const Reply& reply,
            std::function<host::Answer(host::LiveMatch&)> work) {
  host.matches().submit(
      host::tidy_code(request.captures.at(0)),
      {.run = [work = std::move(work)](host::LiveMatch& live, const host::Job& /*job*/) { return work(live); },
       .done = [reply](host::Match& /*match*/, const host::Job& /*job*/,
                       const host::Answer& answer) { reply(http::response_to(answer)); },
       .outsider = &host::the_operator()});
}

void end_match(host::Host& host, const Request& request, const Reply& reply) {
  // An end cannot be taken back, so a winner that is given the wrong way must not become a draw.
  request.require_only("winner");
  submit(host, request, reply, [winner = request.parameter("winner")](host::LiveMatch& live) {
    host::jobs::end(live, winner);
    spdlog::info("match {} ended by the operator", live.record().id());
    return inspect(live);
  });
}

void hand_over(host::Host& host, const Request& request, const Reply& reply) {
  const std::optional<int> seat = request.number("seat");
  const std::optional<std::string> to = request.parameter("to");
  if (!seat || (to != "bot" && to != "player"))
    throw protocol::Error(code::bad_request, R"(this needs a "seat", and "to" must be "bot" or "player")");
  submit(host, request, reply, [seat = *seat, to = *to](host::LiveMatch& live) {
    host::jobs::hand_over(live, seat, to == "bot");
    spdlog::info("the operator handed seat {} of match {} to its {}", seat, live.record().id(), to);
    return inspect(live);
  });
}

http::Response make_ticket(host::Host& host, const Request& request) {
  const Date expires = request.loop->date() + host::limits::operator_ticket;
  return http::json_response([&](JsonWriter& out) {
    out.field("token", host.admission().operator_ticket(expires));
    out.field("expires", format_date(expires));
  });
}

http::Response keep_first(const http::Response& so_far, const http::Response& /*next*/) { return so_far; }

http::Response list_scenarios(host::Host& host) {
  return http::json_response([&](JsonWriter& out) {
    out.key("scenarios").array(host.library().offered_scenarios(), [&](const host::OfferedScenario& offered) {
      out.value(offered.full_name());
    });
  });
}

}  // namespace

void add_admin_routes(http::Router& router, const std::string& token, Connections& connections,
                      ReloadPacks reload_packs) {
  host::Host& host = connections.host();
  const auto add = [&](const char* method, const std::string& pattern, http::Handler handler) {
    router.add(method, "/v1/admin" + pattern, http::with_bearer(token, std::move(handler)));
  };
  add("GET", "/matches", std::bind_front(search_matches, std::ref(host)));
  add("GET", "/marks", std::bind_front(list_marks, std::ref(host)));
  add("GET", "/matches/*/steps", std::bind_front(list_steps, std::ref(host)));
  add("GET", "/matches/*/recording", std::bind_front(export_match, std::ref(host)));
  add("GET", "/matches/*", [&](const Request& request, const Reply& reply) { submit(host, request, reply, inspect); });
  add("POST", "/matches/*/end", std::bind_front(end_match, std::ref(host)));
  add("POST", "/matches/*/control", std::bind_front(hand_over, std::ref(host)));
  add("POST", "/players/*/kick", kick_handler(connections, BanLength::as_asked));
  add("POST", "/players/*/ban", kick_handler(connections, BanLength::for_good));
  add("GET", "/bans", std::bind_front(list_bans, std::ref(host)));
  add("POST", "/ticket", [&](const Request& request, const Reply& reply) { reply(make_ticket(host, request)); });
  const auto reload_here = [&host, reload = std::move(reload_packs)](const Request& /*request*/, const Reply& reply) {
    reload([&host, reply](const std::optional<std::string>& failure) {
      reply(failure ? http::error_response({http::invalid_pack, *failure}, 422) : list_scenarios(host));
    });
  };
  add("POST", "/packs/reload", on_every_node(host.cluster(), reload_here, keep_first));
}

}  // namespace fray::net
