#include "fray/host/session/handlers.hpp"

#include <tuple>
#include <variant>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "fray/content/problems.hpp"
#include "fray/host/base/random.hpp"
#include "fray/host/lobby/lists.hpp"
#include "fray/host/lobby/planning.hpp"
#include "fray/host/lobby/rematch.hpp"
#include "fray/host/lobby/seat_codes.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/downloads.hpp"
#include "fray/host/match/jobs.hpp"
#include "fray/host/match/lines.hpp"
#include "fray/host/watch/fork.hpp"
#include "fray/host/watch/playback.hpp"
#include "fray/support/text.hpp"
#include "fray/view/actions.hpp"

// One `handle` for each type of request. It checks what it can on the session's loop, then answers or submits a job.
namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;
namespace request = protocol::request;

void refuse_if(bool locked, std::string_view what) {
  if (locked) throw Error(code::unauthorized, fmt::format("this server does not let players {}", what));
}

// The connection.

Handled handle(const RequestContext& context, const request::Hello& hello) {
  const Welcome welcome =
      context.services().admission.admit(hello, context.account(), context.now(), context.session.loop().date());
  const bool heartbeats = hello.heartbeat.value_or(false);
  context.session.sign_in(welcome.player, hello.presence.value_or(false), heartbeats);
  context.session.omit({.legal = hello.legal == false, .order = hello.order == false});
  context.session.hear_of_turns(hello.turns.value_or(false));
  return Answer{ok_line(context.id, [&](JsonWriter& out) {
    out.field("protocol", protocol::version);
    out.field("player", welcome.player.id);
    out.field("token", welcome.token);
    if (heartbeats) out.field("heartbeat_ms", context.services().heartbeat.count());
  })};
}

Handled handle(const RequestContext& context, const request::Ping& /*ping*/) { return Answer{ok_line(context.id)}; }

// Finding a match.

Handled handle(const RequestContext& context, const request::Scenarios& scenarios) {
  std::vector<OfferedScenario> offered;
  if (!context.locks().create) offered = context.services().library.offered_scenarios();
  return Answer{ok_line(context.id, [&](JsonWriter& out) { write_scenarios(out, offered, scenarios); })};
}

Handled handle(const RequestContext& context, const request::Matches& matches) {
  if (!context.take_permit()) return answered_later;
  if (matches.match) {
    const auto describe = [player = context.player().id](LiveMatch& live, const Job& job) {
      return Answer{ok_line(job.id, [&](JsonWriter& out) { write_if_open(out, live.record(), player); })};
    };
    return context.submit(context.admit_to(*matches.match), context.job(describe));
  }
  // Looking a scenario up would tell which others there are.
  const bool is_secret = context.locks().create;
  request::Matches wanted = matches;
  if (is_secret) wanted.scenario.reset();
  store::Query query = read_query(wanted, context.services().library, context.player().id);
  if (is_secret) query.scenario = matches.scenario.value_or("");
  read_page(context.services().journal, query, context.session.loop(),
            [job = context.job(), query](const MatchPage& page) {
              if (page.failure) return job.reply(job.refuse(*page.failure));
              job.reply({ok_line(job.id, [&](JsonWriter& out) { write_matches(out, page, query); })});
            });
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Create& create) {
  if (!context.take_permit()) return answered_later;
  refuse_if(context.locks().create, "create matches");
  refuse_if(context.locks().seeds && create.seed, "choose a seed");
  const OfferedScenario offered = context.services().library.find(create.scenario);
  // Before planning, since reading a setup is work too.
  context.account().admit_match(context.now());
  context.services().matches.create(plan_match(offered, create, context.player()), context.job(jobs::created));
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Join& join) {
  if (!context.take_permit()) return answered_later;
  context.check_storing();
  const std::string match = context.admit_to(join.match);
  jobs::SeatRequest wanted{context.player(), join.class_name.value_or(""), join.seat, join.ticket.has_value()};
  if (join.ticket) {
    wanted.seat = context.services().admission.tokens().check_ticket(match, *join.ticket);
    if (!wanted.seat) throw Error(code::unauthorized, "that is not a ticket for this match");
    if (join.seat && join.seat != wanted.seat) throw Error(code::unauthorized, "that ticket is for another seat");
  }
  const auto take_seat = [wanted](LiveMatch& live, const Job& job) { return jobs::join(live, job, wanted); };
  return context.submit(match, context.job(take_seat));
}

