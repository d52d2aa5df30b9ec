#pragma once

#include <list>

#include "fray/host/cluster/cluster.hpp"
#include "fray/host/host.hpp"
#include "store_link.hpp"

namespace fray::simulation {

// Small, so that the greedy guest soon reaches them, and well above what a player needs.
inline constexpr host::Quotas quotas{
    .per_address = {.memory_bytes = 512 << 10, .stored_bytes_per_day = 64 << 10, .open_requests = 2}};

// One run of one `fray serve`. A dead one is kept, since what it sent may still be under way.
struct Server {
  Server(Schedule& schedule, Database& database, const host::PackPointer& pack, std::string name,
         const host::cluster::Dial& dial);

  std::string address;
  Condition process;
  // Its ways to the other nodes, and to the database.
  Condition links;
  Time cut_off_until;
  std::array<Thread, 2> threads;
  std::array<host::Loop*, 2> loops{threads.data(), &threads[1]};
  StoreLink journal;
  StoreLink lease_journal;
  // Null for a single server.
  std::unique_ptr<host::cluster::Cluster> cluster;
  host::Host host;
  // Each tells the far end of a connection that this end is gone.
  std::vector<Task> hang_ups;
};

// A single server or a cluster, and all that can befall it.
class Servers {
 public:
  Servers(Schedule& schedule, Database& database, host::PackPointer pack, int count);
  ~Servers();

  // It may be dead.
  Server& any() { return *schedule_.pick(current_); }
  const std::vector<Server*>& current() const { return current_; }
  // These two are for bytes on their way, and last as long as the run.
  Condition& open_way() { return ways_.emplace_back(); }
  Lane& open_lane(const Condition& way, Duration longest_delay) {
    return lanes_.emplace_back(schedule_, way, longest_delay);
  }
  void strike();

 private:
  class Wire;

  void start(std::size_t number);
  void kill(Server& server, Duration noticed_within);
  void stop_once_drained(Server& server, Time deadline);
  host::cluster::WirePointer dial(Server& caller, host::Loop& loop, const std::string& address);

  Schedule& schedule_;
  Database& database_;
  host::PackPointer pack_;
  std::list<Server> all_;
  std::vector<Server*> current_;
  std::list<Condition> ways_;
  std::list<Lane> lanes_;
  std::vector<std::weak_ptr<Wire>> wires_;
};

}  // namespace fray::simulation
