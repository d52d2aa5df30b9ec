#include "fray/host/watch/replay_catalog.hpp"

#include "fray/host/auth/admission.hpp"
#include "fray/host/base/random.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/host/match/lines.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

}  // namespace

std::string code_of_recording(std::string_view identity) {
  constexpr std::size_t letters = 8;
  std::string bytes;
  const std::string hex = hash_of(identity);
  for (std::size_t letter = 0; letter < letters; ++letter) {
    bytes += static_cast<char>(std::stoi(hex.substr(2 * letter, 2), nullptr, 16));
  }
  return spell_code(std::move(bytes));
}

const std::string& ReplayCatalog::only_code() const {
  if (!is_private()) throw Error(code::bad_request, R"(missing field "match")");
  return served_.by_code.begin()->first;
}

void ReplayCatalog::open(const std::string& code, std::string player, Job request, Opened opened) {
  const auto& recordings = served_.by_code;
  if (const auto found = recordings.find(code); found != recordings.end())
    return opened(request, {.code = code, .timeline = found->second, .is_from_file = true});
  if (player == operator_id) return open_copy(request, code, player, opened);
  const auto access = std::make_shared<ReplayAccess>(ReplayAccess{code});
  request.run = [this, access, player](LiveMatch& live, const Job& job) {
    describe_for(*access, live.record(), player);
    return job.ok();
  };
  request.done = [this, access, player = std::move(player), opened = std::move(opened)](
                     Match& /*match*/, const Job& job, const Answer& answer) {
    const Job bare{job.asker, job.id};
    if (answer.redirect) return open_copy(bare, access->code, player, opened);
    if (answer.refusal) return job.reply(answer);
    show(bare, *access, opened);
  };
  matches_.submit(code, std::move(request));
}

// What is stored of a match can be watched here even if another node owns it.
void ReplayCatalog::open_copy(const Job& request, const std::string& code, const std::string& player,
                              const Opened& opened) {
  const auto loaded = [this, request, code, player, opened](const MatchLoader::Result<MatchRecord>& record) {
    if (!record.value) return request.reply(request.refuse(record.failure.value_or(no_such_match(code))));
    ReplayAccess access{code};
    try {
      describe_for(access, *record.value, player);
    } catch (const Error& error) {
      return request.reply(request.refuse(error));
    }
    show(request, std::move(access), opened);
  };
  matches_.loader_of(code).load(code, request.asker->share(), loaded);
}

void ReplayCatalog::describe_for(ReplayAccess& access, const MatchRecord& record, const std::string& player) const {
  const engine::World& world = record.world();
  const bool is_operator = player == operator_id;
  access.steps = record.metadata().steps;
  access.is_live = world.phase != engine::Phase::finished;
  if (access.is_live && !is_operator) {
    throw Error(code::wrong_status, "a match can be watched from its start once it is over; until then, spectate");
  }
  const MatchMetadata& metadata = record.metadata();
  const std::optional<engine::Seat> seat = metadata.seat_of(player);
  access.may_fork = seat || metadata.terms.creator == player;
  if (keeps_secrets_ && !is_operator) {
    if (!seat) throw Error(code::unauthorized, "this server shows a match only to its players");
    access.only_team = world.scenario().teams[number_of(world.team_of(*seat))];
  }
  access.players.clear();
  JsonWriter out(access.players);
  write_players(out, metadata);
}

void ReplayCatalog::show(const Job& request, ReplayAccess access, const Opened& opened) {
  const std::string match = access.code;
  const std::int64_t steps = access.steps;
  timelines_.open(match, steps, request,
                  [request, access = std::move(access), opened](replay::TimelinePointer timeline) {
                    ReplayAccess loaded = access;
                    loaded.timeline = std::move(timeline);
                    opened(request, std::move(loaded));
                  });
}

}  // namespace fray::host
