#pragma once

#include <gmock/gmock.h>

#include "fake_client.hpp"
#include "fakes.hpp"
#include "fray/kit/paths.hpp"

namespace fray::host {

using Disk = FakeJournal::Disk;

// The real host, on two fake loops and a fake journal.
class Rig : public testing::Test {
 public:
  class Client;

 protected:
  Rig() { restart(); }

  // The same player on a new connection, in that match.
  Client back(const Client& earlier, const std::string& match);

  // As after a crash: only what was committed is left.
  void restart(Duration outage = {}) {
    journal.lose_uncommitted();
    host.reset();
    const Time back = loops[0].now() + outage;
    loops = {};
    for (FakeLoop& loop : loops) loop.pass(back - loop.now());
    host.emplace(std::array<Loop*, 2>{&loops[0], &loops[1]}, journal, packs, Tokens("secret"), settings);
  }

  void settle() {
    while (loops[0].run_one() || loops[1].run_one() || journal.commit_one()) {
    }
  }

  // Timers come late by up to `stride`.
  void pass(Duration duration, Duration stride = std::chrono::milliseconds(100)) {
    for (; duration > Duration::zero(); duration -= stride) {
      settle();
      for (FakeLoop& loop : loops) loop.pass(std::min(stride, duration));
    }
    settle();
  }

  std::size_t stored_steps(const std::string& match) const {
    return journal.stored->load(match, store::From::start).value().steps.size();
  }

  std::vector<PackPointer> packs{content::load_pack(kit::source_path("server/packs/primer"))};
  Settings settings{.requests_per_second = 0, .bot_kind = bots::Kind::basic};
  std::array<FakeLoop, 2> loops;
  FakeJournal journal;
  std::optional<Host> host;
  std::size_t clients = 0;
};

class Rig::Client : public FakeClient {
 public:
  explicit Client(Rig& rig) : FakeClient(*rig.host, rig.loops[rig.clients++ % 2]), rig_(rig) {}
  Client(Rig& rig, const std::string& name, const std::string& address = {})
      : FakeClient(*rig.host, rig.loops[rig.clients++ % 2], address), rig_(rig) {
    hello(name);
  }

 private:
  void wait() override { rig_.settle(); }

  Rig& rig_;
};

inline Rig::Client Rig::back(const Client& earlier, const std::string& match) {
  Client again(*this);
  again.resume(earlier.token);
  again.join(match);
  return again;
}

}  // namespace fray::host
