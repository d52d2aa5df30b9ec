#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "fray/host/cluster/inbound_link.hpp"
#include "fray/host/session/session.hpp"

namespace fray::host {

// Acts on this node for a session of another one, and sends all that it hears back over their channel. It follows no
// redirect itself, so a request never crosses more than one link. Its `InboundLink` owns it, on that link's loop.
class RemoteSession final : public Session, public cluster::SessionProxy {
 public:
  RemoteSession(const Services& services, Loop& loop, const std::string& address, cluster::ReturnChannel channel)
      : Session(services, loop, services.accounts.new_share(address), Role::remote), channel_(std::move(channel)) {}

  void run(cluster::Sender sender, PortableRequest request) override;
  void close() override { end(); }

  void answer(const Answer& answer) override;
  void match_moved(const std::string& match) override;

 private:
  void send(std::string_view lines) override;
  void resume() override {}
  void tell_displaced(const std::string& /*match*/) override { channel_.send(cluster::Signal::displaced); }

  cluster::ReturnChannel channel_;
};

}  // namespace fray::host
