#include "fray/host/watch/screenings.hpp"

#include "fray/host/host.hpp"
#include "fray/host/lines.hpp"
#include "fray/host/random.hpp"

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

const std::string& Screenings::only_code() const {
  const Exhibits& exhibits = host_.settings().exhibits;
  if (!exhibits.is_private) throw Error(code::bad_request, R"(missing field "match")");
  return exhibits.recordings.begin()->first;
}

void Screenings::open(const std::string& code, std::string player, Job request, Opened opened) {
  const auto& recordings = host_.settings().exhibits.recordings;
  if (const auto found = recordings.find(code); found != recordings.end())
    return opened(request, {.code = code, .timeline = found->second, .is_exhibit = true});
  const auto screening = std::make_shared<Screening>(Screening{code});
  request.run = [this, screening, player](Match& match, const Job& job) {
    describe_for(*screening, match.table().game(), player);
    return job.ok();
  };
  request.done = [this, screening, player = std::move(player), opened = std::move(opened)](
                     Match& /*match*/, const Job& job, const Answer& answer) {
    const Job bare{job.asker, job.id};
    if (answer.detour) return open_copy(bare, screening->code, player, opened);
    answer.refusal ? job.reply(answer) : show(bare, *screening, opened);
  };
  host_.submit(code, std::move(request));
}

// A finished match does not change, so it is watched here even if another node owns it.
void Screenings::open_copy(const Job& request, const std::string& code, const std::string& player,
                           const Opened& opened) {
  host_.shelf_of(code).load(code, request.asker->share(),
                            [this, request, code, player, opened](const Shelf::Result<Game>& game) {
                              if (!game.value)
                                return request.reply(request.refuse(game.failure.value_or(no_such_match(code))));
                              Screening screening{code};
                              try {
                                describe_for(screening, *game.value, player);
                              } catch (const Error& error) {
                                return request.reply(request.refuse(error));
                              }
                              show(request, std::move(screening), opened);
                            });
}

void Screenings::describe_for(Screening& screening, const Game& game, const std::string& player) const {
  const engine::World& world = game.world();
  if (world.phase != engine::Phase::finished) {
    throw Error(code::wrong_status, "a match can be watched from its start once it is over; until then, spectate");
  }
  const Roster& roster = game.roster();
  const std::optional<engine::Seat> seat = roster.seat_of(player);
  screening.may_fork = seat || roster.terms.creator == player;
  if (host_.settings().locks.recordings) {
    if (!seat) throw Error(code::unauthorized, "this server shows a match only to its players");
    screening.only_team = world.scenario().teams[number_of(world.team_of(*seat))];
  }
  screening.players.clear();
  JsonWriter out(screening.players);
  write_players(out, roster);
}

void Screenings::show(const Job& request, Screening screening, const Opened& opened) {
  const std::string match = screening.code;
  timelines_.open(match, request,
                  [request, screening = std::move(screening), opened](replay::TimelinePointer timeline) {
                    Screening loaded = screening;
                    loaded.timeline = std::move(timeline);
                    opened(request, std::move(loaded));
                  });
}

}  // namespace fray::host
