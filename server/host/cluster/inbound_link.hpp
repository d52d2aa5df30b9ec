#pragma once

#include <map>

#include "fray/host/cluster/link.hpp"

namespace fray::host::cluster {

// Answers a call of the layer above, on the loop that it is given. `answer` takes a body, once, from any thread.
using CallHandler = std::function<void(Loop& loop, FieldReader& in, std::function<void(std::string)> answer)>;

// The way back to one of the caller's sessions.
struct ReturnChannel {
  // Does nothing once the link has gone.
  void send(Signal signal, std::string_view body = {}) const;

  std::weak_ptr<Link> link;
  std::int64_t number = 0;
};

// Acts on this node for one of the caller's sessions.
class SessionProxy {
 public:
  virtual ~SessionProxy() = default;

  // One at a time. Its answer goes to the proxy's `ReturnChannel`.
  virtual void run(Sender sender, PortableRequest request) = 0;
  virtual void close() = 0;
};

// The called end of a link. It keeps a proxy for each channel that has brought a request. The `Cluster` owns it, and it
// lives on one loop.
class InboundLink final : public Link {
 public:
  // From the layers above, and the same for all links.
  struct Handlers {
    std::function<std::shared_ptr<SessionProxy>(Loop& loop, const std::string& client_address, ReturnChannel channel)>
        make_proxy;
    CallHandler serve_call;
  };
  struct Hooks {
    // Dropped once the caller has proved itself.
    std::shared_ptr<const void> permit;
    std::function<void()> closed;
  };

  InboundLink(Loop& loop, WirePointer wire, const Tokens& key, std::string greeting, const Handlers& handlers,
              Hooks hooks);

  // Asks the caller to hang up, once its open questions are answered.
  void ask_to_close();

 private:
  void opened() override;
  void hear(const Frame& frame) override;
  void closed(const std::string& why) override;
  void run_request(const Frame& frame);
  void serve_call(const Frame& frame);

  const Handlers& handlers_;
  Hooks hooks_;
  std::map<std::int64_t, std::shared_ptr<SessionProxy>> proxies_;
  bool is_stopping_ = false;
};

}  // namespace fray::host::cluster
