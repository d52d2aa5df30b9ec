#include "fray/host/watch/screenings.hpp"

#include "fray/host/archive.hpp"
#include "fray/host/host.hpp"
#include "fray/host/lines.hpp"
#include "fray/host/random.hpp"
#include "fray/host/watch/work.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

struct Loading {
  std::optional<store::StoredMatch> stored;
  PackPointer pack;
  std::exception_ptr failure;
  std::optional<replay::TimelineBuilder> builder;
  std::size_t next_step = 0;

  bool step() {
    if (failure) std::rethrow_exception(failure);
    if (!stored) throw Error(code::not_found, "the match has been removed");
    if (std::ssize(stored->steps) > replay::limits::timeline_steps) {
      throw Error(code::too_large, "this match is too long to watch");
    }
    if (!builder) builder.emplace(stored_origin(*stored, pack));
    if (next_step == stored->steps.size()) return false;
    const store::Step& next = stored->steps[next_step++];
    builder->add(stored_input(next), next.digest);
    return true;
  }
};

void describe_for(Screening& screening, const Game& game, const std::string& player) {
  if (game.world().status != engine::Status::finished) {
    throw Error(code::wrong_status, "a match can be watched from its start once it is over; until then, spectate");
  }
  const Roster& roster = game.roster();
  screening.may_fork = roster.seat_of(player) || roster.terms.creator == player;
  screening.players.clear();
  JsonWriter out(screening.players);
  write_players(out, roster);
}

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
    return opened(request, {code, found->second});
  const auto screening = std::make_shared<Screening>(Screening{code});
  request.run = [screening, player](Match& match, const Job& job) {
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
  host_.peek(code, [this, request, code, player, opened](const Shelf::Result<Game>& game) {
    if (!game.value) return request.reply(request.refuse(game.failure.value_or(no_such_match(code))));
    Screening screening{code};
    try {
      describe_for(screening, *game.value, player);
    } catch (const Error& error) {
      return request.reply(request.refuse(error));
    }
    show(request, std::move(screening), opened);
  });
}

void Screenings::show(const Job& request, Screening screening, const Opened& opened) {
  screening.timeline = find(screening.code);
  if (!screening.timeline) return load(request, screening, opened);
  request.asker->loop().post([request, screening, opened] { opened(request, screening); });
}

void Screenings::load(const Job& request, const Screening& screening, const Opened& opened) {
  host_.journal().run([this, request, screening, opened](store::Store& store) {
    const auto loading = std::make_shared<Loading>();
    try {
      check_room();
      loading->stored = store.load(screening.code, store::From::start);
      if (loading->stored) loading->pack = host_.library().pinned(loading->stored->pack_hash, store);
    } catch (const std::exception&) {
      loading->failure = std::current_exception();
    }
    work_on(
        request, screening.code, [loading] { return loading->step(); },
        [this, request, screening, opened, loading] {
          Screening loaded = screening;
          loaded.timeline = share(screening.code, std::move(*loading->builder).finish());
          opened(request, std::move(loaded));
        });
  });
}

replay::TimelinePointer Screenings::find(const std::string& code) {
  const std::scoped_lock lock(mutex_);
  const auto found = in_memory_.find(code);
  return found == in_memory_.end() ? nullptr : found->second.lock();
}

void Screenings::check_room() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(in_memory_, [](const auto& entry) { return entry.second.expired(); });
  std::size_t bytes = 0;
  for (const auto& [code, weak] : in_memory_) {
    if (const replay::TimelinePointer timeline = weak.lock()) bytes += timeline->bytes();
  }
  if (bytes >= limits::watched_bytes)
    throw Error(code::unavailable, "too many matches are being watched; try again later");
}

replay::TimelinePointer Screenings::share(const std::string& code, const replay::TimelinePointer& timeline) {
  if (replay::TimelinePointer sooner = find(code)) return sooner;
  check_room();
  const std::scoped_lock lock(mutex_);
  in_memory_[code] = timeline;
  return timeline;
}

}  // namespace fray::host
