#include "fray/net/admin.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "fray/host/base/random.hpp"
#include "fray/host/lobby/lists.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/net/cluster/forwarding.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"
#include "fray/view/view.hpp"

namespace fray::net {
namespace {

using http::Reply;
using http::Request;
namespace code = protocol::code;

void list_matches(host::Host& host, const Request& request, const Reply& reply) {
  const protocol::request::Matches wanted{
      .status = request.parameter("status"), .after = request.parameter("after"), .limit = request.number("limit")};
  store::Query query = read_query(wanted, host.library(), request.parameter("player").value_or(""));
  query.among = query.player.empty() ? store::Query::Among::all : store::Query::Among::players_own;
  host::read_page(host.journal(), query, *request.loop, [reply](const host::MatchPage& page) {
    if (page.failure) return reply(http::error_response(*page.failure));
    reply(http::json_response([&](JsonWriter& out) { write_matches(out, page); }));
  });
}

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
                       const host::Answer& answer) { reply(http::response_to(answer)); }});
}

// An end cannot be taken back, so a winner that is given the wrong way must not become a draw.
void require_only(const Request& request, std::string_view parameter) {
  if (request.body.empty() && request.query.size() == request.query.count(parameter)) return;
  throw protocol::Error(code::bad_request, fmt::format("this route takes no body, and only ?{}=", parameter));
}

void end_match(host::Host& host, const Request& request, const Reply& reply) {
  require_only(request, "winner");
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

void kick(Connections& connections, const Request& request, const Reply& reply) {
  require_only(request, "minutes");
  const std::string& player = request.captures.at(0);
  const std::chrono::minutes bar(request.number("minutes").value_or(limits::kick_bar.count()));
  if (bar > limits::longest_kick_bar) {
    throw protocol::Error(code::bad_request,
                          fmt::format(R"("minutes" must be at most {})", limits::longest_kick_bar.count()));
  }
  connections.host().admission().bar(player, bar, request.loop->now());
  spdlog::info("kicked player {} for {} minutes", quote(player), bar.count());
  const auto closed = std::make_shared<int>(0);
  connections.for_each(
      [player, closed](Connection& connection) {
        if (!connection.player() || connection.player()->id != player) return;
        connection.dismiss(protocol::bye::kicked, "you were kicked by the server's operator");
        ++*closed;
      },
      [reply, closed] { reply(http::json_response([&](JsonWriter& out) { out.field("connections", *closed); })); });
}

http::Response add_kicks(const http::Response& so_far, const http::Response& next) {
  const auto count = [](const http::Response& one) { return nlohmann::json::parse(one.body).value("connections", 0); };
  return http::json_response([&](JsonWriter& out) { out.field("connections", count(so_far) + count(next)); });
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
  add("GET", "/matches", std::bind_front(list_matches, std::ref(host)));
  add("GET", "/matches/*", [&](const Request& request, const Reply& reply) { submit(host, request, reply, inspect); });
  add("POST", "/matches/*/end", std::bind_front(end_match, std::ref(host)));
  add("POST", "/matches/*/control", std::bind_front(hand_over, std::ref(host)));
  add("POST", "/players/*/kick",
      on_every_node(host.cluster(), std::bind_front(kick, std::ref(connections)), add_kicks));
  const auto reload_here = [&host, reload = std::move(reload_packs)](const Request& /*request*/, const Reply& reply) {
    reload([&host, reply](const std::optional<std::string>& failure) {
      reply(failure ? http::error_response({http::invalid_pack, *failure}, 422) : list_scenarios(host));
    });
  };
  add("POST", "/packs/reload", on_every_node(host.cluster(), reload_here, keep_first));
}

}  // namespace fray::net
