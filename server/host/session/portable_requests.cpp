#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/session/request_relay.hpp"
#include "fray/host/session/session.hpp"

// How a session carries out an errand: its own once more, or that of a session on another node.
namespace fray::host {
namespace {

Answer attach(LiveMatch& live, const Job& job, const Player& player, const Following& following) {
  if (!following.seat) {
    Answer answer = jobs::spectate(live, job, player);
    answer.lines.clear();
    return answer;
  }
  const bool is_still_ours = live.record().metadata().seat_of(player.id) == following.seat &&
                             live.audience().arrival(*following.seat) <= following.arrival;
  if (is_still_ours) return {.then = Answer::Then::follow, .following = following};
  return {displaced_line(following.match), Answer::Then::unfollow};
}

}  // namespace

void Session::act_for(Player player, bool presence) {
  // It follows no detour itself, so a request never crosses more than one link.
  relay_.reset();
  player_ = std::move(player);
  want_presence(presence);
  // The player's own node has counted.
  chat_rate_ = Allowance::per_second(0);
}

void Session::perform(PortableRequest request) {
  Job job = open_job(request.id);
  if (request.kind == PortableRequest::Kind::request) {
    if (const auto refusal = take(protocol::parse_request(request.text))) answer(job.refuse(*refusal));
    return;
  }
  const std::string id = request.following.match;
  job.run = [&library = host_.library(), request = std::move(request), player = *player_](Match& match,
                                                                                          const Job& self) {
    if (request.kind == PortableRequest::Kind::attach) return attach(match.live(), self, player, request.following);
    const jobs::SeatRequest wanted{player, request.text};
    if (request.kind == PortableRequest::Kind::quick_seat)
      return jobs::join_quickly(match.live(), self, wanted, library);
    if (request.kind == PortableRequest::Kind::seat)
      return jobs::join(match.live(), self, wanted, /*names_match=*/true);
    throw protocol::Error(protocol::code::unavailable, "this match is on a server of an older release");
  };
  host_.submit(id, std::move(job));
}

bool Session::is_relayed() { return relay_ && relay_->carries(); }

void Session::match_moved(const std::string& match) {
  if (relay_ && follows(match)) relay_->match_moved();
}

}  // namespace fray::host
