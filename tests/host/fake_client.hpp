#pragma once

#include <deque>

#include <gmock/gmock.h>

#include "fray/host/host.hpp"
#include "fray/host/session/session.hpp"
#include "fray/kit/caller.hpp"
#include "fray/support/text.hpp"

namespace fray::host {

using kit::json;
namespace action = kit::action;

inline json request(const char* type, json fields = json::object()) {
  fields["type"] = type;
  return fields;
}

// A client of a real session, with no socket.
class FakeClient : public kit::Caller {
 public:
  FakeClient(Host& host, Loop& loop, const std::string& address = {})
      : link_(std::make_shared<Link>(host.services(), loop, address)) {}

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

  bool is_busy() const { return link_->busy(); }

  void drop() {
    link_->loop().post([link = link_] { link->end(); });
  }

 protected:
  // Lets the server run.
  virtual void wait() = 0;
  bool has_line() const { return !link_->inbox.empty(); }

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
    wait();
    if (link_->inbox.empty()) return {};
    std::string line = std::move(link_->inbox.front());
    link_->inbox.pop_front();
    return line;
  }

  std::shared_ptr<Link> link_;
};

}  // namespace fray::host
