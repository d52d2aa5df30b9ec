#pragma once

#include <map>

#include "fray/host/cluster/link.hpp"

namespace fray::host {
class Host;
}

namespace fray::host::cluster {

// Answers a call of the layer above, on the loop that it is given. `answer` takes a body, once, from any thread.
using CallHandler = std::function<void(Loop& loop, FieldReader& in, std::function<void(std::string)> answer)>;

// The called end of a link. Each of the caller's sessions has a guest here, a session that acts in its place.
class InboundLink final : public Link {
 public:
  struct Hooks {
    CallHandler serve_call;
    // Dropped once the caller has proved itself.
    std::shared_ptr<const void> permit;
    std::function<void()> closed;
  };

  InboundLink(Host& host, Loop& loop, WirePointer wire, const Tokens& key, std::string greeting, Hooks hooks);

  // Asks the caller to hang up, once its open questions are answered.
  void ask_to_close();

 private:
  class Guest;

  void opened() override;
  void hear(const Frame& frame) override;
  void closed(const std::string& why) override;
  void run_request(const Frame& frame);
  void serve_call(const Frame& frame);

  Host& host_;
  Hooks hooks_;
  std::map<std::int64_t, std::shared_ptr<Guest>> guests_;
  bool is_stopping_ = false;
};

}  // namespace fray::host::cluster