Handled handle(const RequestContext& context, const request::ClaimSeat& claim) {
  if (!context.take_permit()) return answered_later;
  context.check_storing();
  const jobs::SeatCode given = jobs::read_seat_code(claim.seat_code);
  const auto take_over = [&tokens = context.services().admission.tokens(), player = context.player(),
                          secret = given.secret](LiveMatch& live, const Job& job) {
    return jobs::claim_seat(live, job, tokens, player, secret);
  };
  return context.submit(context.admit_to(given.match), context.job(take_over));
}

Handled handle(const RequestContext& context, const request::QuickMatch& quick) {
  if (!context.take_permit()) return answered_later;
  refuse_if(context.locks().create, "create matches");
  const OfferedScenario offered = context.services().library.find(quick.scenario);
  const std::string class_name = quick.class_name.value_or("");
  jobs::check_class(*offered.scenario, class_name);
  context.account().admit_match(context.now());
  context.services().matchmaker.seek({context.job(), context.player(), offered, class_name});
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Spectate& spectate) {
  if (!context.take_permit()) return answered_later;
  const auto admit = [player = context.player()](LiveMatch& live, const Job& job) {
    return jobs::spectate(live, job, player);
  };
  return context.submit(context.admit_to(spectate.match), context.job(admit));
}

Handled handle(const RequestContext& context, const request::Rematch& rematch) {
  if (!context.take_permit()) return answered_later;
  refuse_if(context.locks().create || context.locks().rematch, "ask for a rematch");
  std::ignore = context.seat();
  if (context.session.relay_to_owner()) return answered_later;
  context.account().admit_match(context.now());
  const Services& services = context.services();
  jobs::SeatRequest wanted{.player = context.player(),
                           .class_name = rematch.class_name.value_or(""),
                           .wants_own_actor = rematch.class_name && rematch.class_name->empty()};
  return context.submit(context.following().match,
                        jobs::rematch(context.job(), services.matches, services.library, std::move(wanted)));
}

// In a match.

Handled handle(const RequestContext& context, const request::Command& command) {
  context.check_storing();
  if (command.seq < 1) throw Error(code::bad_request, R"("seq" counts from 1)");
  engine::Action action = view::read_action(command.action);
  if (command.match && *command.match != context.following().match &&
      tidy_code(*command.match) != context.following().match) {
    throw Error(code::stale, fmt::format("that command was meant for match {}, and this is {}", quote(*command.match),
                                         context.following().match));
  }
  return context.submit_to_followed(
      [numbered =
           jobs::NumberedCommand{
               {context.seat(), std::move(action), command.queue.value_or(false)}, command.seq, command.tick}](
          LiveMatch& live, const Job& job) { return jobs::command(live, job, numbered); });
}

Handled handle(const RequestContext& context, const request::Preview& preview) {
  const auto aims = preview.every_aim.value_or(false) ? engine::Aims::every : engine::Aims::as_given;
  engine::Command command{
      context.seat(),
      aims == engine::Aims::every ? view::read_unaimed_action(preview.action) : view::read_action(preview.action),
      preview.queue.value_or(false)};
  return context.submit_to_followed([command = std::move(command), aims](LiveMatch& live, const Job& job) {
    return jobs::preview(live, job, command, aims);
  });
}

Handled handle(const RequestContext& context, const request::Threats& /*threats*/) {
  return context.submit_to_followed(
      [seat = context.seat()](LiveMatch& live, const Job& job) { return jobs::threats(live, job, seat); });
}

Handled handle(const RequestContext& context, const request::View& /*view*/) {
  if (const WatcherPointer* watcher = context.session.watcher()) {
    show_step(context.job(), *watcher, (*watcher)->cursor().step());
    return answered_later;
  }
  return context.submit_to_followed([following = context.following()](LiveMatch& /*live*/, const Job& job) {
    return Answer{ok_line(job.id), Answer::Then::show, following};
  });
}

