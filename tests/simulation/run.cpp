#include "run.hpp"

#include <sodium.h>

#include "fray/host/jobs.hpp"
#include "fray/store/memory_store.hpp"
#include "player.hpp"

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

class Run {
 public:
  Run(Schedule& schedule, const host::PackPointer& pack, int nodes)
      : schedule_(schedule),
        history_(schedule, pack),
        database_{history_, store::make_memory_store([&schedule] { return schedule.now(); }), nodes > 1},
        servers_(schedule, database_, pack, nodes) {
    for (const char* name : {"Aki", "Bo", "Cy", "Di"}) players_.emplace_back(schedule, servers_, history_, name);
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
    schedule_.run_for(recovery);
    const std::int64_t commits = history_.commits();
    schedule_.run_for(1s);
    for (Player& player : players_) player.check_converged(commits);
  }

  void finish_every_match() {
    for (Player& player : players_) player.set_mood(Mood::finishing);
    const Time deadline = schedule_.now() + time_to_finish;
    while (schedule_.now() < deadline && !std::ranges::all_of(players_, &Player::has_finished)) schedule_.run_for(1s);
    for (const Player& player : players_) schedule_.require(player.has_finished(), "{} cannot finish", player.name());
    for (const auto& [match, story] : history_.stories()) {
      if (story.is_over()) continue;
      schedule_.require(story.roster.players() == 0, "match {} is missing from its players' lists", match);
      end_as_operator(match);
    }
    schedule_.run_for(1s);
    for (const auto& [match, story] : history_.stories()) schedule_.require(story.is_over(), "{} cannot end", match);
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
      server->host.submit(match, {.run =
                                      [](host::Match& found, const host::Job& job) {
                                        host::jobs::end(found.table(), {});
                                        return job.ok();
                                      },
                                  .done = [](const auto&... /*ignored*/) {}});
    }
  }

  Schedule& schedule_;
  History history_;
  Database database_;
  Servers servers_;
  std::list<Player> players_;
};

}  // namespace

Verdict run(std::uint64_t seed, const std::shared_ptr<const content::Pack>& pack, Counts& counts, bool traces) {
  seed_secrets(seed);
  Schedule schedule(seed, counts, traces);
  Run run(schedule, pack, 1 + static_cast<int>(schedule.below(3)));
  try {
    run.rage();
    run.converge();
    run.finish_every_match();
  } catch (const std::exception& fault) {
    schedule.require(false, "a thread would have died: {}", fault.what());
  }
  return {schedule.failure(), schedule.digest()};
}

}  // namespace fray::simulation
