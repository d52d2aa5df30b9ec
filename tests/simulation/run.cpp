#include "run.hpp"

#include <sodium.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "fray/host/match/jobs.hpp"
#include "fray/store/memory_store.hpp"
#include "player.hpp"
#include "rogue.hpp"

namespace fray::simulation {
namespace {

constexpr Duration storm = 15s;
// Past the longest fault, a lease and a client's timeout.
constexpr Duration recovery = 22s;
constexpr Duration time_to_finish = 10min;

// Match codes, dice and player ids come from libsodium.
void seed_secrets(std::uint64_t seed) {
  static std::mt19937_64 secrets;
  static randombytes_implementation source{
      .implementation_name = [] { return "seeded"; },
      .random = [] { return static_cast<std::uint32_t>(secrets()); },
      .buf = [](void* bytes,
                std::size_t size) { std::generate_n(static_cast<char*>(bytes), size, std::ref(secrets)); }};
  randombytes_set_implementation(&source);
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  secrets.seed(~seed);
}

// The host catches what a broken invariant throws, so only the log shows one.
class BrokenInvariants final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit BrokenInvariants(Schedule& schedule) : schedule_(schedule) { set_level(spdlog::level::critical); }

 private:
  void sink_it_(const spdlog::details::log_msg& entry) override { schedule_.require(false, "{}", entry.payload); }
  void flush_() override {}

  Schedule& schedule_;
};

class Run {
 public:
  Run(Schedule& schedule, const host::PackPointer& pack, int nodes)
      : schedule_(schedule),
        history_(schedule, pack, /*locks_recordings=*/schedule.one_in(3)),
        database_{history_, deadlines_, store::make_memory_store([&schedule] { return schedule.now(); }), nodes > 1},
        servers_(schedule, database_, pack, nodes) {
    for (const char* name : {"Aki", "Bo", "Cy", "Di"}) players_.emplace_back(schedule, servers_, history_, name);
    for (const char* name : {"Greed 1", "Greed 2", "Greed 3"})
      rogues_.emplace_back(schedule, servers_, history_, name, "greed", &takings_);
    for (const char* name : {"Spy 1", "Spy 2"})
      rogues_.emplace_back(schedule, servers_, history_, name, "spies", nullptr);
  }

  void rage() {
    for (auto strikes = 1 + schedule_.below(6); strikes > 0; --strikes) {
      schedule_.after(schedule_.up_to(storm), [this] { strike_at_work(); });
    }
    schedule_.run_for(storm);
    schedule_.calm_down();
  }

  void converge() {
    for (Player& player : players_) player.set_mood(Mood::listening);
    for (Rogue& rogue : rogues_) rogue.stop();
    schedule_.run_for(recovery);
    for (const Rogue& rogue : rogues_) schedule_.require(rogue.has_stopped(), "{} got no answer", rogue.name());
    deadlines_.check_none_is_overdue();
    const std::int64_t commits = history_.commits();
    schedule_.run_for(1s);
    for (Player& player : players_) player.check_converged(commits);
  }

  void finish_every_match() {
    // Their players would wait for ever.
    const auto is_rogues = [&](const host::SeatHolder& seat) { return history_.is_rogue(seat.player.name); };
    for (const auto& [match, story] : history_.stories()) {
      if (!story.is_over() && std::ranges::any_of(story.metadata.seats, is_rogues)) end_as_operator(match);
    }
    for (Player& player : players_) player.set_mood(Mood::finishing);
    const Time deadline = schedule_.now() + time_to_finish;
    while (schedule_.now() < deadline && !std::ranges::all_of(players_, &Player::has_finished)) schedule_.run_for(1s);
    for (const Player& player : players_) schedule_.require(player.has_finished(), "{} cannot finish", player.name());
    for (const auto& [match, story] : history_.stories()) {
      if (story.is_over()) continue;
      schedule_.require(story.metadata.players() == 0, "match {} is missing from its players' lists", match);
      end_as_operator(match);
    }
    schedule_.run_for(1s);
    for (const auto& [match, story] : history_.stories()) schedule_.require(story.is_over(), "{} cannot end", match);
  }

  void check_nothing_is_held() {
    for (Player& player : players_) player.go_home();
    schedule_.run_for(host::limits::idle_match_stay + 15s);
    for (Server* server : servers_.current()) {
      const host::Totals& totals = server->host.accounts().totals();
      schedule_.require(totals.matches() == 0 && totals.memory() == 0, "{} still counts {} matches and {} bytes",
                        server->address, totals.matches(), totals.memory());
    }
  }

 private:
  // Most of the time nothing is under way, so a fault waits for a commit and comes a few operations after it.
  void strike_at_work() {
    schedule_.interrupt(1, [this, commits = history_.commits()] {
      if (!schedule_.is_stormy()) return;
      if (commits == history_.commits() && !schedule_.one_in(40)) return strike_at_work();
      schedule_.interrupt(schedule_.below(4), [this] { servers_.strike(); });
    });
  }

  void end_as_operator(const std::string& match) {
    for (Server* server : servers_.current()) {
      server->host.matches().submit(match, {.run =
                                                [](host::LiveMatch& live, const host::Job& job) {
                                                  host::jobs::end(live, {});
                                                  return job.ok();
                                                },
                                            .done = [](const auto&... /*ignored*/) {}});
    }
  }

  Schedule& schedule_;
  History history_;
  Deadlines deadlines_{schedule_};
  Database database_;
  Servers servers_;
  Takings takings_{schedule_, history_};
  std::list<Player> players_;
  std::list<Rogue> rogues_;
};

}  // namespace

Verdict run(std::uint64_t seed, const std::shared_ptr<const content::Pack>& pack, Counts& counts, bool traces) {
  seed_secrets(seed);
  Schedule schedule(seed, counts, traces);
  std::vector<spdlog::sink_ptr>& sinks = spdlog::default_logger()->sinks();
  sinks.push_back(std::make_shared<BrokenInvariants>(schedule));
  Run run(schedule, pack, 1 + static_cast<int>(schedule.below(3)));
  try {
    run.rage();
    run.converge();
    run.finish_every_match();
    run.check_nothing_is_held();
  } catch (const std::exception& fault) {
    schedule.require(false, "a thread would have died: {}", fault.what());
  }
  sinks.pop_back();
  return {schedule.failure(), schedule.digest()};
}

}  // namespace fray::simulation