Handled handle(const RequestContext& context, const request::ChooseClass& choice) {
  context.check_storing();
  return context.submit_to_followed([seat = context.seat(), choice](LiveMatch& live, const Job& job) {
    return jobs::choose_class(live, job, seat, choice.class_name);
  });
}

Handled handle(const RequestContext& context, const request::Start& start) {
  return context.submit_to_followed([player = context.player(), start](LiveMatch& live, const Job& job) {
    return jobs::start(live, job, player, start.bots.value_or(false));
  });
}

Handled handle(const RequestContext& context, const request::Leave& /*leave*/) {
  const Following* following = context.session.following();
  if (following == nullptr || !following->seat) {
    context.session.stop_following();
    return Answer{ok_line(context.id)};
  }
  return context.submit_to_followed(
      [seat = context.seat()](LiveMatch& live, const Job& job) { return jobs::leave(live, job, seat); });
}

Handled handle(const RequestContext& context, const request::Resign& /*resign*/) {
  return context.submit_to_followed([seat = context.seat()](LiveMatch& live, const Job& job) {
    jobs::resign(live, seat);
    return job.ok();
  });
}

Handled handle(const RequestContext& context, const request::Pause& /*pause*/) {
  return context.submit_to_followed(
      [seat = context.seat()](LiveMatch& live, const Job& job) { return jobs::set_paused(live, job, seat, true); });
}

Handled handle(const RequestContext& context, const request::Resume& /*resume*/) {
  return context.submit_to_followed(
      [seat = context.seat()](LiveMatch& live, const Job& job) { return jobs::set_paused(live, job, seat, false); });
}

Handled handle(const RequestContext& context, const request::Chat& chat) {
  if (chat.text.find_first_not_of(' ') == std::string::npos || chat.text.size() > limits::chat_bytes) {
    throw Error(code::bad_request, fmt::format("a chat text has 1 to {} bytes, not all spaces", limits::chat_bytes));
  }
  if (has_control_characters(chat.text)) throw Error(code::bad_request, "chat may not hold control characters");
  context.session.admit_chat();
  return context.submit_to_followed(
      [place = context.following().seat, player = context.player(), chat](LiveMatch& live, const Job& job) {
        return jobs::chat(live, job, place, player, chat);
      });
}

Handled handle(const RequestContext& context, const request::Mark& mark) {
  if (!context.take_permit()) return answered_later;
  context.check_storing();
  if (mark.note && mark.note->size() > limits::note_bytes)
    throw Error(code::bad_request, fmt::format("a note has at most {} bytes", limits::note_bytes));
  if (mark.note && has_control_characters(*mark.note))
    throw Error(code::bad_request, "a note may not hold control characters");
  context.session.admit_chat();
  const auto keep = [player = context.player(), mark](LiveMatch& live, const Job& job) {
    return jobs::mark(live, job, player, mark);
  };
  if (mark.match) return context.submit(context.admit_to(*mark.match), context.job(keep));
  if (context.session.watcher() != nullptr)
    throw Error(code::bad_request, R"(while watching, a mark needs the "match" and "step" of the playback)");
  return context.submit_to_followed(keep);
}

Handled handle(const RequestContext& context, const request::PingCell& ping) {
  const engine::Seat seat = context.seat();
  context.session.admit_chat();
  return context.submit_to_followed([seat, at = engine::Cell{ping.at[0], ping.at[1]}](LiveMatch& live, const Job& job) {
    return jobs::ping_cell(live, job, seat, at);
  });
}

Handled handle(const RequestContext& context, const request::Hurry& hurry) {
  const engine::Seat by = context.seat();
  context.check_storing();
  context.session.admit_chat();
  return context.submit_to_followed(
      [by, hurry](LiveMatch& live, const Job& job) { return jobs::hurry(live, job, by, hurry.seat); });
}

Handled handle(const RequestContext& context, const request::SeatCode& /*request*/) {
  return context.submit_to_followed(
      [&tokens = context.services().admission.tokens(), seat = context.seat()](LiveMatch& live, const Job& job) {
        return jobs::tell_seat_code(live, job, tokens, seat);
      });
}

// Downloads.

