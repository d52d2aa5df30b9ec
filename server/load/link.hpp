#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fray/net/asio_loop.hpp"
#include "fray/protocol/address.hpp"

namespace fray::load {

// Lines to and from a server, over one connection. Its listener hears nothing once the link is destroyed.
class Link {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void hear(std::string_view line) = 0;
    virtual void lose(const std::string& why) = 0;
  };

  Link(net::AsioLoop& loop, const protocol::Address& server, Listener& listener);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // Only once the last has been answered.
  void send(std::string_view line);

 private:
  class Wire;
  std::shared_ptr<Wire> wire_;
};

}  // namespace fray::load
