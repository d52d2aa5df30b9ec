#include <fmt/core.h>

#include "fray/host/base/random.hpp"
#include "fray/host/lobby/rematch.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/downloads.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/session/session.hpp"
#include "fray/host/watch/watcher.hpp"
#include "fray/support/text.hpp"
#include "fray/view/actions.hpp"

// How a session checks each request about matches, and which job it makes of it.
namespace fray::host {

using engine::Seat;
using protocol::Error;
namespace code = protocol::code;
namespace request = protocol::request;

namespace {

void refuse_if(bool locked, std::string_view what) {
  if (locked) throw Error(code::unauthorized, fmt::format("this server does not let players {}", what));
}

}  // namespace

void Session::handle(const std::string& id, const request::Scenarios& scenarios) {
  const std::vector<OfferedScenario> offered_scenarios =
      host_.settings().locks.create ? std::vector<OfferedScenario>() : host_.library().offered_scenarios();
  send(ok_line(id, [&](JsonWriter& out) { write_scenarios(out, offered_scenarios, scenarios); }));
}

void Session::handle(const std::string& id, const request::Matches& matches) {
  if (matches.match) {
    return host_.submit(
        admit_to(*matches.match), open_job(id, [player = player_->id](LiveMatch& live, const Job& job) {
          return Answer{ok_line(job.id, [&](JsonWriter& out) { write_if_open(out, live.record(), player); })};
        }));
  }
  // Looking a scenario up would tell which others there are.
  const bool is_secret = host_.settings().locks.create;
  request::Matches wanted = matches;
  if (is_secret) wanted.scenario.reset();
  store::Query query = read_query(wanted, host_.library(), player_->id);
  if (is_secret) query.scenario = matches.scenario.value_or("");
  host_.list(query, loop(), [job = open_job(id)](const MatchPage& page) {
    if (page.failure) return job.reply(job.refuse(*page.failure));
    job.reply({ok_line(job.id, [&](JsonWriter& out) { write_matches(out, page); })});
  });
}

void Session::handle(const std::string& id, const request::Create& create) {
  refuse_if(host_.settings().locks.create, "create matches");
  refuse_if(host_.settings().locks.seeds && create.seed, "choose a seed");
  const OfferedScenario offered = host_.library().find(create.scenario);
  // First, since reading a setup is work too.
  account().admit_match(loop().now());
  NewMatch match = plan_match(offered, create, *player_);
  host_.create(std::move(match), open_job(id, jobs::created));
}

void Session::handle(const std::string& id, const request::Join& join) {
  const std::string match = admit_to(join.match);
  jobs::SeatRequest wanted{*player_, join.class_name.value_or(""), join.seat, join.ticket.has_value()};
  if (join.ticket) {
    wanted.seat = host_.admission().tokens().check_ticket(match, *join.ticket);
    if (!wanted.seat) throw Error(code::unauthorized, "that is not a ticket for this match");
    if (join.seat && join.seat != wanted.seat) throw Error(code::unauthorized, "that ticket is for another seat");
  }
  host_.submit(match,
               open_job(id, [wanted](LiveMatch& live, const Job& job) { return jobs::join(live, job, wanted); }));
}

void Session::handle(const std::string& id, const request::QuickMatch& quick) {
  refuse_if(host_.settings().locks.create, "create matches");
  const OfferedScenario offered = host_.library().find(quick.scenario);
  const std::string class_name = quick.class_name.value_or("");
  jobs::check_class(*offered.scenario, class_name);
  account().admit_match(loop().now());
  host_.matchmaker().seek({open_job(id), *player_, offered, class_name});
}

void Session::handle(const std::string& id, const request::Spectate& spectate) {
  host_.submit(admit_to(spectate.match), open_job(id, [player = *player_](LiveMatch& live, const Job& job) {
                 return jobs::spectate(live, job, player);
               }));
}

void Session::handle(const std::string& id, const request::View& /*view*/) {
  if (watcher_) return handle(id, request::Seek{});
  submit(id, [place = following()](LiveMatch& /*live*/, const Job& job) {
    return Answer{ok_line(job.id), Answer::Then::show, place};
  });
}

void Session::handle(const std::string& id, const request::Command& command) {
  if (command.seq < 1) throw Error(code::bad_request, R"("seq" counts from 1)");
  engine::Action action = view::read_action(command.action);
  if (command.match && tidy_code(*command.match) != following().match) {
    throw Error(code::stale, fmt::format("that command was meant for match {}, and this is {}", quote(*command.match),
                                         following().match));
  }
  jobs::NumberedCommand numbered{{seat(), std::move(action), command.queue.value_or(false)}, command.seq, command.tick};
  submit(id, [numbered = std::move(numbered)](LiveMatch& live, const Job& job) {
    return jobs::command(live, job, numbered);
  });
}

void Session::handle(const std::string& id, const request::ChooseClass& choice) {
  submit(id, [mine = seat(), choice](LiveMatch& live, const Job& job) {
    return jobs::choose_class(live, job, mine, choice.class_name);
  });
}

void Session::handle(const std::string& id, const request::Start& start) {
  submit(id, [player = *player_, start](LiveMatch& live, const Job& job) {
    return jobs::start(live, job, player, start.bots.value_or(false));
  });
}

void Session::handle(const std::string& id, const request::Leave& /*leave*/) {
  if (following_ && following_->seat) {
    return submit(id, [mine = seat()](LiveMatch& live, const Job& job) { return jobs::leave(live, job, mine); });
  }
  stop_following();
  answer({ok_line(id)});
}

void Session::handle(const std::string& id, const request::Resign& /*resign*/) {
  submit(id, [mine = seat()](LiveMatch& live, const Job& job) {
    jobs::resign(live, mine);
    return job.ok();
  });
}

void Session::handle(const std::string& id, const request::Pause& /*pause*/) {
  submit(id, [mine = seat()](LiveMatch& live, const Job& job) { return jobs::set_paused(live, job, mine, true); });
}

void Session::handle(const std::string& id, const request::Resume& /*resume*/) {
  submit(id, [mine = seat()](LiveMatch& live, const Job& job) { return jobs::set_paused(live, job, mine, false); });
}

void Session::handle(const std::string& id, const request::Rematch& /*rematch*/) {
  refuse_if(host_.settings().locks.create || host_.settings().locks.rematch, "ask for a rematch");
  std::ignore = seat();
  if (is_relayed()) return;
  account().admit_match(loop().now());
  host_.submit(following().match, jobs::rematch(open_job(id), host_, *player_));
}

void Session::handle(const std::string& id, const request::Chat& chat) {
  if (chat.text.find_first_not_of(' ') == std::string::npos || chat.text.size() > limits::chat_bytes) {
    throw Error(code::bad_request, fmt::format("a chat text has 1 to {} bytes, not all spaces", limits::chat_bytes));
  }
  if (has_control_characters(chat.text)) throw Error(code::bad_request, "chat may not hold control characters");
  if (!chat_rate_.take(loop().now())) {
    throw Error(code::rate_limited, fmt::format("more than {} lines of chat a second", limits::chats_per_second));
  }
  account().admit_chat(loop().now());
  submit(id, [place = following().seat, player = *player_, chat](LiveMatch& live, const Job& job) {
    return jobs::chat(live, job, place, player, chat);
  });
}

void Session::handle(const std::string& id, const request::Recording& recording) {
  refuse_if(host_.settings().locks.recordings, "download recordings");
  const std::string match = recording.match ? admit_to(*recording.match) : following().match;
  const std::int64_t offset = read_cursor(recording.after);
  if (!recording.match && is_relayed()) return;
  host_.submit(match, jobs::recording(open_job(id), player_->id, offset));
}

void Session::handle(const std::string& id, const request::Tileset& tileset) {
  const std::size_t offset = read_cursor(tileset.after);
  if (watcher_) return send(jobs::tileset(*watcher_->access().timeline->origin().pack, {nullptr, id}, offset).lines);
  submit(id, [offset](LiveMatch& live, const Job& job) {
    return jobs::tileset(*live.record().origin().pack, job, offset);
  });
}

Job Session::open_job(const std::string& id) {
  busy_ = true;
  return {shared_from_this(), id};
}

template <class Work>
Job Session::open_job(const std::string& id, Work work) {
  Job job = open_job(id);
  job.run = [work = std::move(work)](Match& match, const Job& self) { return work(match.live(), self); };
  return job;
}

template <class Work>
void Session::submit(const std::string& id, Work work) {
  const Following& followed = following();
  if (is_relayed()) return;
  host_.submit(followed.match,
               open_job(id, [held = followed.seat, work = std::move(work)](LiveMatch& live, const Job& job) {
                 // The news of it may still be on its way to this session.
                 if (held && !live.audience().holds(*job.asker, *held)) {
                   throw Error(code::unauthorized, "a newer connection has taken this seat");
                 }
                 return work(live, job);
               }));
}

std::string Session::admit_to(std::string_view match) const {
  account().admit_loading();
  return tidy_code(match);
}

const Following& Session::following() const {
  if (!following_) throw Error(code::bad_request, "join a match first");
  return *following_;
}

Seat Session::seat() const {
  if (!following().seat) throw Error(code::unauthorized, "a spectator has no seat");
  return *following().seat;
}

}  // namespace fray::host