Handled handle(const RequestContext& context, const request::Recording& recording) {
  if (!context.take_permit()) return answered_later;
  refuse_if(context.locks().recordings, "download recordings");
  const std::string match = recording.match ? context.admit_to(*recording.match) : context.following().match;
  const std::int64_t offset = read_cursor(recording.after);
  if (!recording.match && context.session.relay_to_owner()) return answered_later;
  return context.submit(match, jobs::recording(context.job(), context.player().id, offset));
}

Handled handle(const RequestContext& context, const request::Tileset& tileset) {
  const std::size_t offset = read_cursor(tileset.after);
  if (const WatcherPointer* watcher = context.session.watcher()) {
    return jobs::tileset(*(*watcher)->access().timeline->origin().pack, context.job(), offset);
  }
  return context.submit_to_followed(
      [offset](LiveMatch& live, const Job& job) { return jobs::tileset(*live.record().origin().pack, job, offset); });
}

// Watching a recording.

Handled handle(const RequestContext& context, const request::Watch& watch) {
  if (!context.take_permit()) return answered_later;
  ReplayCatalog& replays = context.services().replays;
  const std::string match = watch.match ? context.admit_to(*watch.match) : replays.only_code();
  context.account().admit_watcher(context.now());
  // The job keeps the session alive.
  const auto begin = [&session = context.session, watch](const Job& job, ReplayAccess access) {
    WatcherPointer watcher;
    try {
      watcher = std::make_shared<Watcher>(std::move(access), session.share()->account());
      watcher->look_as(watch.team.value_or(""));
    } catch (const Error& error) {
      return job.reply(job.refuse(error));
    }
    session.watch(watcher);
    show_step(job, watcher, watch.step.value_or(0));
  };
  replays.open(match, context.player().id, context.job(), begin);
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Seek& seek) {
  const WatcherPointer& watcher = context.watcher();
  if (seek.team) watcher->look_as(*seek.team);
  show_step(context.job(), watcher, seek.step.value_or(watcher->cursor().step()));
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Step& step) {
  const WatcherPointer& watcher = context.watcher();
  if (!watcher->access().is_live || !watcher->cursor().at_end()) {
    play_steps(context.job(), watcher, step);
    return answered_later;
  }
  if (!context.take_permit()) return answered_later;
  const auto go_on = [watcher, step](const Job& job, ReplayAccess access) {
    play_new_steps(job, watcher, std::move(access), step);
  };
  context.services().replays.open(watcher->access().code, context.player().id, context.job(), go_on);
  return answered_later;
}

Handled handle(const RequestContext& context, const request::Fork& wanted) {
  if (!context.take_permit()) return answered_later;
  refuse_if(context.locks().create || context.locks().seeds, "fork matches");
  Watcher& watcher = *context.watcher();
  refuse_if(!watcher.access().only_team.empty(), "fork matches");
  const Services& services = context.services();
  // A fork keeps its pack, so it is refused once the scenario has been withdrawn.
  if (!watcher.access().is_from_file) services.library.successor(watcher.access().timeline->origin());
  const Fork fork(watcher, wanted, context.player(), /*keeps_refs=*/services.replays.is_private());
  context.account().check_storing(Need::something_new, context.now(), fork.stored_bytes());
  context.account().admit_match(context.now(), fork.weight());
  fork.start(services.matches, context.job());
  return answered_later;
}

}  // namespace

Handled route(Session& session, const protocol::Received& received, std::string_view line) {
  if (const auto* error = std::get_if<Error>(&received.content)) return refusal_of(received.id, *error);
  const auto& asked = std::get<protocol::Request>(received.content);
  if (!session.player() && !std::holds_alternative<request::Hello>(asked)) {
    return refusal_of(received.id, Error(code::unauthorized, "say hello first"));
  }
  try {
    const RequestContext context{session, received.id, line};
    return std::visit([&](const auto& which) { return handle(context, which); }, asked);
  } catch (const Error& error) {
    return refusal_of(received.id, error);
  } catch (const content::InvalidPack& setup) {
    return refusal_of(received.id, Error(code::bad_request, setup.what()));
  } catch (const std::exception& fault) {
    // Unanswered, the request would keep its session open for good.
    spdlog::critical("a request failed: {}", printable(fault.what()));
    return refusal_of(received.id, Error(code::unavailable, "the server failed at that; its log says why"));
  }
}

}  // namespace fray::host
