#pragma once

#include <gmock/gmock.h>

#include "fakes.hpp"
#include "fray/host/session.hpp"
#include "fray/kit/caller.hpp"
#include "fray/kit/paths.hpp"
#include "fray/support/text.hpp"

namespace fray::host {

using kit::json;
namespace action = kit::action;
using Disk = FakeJournal::Disk;

inline json request(const char* type, json fields = json::object()) {
  fields["type"] = type;
  return fields;
}

// The real host, on two fake loops and a fake journal.
class Rig : public testing::Test {
 public:
  class Client;

 protected:
  Rig() { restart(); }

  // The same player on a new connection, in that match.
  Client back(const Client& earlier, const std::string& match);

  // As after a crash: only what was committed is left.
  void restart() {
    journal.lose_uncommitted();
    host.reset();
    loops = {};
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
  Settings settings{.requests_per_second = 0};
  std::array<FakeLoop, 2> loops;
  FakeJournal journal;
  std::optional<Host> host;
  std::size_t clients = 0;
};

class Rig::Client : public kit::Caller {
 public:
  explicit Client(Rig& rig) : rig_(rig), link_(std::make_shared<Link>(*rig.host, rig.loops[rig.clients++ % 2])) {}
  Client(Rig& rig, const std::string& name) : Client(rig) { hello(name); }

  // Creates a match, and takes its first seat.
  std::string start(const std::string& scenario, json terms = json::object()) {
    terms.update({{"scenario", scenario}, {"seed", "42"}});
    const std::string match = must(request("create", terms)).at("match");
    join(match);
    heard.clear();
    return match;
  }

  // The messages of that type that have come by now.
  std::vector<json> all(const char* type) {
    EXPECT_EQ(outcome(), "no answer");
    std::vector<json> found;
    std::ranges::copy_if(heard, std::back_inserter(found), [&](const json& one) { return one.at("type") == type; });
    return found;
  }

  json last(const char* type) {
    const std::vector<json> found = all(type);
    return found.empty() ? json() : found.back();
  }

  void send_line(const std::string& line) override {
    link_->loop().post([link = link_, line] { link->receive({line}); });
  }

  void drop() {
    link_->loop().post([link = link_] { link->end(); });
  }

 private:
  struct Link final : Session {
    using Session::Session;

    void send(std::string_view lines) override {
      EXPECT_TRUE(loop().is_current());
      for (const std::string_view line : split_lines(lines)) {
        if (!line.empty()) inbox.emplace_back(line);
      }
    }
    void resume() override {}

    std::deque<std::string> inbox;
  };

  std::optional<std::string> next_line() override {
    rig_.settle();
    if (link_->inbox.empty()) return {};
    std::string line = std::move(link_->inbox.front());
    link_->inbox.pop_front();
    return line;
  }

  Rig& rig_;
  std::shared_ptr<Link> link_;
};

inline Rig::Client Rig::back(const Client& earlier, const std::string& match) {
  Client again(*this);
  again.resume(earlier.token);
  again.join(match);
  return again;
}

}  // namespace fray::host
