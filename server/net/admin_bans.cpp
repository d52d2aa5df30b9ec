#include "fray/net/admin_bans.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "fray/net/cluster/forwarding.hpp"
#include "fray/net/store_calls.hpp"
#include "fray/protocol/link.hpp"
#include "fray/support/text.hpp"

namespace fray::net {
namespace {

// Long enough, and within the range of every clock.
constexpr std::chrono::minutes ban_for_good = std::chrono::days(100 * 365);
// On a request between nodes: count the player's connections, and do nothing else.
constexpr const char* only_counts = "fray-only-count";

std::chrono::minutes ban_length(const http::Request& request, BanLength length) {
  if (length == BanLength::for_good) {
    if (request.body.empty() && request.query.empty()) return ban_for_good;
    throw protocol::Error(protocol::code::bad_request, "a ban lasts until it is lifted; for a while, kick");
  }
  request.require_only("minutes");
  const std::chrono::minutes asked(request.number("minutes").value_or(limits::kick_bar.count()));
  if (asked <= limits::longest_kick_bar) return asked;
  throw protocol::Error(protocol::code::bad_request,
                        fmt::format(R"("minutes" must be at most {})", limits::longest_kick_bar.count()));
}

http::Response count_response(int connections) {
  return http::json_response([&](JsonWriter& out) { out.field("connections", connections); });
}

int count_in(const http::Response& response) { return nlohmann::json::parse(response.body).value("connections", 0); }

void kick_here(Connections& connections, BanLength length, const http::Request& request, const http::Reply& reply) {
  const std::string& player = request.captures.at(0);
  const bool kicks = request.header(only_counts).empty();
  if (kicks) connections.host().admission().bar(player, ban_length(request, length), request.loop->now());
  const auto found = std::make_shared<int>(0);
  connections.for_each(
      [player, found, kicks](Connection& connection) {
        if (!connection.player() || connection.player()->id != player) return;
        if (kicks) connection.dismiss(protocol::bye::kicked, "you were kicked by the server's operator");
        ++*found;
      },
      [reply, found] { reply(count_response(*found)); });
}

// First the store is asked whether it knows the player, and if not, the nodes.
struct Kick : std::enable_shared_from_this<Kick> {
  Kick(host::Host& own_host, http::Handler every_node, http::Request asked, http::Reply final_reply,
       std::chrono::minutes how_long)
      : host(own_host),
        on_nodes(std::move(every_node)),
        request(std::move(asked)),
        reply(std::move(final_reply)),
        length(how_long) {}

  const std::string& player() const { return request.captures.at(0); }

  void look_in_store() {
    ask_store(host, reply, [self = shared_from_this()](store::Store& store) {
      const store::Query own{.among = store::Query::Among::players_own, .player = self->player(), .limit = 1};
      const bool is_known = !store.list(own).empty() || store.bans({}).contains(self->player());
      self->request.loop->post(std::bind_front(is_known ? &Kick::carry_out : &Kick::look_on_nodes, self));
    });
  }

  void look_on_nodes() {
    http::Request counting = request;
    counting.headers[only_counts] = "yes";
    on_nodes(counting, [self = shared_from_this()](const http::Response& counted) {
      if (counted.status != 200) return self->reply(counted);
      if (count_in(counted) > 0) return self->request.loop->post([self] { self->carry_out(); });
      self->reply(http::error_response(
          {protocol::code::not_found,
           fmt::format("no player has the id {}; `fray admin list --player NAME --json` shows the ids",
                       quote(self->player()))}));
    });
  }

  std::string deed() const {
    if (length == std::chrono::minutes::zero()) return "is let back in";
    return length == ban_for_good ? "is kicked for good" : fmt::format("is kicked for {} minutes", length.count());
  }

  void carry_out() {
    const auto store_ban = [self = shared_from_this()](store::Store& store) {
      const bool lifts = self->length == std::chrono::minutes::zero();
      const Date until = self->request.loop->date() + self->length;
      const bool longer_one_stays = !lifts && store.bans(until).contains(self->player());
      if (!longer_one_stays) store.ban(self->player(), lifts ? std::nullopt : std::optional(until));
      spdlog::info("player {} {}", quote(self->player()),
                   longer_one_stays ? "is kept out for longer already" : self->deed());
      self->request.loop->post([self] { self->on_nodes(self->request, self->reply); });
    };
    ask_store(host, reply, store_ban, store::Access::serve);
  }

  host::Host& host;
  http::Handler on_nodes;
  http::Request request;
  http::Reply reply;
  std::chrono::minutes length;
};

}  // namespace

http::Handler kick_handler(Connections& connections, BanLength length) {
  const auto add_up = [](const http::Response& so_far, const http::Response& next) {
    return count_response(count_in(so_far) + count_in(next));
  };
  host::Host& host = connections.host();
  return [&host, length,
          on_nodes = on_every_node(host.cluster(), std::bind_front(kick_here, std::ref(connections), length), add_up)](
             const http::Request& request, const http::Reply& reply) {
    if (request.is_forwarded) return on_nodes(request, reply);
    std::make_shared<Kick>(host, on_nodes, request, reply, ban_length(request, length))->look_in_store();
  };
}

void list_bans(host::Host& host, const http::Request& request, const http::Reply& reply) {
  ask_store(host, reply, [reply, now = request.loop->date()](store::Store& store) {
    const std::map<std::string, Date> bans = store.bans(now);
    reply(http::json_response([&](JsonWriter& out) {
      out.key("bans").array(bans, [&](const auto& ban) {
        out.object([&] {
          out.field("player", ban.first);
          if (ban.second - now <= limits::longest_kick_bar) out.field("until", format_date(ban.second));
        });
      });
    }));
  });
}

void restore_bans(host::Host& host, const std::map<std::string, Date>& bans, const host::Loop& loop) {
  for (const auto& [player, until] : bans) {
    if (until > loop.date()) host.admission().bar(player, until - loop.date(), loop.now());
  }
}

}  // namespace fray::net
