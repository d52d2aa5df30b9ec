#include "fray/host/session.hpp"

#include <fmt/core.h>

#include "fray/host/jobs.hpp"
#include "fray/host/lines.hpp"
#include "fray/host/random.hpp"
#include "fray/support/text.hpp"
#include "fray/view/actions.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;
namespace request = protocol::request;

// 130 bits.
constexpr std::size_t seed_letters = 26;

}  // namespace

Session::Session(Host& host, Loop& loop, std::string address)
    : Peer(loop), host_(host), address_(std::move(address)), rate_(host.settings().requests_per_second) {}

void Session::receive(const protocol::LineSplitter::Line& line) {
  if (line.too_long) {
    return send(error_line(
        "", Error(code::too_large, fmt::format("a line holds at most {} bytes", protocol::longest_request_bytes))));
  }
  const protocol::Received received = protocol::parse_request(line.text);
  try {
    if (!rate_.allow(loop())) {
      throw Error(code::rate_limited,
                  fmt::format("more than {} requests a second", host_.settings().requests_per_second));
    }
    if (const auto* error = std::get_if<Error>(&received.content)) throw Error(*error);
    const auto& request = std::get<protocol::Request>(received.content);
    if (!player_ && !std::holds_alternative<request::Hello>(request))
      throw Error(code::unauthorized, "say hello first");
    std::visit([&](const auto& which) { handle(received.id, which); }, request);
  } catch (const Error& error) {
    send(error_line(received.id, error));
  }
}

void Session::end() {
  ended_ = true;
  stop_following();
}

void Session::hear(const std::string& match, std::string_view lines) {
  if (following_ && following_->match == match) send(lines);
}

void Session::answer(const Answer& answer) {
  if (answer.follow) {
    if (following_ && following_->match != answer.follow->match) stop_following();
    following_ = answer.follow;
  }
  if (ended_) return stop_following();
  send(answer.lines);
  busy_ = false;
  resume();
}

void Session::handle(const std::string& id, const request::Hello& hello) {
  Welcome welcome = host_.door().admit(hello, address_, loop().now());
  if (player_ && player_->id != welcome.player.id) stop_following();
  player_ = std::move(welcome.player);
  const bool heartbeats = hello.heartbeat.value_or(false);
  send(ok_line(id, [&](JsonWriter& out) {
    out.field("protocol", protocol::version);
    out.field("player", player_->id);
    out.field("token", welcome.token);
    if (heartbeats) out.field("heartbeat_ms", host_.settings().heartbeat.count());
  }));
  greeted(heartbeats);
}

void Session::handle(const std::string& id, const request::Ping& /*ping*/) { send(ok_line(id)); }

void Session::handle(const std::string& id, const request::Scenarios& /*scenarios*/) {
  send(ok_line(id, [&](JsonWriter& out) {
    out.key("scenarios").array(host_.library().offers(), [&](const Offer& offer) {
      out.object([&] {
        out.field("name", offer.full_name());
        out.field("title", offer.scenario->title);
        out.field("description", offer.scenario->description);
        out.field("seats", offer.scenario->seats);
      });
    });
  }));
}

void Session::handle(const std::string& id, const request::Create& create) {
  const Offer offer = host_.library().find(create.scenario);
  if (create.seed && create.seed->size() > limits::seed_bytes) {
    throw Error(code::bad_request, fmt::format("a seed has at most {} bytes", limits::seed_bytes));
  }
  host_.door().admit_match(address_, host_.matches_in_memory(), loop().now());
  host_.create({offer.pack, offer.scenario->name, create.seed ? *create.seed : random_code(seed_letters),
                create.seed.has_value()},
               open_job(id, jobs::created));
}

void Session::handle(const std::string& id, const request::Join& join) {
  host_.submit(tidy_code(join.match), open_job(id, [player = *player_](Match& match, const Job& job) {
                 return jobs::join(match, job, player);
               }));
}

void Session::handle(const std::string& id, const request::Spectate& spectate) {
  host_.submit(tidy_code(spectate.match), open_job(id, jobs::spectate));
}

void Session::handle(const std::string& id, const request::View& /*view*/) {
  const Following& followed = following();
  host_.submit(followed.match, open_job(id, [seat = followed.seat](Match& match, const Job& job) {
                 return jobs::view(match, job, seat);
               }));
}

void Session::handle(const std::string& id, const request::Command& command) {
  if (command.seq < 1) throw Error(code::bad_request, R"("seq" counts from 1)");
  engine::Action action = view::read_action(command.action);
  const Following& followed = following();
  if (command.match && tidy_code(*command.match) != followed.match) {
    throw Error(code::stale, fmt::format("that command was meant for match {}, and this is {}", quote(*command.match),
                                         followed.match));
  }
  if (!followed.seat) throw Error(code::unauthorized, "a spectator has no seat to command");
  const jobs::Order order{{*followed.seat, std::move(action)}, command.seq, command.tick};
  host_.submit(followed.match,
               open_job(id, [order](Match& match, const Job& job) { return jobs::command(match, job, order); }));
}

Job Session::open_job(const std::string& id, decltype(Job::run) run) {
  busy_ = true;
  return {shared_from_this(), id, std::move(run)};
}

const Following& Session::following() const {
  if (!following_) throw Error(code::bad_request, "join a match first");
  return *following_;
}

void Session::stop_following() {
  if (following_) host_.leave(following_->match, shared_from_this());
  following_.reset();
}

}  // namespace fray::host
